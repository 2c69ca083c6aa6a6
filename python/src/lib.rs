//! The native half of the Python package. It hands records to the library, and gives back the library's JSON.

mod crew;
mod knowledge;
mod reader;
mod request;
mod subject;
mod work;

use std::ffi::OsString;
use std::io::{self, Write as _};

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use wherefore::collection::{Saved, Shown};
use wherefore::report::html;
use wherefore::{HintLevel, Position};

fn value_error(error: impl ToString) -> PyErr {
    PyValueError::new_err(error.to_string())
}

/// Replays the proof of a saved result, and names what was shown.
#[pyfunction]
fn check(py: Python<'_>, json: &str) -> PyResult<&'static str> {
    let shown =
        crew::map(py, &[json], 1, &crew::Halt::default(), || (), |(), json| Saved::new(json).check())?;
    Ok(match shown.into_iter().next().expect("one result for one input").map_err(value_error)? {
        Shown::Mate => "mate",
        Shown::Draw => "draw",
        Shown::Gain { .. } => "gain",
        Shown::Save => "save",
        _ => "nothing",
    })
}

/// A card with a board, a line to step through, and some words.
#[pyfunction]
#[pyo3(signature = (fen, title, line, words, *, advised = true))]
fn card(fen: &str, title: &str, line: Vec<String>, words: &str, advised: bool) -> PyResult<String> {
    let position: Position = fen.parse().map_err(value_error)?;
    html::line_card(&position, title, &line, advised, words).map_err(value_error)
}

/// A whole page around some cards.
#[pyfunction]
fn page(title: &str, cards: String) -> String {
    html::page(title, [cards])
}

/// Runs the `wherefore` program, and gives its exit status.
#[pyfunction]
fn command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    let status = py.detach(|| wherefore::cli::main(&arguments));
    // Rust does this at the end of its own programs only.
    let _ = io::stdout().flush();
    status
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add("HINT_LEVELS", HintLevel::ALL.len())?;
    module.add_class::<knowledge::Knowledge>()?;
    module.add_class::<reader::Reader>()?;
    module.add_class::<reader::Record>()?;
    module.add_function(wrap_pyfunction!(card, module)?)?;
    module.add_function(wrap_pyfunction!(check, module)?)?;
    module.add_function(wrap_pyfunction!(command, module)?)?;
    module.add_function(wrap_pyfunction!(page, module)?)
}
