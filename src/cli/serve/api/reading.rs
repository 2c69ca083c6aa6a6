//! The games and puzzles in a file that the client sends, and the built-in puzzles.

use std::collections::BTreeMap;

use serde::Serialize;
use shakmaty::Move;

use super::request::Request;
use super::{Knowledge, Reply, versioned};
use crate::Position;
use crate::cli::serve::limits;
use crate::cli::serve::problem::Problem;
use crate::collection::title;
use crate::input::game::header;
use crate::input::{Game, Item as _, Original, Raw, Reader, Record, Refusal, is_zstd};
use crate::report::game;
use crate::report::html::theme_title;
use crate::report::json::uci;

const BUILT_IN: &str = include_str!("../../../../plans/lichess.csv");

#[derive(Default, Serialize)]
struct Contents {
    games: Vec<Listed>,
    puzzles: Vec<Puzzle>,
    /// What to call each theme of the puzzles.
    themes: BTreeMap<String, String>,
    refused: Vec<Refused>,
    /// Whether the file goes on past the limit.
    more: bool,
}

#[derive(Serialize)]
struct Listed {
    title: String,
    pgn: String,
}

/// Its fields up to `am` are those of a request for an attempt.
#[derive(Serialize)]
struct Puzzle {
    fen: String,
    moves: Vec<String>,
    line: Vec<String>,
    bm: Vec<String>,
    am: Vec<String>,
    id: Option<String>,
    themes: Vec<String>,
    rating: Option<u16>,
}

#[derive(Serialize)]
struct Refused {
    line: u64,
    error: String,
}

impl Puzzle {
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
            self.games.push(Listed { title: title(game), pgn: game::write(game) });
        }
        match (as_record, as_game) {
            (Ok(record), _) => {
                let puzzle = Puzzle::of(&record.for_winner());
                self.themes.extend(puzzle.themes.iter().map(|name| (name.clone(), theme_title(name))));
                self.puzzles.push(puzzle);
            }
            (Err(_), Ok(_)) => {}
            (Err(of_record), Err(of_game)) => {
                let Refusal { origin, cause, .. } =
                    if of_game.origin.game.is_some() { of_game } else { of_record };
                self.refused.push(Refused { line: origin.line, error: cause.to_string() });
            }
        }
    }
}

pub(super) fn file(bytes: &[u8]) -> Reply {
    // A small one could unpack to any size.
    if is_zstd(bytes) {
        return Err(Problem::unusable("the file is compressed; unpack it first"));
    }
    let (mut contents, mut reader) = (Contents::default(), Reader::new("the file", bytes));
    for raw in reader.by_ref().take(limits::RECORDS) {
        contents.add(raw.map_err(Problem::unusable)?);
    }
    contents.more = reader.next().is_some();
    versioned(&contents)
}

pub(super) fn built_in(_: &Request, _: &Knowledge) -> Reply {
    file(BUILT_IN.as_bytes())
}
