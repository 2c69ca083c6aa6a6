//! Every call by its name. Each is a method of [`Api`], in one of this folder's files.

mod analysis;
mod attempt;
mod board;
mod language;
mod lesson;
mod reading;
mod rules;
mod status;
mod tree;

use std::str::FromStr;

use serde::Serialize;
use serde::de::DeserializeOwned;

pub use self::analysis::{Annotated, Answered, Solved};
pub use self::attempt::Attempted;
pub use self::board::{Frames, LegalMoves};
pub use self::language::{Caret, Completions, Reference};
pub use self::reading::{Contents, ListedGame, ListedPlayer, ListedPuzzle, RefusedRecord};
pub use self::rules::{RuleMatch, RulesTemplate, Trial};
pub use self::status::Status;
pub use self::tree::{GameTree, TreeNode};
use super::Api;
use super::limits::Limits;
use super::problem::Problem;
use super::watch::Watch;
use crate::board::text::Excerpt;
pub use crate::collection::attempt::Outcome;
pub use crate::report::html::Frame;

const CALLS: &[Call] = &[
    Call::search("solve", |api, body, watch| written(api.solve(&read(body)?, watch))),
    Call::search("why", |api, body, watch| written(api.why(&read(body)?, watch))),
    Call::search("hint", |api, body, watch| written(api.hint(&read(body)?, watch))),
    Call::search("threat", |api, body, watch| written(api.threat(&read(body)?, watch))),
    Call::search("annotate", |api, body, watch| written(api.annotate(&read(body)?, watch))),
    Call::search("attempt", |api, body, watch| written(api.attempt(&read(body)?, watch))),
    Call::search("patterns", |api, body, watch| written(api.patterns(&read(body)?, watch))),
    Call::lookup("template", |api, body, _| written(api.template(&read(body)?))),
    Call::lookup("reference", |api, body, _| written(api.reference(&read(body)?))),
    Call::lookup("complete", |api, body, _| written(api.complete(&read(body)?))),
    Call::lookup("position", |api, body, _| written(api.position(&read(body)?))),
    Call::lookup("line", |api, body, _| written(api.line(&read(body)?))),
    Call::lookup("tree", |api, body, _| written(api.tree(&read(body)?))),
    Call::lookup("puzzles", |api, body, _| written(api.puzzles(&read(body)?))),
    Call::lookup("read", |api, body, _| written(api.read(body))),
    Call::lookup("status", |api, _, _| written(Ok(api.status()))),
];

type Handler = fn(&mut Api, &[u8], &Watch) -> Result<String, Problem>;

/// One of the calls. Parse its name to get it.
#[derive(Clone, Copy, Debug)]
pub struct Call {
    name: &'static str,
    searches: bool,
    handler: Handler,
}

impl Call {
    const fn search(name: &'static str, handler: Handler) -> Self {
        Self { name, searches: true, handler }
    }

    const fn lookup(name: &'static str, handler: Handler) -> Self {
        Self { name, searches: false, handler }
    }

    /// Every call.
    pub fn all() -> &'static [Self] {
        CALLS
    }

    /// Its name, such as `solve`.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// Whether it may take long. The others should not wait for one that does.
    pub fn searches(self) -> bool {
        self.searches
    }
}

impl FromStr for Call {
    type Err = Problem;

    fn from_str(name: &str) -> Result<Self, Problem> {
        let unknown = || Problem::Unknown(Excerpt::from(name).to_string());
        CALLS.iter().find(|call| call.name == name).copied().ok_or_else(unknown)
    }
}

impl Api {
    /// Makes a call, and gives its answer as one line of JSON. The body is JSON too, but for `read` it is a file.
    ///
    /// # Errors
    /// When the body is too large or cannot be read, and those of the call.
    pub fn answer(&mut self, call: Call, body: &[u8], watch: &Watch) -> Result<String, Problem> {
        if body.len() > Limits::BODY_BYTES {
            return Err(Problem::TooLarge);
        }
        (call.handler)(self, body, watch)
    }
}

fn read<T: DeserializeOwned>(body: &[u8]) -> Result<T, Problem> {
    Ok(serde_json::from_slice(body)?)
}

fn written(answer: Result<impl Serialize, Problem>) -> Result<String, Problem> {
    Ok(serde_json::to_string(&answer?).expect("every key is a string"))
}
