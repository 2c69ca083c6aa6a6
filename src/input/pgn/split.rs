//! Finds where each game of a PGN file starts and ends, without reading its moves.

use shakmaty::{Chess, Position as _};

use super::tokens::{read_header, read_outcome};
use crate::board::text::{read_move, strip_move_number};
use crate::input::limits;
use crate::input::lines::Line;
use crate::input::raw::Body;

/// Whether a line is a header, or the first moves of a game that has none: `1. e4`, `1 e4` or `e4 e5`.
pub(in crate::input) fn starts_game(line: &str) -> bool {
    let line = line.trim_start();
    let first_move = || strip_move_number(line).split_whitespace().next().unwrap_or_default();
    read_header(line).is_some()
        || (line.starts_with("1.")
            && read_move(&Chess::default(), first_move()).err().is_none_or(|it| it.is_foreign()))
        || opens(line, 1 + usize::from(!line.starts_with("1 ")))
}

/// Whether a line starts with so many moves from the initial position, with or without the number 1.
fn opens(line: &str, plies: usize) -> bool {
    let mut words = line.strip_prefix("1.").or(line.strip_prefix("1 ")).unwrap_or(line).split_whitespace();
    let next = |chess: Chess, _| {
        // Dots would make it Black's move.
        let word = words.next().filter(|word| word.starts_with(char::is_alphabetic))?;
        chess.clone().play(read_move(&chess, word).ok()?).ok()
    };
    (0..plies).try_fold(Chess::default(), next).is_some()
}

/// The game that is being gathered.
#[derive(Default)]
pub(in crate::input) struct GameSplitter {
    text: String,
    first_line: u64,
    stage: Stage,
    open_variations: usize,
    in_comment: bool,
    after_blank: bool,
    too_long: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    /// Nothing yet, or only comments.
    #[default]
    Before,
    Headers,
    Moves,
    /// The last word was a result. Unless it is that of a variation, only a comment may follow.
    Ended,
}

impl GameSplitter {
    pub(in crate::input) fn push(&mut self, number: u64, line: Line<'_>, emit: &mut impl FnMut(u64, Body)) {
        let Line::Text(line) = line else {
            self.append(number, "");
            (self.too_long, self.stage) = (true, self.stage.max(Stage::Headers));
            return;
        };
        let mut line = if !self.in_comment && line.starts_with(['%', '#']) { "" } else { line };
        let trimmed = line.trim_start();
        if self.ends_before(trimmed) {
            self.finish(emit);
        }
        self.after_blank = trimmed.is_empty();
        if self.after_blank && self.text.is_empty() {
            return;
        }
        while let Some(next_game) = self.scan(line) {
            self.append(number, &line[..next_game]);
            self.finish(emit);
            line = &line[next_game..];
        }
        self.append(number, line);
    }

    pub(in crate::input) fn finish(&mut self, emit: &mut impl FnMut(u64, Body)) {
        let game = std::mem::take(self);
        if game.too_long {
            emit(game.first_line, Body::GameTooLong);
        } else if game.stage != Stage::Before || game.in_comment {
            emit(game.first_line, Body::Game(game.text));
        }
    }

    fn ends_before(&self, line: &str) -> bool {
        if self.in_comment {
            // An unclosed comment must not swallow the games below it.
            return line.starts_with("[Event \"")
                && (self.after_blank
                    || self.text.trim_end().rsplit(' ').next().and_then(read_outcome).is_some());
        }
        match self.stage {
            // An unclosed variation must not swallow the games below it.
            Stage::Ended if self.open_variations > 0 => starts_game(line),
            Stage::Ended => !line.starts_with(['{', ';']),
            // A blank line may fall among the headers of one game, but then no header comes twice.
            Stage::Headers if self.after_blank => {
                read_header(line).is_some_and(|(name, ..)| self.text.contains(&format!("[{name} ")))
            }
            // Games that are typed or pasted often have no result between them.
            Stage::Moves if self.open_variations == 0 => {
                (line.starts_with("1.") || line.starts_with("1 ")) && opens(line, 1)
            }
            _ => false,
        }
    }

    /// Follows comments, headers and moves through a line. Stops at a header that starts another game.
    fn scan(&mut self, line: &str) -> Option<usize> {
        let mut rest = line;
        loop {
            if self.in_comment {
                rest = rest.split_once('}')?.1;
                self.in_comment = false;
            }
            let end = memchr::memchr3(b'{', b';', b'[', rest.as_bytes()).unwrap_or(rest.len());
            self.follow_moves(&rest[..end]);
            rest = &rest[end..];
            let length = match (rest.as_bytes().first()?, read_header(rest)) {
                (b';', _) => return None,
                (_, Some(_)) if self.stage >= Stage::Moves => return Some(line.len() - rest.len()),
                (_, Some((.., length))) => {
                    self.stage = Stage::Headers;
                    length
                }
                (&opener, None) => {
                    self.in_comment = opener == b'{';
                    1
                }
            };
            rest = &rest[length..];
        }
    }

    /// Follows a stretch of a line that has no comment or header.
    fn follow_moves(&mut self, moves: &str) {
        for at in memchr::memchr2_iter(b'(', b')', moves.as_bytes()) {
            let step = if moves.as_bytes()[at] == b'(' { 1 } else { -1 };
            self.open_variations = self.open_variations.saturating_add_signed(step);
        }
        if let Some(last) = moves.split_whitespace().next_back() {
            let last = last.rsplit_once(')').map_or(last, |(_, after)| after);
            let ended = last.ends_with('*') || read_outcome(last).is_some();
            self.stage = if ended { Stage::Ended } else { Stage::Moves };
        }
    }

    fn append(&mut self, number: u64, line: &str) {
        if self.text.is_empty() {
            self.first_line = number;
        }
        self.too_long |= !line.is_empty() && self.text.len() + line.len() > limits::GAME_BYTES;
        if !self.too_long && self.text.len() <= limits::GAME_BYTES {
            self.text.push_str(line);
            self.text.push('\n');
        }
    }
}
