//! Reads back a result that was saved as JSON, to replay its proof or to compare it.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use shakmaty::Move;

use super::claimed::{Claimed, Shown, Untruth};
use super::compare::Standing;
use crate::board::text::read_move;
use crate::input::Key;
use crate::reasoner::Resolution;
use crate::report::Mark;
use crate::report::json::FORMAT;
use crate::{Claim, MoveError, Options, Position, PositionError, Reasoner};

/// The JSON of one [`Report`](crate::report::Report), from this release or an earlier one.
#[derive(Clone, Debug)]
pub struct Saved<'a> {
    json: &'a str,
    heading: Heading,
}

#[derive(Clone, Debug, Default, Deserialize)]
struct Heading {
    format: Option<u32>,
    id: Option<String>,
}

/// Why a saved result cannot be read, or does not hold.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct SavedError(Defect);

#[derive(Debug, thiserror::Error)]
enum Defect {
    #[error("this is not a result of `solve --format json`: {0}")]
    Json(#[from] serde_json::Error),
    #[error("the result is in format {0}, and this release reads format {FORMAT}; upgrade wherefore")]
    Newer(u32),
    #[error("the result is solved, but has no `{0}`")]
    SolvedWithout(&'static str),
    #[error(transparent)]
    Position(#[from] PositionError),
    #[error(transparent)]
    Move(#[from] MoveError),
    #[error(transparent)]
    Untrue(#[from] Untruth),
}

impl<'a> Saved<'a> {
    /// Takes one line of a saved run. What is wrong with it shows when it is used.
    pub fn new(json: &'a str) -> Self {
        Self { json, heading: serde_json::from_str(json).unwrap_or_default() }
    }

    /// Its id, if that much can be read.
    pub fn id(&self) -> Option<&str> {
        self.heading.id.as_deref()
    }

    /// Replays its proof against every legal defence, and sees that its other fields agree with that.
    ///
    /// # Errors
    /// When it cannot be read, contradicts itself, or has a proof that is missing or flawed.
    pub fn check(&self) -> Result<Shown, SavedError> {
        self.parse().and_then(|result: Claimed| Ok(result.joined()?.check()?)).map_err(SavedError)
    }

    /// Checks it, and then tests what no replay can: a gain's horizon, by looking for counterplay again, and a
    /// tablebase claim, if the reasoner has the tables.
    ///
    /// # Errors
    /// As for [`check`](Self::check); when either test refutes the claim; and when the reasoner fails.
    pub fn audit(&self, reasoner: &mut Reasoner, options: &Options) -> Result<Shown, SavedError> {
        self.parse()
            .and_then(|result: Claimed| Ok(result.joined()?.audit(reasoner, options)?))
            .map_err(SavedError)
    }

    /// What matters of it to a [`Comparison`](super::Comparison).
    ///
    /// # Errors
    /// When it cannot be read.
    pub fn standing(&self) -> Result<Standing, SavedError> {
        self.parse().and_then(Scored::standing).map_err(SavedError)
    }

    fn parse<T: DeserializeOwned>(&self) -> Result<T, Defect> {
        match self.heading.format {
            Some(format) if format > FORMAT => Err(Defect::Newer(format)),
            _ => Ok(serde_json::from_str(self.json)?),
        }
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Expected {
    bm: Vec<String>,
    am: Vec<String>,
    dm: Option<i32>,
}

/// The fields of a result that bear on its mark.
#[derive(Deserialize)]
#[serde(expecting = "an object")]
struct Scored {
    id: Option<String>,
    line: Option<u64>,
    fen: Option<String>,
    status: Resolution,
    #[serde(rename = "move")]
    play: Option<String>,
    san: Option<String>,
    claim: Option<Claim>,
    #[serde(default)]
    themes: Vec<String>,
    #[serde(default)]
    expected: Expected,
    #[serde(default)]
    nodes: u64,
}

impl Scored {
    fn mark(&self) -> Result<Mark, Defect> {
        match self.status {
            Resolution::Solved => {}
            Resolution::Unknown | Resolution::Described => return Ok(Mark::Unknown),
            Resolution::GameOver => return Ok(Mark::GameOver),
            Resolution::Error => return Ok(Mark::Refused),
        }
        let position: Position = self.fen.as_deref().ok_or(Defect::SolvedWithout("fen"))?.parse()?;
        let read = |text: &String| read_move(position.chess(), text);
        let read_all = |texts: &[String]| texts.iter().map(read).collect::<Result<Vec<Move>, _>>();
        let Expected { bm, am, dm } = &self.expected;
        let key = Key { best: read_all(bm)?, avoid: read_all(am)?, mate: *dm, line: Vec::new() };
        let play = read(self.play.as_ref().ok_or(Defect::SolvedWithout("move"))?)?;
        Ok(Mark::of_move(&key, position.chess(), play, self.claim))
    }

    fn standing(self) -> Result<Standing, Defect> {
        let mark = self.mark()?;
        let name = self.id.or_else(|| self.fen.clone());
        Ok(Standing {
            name: name.unwrap_or_else(|| format!("line {}", self.line.unwrap_or_default())),
            fen: self.fen,
            mark,
            san: self.san.or(self.play),
            claim: self.claim,
            themes: self.themes,
            nodes: self.nodes,
        })
    }
}
