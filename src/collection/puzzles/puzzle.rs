//! A mined puzzle, and the ways to write it.

use std::sync::Arc;

use deunicode::deunicode;
use serde::{Serialize, Serializer};
use shakmaty::{Chess, Color, Move, Position as _};

use crate::board::Key;
use crate::collection::provenance::{self, Provenance};
use crate::input::{Game, LICHESS_COLUMNS, Variation};
use crate::report::json::{Version, uci};
use crate::report::{csv, epd, game};
use crate::{Claim, Position, Solution};

/// Lichess names the opening of a puzzle only before this move.
const OPENING_END: u32 = 20;

/// A tactic from a game, fit to be set: one move turns the game, and no other does.
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub(super) game: Arc<Game>,
    pub(super) ply: usize,
    pub(crate) key: Key,
    /// The position that the opponent's `last` move was played in.
    pub(super) before: Chess,
    pub(super) last: Move,
    pub(super) position: Position,
    pub(super) solution: Solution,
    pub(super) rating: u16,
}

impl Puzzle {
    /// It depends only on the position, so that the same puzzle from two games shares it.
    pub fn id(&self) -> String {
        // A spreadsheet would read bare hexadecimal digits such as `12e3` as a number.
        format!("w{:016x}", self.key.0)
    }

    /// How many moves of either side come before it in its game.
    pub fn ply(&self) -> usize {
        self.ply
    }

    /// The position to solve.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The answer. Its line ends where the point is made, and its themes are those of that line.
    pub fn solution(&self) -> &Solution {
        &self.solution
    }

    /// How hard it is, as an estimate on Lichess's scale.
    pub fn rating(&self) -> u16 {
        self.rating
    }

    /// Whether the game went on with a move that is not the answer.
    pub fn was_missed(&self) -> bool {
        let played = self.game.main_line.plies.get(self.ply).and_then(|ply| ply.played);
        played.is_some_and(|played| played != self.solution.play())
    }

    /// The line that goes before the first of the [`csv`](Self::csv) rows.
    pub fn csv_header() -> String {
        csv::row(b',', LICHESS_COLUMNS)
    }

    /// A row with the columns of the Lichess puzzle database.
    pub fn csv(&self) -> String {
        let solution = &self.solution;
        let before = Position::new(self.before.clone()).to_string();
        let moves = format!("{} {}", self.last_move(), solution.pv().join(" "));
        let mut themes = solution.themes().to_vec();
        themes.sort();
        let (source, opening) = (csv::inert(&self.source()), csv::inert(&self.opening_tags()));
        // A rating's deviation, and popularity, come from people solving a puzzle.
        let rating = self.rating.to_string();
        csv::row(
            b',',
            [&self.id(), &before, &moves, &rating, "", "", "", &themes.join(" "), &source, &opening],
        )
    }

    /// A line of a test suite.
    pub fn epd(&self) -> String {
        let Self { position, solution, .. } = self;
        let mut line = epd::Line::new(position);
        line.moves("bm", &solution.pv[..1]);
        if let Some(Claim::Mate { moves }) = solution.claim() {
            line.number("dm", moves);
        }
        line.variation("pv", &solution.pv);
        line.text("id", &self.id());
        line.text("c0", &solution.themes().join(" "));
        line.text("c1", &self.source());
        line.text("c2", &format!("rating {}", self.rating));
        line.finish()
    }

    /// The set-up position and its solution, as a game.
    pub fn pgn(&self) -> String {
        let Self { position, solution, .. } = self;
        let mut line = Variation::plain(&solution.pv);
        line.comment(1, solution.explanation());
        let headers = [
            ("PuzzleId", self.id()),
            ("Rating", self.rating.to_string()),
            ("Themes", solution.themes().join(" ")),
            ("GameUrl", self.source()),
        ];
        game::write_set_up(position, &self.game.headers, &headers, &line)
    }

    fn last_move(&self) -> String {
        uci(&self.before, self.last)
    }

    /// A link to the position or, where the game has none, its name and place.
    fn source(&self) -> String {
        let is_game_id = |path: &str| path.len() == 8 && path.bytes().all(|it| it.is_ascii_alphanumeric());
        let chess = &self.before;
        match provenance::link(&self.game) {
            // Only a game's own page takes a side and a ply; a study's or a broadcast's does not.
            Some(link) if link.strip_prefix("https://lichess.org/").is_some_and(is_game_id) => {
                let ply = 2 * u64::from(chess.fullmoves().get()) - u64::from(chess.turn() == Color::White);
                format!("{link}{}#{ply}", chess.turn().fold_wb("", "/black"))
            }
            Some(link) => link.to_owned(),
            None => format!("{}; {}", provenance::title(&self.game), self.game.origin),
        }
    }

    /// The opening's family and its full name, as Lichess spells them.
    fn opening_tags(&self) -> String {
        let name = self.game.header("Opening").unwrap_or_default().split(',').next().unwrap_or_default();
        let tag = |name: &str| {
            let kept =
                deunicode(name).replace(|c: char| !c.is_ascii_alphanumeric() && c != ' ' && c != '-', "");
            kept.split_whitespace().collect::<Vec<_>>().join("_")
        };
        let (family, variation) = name.split_once(':').unwrap_or((name, ""));
        match (tag(family), tag(variation)) {
            (family, _) if family.is_empty() || self.before.fullmoves().get() >= OPENING_END => String::new(),
            (family, variation) if variation.is_empty() => format!("{family} {family}_Other_variations"),
            (family, variation) => format!("{family} {family}_{variation}"),
        }
    }
}

impl Serialize for Puzzle {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<'a> {
            format: Version,
            id: String,
            #[serde(flatten)]
            solution: &'a Solution,
            rating: u16,
            last_move: String,
            #[serde(flatten)]
            provenance: Provenance<'a>,
            ply: usize,
        }
        let (id, last_move, provenance) = (self.id(), self.last_move(), Provenance::from(&*self.game));
        Fields {
            format: Version,
            id,
            solution: &self.solution,
            rating: self.rating,
            last_move,
            provenance,
            ply: self.ply,
        }
        .serialize(serializer)
    }
}
