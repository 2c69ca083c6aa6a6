//! `wherefore uci`: the Universal Chess Interface.
//!
//! This thread only reads, so that `stop` and `isready` are heard during a search. The engine's thread
//! does everything else.

mod budget;
mod command;
mod engine;
mod line;
mod meter;
mod rounds;
mod settings;
mod signals;
mod think;

use std::fmt::Display;
use std::io::{self, BufRead, BufReader, Read as _, Write as _};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::thread::{self, Thread};
use std::time::Duration;

use self::command::Command;
use self::engine::{Engine, Job};
use self::settings::Settings;
use self::signals::Signals;
use super::batch::{Pipe, STACK_BYTES};
use super::failure::{Failure, Status};
use super::interrupts;
use super::knowledge::PatternArgs;
use super::recall::RecallArgs;
use crate::board::text::printable;

/// The longest line. The moves of the longest legal game take a tenth of it.
const LINE_BYTES: u64 = 1 << 20;
/// How soon a signal is noticed once the input has ended.
const POLL_INTERVAL: Duration = Duration::from_millis(5);

#[derive(Debug, Default, clap::Args)]
#[command(after_help = "Examples:
  wherefore uci --book openings.bin --syzygy tables/
  printf 'position startpos moves f2f3 e7e5 g2g4\\ngo movetime 100\\n' | wherefore uci

A GUI needs no arguments: with none, and `uci` as its first line, wherefore speaks UCI.")]
pub(super) struct Args {
    #[command(flatten)]
    patterns: PatternArgs,
    #[command(flatten)]
    recall: RecallArgs,
}

/// Whether the first line of standard input is `uci`.
pub(super) fn is_greeted() -> bool {
    next_line(&mut io::stdin().lock())
        .is_some_and(|line| Command::read(&line, &mut Vec::new()) == Some(Command::Uci))
}

/// Answers a greeting that [`is_greeted`] has read, and goes on from there.
pub(super) fn run_greeted() -> Result<Status, Failure> {
    serve(Args::default(), Some("uci".to_owned()))
}

pub(super) fn run(args: Args) -> Result<Status, Failure> {
    serve(args, None)
}

fn serve(args: Args, first_line: Option<String>) -> Result<Status, Failure> {
    let engine = Engine::new(Settings::new(args.patterns, args.recall))?;
    let (jobs, queue) = mpsc::channel();
    let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || engine.work(queue));
    let worker = worker.map_err(Failure::Spawn)?;
    let listener = Listener { jobs, worker: worker.thread().clone(), searches: Vec::new() };

    // A signal is as good as `quit`, so that the memory is saved.
    let interrupted = Arc::<AtomicBool>::default();
    interrupts::catch(&interrupted);
    let is_interrupted = || interrupted.load(Ordering::Relaxed);
    let pipe = Pipe::new(Box::new(io::stdin()), interrupted.clone()).map_err(Failure::Spawn)?;
    let mut input = BufReader::new(pipe);
    let lines = first_line.into_iter().chain(std::iter::from_fn(|| next_line(&mut input)));
    let searches = listener.listen(lines.take_while(|_| !is_interrupted()));
    while !is_interrupted() && searches.iter().any(|search| !search.is_stopped()) && !worker.is_finished() {
        thread::sleep(POLL_INTERVAL);
    }
    searches.iter().for_each(|search| search.stop.store(true, Ordering::SeqCst));
    worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
    Ok(if is_interrupted() { Status::Interrupted } else { Status::Success })
}

struct Listener {
    jobs: mpsc::Sender<Job>,
    worker: Thread,
    /// Those that have not sent their move yet.
    searches: Vec<Arc<Signals>>,
}

impl Listener {
    /// Where the input ends without `quit`, as a script's does, searches that have a limit still reach it.
    /// Those are given back.
    fn listen(mut self, lines: impl Iterator<Item = String>) -> Vec<Arc<Signals>> {
        for line in lines {
            let mut complaints = Vec::new();
            let command = Command::read(&line, &mut complaints);
            complaints.iter().for_each(complain);
            self.searches.retain(|search| !search.is_answered.load(Ordering::SeqCst));
            let job = match command {
                Some(Command::Quit) => {
                    self.stop(|_| true);
                    break;
                }
                Some(command) => self.route(command),
                None => None,
            };
            if job.is_some_and(|job| self.jobs.send(job).is_err()) {
                break;
            }
        }
        self.stop_endless();
        self.searches
    }

    /// Deals with a command that cannot wait, or gives the job that it makes for the engine.
    fn route(&mut self, command: Command) -> Option<Job> {
        match command {
            Command::Stop => self.stop(|_| true),
            Command::PonderHit => {
                self.searches.iter().for_each(|search| search.hit());
                self.worker.unpark();
            }
            Command::IsReady if !self.searches.is_empty() => say("readyok"),
            Command::Go(go) => {
                self.stop_endless();
                let signals = Signals::new(&go);
                self.searches.push(Arc::clone(&signals));
                return Some(Job::Search(go, signals));
            }
            command => return Some(Job::Command(command)),
        }
        None
    }

    fn stop_endless(&self) {
        self.stop(|search| search.hold.load(Ordering::SeqCst));
    }

    fn stop(&self, is_chosen: impl Fn(&Signals) -> bool) {
        for search in self.searches.iter().filter(|search| is_chosen(search)) {
            search.stop.store(true, Ordering::SeqCst);
        }
        self.worker.unpark();
    }
}

/// None at the end of the input. A line that is too long is reported, and reads as empty.
fn next_line(input: &mut impl BufRead) -> Option<String> {
    let mut bytes = Vec::new();
    input.by_ref().take(LINE_BYTES + 1).read_until(b'\n', &mut bytes).ok().filter(|&length| length > 0)?;
    if bytes.len() as u64 > LINE_BYTES && !bytes.ends_with(b"\n") {
        complain(format_args!("a line of over {} MiB was ignored", LINE_BYTES >> 20));
        return input.skip_until(b'\n').ok().map(|_| String::new());
    }
    Some(String::from_utf8_lossy(&bytes).into_owned())
}

/// Sends one line, whatever it quotes.
fn say(line: impl Display) {
    // A GUI that has gone closes our input too, which ends the session.
    let _ = io::stdout().write_all(format!("{}\n", printable(&line.to_string())).as_bytes());
}

fn inform(text: impl Display) {
    text.to_string().lines().for_each(|line| say(format_args!("info string {line}")));
}

fn complain(error: impl Display) {
    let message = error.to_string();
    inform(format_args!("error: {}", message.strip_prefix("error: ").unwrap_or(&message)));
}

/// Reads a line as the engine would, short of opening files and searching.
#[cfg(fuzzing)]
pub(super) fn rehearse(line: &str) {
    use shakmaty::{CastlingMode, Color};

    match Command::read(line, &mut Vec::new()) {
        Some(Command::Position { fen, moves }) => {
            for mode in [CastlingMode::Standard, CastlingMode::Chess960] {
                let _ = engine::set_up(&fen, &moves, mode, drop).map(|position| position.to_string());
            }
        }
        Some(Command::Go(go)) => _ = budget::Budget::new(&go, Color::White, Duration::from_millis(30)),
        Some(Command::SetOption { name, value }) => {
            _ = Settings::new(PatternArgs::default(), RecallArgs::default()).set(&name, &value);
        }
        _ => {}
    }
}
