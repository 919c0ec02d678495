//! The native part of the Python package. It converts values and errors, and leaves all else to `qigen-library` and
//! `qigen-fairy`. Its types are declared in `python/qigen/_native.pyi`.
//!
//! The doc comments of the classes and of their `#[pymethods]` are the docstrings that Python's users read.

mod arrays;
mod board;
mod errors;
mod long_call;
mod moves;
mod pyffish;
mod records;
mod rules;
mod values;

use pyo3::prelude::*;

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<board::Board>()?;
    module.add_class::<moves::LegalMoves>()?;
    module.add_class::<moves::Move>()?;
    module.add_class::<records::RecordedGame>()?;
    module.add_class::<records::RecordedGames>()?;
    module.add_class::<rules::Rules>()?;
    module.add_function(wrap_pyfunction!(rules::variants, module)?)?;
    module.add_class::<pyffish::Fairy>()
}
