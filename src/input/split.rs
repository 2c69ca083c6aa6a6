//! Tells an input's format from its content, and cuts it into raw records without playing any chess.

use std::collections::VecDeque;
use std::sync::Arc;

use super::limits;
use super::lines::Line;
use super::origin::Origin;
use super::pgn::split::{GameSplitter, starts_game};
use super::puzzle::RowSplitter;
use super::raw::{Assumption, Body, Raw};
use super::row::Columns;
use super::shape::{holds_board, is_blank_or_comment};
use crate::board::text::Excerpt;
use crate::board::text::fen::unwrap_link;

enum Format {
    /// Only so many lines of title have been seen.
    Unknown(usize),
    Unreadable,
    Epd,
    Puzzles(RowSplitter),
    Pgn(GameSplitter),
}

pub(super) struct Splitter {
    format: Format,
    labeller: Labeller,
}

/// Gives each record its place.
struct Labeller {
    source: Arc<str>,
    title: Option<Excerpt>,
    games: u64,
}

impl Labeller {
    fn label(&mut self, line: u64, body: Body) -> Raw {
        let game = matches!(body, Body::Game(_) | Body::GameTooLong).then(|| {
            self.games += 1;
            self.games
        });
        let assumed = Vec::from_iter(self.title.take().map(Assumption::Title));
        Raw { origin: Origin { source: self.source.clone(), line, game }, body, assumed }
    }
}

impl Splitter {
    pub(super) fn new(source: Arc<str>) -> Self {
        Self { format: Format::Unknown(0), labeller: Labeller { source, title: None, games: 0 } }
    }

    pub(super) fn source(&self) -> &Arc<str> {
        &self.labeller.source
    }

    pub(super) fn has_given_up(&self) -> bool {
        matches!(self.format, Format::Unreadable)
    }

    pub(super) fn push(&mut self, number: u64, line: Line<'_>, ready: &mut VecDeque<Raw>) {
        if let Format::Unknown(titles) = self.format {
            self.format = self.recognise(line, titles);
        }
        let mut emit = |number, body| ready.push_back(self.labeller.label(number, body));
        match (&mut self.format, line) {
            (Format::Unknown(_) | Format::Epd, Line::TooLong) => emit(number, Body::LineTooLong),
            (Format::Unknown(_) | Format::Unreadable, _) => {}
            (Format::Pgn(games), line) => games.push(number, line, &mut emit),
            (Format::Puzzles(rows), Line::Text(text)) => rows.push(number, text, &mut emit),
            (Format::Puzzles(rows), Line::TooLong) => {
                rows.finish(&mut emit);
                emit(number, Body::LineTooLong);
            }
            (Format::Epd, Line::Text(text)) if is_blank_or_comment(text) => {}
            (Format::Epd, Line::Text(text)) => emit(number, Body::Epd(text.to_owned())),
        }
    }

    pub(super) fn finish(&mut self, ready: &mut VecDeque<Raw>) {
        let mut emit = |number, body| ready.push_back(self.labeller.label(number, body));
        match &mut self.format {
            Format::Unknown(1..) => self.format = Format::Unreadable,
            Format::Puzzles(rows) => rows.finish(&mut emit),
            Format::Pgn(games) => games.finish(&mut emit),
            _ => {}
        }
    }

    fn recognise(&mut self, line: Line<'_>, titles: usize) -> Format {
        let Line::Text(text) = line else { return Format::Unknown(titles) };
        if is_blank_or_comment(text) || text.starts_with("sep=") {
            Columns::recognise_marked(text)
                .map_or(Format::Unknown(titles), |columns| Format::Puzzles(RowSplitter::new(columns)))
        } else if starts_game(text) {
            Format::Pgn(GameSplitter::default())
        } else if let Some(columns) = Columns::recognise(text) {
            Format::Puzzles(RowSplitter::new(columns))
        } else if is_record(text) {
            Format::Epd
        } else if titles == limits::TITLE_LINES {
            Format::Unreadable
        } else {
            self.labeller.title.get_or_insert_with(|| text.trim().into());
            Format::Unknown(titles + 1)
        }
    }
}

/// Whether a line was meant as a record, however badly written, rather than as a title or a path.
pub(crate) fn is_record(line: &str) -> bool {
    let has = |wanted: &[&str]| line.split_whitespace().any(|word| wanted.contains(&word));
    holds_board(&unwrap_link(line))
        || starts_game(line)
        || has(&["startpos"])
        || (line.contains('/') && has(&["w", "b"]))
        || (line.contains(';') && has(&["bm", "am", "dm"]))
}
