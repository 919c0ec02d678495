//! From a text to its parts, and from those to the moves that may be meant. No position is needed for either.

use std::iter::once;
use std::ops::Deref;

use super::Spelling;
use crate::{Description, Move, Piece, Side, Square};
use qigen_text::{excerpt, narrowed};

impl Description {
    /// The parts of a text, whether or not any move has them.
    ///
    /// Letters may be of either case, and a `-` may stand between two squares. The error says what makes the text no
    /// move.
    #[doc(hidden)]
    pub fn read_spelling(&self, text: &str) -> Result<Spelling, String> {
        // No move is as long as an excerpt, and an error may quote any part of the text.
        let text = excerpt(narrowed(text).trim()).to_ascii_lowercase();
        let Some((first, second)) = text.split_once(',') else { return self.read_first_action(&text) };
        let mut spelling = self.read_first_action(first)?;
        spelling.second_action = Some(self.read_second_action(second)?);
        Ok(spelling)
    }

    /// Reads what stands before any comma.
    fn read_first_action(&self, text: &str) -> Result<Spelling, String> {
        let (origin, prefix, rest) = match text.split_once('@') {
            Some((letter, rest)) => (None, self.read_letter(letter)?, rest),
            None => {
                let (origin, rest) = self.read_square(text)?;
                (Some(origin), String::new(), rest)
            }
        };
        let (mut target, mut rest) = self.read_next_square(rest)?;
        let mut via = None;
        let has_third_square = origin.is_some() && rest.contains(|c: char| c.is_ascii_digit());
        if has_third_square && self.0.actions.iter().any(|action| !action.via.is_empty()) {
            via = Some(target);
            (target, rest) = self.read_next_square(rest)?;
        }
        let suffix = match rest {
            "" | "+" | "-" => rest.to_owned(),
            letter => self.read_letter(letter)?.to_ascii_lowercase(),
        };
        Ok(Spelling { origin, via, target, prefix, suffix, second_action: None })
    }

    /// Reads what follows the comma: `n@c3`, `e4e5` or `e5`. Returns the letter, which may be empty, and the square.
    fn read_second_action(&self, text: &str) -> Result<(String, Square), String> {
        let (letter, squares) = text.split_once('@').unwrap_or(("", text));
        let (mut square, mut rest) = self.read_square(squares)?;
        // Of two squares, the first only repeats the move's target.
        if !text.contains('@') && !rest.is_empty() {
            (square, rest) = self.read_square(rest)?;
        }
        let is_neutral = letter.is_empty() || self.neutral_of_letter(letter).is_some();
        let letter = if is_neutral { letter.to_ascii_uppercase() } else { self.read_letter(letter)? };
        if !rest.is_empty() {
            return Err(format!("`{rest}` follows its second action"));
        }
        Ok((letter, square))
    }

    /// The letter that is written for the kind which has this one. A kind may have several, and all are read.
    fn read_letter(&self, letter: &str) -> Result<String, String> {
        let kind = self.kind_of_letter(letter).ok_or_else(|| format!("`{letter}` is no piece of {}", self.name()))?;
        Ok(self.letter(Piece::new(Side::First, kind)))
    }

