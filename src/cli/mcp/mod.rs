//! `wherefore mcp`: the API as tools for a language model. docs/mcp.md describes them.

mod answers;
mod tools;

use std::io::{self, IsTerminal as _};
use std::sync::Arc;

use serde_json::Value;
use wherefore_wire::mcp::{self, Object, Progress, Server, Tool};

use self::tools::{INSTRUCTIONS, Offer, TOOLS};
use super::failure::{Failure, Severity, Status};
use super::workers::{Event, WorkerArgs, Workers};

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
    let workers = Arc::new(args.workers.start()?);
    if io::stdin().is_terminal() {
        Severity::Warning
            .print("this waits for a client of the Model Context Protocol; see `wherefore help mcp`");
    }
    let tool = |offer: &'static Offer| {
        let workers = workers.clone();
        Tool {
            name: offer.name,
            description: offer.description(),
            schema: offer.schema(),
            call: Box::new(move |arguments, progress| {
                Box::pin(answer(workers.clone(), offer, arguments, progress))
            }),
        }
    };
    let (version, tools) = (env!("CARGO_PKG_VERSION"), TOOLS.iter().map(tool).collect());
    let server = Server { name: "wherefore", version, instructions: INSTRUCTIONS, tools };
    mcp::serve(server).map(|()| Status::Success).map_err(|error| Failure::unusable(Unserved(error)))
}

async fn answer(
    workers: Arc<Workers>,
    offer: &Offer,
    arguments: Object,
    progress: Progress,
) -> Result<Value, String> {
    let call = offer.call.parse().expect("each tool names a call of the API");
    let mut ticket = workers.submit(call, offer.request(arguments)?.to_string().into(), None);
    loop {
        match ticket.next().await {
            Event::Progress { done, total } => drop(progress.send((done, total))),
            Event::Done(json) => {
                let answer = serde_json::from_str(&json.map_err(|cause| cause.to_string())?);
                return answer.map(answers::for_model).map_err(|error| error.to_string());
            }
        }
    }
}
