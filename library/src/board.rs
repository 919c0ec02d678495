//! A game for a caller in another language: any argument gets an answer or an error, and every call is bounded.

use qigen_records::{Line, Ply};
use qigen_runtime::internal::Ending;
use qigen_runtime::{
    Description, Game, GameResult, Move, Outcome, Piece, Position, Rules, Side, Square, SquareSet, Variant,
};
use qigen_text::excerpt;

use crate::line::{MoveNumbers, WriteMoves, write_line};
use crate::work::{bounded, check_length};
use crate::{Error, ErrorKind, Ruleset};

/// How a null move is written in any notation but coordinates.
const NULL_NOTATION: &str = "--";

/// A game with its history. No error leaves it changed.
#[derive(Clone)]
pub struct Board {
    rules: Ruleset,
    line: Line,
    /// The last list of legal moves. A loop of play asks for it in three ways at each ply: whether the game is over, which
    /// moves there are, and whether the chosen one is legal.
    listed: Vec<Move>,
    /// Whether that list is of the present position.
    is_listed: bool,
}

/// How a FEN is judged.
#[derive(Clone, Copy)]
pub enum Reading {
    Lenient,
    Strict,
}

impl Board {
    pub fn new(rules: Ruleset) -> Self {
        let start = rules.variant().start();
        Self::from_line(rules, Line::new(start))
    }

    pub fn from_fen(rules: Ruleset, fen: &str, reading: Reading) -> Result<Self, Error> {
        let variant = rules.variant().clone();
        let start = bounded(|| match reading {
            Reading::Lenient => Position::from_fen(variant, fen),
            Reading::Strict => Position::from_fen_strict(variant, fen),
        })??;
        Ok(Self::from_line(rules, Line::new(start)))
    }

    /// The text is as `--setup` takes it.
    pub fn from_setup(rules: Ruleset, setup: &str) -> Result<Self, Error> {
        let start = bounded(|| Position::with_written_setup(rules.variant().clone(), &excerpt(setup)))??;
        Ok(Self::from_line(rules, Line::new(start)))
    }

    pub(crate) fn from_line(rules: Ruleset, line: Line) -> Self {
        Self { rules, line, listed: Vec::new(), is_listed: false }
    }

    /// The same game before its first move.
    pub fn root(&self) -> Self {
        Self::from_line(self.rules.clone(), Line::new(self.line.start().clone()))
    }

    /// A game that begins in the present position, and like its FEN knows nothing of the last moves.
    pub fn without_history(&self) -> Result<Self, Error> {
        Ok(Self::from_line(self.rules.clone(), Line::new(self.position_of_fen()?)))
    }

    pub fn rules(&self) -> &Ruleset {
        &self.rules
    }

    pub fn description(&self) -> &Description {
        self.rules.description()
    }

    pub fn position(&self) -> &Position<Variant> {
        self.line.position()
    }

    /// Puts a question to the game.
    #[inline]
    pub fn ask<T>(&self, question: impl FnOnce(&Game<Variant>) -> T) -> Result<T, Error> {
        bounded(|| question(self.line.game()))
    }

    #[inline]
    pub fn legal_moves(&mut self) -> Result<&[Move], Error> {
        if !self.is_listed {
            let position = self.line.position();
            bounded(|| position.rules().list(position.state(), &SquareSet::ALL, &mut self.listed))?;
            self.is_listed = true;
        }
        Ok(&self.listed)
    }

    #[inline]
    pub fn is_legal(&self, mv: Move) -> Result<bool, Error> {
        if self.is_listed { Ok(self.listed.contains(&mv)) } else { bounded(|| self.position().is_legal(mv)) }
    }

    pub fn plies(&self) -> Vec<Ply> {
        self.line.plies()
    }

    pub fn length(&self) -> usize {
        self.line.length()
    }

    /// A ply as coordinates.
    pub fn spell(&self, ply: Ply) -> String {
        match ply {
            Ply::Move(mv) => self.description().spell(mv),
            Ply::Null => Ply::NULL_COORDINATES.to_owned(),
        }
    }

