//! The four fields of WXF and of Chinese: piece, file, direction and number. Each side counts files from its own right.

use qigen_rules_dsl::model::{KindSet, Sign};
use qigen_runtime::{Grid, Move, Piece, Side, Square, SquareSet};
use qigen_sort::Order;

use super::lexicon::optional;
use super::query::{Aim, Mover, Query, changes, holders};
use super::{Board, Lexicon, Notation};
use crate::text::digits;

/// Which of several like pieces on a file.
#[derive(Clone, Copy)]
enum Place {
    Front,
    Middle,
    Rear,
    /// Counted from the front.
    Nth(usize),
}

/// The board as one side sees it.
#[derive(Clone, Copy)]
struct Seat {
    grid: Grid,
    side: Side,
}

impl Seat {
    fn of(position: &Board) -> Self {
        Self { grid: position.description().grid(), side: position.turn() }
    }

    fn file(self, number: usize) -> Option<usize> {
        let files = self.grid.files();
        (1..=files).contains(&number).then(|| if self.side == Side::First { files - number } else { number - 1 })
    }

    fn number(self, square: Square) -> usize {
        if self.side == Side::First { self.grid.files() - self.grid.file(square) } else { self.grid.file(square) + 1 }
    }

    /// For each file that has several of these squares, from the side's right: those, from the front.
    fn stacks(self, squares: SquareSet) -> Vec<Vec<Square>> {
        let mut squares: Vec<Square> = squares.into_iter().collect();
        if self.side == Side::First {
            squares.reverse();
        }
        squares.order_by_key(|&square| self.number(square));
        squares
            .chunk_by(|&a, &b| self.number(a) == self.number(b))
            .filter(|stack| stack.len() > 1)
            .map(<[_]>::to_vec)
            .collect()
    }
}

impl Place {
    fn pick(self, stack: &[Square]) -> Option<Square> {
        let index = match self {
            Self::Front => 0,
            Self::Middle => (stack.len() % 2 == 1).then_some(stack.len() / 2)?,
            Self::Rear => stack.len() - 1,
            Self::Nth(number) => number.checked_sub(1)?,
        };
        stack.get(index).copied()
    }
}

/// A query, and the text after it. Chinese is often written without spaces.
pub(super) fn parse<'a>(position: &Board, lexicon: &Lexicon, text: &'a str) -> Option<(Query, &'a str)> {
    let seat = Seat::of(position);
    let (origins, text) = origins(position, lexicon, text)?;
    let change = |text: &'a str| lexicon.pieces.strip(lexicon.after(Sign::Becomes, text)?);
    if let Some((kinds, rest)) = change(text) {
        return Some((Query { becomes: Some(kinds), ..Query::new(Mover::From(origins), Aim::Stay) }, rest));
    }
    let (way, text) = [Sign::Forward, Sign::Backward, Sign::Sideways]
        .into_iter()
        .find_map(|way| Some((way, lexicon.after(way, text)?)))?;
    let (distance, text) = number(seat, lexicon, text)?;
    let (becomes, text) = optional(change(text), text);
    let (target, text) = match text.strip_prefix(':') {
        None => (None, text),
        Some(text) => {
            let (name, rest) = text.split_at_checked(1 + digits(text.get(1..)?).0.len())?;
            (Some(seat.grid.parse(name)?), rest)
        }
    };
    let aim = match way {
        Sign::Sideways => Aim::Across(seat.file(distance)?),
        _ => Aim::Along {
            is_up: (way == Sign::Forward) == (seat.side == Side::First),
            file: seat.file(distance),
            distance,
            target,
        },
    };
    Some((Query { becomes, ..Query::new(Mover::From(origins), aim) }, text))
}

