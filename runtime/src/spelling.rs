//! Moves as coordinates (`h3e3`, `d1d1p`), and the reason why one is refused.

use std::error::Error;
use std::fmt;

use crate::{Description, Kind, Move, Piece, Position, Rules, Side, Square, SquareSet};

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

impl Description {
    /// The move as Fairy-Stockfish writes it: origin, target, and the letter of the kind that it becomes.
    pub fn spell(&self, mv: Move) -> String {
        let letter = self.becomes(mv).map(|kind| self.letter(Piece::new(Side::Second, kind)));
        self.grid().name(mv.origin()) + &self.grid().name(mv.target()) + &letter.unwrap_or_default()
    }

    /// The origin, the target and the new kind that a text names.
    #[doc(hidden)]
    pub fn read_coordinates(&self, text: &str) -> Result<(Square, Square, Option<Kind>), String> {
        let text = text.trim().to_ascii_lowercase();
        let (origin, rest) = self.read_square(&text)?;
        let (target, letter) = self.read_square(rest.strip_prefix('-').unwrap_or(rest))?;
        if letter.is_empty() {
            return Ok((origin, target, None));
        }
        let kind = self.kind_of_letter(letter).ok_or_else(|| format!("`{letter}` is no piece of {}", self.name()))?;
        Ok((origin, target, Some(kind)))
    }

    fn read_square<'a>(&self, text: &'a str) -> Result<(Square, &'a str), String> {
        let digits = text.bytes().skip(1).take_while(u8::is_ascii_digit).count();
        if digits == 0 || !text.starts_with(|c: char| c.is_ascii_lowercase()) {
            return Err("a move is written as its origin and its target, such as `a1a2`".to_owned());
        }
        let (name, rest) = text.split_at(1 + digits);
        let square = self.grid().parse(name).filter(|&square| self.squares().contains(square));
        Ok((square.ok_or_else(|| format!("{name} is not on the board"))?, rest))
    }
}

impl<R: Rules> Position<R> {
    /// The move as text: see [`Description::spell`].
    pub fn spell(&self, mv: Move) -> String {
        self.description().spell(mv)
    }

    /// The legal move that is written so.
    pub fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        let error = |cause| MoveError { written: text.to_owned(), cause };
        let game = self.description();
        let (origin, target, becomes) = game.read_coordinates(text).map_err(error)?;
        let moves = self.legal_moves_to(SquareSet::single(target));
        let found = moves.iter().copied().find(|&mv| mv.origin() == origin && game.becomes(mv) == becomes);
        found.ok_or_else(|| error(self.refusal(origin, target, becomes)))
    }

    /// Plays a move if it is legal, and otherwise leaves the position as it is.
    pub fn play(&mut self, mv: Move) -> Result<(), MoveError> {
        if !self.is_legal(mv) {
            let cause = self.refusal(mv.origin(), mv.target(), self.description().becomes(mv));
            return Err(MoveError { written: self.spell(mv), cause });
        }
        self.play_unchecked(mv);
        Ok(())
    }

    /// The moves between two squares that some rule gives, before check and the prohibitions judge them.
    pub(crate) fn candidates(&self, origin: Square, target: Square) -> impl Iterator<Item = Move> {
        let kind = self.piece_at(origin).map(|piece| piece.kind);
        let actions = (0..).zip(&self.description().0.actions).filter(move |(_, action)| Some(action.kind) == kind);
        let moves = actions.map(move |(index, _)| Move::new(origin, target, index));
        moves.filter(|&mv| self.rules.rule(&self.state, mv).is_some())
    }

    /// Why no legal move has these parts.
    fn refusal(&self, origin: Square, target: Square, becomes: Option<Kind>) -> String {
        let game = self.description();
        let (from, to, mover) = (game.grid().name(origin), game.grid().name(target), game.side_name(self.turn()));
        if let Some(outcome) = self.outcome() {
            return format!("the game has ended ({})", outcome.reason());
        }
        let Some(piece) = self.piece_at(origin) else { return format!("no piece stands on {from}") };
        let kind = game.kind_name(piece.kind);
        if piece.side != self.turn() {
            return format!("the {kind} on {from} is {}'s, and {mover} is to move", game.side_name(piece.side));
        }
        let forms: Vec<Move> = self.candidates(origin, target).collect();
        match forms.iter().find(|&&mv| game.becomes(mv) == becomes) {
            Some(&mv) => self.judgement(mv),
            None if !forms.is_empty() => {
                let forms: Vec<String> = forms.iter().map(|&mv| format!("`{}`", game.spell(mv))).collect();
                format!("the {kind}'s move from {from} to {to} is written {}", forms.join(" or "))
            }
            None if origin == target => format!("no rule lets the {kind} on {from} spend a move there"),
            None if self.side(self.turn()).contains(target) => format!("{mover}'s own piece stands on {to}"),
            None => format!("no rule lets the {kind} on {from} go to {to}"),
        }
    }

    /// Why a move that some rule gives is not legal.
    fn judgement(&self, mv: Move) -> String {
        let (game, side, after) = (self.description(), self.turn(), self.after(mv));
        let (mover, royal) = (game.side_name(side), game.royal_name());
        if self.rules.in_check(&after.state, side) {
            let attackers = after.royals(side).flat_map(|square| after.attackers(!side, square));
            let names: Vec<String> = attackers.into_iter().map(|square| after.mention(square)).collect();
            return format!("it leaves {mover}'s {royal} in check from {}", names.join(" and "));
        }
        if let Some(forbid) = self.rules.forbidden(&after.state, mv) {
            return format!("the rule `{}` forbids it", game.0.forbids[forbid]);
        }
        if after.royals(side).len() > game.0.royal_limit {
            return format!("{mover} may have at most {} of the {royal}", game.0.royal_limit);
        }
        let same = |other: &Move| self.after(*other).repeats(&after);
        match self.legal_moves().iter().copied().find(same) {
            Some(other) if game.spell(other) != game.spell(mv) => format!("it is written `{}`", game.spell(other)),
            _ => "it was made for another position".to_owned(),
        }
    }

    /// A piece as a sentence names it: `the cannon on h3`.
    pub(crate) fn mention(&self, square: Square) -> String {
        let game = self.description();
        let kind = self.piece_at(square).map_or("point", |piece| game.kind_name(piece.kind));
        format!("the {kind} on {}", game.grid().name(square))
    }
}