    /// The legal move that a text in coordinates names.
    pub fn parse(&self, text: &str) -> Result<Ply, Error> {
        Ok(Ply::Move(bounded(|| self.position().parse_move(text))??))
    }

    /// The same for a text that [`Board::spell`] wrote, which may be the null move. A player's text must never be that.
    pub fn parse_ply(&self, text: &str) -> Result<Ply, Error> {
        if text == Ply::NULL_COORDINATES { self.null_move() } else { self.parse(text) }
    }

    /// The legal move that a text in any notation names, with the ranks as `notation` counts them.
    pub fn read(&self, text: &str, notation: &str) -> Result<Ply, Error> {
        self.rules.read_move_in(self.position(), self.line.last_move(), text, notation).map(Ply::Move)
    }

    /// A possible ply in one of the game's notations.
    pub fn write(&self, ply: Ply, notation: &str) -> Result<String, Error> {
        match ply {
            Ply::Move(mv) => self.rules.write_move(self.position(), self.line.last_move(), mv, notation),
            Ply::Null => self.rules.notation(notation).map(|_| NULL_NOTATION.to_owned()),
        }
    }

    /// Moves in coordinates, written as a line from here: `1. e4 e5 2. Nf3`.
    pub fn write_line(&self, texts: &[String], notation: &str) -> Result<String, Error> {
        let written = write_line(self, texts.iter().map(String::as_str), notation, MoveNumbers::Written)?;
        Ok(written.join(" "))
    }

    /// Plays a ply that [`Board::parse`] or [`Board::read`] has given for this position, or that is known to be legal.
    #[inline]
    pub fn push(&mut self, ply: Ply) -> Result<(), Error> {
        let length = self.line.length();
        check_length(length)?;
        self.is_listed = false;
        let played = bounded(|| self.line.play(ply));
        if played.is_err() && self.line.length() > length {
            self.line.undo();
        }
        played
    }

    pub fn pop(&mut self) -> Option<Ply> {
        self.is_listed = false;
        self.line.undo()
    }

    pub fn last_ply(&self) -> Option<Ply> {
        (self.length() > 0).then(|| self.line.last_move().map_or(Ply::Null, Ply::Move))
    }

    /// With `claims_draw`, a draw counts that a player could claim.
    pub fn outcome(&mut self, claims_draw: bool) -> Result<Option<Outcome>, Error> {
        // That is quicker, and nearly always says that play goes on.
        if self.result(claims_draw)?.is_none() {
            return Ok(None);
        }
        self.ask(|game| if claims_draw { game.outcome() } else { game.settled_outcome() })
    }

    /// The result of [`Board::outcome`].
    #[inline]
    pub fn result(&mut self, claims_draw: bool) -> Result<Option<GameResult>, Error> {
        // An `end` leaves no moves, so while there are some, only a claim can hold.
        let has_moves = !self.legal_moves()?.is_empty();
        self.ask(|game| {
            if has_moves && game.first_ending(|ending| !ending.is_final).is_none() {
                return None;
            }
            if claims_draw { game.result() } else { game.settled_result() }
        })
    }

    pub fn is_checkmate(&self) -> Result<bool, Error> {
        self.ask(|game| game.position().is_check() && game.position().count_moves() == 0)
    }

    pub fn is_stalemate(&self) -> Result<bool, Error> {
        let ends_play = |ending: &Ending| self.rules.is_immediate(ending);
        self.ask(|game| {
            let position = game.position();
            position.count_moves() == 0 && !position.is_check() && game.first_ending(ends_play).is_none()
        })
    }

    /// A hash of what the FEN says. That of the position itself also has what the rules remember of the last moves.
    pub fn hash_of_fen(&self) -> Result<u64, Error> {
        Ok(self.position_of_fen()?.hash())
    }

    pub fn legal_mask(&self) -> Result<Vec<bool>, Error> {
        let numbering = self.rules.move_numbering()?;
        self.ask(|game| numbering.legal_mask(game.position()))
    }

