//! Cuts a file into records, which can be pickled and parsed elsewhere.

use std::fs::File;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use pyo3::prelude::*;
use pyo3::types::PyType;
use wherefore::input::{self, Raw};

use crate::value_error;

/// One puzzle, position or game of a file, as `read` gives it. It is parsed when it is used.
#[pyclass(frozen, module = "wherefore")]
pub(crate) struct Record(pub(crate) Raw);

#[pymethods]
impl Record {
    #[new]
    fn new(pickled: &[u8]) -> PyResult<Self> {
        let advice = "this is not a record of this release of wherefore; read its file again";
        postcard::from_bytes(pickled).map(Self).map_err(|_| value_error(advice))
    }

    /// The name of its file.
    #[getter]
    fn file(&self) -> &str {
        &self.0.origin().source
    }

    /// The line on which it starts, from 1.
    #[getter]
    fn line(&self) -> u64 {
        self.0.origin().line
    }

    fn __repr__(&self) -> String {
        format!("<Record {}>", self.0.origin())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyType>, (Vec<u8>,))> {
        Ok((py.get_type::<Self>(), (postcard::to_allocvec(&self.0).map_err(value_error)?,)))
    }
}

/// The records of a file, in order and in constant memory.
#[pyclass(frozen, module = "wherefore._native")]
pub(crate) struct Reader(Mutex<input::Reader<'static>>);

#[pymethods]
impl Reader {
    #[new]
    fn new(py: Python<'_>, path: PathBuf) -> PyResult<Self> {
        let name = path.display().to_string();
        let file = py.detach(|| File::open(&path));
        let file =
            file.map_err(|error| std::io::Error::new(error.kind(), format!("cannot read {name}: {error}")))?;
        Ok(Self(Mutex::new(input::Reader::new(&name, file))))
    }

    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__(&self, py: Python<'_>) -> PyResult<Option<Record>> {
        py.check_signals()?;
        let raw = py.detach(|| self.0.lock().unwrap_or_else(PoisonError::into_inner).next());
        Ok(raw.transpose().map_err(value_error)?.map(Record))
    }
}
