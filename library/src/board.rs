//! A game for a caller in another language: any argument gets an answer or an error, and every call is bounded.
//!
//! A *ply* here is a move or the null move, which only passes the turn. A ply is *possible* if it is a legal move, or
//! the null move where the side to move is not in check and the game goes on.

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
    /// The last list of legal moves. A loop of play asks for it in three ways at each ply: whether the game is over,
    /// which moves there are, and whether the chosen one is legal. A stale list is kept for its memory.
    listed: Vec<Move>,
    /// Whether that list is of the present position.
    is_listed: bool,
}

/// How a FEN is judged.
#[derive(Clone, Copy)]
pub enum Reading {
    /// Any position that can be played from is taken.
    Lenient,
    /// Missing kings and unfounded rights are refused too.
    Strict,
}

impl Board {
    /// Begins a game in the start position.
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

    /// Begins a game after a choice of setup, which is written as the command's `--setup` takes it.
    pub fn from_setup(rules: Ruleset, setup: &str) -> Result<Self, Error> {
        let start = bounded(|| Position::with_written_setup(rules.variant().clone(), setup))??;
        Ok(Self::from_line(rules, Line::new(start)))
    }

    pub(crate) fn from_line(rules: Ruleset, line: Line) -> Self {
        Self { rules, line, listed: Vec::new(), is_listed: false }
    }

    /// Returns a board with this game's first position.
    pub fn root(&self) -> Self {
        Self::from_line(self.rules.clone(), Line::new(self.line.start().clone()))
    }

    /// Returns a game that begins in the present position, and like its FEN knows nothing of the last moves.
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

    /// Puts a question to the game. The only error is that the answer is too much work.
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

    /// Returns the number of plies that have been played.
    pub fn length(&self) -> usize {
        self.line.length()
    }

    /// Returns a ply as coordinates.
    pub fn spell(&self, ply: Ply) -> String {
        match ply {
            Ply::Move(mv) => self.description().spell(mv),
            Ply::Null => Ply::NULL_COORDINATES.to_owned(),
        }
    }

    /// Returns the legal move that a text in coordinates names.
    pub fn parse(&self, text: &str) -> Result<Ply, Error> {
        Ok(Ply::Move(bounded(|| self.position().parse_move(text))??))
    }

    /// Reads back a text of [`Board::spell`], which may be the null move. A player must not be able to pass in that
    /// way, so a player's text is for [`Board::parse`].
    pub fn parse_ply(&self, text: &str) -> Result<Ply, Error> {
        if text == Ply::NULL_COORDINATES { self.null_move() } else { self.parse(text) }
    }

    /// Returns the legal move that a text in any notation names, with the ranks as `notation` counts them.
    pub fn read(&self, text: &str, notation: &str) -> Result<Ply, Error> {
        self.rules.read_move_in(self.position(), self.line.last_move(), text, notation).map(Ply::Move)
    }

    /// Writes a possible ply in one of the game's notations.
    pub fn write(&self, ply: Ply, notation: &str) -> Result<String, Error> {
        match ply {
            Ply::Move(mv) => self.rules.write_move(self.position(), self.line.last_move(), mv, notation),
            Ply::Null => {
                // An unknown notation is an error for this ply too.
                self.rules.notation(notation)?;
                Ok(NULL_NOTATION.to_owned())
            }
        }
    }

