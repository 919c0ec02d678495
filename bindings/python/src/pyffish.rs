//! The functions of `qigen.pyffish`, as the methods of one object that holds the variants.

use std::sync::{Mutex, MutexGuard, PoisonError};

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::sync::MutexExt;
use pyo3::types::{PyList, PyString};
use qigen_fairy::{Board, FenStyle, Notation, Question, Registry, VALUE_DRAW};
use qigen_library::Error;
use qigen_library::internal::MoveNumbers;
use qigen_runtime::Side;

use crate::errors::Result;
use crate::long_call;
use crate::values;

/// Moves as coordinates.
type Moves = Vec<PyBackedStr>;

/// Any object's truth, as pyffish takes its flags.
#[derive(Clone, Copy)]
struct Flag(bool);

/// The default of each flag.
const NO: Flag = Flag(false);

impl FromPyObject<'_, '_> for Flag {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        value.is_truthy().map(Self)
    }
}

/// A game as each function of pyffish is given it.
struct GivenGame<'a> {
    variant: &'a str,
    /// The first position.
    fen: &'a str,
    movelist: &'a [PyBackedStr],
    chess960: Flag,
}

#[pyclass(module = "qigen._native", frozen)]
#[derive(Default)]
pub struct Fairy(Mutex<Registry>);

impl Fairy {
    /// Locks the variants, and lets other Python threads run while it waits.
    fn registry(&self, py: Python<'_>) -> MutexGuard<'_, Registry> {
        self.0.lock_py_attached(py).unwrap_or_else(PoisonError::into_inner)
    }

    /// Locks the variants for some work that takes long, and during which other Python threads run.
    fn with_registry_detached<T: Send>(&self, py: Python<'_>, work: impl FnOnce(&mut Registry) -> T + Send) -> T {
        long_call::run(py, || work(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner)))
    }

    /// Plays a game, and asks about its last position.
    fn answer<T>(
        &self,
        py: Python<'_>,
        game: GivenGame,
        ask: impl FnOnce(&Board) -> std::result::Result<T, Error>,
    ) -> Result<T> {
        let GivenGame { variant, fen, movelist, chess960: Flag(is_960) } = game;
        let moves: Vec<&str> = movelist.iter().map(|text| &**text).collect();
        Ok(self.registry(py).answer(Question { variant, fen, moves: &moves, is_960 }, ask)?)
    }
}

/// Returns the notation of a number, where 0 is the usual one of the board's variant.
fn notation_for(board: &Board, number: i64) -> std::result::Result<Notation, Error> {
    Notation::numbered(number).map(|notation| board.variant().in_place_of_default(notation))
}

/// Returns an ending as pyffish does: whether one holds, and its value.
fn ending(value: Option<i32>) -> (bool, i32) {
    (value.is_some(), value.unwrap_or(VALUE_DRAW))
}

