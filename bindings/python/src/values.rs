//! The plain values that calls return. Their classes are in `python/qigen/_values.py`.

use pyo3::prelude::*;
use pyo3::types::PyTuple;
use qigen_library::{Diagnostic, Diff};
use qigen_runtime::{Description, GameResult, Outcome, Piece, Side};

/// Any Python object, or the exception that was raised in making it.
pub type Value<'py> = PyResult<Bound<'py, PyAny>>;

fn class<'py>(py: Python<'py>, name: &str) -> Value<'py> {
    py.import("qigen._values")?.getattr(name)
}

/// Returns a side as Python has it. As in python-chess, the first side is `True`.
pub fn colour(side: Side) -> bool {
    side == Side::First
}

/// The inverse of [`colour`].
pub fn side(colour: bool) -> Side {
    if colour { Side::First } else { Side::Second }
}

pub fn diagnostics<'py>(py: Python<'py>, diagnostics: &[Diagnostic]) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let class = class(py, "Diagnostic")?;
    let convert = |it: &Diagnostic| {
        class.call1((it.severity().to_string(), it.code(), it.message(), it.help(), it.file(), it.line(), it.column()))
    };
    diagnostics.iter().map(convert).collect()
}

pub fn outcome<'py>(py: Python<'py>, outcome: &Outcome) -> Value<'py> {
    let result = outcome.result();
    let winner = Side::BOTH.into_iter().find(|&side| result == GameResult::Win(side)).map(colour);
    let fields = (
        outcome.reason(),
        winner,
        outcome.is_final(),
        outcome.is_automatic(),
        outcome.explanation(),
        result.to_string(),
    );
    class(py, "Outcome")?.call1(fields)
}

pub fn piece<'py>(py: Python<'py>, game: &Description, piece: Piece) -> Value<'py> {
    class(py, "Piece")?.call1((game.kind_name(piece.kind), colour(piece.side), game.letter(piece), game.glyph(piece)))
}

pub fn diff<'py>(py: Python<'py>, diff: &Diff) -> Value<'py> {
    let change_class = class(py, "Change")?;
    let changes = diff.changes().iter().map(|change| change_class.call1((&change.verb, &change.sort, &change.name)));
    let changes = PyTuple::new(py, changes.collect::<PyResult<Vec<_>>>()?)?;
    let witness = match diff.witness() {
        Some(witness) => Some(class(py, "Witness")?.call1((&witness.fen, PyTuple::new(py, &witness.moves)?))?),
        None => None,
    };
    class(py, "Diff")?.call1((changes, witness, diff.to_string()))
}
