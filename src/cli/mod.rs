//! The command line: one file a command.

mod annotate;
mod audit;
mod batch;
mod check;
mod compare;
mod failure;
mod find;
mod fit;
mod formats;
mod games;
mod hint;
mod knowledge;
mod memory;
mod mine;
mod output;
mod patterns;
mod plans;
mod saved;
mod search;
mod single;
mod solve;
mod tag;
mod why;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use failure::{Failure, Status};

/// Finds chess tactics by pattern, plan and proof, and says why they work.
#[derive(Debug, Parser)]
#[command(name = "wherefore", version, arg_required_else_help = true)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Find a move for each position, with its claim, plan and explanation
    Solve(solve::Args),
    /// Tell what a move achieves, or how it fails
    Why(why::Args),
    /// Give a hint: the weakness, the idea, the piece or the move
    Hint(hint::Args),
    /// Name the themes of each puzzle's given line, or else of the proved one
    Tag(tag::Args),
    /// Replay the proofs in saved JSON results
    Check(check::Args),
    /// Tell what one saved run gained and lost against another
    Compare(compare::Args),
    /// Explain each tactic that was played, missed or allowed in games
    Annotate(annotate::Args),
    /// Make puzzles from games
    Mine(mine::Args),
    /// List the positions in games or suites that match a pattern or a theme
    Find(find::Args),
    /// Look for faults in the answer keys of a suite or a puzzle file
    Audit(audit::Args),
    /// Write, check and debug pattern files
    #[command(subcommand, after_help = patterns::EXAMPLES)]
    Patterns(patterns::Command),
    /// Keep the plans of known puzzles under test
    #[command(subcommand, after_help = plans::EXAMPLES)]
    Plans(plans::Command),
    /// Run a conventional alpha-beta search; its moves are not proved
    Search(search::SearchArgs),
    /// Look into a memory file
    #[command(subcommand)]
    Memory(memory::MemoryCommand),
    /// Fit the costs in pattern files to solved puzzles
    Fit(fit::Args),
}

impl Command {
    fn run(self) -> Result<Status, Failure> {
        match self {
            Self::Compare(args) => compare::run(&args),
            Self::Annotate(args) => annotate::run(&args),
            Self::Mine(args) => mine::run(&args),
            Self::Find(args) => find::run(&args),
            Self::Audit(args) => audit::run(&args),
            Self::Patterns(command) => command.run(),
            Self::Plans(command) => command.run(),
            Self::Search(args) => args.run(),
            Self::Memory(command) => command.run(),
            Self::Solve(args) => solve::run(&args),
            Self::Why(args) => why::run(&args),
            Self::Hint(args) => hint::run(&args),
            Self::Tag(args) => tag::run(&args),
            Self::Fit(args) => fit::run(&args),
            Self::Check(args) => check::run(&args),
        }
    }
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    // A call that clap cannot use ends here, with status 2.
    match Cli::try_parse().map(|cli| cli.command.run()) {
        Ok(Ok(status)) => status.into(),
        Ok(Err(failure)) => failure.report(),
        Err(usage) => usage.exit(),
    }
}
