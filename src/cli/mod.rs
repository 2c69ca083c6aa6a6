//! The command line: one file a command.

mod annotate;
mod audit;
mod batch;
mod bench;
mod check;
mod compare;
mod engine;
mod explain;
mod failure;
mod find;
mod fit;
mod formats;
#[cfg(fuzzing)]
pub mod fuzzing;
mod games;
mod headers;
mod hint;
mod interrupts;
mod knowledge;
mod lsp;
mod manual;
#[cfg(feature = "mcp")]
mod mcp;
mod memory;
mod mine;
mod output;
mod patterns;
mod plans;
mod recall;
mod recipe;
mod rewrite;
mod saved;
mod search;
#[cfg(feature = "serve")]
mod serve;
mod show_plans;
mod sieve;
mod single;
mod solve;
mod tag;
mod threads;
mod threat;
mod uci;
mod why;
#[cfg(any(feature = "mcp", feature = "serve"))]
mod workers;

use std::ffi::OsString;
use std::io::{self, IsTerminal as _, Write as _};

use clap::{Parser, Subcommand};

use failure::{Failure, Status};

/// Finds chess tactics by pattern, plan and proof, and says why they work.
#[derive(Debug, Parser)]
#[command(
    name = "wherefore",
    version,
    arg_required_else_help = true,
    after_help = "Examples:
  wherefore solve '2rr3k/pp3pp1/1nnqbN1p/3pN3/2pP4/2P3Q1/PPB4P/R4RK1 w - -'
  wherefore solve suite.epd --format json --proof > results.jsonl
  wherefore help solve

Exit status: 0 when every record was read, solved or not; 1 when a record was refused or a check failed;
2 when the call, a file or a pattern set is unusable."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Find a move for each position, with its claim, plan and explanation
    Solve(solve::Args),
    /// Start the app: a board in your browser to analyse, review and train on
    #[cfg(feature = "serve")]
    Serve(serve::Args),
    /// Explain the solutions that puzzles already have
    Explain(explain::Args),
    /// Tell what a move achieves, or how it fails
    Why(why::Args),
    /// Tell what the opponent threatens, and which moves meet it
    Threat(threat::Args),
    /// Give a hint: the weakness, the idea, the piece or the move
    Hint(hint::Args),
    /// Name the themes of each puzzle's given line, or else of the proved one
    Tag(tag::Args),
    /// Replay the proofs in saved JSON results
    Check(check::Args),
    /// Tell what one saved run gained and lost against another
    Compare(compare::Args),
    /// Review games: each error with its cause and a better move, and the tactics played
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
    /// Serve an editor with errors, documentation and completion for pattern files
    Lsp(lsp::Args),
    /// Serve a language model with checked facts, through the Model Context Protocol
    #[cfg(feature = "mcp")]
    Mcp(mcp::Args),
    /// Play in a chess GUI, through the Universal Chess Interface
    Uci(uci::Args),
    /// Measure speed: on built-in positions, rule by rule, or against another engine
    Bench(bench::Args),
    /// Run a conventional alpha-beta search; its moves are not proved
    Search(search::SearchArgs),
    /// Look into a memory file
    #[command(subcommand)]
    Memory(memory::MemoryCommand),
    /// Fit the costs in pattern files to solved puzzles
    Fit(fit::Args),
    /// Write a script that completes commands and flags in a shell
    Completions(manual::CompletionsArgs),
    /// Write the manual pages
    Man(manual::ManArgs),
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
            Self::Lsp(args) => lsp::run(&args),
            #[cfg(feature = "mcp")]
            Self::Mcp(args) => mcp::run(&args),
            Self::Search(args) => args.run(),
            Self::Uci(args) => uci::run(args),
            Self::Bench(args) => bench::run(&args),
            Self::Completions(args) => manual::completions(&args),
            Self::Man(args) => manual::man(&args),
            Self::Memory(command) => command.run(),
            Self::Solve(args) => solve::run(&args),
            #[cfg(feature = "serve")]
            Self::Serve(args) => serve::run(&args),
            Self::Explain(args) => explain::run(&args),
            Self::Why(args) => why::run(&args),
            Self::Threat(args) => threat::run(&args),
            Self::Hint(args) => hint::run(&args),
            Self::Tag(args) => tag::run(&args),
            Self::Fit(args) => fit::run(&args),
            Self::Check(args) => check::run(&args),
        }
    }
}

/// Runs the command that the arguments name, and gives the exit status. The first is the program's own name.
pub fn main(arguments: &[OsString]) -> u8 {
    let outcome = match Cli::try_parse_from(arguments) {
        Ok(cli) => cli.command.run(),
        Err(usage) if arguments.len() == 1 => without_arguments(&usage),
        Err(help) if !help.use_stderr() => match help.print() {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                Err(Failure::Write("standard output".into(), error))
            }
            _ => Ok(Status::Success),
        },
        // A call that clap cannot use ends here, with status 2.
        Err(usage) => usage.exit(),
    };
    outcome.map_or_else(|failure| failure.report(), u8::from)
}

/// A chess GUI starts an engine with no arguments, and says `uci`. Anyone else gets the help.
fn without_arguments(help: &clap::Error) -> Result<Status, Failure> {
    let is_typed = io::stdin().is_terminal();
    if is_typed {
        let _ = help.print().and_then(|()| writeln!(io::stderr(), "\nPress Enter to leave, or type `uci`."));
    }
    match uci::is_greeted() {
        true => uci::run_greeted(),
        false if is_typed => Ok(Status::Success),
        false => help.exit(),
    }
}