    /// Takes a square off the front of a text, and returns it with the rest.
    fn read_square<'a>(&self, text: &'a str) -> Result<(Square, &'a str), String> {
        let (name, rest) = self.grid().split_name(text);
        if !name.ends_with(|c: char| c.is_ascii_digit()) || !text.starts_with(|c: char| c.is_ascii_lowercase()) {
            let has_drops = self.0.actions.iter().any(|action| action.drops);
            let drops = if has_drops { ", and a drop as in `P@a2`" } else { "" };
            return Err(format!("a move is written as its origin and its target, such as `a1a2`{drops}"));
        }
        let square = self.square_named(name).ok_or_else(|| format!("{name} is not on the board"))?;
        Ok((square, rest))
    }

    /// Takes a square off the front of a text, after any `-` that joins it to the one before.
    fn read_next_square<'a>(&self, text: &'a str) -> Result<(Square, &'a str), String> {
        self.read_square(text.strip_prefix('-').unwrap_or(text))
    }

    /// The moves, legal or not, that may be written so.
    ///
    /// It goes through every move on the spelling's squares, and keeps those whose own spelling agrees.
    #[doc(hidden)]
    pub fn moves_written(&self, written: &Spelling) -> impl Iterator<Item = Move> {
        // With a second action, castling may be written from the partner's square.
        let backwards = match written.origin {
            Some(origin) if !self.0.second_pieces.is_empty() => Some(self.moves_between(Some(written.target), origin)),
            Some(_) | None => None,
        };
        let first_actions = self.moves_between(written.origin, written.target).chain(backwards.into_iter().flatten());
        let moves = first_actions.flat_map(move |first| self.forms_of(first, written));
        moves.filter(|&mv| self.spelling(mv).agrees_with(written))
    }

    /// A first action alone, and with each second action that the spelling could stand for.
    fn forms_of(&self, first: Move, written: &Spelling) -> impl Iterator<Item = Move> {
        let written_square = written.second_action.as_ref().map(|&(_, square)| square);
        // A second action that is written as a mere letter is on one of the move's own ends.
        let squares = [first.origin(), first.target()].into_iter().chain(written_square);
        let second_actions =
            squares.flat_map(|square| (0..self.0.second_pieces.len()).map(move |second_piece| (second_piece, square)));
        once(first).chain(second_actions.map(move |second_action| self.coding().join(first, second_action)))
    }

    /// The first actions, legal or not, between the squares of a spelling. Without an origin they are the drops.
    ///
    /// A partner move may be written with either its partner's square or the one on which it lands.
    pub(crate) fn moves_between(&self, origin: Option<Square>, target: Square) -> impl Iterator<Item = Move> {
        let is_drop = origin.is_none();
        let origin = origin.unwrap_or(target);
        let actions = (0..).zip(&self.0.actions).filter(move |(_, action)| action.drops == is_drop);
        actions.flat_map(move |(index, action)| {
            let respelt = action.respelt.iter().filter(move |&&[from, _, written]| from == origin && written == target);
            let partners = respelt.map(|&[_, partner, _]| partner);
            [target].into_iter().chain(partners).map(move |to| Move::new(origin, to, index))
        })
    }

    /// The quick way to read most texts: spells each legal move between the text's first two squares, and compares.
    ///
    /// `moves_to` gives at least the legal moves to a square. `None` does not mean that the text is illegal: it may be
    /// in other letters than [`Description::spell`] gives, or be castling, whose text names another square than its
    /// target.
    #[doc(hidden)]
    pub fn find_by_exact_text<Moves: Deref<Target = [Move]>>(
        &self,
        text: &str,
        moves_to: impl FnOnce(Square) -> Moves,
    ) -> Option<Move> {
        let (origin, target) = self.written_ends(text)?;
        let mut written = String::new();
        let mut is_written_so = |mv: Move| {
            // A wall has dozens of squares to go to, so it pays to look at that square, which ends the text, first.
            if let Some((_, square)) = self.second_piece(mv)
                && text.contains(',')
                && !text.ends_with(&self.grid().name(square))
            {
                return false;
            }
            written.clear();
            self.write_move(mv, &mut written);
            written == text
        };
        moves_to(target).iter().copied().find(|&mv| mv.target() == target && mv.origin() == origin && is_written_so(mv))
    }

    /// The first two squares of a text, or for a drop its one square twice, as a [`Move`] has it.
    #[inline]
    fn written_ends(&self, text: &str) -> Option<(Square, Square)> {
        let grid = self.grid();
        // An `@` after a comma is a second action's.
        let (origin, rest) = match text.split_once('@').filter(|(letter, _)| !letter.contains(',')) {
            Some((_, rest)) => (None, rest),
            None => {
                let (name, rest) = grid.split_name(text);
                (Some(grid.parse(name)?), rest)
            }
        };
        let (target_name, _) = grid.split_name(rest);
        let target = grid.parse(target_name)?;
        Some((origin.unwrap_or(target), target))
    }
}

impl Spelling {
    /// Whether two spellings are alike in all but their targets, of which a partner move has two.
    fn agrees_with(&self, other: &Self) -> bool {
        self.origin == other.origin
            && self.via == other.via
            && self.prefix == other.prefix
            && self.suffix == other.suffix
            && self.second_action == other.second_action
    }
}
