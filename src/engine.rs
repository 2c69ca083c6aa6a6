//! The client for a UCI engine, which can stand in for the critic. Unlike the rest of the library it starts a
//! process and a thread, and reads a clock.

use std::io::{self, BufRead as _, BufReader, Read as _, Write as _};
use std::path::Path;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use shakmaty::{Chess, Move, Position as _};

use crate::board::text::read_move;
use crate::report::json::uci;
use crate::search::{Engine, EngineError, Evaluation, Opinion};
use crate::{Options, Position};

/// Where Debian puts chess engines, which is not on every account's PATH.
pub(crate) const GAMES_FOLDER: &str = "/usr/games";
/// A longer line of an engine's is read in pieces, and so many may wait to be read.
const LINE_BYTES: u64 = 1 << 16;
const WAITING_LINES: usize = 64;
/// How soon an interruption is noticed while the engine is silent.
const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// A running engine. It is ended when it is dropped, with any process that it has started.
#[derive(Debug)]
pub struct UciEngine {
    program: String,
    /// What it calls itself.
    pub(crate) name: String,
    input: ChildStdin,
    /// Each line, with the moment at which it came.
    lines: Receiver<(String, Instant)>,
    wait: Duration,
    options: Options,
    _process: Process,
}

/// What an engine made of one position.
pub(crate) struct Reply {
    pub(crate) best: Option<Move>,
    /// Its last exact score and line or, where it gave none, its last bound.
    pub(crate) opinion: Option<Opinion>,
    pub(crate) nodes: u64,
    /// From `go` to `bestmove`.
    pub(crate) time: Duration,
}

#[derive(Debug)]
struct Process(Child);

