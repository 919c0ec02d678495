//! A game as a Python object, with the names that python-chess has.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use pyo3::exceptions::{PyIndexError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use qigen_library::internal::{self as library, Ply, Reading};
use qigen_library::{ErrorKind, Ruleset};
use qigen_runtime::{Move as NativeMove, Piece, Position, Variant};

use crate::arrays;
use crate::errors::{Failure, Result};
use crate::moves::{LegalMoves, Move};
use crate::rules::Rules;
use crate::values::{self, Value, colour, side};

/// How often a long call looks whether Ctrl-C has been pressed.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(100);

/// A board as `pickle` keeps it: its rules, its first position, its moves, and the attributes of a subclass.
type Pickled<'py> = (Py<Rules>, String, Vec<String>, Option<Bound<'py, PyAny>>);

/// A game under some rules: its position, and the moves that led there.
#[pyclass(module = "qigen", subclass)]
pub struct Board {
    rules: Py<Rules>,
    board: library::Board,
}

impl Board {
    /// Returns the Python object for a board of the library.
    pub fn of(py: Python<'_>, board: library::Board) -> PyResult<Self> {
        Ok(Self { rules: Rules::of(py, board.rules().clone())?, board })
    }

    fn position(&self) -> &Position<Variant> {
        self.board.position()
    }

    /// Returns the ply that a `Move` or a text in coordinates is here, or says why it cannot be played.
    fn resolve(&self, value: &Bound<'_, PyAny>) -> Result<Ply> {
        Move::resolve(value, &self.board, self.rules.get().id)
    }

    /// Puts a question about a legal move. A null move is no capture, and gives no check.
    fn ask_of_move(
        &self,
        value: &Bound<'_, PyAny>,
        question: fn(&Position<Variant>, NativeMove) -> bool,
    ) -> Result<bool> {
        match self.resolve(value)? {
            Ply::Move(mv) => Ok(self.board.ask(|game| question(game.position(), mv))?),
            Ply::Null => Ok(false),
        }
    }

    fn move_object(&self, py: Python<'_>, ply: Ply) -> Result<Py<Move>> {
        Ok(self.rules.get().object(py, ply)?)
    }

    /// Plays a move and returns it. This goes through `push`, which a subclass may have replaced.
    fn play(this: &Bound<'_, Self>, mv: Py<Move>) -> Result<Py<Move>> {
        this.call_method1(intern!(this.py(), "push"), (&mv,))?;
        Ok(mv)
    }

    /// Returns an object of the same class and with the same attributes, for another game under the same rules.
    fn with_game<'py>(this: &Bound<'py, Self>, board: library::Board) -> Value<'py> {
        let rules = this.try_borrow()?.rules.clone_ref(this.py());
        // A subclass's `__init__` may need arguments, so it is not called.
        let copy = this.py().get_type::<Self>().call_method1("__new__", (this.get_type(),))?;
        *copy.cast::<Self>()?.try_borrow_mut()? = Self { rules, board };
        set_attributes(&copy, attributes(this)?)?;
        Ok(copy)
    }
}

/// Returns the attributes that an object of a subclass has been given, or `None` for a plain board.
fn attributes<'py>(board: &Bound<'py, Board>) -> PyResult<Option<Bound<'py, PyAny>>> {
    board.getattr_opt("__dict__")
}

fn set_attributes(board: &Bound<'_, PyAny>, attributes: Option<Bound<'_, PyAny>>) -> PyResult<()> {
    if let Some(attributes) = attributes {
        board.getattr("__dict__")?.call_method1("update", (attributes,))?;
    }
    Ok(())
}

fn no_last_move() -> PyErr {
    PyIndexError::new_err("no move has been played")
}

fn reading(is_strict: bool) -> Reading {
    if is_strict { Reading::Strict } else { Reading::Lenient }
}

