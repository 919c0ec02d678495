//! From the library's errors to the package's exceptions.

use std::path::Path;

use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use qigen_library::{Error, ErrorKind};

use crate::values;

/// Either sort of error, so that `?` serves both.
pub enum Failure {
    Library(Error),
    Python(PyErr),
}

pub type Result<T> = std::result::Result<T, Failure>;

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Library(error)
    }
}

impl From<PyErr> for Failure {
    fn from(error: PyErr) -> Self {
        Self::Python(error)
    }
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Library(error) => Python::attach(|py| match exception(py, &error) {
                Ok(exception) => exception,
                Err(failed_to_make_it) => failed_to_make_it,
            }),
            Failure::Python(error) => error,
        }
    }
}

/// Raises Python's usual `OSError`, with the file's name, if there is nothing at a path.
pub fn require_file(py: Python<'_>, path: &Path) -> PyResult<()> {
    py.import("os")?.call_method1("stat", (path.as_os_str(),))?;
    Ok(())
}

/// Returns the exception for an error of the library. The classes are in `python/qigen/_errors.py`.
fn exception(py: Python<'_>, error: &Error) -> PyResult<PyErr> {
    let message = error.to_string();
    let class = |name| py.import("qigen._errors")?.getattr(name);
    let instance = match error.kind() {
        ErrorKind::Rules => class("RulesError")?.call1((message, values::diagnostics(py, error.diagnostics())?))?,
        ErrorKind::Position => class("PositionError")?.call1((message,))?,
        ErrorKind::Move => class("IllegalMoveError")?.call1((message,))?,
        ErrorKind::Record => class("RecordError")?.call1((message,))?,
        ErrorKind::Limit => class("LimitError")?.call1((message,))?,
        ErrorKind::Input => return Ok(PyOSError::new_err(message)),
        // `Argument`, and whatever else this non-exhaustive enum may gain.
        _ => class("Error")?.call1((message,))?,
    };
    Ok(PyErr::from_value(instance))
}
