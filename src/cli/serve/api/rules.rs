//! A pattern file that is being written: its errors, its examples, and what it matches in a position.

use serde::Serialize;

use super::request::Request;
use super::{Knowledge, Reply, Search, versioned};
use crate::authoring::{self, Checked, Notice, Settings, Template};
use crate::cli::serve::problem::Problem;
use crate::{Error, Options, Patterns, Position};

/// What errors call a request's rules.
pub(super) const FILE: &str = "editor";

#[derive(Serialize)]
struct Trial<'a> {
    #[serde(flatten)]
    checked: Checked,
    /// The examples that fail.
    failures: Vec<Notice>,
    matches: Vec<Match<'a>>,
}

#[derive(Serialize)]
struct Match<'a> {
    name: &'a str,
    is_match: bool,
    squares: Vec<String>,
    text: String,
}

impl<'a> Match<'a> {
    fn of(patterns: &Patterns, name: &'a str, position: &Position) -> Self {
        match authoring::inspect(patterns, name, position, &Settings::default()) {
            Ok(found) => {
                let squares = found.squares().into_iter().map(|square| square.to_string()).collect();
                Self { name, is_match: found.is_match(), squares, text: found.findings.trim().to_owned() }
            }
            Err(error) => Self { name, is_match: false, squares: Vec::new(), text: error.to_string() },
        }
    }
}

/// The names of the request's rules, each once.
fn names(patterns: &Patterns) -> Vec<&str> {
    let mut names = Vec::new();
    for rule in
        patterns.0.book.rules.iter().filter(|rule| &*patterns.0.sources[rule.span.source].name == FILE)
    {
        if !names.contains(&rule.name.as_str()) {
            names.push(rule.name.as_str());
        }
    }
    names
}

pub(super) fn check(search: &mut Search<'_>) -> Reply {
    search.request.rules.as_ref().ok_or(Problem::Missing("rules"))?;
    let (position, options) = (search.request.record()?.position, search.options(Options::default()));
    let checked = authoring::check(&search.files(), &[FILE]);
    if checked.errors() > 0 {
        return versioned(&Trial { checked, failures: Vec::new(), matches: Vec::new() });
    }
    let patterns = search.reasoner()?.patterns().clone();
    let tested = authoring::test(&patterns, &[FILE], &|| options.is_interrupted());
    let failures = tested.map_err(|error| search.problem(error))?.failures().to_vec();
    let matches = names(&patterns).into_iter().map(|name| {
        Error::if_interrupted(options.is_interrupted()).map(|()| Match::of(&patterns, name, &position))
    });
    let matches = matches.collect::<Result<_, _>>().map_err(|error| search.problem(error))?;
    versioned(&Trial { checked, failures, matches })
}

/// A file to start from, as `patterns new` writes it.
pub(super) fn template(request: &Request, _: &Knowledge) -> Reply {
    let name = request.name.as_ref().ok_or(Problem::Missing("name"))?;
    versioned(&serde_json::json!({ "rules": Template::new(name).map_err(Problem::unusable)?.text }))
}
