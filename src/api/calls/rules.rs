//! A pattern file that is being written: its errors, its examples, and what it matches in a position.

use std::collections::HashSet;

use serde::Serialize;

use crate::api::search::{RULES_FILE, Search};
use crate::api::{Api, Problem, Request, Watch};
use crate::authoring::{self, Checked, Notice, Settings, Template};
use crate::lang::limits::MAX_REPORTS;
use crate::lang::rules::Rule;
use crate::lang::syntax::Kind;
use crate::report::json::Version;
use crate::{Error, Options, Patterns, Position};

/// The answer of [`Api::patterns`].
#[derive(Debug, Serialize)]
pub struct Trial {
    format: Version,
    /// The errors and warnings.
    #[serde(flatten)]
    pub checked: Checked,
    /// The examples that fail. Of very many, only the first.
    pub failures: Vec<Notice>,
    /// One for each rule.
    pub matches: Vec<RuleMatch>,
}

/// What a rule finds in a position.
#[derive(Debug, Serialize)]
pub struct RuleMatch {
    /// The rule's.
    pub name: String,
    /// Whether it holds there.
    pub is_match: bool,
    /// The squares that its matches name.
    pub squares: Vec<String>,
    /// Its matches, or why there is none.
    pub text: String,
}

/// The answer of [`Api::template`].
#[derive(Debug, Serialize)]
pub struct RulesTemplate {
    format: Version,
    /// The text of a pattern file.
    pub rules: String,
}

/// Where rules are tried: in the position, or for a theme along the moves that led to it.
struct Ground {
    start: Position,
    line: String,
    position: Position,
}

impl Ground {
    fn try_rule(
        &self,
        patterns: &Patterns,
        Rule { name, kind, .. }: &Rule,
        interrupt: &dyn Fn() -> bool,
    ) -> RuleMatch {
        let unmatched = |text| RuleMatch { name: name.clone(), is_match: false, squares: Vec::new(), text };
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
                RuleMatch {
                    name: name.clone(),
                    is_match: found.is_match(),
                    squares,
                    text: found.findings.trim().to_owned(),
                }
            }
            Err(error) => unmatched(format!("{name}\n  {error}")),
        }
    }
}

/// The first of the request's rules that has each name.
fn own_rules(Patterns(compiled): &Patterns) -> impl Iterator<Item = &Rule> {
    let mut seen = HashSet::new();
    let own = compiled.book.rules.iter().filter(|rule| compiled.sources[rule.span.source].name == RULES_FILE);
    own.filter(move |rule| seen.insert(&rule.name))
}

impl Api {
    /// Checks `rules`, runs their examples, and tries each rule in `fen`.
    pub fn patterns(&mut self, request: &Request, watch: &Watch) -> Result<Trial, Problem> {
        let mut search = Search::new(self, request, watch)?;
        request.rules.as_ref().ok_or(Problem::Missing("rules"))?;
        let options = search.options(Options::default());
        let (start, position) = (request.start()?.position, request.record()?.position);
        let ground = Ground { start, line: request.moves.join(" "), position };
        let checked = authoring::check(&search.files(), &[RULES_FILE]);
        if checked.errors() > 0 {
            return Ok(Trial { format: Version, checked, failures: Vec::new(), matches: Vec::new() });
        }
        let patterns = search.reasoner()?.patterns().clone();
        let interrupt = || options.is_interrupted();
        let tested =
            authoring::test(&patterns, &[RULES_FILE], &interrupt).map_err(|error| search.problem(error))?;
        let failures = tested.failures().iter().take(MAX_REPORTS).cloned().collect();
        let matches = own_rules(&patterns).map(|rule| {
            let found = ground.try_rule(&patterns, rule, &interrupt);
            Error::if_interrupted(interrupt()).map(|()| found)
        });
        let matches = matches.collect::<Result<_, _>>().map_err(|error| search.problem(error))?;
        Ok(Trial { format: Version, checked, failures, matches })
    }

    /// A file to start from, as `patterns new` writes it.
    pub fn template(&self, request: &Request) -> Result<RulesTemplate, Problem> {
        let name = request.name.as_ref().ok_or(Problem::Missing("name"))?;
        Ok(RulesTemplate { format: Version, rules: Template::new(name).map_err(Problem::unusable)?.text })
    }
}