    /// The number of a possible ply.
    pub fn number_of(&self, ply: Ply) -> Result<usize, Error> {
        let number = match ply {
            Ply::Move(mv) => self.rules.move_numbering()?.number(mv),
            Ply::Null => None,
        };
        number.ok_or_else(|| Error::new(ErrorKind::Move, format!("`{}` has no number", self.spell(ply))))
    }

    /// The legal move that has this number.
    pub fn numbered_move(&self, number: usize) -> Result<Move, Error> {
        let numbering = self.rules.move_numbering()?;
        let Some(text) = numbering.texts().get(number) else {
            let (name, count) = (self.description().name(), numbering.texts().len());
            return Err(Error::new(
                ErrorKind::Move,
                format!("{name} has {count} moves, so none has the number {number}"),
            ));
        };
        let illegal = || Error::new(ErrorKind::Move, format!("move {number}, `{text}`, is not legal here"));
        bounded(|| numbering.legal_move(self.position(), number))?.ok_or_else(illegal)
    }

    pub fn square(&self, name: &str) -> Result<Square, Error> {
        let game = self.description();
        let square = game.grid().parse(name).filter(|&square| game.squares().contains(square));
        let unknown = || format!("`{}` is no square of {}", excerpt(name), game.name());
        square.ok_or_else(|| Error::new(ErrorKind::Argument, unknown()))
    }

    pub fn square_names(&self, squares: SquareSet) -> Vec<String> {
        squares.into_iter().map(|square| self.description().grid().name(square)).collect()
    }

    /// The piece that a FEN writes so.
    pub fn piece(&self, letter: &str) -> Result<Piece, Error> {
        let game = self.description();
        let unknown =
            || Error::new(ErrorKind::Argument, format!("`{}` is no piece of {}", excerpt(letter), game.name()));
        let side = if letter.contains(|c: char| c.is_ascii_lowercase()) { Side::Second } else { Side::First };
        Ok(Piece::new(side, game.kind_of_letter(letter).ok_or_else(unknown)?))
    }

    /// Puts a piece on a square, or none. The game then begins anew, in that position.
    pub fn set_piece(&mut self, square: Square, piece: Option<Piece>) -> Result<(), Error> {
        let mut builder = self.position().edit();
        match piece {
            Some(piece) => builder.put(square, piece),
            None => builder.remove(square),
        };
        *self = Self::from_line(self.rules.clone(), Line::new(bounded(|| builder.build())??));
        Ok(())
    }

    /// The board as `qigen show` prints it.
    pub fn text(&self) -> Result<String, Error> {
        bounded(|| qigen_drawing::board::draw(self.position(), false).trim_end().to_owned())
    }

    pub fn svg(&self, viewer: Side) -> Result<String, Error> {
        self.rules.svg(self.position(), self.line.last_move(), viewer)
    }

    fn position_of_fen(&self) -> Result<Position<Variant>, Error> {
        let read_anew = bounded(|| Position::from_fen(self.rules.variant().clone(), &self.position().to_string()))?;
        // A game can end in a position that no FEN may show, as janggi does after a pass in check.
        Ok(read_anew.unwrap_or_else(|_| self.position().clone()))
    }

    fn null_move(&self) -> Result<Ply, Error> {
        let refusal = || Error::new(ErrorKind::Move, "there is no null move in check, or once the game has ended");
        bounded(|| self.position().after_null_move())?.map(|_| Ply::Null).ok_or_else(refusal)
    }
}

impl WriteMoves<&str> for Board {
    fn position(&self) -> &Position<Variant> {
        self.line.position()
    }

    fn write_and_play(&mut self, text: &str, notation: &str) -> Result<String, Error> {
        let ply = self.parse_ply(text)?;
        let written = self.write(ply, notation)?;
        self.push(ply)?;
        Ok(written)
    }
}

/// The game of a board for which none is named.
pub fn usual_game() -> &'static str {
    qigen_variants::default_for("bindings")
}

/// A result as PGN writes it, also for a game that goes on.
pub fn result_text(result: Option<GameResult>) -> String {
    result.unwrap_or(GameResult::Referred).to_string()
}
