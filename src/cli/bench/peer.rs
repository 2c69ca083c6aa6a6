//! Another engine, spoken to over UCI.

use std::io::{self, BufRead as _, BufReader, Write as _};
use std::path::{Path, PathBuf};
use std::process::{ChildStdin, ChildStdout};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use shakmaty::{Move, Position as _};

use crate::Position;
use crate::board::text::read_move;
use crate::cli::engine::{Running, word_after};

/// How long a program has to say `uciok`.
const GREETING_TIME: Duration = Duration::from_secs(20);

#[derive(Debug, thiserror::Error)]
pub(super) enum PeerError {
    #[error("cannot start {}: {}; install it, or give its path", .0.display(), .1)]
    Start(PathBuf, io::Error),
    #[error("{} does not answer `uci` with `uciok`; name a UCI engine", .0.display())]
    NotUci(PathBuf),
    #[error("the other engine stopped at the position {0}; leave that one out")]
    Stopped(String),
}

/// What the engine made of one position.
pub(super) struct Reply {
    pub(super) best: Option<Move>,
    /// Where its last score says that it mates, in how many moves.
    pub(super) mate: Option<u16>,
    pub(super) nodes: u64,
    /// From `go` to `bestmove`.
    pub(super) time: Duration,
}

pub(super) struct Peer {
    pub(super) name: String,
    pipes: Pipes,
    _process: Running,
}

struct Pipes(ChildStdin, BufReader<ChildStdout>);

impl Pipes {
    /// Sends commands, and gives the answer up to the line that starts with `last`.
    fn ask(&mut self, commands: &str, last: &str) -> io::Result<String> {
        self.0.write_all(commands.as_bytes())?;
        let mut answer = String::new();
        loop {
            let start = answer.len();
            if self.1.read_line(&mut answer)? == 0 {
                return Err(io::ErrorKind::UnexpectedEof.into());
            }
            if answer[start..].starts_with(last) {
                return Ok(answer);
            }
        }
    }
}

impl Peer {
    pub(super) fn start(program: &Path) -> Result<Self, PeerError> {
        let mut process = Running::start(program).map_err(|error| PeerError::Start(program.into(), error))?;
        let not_uci = || PeerError::NotUci(program.into());
        let (input, output) = process.0.stdin.take().zip(process.0.stdout.take()).ok_or_else(not_uci)?;
        // Only the greeting goes through a thread, so that no handover is counted as the engine's time.
        let (mut pipes, (sender, receiver)) = (Pipes(input, BufReader::new(output)), mpsc::channel());
        thread::spawn(move || {
            sender.send(pipes.ask("uci\n", "uciok").map(|greeting| (greeting, pipes))).ok()
        });
        let (greeting, pipes) =
            receiver.recv_timeout(GREETING_TIME).ok().and_then(Result::ok).ok_or_else(not_uci)?;
        let name = greeting.lines().find_map(|line| line.strip_prefix("id name "));
        let name = name.map_or_else(|| program.display().to_string(), |name| name.trim().to_owned());
        Ok(Self { name, pipes, _process: process })
    }

    /// Searches with an empty table. The time to clear it is not counted.
    pub(super) fn search(&mut self, position: &Position, limits: &str) -> Result<Reply, PeerError> {
        let stopped = |_| PeerError::Stopped(position.to_string());
        let is_960 = position.chess().castles().mode().is_chess960();
        let set_up =
            format!("setoption name UCI_Chess960 value {is_960}\nucinewgame\nposition fen {position}\n");
        self.pipes.ask(&(set_up + "isready\n"), "readyok").map_err(stopped)?;
        let (go, start) = (format!("go {limits}\n"), Instant::now());
        let answer = self.pipes.ask(&go, "bestmove").map_err(stopped)?;
        let time = start.elapsed();
        let scored = answer.lines().rfind(|line| line.contains(" score ")).unwrap_or_default();
        let best = answer.lines().next_back().and_then(|line| word_after(line, "bestmove"));
        Ok(Reply {
            best: best.and_then(|best| read_move(position.chess(), best).ok()),
            mate: word_after(scored, "mate").and_then(|moves| moves.parse().ok()),
            nodes: word_after(scored, "nodes").and_then(|nodes| nodes.parse().ok()).unwrap_or(0),
            time,
        })
    }
}
