//! `wherefore serve`: the app, and the JSON API that it calls. docs/api.md describes the API.
//!
//! One thread speaks HTTP and never reasons. It checks who is asking, and hands each question to a worker.

mod assets;
mod calls;
mod connections;
mod guard;
mod problem;
#[cfg(any(fuzzing, test))]
mod rehearsal;
mod routes;

use std::io::{self, IsTerminal as _, Write as _};
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};

use self::calls::Desk;
use self::guard::Guard;
#[cfg(fuzzing)]
pub(super) use self::rehearsal::rehearse;
use super::failure::{Failure, Severity, Status};
use super::workers::WorkerArgs;

const EXAMPLES: &str = "\
Examples:
  wherefore serve
  wherefore serve --host 0.0.0.0          for a phone on the same network
  curl localhost:8064/api/solve -d '{\"fen\": \"6k1/5ppp/8/8/8/8/8/R3K3 w - -\"}'";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The port to listen on; 0 takes any that is free
    #[arg(long, value_name = "N", default_value_t = 8064)]
    port: u16,
    /// The address to listen on; whoever can reach it can use the app
    #[arg(long, value_name = "ADDRESS", default_value_t = Ipv4Addr::LOCALHOST.into())]
    host: IpAddr,
    /// Do not open the app in a browser
    #[arg(long)]
    no_open: bool,
    /// The most requests that wait or are worked on; more are refused
    #[arg(long, value_name = "N", default_value_t = 64, value_parser = clap::value_parser!(u8).range(1..))]
    max_requests: u8,
    #[command(flatten)]
    guard: Guard,
    #[command(flatten)]
    workers: WorkerArgs,
}

#[derive(Debug, thiserror::Error)]
enum Unserved {
    #[error(
        "port {0} is in use, perhaps by another `wherefore serve`; stop that, or choose another with --port"
    )]
    PortInUse(u16),
    #[error("cannot listen on {0}: {1}; check --host and --port")]
    Address(SocketAddr, io::Error),
}

pub(super) fn run(args: &Args) -> Result<Status, Failure> {
    let router = routes::router(args.guard.clone(), Desk::new(args.workers.start()?, args.max_requests));
    let wanted = SocketAddr::new(args.host, args.port);
    let unserved = |error: io::Error| match error.kind() {
        io::ErrorKind::AddrInUse => Failure::unusable(Unserved::PortInUse(args.port)),
        _ => Failure::unusable(Unserved::Address(wanted, error)),
    };
    let listener = TcpListener::bind(wanted).map_err(unserved)?;
    announce(listener.local_addr().map_err(unserved)?, !args.no_open);
    match connections::serve(listener, router) {
        Err(error) => Err(unserved(error)),
    }
}

fn announce(mut address: SocketAddr, may_open: bool) {
    if !address.ip().is_loopback() {
        Severity::Warning.print("other machines can use the app at this one's address, with no password");
    }
    if address.ip().is_unspecified() {
        address.set_ip(Ipv4Addr::LOCALHOST.into());
    }
    let url = format!("http://{address}/");
    // The server is of use even if nobody reads this, and where no browser opens.
    let _ = writeln!(io::stdout(), "The app is at {url} until you press Ctrl-C.");
    if may_open && io::stdout().is_terminal() {
        let _ = open::that_detached(url);
    }
}
