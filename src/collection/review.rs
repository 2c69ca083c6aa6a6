//! A game with its tactics, and the ways to write it.

use serde::{Serialize, Serializer};
use shakmaty::{Chess, Move, Position as _};

use super::provenance::{self, Provenance};
use crate::explain::numbered;
use crate::input::{Game, Note, Variation};
use crate::report::json::{Version, uci};
use crate::report::{game, text};
use crate::{Position, Solution};

/// PGN's numbers for `!` and `?`, and for all six marks of a move's merit.
const GOOD: u8 = 1;
const POOR: u8 = 2;
const MERITS: std::ops::RangeInclusive<u8> = 1..=6;

/// A game with the tactics that were played, missed and allowed in it.
#[derive(Clone, Debug)]
pub struct Review {
    pub(super) game: Game,
    pub(super) tactics: Vec<Tactic>,
}

/// A tactic that the side to move had.
#[derive(Clone, Debug)]
pub struct Tactic {
    pub(super) ply: usize,
    pub(super) position: Position,
    pub(super) played: Option<Move>,
    pub(super) solution: Solution,
    pub(super) fate: Fate,
    pub(super) slip: Option<Slip>,
}

/// The opponent's move that allowed a tactic, and one after which no such tactic is found.
#[derive(Clone, Debug)]
pub(super) struct Slip {
    pub(super) position: Chess,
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
    fn word(self) -> &'static str {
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

    fn numbered_move(&self) -> String {
        numbered(self.position.chess(), self.played)
    }

    /// What to say of the move that allowed it.
    fn blame(&self, slip: &Slip) -> String {
        let play = numbered(self.position.chess(), [self.solution.play()]);
        format!("Allows {play}; nothing like it is found after {}.", numbered(&slip.position, [slip.safer]))
    }
}

impl Slip {
    fn numbered_move(&self) -> String {
        numbered(&self.position, [self.played])
    }
}

impl Review {
    /// The game, as it was given.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Its tactics, in their order.
    pub fn tactics(&self) -> &[Tactic] {
        &self.tactics
    }

    /// A heading, and a paragraph for each tactic.
    pub fn text(&self) -> String {
        let paragraph =
            |play: String, word, words: &str| text::wrapped(&format!("  {play:<13} {word:<8}"), words);
        let mut page = self.heading() + "\n";
        for tactic in &self.tactics {
            if let Some(slip) = &tactic.slip {
                page += &paragraph(slip.numbered_move(), "allowed", &tactic.blame(slip));
            }
            page += &paragraph(tactic.numbered_move(), tactic.fate.word(), tactic.solution.explanation());
        }
        page + if self.tactics.is_empty() { "  No tactic found.\n\n" } else { "\n" }
    }

    /// The game as it was, with comments, marks and variations added.
    pub fn pgn(&self) -> String {
        let mut game = self.game.clone();
        let line = &mut game.main_line;
        for tactic in &self.tactics {
            let &Tactic { ply, ref solution, fate, .. } = tactic;
            if let Some(slip) = &tactic.slip {
                mark(line, ply - 1, POOR);
                line.comment(ply, &tactic.blame(slip));
            }
            match fate {
                Fate::Played => {
                    // Taking what was left to be taken earns no praise.
                    if solution.pv.len() > 1 {
                        mark(line, ply, GOOD);
                    }
                    line.comment(ply + 1, solution.explanation());
                }
                Fate::Missed => {
                    mark(line, ply, POOR);
                    line.comment(ply + 1, &format!("Missed: {}", solution.explanation()));
                    line.plies[ply].notes.push(Note::Variation(Variation::plain(&solution.pv)));
                }
                Fate::Open => line.comment(ply, solution.explanation()),
            }
        }
        game::write(&game)
    }

    pub(super) fn heading(&self) -> String {
        format!("Game {} ({})", self.game.origin.game.unwrap_or(1), provenance::title(&self.game))
    }
}

/// Marks a move's merit, unless it already has such a mark.
fn mark(line: &mut Variation, ply: usize, glyph: u8) {
    let notes = &mut line.plies[ply].notes;
    if !notes.iter().any(|note| matches!(note, Note::Glyph(known) if MERITS.contains(known))) {
        notes.insert(0, Note::Glyph(glyph));
    }
}

impl Serialize for Review {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<'a> {
            format: Version,
            #[serde(flatten)]
            provenance: Provenance<'a>,
            tactics: &'a [Tactic],
        }
        Fields { format: Version, provenance: (&self.game).into(), tactics: &self.tactics }
            .serialize(serializer)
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
