//! `--engine`: a UCI engine as a second opinion.

use std::io::{self, BufRead as _, BufReader, Read as _, Write as _};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use shakmaty::{Chess, Move, Position as _};

use super::failure::{Failure, Severity, Status};
use super::knowledge::parse_time;
use crate::board::text::read_move;
use crate::input::Origin;
use crate::report::json::uci;
use crate::search::{Engine, EngineError, Evaluation, Opinion};
use crate::{Error, Position};

/// Where Debian puts chess engines, which is not on every account's PATH.
const GAMES_FOLDER: &str = "/usr/games";
/// A longer line of an engine's is read in pieces, and so many may wait to be read.
const LINE_BYTES: u64 = 1 << 16;
const WAITING_LINES: usize = 64;

#[derive(Clone, Debug, Default, clap::Args)]
pub(super) struct EngineArgs {
    /// A UCI engine, such as stockfish, to give a second opinion; it never makes a claim
    #[arg(long, value_name = "PATH")]
    engine: Option<PathBuf>,
    /// The longest wait for one answer of the engine
    #[arg(long, value_name = "TIME", value_parser = parse_time, default_value = "60s", requires = "engine")]
    engine_wait: Duration,
}

impl EngineArgs {
    /// Starts the engine, if one is named, so that a bad name is refused before any work.
    pub(super) fn start(&self) -> Result<Engines, Failure> {
        let first = self.launch().transpose().map_err(Failure::unusable)?;
        Ok(Engines {
            args: self.clone(),
            idle: Mutex::new(first.into_iter().collect()),
            failure: OnceLock::new(),
        })
    }

    /// Every file that the engine's name may stand for, so that no output replaces it.
    pub(super) fn files(&self) -> Vec<PathBuf> {
        let Some(program) = &self.engine else { return Vec::new() };
        let path = std::env::var_os("PATH").unwrap_or_default();
        let folders = std::env::split_paths(&path).chain([PathBuf::new(), GAMES_FOLDER.into()]);
        folders.map(|folder| folder.join(program)).filter(|file| file.is_file()).collect()
    }

    fn launch(&self) -> Option<Result<UciEngine, EngineError>> {
        self.engine.as_deref().map(|program| UciEngine::start(program, self.engine_wait))
    }
}

/// A process of the engine for each job. Once one has failed, the work goes on without any.
#[derive(Default)]
pub(super) struct Engines {
    args: EngineArgs,
    idle: Mutex<Vec<UciEngine>>,
    failure: OnceLock<String>,
}

