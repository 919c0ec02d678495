//! A game's rules as a Python object.

use std::collections::BTreeMap;
use std::collections::hash_map::Entry;
use std::path::PathBuf;

use std::sync::{Mutex, MutexGuard, PoisonError};

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::sync::MutexExt;
use pyo3::types::{PyString, PyTuple, PyType};
use qigen_library::internal::{Ply, bounded};
use qigen_library::{Error, ErrorKind, Planes, Ruleset};
use qigen_runtime::{Move as NativeMove, Position, Side};
use qigen_text::excerpt;
use rustc_hash::FxHashMap;

use crate::errors::{Result, require_file};
use crate::long_call;
use crate::moves::{Hint, Move, RulesId};
use crate::values::{self, Value};

/// The most `Move` objects that one game keeps. A game with walls or arrows has many more moves.
const KEPT_MOVES: usize = 200_000;

/// The objects of the bundled games, so that all boards of a game share one.
static BUNDLED: Mutex<BTreeMap<String, Py<Rules>>> = Mutex::new(BTreeMap::new());

/// The rules of one game. `Rules(name)` is a bundled one.
#[pyclass(module = "qigen", frozen)]
pub struct Rules {
    pub ruleset: Ruleset,
    pub planes: Planes,
    pub id: RulesId,
    /// The objects of the moves that have been listed. To hand out an object again is several times quicker than to
    /// make one.
    moves: Mutex<FxHashMap<NativeMove, Py<Move>>>,
}

/// The names of the bundled games.
#[pyfunction]
pub fn variants() -> Vec<String> {
    Ruleset::bundled_names()
}

/// Locks [`BUNDLED`], and lets other Python threads run while it waits.
fn bundled(py: Python<'_>) -> MutexGuard<'static, BTreeMap<String, Py<Rules>>> {
    BUNDLED.lock_py_attached(py).unwrap_or_else(PoisonError::into_inner)
}

impl Rules {
    /// Returns the object for a game that the library has loaded. A bundled game has just one.
    pub fn of(py: Python<'_>, ruleset: Ruleset) -> PyResult<Py<Self>> {
        let name = ruleset.description().name().to_owned();
        let is_bundled = ruleset.sources().is_empty();
        if is_bundled && let Some(rules) = bundled(py).get(&name) {
            return Ok(rules.clone_ref(py));
        }

        let planes = Planes::new(ruleset.description());
        let rules = Py::new(py, Self { ruleset, planes, id: RulesId::fresh(), moves: Mutex::default() })?;
        if is_bundled {
            // The lock was not held while the object was made, so another thread may have stored one since.
            bundled(py).entry(name).or_insert_with(|| rules.clone_ref(py));
        }
        Ok(rules)
    }

    /// Returns the rules that an argument stands for: a `Rules`, a bundled game's name, or the path of a rule file.
    pub fn meant_by(value: &Bound<'_, PyAny>) -> Result<Py<Self>> {
        if let Ok(rules) = value.cast::<Self>() {
            return Ok(rules.clone().unbind());
        }
        if let Ok(name) = value.cast::<PyString>() {
            return Self::new(value.py(), name.to_str()?);
        }
        let Ok(path) = value.extract() else {
            let message = format!("rules are a Rules, a name or a path, not {}", value.get_type().name()?);
            return Err(PyTypeError::new_err(message).into());
        };
        Self::from_path(value.py(), path)
    }

    /// Returns the objects of some moves, and keeps them for the next time.
    pub fn objects<'py>(&self, py: Python<'py>, moves: &[NativeMove]) -> PyResult<Bound<'py, PyTuple>> {
        let mut kept = self.moves.lock_py_attached(py).unwrap_or_else(PoisonError::into_inner);
        if kept.len() > KEPT_MOVES {
            kept.clear();
        }
        let mut objects = Vec::with_capacity(moves.len());
        for &native in moves {
            let object = match kept.entry(native) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(place) => place.insert(self.new_object(py, native)?),
            };
            objects.push(object.clone_ref(py));
        }
        // To make a tuple can start the collector, and so run any code, which may want these moves too.
        drop(kept);
        PyTuple::new(py, objects)
    }

    /// Loads a game in a long call, and returns its object.
    fn load(py: Python<'_>, load: impl FnOnce() -> std::result::Result<Ruleset, Error> + Send) -> Result<Py<Self>> {
        let ruleset = long_call::run(py, load)?;
        Ok(Self::of(py, ruleset)?)
    }

    fn new_object(&self, py: Python<'_>, native: NativeMove) -> PyResult<Py<Move>> {
        Py::new(py, Move::listed(self.ruleset.description().spell(native), Hint { rules: self.id, native }))
    }

    /// Returns a new object for one ply.
    pub fn object(&self, py: Python<'_>, ply: Ply) -> PyResult<Py<Move>> {
        match ply {
            Ply::Move(native) => self.new_object(py, native),
            Ply::Null => Py::new(py, Move::null()),
        }
    }
}

#[pymethods]
impl Rules {
    #[new]
    pub fn new(py: Python<'_>, name: &str) -> Result<Py<Self>> {
        if let Some(rules) = bundled(py).get(name) {
            return Ok(rules.clone_ref(py));
        }
        // Such a name is most likely a FEN or a path in the wrong place.
        if name.contains(['/', '.']) {
            let message = format!(
                "no game is named `{}`; give a FEN as `fen=`, and a file as a `Path` or to `Rules.from_path`",
                excerpt(name)
            );
            return Err(Error::new(ErrorKind::Rules, message).into());
        }
        Self::load(py, || Ruleset::named(name))
    }