#[pymethods]
impl Board {
    /// A subclass may have any arguments, so it is `__init__` that reads them.
    #[new]
    #[pyo3(signature = (*_args, **_keywords))]
    fn new(py: Python<'_>, _args: &Bound<'_, PyAny>, _keywords: Option<&Bound<'_, PyAny>>) -> Result<Self> {
        let rules = Rules::new(py, library::usual_game())?;
        Ok(Self { board: library::Board::new(rules.get().ruleset.clone()), rules })
    }

    #[pyo3(signature = (rules = None, fen = None, *, setup = None, strict = false))]
    fn __init__(
        &mut self,
        py: Python<'_>,
        rules: Option<&Bound<'_, PyAny>>,
        fen: Option<&str>,
        setup: Option<&str>,
        strict: bool,
    ) -> Result<()> {
        let rules = rules.map_or_else(|| Rules::new(py, library::usual_game()), Rules::meant_by)?;
        let ruleset = rules.get().ruleset.clone();
        let board = match (fen, setup) {
            (None, None) => library::Board::new(ruleset),
            (Some(fen), None) => library::Board::from_fen(ruleset, fen, reading(strict))?,
            (None, Some(setup)) => library::Board::from_setup(ruleset, setup)?,
            (Some(_), Some(_)) => return Err(PyValueError::new_err("give a FEN or a setup, not both").into()),
        };
        *self = Self { rules, board };
        Ok(())
    }

    /// The rules of the game.
    #[getter]
    fn rules(&self) -> &Py<Rules> {
        &self.rules
    }

    /// The side to move: `WHITE` for the first, or `BLACK`.
    #[getter]
    fn turn(&self) -> bool {
        colour(self.position().turn())
    }

    /// The FEN's last field.
    #[getter]
    fn fullmove_number(&self) -> u32 {
        self.position().move_number()
    }

    /// The plies counted towards the move limit.
    #[getter]
    fn halfmove_clock(&self) -> u32 {
        self.position().halfmove_clock()
    }

    /// The legal moves. There are none once the rules have ended the game.
    #[getter]
    fn legal_moves(&mut self, py: Python<'_>) -> Result<LegalMoves> {
        let objects = self.rules.get().objects(py, self.board.legal_moves()?)?;
        Ok(LegalMoves(objects.unbind()))
    }

    /// The moves so far, as a new list.
    #[getter]
    fn move_stack(&self, py: Python<'_>) -> Result<Vec<Py<Move>>> {
        self.board.plies().into_iter().map(|ply| self.move_object(py, ply)).collect()
    }

    /// The position as a FEN.
    fn fen(&self) -> String {
        self.position().to_string()
    }

    /// Begins a new game in a position. With `strict`, missing kings and unfounded rights are refused too.
    #[pyo3(signature = (fen, *, strict = false))]
    fn set_fen(&mut self, fen: &str, strict: bool) -> Result<()> {
        self.board = library::Board::from_fen(self.board.rules().clone(), fen, reading(strict))?;
        Ok(())
    }

    /// Begins a new game in the start position.
    fn reset(&mut self) {
        self.board = library::Board::new(self.board.rules().clone());
    }

