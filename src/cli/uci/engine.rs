//! The engine's state, and the commands that change it. They run one at a time, in the order received.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Instant;

use shakmaty::{CastlingMode, Position as _};

use super::command::{Command, Go};
use super::meter::Meter;
use super::settings::{Settings, Stale};
use super::signals::Signals;
use super::think::Thought;
use super::{complain, say};
use crate::board::text::read_fen;
use crate::cli::failure::Failure;
use crate::cli::threads::Threads;
use crate::search::Table;
use crate::{MoveError, Position, PositionError, Reasoner};

pub(super) enum Job {
    Command(Command),
    Search(Box<Go>, Arc<Signals>),
}

#[derive(Debug, thiserror::Error)]
pub(super) enum BadPosition {
    #[error(transparent)]
    Fen(#[from] PositionError),
    #[error("move {0} of the list: {1}")]
    Move(usize, MoveError),
}

#[derive(Debug, thiserror::Error)]
#[error("there is not so much memory, so `Hash` stays as it was; choose less")]
struct NoMemory;

pub(super) struct Engine {
    settings: Settings,
    reasoner: Reasoner,
    table: Table,
    threads: Threads,
    /// None after a bad `position`: a move for an earlier position would pass for an answer.
    position: Option<Position>,
    /// When the last move was sent.
    answered: Instant,
}

impl Engine {
    pub(super) fn new(settings: Settings) -> Result<Self, Failure> {
        Ok(Self {
            reasoner: Reasoner::new(&settings.patterns.load()?).with_recall(&settings.recall.open()?),
            table: Table::with_mebibytes(settings.table_mebibytes()),
            threads: Threads::new(settings.threads)?,
            position: Some(Position::default()),
            answered: Instant::now(),
            settings,
        })
    }

    pub(super) fn work(mut self, jobs: impl IntoIterator<Item = Job>) -> Result<(), Failure> {
        for job in jobs {
            match job {
                Job::Search(go, signals) => self.search(&go, &signals),
                Job::Command(command) => self.obey(command).unwrap_or_else(complain),
            }
        }
        self.reasoner.recall.save().map_err(Failure::unusable)
    }

    fn obey(&mut self, command: Command) -> Result<(), Failure> {
        match command {
            Command::Uci => {
                say(concat!("id name wherefore ", env!("CARGO_PKG_VERSION")));
                say("id author the wherefore maintainers");
                self.settings.declarations().iter().for_each(say);
                say("uciok");
            }
            Command::IsReady => say("readyok"),
            Command::SetOption { name, value } => {
                // An option that cannot be used leaves everything as it was.
                let mut settings = self.settings.clone();
                let stale = settings.set(&name, &value).map_err(Failure::unusable)?;
                self.renew(stale, settings)?;
            }
            Command::NewGame => {
                self.table.clear();
                if self.settings.recall.memory.is_some() {
                    self.renew(Stale::Recall, self.settings.clone())?;
                }
            }
            Command::Position { fen, moves } => {
                self.position = None;
                let mode = CastlingMode::from_chess960(self.settings.chess960);
                self.position = Some(set_up(&fen, &moves, mode, complain).map_err(Failure::unusable)?);
            }
            Command::Go(_) | Command::Stop | Command::PonderHit | Command::Quit => {}
        }
        Ok(())
    }

    fn renew(&mut self, stale: Stale, settings: Settings) -> Result<(), Failure> {
        match stale {
            Stale::Nothing => {}
            Stale::Table => {
                let table = Table::try_with_mebibytes(settings.table_mebibytes());
                self.table = table.map_err(|_| Failure::unusable(NoMemory))?;
            }
            Stale::Threads => self.threads = Threads::new(settings.threads)?,
            Stale::Patterns => {
                self.reasoner = Reasoner::new(&settings.patterns.load()?).with_recall(&self.reasoner.recall)
            }
            Stale::Recall => {
                self.reasoner.recall.save().unwrap_or_else(complain);
                self.reasoner.recall = settings.recall.open()?;
            }
        }
        self.settings = settings;
        Ok(())
    }

    fn search(&mut self, go: &Go, signals: &Signals) {
        // The clock runs from `go`, but a script's searches each get their own time.
        let start = signals.received.max(self.answered);
        let answer = match &self.position {
            Some(position) => {
                let meter = Meter::new(&self.settings, position, go, signals, start);
                Thought::new(&mut self.reasoner, &mut self.table, &self.threads, &self.settings, go, &meter)
                    .choose()
            }
            None => {
                complain("the last `position` was refused, so there is nothing to search; send another");
                None
            }
        };
        signals.wait_for_release();
        signals.is_answered.store(true, Ordering::SeqCst);
        say(format_args!("bestmove {}", answer.as_deref().unwrap_or("(none)")));
        self.answered = Instant::now();
    }
}

/// The position after the moves, with those as its past. What the FEN had to give up goes to `warn`.
pub(super) fn set_up(
    fen: &str,
    moves: &[String],
    mode: CastlingMode,
    warn: impl Fn(String),
) -> Result<Position, BadPosition> {
    let mut warnings = Vec::new();
    let mut position = Position::new(read_fen(fen, mode, &mut warnings)?);
    warnings.iter().map(ToString::to_string).for_each(warn);
    for (index, text) in moves.iter().enumerate() {
        // A GUI sends the null move to ask what is threatened.
        match (text == "0000").then(|| position.chess().clone().swap_turn().ok()).flatten() {
            Some(passed) => position = Position::new(passed),
            _ => position.play(text).map_err(|error| BadPosition::Move(index + 1, error))?,
        }
    }
    Ok(position)
}
