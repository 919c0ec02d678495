//! Moves as Python objects.

use std::borrow::Cow;
use std::sync::atomic::{AtomicU64, Ordering};

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyString, PyTuple, PyType};
use qigen_library::internal::{Board, MoveText, Ply};
use qigen_runtime::Move as NativeMove;

use crate::errors::Result;
use crate::values::Value;

/// A move, which is its text in coordinates. Two moves are equal if their texts are.
#[pyclass(module = "qigen", frozen)]
pub struct Move {
    text: String,
    /// The move that the text was in the position that listed it. A board on which that is legal need not read the
    /// text.
    hint: Option<Hint>,
}

/// A move as the runtime has it, which means something only under the rules that gave it.
#[derive(Clone, Copy)]
pub struct Hint {
    pub rules: RulesId,
    pub native: NativeMove,
}

/// Tells one `Rules` object from all others in the process.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct RulesId(u64);

impl RulesId {
    pub fn fresh() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

impl Move {
    /// A move that some rules have given.
    pub fn listed(text: String, hint: Hint) -> Self {
        Self { text, hint: Some(hint) }
    }

    /// Returns the ply that a `Move` or a text in coordinates is on a board of these `rules`, or says why it cannot be
    /// played. Only a `Move` can be the null move.
    pub fn resolve(value: &Bound<'_, PyAny>, board: &Board, rules: RulesId) -> Result<Ply> {
        let Ok(mv) = value.cast::<Self>() else { return Ok(board.parse(&Self::text_of(value)?)?) };
        if let Some(Hint { native, .. }) = mv.get().hint.filter(|hint| hint.rules == rules)
            && board.is_legal(native)?
        {
            return Ok(Ply::Move(native));
        }
        Ok(board.parse_ply(&mv.get().text)?)
    }

    /// Returns the coordinates of a `Move` or a `str`. Anything else is a `TypeError`.
    pub fn text_of<'a>(value: &'a Bound<'_, PyAny>) -> PyResult<Cow<'a, str>> {
        if let Ok(mv) = value.cast::<Self>() {
            return Ok(Cow::Borrowed(&mv.get().text));
        }
        let Ok(text) = value.cast::<PyString>() else {
            let found = value.get_type().fully_qualified_name()?;
            return Err(PyTypeError::new_err(format!("a move is a qigen.Move or a str, not {found}")));
        };
        // Half a surrogate pair, which a client's JSON can carry, is only another illegal move.
        Ok(text.to_string_lossy())
    }

    /// Returns the parts of the text, or none if it has a form that only its game's rules can read.
    fn parts(&self) -> MoveText<'_> {
        MoveText::parse(&self.text).unwrap_or_default()
    }
}

#[pymethods]
impl Move {
    /// A move from its coordinates, such as `e2e4`, `e7e8q` or `P@e4`. It need not be legal anywhere.
    #[staticmethod]
    fn from_uci(uci: &str) -> Result<Self> {
        MoveText::parse(uci)?;
        Ok(Self { text: uci.to_owned(), hint: None })
    }

    /// The move that only passes the turn. It is false, and is written `0000`.
    #[staticmethod]
    pub fn null() -> Self {
        Self { text: Ply::NULL_COORDINATES.to_owned(), hint: None }
    }

    /// Its coordinates.
    fn uci(&self) -> &str {
        &self.text
    }

    /// The square that it leaves, or None for a drop.
    #[getter]
    #[pyo3(name = "from_square")]
    fn origin(&self) -> Option<&str> {
        self.parts().origin
    }

    /// The square that its text ends on.
    #[getter]
    #[pyo3(name = "to_square")]
    fn target(&self) -> Option<&str> {
        self.parts().target
    }

    /// What follows that square: a piece's letter, `+` or `-`, or None.
    #[getter]
    fn promotion(&self) -> Option<&str> {
        self.parts().suffix
    }

    /// The letter of the piece that it drops, or None.
    #[getter]
    #[pyo3(name = "drop")]
    fn dropped(&self) -> Option<&str> {
        self.parts().drop
    }

    fn __str__(&self) -> &str {
        &self.text
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!("Move.from_uci({})", PyString::new(py, &self.text).repr()?))
    }

    fn __bool__(&self) -> bool {
        self.text != Ply::NULL_COORDINATES
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.text == other.text
    }

    fn __hash__(&self, py: Python<'_>) -> PyResult<isize> {
        PyString::new(py, &self.text).hash()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (&str,))> {
        // `pickle` stores a function and its arguments, and calls it to restore the move.
        let restore = PyType::new::<Self>(py).getattr("from_uci")?;
        Ok((restore, (&self.text,)))
    }
}

/// The legal moves of one position, in no promised order. It does not follow its board.
#[pyclass(module = "qigen", frozen, sequence)]
pub struct LegalMoves(pub Py<PyTuple>);

#[pymethods]
impl LegalMoves {
    /// How many there are.
    fn count(&self, py: Python<'_>) -> usize {
        self.0.bind(py).len()
    }

    fn __len__(&self, py: Python<'_>) -> usize {
        self.count(py)
    }

    fn __getitem__<'py>(&self, index: &Bound<'py, PyAny>) -> Value<'py> {
        self.0.bind(index.py()).as_any().get_item(index)
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        self.0.bind(py).try_iter()
    }

    fn __contains__(&self, wanted: &Bound<'_, PyAny>) -> PyResult<bool> {
        let text = Move::text_of(wanted)?;
        Ok(self.0.bind(wanted.py()).iter().any(|mv| Move::text_of(&mv).is_ok_and(|own| own == text)))
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let texts = self.0.bind(py).iter().map(|mv| Ok(Move::text_of(&mv)?.into_owned()));
        Ok(format!("<LegalMoves ({})>", texts.collect::<PyResult<Vec<_>>>()?.join(", ")))
    }
}