    /// A board with the same game, or without `stack` only its position.
    #[pyo3(signature = (*, stack = true))]
    fn copy<'py>(this: &Bound<'py, Self>, stack: bool) -> Value<'py> {
        let own = &this.try_borrow()?.board;
        Self::with_game(this, if stack { own.clone() } else { own.without_history().map_err(Failure::from)? })
    }

    /// A board with the game's first position.
    fn root<'py>(this: &Bound<'py, Self>) -> Value<'py> {
        Self::with_game(this, this.try_borrow()?.board.root())
    }

    /// Plays a `Move`, or a text in coordinates. An illegal one raises `IllegalMoveError`, which says why.
    ///
    /// `Move.null()` passes the turn, though it is not legal. No text does.
    #[pyo3(signature = (r#move))]
    fn push(&mut self, r#move: &Bound<'_, PyAny>) -> Result<()> {
        Ok(self.board.push(self.resolve(r#move)?)?)
    }

    /// Plays a text in coordinates, and returns its move.
    fn push_uci(this: &Bound<'_, Self>, uci: &str) -> Result<Py<Move>> {
        let mv = this.try_borrow().map_err(PyErr::from)?.parse_uci(this.py(), uci)?;
        Self::play(this, mv)
    }

    /// Plays a text in any of the game's notations, and returns its move. With `iccs`, ranks count from 0.
    #[pyo3(signature = (san, notation = "san"))]
    fn push_san(this: &Bound<'_, Self>, san: &str, notation: &str) -> Result<Py<Move>> {
        let mv = this.try_borrow().map_err(PyErr::from)?.parse_san(this.py(), san, notation)?;
        Self::play(this, mv)
    }

    /// Takes back the last move, and returns it.
    fn pop(&mut self, py: Python<'_>) -> Result<Py<Move>> {
        let ply = self.board.pop().ok_or_else(no_last_move)?;
        self.move_object(py, ply)
    }

    /// The last move.
    fn peek(&self, py: Python<'_>) -> Result<Py<Move>> {
        self.move_object(py, self.board.last_ply().ok_or_else(no_last_move)?)
    }

    /// The legal move that a text in coordinates names.
    fn parse_uci(&self, py: Python<'_>, uci: &str) -> Result<Py<Move>> {
        self.move_object(py, self.board.parse(uci)?)
    }

    /// The legal move that a text in any of the game's notations names.
    #[pyo3(signature = (san, notation = "san"))]
    fn parse_san(&self, py: Python<'_>, san: &str, notation: &str) -> Result<Py<Move>> {
        self.move_object(py, self.board.read(san, notation)?)
    }

    /// A legal move in one of `Rules.notations`.
    #[pyo3(signature = (r#move, notation = "san"))]
    fn san(&self, r#move: &Bound<'_, PyAny>, notation: &str) -> Result<String> {
        Ok(self.board.write(self.resolve(r#move)?, notation)?)
    }

    /// Moves that follow each other from here, with their numbers: `1. e4 e5 2. Nf3`.
    #[pyo3(signature = (variation, notation = "san"))]
    fn variation_san(&self, variation: &Bound<'_, PyAny>, notation: &str) -> Result<String> {
        let texts = variation.try_iter()?.map(|mv| Ok(Move::text_of(&mv?)?.into_owned()));
        Ok(self.board.write_line(&texts.collect::<PyResult<Vec<_>>>()?, notation)?)
    }

    /// Whether a move is among the legal ones.
    #[pyo3(signature = (r#move))]
    fn is_legal(&self, r#move: &Bound<'_, PyAny>) -> Result<bool> {
        match self.resolve(r#move) {
            Ok(ply) => Ok(ply != Ply::Null),
            Err(Failure::Library(error)) if error.kind() == ErrorKind::Move => Ok(false),
            Err(failure) => Err(failure),
        }
    }

    /// Whether a legal move captures.
    #[pyo3(signature = (r#move))]
    fn is_capture(&self, r#move: &Bound<'_, PyAny>) -> Result<bool> {
        self.ask_of_move(r#move, Position::is_capture)
    }

    /// Whether a legal move gives check.
    #[pyo3(signature = (r#move))]
    fn gives_check(&self, r#move: &Bound<'_, PyAny>) -> Result<bool> {
        self.ask_of_move(r#move, Position::gives_check)
    }

    /// Whether the side to move is in check.
    fn is_check(&self) -> Result<bool> {
        Ok(self.board.ask(|game| game.position().is_check())?)
    }

    /// Whether the side to move is in check, and has no move.
    fn is_checkmate(&self) -> Result<bool> {
        Ok(self.board.is_checkmate()?)
    }

    /// Whether the side to move has no move, is not in check, and nothing else has ended the game.
    fn is_stalemate(&self) -> Result<bool> {
        Ok(self.board.is_stalemate()?)
    }

    /// How the game has ended, or None. A draw that a player would have to claim counts only with `claim_draw`.
    #[pyo3(signature = (*, claim_draw = false))]
    fn outcome<'py>(&mut self, py: Python<'py>, claim_draw: bool) -> Result<Option<Bound<'py, PyAny>>> {
        Ok(self.board.outcome(claim_draw)?.map(|outcome| values::outcome(py, &outcome)).transpose()?)
    }

    /// Whether there is an `outcome`.
    #[pyo3(signature = (*, claim_draw = false))]
    fn is_game_over(&mut self, claim_draw: bool) -> Result<bool> {
        Ok(self.board.result(claim_draw)?.is_some())
    }

    /// The result as PGN writes it, which is `*` while play goes on.
    #[pyo3(signature = (*, claim_draw = false))]
    fn result(&mut self, claim_draw: bool) -> Result<String> {
        Ok(library::result_text(self.board.result(claim_draw)?))
    }

    /// Whether the position has stood so many times.
    #[pyo3(signature = (count = 3))]
    fn is_repetition(&self, count: usize) -> Result<bool> {
        Ok(self.board.ask(|game| game.repetitions() >= count)?)
    }

    /// Whether a side has no means left to win.
    fn has_insufficient_material(&self, color: bool) -> Result<bool> {
        Ok(self.board.ask(|game| !game.position().can_win(side(color)))?)
    }

    /// Whether neither side has.
    fn is_insufficient_material(&self) -> Result<bool> {
        Ok(self.has_insufficient_material(true)? && self.has_insufficient_material(false)?)
    }

    /// The piece on a square such as `e4`, unless it is a neutral one.
    fn piece_at<'py>(&self, py: Python<'py>, square: &str) -> Result<Option<Bound<'py, PyAny>>> {
        let piece = self.position().piece_at(self.board.square(square)?);
        Ok(piece.map(|piece| values::piece(py, self.board.description(), piece)).transpose()?)
    }

    /// The pieces of both sides, by square.
    fn piece_map<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let game = self.board.description();
        let pieces = PyDict::new(py);
        for (square, piece) in self.position().diagram().pieces() {
            pieces.set_item(game.grid().name(square), values::piece(py, game, piece)?)?;
        }
        Ok(pieces)
    }

    /// How many pieces a side holds in hand, by their names.
    fn pocket(&self, color: bool) -> BTreeMap<&str, usize> {
        let game = self.board.description();
        let counts =
            game.kinds().map(|kind| (game.kind_name(kind), self.position().in_hand(Piece::new(side(color), kind))));
        counts.filter(|&(_, count)| count > 0).collect()
    }

    /// Puts a piece on a square, by its letter in a FEN, or None. The game begins anew there, if the position is legal.
    fn set_piece_at(&mut self, square: &str, piece: Option<&Bound<'_, PyAny>>) -> Result<()> {
        let piece = match piece {
            // The `str` of a `Piece` is its letter.
            Some(piece) => Some(self.board.piece(piece.str()?.to_str()?)?),
            None => None,
        };
        Ok(self.board.set_piece(self.board.square(square)?, piece)?)
    }

    /// The square of a side's royal piece, if it has exactly one.
    fn king(&self, color: bool) -> Option<String> {
        self.position().royal_square(side(color)).map(|square| self.board.description().grid().name(square))
    }

    /// The squares of the pieces that give check.
    fn checkers(&self) -> Result<Vec<String>> {
        Ok(self.board.square_names(self.board.ask(|game| game.position().checkers())?))
    }

    /// The squares of a side's pieces that attack a square.
    fn attackers(&self, color: bool, square: &str) -> Result<Vec<String>> {
        let square = self.board.square(square)?;
        Ok(self.board.square_names(self.board.ask(|game| game.position().attackers(side(color), square))?))
    }

    /// The squares of the pieces without which a side would be in check from one more enemy piece.
    fn pinned(&self, color: bool) -> Result<Vec<String>> {
        Ok(self.board.square_names(self.board.ask(|game| game.position().pinned(side(color)))?))
    }

    /// The squares of the partners with which a side has kept the right to castle.
    fn castling_rights(&self, color: bool) -> Vec<String> {
        self.board.square_names(self.position().castling_rights(side(color)))
    }

    /// The first square of the FEN's fourth field, or None.
    #[getter]
    fn ep_square(&self) -> Option<String> {
        self.board.square_names(self.position().en_passant()).into_iter().next()
    }

    /// A hash of the FEN without its clocks, which is the same on every machine.
    fn zobrist_hash(&self) -> Result<u64> {
        Ok(self.board.hash_of_fen()?)
    }

    /// The position as floats, in an array of planes, ranks and files. `Rules.plane_names` says what each holds.
    fn planes<'py>(&self, py: Python<'py>) -> Value<'py> {
        let planes = &self.rules.get().planes;
        arrays::of_floats(py, &planes.of(self.position()), planes.shape())
    }

    /// For each of `Rules.all_moves()`, whether it is legal here, as an array.
    fn legal_mask<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyAny>> {
        Ok(arrays::of_truths(py, &self.board.legal_mask()?)?)
    }

    /// A legal move's place in `Rules.all_moves()`.
    #[pyo3(signature = (r#move))]
    fn move_index(&self, r#move: &Bound<'_, PyAny>) -> Result<usize> {
        Ok(self.board.number_of(self.resolve(r#move)?)?)
    }

    /// The legal move at a place of `Rules.all_moves()`.
    fn move_at_index(&self, py: Python<'_>, index: usize) -> Result<Py<Move>> {
        self.move_object(py, Ply::Move(self.board.numbered_move(index)?))
    }

    /// The number of sequences of `depth` legal moves. Other threads run meanwhile, and Ctrl-C ends it.
    fn perft(this: &Bound<'_, Self>, depth: u32) -> Result<u64> {
        // The count has a copy, so that the board is not borrowed while other threads run.
        let position = this.try_borrow().map_err(PyErr::from)?.position().clone();
        let mut last_look = Instant::now();
        let mut should_go_on = || {
            if last_look.elapsed() > SIGNAL_INTERVAL {
                Python::attach(|py| py.check_signals())?;
                last_look = Instant::now();
            }
            Ok(())
        };
        this.py().detach(|| Ruleset::perft(&position, depth, &mut should_go_on))
    }

    /// The board as SVG, with `orientation` at the bottom.
    #[pyo3(signature = (*, orientation = true))]
    fn svg(&self, orientation: bool) -> Result<String> {
        Ok(self.board.svg(side(orientation))?)
    }

    fn _repr_svg_(&self) -> Result<String> {
        self.svg(true)
    }

    fn __str__(&self) -> Result<String> {
        Ok(self.board.text()?)
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!("Board({}, {})", self.rules.bind(py).repr()?, self.fen().into_pyobject(py)?.repr()?))
    }

    /// Boards are equal if their rules and their positions are, whatever moves led there.
    fn __eq__(&self, other: &Self) -> bool {
        self.board.rules().has_texts_of(other.board.rules()) && self.fen() == other.fen()
    }

    fn __copy__<'py>(this: &Bound<'py, Self>) -> Value<'py> {
        Self::copy(this, true)
    }

    fn __getstate__<'py>(this: &Bound<'py, Self>) -> PyResult<Pickled<'py>> {
        let Self { rules, board } = &*this.try_borrow()?;
        let moves = board.plies().into_iter().map(|ply| board.spell(ply)).collect();
        Ok((rules.clone_ref(this.py()), board.root().position().to_string(), moves, attributes(this)?))
    }

    fn __setstate__(this: &Bound<'_, Self>, state: Pickled<'_>) -> Result<()> {
        let (rules, fen, moves, attributes) = state;
        let mut board = library::Board::from_fen(rules.get().ruleset.clone(), &fen, Reading::Lenient)?;
        for text in moves {
            board.push(board.parse_ply(&text)?)?;
        }
        *this.try_borrow_mut().map_err(PyErr::from)? = Self { rules, board };
        Ok(set_attributes(this, attributes)?)
    }
}