    /// Writes moves, which are given in coordinates, as a line from here: `1. e4 e5 2. Nf3`.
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
        // A ply that ran out of steps has left a position that must not be used.
        if played.is_err() && self.line.length() > length {
            self.line.undo();
        }
        played
    }

    /// Takes back the last ply and returns it, or `None` if none has been played.
    pub fn pop(&mut self) -> Option<Ply> {
        self.is_listed = false;
        self.line.undo()
    }

    pub fn last_ply(&self) -> Option<Ply> {
        // The line has no last move either at its start or after a null move, and only its length tells which.
        if self.length() == 0 {
            return None;
        }
        Some(self.line.last_move().map_or(Ply::Null, Ply::Move))
    }

    /// Returns how the game has ended, or `None` while it goes on. With `claims_draw`, a draw counts that a player
    /// could claim.
    pub fn outcome(&mut self, claims_draw: bool) -> Result<Option<Outcome>, Error> {
        // The result alone is quicker to find, and nearly always says that play goes on.
        if self.result(claims_draw)?.is_none() {
            return Ok(None);
        }
        self.ask(|game| if claims_draw { game.outcome() } else { game.settled_outcome() })
    }

    /// Returns just the result of [`Board::outcome`].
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

    /// Whether the side to move has no move, is not in check, and nothing else has ended the game.
    pub fn is_stalemate(&self) -> Result<bool, Error> {
        let ends_play = |ending: &Ending| self.rules.is_immediate(ending);
        self.ask(|game| {
            let position = game.position();
            position.count_moves() == 0 && !position.is_check() && game.first_ending(ends_play).is_none()
        })
    }

    /// Returns a hash of what the FEN says. The position's own hash also has what the rules remember of the last moves.
    pub fn hash_of_fen(&self) -> Result<u64, Error> {
        Ok(self.position_of_fen()?.hash())
    }

    /// Returns for each of the game's numbered moves whether it is legal here.
    pub fn legal_mask(&self) -> Result<Vec<bool>, Error> {
        let numbering = self.rules.move_numbering()?;
        self.ask(|game| numbering.legal_mask(game.position()))
    }

    /// Returns the number of a possible ply. The null move has none.
    pub fn number_of(&self, ply: Ply) -> Result<usize, Error> {
        let number = match ply {
            Ply::Move(mv) => self.rules.move_numbering()?.number(mv),
            Ply::Null => None,
        };
        number.ok_or_else(|| Error::new(ErrorKind::Move, format!("`{}` has no number", self.spell(ply))))
    }

    /// Returns the legal move that has this number.
    pub fn numbered_move(&self, number: usize) -> Result<Move, Error> {
        let numbering = self.rules.move_numbering()?;
        let Some(text) = numbering.texts().get(number) else {
            let name = self.description().name();
            let count = numbering.texts().len();
            let message = format!("{name} has {count} moves, so none has the number {number}");
            return Err(Error::new(ErrorKind::Move, message));
        };
        let illegal = || Error::new(ErrorKind::Move, format!("move {number}, `{text}`, is not legal here"));
        bounded(|| numbering.legal_move(self.position(), number))?.ok_or_else(illegal)
    }

    /// Returns the square that has a name such as `e4`.
    pub fn square(&self, name: &str) -> Result<Square, Error> {
        let game = self.description();
        let square = game.grid().parse(name).filter(|&square| game.squares().contains(square));
        let unknown = || format!("`{}` is no square of {}", excerpt(name), game.name());
        square.ok_or_else(|| Error::new(ErrorKind::Argument, unknown()))
    }

    pub fn square_names(&self, squares: SquareSet) -> Vec<String> {
        squares.into_iter().map(|square| self.description().grid().name(square)).collect()
    }

    /// Returns the piece that a FEN writes with this letter.
    pub fn piece(&self, letter: &str) -> Result<Piece, Error> {
        let game = self.description();
        let unknown =
            || Error::new(ErrorKind::Argument, format!("`{}` is no piece of {}", excerpt(letter), game.name()));
        let side = if letter.contains(|c: char| c.is_ascii_lowercase()) { Side::Second } else { Side::First };
        Ok(Piece::new(side, game.kind_of_letter(letter).ok_or_else(unknown)?))
    }

    /// Puts a piece on a square, or empties the square. The game then begins anew, in that position.
    pub fn set_piece(&mut self, square: Square, piece: Option<Piece>) -> Result<(), Error> {
        let mut builder = self.position().edit();
        match piece {
            Some(piece) => builder.put(square, piece),
            None => builder.remove(square),
        };
        let position = bounded(|| builder.build())??;
        *self = Self::from_line(self.rules.clone(), Line::new(position));
        Ok(())
    }

    /// Returns the board as `qigen show` prints it.
    pub fn text(&self) -> Result<String, Error> {
        bounded(|| qigen_drawing::board::draw(self.position(), qigen_drawing::board::Ink::Plain).trim_end().to_owned())
    }

    pub fn svg(&self, viewer: Side) -> Result<String, Error> {
        self.rules.svg(self.position(), self.line.last_move(), viewer)
    }

    /// Returns the present position as it would be read from its FEN.
    fn position_of_fen(&self) -> Result<Position<Variant>, Error> {
        let read_anew = bounded(|| Position::from_fen(self.rules.variant().clone(), &self.position().to_string()))?;
        // A game can end in a position that no FEN may show, as janggi does after a pass in check.
        Ok(read_anew.unwrap_or_else(|_| self.position().clone()))
    }

    /// Returns the null move, if it is possible.
    fn null_move(&self) -> Result<Ply, Error> {
        match bounded(|| self.position().after_null_move())? {
            Some(_) => Ok(Ply::Null),
            None => Err(Error::new(ErrorKind::Move, "there is no null move in check, or once the game has ended")),
        }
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

/// Returns the name of the game that a board plays if its caller names none.
pub fn usual_game() -> &'static str {
    qigen_variants::default_for("bindings")
}

/// Returns a result as PGN writes it. A game that goes on is `*`, as is one that is referred to an arbiter.
pub fn result_text(result: Option<GameResult>) -> String {
    result.unwrap_or(GameResult::Referred).to_string()
}
