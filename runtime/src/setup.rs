//! The start position, and the choices that the players make in it before the first move.
//!
//! There are two sorts. In a *setup*, as in janggi, each side picks one of a few named arrangements. In a *shuffle*, as
//! in Chess960, some pieces stand in any order that passes a test, and that order is written as their letters.

use std::error::Error;
use std::fmt;

use qigen_sort::Order;
use qigen_text::excerpt;

use crate::data::{SetupChoice, SetupStep};
use crate::diagram::Diagram;
use crate::fuel::burn;
use crate::{Description, Piece, Position, Rules, Side};

/// The fuel for trying one order of a shuffle.
const ORDER_STEPS: u64 = 200;

/// Why a choice of setup was refused.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SetupError(String);

impl fmt::Display for SetupError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "bad setup: {}", self.0)
    }
}

impl Error for SetupError {}

impl SetupStep {
    fn choice_names(&self) -> Vec<&str> {
        self.choices.iter().map(|choice| &*choice.name).collect()
    }
}

impl Description {
    /// Who chooses a setup, in the order of choosing, and among what. Each side's first choice is its default.
    pub fn setups(&self) -> Vec<(Side, Vec<&str>)> {
        self.0.setups.iter().map(|step| (step.side, step.choice_names())).collect()
    }

    /// In a game whose pieces are shuffled before the first move: their letters, in the order of the start position.
    pub fn shuffled_pieces(&self) -> Option<String> {
        let (_, squares) = self.0.shuffle.as_ref()?.squares.first()?;
        let start = self.start_diagram();
        let pieces = squares.iter().filter_map(|square| start.cells[square.index()]);
        // An order is written in lower case, as the second side's pieces are.
        Some(pieces.map(|piece| self.letter(Piece::new(Side::Second, piece.kind))).collect())
    }

    /// Reads the word with this index in a written setup, `han=nbnb` or `nbnb`. Returns the side and its choice.
    fn read_choice<'a>(&self, index: usize, word: &'a str) -> Result<(Side, &'a str), SetupError> {
        let Some((name, choice)) = word.split_once('=') else {
            return match self.0.setups.get(index) {
                Some(step) => Ok((step.side, word)),
                None => Err(SetupError(format!("nobody is left to choose `{}`", excerpt(word)))),
            };
        };
        let Some(side) = Side::BOTH.into_iter().find(|&side| self.side_name(side).eq_ignore_ascii_case(name)) else {
            let [first, second] = &self.0.sides;
            return Err(SetupError(format!("`{}` is neither {first} nor {second}", excerpt(name))));
        };
        Ok((side, choice))
    }

    /// A side's choice of this name, in either case.
    fn choice(&self, side: Side, name: &str) -> Result<&SetupChoice, SetupError> {
        let chooser = self.side_name(side);
        let Some(step) = self.0.setups.iter().find(|step| step.side == side) else {
            return Err(SetupError(format!("{chooser} has no choice in {}", self.name())));
        };
        step.choices.iter().find(|choice| choice.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
            let names = step.choice_names().join(", ");
            SetupError(format!("`{}` is none of {chooser}'s choices, which are {names}", excerpt(name)))
        })
    }

    /// The third field of the start position's FEN, as it is written.
    fn start_rights(&self) -> &str {
        self.0.start.split_whitespace().nth(2).unwrap_or("-")
    }

    pub(crate) fn start_diagram(&self) -> Diagram {
        Diagram::parse(self, &self.0.start).expect("the checker has read the start position")
    }
}

impl<R: Rules> Position<R> {
    /// The start position after these choices, which [`Description::setups`] lists. A side that is left out keeps
    /// its default.
    pub fn with_setup(rules: R, choices: &[(Side, &str)]) -> Result<Self, SetupError> {
        let game = rules.description();
        let mut diagram = game.start_diagram();
        for (index, &(side, name)) in choices.iter().enumerate() {
            if choices[..index].iter().any(|&(earlier, _)| earlier == side) {
                return Err(SetupError(format!("{} chooses only once", game.side_name(side))));
            }
            for [a, b] in &game.choice(side, name)?.swaps {
                diagram.cells.swap(a.index(), b.index());
            }
        }
        Self::from_diagram(rules, &diagram).map_err(|error| SetupError(error.cause().to_owned()))
    }

