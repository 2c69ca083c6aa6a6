//! What a query found, and the ways to write it.

use std::sync::Arc;

use serde::{Serialize, Serializer};
use shakmaty::Move;

use crate::Position;
use crate::board::text::printable;
use crate::collection::provenance::Provenance;
use crate::input::{Entry, Variation};
use crate::report::json::{Version, uci};
use crate::report::{epd, game};

/// The places in one game or position that match a query.
#[derive(Clone, Debug)]
pub struct Matches {
    pub(super) hits: Vec<Hit>,
}

/// A position that matches.
#[derive(Clone, Debug)]
pub struct Hit {
    pub(super) entry: Arc<Entry>,
    pub(super) ply: usize,
    pub(super) position: Position,
    pub(super) instances: Vec<String>,
    pub(super) words: Vec<String>,
    pub(super) line: Vec<Move>,
    pub(super) description: String,
}

impl Matches {
    /// The places, in their order.
    pub fn hits(&self) -> &[Hit] {
        &self.hits
    }

    /// The game with a comment at each place, or nothing if there is none.
    pub fn pgn(&self) -> String {
        let comment =
            |line: &mut Variation| self.hits.iter().for_each(|hit| line.comment(hit.ply, &hit.description));
        match self.hits.first().map(|hit| &*hit.entry) {
            None => String::new(),
            Some(Entry::Game(game)) => {
                let mut game = game.clone();
                comment(&mut game.main_line);
                game::write(&game)
            }
            Some(Entry::Record(record)) => {
                let key = &record.key;
                let moves = if key.line.is_empty() { &key.best[..key.best.len().min(1)] } else { &key.line };
                let mut line = Variation::plain(moves);
                comment(&mut line);
                let id: Vec<_> = record.id.iter().map(|id| ("PuzzleId", id.clone())).collect();
                game::write_set_up(&record.position, &[], &id, &line)
            }
        }
    }
}

impl Hit {
    /// How many moves of either side come before it in the game; zero for a position given alone.
    pub fn ply(&self) -> usize {
        self.ply
    }

    /// The position. In a game it is given without its past.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// For a pattern, its instances.
    pub fn instances(&self) -> &[String] {
        &self.instances
    }

    /// For a pattern, what its `say` lines make of the instances.
    pub fn words(&self) -> &[String] {
        &self.words
    }

    /// For a theme, the line that has it.
    pub fn moves(&self) -> &[Move] {
        &self.line
    }

    /// One line of text: where it is, the position, and what matched.
    pub fn row(&self) -> String {
        let (origin, id) = match &*self.entry {
            Entry::Game(game) => (&game.origin, None),
            Entry::Record(record) => (&record.origin, record.id.as_ref()),
        };
        let id = id.map(|id| format!(" ({id})")).unwrap_or_default();
        printable(&format!("{origin}{id}: {}  {}", self.position, self.description)).into_owned() + "\n"
    }

    /// A line of EPD. A position from a suite keeps its key, so that the matches make a suite too.
    pub fn epd(&self) -> String {
        let mut line = epd::Line::new(&self.position);
        match &*self.entry {
            Entry::Game(game) => {
                line.variation("pv", &self.line);
                line.text("id", &format!("{}, ply {}", game.origin, self.ply));
            }
            Entry::Record(record) => {
                line.moves("bm", &record.key.best);
                line.moves("am", &record.key.avoid);
                record.key.mate.inspect(|&moves| line.number("dm", moves));
                line.variation("pv", &record.key.line);
                record.id.as_ref().inspect(|id| line.text("id", id));
            }
        }
        line.text("c0", &self.description);
        line.finish()
    }
}

impl Serialize for Hit {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        #[serde(untagged)]
        enum Whence<'a> {
            Game {
                #[serde(flatten)]
                provenance: Provenance<'a>,
                ply: usize,
            },
            Record {
                id: Option<&'a str>,
                file: &'a str,
                line: u64,
            },
        }
        #[derive(Serialize)]
        struct Fields<'a> {
            format: Version,
            #[serde(flatten)]
            place: Whence<'a>,
            fen: String,
            #[serde(skip_serializing_if = "<[_]>::is_empty")]
            instances: &'a [String],
            #[serde(skip_serializing_if = "<[_]>::is_empty")]
            words: &'a [String],
            #[serde(skip_serializing_if = "Vec::is_empty")]
            moves: Vec<String>,
        }
        let place = match &*self.entry {
            Entry::Game(game) => Whence::Game { provenance: Provenance::from(&**game), ply: self.ply },
            Entry::Record(record) => Whence::Record {
                id: record.id.as_deref(),
                file: &record.origin.source,
                line: record.origin.line,
            },
        };
        let moves = self.line.iter().map(|&play| uci(self.position.chess(), play)).collect();
        let Self { position, instances, words, .. } = self;
        Fields { format: Version, place, fen: position.to_string(), instances, words, moves }
            .serialize(serializer)
    }
}