#[pymethods]
impl Fairy {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    #[staticmethod]
    fn info() -> &'static str {
        qigen_fairy::INFO
    }

    #[staticmethod]
    fn check_option(name: &str) -> Result<()> {
        Ok(qigen_fairy::check_option(name)?)
    }

    /// The names of the variants that can be used.
    fn variants(&self, py: Python<'_>) -> Vec<String> {
        self.registry(py).names()
    }

    fn load_config<'py>(&self, py: Python<'py>, file: &str, text: &str) -> Result<Vec<Bound<'py, PyAny>>> {
        let findings = self.with_registry_detached(py, |registry| registry.load_config(file, text))?;
        Ok(values::diagnostics(py, &findings)?)
    }

    fn load_rules(&self, py: Python<'_>, file: &str, text: &str) -> Result<String> {
        let variant = self.with_registry_detached(py, |registry| registry.load_rules(file, text))?;
        Ok(variant.name().to_owned())
    }

    /// Forgets a section or a rule file, and frees its name and its memory. Pyffish has no such function.
    fn unload_variant(&self, py: Python<'_>, variant: &str) -> Result<()> {
        Ok(self.registry(py).unload(variant)?)
    }

    /// The variant's start position.
    fn start_fen(&self, py: Python<'_>, variant: &str) -> Result<String> {
        Ok(self.registry(py).variant(variant)?.start_fen())
    }

    /// Whether the variant is played on two boards.
    fn two_boards(&self, py: Python<'_>, variant: &str) -> Result<bool> {
        Ok(self.registry(py).variant(variant)?.has_two_boards())
    }

    /// Whether a captured piece goes to its capturer's hand.
    fn captures_to_hand(&self, py: Python<'_>, variant: &str) -> Result<bool> {
        Ok(self.registry(py).variant(variant)?.captures_to_hand())
    }

    /// `FEN_OK`, or a number that tells what is wrong.
    #[pyo3(signature = (fen, variant, chess960 = NO))]
    fn validate_fen(&self, py: Python<'_>, fen: &str, variant: &str, chess960: Flag) -> Result<i32> {
        let Flag(is_960) = chess960;
        Ok(self.registry(py).variant(variant)?.validate_fen(fen, is_960) as i32)
    }

    /// A move in a notation.
    #[pyo3(signature = (variant, fen, r#move, chess960 = NO, notation = 0))]
    fn get_san(
        &self,
        py: Python<'_>,
        variant: &str,
        fen: &str,
        r#move: &str,
        chess960: Flag,
        notation: i64,
    ) -> Result<String> {
        let game = GivenGame { variant, fen, movelist: &[], chess960 };
        self.answer(py, game, |board| board.write(board.parse(r#move)?, notation_for(board, notation)?))
    }

    /// Moves that follow each other, each in a notation.
    #[pyo3(signature = (variant, fen, movelist, chess960 = NO, notation = 0))]
    fn get_san_moves(
        &self,
        py: Python<'_>,
        variant: &str,
        fen: &str,
        movelist: Moves,
        chess960: Flag,
        notation: i64,
    ) -> Result<Vec<String>> {
        let game = GivenGame { variant, fen, movelist: &[], chess960 };
        self.answer(py, game, |board| {
            board.write_line(movelist.iter().map(|text| &**text), notation_for(board, notation)?, MoveNumbers::Omitted)
        })
    }

    /// The legal moves after some others.
    #[pyo3(signature = (variant, fen, movelist, chess960 = NO))]
    fn legal_moves<'py>(
        &self,
        py: Python<'py>,
        variant: &str,
        fen: &str,
        movelist: Moves,
        chess960: Flag,
    ) -> Result<Bound<'py, PyList>> {
        let game = GivenGame { variant, fen, movelist: &movelist, chess960 };
        let texts = self.answer(py, game, |board| Ok(board.spell_all(board.legal_moves()?)))?;
        let texts: Vec<_> = texts.split_ascii_whitespace().map(|text| PyString::new(py, text)).collect();
        Ok(PyList::new(py, texts)?)
    }

    /// The position after some moves.
    #[pyo3(signature = (variant, fen, movelist, chess960 = NO, sfen = NO, show_promoted = NO, count_started = 0))]
    #[expect(clippy::too_many_arguments, reason = "they are pyffish's")]
    fn get_fen(
        &self,
        py: Python<'_>,
        variant: &str,
        fen: &str,
        movelist: Moves,
        chess960: Flag,
        sfen: Flag,
        show_promoted: Flag,
        count_started: i32,
    ) -> Result<String> {
        let style = FenStyle { is_sfen: sfen.0, shows_promoted: show_promoted.0, count_started };
        let game = GivenGame { variant, fen, movelist: &movelist, chess960 };
        self.answer(py, game, |board| Ok(board.fen(style)))
    }

    /// The position as the side to move sees it in the fog of war.
    #[pyo3(signature = (fen, variant, chess960 = NO))]
    fn get_fog_fen(&self, py: Python<'_>, fen: &str, variant: &str, chess960: Flag) -> Result<String> {
        let game = GivenGame { variant, fen, movelist: &[], chess960 };
        self.answer(py, game, Board::fog_fen)
    }

    /// Whether the side to move is in check after some moves.
    #[pyo3(signature = (variant, fen, movelist, chess960 = NO))]
    fn gives_check(&self, py: Python<'_>, variant: &str, fen: &str, movelist: Moves, chess960: Flag) -> Result<bool> {
        let game = GivenGame { variant, fen, movelist: &movelist, chess960 };
        self.answer(py, game, Board::is_check)
    }

    /// Whether a move captures, after some others.
    #[pyo3(signature = (variant, fen, movelist, r#move, chess960 = NO))]
    fn is_capture(
        &self,
        py: Python<'_>,
        variant: &str,
        fen: &str,
        movelist: Moves,
        r#move: &str,
        chess960: Flag,
    ) -> Result<bool> {
        let game = GivenGame { variant, fen, movelist: &movelist, chess960 };
        self.answer(py, game, |board| board.is_capture(r#move))
    }

    /// The letter of what the last move took, as it would reach a partner's hand, or an empty text.
    #[pyo3(signature = (variant, fen, movelist, chess960 = NO))]
    fn piece_to_partner(
        &self,
        py: Python<'_>,
        variant: &str,
        fen: &str,
        movelist: Moves,
        chess960: Flag,
    ) -> Result<String> {
        let game = GivenGame { variant, fen, movelist: &movelist, chess960 };
        self.answer(py, game, |board| Ok(board.piece_to_partner()))
    }

    /// The value of a game without legal moves, for the side to move.
    #[pyo3(signature = (variant, fen, movelist, chess960 = NO))]
    fn game_result(&self, py: Python<'_>, variant: &str, fen: &str, movelist: Moves, chess960: Flag) -> Result<i32> {
        let game = GivenGame { variant, fen, movelist: &movelist, chess960 };
        self.answer(py, game, Board::final_value)
    }

    /// Whether a rule other than mate or stalemate has ended the game, and its value for the side to move.
    #[pyo3(signature = (variant, fen, movelist, chess960 = NO))]
    fn is_immediate_game_end(
        &self,
        py: Python<'_>,
        variant: &str,
        fen: &str,
        movelist: Moves,
        chess960: Flag,
    ) -> Result<(bool, i32)> {
        let game = GivenGame { variant, fen, movelist: &movelist, chess960 };
        self.answer(py, game, Board::immediate_end).map(ending)
    }

    /// Whether an end can be claimed, and its value for the side to move.
    #[pyo3(signature = (variant, fen, movelist, chess960 = NO, count_started = 0))]
    fn is_optional_game_end(
        &self,
        py: Python<'_>,
        variant: &str,
        fen: &str,
        movelist: Moves,
        chess960: Flag,
        count_started: i32,
    ) -> Result<(bool, i32)> {
        let game = GivenGame { variant, fen, movelist: &movelist, chess960 };
        self.answer(py, game, |board| board.optional_end(count_started)).map(ending)
    }

    /// For White and for Black, whether it lacks the material to win.
    #[pyo3(signature = (variant, fen, movelist, chess960 = NO))]
    fn has_insufficient_material(
        &self,
        py: Python<'_>,
        variant: &str,
        fen: &str,
        movelist: Moves,
        chess960: Flag,
    ) -> Result<(bool, bool)> {
        let game = GivenGame { variant, fen, movelist: &movelist, chess960 };
        self.answer(py, game, |board| Ok((board.lacks_material(Side::First)?, board.lacks_material(Side::Second)?)))
    }
}