    /// The start position after the choices in a text: `han=nbnb,cho=bnnb`, or the choices alone in the order of
    /// choosing. For a shuffled game the text is an order.
    #[doc(hidden)]
    pub fn with_written_setup(rules: R, text: &str) -> Result<Self, SetupError> {
        let game = rules.description();
        if game.0.shuffle.is_some() {
            return Self::with_shuffle(rules, text);
        }
        if game.0.setups.is_empty() {
            return Err(SetupError(format!("{} has no choice of setup", game.name())));
        }
        let words = text.split([',', ' ']).filter(|word| !word.is_empty());
        let choices: Result<Vec<_>, _> = words.enumerate().map(|(index, word)| game.read_choice(index, word)).collect();
        Self::with_setup(rules, &choices?)
    }

    /// The start position with the letters of [`Description::shuffled_pieces`] in this order, if the rules allow it.
    pub fn with_shuffle(rules: R, order: &str) -> Result<Self, SetupError> {
        let game = rules.description();
        let (Some(shuffle), Some(usual)) = (&game.0.shuffle, game.shuffled_pieces()) else {
            return Err(SetupError(format!("{} is not shuffled", game.name())));
        };
        if sorted(&order.to_ascii_lowercase()) != sorted(&usual) {
            return Err(SetupError(format!("`{}` is no order of the letters `{usual}`", excerpt(order))));
        }
        let mut diagram = game.start_diagram();
        for (side, squares) in &shuffle.squares {
            // The checker lets only pieces with a letter of one character be shuffled.
            for (square, letter) in squares.iter().zip(order.split_inclusive(|_| true)) {
                diagram.cells[square.index()] = game.kind_of_letter(letter).map(|kind| Piece::new(*side, kind));
            }
        }
        let (first_side, _) = shuffle.squares[0];
        if !rules.holds(&rules.arrange(&diagram), first_side, shuffle.condition) {
            return Err(SetupError(format!("the rules of {} do not allow `{order}`", game.name())));
        }
        // The same letters now name the squares to which the pieces have been shuffled.
        diagram.set_rights(game, game.start_rights());
        Self::from_diagram(rules, &diagram).map_err(|error| SetupError(error.cause().to_owned()))
    }

    /// Every order that [`Position::with_shuffle`] accepts, alphabetically.
    pub fn shuffles(rules: R) -> impl Iterator<Item = String> {
        let first = rules.description().shuffled_pieces().map(|usual| sorted(&usual));
        let orders = std::iter::successors(first, |order| next_order(order)).map(String::from_iter);
        // A long rank has billions of orders, so a caller must be able to bound the search.
        let orders = orders.take_while(|_| burn(ORDER_STEPS));
        orders.filter(move |order| Self::with_shuffle(rules.clone(), order).is_ok())
    }
}

fn sorted(letters: &str) -> Vec<char> {
    let mut letters: Vec<char> = letters.chars().collect();
    letters.order();
    letters
}

/// The order of the same letters that comes next in the alphabet, or `None` after the last.
///
/// The *pivot* is the last letter that has a greater one after it. It changes places with the least such letter, and
/// the tail behind it, which was falling, is reversed to rise: `abdc` gives `acdb`, and then `acbd`.
fn next_order(order: &[char]) -> Option<Vec<char>> {
    let pivot = order.windows(2).rposition(|pair| pair[0] < pair[1])?;
    let mut next = order.to_vec();
    next.swap(pivot, order.iter().rposition(|&letter| letter > order[pivot])?);
    next[pivot + 1..].reverse();
    Some(next)
}
