//! Requests in, answers out: what the server, the browser build and the MCP server all answer.
//!
//! Each call is a method of [`Api`] with a typed answer. [`Api::answer`] makes any of them by name, from JSON to JSON.
//! docs/api.md lists the calls and their fields.
//!
//! ```
//! use std::time::Duration;
//! use wherefore::api::{Api, Request, Watch};
//!
//! // A clock that stands still sets no limit on time.
//! let mut api = Api::new(wherefore::Patterns::builder(), || Duration::ZERO)?;
//!
//! let mut request = Request::default();
//! request.fen = Some("6k1/5ppp/8/8/8/8/8/R3K3 w - -".into());
//! let solved = api.solve(&request, &Watch::default())?;
//! assert_eq!(solved.analysis.solution().expect("a mate").san(), "Ra8#");
//!
//! let json = api.answer("line".parse()?, br#"{"pgn": "1. e4 e5"}"#, &Watch::default())?;
//! assert!(json.contains(r#""label":"1...e5""#));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod calls;
mod limits;
mod problem;
mod request;
mod search;
mod watch;

use std::sync::Arc;
use std::time::Duration;

pub use self::calls::*;
pub use self::limits::Limits;
pub use self::problem::Problem;
pub(crate) use self::problem::refusal;
pub use self::request::{Goal, Request};
pub use self::watch::Watch;
use crate::recall::Recall;
use crate::search::Engine;
use crate::{Error, Options, PatternError, Patterns, PatternsBuilder, Reasoner};

/// Work that may use an engine.
pub type Consultation<'a> = dyn FnMut(Option<&mut dyn Engine>) -> Result<(), Error> + 'a;

/// Engines that stand in for the critic.
pub trait EnginePool: Send + Sync {
    /// Does some work with one of them. One that fails must not be lent again.
    ///
    /// # Errors
    /// Those of the work, and [`Error::Engine`] when no engine can be had.
    fn lend(&self, options: &Options, work: &mut Consultation<'_>) -> Result<(), Error>;
}

/// Answers one request at a time. No answer depends on an earlier one. Each thread takes a clone, which is cheap.
#[must_use]
pub struct Api {
    files: Arc<PatternsBuilder>,
    patterns: Patterns,
    recall: Recall,
    engines: Option<Arc<dyn EnginePool>>,
    limits: Limits,
    clock: fn() -> Duration,
    /// Made when first needed, and kept for its tables' memory.
    reasoner: Option<Reasoner>,
}

impl Clone for Api {
    fn clone(&self) -> Self {
        Self {
            files: self.files.clone(),
            patterns: self.patterns.clone(),
            recall: self.recall.clone(),
            engines: self.engines.clone(),
            reasoner: None,
            ..*self
        }
    }
}

impl Api {
    /// Knows some pattern files, to which a request may add its own. `clock` gives the time since any fixed moment.
    ///
    /// # Errors
    /// When a pattern file has one.
    pub fn new(files: PatternsBuilder, clock: fn() -> Duration) -> Result<Self, PatternError> {
        Ok(Self {
            patterns: files.clone().build()?,
            files: Arc::new(files),
            recall: Recall::default(),
            engines: None,
            limits: Limits::default(),
            clock,
            reasoner: None,
        })
    }

    /// Holds each request to these limits.
    pub fn with_limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Uses these tablebases.
    pub fn with_recall(self, recall: &Recall) -> Self {
        Self { recall: recall.clone(), reasoner: None, ..self }
    }

    /// Asks these engines in place of the built-in critic.
    pub fn with_engines(self, engines: Arc<dyn EnginePool>) -> Self {
        Self { engines: Some(engines), ..self }
    }
}