impl Engines {
    /// Does one record's work with the engine or, where there is none or it fails, without.
    pub(super) fn consult<T>(
        &self,
        origin: &Origin,
        mut work: impl FnMut(Option<&mut dyn Engine>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        if self.failure.get().is_some() {
            return work(None);
        }
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let waiting = idle().pop();
        let Some(engine) = waiting.map(Ok).or_else(|| self.args.launch()) else { return work(None) };
        match engine.map_err(Error::from).and_then(|mut engine| Ok((work(Some(&mut engine))?, engine))) {
            Ok((done, engine)) => {
                idle().push(engine);
                Ok(done)
            }
            Err(Error::Engine(error)) => {
                if self.failure.set(origin.to_string()).is_ok() {
                    Severity::Error.print(format_args!("{origin}: {error}"));
                }
                work(None)
            }
            Err(other) => Err(other),
        }
    }

    /// How a run ends, once its output is complete.
    pub(super) fn finish(self, status: Status) -> Result<Status, Failure> {
        self.failure.into_inner().map_or(Ok(status), |origin| {
            let message =
                format!("the engine failed at {origin}; from there on the work was done without it");
            Err(Failure::unusable(EngineError::new(message)))
        })
    }
}

/// A process that is ended when it is dropped.
pub(super) struct Running(pub(super) Child);

impl Running {
    /// Starts an engine with pipes to talk to it.
    pub(super) fn start(program: &Path) -> io::Result<Self> {
        let spawn = |path: &Path| Command::new(path).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        spawn(program).or_else(|error| spawn(&Path::new(GAMES_FOLDER).join(program)).or(Err(error))).map(Self)
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        // It may have ended by itself.
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

struct UciEngine {
    name: String,
    input: ChildStdin,
    lines: Receiver<String>,
    wait: Duration,
    is_new_game: bool,
    _process: Running,
}

impl UciEngine {
    fn start(program: &Path, wait: Duration) -> Result<Self, EngineError> {
        let name = program.display().to_string();
        let unstarted =
            |error| EngineError::new(format!("cannot start {name}: {error}; install it, or give its path"));
        let mut process = Running::start(program).map_err(unstarted)?;
        let pipes = process.0.stdin.take().zip(process.0.stdout.take());
        let (input, output) = pipes.ok_or_else(|| unstarted(io::ErrorKind::BrokenPipe.into()))?;
        let (mut output, (sender, lines)) = (BufReader::new(output), mpsc::sync_channel(WAITING_LINES));
        let read = move || {
            let mut line = Vec::new();
            while output.by_ref().take(LINE_BYTES).read_until(b'\n', &mut line).is_ok_and(|bytes| bytes > 0)
                && sender.send(String::from_utf8_lossy(&line).into_owned()).is_ok()
            {
                line.clear();
            }
        };
        std::thread::Builder::new().spawn(read).map_err(unstarted)?;
        let mut engine = Self { name, input, lines, wait, is_new_game: true, _process: process };
        match engine.ask("uci\n", "uciok", |_| {}) {
            Ok(_) => Ok(engine),
            Err(_) => Err(EngineError::new(format!(
                "{} does not answer `uci` with `uciok`; name a UCI engine",
                engine.name
            ))),
        }
    }

    /// Sends commands, and gives the line that starts with `last`. The lines before it go to `hear`.
    fn ask(&mut self, commands: &str, last: &str, mut hear: impl FnMut(&str)) -> Result<String, EngineError> {
        let (name, wait, start) = (&self.name, self.wait, Instant::now());
        let stopped = || EngineError::new(format!("the engine {name} has stopped"));
        self.input.write_all(commands.as_bytes()).map_err(|_| stopped())?;
        while let Some(left) = wait.checked_sub(start.elapsed()) {
            match self.lines.recv_timeout(left) {
                Ok(line) if line.trim_start().starts_with(last) => return Ok(line),
                Ok(line) => hear(&line),
                Err(RecvTimeoutError::Disconnected) => return Err(stopped()),
                Err(RecvTimeoutError::Timeout) => break,
            }
        }
        Err(EngineError::new(format!(
            "the engine {name} gave no answer in {wait:?}; raise --engine-wait, or lower --nodes"
        )))
    }
}

impl Engine for UciEngine {
    fn assess(&mut self, position: &Position, moves: &[Move], nodes: u64) -> Result<Opinion, EngineError> {
        let chess = position.chess();
        if std::mem::take(&mut self.is_new_game) {
            let is_960 = chess.castles().mode().is_chess960();
            self.ask(
                &format!("setoption name UCI_Chess960 value {is_960}\nucinewgame\nisready\n"),
                "readyok",
                |_| {},
            )?;
        }
        let mut go = format!("{}\ngo nodes {nodes}", set_up(position));
        if moves.len() < chess.legal_moves().len() {
            go = moves.iter().fold(go + " searchmoves", |go, &play| go + " " + &uci(chess, play));
        }
        let mut latest = None;
        let answer =
            self.ask(&(go + "\n"), "bestmove", |line| latest = read_info(chess, line).or(latest.take()))?;
        let best = word_after(&answer, "bestmove").and_then(|best| read_move(chess, best).ok());
        let fault = match (best.filter(|best| moves.contains(best)), latest) {
            (Some(best), Some(opinion)) if opinion.line.first() == Some(&best) => return Ok(opinion),
            (Some(best), Some(opinion)) => return Ok(Opinion::new(opinion.evaluation, vec![best])),
            (Some(_), None) => "gave no score",
            (None, _) => "named none of the moves that it was asked about",
        };
        let advice = "it must report a score and obey `searchmoves`";
        Err(EngineError::new(format!("the engine {} {fault} in {position}; {advice}", self.name)))
    }

    fn forget(&mut self) {
        self.is_new_game = true;
    }
}

/// The `position` command, with the moves that a repetition could depend on.
fn set_up(position: &Position) -> String {
    let course: Vec<_> = position.history().iter().chain([position.chess()]).collect();
    let step = |pair: &[&Chess]| {
        let leads_on =
            |&play: &Move| pair[0].clone().play(play).is_ok_and(|next| next.board() == pair[1].board());
        pair[0].legal_moves().into_iter().find(leads_on).map(|play| uci(pair[0], play))
    };
    match course.windows(2).map(step).collect::<Option<Vec<_>>>().filter(|moves| !moves.is_empty()) {
        Some(moves) => format!("position fen {} moves {}", Position::new(course[0].clone()), moves.join(" ")),
        None => format!("position fen {position}"),
    }
}

/// The opinion in an `info` line about the best move.
fn read_info(chess: &Chess, line: &str) -> Option<Opinion> {
    if word_after(line, "info")? == "string" || word_after(line, "multipv").is_some_and(|rank| rank != "1") {
        return None;
    }
    let evaluation = match word_after(line, "score")? {
        "cp" => Evaluation::Centipawns(word_after(line, "cp")?.parse().ok()?),
        _ => Evaluation::Mate(word_after(line, "mate")?.parse().ok()?),
    };
    let mut chess = chess.clone();
    let words = line.split_whitespace().skip_while(|&word| word != "pv").skip(1);
    let moves =
        words.map_while(|word| read_move(&chess, word).ok().inspect(|&play| chess.play_unchecked(play)));
    Some(Opinion::new(evaluation, moves.collect()))
}

pub(super) fn word_after<'l>(line: &'l str, word: &str) -> Option<&'l str> {
    line.split_whitespace().skip_while(|other| *other != word).nth(1)
}
