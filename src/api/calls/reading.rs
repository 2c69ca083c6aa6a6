//! The games and puzzles in a file that the client sends, and the built-in puzzles.

use std::collections::BTreeMap;

use serde::Serialize;
use shakmaty::Move;

use crate::Position;
use crate::api::{Api, Limits, Problem, Request};
use crate::collection::title;
use crate::input::game::header;
use crate::input::{Game, Item as _, Original, Raw, Reader, Record, Refusal, is_zstd};
use crate::report::game;
use crate::report::html::theme_title;
use crate::report::json::{Version, uci};

const BUILT_IN: &str = include_str!("../../../plans/lichess.csv");

/// The answer of [`Api::read`].
#[derive(Debug, Default, Serialize)]
pub struct Contents {
    format: Version,
    /// In the file's order.
    pub games: Vec<ListedGame>,
    /// In the file's order.
    pub puzzles: Vec<ListedPuzzle>,
    /// What to call each theme of the puzzles.
    pub themes: BTreeMap<String, String>,
    /// What could not be read.
    pub refused: Vec<RefusedRecord>,
    /// Whether the file goes on past the limit.
    pub more: bool,
}

/// A game of a file.
#[derive(Debug, Serialize)]
pub struct ListedGame {
    /// Its players.
    pub title: String,
    /// The whole game.
    pub pgn: String,
}

/// A puzzle of a file. Its fields up to `am` are those of a [`Request`] for an attempt.
#[derive(Debug, Serialize)]
#[allow(missing_docs, reason = "a request documents them")]
pub struct ListedPuzzle {
    pub fen: String,
    pub moves: Vec<String>,
    pub line: Vec<String>,
    pub bm: Vec<String>,
    pub am: Vec<String>,
    pub id: Option<String>,
    pub themes: Vec<String>,
    pub rating: Option<u16>,
}

/// A record that could not be read.
#[derive(Debug, Serialize)]
pub struct RefusedRecord {
    /// Where it is in the file.
    pub line: u64,
    /// What is wrong with it.
    pub error: String,
}

impl ListedPuzzle {
    fn of(record: &Record) -> Self {
        let Record { id, position, key, original, .. } = record;
        let field = |name| match original {
            Original::Row(row) => row.get(name),
            Original::Headers(headers) | Original::Operations(headers) => header(headers, name),
        };
        let chess = position.chess();
        let written = |moves: &[Move]| moves.iter().map(|&play| uci(chess, play)).collect();
        Self {
            fen: Position::new(position.before().unwrap_or(chess).clone()).to_string(),
            moves: written(position.last_move().as_slice()),
            line: written(&key.line),
            bm: written(&key.best),
            am: written(&key.avoid),
            id: id.clone(),
            themes: field("Themes").unwrap_or_default().split_whitespace().map(str::to_owned).collect(),
            rating: record.rating().ok().flatten(),
        }
    }
}

impl Contents {
    /// A game from a set-up position may be meant as either, so it is both.
    fn add(&mut self, raw: Raw) {
        let (as_game, as_record) = (Game::parse(raw.clone()), Record::parse(raw));
        if let Ok(game) = &as_game {
            self.games.push(ListedGame { title: title(game), pgn: game::write(game) });
        }
        match (as_record, as_game) {
            (Ok(record), _) => {
                let puzzle = ListedPuzzle::of(&record.for_winner());
                self.themes.extend(puzzle.themes.iter().map(|name| (name.clone(), theme_title(name))));
                self.puzzles.push(puzzle);
            }
            (Err(_), Ok(_)) => {}
            (Err(of_record), Err(of_game)) => {
                let Refusal { origin, cause, .. } =
                    if of_game.origin.game.is_some() { of_game } else { of_record };
                self.refused.push(RefusedRecord { line: origin.line, error: cause.to_string() });
            }
        }
    }
}

impl Api {
    /// The games and puzzles in a file, in any encoding.
    pub fn read(&self, bytes: &[u8]) -> Result<Contents, Problem> {
        // A small one could unpack to any size.
        if is_zstd(bytes) {
            return Err(Problem::unusable("the file is compressed; unpack it first"));
        }
        let (mut contents, mut reader) = (Contents::default(), Reader::new("the file", bytes));
        for raw in reader.by_ref().take(Limits::RECORDS) {
            contents.add(raw.map_err(Problem::unusable)?);
        }
        contents.more = reader.next().is_some();
        Ok(contents)
    }

    /// The built-in puzzles.
    pub fn puzzles(&self, _: &Request) -> Result<Contents, Problem> {
        self.read(BUILT_IN.as_bytes())
    }
}