    /// The rules of a file. Its parents may be bundled games, lie beside it, or be named by their paths.
    #[staticmethod]
    fn from_path(py: Python<'_>, path: PathBuf) -> Result<Py<Self>> {
        require_file(py, &path)?;
        Self::load(py, || Ruleset::from_path(path))
    }

    /// The rules of a text, which may be a stranger's. It can extend a bundled game, and reads no file.
    #[staticmethod]
    #[pyo3(signature = (text, *, file = "text.rules"))]
    fn from_text(py: Python<'_>, text: &str, file: &str) -> Result<Py<Self>> {
        Self::load(py, || Ruleset::from_text(file, text))
    }

    /// The rules of a section in the text of a `variants.ini`. Its name may be left out if there is only one.
    #[staticmethod]
    #[pyo3(signature = (text, section = None, *, file = "variants.ini"))]
    fn from_ini(py: Python<'_>, text: &str, section: Option<&str>, file: &str) -> Result<Py<Self>> {
        Self::load(py, || Ruleset::from_ini(file, text, section))
    }

    // For the package's functions that are written in Python.
    #[staticmethod]
    fn _meant_by(value: &Bound<'_, PyAny>) -> Result<Py<Self>> {
        Self::meant_by(value)
    }

    // What `pickle` calls, with the arguments of `__reduce__`.
    #[staticmethod]
    fn _from_sources(py: Python<'_>, name: &str, sources: Vec<(String, String)>) -> Result<Py<Self>> {
        Self::load(py, || Ruleset::from_sources(name, sources))
    }

    /// The variant's name, such as `xiangqi`.
    #[getter]
    fn name(&self) -> &str {
        self.ruleset.description().name()
    }

    /// Its title for people.
    #[getter]
    fn title(&self) -> &str {
        self.ruleset.description().title()
    }

    /// The board's width.
    #[getter]
    fn files(&self) -> usize {
        self.ruleset.description().grid().files()
    }

    /// The board's height.
    #[getter]
    fn ranks(&self) -> usize {
        self.ruleset.description().grid().ranks()
    }

    /// The names of the first side and the second.
    #[getter]
    fn sides(&self) -> (&str, &str) {
        Side::BOTH.map(|side| self.ruleset.description().side_name(side)).into()
    }

    /// The start position, before any choice of setup.
    #[getter]
    fn starting_fen(&self) -> String {
        self.ruleset.variant().start().to_string()
    }

    /// The names that `Board.san` takes.
    #[getter]
    fn notations(&self) -> Vec<&str> {
        self.ruleset.notations()
    }

    /// What is allowed in the rules, but is unlikely to be meant.
    #[getter]
    fn warnings<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        values::diagnostics(py, &self.ruleset.warnings())
    }

    /// The name of each of `Board.planes()`.
    #[getter]
    fn plane_names(&self) -> Vec<&str> {
        self.planes.names().collect()
    }

    /// Every move that the game could have, as coordinates, in the order of `Board.legal_mask()`.
    fn all_moves(&self, py: Python<'_>) -> Result<&[String]> {
        Ok(long_call::run(py, || self.ruleset.move_numbering())?.texts())
    }

    /// Who chooses a setup before the first move, in the order of choosing, and among what.
    fn setups(&self) -> Vec<(bool, Vec<&str>)> {
        let setups = self.ruleset.description().setups().into_iter();
        setups.map(|(side, choices)| (values::colour(side), choices)).collect()
    }

    /// For a shuffled game, each order in which its pieces may begin.
    fn shuffles(&self, py: Python<'_>) -> Result<Vec<String>> {
        Ok(long_call::run(py, || bounded(|| Position::shuffles(self.ruleset.variant().clone()).collect()))?)
    }

    /// The whole rules in plain English.
    #[pyo3(signature = (*, markdown = false))]
    fn explain(&self, py: Python<'_>, markdown: bool) -> String {
        long_call::run(py, || if markdown { self.ruleset.explain_as_markdown() } else { self.ruleset.explain() })
    }

    /// A text that changes only when the rules do. Format 2 is for a person to review.
    #[pyo3(signature = (*, format = 1))]
    fn snapshot(&self, py: Python<'_>, format: u8) -> Result<String> {
        Ok(long_call::run(py, || self.ruleset.snapshot(format))?)
    }

    /// What the other rules change, with a position that shows it.
    fn diff<'py>(&self, other: &Bound<'py, PyAny>) -> Value<'py> {
        let py = other.py();
        let other = Self::meant_by(other)?;
        values::diff(py, &long_call::run(py, || self.ruleset.diff(&other.get().ruleset)))
    }

    fn __repr__(&self) -> String {
        let name = self.name();
        if self.ruleset.sources().is_empty() { format!("Rules('{name}')") } else { format!("<Rules {name}>") }
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.ruleset.has_texts_of(&other.ruleset)
    }

    fn __hash__(&self, py: Python<'_>) -> PyResult<isize> {
        PyString::new(py, self.name()).hash()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Value<'py> {
        let restore = PyType::new::<Self>(py).getattr("_from_sources")?;
        Ok((restore, (self.name(), self.ruleset.sources())).into_pyobject(py)?.into_any())
    }
}