/// The pieces that the first two fields may mean.
fn origins<'a>(position: &Board, lexicon: &Lexicon, text: &'a str) -> Option<(SquareSet, &'a str)> {
    let seat = Seat::of(position);
    let mark = |text: &'a str| {
        let mut marks =
            [(Sign::Front, Place::Front), (Sign::Rear, Place::Rear), (Sign::Middle, Place::Middle)].into_iter();
        marks.find_map(|(sign, place)| Some((place, lexicon.after(sign, text)?)))
    };
    let stacks =
        |kinds: KindSet| kinds.iter().flat_map(move |kind| seat.stacks(position.pieces(Piece::new(seat.side, kind))));
    let placed =
        |kinds: KindSet, place: Place| stacks(kinds).filter_map(move |stack| place.pick(&stack)).collect::<SquareSet>();

    if let Some((kinds, text)) = lexicon.pieces.strip(text) {
        return match number(seat, lexicon, text) {
            Some((file, rest)) => {
                Some((holders(position, seat.side, kinds).filter(|square| seat.number(square) == file), rest))
            }
            None => mark(text).map(|(place, rest)| (placed(kinds, place), rest)),
        };
    }
    let (place, text) =
        mark(text).or_else(|| lexicon.numbers.strip(text).map(|(number, rest)| (Place::Nth(number), rest)))?;
    match (lexicon.pieces.strip(text), place) {
        // A number before a piece counts on across the files.
        (Some((kinds, rest)), Place::Nth(_)) => {
            Some((place.pick(&stacks(kinds).flatten().collect::<Vec<_>>()).into_iter().collect(), rest))
        }
        (Some((kinds, rest)), _) => Some((placed(kinds, place), rest)),
        (None, _) => {
            let (file, rest) = number(seat, lexicon, text)?;
            let on_file = |kinds| placed(kinds, place).filter(|square| seat.number(square) == file);
            let usual = on_file(lexicon.unnamed);
            Some((if usual.is_empty() { on_file(position.description().kinds().collect()) } else { usual }, rest))
        }
    }
}

/// One numeral, or two digits where the board is so large.
fn number<'a>(seat: Seat, lexicon: &Lexicon, text: &'a str) -> Option<(usize, &'a str)> {
    let most = seat.grid.files().max(seat.grid.ranks() - 1);
    let long = digits(text).0.get(..2).and_then(|two| two.parse().ok()).filter(|number| (10..=most).contains(number));
    long.map(|number| (number, &text[2..])).or_else(|| lexicon.numbers.strip(text))
}

pub(super) fn spellings(position: &Board, mv: Move, notation: &Notation) -> Vec<String> {
    let (game, seat) = (position.description(), Seat::of(position));
    let (grid, origin, target) = (seat.grid, mv.origin(), mv.target());
    let Some(action) = game.action(mv).filter(|action| !action.drops) else { return Vec::new() };
    let word = |sign: Sign| notation.word(sign, seat.side).unwrap_or_default();
    let numeral = |number: usize| {
        notation.all(Sign::Numbers, seat.side).get(number - 1).cloned().unwrap_or_else(|| number.to_string())
    };
    let (piece, file) = (word(Sign::Piece(action.kind)), numeral(seat.number(origin)));

    let (rise, run) = (grid.rank(origin).abs_diff(grid.rank(target)), grid.file(origin).abs_diff(grid.file(target)));
    let way = if (target > origin) == (seat.side == Side::First) { Sign::Forward } else { Sign::Backward };
    let change = changes(game, mv).map(|kind| format!("{}{}", word(Sign::Becomes), word(Sign::Piece(kind))));
    let tail = match (rise, run) {
        (0, 0) if change.is_some() => String::new(),
        (0, _) => word(Sign::Sideways).to_owned() + &numeral(seat.number(target)),
        _ => word(way).to_owned() + &numeral(if run == 0 { rise } else { seat.number(target) }),
    } + &change.unwrap_or_default();

    let stacks = seat.stacks(position.pieces(Piece::new(seat.side, action.kind)));
    let stack = stacks.iter().find_map(|stack| Some((stack.iter().position(|&square| square == origin)?, stack.len())));
    // The direction of a diagonal move tells two pieces apart, so it keeps its file.
    let mut heads: Vec<String> =
        (stack.is_none() || rise == run && rise > 0).then(|| format!("{piece}{file}")).into_iter().collect();
    if let Some((index, height)) = stack {
        let is_symbol = word(Sign::Front).is_ascii();
        let mark = match (height, index) {
            (2, _) => Some(word([Sign::Front, Sign::Rear][index])),
            (3, _) if !is_symbol => Some(word([Sign::Front, Sign::Middle, Sign::Rear][index])),
            _ => None,
        };
        let ordinal = numeral(index + 1);
        let place = mark.unwrap_or(&ordinal);
        heads.extend(match (stacks.len(), is_symbol, mark) {
            (1, true, Some(mark)) => vec![format!("{piece}{mark}")],
            (1, false, _) => vec![format!("{place}{piece}")],
            (_, true, _) => vec![format!("{ordinal}{file}"), format!("{piece}{file}")],
            (_, false, _) => vec![format!("{place}{file}"), format!("{piece}{file}")],
        });
        heads.extend(
            stacks.iter().flatten().position(|&square| square == origin).map(|index| numeral(index + 1) + piece),
        );
    }
    let ends = [String::new(), format!(":{}", grid.name(target))];
    ends.iter().flat_map(|end| heads.iter().map(|head| format!("{head}{tail}{end}")).collect::<Vec<_>>()).collect()
}
