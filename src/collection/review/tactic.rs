//! A tactic in a game, and what became of it.

use serde::{Serialize, Serializer};
use shakmaty::{Move, Position as _};

use crate::explain::{Line, Statement, numbered, words};
use crate::report::json::uci;
use crate::{Position, Solution};

/// A tactic that the side to move had.
#[derive(Clone, Debug)]
pub struct Tactic {
    pub(super) ply: usize,
    pub(super) position: Position,
    pub(super) played: Option<Move>,
    pub(super) solution: Solution,
    pub(super) fate: Fate,
    pub(super) slip: Option<Slip>,
    /// Whether it was played, is a combination, and is the best move.
    pub(super) is_praised: bool,
    /// Whether it was played or left open, and changed the game or ended it.
    pub(super) is_notable: bool,
}

/// The opponent's error that allowed a tactic, and one after which no such tactic is found.
#[derive(Clone, Debug)]
pub(super) struct Slip {
    pub(super) played: Move,
    pub(super) safer: Move,
}

/// What became of a tactic in the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fate {
    /// The move played does as well as the best, or nearly.
    Played,
    /// The move played is not shown to do as well.
    Missed,
    /// The game ends here, or goes on with a null move.
    Open,
}

impl Fate {
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Played => "played",
            Self::Missed => "missed",
            Self::Open => "open",
        }
    }
}

impl Tactic {
    /// How many moves of either side come before it in the game.
    pub fn ply(&self) -> usize {
        self.ply
    }

    /// The position in which it could be played.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The move that the game went on with.
    pub fn played(&self) -> Option<Move> {
        self.played
    }

    /// The tactic. Where it was played, this starts with the move played.
    pub fn solution(&self) -> &Solution {
        &self.solution
    }

    /// Whether it was played.
    pub fn fate(&self) -> Fate {
        self.fate
    }

    /// A move that the opponent could just have played, after which no such tactic is found.
    pub fn avoided_by(&self) -> Option<Move> {
        self.slip.as_ref().map(|slip| slip.safer)
    }

    /// Takes the `!` out of the explanation of a move that was played and has not earned it.
    pub(super) fn take_back_praise(&mut self) {
        if self.fate == Fate::Played && !self.is_praised {
            let story = &mut self.solution.story;
            let (line, grounds) =
                (Line::new(&self.position).along(&story.lines[0][..1]), story.explanation.grounds());
            let words = words![line.numbered(0), " ", story.outcome.as_str(), "."];
            let plain = story.explanation.statements().first().map(|it| Statement { words, ..it.clone() });
            story.explanation = plain.into_iter().chain(grounds).collect();
        }
    }

    /// The move played or, at the end of the game, the tactic's.
    pub(crate) fn numbered_move(&self) -> String {
        numbered(self.position.chess(), self.played.or(Some(self.solution.play())))
    }
}

impl Serialize for Tactic {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<'a> {
            ply: usize,
            side: &'static str,
            status: &'static str,
            played: Option<String>,
            allowed_by: Option<String>,
            avoided_by: Option<String>,
            #[serde(flatten)]
            solution: &'a Solution,
        }
        let chess = self.position.chess();
        let fields = Fields {
            ply: self.ply,
            side: chess.turn().fold_wb("white", "black"),
            status: self.fate.word(),
            played: self.played.map(|play| uci(chess, play)),
            allowed_by: self.slip.as_ref().map(|slip| uci(chess, slip.played)),
            avoided_by: self.avoided_by().map(|play| uci(chess, play)),
            solution: &self.solution,
        };
        fields.serialize(serializer)
    }
}
