//! The fields of a request. Each endpoint reads those that it needs.

use std::time::Duration;

use serde::Deserialize;
use shakmaty::{CastlingMode, Chess, Move, Position as _};

use crate::board::text::{read_fen, read_move};
use crate::cli::knowledge::clock;
use crate::cli::serve::limits::{self, Limits};
use crate::cli::serve::problem::Problem;
use crate::input::{Game, Reader, Record, about_fen};
use crate::{HintLevel, Options, Position};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Goal {
    #[default]
    Best,
    Mate,
}

/// A misspelt field is refused, since passing over it would answer another question.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "an object, such as {\"fen\": \"...\"}")]
pub(in crate::cli::serve) struct Request {
    fen: Option<String>,
    /// Played from `fen`, to reach the position.
    pub(super) moves: Vec<String>,
    #[serde(rename = "move")]
    play: Option<String>,
    /// A puzzle's answer, from the position.
    line: Vec<String>,
    /// First moves that a puzzle's key also accepts, and those that it rejects.
    pub(super) bm: Vec<String>,
    pub(super) am: Vec<String>,
    pub(super) pgn: Option<String>,
    pub(super) rules: Option<String>,
    pub(super) name: Option<String>,
    level: Option<u64>,
    goal: Goal,
    nodes: Option<u64>,
    millis: Option<u64>,
    pub(super) proof: bool,
    pub(super) view: bool,
}

fn within(field: &'static str, value: Option<u64>, least: u64, most: u64) -> Result<(), Problem> {
    match value {
        Some(value) if !(least..=most).contains(&value) => Err(Problem::Range { field, least, most }),
        _ => Ok(()),
    }
}

fn check_length(plies: usize) -> Result<(), Problem> {
    match plies {
        0..=limits::PLIES => Ok(()),
        _ => Err(Problem::unusable(format_args!("that is over {} half-moves; send fewer", limits::PLIES))),
    }
}

impl Request {
    pub(super) fn read(body: &[u8], limits: Limits) -> Result<Self, Problem> {
        let request: Self = serde_json::from_slice(body)?;
        within("nodes", request.nodes, 1, limits.nodes)?;
        within("millis", request.millis, 1, limits.time.as_millis().try_into().unwrap_or(u64::MAX))?;
        within("level", request.level, 1, HintLevel::ALL.len() as u64)?;
        check_length(request.moves.len() + request.line.len() + request.bm.len() + request.am.len())?;
        if request.rules.as_ref().is_some_and(|rules| rules.len() > limits::RULES_BYTES) {
            let most = limits::RULES_BYTES >> 10;
            return Err(Problem::unusable(format_args!(
                "the rules are over {most} KiB; use --patterns for them"
            )));
        }
        Ok(request)
    }

    /// As on the command line, a time with no nodes lifts the usual limit on nodes.
    pub(super) fn options(&self, usual: Options, limits: Limits) -> Options {
        let nodes = self.nodes.or(self.millis.map(|_| limits.nodes)).unwrap_or(usual.nodes.min(limits.nodes));
        let options = usual.nodes(nodes).mate_only(self.goal == Goal::Mate);
        self.millis
            .into_iter()
            .fold(options, |options, millis| options.time(Duration::from_millis(millis), clock))
    }

    /// The position of `fen`, before `moves`.
    pub(super) fn start(&self) -> Result<Record, Problem> {
        let (fen, mut warnings) = (self.fen.as_ref().ok_or(Problem::Missing("fen"))?, Vec::new());
        let chess = about_fen(&mut warnings, |found| read_fen(fen, CastlingMode::Standard, found));
        Ok(Record { warnings, ..Position::new(chess.map_err(Problem::unusable)?).into() })
    }

    /// The position that is asked about.
    pub(super) fn record(&self) -> Result<Record, Problem> {
        let mut record = self.start()?;
        self.moves.iter().try_for_each(|play| record.position.play(play)).map_err(Problem::unusable)?;
        Ok(record)
    }

    pub(super) fn play(&self, chess: &Chess) -> Result<Move, Problem> {
        read_move(chess, self.play.as_ref().ok_or(Problem::Missing("move"))?).map_err(Problem::unusable)
    }

    pub(super) fn line(&self, chess: &Chess) -> Result<Vec<Move>, Problem> {
        let mut chess = chess.clone();
        let play = |text: &String| read_move(&chess, text).inspect(|&play| chess.play_unchecked(play));
        self.line.iter().map(play).collect::<Result<_, _>>().map_err(Problem::unusable)
    }

    pub(super) fn level(&self) -> HintLevel {
        HintLevel::ALL[self.level.map_or(0, |level| level as usize - 1)]
    }

    /// The one game of `pgn`.
    pub(super) fn game(&self) -> Result<Game, Problem> {
        let pgn = self.pgn.as_ref().ok_or(Problem::Missing("pgn"))?;
        let mut games = Reader::new("PGN", pgn.as_bytes()).games();
        let game = games.next().ok_or_else(|| Problem::unusable("`pgn` holds no game; give one"))?;
        let game = game.map_err(Problem::unusable)?;
        if games.next().is_some() {
            return Err(Problem::unusable("`pgn` holds several games; send one at a time"));
        }
        check_length(game.main_line.plies.len()).map(|()| game)
    }
}
