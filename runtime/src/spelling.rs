//! Moves as coordinates: `h3e3`, `d1d1p`, `f7f8g9`.

use std::error::Error;
use std::fmt;
use std::ops::Deref;

use crate::data::Neutral;
use crate::{Description, Kind, Move, Piece, Position, Rules, Side, Square, SquareSet};
use qigen_text::{excerpt, narrowed};

/// A move that cannot be read or played, with the reason.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoveError {
    written: String,
    cause: String,
}

impl MoveError {
    /// Why the move was refused.
    pub fn cause(&self) -> &str {
        &self.cause
    }
}

impl fmt::Display for MoveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}` cannot be played: {}", self.written, self.cause)
    }
}

impl Error for MoveError {}

/// The parts of a written move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spelling {
    /// None for a drop.
    pub origin: Option<Square>,
    /// A square between the two, on which the move captures in passing.
    pub via: Option<Square>,
    pub target: Square,
    /// For a drop: the letter before the `@`.
    pub prefix: String,
    /// A letter, `+` or `-`, or nothing.
    pub suffix: String,
    /// A second action after a comma: its letter, which a neutral piece may lack, and its square.
    pub second_action: Option<(String, Square)>,
}

impl Description {
    /// The move as Fairy-Stockfish writes it: `h3e3`, `e7e8q`, `c3c7+`, `P@e4`, `e2e4,e4e5`.
    ///
    /// A capture in passing has three squares, `f7f8g9`, unless the two ends tell it.
    pub fn spell(&self, mv: Move) -> String {
        let mut text = String::new();
        self.write_move(mv, &mut text);
        text
    }

    /// The coordinates of some moves, with a space between them. `spell` writes those that are more than two squares.
    #[doc(hidden)]
    pub fn spell_all(&self, moves: &[Move], spell: &dyn Fn(Move) -> String) -> String {
        self.plain_moves().write_all(moves, spell)
    }

    /// Adds what [`Description::spell`] gives to a text. Nearly every move needs no allocation for that.
    fn write_move(&self, mv: Move, text: &mut String) {
        if !self.plain_moves().write(mv, text) {
            *text += &self.write_spelling(self.spelling(mv));
        }
    }

    #[doc(hidden)]
    pub fn write_spelling(&self, Spelling { origin, via, target, prefix, suffix, second_action }: Spelling) -> String {
        let grid = self.grid();
        // Of overlaid layers, the piece on the origin tells which one is meant.
        let keeps_layer =
            |origin| via.into_iter().chain([target]).all(|square| grid.layer(square) == grid.layer(origin));
        let is_flat = grid.is_overlaid() && origin.is_some_and(keeps_layer);
        let name = |square| grid.name(if is_flat { grid.footprint(square) } else { square });
        let second_action = second_action.map(|(letter, square)| match letter.is_empty() {
            true => format!(",{}{}", name(target), grid.name(square)),
            false => format!(",{letter}@{}", grid.name(square)),
        });
        origin.map_or(prefix + "@", name)
            + &via.map(name).unwrap_or_default()
            + &name(target)
            + &suffix
            + &second_action.unwrap_or_default()
    }

    /// A piece that follows on a square which the move has left is only a letter, if no change of kind is written so.
    #[doc(hidden)]
    pub fn spelling(&self, mv: Move) -> Spelling {
        let first = self.first_spelling(mv);
        let Some(((second_piece, square), action)) = self.second_piece(mv).zip(self.action(mv)) else { return first };
        let Some(kind) = second_piece.kind else {
            let letter = self.neutral(second_piece.tag).map(|neutral| neutral.letter.replace(Neutral::STAR, ""));
            return Spelling { second_action: Some((letter.unwrap_or_default(), square)), ..first };
        };
        let letter = self.letter(Piece::new(Side::First, kind));
        let is_taken = self.0.actions.iter().any(|other| (other.kind, other.becomes) == (action.kind, Some(kind)));
        let is_brief = letter.len() == 1 && !is_taken && !action.drops && first.suffix.is_empty();
        let suffix = letter.to_ascii_lowercase();
        if is_brief && square == mv.origin() {
            Spelling { suffix, ..first }
        } else if is_brief && square == mv.target() && action.meets {
            Spelling { origin: Some(square), target: mv.origin(), suffix, ..first }
        } else {
            Spelling { second_action: Some((letter, square)), ..first }
        }
    }

    fn first_spelling(&self, mv: Move) -> Spelling {
        let (origin, target) = (Some(mv.origin()), mv.target());
        let mut spelling =
            Spelling { origin, via: None, target, prefix: String::new(), suffix: String::new(), second_action: None };
        let Some(action) = self.action(mv) else { return spelling };
        let letter = |kind: Kind| &self.0.kinds[kind.index()].letters[0];
        let (old, new) = (letter(action.kind), letter(action.becomes.unwrap_or(action.kind)));
        let is_turned = old != new && old.trim_start_matches('+') == new.trim_start_matches('+');
        if action.drops {
            (spelling.origin, spelling.prefix) = (None, if is_turned { new } else { old }.clone());
        }
        spelling.suffix = match is_turned {
            true if action.drops => String::new(),
            true => (if new.starts_with('+') { "+" } else { "-" }).to_owned(),
            false if old == new => String::new(),
            false => new.to_ascii_lowercase(),
        };
        spelling.via = action.via.iter().find(|[origin, _]| *origin == mv.origin()).map(|[_, via]| *via);
        let respelt =
            action.respelt.iter().find(|[origin, target, _]| (*origin, *target) == (mv.origin(), mv.target()));
        Spelling { target: respelt.map_or(mv.target(), |[.., written]| *written), ..spelling }
    }

    /// The parts of a text, whether or not any move has them.
    #[doc(hidden)]
    pub fn read_spelling(&self, text: &str) -> Result<Spelling, String> {
        let text = excerpt(narrowed(text).trim()).to_ascii_lowercase();
        let letter = |letter: &str| {
            let kind = self.kind_of_letter(letter).ok_or_else(|| format!("`{letter}` is no piece of {}", self.name()));
            kind.map(|kind| self.letter(Piece::new(Side::First, kind)))
        };
        let (text, second) = text.split_once(',').map_or((&*text, None), |(first, second)| (first, Some(second)));
        let second_action = second.map(|second| {
            let (prefix, rest) = second.split_once('@').unwrap_or(("", second));
            let (mut square, mut rest) = self.read_square(rest)?;
            // A neutral piece's square may follow the move's target once more.
            if !second.contains('@') && !rest.is_empty() {
                (square, rest) = self.read_square(rest)?;
            }
            let is_neutral = prefix.is_empty() || self.neutral_of_letter(prefix).is_some();
            let prefix = if is_neutral { prefix.to_ascii_uppercase() } else { letter(prefix)? };
            if rest.is_empty() { Ok((prefix, square)) } else { Err(format!("`{rest}` follows its second action")) }
        });
        let (origin, prefix, rest) = match text.split_once('@') {
            Some((prefix, rest)) => (None, letter(prefix)?, rest),
            None => self.read_square(text).map(|(origin, rest)| (Some(origin), String::new(), rest))?,
        };
        let (mut target, mut suffix) = self.read_square(rest.strip_prefix('-').unwrap_or(rest))?;
        let mut via = None;
        if origin.is_some()
            && suffix.contains(|c: char| c.is_ascii_digit())
            && self.0.actions.iter().any(|action| !action.via.is_empty())
        {
            via = Some(target);
            (target, suffix) = self.read_square(suffix.strip_prefix('-').unwrap_or(suffix))?;
        }
        let suffix =
            if matches!(suffix, "" | "+" | "-") { suffix.to_owned() } else { letter(suffix)?.to_ascii_lowercase() };
        Ok(Spelling { origin, via, target, prefix, suffix, second_action: second_action.transpose()? })
    }

    /// The moves, legal or not, between the squares of a spelling. One with a partner may be written to either square.
    pub(crate) fn moves_between(&self, origin: Option<Square>, target: Square) -> impl Iterator<Item = Move> {
        let (origin, drops) = (origin.unwrap_or(target), origin.is_none());
        let actions = (0..).zip(&self.0.actions).filter(move |(_, action)| action.drops == drops);
        actions.flat_map(move |(index, action)| {
            let partners = action.respelt.iter().filter(move |[from, _, to]| (*from, *to) == (origin, target));
            [target]
                .into_iter()
                .chain(partners.map(|[_, partner, _]| *partner))
                .map(move |to| Move::new(origin, to, index))
        })
    }

    /// The moves, legal or not, that may be written so.
    #[doc(hidden)]
    pub fn moves_written(&self, written: &Spelling) -> impl Iterator<Item = Move> {
        let turned = written
            .origin
            .filter(|_| !self.0.second_pieces.is_empty())
            .map(|origin| self.moves_between(Some(written.target), origin));
        let forms = move |first: Move| {
            let squares = [first.origin(), first.target()]
                .into_iter()
                .chain(written.second_action.as_ref().map(|&(_, square)| square));
            let second_actions = squares
                .flat_map(|square| (0..self.0.second_pieces.len()).map(move |second_piece| (second_piece, square)));
            [first].into_iter().chain(second_actions.map(move |second_action| self.coding().join(first, second_action)))
        };
        self.moves_between(written.origin, written.target).chain(turned.into_iter().flatten()).flat_map(forms).filter(
            |&mv| {
                let Spelling { origin, via, prefix, suffix, second_action, .. } = self.spelling(mv);
                origin == written.origin
                    && via == written.via
                    && prefix == written.prefix
                    && suffix == written.suffix
                    && second_action == written.second_action
            },
        )
    }

    /// The quick way for most texts: the move to the text's first target that is written in just this way, if there is one.
    /// `moves_to` gives at least the legal moves to a square. It finds no castling whose text names another.
    #[doc(hidden)]
    pub fn exactly_written<Moves: Deref<Target = [Move]>>(
        &self,
        text: &str,
        moves_to: impl FnOnce(Square) -> Moves,
    ) -> Option<Move> {
        let grid = self.grid();
        let (origin, rest) = match text.split_once('@').filter(|(letter, _)| !letter.contains(',')) {
            Some((_, rest)) => (None, rest),
            None => {
                let (name, rest) = grid.split_name(text);
                (Some(grid.parse(name)?), rest)
            }
        };
        let target = grid.parse(grid.split_name(rest).0)?;
        let mut written = String::new();
        let mut is_written_so = |&mv: &Move| {
            // A wall has dozens of squares to go to, and its own ends the text.
            let wall = self.second_piece(mv).filter(|_| text.contains(','));
            if wall.is_some_and(|(_, at)| !text.ends_with(&grid.name(at))) {
                return false;
            }
            written.clear();
            self.write_move(mv, &mut written);
            written == text
        };
        let origin = origin.unwrap_or(target);
        moves_to(target).iter().copied().find(|mv| mv.target() == target && mv.origin() == origin && is_written_so(mv))
    }

    fn read_square<'a>(&self, text: &'a str) -> Result<(Square, &'a str), String> {
        let (name, rest) = self.grid().split_name(text);
        if !name.ends_with(|c: char| c.is_ascii_digit()) || !text.starts_with(|c: char| c.is_ascii_lowercase()) {
            return Err("a move is written as its origin and its target, such as `a1a2`".to_owned());
        }
        let square = self.grid().parse(name).filter(|&square| self.squares().contains(square));
        Ok((square.ok_or_else(|| format!("{name} is not on the board"))?, rest))
    }
}

impl<R: Rules> Position<R> {
    /// The move as text: see [`Description::spell`].
    pub fn spell(&self, mv: Move) -> String {
        self.description().spell(mv)
    }

    /// The parts of a text. Of overlaid layers, a move that names none is on the one where its piece stands.
    #[doc(hidden)]
    pub fn read_spelling(&self, text: &str) -> Result<Spelling, String> {
        let (grid, written) = (self.description().grid(), self.description().read_spelling(text)?);
        let lift = |square| grid.above(square);
        let is_above = |origin| {
            grid.layer(written.target) == 0 && grid.layer(origin) == 0 && self.piece_at(lift(origin)).is_some()
        };
        if !grid.is_overlaid() || !written.origin.is_some_and(is_above) {
            return Ok(written);
        }
        Ok(Spelling {
            origin: written.origin.map(lift),
            via: written.via.map(lift),
            target: lift(written.target),
            ..written
        })
    }

    /// The legal move that is written so.
    pub fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        if let Some(mv) =
            self.description().exactly_written(text, |target| self.legal_moves_to(SquareSet::single(target)))
        {
            return Ok(mv);
        }
        let error = |cause| MoveError { written: excerpt(text).into_owned(), cause };
        let game = self.description();
        let written = self.read_spelling(text).map_err(error)?;
        let fits = |mv: &Move| {
            written.origin.is_none()
                || self.piece_at(mv.origin()).map(|piece| piece.kind) == game.action(*mv).map(|action| action.kind)
        };
        game.moves_written(&written)
            .filter(fits)
            .find(|&mv| self.is_legal(mv))
            .ok_or_else(|| error(self.refusal(&written)))
    }

    /// Plays a move if it is legal, and otherwise leaves the position as it is.
    pub fn play(&mut self, mv: Move) -> Result<(), MoveError> {
        self.check_move(mv)?;
        self.play_unchecked(mv);
        Ok(())
    }

    pub(crate) fn check_move(&self, mv: Move) -> Result<(), MoveError> {
        if self.is_legal(mv) {
            return Ok(());
        }
        Err(MoveError { written: self.spell(mv), cause: self.refusal(&self.description().spelling(mv)) })
    }

    /// The moves between two squares that some rule gives, before check and the prohibitions judge them.
    #[doc(hidden)]
    pub fn candidates(&self, origin: Square, target: Square) -> impl Iterator<Item = Move> {
        let kind = self.piece_at(origin).map(|piece| piece.kind);
        let actions = (0..)
            .zip(&self.description().0.actions)
            .filter(move |(_, action)| Some(action.kind) == kind && !action.drops);
        let moves = actions.map(move |(index, _)| Move::new(origin, target, index));
        moves.filter(|&mv| self.rules.rule(&self.state, mv).is_some())
    }
}
