//! `wherefore patterns list`, `graph` and `match`.

use super::report;
use crate::PatternError;
use crate::authoring::situation::Settings;
use crate::authoring::{inspect, listing};
use crate::cli::failure::{Failure, Status};
use crate::cli::knowledge::PatternArgs;
use crate::lang::diagnostic::Diagnostic;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// For a terminal
    #[default]
    Text,
    /// A table for each group
    Markdown,
}

#[derive(Debug, clap::Args)]
pub(in crate::cli) struct ListArgs {
    /// Show only these groups, rules or definitions
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    /// How to write the list
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    patterns: PatternArgs,
}

#[derive(Debug, clap::Args)]
pub(in crate::cli) struct MatchArgs {
    /// A pattern, plan, toll, defence or theme
    name: String,
    /// A FEN, in quotes
    position: String,
    #[command(flatten)]
    patterns: PatternArgs,
    #[command(flatten)]
    settings: Settings,
}

fn require<'k>(
    name: &str,
    what: &str,
    known: impl Iterator<Item = &'k String> + Clone,
) -> Result<(), Failure> {
    if known.clone().any(|known| known == name) {
        return Ok(());
    }
    let error = Diagnostic::new(None, format!("there is no {what} `{name}`"))
        .note("your own files are loaded only with --patterns")
        .help("`wherefore patterns list` shows them")
        .suggest(name, known.map(String::as_str));
    Err(Failure::unusable(PatternError::new(vec![error], &[])))
}

pub(super) fn list(args: &ListArgs) -> Result<Status, Failure> {
    let book = &args.patterns.load()?.0.book;
    let known = book.groups.iter().map(|group| &group.name).chain(book.rules.iter().map(|rule| &rule.name));
    let known = known.chain(book.defines.iter().map(|define| &define.name));
    args.names.iter().try_for_each(|name| require(name, "group, rule or definition", known.clone()))?;
    let write = if args.format == Format::Text { listing::text } else { listing::markdown };
    report(&write(book, &args.names), false)
}

pub(super) fn graph(args: &PatternArgs) -> Result<Status, Failure> {
    report(&listing::graph(&args.load()?.0.book), false)
}

pub(super) fn matches(args: &MatchArgs) -> Result<Status, Failure> {
    let patterns = args.patterns.load()?;
    let all = &patterns.0.book.rules;
    require(&args.name, "rule", all.iter().map(|rule| &rule.name))?;
    let rules: Vec<_> = all.iter().filter(|rule| rule.name == args.name).collect();
    let situation = args.settings.apply(&args.position).map_err(Failure::unusable)?;
    report(&inspect::page(&patterns, &rules, &situation).map_err(Failure::unusable)?, false)
}
