//! Game records as Python objects.

use std::fs::File;
use std::io::{Cursor, Read};
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::board::Board;
use crate::errors::{Result, require_file};
use crate::rules::Rules;
use crate::values;

/// A file or some bytes.
type Input = Box<dyn Read + Send>;

/// The games of a file. A bad one raises `RecordError`, and the next call goes on after it.
#[pyclass(module = "qigen._native", frozen)]
pub struct RecordedGames(Mutex<qigen_library::RecordedGames<Input>>);

impl RecordedGames {
    fn new(input: Input, rules: Option<&Bound<'_, PyAny>>, encoding: Option<&str>) -> Result<Self> {
        let rules = rules.map(Rules::meant_by).transpose()?;
        let ruleset = rules.as_ref().map(|rules| &rules.get().ruleset);
        Ok(Self(Mutex::new(qigen_library::RecordedGames::new(input, ruleset, encoding)?)))
    }
}

#[pymethods]
impl RecordedGames {
    #[staticmethod]
    fn from_path(
        py: Python<'_>,
        path: PathBuf,
        rules: Option<&Bound<'_, PyAny>>,
        encoding: Option<&str>,
    ) -> Result<Self> {
        // Python's own error names the missing file, and that of `File::open` would not.
        require_file(py, &path)?;
        let file = py.detach(|| File::open(path)).map_err(PyErr::from)?;
        Self::new(Box::new(file), rules, encoding)
    }

    #[staticmethod]
    fn from_bytes(data: &[u8], rules: Option<&Bound<'_, PyAny>>, encoding: Option<&str>) -> Result<Self> {
        Self::new(Box::new(Cursor::new(data.to_vec())), rules, encoding)
    }

    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&self, py: Python<'_>) -> Result<Option<RecordedGame>> {
        // Other Python threads run while this one waits for the lock, and while it reads and replays a game.
        let next = py.detach(|| self.0.lock().unwrap_or_else(PoisonError::into_inner).next());
        Ok(next.transpose()?.map(RecordedGame))
    }
}

/// A record whose main line is legal to its end.
#[pyclass(module = "qigen", frozen)]
pub struct RecordedGame(qigen_library::RecordedGame);

#[pymethods]
impl RecordedGame {
    /// The rules under which it was replayed.
    #[getter]
    fn rules(&self, py: Python<'_>) -> PyResult<Py<Rules>> {
        Rules::of(py, self.0.rules().clone())
    }

    /// Its tags.
    #[getter]
    fn headers<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        PyDict::from_sequence(&self.0.tags().into_pyobject(py)?)
    }

    /// The line of its file on which it begins.
    #[getter]
    fn line(&self) -> usize {
        self.0.line()
    }

    /// The result that the record gives, as PGN writes it, or None.
    #[getter]
    fn recorded_result(&self) -> Option<&str> {
        self.0.recorded_result()
    }

    /// What the rules say of its last position, claims included.
    #[getter]
    fn outcome<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.0.outcome().map(|outcome| values::outcome(py, outcome)).transpose()
    }

    /// What was doubtful in it, or wrong outside the main line.
    #[getter]
    fn notes(&self) -> &[String] {
        self.0.notes()
    }

    /// A board in its first position.
    fn board(&self, py: Python<'_>) -> PyResult<Board> {
        Board::of(py, self.0.board().root())
    }

    /// A board on which its main line has been played.
    fn end(&self, py: Python<'_>) -> PyResult<Board> {
        Board::of(py, self.0.board())
    }

    /// The moves of its main line.
    fn mainline_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        // The board makes the moves' objects. Its getter is private to its module, so it is called through Python.
        let end = Bound::new(py, self.end(py)?)?;
        end.getattr("move_stack")
    }

    /// The record as PGN, with its comments and variations, and its moves in one of `Rules.notations`.
    #[pyo3(signature = (notation = "san"))]
    fn pgn(&self, notation: &str) -> Result<String> {
        Ok(self.0.pgn(notation)?)
    }

    fn __repr__(&self) -> String {
        format!("<RecordedGame {} at line {}>", self.0.rules().description().name(), self.0.line())
    }
}
