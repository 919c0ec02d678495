//! NumPy arrays. They are made through NumPy's Python interface, so the package needs it only when one is asked for.

use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::values::Value;

/// Returns a `float32` array of this shape.
pub fn of_floats<'py>(py: Python<'py>, numbers: &[f32], shape: [usize; 3]) -> Value<'py> {
    let buffer = PyByteArray::new_with(py, size_of_val(numbers), |bytes| {
        for (place, number) in bytes.chunks_exact_mut(size_of::<f32>()).zip(numbers) {
            place.copy_from_slice(&number.to_ne_bytes());
        }
        Ok(())
    })?;
    view(buffer, "float32")?.call_method1("reshape", (shape,))
}

/// Returns a flat `bool` array.
pub fn of_truths<'py>(py: Python<'py>, truths: &[bool]) -> Value<'py> {
    let bytes: Vec<u8> = truths.iter().copied().map(u8::from).collect();
    view(PyByteArray::new(py, &bytes), "bool")
}

/// Returns a flat array that shares the bytes of a buffer.
fn view<'py>(buffer: Bound<'py, PyByteArray>, dtype: &str) -> Value<'py> {
    buffer.py().import("numpy")?.call_method1("frombuffer", (buffer, dtype))
}