impl Process {
    fn start(program: &Path) -> io::Result<Self> {
        let spawn = |path: &Path| {
            let mut command = Command::new(path);
            // In a group of its own it does not get the terminal's Ctrl-C, and its children can be ended with it.
            #[cfg(unix)]
            std::os::unix::process::CommandExt::process_group(&mut command, 0);
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()
        };
        spawn(program).or_else(|error| spawn(&Path::new(GAMES_FOLDER).join(program)).or(Err(error))).map(Self)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // It may have ended by itself.
        #[cfg(unix)]
        let _ = rustix::process::kill_process_group(
            rustix::process::Pid::from_child(&self.0),
            rustix::process::Signal::KILL,
        );
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

impl UciEngine {
    /// Starts a program, and gives it some options by name and value. `wait` is the longest wait for one answer.
    ///
    /// # Errors
    /// When it cannot be started, does not speak UCI, or has no option of such a name.
    pub fn start(program: &Path, options: &[(String, String)], wait: Duration) -> Result<Self, EngineError> {
        let shown = program.display().to_string();
        let unstarted =
            |error| EngineError::new(format!("cannot start {shown}: {error}; install it, or give its path"));
        let mut process = Process::start(program).map_err(unstarted)?;
        let pipes = process.0.stdin.take().zip(process.0.stdout.take());
        let (input, output) = pipes.ok_or_else(|| unstarted(io::ErrorKind::BrokenPipe.into()))?;
        let (mut output, (sender, lines)) = (BufReader::new(output), mpsc::sync_channel(WAITING_LINES));
        let read = move || {
            let mut line = Vec::new();
            while output.by_ref().take(LINE_BYTES).read_until(b'\n', &mut line).is_ok_and(|bytes| bytes > 0)
                && sender.send((String::from_utf8_lossy(&line).into_owned(), Instant::now())).is_ok()
            {
                line.clear();
            }
        };
        std::thread::Builder::new().spawn(read).map_err(unstarted)?;
        let (program, name) = (shown.clone(), shown.clone());
        let mut engine =
            Self { program, name, input, lines, wait, options: Options::default(), _process: process };
        let (mut name, mut known) = (None, Vec::new());
        let hear = |line: &str| {
            name = line.strip_prefix("id name ").map(|name| name.trim().to_owned()).or(name.take());
            let option = line.strip_prefix("option name ").and_then(|rest| rest.split_once(" type "));
            known.extend(option.map(|(name, _)| name.trim().to_lowercase()));
        };
        let not_uci =
            |_| EngineError::new(format!("{shown} does not answer `uci` with `uciok`; name a UCI engine"));
        engine.ask("uci\n", "uciok", hear).map_err(not_uci)?;
        engine.name = name.unwrap_or(shown.clone());
        for (name, value) in options {
            if !known.contains(&name.to_lowercase()) || value.contains(['\n', '\r']) {
                let message = format!(
                    "{shown} has no option {name:?} that takes {value:?}; it lists its options after `uci`"
                );
                return Err(EngineError::new(message));
            }
            engine.ask(&format!("setoption name {name} value {value}\nisready\n"), "readyok", |_| {})?;
        }
        Ok(engine)
    }

    /// From now on it gives up waiting when these options are interrupted. It must then be dropped.
    pub fn heed(&mut self, options: &Options) {
        self.options = options.clone();
    }

    /// Searches as in a new game, since some engines count earlier work towards their nodes. The time for that is
    /// not counted.
    pub(crate) fn search(&mut self, position: &Position, limits: &str) -> Result<Reply, EngineError> {
        let (chess, is_960) = (position.chess(), position.chess().castles().mode().is_chess960());
        let set_up = format!(
            "setoption name UCI_Chess960 value {is_960}\nucinewgame\n{}\nisready\n",
            set_up(position)
        );
        self.ask(&set_up, "readyok", |_| {})?;
        let (mut exact, mut bound, mut nodes, start) = (None, None, 0, Instant::now());
        let (answer, end) = self.ask(&format!("go {limits}\n"), "bestmove", |line| {
            let is_bound = line.split_whitespace().any(|word| matches!(word, "lowerbound" | "upperbound"));
            let latest = if is_bound { &mut bound } else { &mut exact };
            *latest = read_info(chess, line).or(latest.take());
            nodes = word_after(line, "nodes").and_then(|count| count.parse().ok()).unwrap_or(nodes);
        })?;
        let best = word_after(&answer, "bestmove").and_then(|best| read_move(chess, best).ok());
        Ok(Reply { best, opinion: exact.or(bound), nodes, time: end.saturating_duration_since(start) })
    }

    /// Sends commands, and gives the line that starts with `last`. The lines before it go to `hear`.
    fn ask(
        &mut self,
        commands: &str,
        last: &str,
        mut hear: impl FnMut(&str),
    ) -> Result<(String, Instant), EngineError> {
        let (name, wait, start) = (&self.program, self.wait, Instant::now());
        let stopped = || EngineError::new(format!("the engine {name} has stopped"));
        self.input.write_all(commands.as_bytes()).map_err(|_| stopped())?;
        while start.elapsed() < wait && !self.options.is_interrupted() {
            match self.lines.recv_timeout(POLL_INTERVAL) {
                Ok(line) if line.0.trim_start().starts_with(last) => return Ok(line),
                Ok((line, _)) => hear(&line),
                Err(RecvTimeoutError::Disconnected) => return Err(stopped()),
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
        let waited = start.elapsed().min(wait);
        Err(EngineError::new(format!(
            "the engine {name} gave no answer in {waited:.1?}; raise --engine-wait, or lower --nodes"
        )))
    }
}

impl Engine for UciEngine {
    fn assess(&mut self, position: &Position, moves: &[Move], nodes: u64) -> Result<Opinion, EngineError> {
        let (chess, mut limits) = (position.chess(), format!("nodes {nodes}"));
        if moves.len() < chess.legal_moves().len() {
            limits =
                moves.iter().fold(limits + " searchmoves", |limits, &play| limits + " " + &uci(chess, play));
        }
        let Reply { best, opinion, .. } = self.search(position, &limits)?;
        let fault = match (best.filter(|best| moves.contains(best)), opinion) {
            (Some(best), Some(opinion)) if opinion.line.first() == Some(&best) => return Ok(opinion),
            (Some(best), Some(opinion)) => return Ok(Opinion::new(opinion.evaluation, vec![best])),
            (Some(_), None) => "gave no score",
            (None, _) => "named none of the moves that it was asked about",
        };
        let advice = "it must report a score and obey `searchmoves`";
        Err(EngineError::new(format!("the engine {} {fault} in {position}; {advice}", self.program)))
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

fn word_after<'l>(line: &'l str, word: &str) -> Option<&'l str> {
    line.split_whitespace().skip_while(|other| *other != word).nth(1)
}
