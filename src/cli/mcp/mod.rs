//! `wherefore mcp`: the API as tools for a language model. docs/mcp.md describes them.

mod answers;
mod protocol;
mod tools;

use std::io::{self, IsTerminal as _};

use super::failure::{Failure, Severity, Status};
use super::workers::WorkerArgs;

const EXAMPLES: &str = r#"Examples:
  wherefore mcp --engine stockfish

A client starts it. In the client's settings:
  {"mcpServers": {"wherefore": {"command": "wherefore", "args": ["mcp"]}}}"#;

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[command(flatten)]
    workers: WorkerArgs,
}

#[derive(Debug, thiserror::Error)]
#[error("{0}; `wherefore mcp` must be started by a client of the Model Context Protocol")]
struct Unserved(io::Error);

pub(super) fn run(args: &Args) -> Result<Status, Failure> {
    let workers = args.workers.start()?;
    if io::stdin().is_terminal() {
        Severity::Warning
            .print("this waits for a client of the Model Context Protocol; see `wherefore help mcp`");
    }
    protocol::serve(workers).map(|()| Status::Success).map_err(|error| Failure::unusable(Unserved(error)))
}
