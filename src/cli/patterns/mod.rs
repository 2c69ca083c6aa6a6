//! `wherefore patterns`: one file for each job.

mod check;
mod diagnose;
mod format;
mod new;
mod show;
mod weigh;

use super::failure::{Failure, Status};
use super::output::Output;
use crate::board::text::printable;

pub(super) const EXAMPLES: &str = "\
Examples:
  wherefore patterns new GreekGift             write greek-gift.pat, to edit
  wherefore patterns check greek-gift.pat      every error and warning
  wherefore patterns test greek-gift.pat       run its examples
  wherefore patterns match Fork \"FEN\"          what a rule finds, or how near it comes
  wherefore patterns diagnose puzzles.csv      why each missed puzzle was missed
  wherefore patterns weigh greek-gift.pat puzzles.csv
  wherefore patterns graph | dot -Tsvg > rules.svg";

#[derive(Debug, clap::Subcommand)]
pub(super) enum Command {
    /// Write a commented pattern file to start from
    New(new::Args),
    /// Show the groups, rules and definitions with their documentation
    List(show::ListArgs),
    /// Write which rules use which patterns, as Graphviz DOT
    Graph(super::knowledge::PatternArgs),
    /// Report every error and warning in pattern files
    Check(check::Args),
    /// Run each rule's examples, also with the colours exchanged
    Test(check::Args),
    /// Show what a rule finds in a position, or the condition that fails
    Match(show::MatchArgs),
    /// Tell why each missed puzzle was missed, and count the kinds of miss
    Diagnose(diagnose::Args),
    /// Solve puzzles with and without some rules, and tell whether they help
    Weigh(weigh::Args),
    /// Lay pattern files out in the standard style
    Fmt(format::Args),
}

impl Command {
    pub(super) fn run(&self) -> Result<Status, Failure> {
        match self {
            Self::New(args) => new::run(args),
            Self::List(args) => show::list(args),
            Self::Graph(args) => show::graph(args),
            Self::Check(args) => check::check(args),
            Self::Test(args) => check::test(args),
            Self::Match(args) => show::matches(args),
            Self::Diagnose(args) => diagnose::run(args),
            Self::Weigh(args) => weigh::run(args),
            Self::Fmt(args) => format::run(args),
        }
    }
}

/// Writes lines that may quote a user's file to standard output, and gives the status.
pub(super) fn report(text: &str, has_faults: bool) -> Result<Status, Failure> {
    let mut output = Output::stdout();
    let written = text.lines().try_for_each(|line| output.write(format!("{}\n", printable(line)).as_bytes()));
    match written.and_then(|()| output.commit()) {
        // A reader who has seen enough must not turn a failure into a success.
        Ok(()) | Err(Failure::ClosedPipe) => Ok(if has_faults { Status::Faults } else { Status::Success }),
        Err(failure) => Err(failure),
    }
}
