//! A pattern file that is being written: its errors, its examples, and what it matches in a position.

use std::collections::HashSet;

use serde::Serialize;

use super::request::Request;
use super::{Knowledge, Reply, Search, versioned};
use crate::authoring::{self, Checked, Notice, Settings, Template};
use crate::cli::serve::problem::Problem;
use crate::lang::limits::MAX_REPORTS;
use crate::lang::rules::Rule;
use crate::lang::syntax::Kind;
use crate::{Error, Options, Patterns, Position};

/// What errors call a request's rules.
pub(super) const FILE: &str = "editor";

#[derive(Serialize)]
struct Trial<'a> {
    #[serde(flatten)]
    checked: Checked,
    /// The examples that fail. Of very many, only the first.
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

/// Where rules are tried: in the position, or for a theme along the moves that led to it.
struct Ground {
    start: Position,
    line: String,
    position: Position,
}

impl Ground {
    fn try_rule<'a>(
        &self,
        patterns: &Patterns,
        Rule { name, kind, .. }: &'a Rule,
        interrupt: &dyn Fn() -> bool,
    ) -> Match<'a> {
        let unmatched = |text| Match { name, is_match: false, squares: Vec::new(), text };
        let (position, line) = match kind {
            Kind::Theme | Kind::Idea if self.line.is_empty() => {
                return unmatched(format!(
                    "theme {name}\n  A theme looks along a line: play one on the board."
                ));
            }
            Kind::Theme | Kind::Idea => (&self.start, Some(self.line.clone())),
            _ => (&self.position, None),
        };
        match authoring::inspect_until(
            patterns,
            name,
            position,
            &Settings { line, ..Settings::default() },
            interrupt,
        ) {
            Ok(found) => {
                let squares = found.squares().into_iter().map(|square| square.to_string()).collect();
                Match { name, is_match: found.is_match(), squares, text: found.findings.trim().to_owned() }
            }
            Err(error) => unmatched(format!("{name}\n  {error}")),
        }
    }
}

/// The first of the request's rules that has each name.
fn own_rules(Patterns(compiled): &Patterns) -> impl Iterator<Item = &Rule> {
    let mut seen = HashSet::new();
    let own = compiled.book.rules.iter().filter(|rule| compiled.sources[rule.span.source].name == FILE);
    own.filter(move |rule| seen.insert(&rule.name))
}

pub(super) fn check(search: &mut Search<'_>) -> Reply {
    search.request.rules.as_ref().ok_or(Problem::Missing("rules"))?;
    let (request, options) = (&search.request, search.options(Options::default()));
    let (start, position) = (request.start()?.position, request.record()?.position);
    let ground = Ground { start, line: request.moves.join(" "), position };
    let checked = authoring::check(&search.files(), &[FILE]);
    if checked.errors() > 0 {
        return versioned(&Trial { checked, failures: Vec::new(), matches: Vec::new() });
    }
    let patterns = search.reasoner()?.patterns().clone();
    let interrupt = || options.is_interrupted();
    let tested = authoring::test(&patterns, &[FILE], &interrupt).map_err(|error| search.problem(error))?;
    let failures = tested.failures().iter().take(MAX_REPORTS).cloned().collect();
    let matches = own_rules(&patterns).map(|rule| {
        let found = ground.try_rule(&patterns, rule, &interrupt);
        Error::if_interrupted(interrupt()).map(|()| found)
    });
    let matches = matches.collect::<Result<_, _>>().map_err(|error| search.problem(error))?;
    versioned(&Trial { checked, failures, matches })
}

/// A file to start from, as `patterns new` writes it.
pub(super) fn template(request: &Request, _: &Knowledge) -> Reply {
    let name = request.name.as_ref().ok_or(Problem::Missing("name"))?;
    versioned(&serde_json::json!({ "rules": Template::new(name).map_err(Problem::unusable)?.text }))
}
