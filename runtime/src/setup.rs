//! The start position, and the choices that the players make in it before the first move.

use std::error::Error;
use std::fmt;

use crate::diagram::Diagram;
use crate::fuel::burn;
use crate::{Description, Piece, Position, Rules, Side};
use qigen_sort::Order;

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

impl Description {
    /// Who chooses a setup, in the order of choosing, and among what. Each side's first choice is its default.
    pub fn setups(&self) -> Vec<(Side, Vec<&str>)> {
        self.0.setups.iter().map(|step| (step.side, step.choices.iter().map(|c| &*c.name).collect())).collect()
    }

    /// In a game whose pieces are shuffled before the first move: their letters, in the order of the start position.
    pub fn shuffled_pieces(&self) -> Option<String> {
        let (start, (_, squares)) = (self.start_diagram(), self.0.shuffle.as_ref()?.squares.first()?);
        let pieces = squares.iter().filter_map(|square| start.cells[square.index()]);
        Some(pieces.map(|piece| self.letter(Piece::new(Side::Second, piece.kind))).collect())
    }

    /// One word of a written setup, with the side that it is for.
    fn read_choice<'a>(&self, step: usize, word: &'a str) -> Result<(Side, &'a str), SetupError> {
        let Some((name, choice)) = word.split_once('=') else {
            let step =
                self.0.setups.get(step).ok_or_else(|| SetupError(format!("nobody is left to choose `{word}`")))?;
            return Ok((step.side, word));
        };
        let [first, second] = Side::BOTH.map(|side| self.side_name(side));
        let side = Side::BOTH.into_iter().find(|&side| self.side_name(side).eq_ignore_ascii_case(name));
        Ok((side.ok_or_else(|| SetupError(format!("`{name}` is neither {first} nor {second}")))?, choice))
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
            let chooser = game.side_name(side);
            if choices[..index].iter().any(|&(earlier, _)| earlier == side) {
                return Err(SetupError(format!("{chooser} chooses only once")));
            }
            let step = game.0.setups.iter().find(|step| step.side == side);
            let step = step.ok_or_else(|| SetupError(format!("{chooser} has no choice in {}", game.name())))?;
            let choice =
                step.choices.iter().find(|choice| choice.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
                    let names: Vec<&str> = step.choices.iter().map(|choice| &*choice.name).collect();
                    SetupError(format!("`{name}` is none of {chooser}'s choices, which are {}", names.join(", ")))
                })?;
            for [a, b] in &choice.swaps {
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
        let choices: Result<Vec<_>, _> = words.enumerate().map(|(step, word)| game.read_choice(step, word)).collect();
        Self::with_setup(rules, &choices?)
    }

    /// The start position with the letters of [`Description::shuffled_pieces`] in this order, if the rules allow it.
    pub fn with_shuffle(rules: R, order: &str) -> Result<Self, SetupError> {
        let game = rules.description();
        let (Some(shuffle), Some(usual)) = (&game.0.shuffle, game.shuffled_pieces()) else {
            return Err(SetupError(format!("{} is not shuffled", game.name())));
        };
        if sorted(&order.to_ascii_lowercase()) != sorted(&usual) {
            return Err(SetupError(format!("`{order}` is no order of the letters `{usual}`")));
        }
        let mut diagram = game.start_diagram();
        for (side, squares) in &shuffle.squares {
            for (square, letter) in squares.iter().zip(order.split_inclusive(|_| true)) {
                diagram.cells[square.index()] = game.kind_of_letter(letter).map(|kind| Piece::new(*side, kind));
            }
        }
        if !rules.holds(&rules.arrange(&diagram), shuffle.squares[0].0, shuffle.condition) {
            return Err(SetupError(format!("the rules of {} do not allow `{order}`", game.name())));
        }
        diagram.set_rights(game, game.0.start.split_whitespace().nth(2).unwrap_or("-"));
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

/// The next order of the same letters in the alphabet.
fn next_order(order: &[char]) -> Option<Vec<char>> {
    let pivot = order.windows(2).rposition(|pair| pair[0] < pair[1])?;
    let mut next = order.to_vec();
    next.swap(pivot, order.iter().rposition(|&letter| letter > order[pivot])?);
    next[pivot + 1..].reverse();
    Some(next)
}
