//! The games and puzzles in a file that the client sends, and a sample of puzzles.

use std::collections::BTreeMap;

use serde::Serialize;
use shakmaty::Move;

use crate::Position;
use crate::api::{Api, Limits, Problem, Request};
use crate::collection::{known, title};
use crate::input::game::header;
use crate::input::{Game, Item as _, Key, Original, Raw, Reader, Record, Refusal, is_zstd};
use crate::report::game;
use crate::report::html::theme_title;
use crate::report::json::{Version, uci};

const SAMPLE: &str = include_str!("../../../plans/lichess.csv");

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
    /// The line of the file on which it starts.
    pub at: u64,
    /// Who had White.
    pub white: ListedPlayer,
    /// Who had Black.
    pub black: ListedPlayer,
    /// As PGN writes it.
    pub result: &'static str,
    /// As in `1858.12.27`, with as much as is known.
    pub date: Option<String>,
    /// The time of day.
    pub time: Option<String>,
    /// Its `Event` header.
    pub event: Option<String>,
    /// Its `Opening` header.
    pub opening: Option<String>,
    /// Where its moves start.
    pub fen: String,
    /// Those of its main line, with `0000` for a pass.
    pub moves: Vec<String>,
}

/// One side of a [`ListedGame`], as far as the headers tell.
#[derive(Debug, Serialize)]
pub struct ListedPlayer {
    /// The player's name.
    pub name: Option<String>,
    /// The player's rating.
    pub rating: Option<u16>,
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
    /// The line of the file on which it starts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at: Option<u64>,
}

/// A record that could not be read.
#[derive(Debug, Serialize)]
pub struct RefusedRecord {
    /// Where it is in the file.
    pub line: u64,
    /// What is wrong with it.
    pub error: String,
}

impl ListedGame {
    fn of(game: &Game) -> Self {
        let first = |names: &[&str]| names.iter().find_map(|name| known(game, name)).map(str::to_owned);
        let player = |side: &str| ListedPlayer {
            name: first(&[side]),
            rating: known(game, &format!("{side}Elo")).and_then(|rating| rating.parse().ok()),
        };
        let results = [game.outcome.map(|outcome| outcome.as_str()), game.header("Result")];
        let written = |played: Option<Move>| played.map_or("0000".to_owned(), |play| uci(&game.start, play));
        Self {
            title: title(game),
            pgn: game::write(game),
            at: game.origin.line,
            white: player("White"),
            black: player("Black"),
            result: ["1-0", "0-1", "1/2-1/2"]
                .into_iter()
                .find(|it| results.contains(&Some(it)))
                .unwrap_or("*"),
            date: first(&["UTCDate", "Date"]).map(|date| date.trim_end_matches(['?', '.']).to_owned()),
            time: first(&["UTCTime", "Time"]),
            event: first(&["Event"]),
            opening: first(&["Opening"]),
            fen: Position::new(game.start.clone()).to_string(),
            moves: game.main_line.plies.iter().map(|ply| written(ply.played)).collect(),
        }
    }
}

impl ListedPuzzle {
    /// One with no id, themes or rating.
    pub(super) fn new(position: &Position, key: &Key) -> Self {
        let chess = position.chess();
        let written = |moves: &[Move]| moves.iter().map(|&play| uci(chess, play)).collect();
        Self {
            fen: Position::new(position.before().unwrap_or(chess).clone()).to_string(),
            moves: written(position.last_move().as_slice()),
            line: written(&key.line),
            bm: written(&key.best),
            am: written(&key.avoid),
            id: None,
            themes: Vec::new(),
            rating: None,
            at: None,
        }
    }

    fn of(record: &Record, line: u64) -> Self {
        let field = |name| match &record.original {
            Original::Row(row) => row.get(name),
            Original::Headers(headers) | Original::Operations(headers) => header(headers, name),
        };
        Self {
            id: record.id.clone(),
            themes: field("Themes").unwrap_or_default().split_whitespace().map(str::to_owned).collect(),
            rating: record.rating().ok().flatten(),
            at: Some(line),
            ..Self::new(&record.position, &record.key)
        }
    }
}

impl Contents {
    /// A game from a set-up position may be meant as either, so it is both.
    fn add(&mut self, raw: Raw) {
        let line = raw.origin().line;
        let (as_game, as_record) = (Game::parse(raw.clone()), Record::parse(raw));
        if let Ok(game) = &as_game {
            self.games.push(ListedGame::of(game));
        }
        match (as_record, as_game) {
            (Ok(record), _) => {
                let puzzle = ListedPuzzle::of(&record.for_winner(), line);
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

    /// A sample of 96 puzzles.
    pub fn puzzles(&self, _: &Request) -> Result<Contents, Problem> {
        self.read(SAMPLE.as_bytes())
    }
}
