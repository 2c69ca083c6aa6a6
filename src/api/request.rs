//! The fields of a request. Each call reads those that it needs.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer};
use shakmaty::san::SanPlus;
use shakmaty::{CastlingMode, Chess, Move, Position as _};

use super::limits::Limits;
use super::problem::Problem;
use crate::board::text::{read_fen, read_move};
use crate::input::{Game, Moment, Reader, Record, about_fen};
use crate::{HintLevel, Position};

/// What to look for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Goal {
    /// Mate, else material, else a draw in a lost position.
    #[default]
    Best,
    /// Mate and nothing else.
    Mate,
}

/// A question. Each call reads the fields that it needs. Moves are in SAN or UCI notation.
///
/// In JSON a misspelt field is refused, since passing over it would answer another question.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "an object, such as {\"fen\": \"...\"}")]
#[non_exhaustive]
pub struct Request {
    /// The position before `moves`.
    pub fen: Option<String>,
    /// Played from `fen`, to reach the position.
    pub moves: Vec<String>,
    /// The move to judge; `move` in JSON. In a game, it is by default the one that was played.
    #[serde(rename = "move")]
    pub play: Option<String>,
    /// A puzzle's answer, from the position.
    pub line: Vec<String>,
    /// First moves that a puzzle's key also accepts.
    pub bm: Vec<String>,
    /// First moves that it rejects.
    pub am: Vec<String>,
    /// One game. Where there is no `fen`, it gives the position.
    pub pgn: Option<String>,
    /// The place in that game. By default it is the one that the number of `play` names, or else the end.
    #[serde(deserialize_with = "read_moment")]
    pub at: Option<Moment>,
    /// The text of a pattern file, in force for this request.
    pub rules: Option<String>,
    /// The name of a rule.
    pub name: Option<String>,
    /// Of a hint, from 1 to 4.
    pub level: Option<u64>,
    /// What to look for.
    pub goal: Goal,
    /// The most nodes for each position.
    pub nodes: Option<u64>,
    /// The most time for each position.
    pub millis: Option<u64>,
    /// Whether a solution's JSON has its proof.
    pub proof: bool,
    /// Whether the JSON has what the app draws.
    pub view: bool,
}

/// Takes a number as well as a text.
fn read_moment<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Moment>, D::Error> {
    let text = match serde_json::Value::deserialize(deserializer)? {
        serde_json::Value::Null => return Ok(None),
        serde_json::Value::String(text) => text,
        other => other.to_string(),
    };
    text.parse().map(Some).map_err(|error| D::Error::custom(format_args!("for `at`, {error}")))
}

fn within(field: &'static str, value: Option<u64>, least: u64, most: u64) -> Result<(), Problem> {
    match value {
        Some(value) if !(least..=most).contains(&value) => Err(Problem::Range { field, least, most }),
        _ => Ok(()),
    }
}

fn check_length(plies: usize) -> Result<(), Problem> {
    match plies {
        0..=Limits::PLIES => Ok(()),
        _ => Err(Problem::unusable(format_args!("that is over {} half-moves; send fewer", Limits::PLIES))),
    }
}

impl Request {
    /// Refuses one that is past a limit.
    pub(super) fn check(&self, limits: Limits) -> Result<(), Problem> {
        within("nodes", self.nodes, 1, limits.nodes)?;
        within("millis", self.millis, 1, limits.millis())?;
        within("level", self.level, 1, HintLevel::ALL.len() as u64)?;
        check_length(self.moves.len() + self.line.len() + self.bm.len() + self.am.len())?;
        if self.rules.as_ref().is_some_and(|rules| rules.len() > Limits::RULES_BYTES) {
            let most = Limits::RULES_BYTES >> 10;
            return Err(Problem::unusable(format_args!(
                "the rules are over {most} KiB; give them to the `wherefore` command with --patterns"
            )));
        }
        Ok(())
    }

    /// The position in `pgn`, and the move that was played there.
    fn in_game(&self) -> Result<(Record, Option<Move>), Problem> {
        let numbered = self.play.as_deref().filter(|_| self.moves.is_empty()).and_then(Moment::leading);
        self.given_game()?.at(self.at.or(numbered).unwrap_or(Moment::End)).map_err(Problem::unusable)
    }

    /// The position of `fen` or in `pgn`, before `moves`.
    pub(super) fn start(&self) -> Result<Record, Problem> {
        if self.fen.is_none() && self.pgn.is_some() {
            return Ok(self.in_game()?.0);
        }
        let (fen, mut warnings) = (self.fen.as_ref().ok_or(Problem::Missing("fen"))?, Vec::new());
        if self.at.is_some() {
            return Err(Problem::unusable("`at` is a place in a game; send `pgn` in place of `fen`"));
        }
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
        match &self.play {
            Some(text) => read_move(chess, text).map_err(Problem::unusable),
            None if self.fen.is_none() && self.moves.is_empty() => {
                self.in_game()?.1.ok_or(Problem::Missing("move"))
            }
            None => Err(Problem::Missing("move")),
        }
    }

    pub(super) fn line(&self, chess: &Chess) -> Result<Vec<Move>, Problem> {
        let mut chess = chess.clone();
        let play = |text: &String| read_move(&chess, text).inspect(|&play| chess.play_unchecked(play));
        self.line.iter().map(play).collect::<Result<_, _>>().map_err(Problem::unusable)
    }

    pub(super) fn level(&self) -> HintLevel {
        HintLevel::ALL[self.level.map_or(0, |level| level as usize - 1)]
    }

    /// The game of `pgn`, or that of `moves` from `fen`.
    pub(super) fn game(&self) -> Result<Game, Problem> {
        match (&self.pgn, &self.fen, self.moves.is_empty()) {
            (Some(_), _, false) => Err(Problem::unusable("a whole game takes no `moves`; add them to `pgn`")),
            (None, Some(_), true) => {
                Err(Problem::unusable("a position is no game; send `pgn`, or add `moves`"))
            }
            (None, Some(_), false) => {
                let start = self.start()?.position;
                let (mut chess, mut pgn) = (start.chess().clone(), format!("[FEN \"{start}\"]\n\n"));
                for text in &self.moves {
                    let play = read_move(&chess, text).map_err(Problem::unusable)?;
                    pgn += &format!("{} ", SanPlus::from_move_and_play_unchecked(&mut chess, play));
                }
                one_game(&(pgn + "*"))
            }
            _ => self.given_game(),
        }
    }

    fn given_game(&self) -> Result<Game, Problem> {
        one_game(self.pgn.as_ref().ok_or(Problem::Missing("pgn"))?)
    }
}

fn one_game(pgn: &str) -> Result<Game, Problem> {
    let mut games = Reader::new("PGN", pgn.as_bytes()).games();
    let game = games.next().ok_or_else(|| Problem::unusable("`pgn` holds no game; give one"))?;
    let game = game.map_err(Problem::unusable)?;
    if games.next().is_some() {
        return Err(Problem::unusable("`pgn` holds several games; send one at a time"));
    }
    check_length(game.main_line.plies.len()).map(|()| game)
}
