//! Compiled patterns, and the reasoners that have been made from them.

use std::sync::{Mutex, MutexGuard, PoisonError};

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use wherefore::engine::UciEngine;
use wherefore::input::read_text;
use wherefore::recall::Recall;
use wherefore::{Patterns, PatternsBuilder, Reasoner};

use crate::crew::{self, Halt};
use crate::request::Request;
use crate::subject::Subject;
use crate::{value_error, work};

/// Compiled patterns. Any number of threads may use them at once.
#[pyclass(frozen, module = "wherefore._native")]
pub(crate) struct Knowledge {
    patterns: Patterns,
    /// Kept between calls, since a new reasoner must grow its tables again.
    idle: Mutex<Vec<Reasoner>>,
}

/// A reasoner that goes back among the idle ones when its thread is done.
struct Loan<'k> {
    reasoner: Option<Reasoner>,
    engine: Option<UciEngine>,
    lender: &'k Knowledge,
}

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        let reasoner = self.reasoner.take().filter(|_| !std::thread::panicking());
        self.lender.idle().extend(reasoner.map(|it| it.with_recall(&Recall::default())));
    }
}

impl Knowledge {
    fn idle(&self) -> MutexGuard<'_, Vec<Reasoner>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[pymethods]
impl Knowledge {
    #[new]
    fn new(
        py: Python<'_>,
        files: Vec<(String, PyBackedBytes)>,
        without: Vec<String>,
        built_in: bool,
    ) -> PyResult<Self> {
        let mut builder = if built_in { Patterns::builder() } else { PatternsBuilder::default() };
        for (name, bytes) in files {
            builder = builder.file(name, read_text(&*bytes)?);
        }
        let builder = without.into_iter().fold(builder, PatternsBuilder::without);
        let build = |(): &mut (), builder: &PatternsBuilder| builder.clone().build();
        let built = crew::map(py, &[builder], 1, &Halt::default(), || (), build)?;
        let patterns = built.into_iter().next().expect("one result for one input").map_err(value_error)?;
        Ok(Self { patterns, idle: Mutex::default() })
    }

    /// For each subject, in order: whether it has a result, and the JSON of that or of its refusal.
    fn run(&self, py: Python<'_>, request: Request, subjects: Vec<Subject>) -> PyResult<Vec<(bool, String)>> {
        let halt = Halt::default();
        let options = request.options(halt.clone())?;
        // One engine is started here, so that a bad name is refused before any work.
        let (recall, first) =
            (request.recall()?, py.detach(|| request.engine(&options)).map_err(value_error)?);
        let first = Mutex::new(first);
        let equip = || {
            let reasoner = self.idle().pop().unwrap_or_else(|| Reasoner::new(&self.patterns));
            let engine = first.lock().unwrap_or_else(PoisonError::into_inner).take();
            Loan { reasoner: Some(reasoner.with_recall(&recall)), engine, lender: self }
        };
        crew::map(py, &subjects, request.jobs(), &halt, equip, |loan, subject| {
            let reasoner = loan.reasoner.as_mut().expect("it is lent until the thread is done");
            match work::answer(reasoner, &mut loan.engine, &request, &options, subject) {
                Ok(result) => (true, result),
                Err(fault) => (false, fault.json()),
            }
        })
    }
}
