//! Writes a whole game as PGN, with every header, comment, glyph and variation that it was read with.

use shakmaty::san::SanPlus;
use shakmaty::{Chess, Color, Move, Position as _};

use crate::Position;
use crate::board::text::{printable, printable_lines};
use crate::input::game::{header, pass};
use crate::input::{Game, Note, Ply, Variation};

/// Export format allows lines of under 80 characters.
const WIDTH: usize = 79;

impl Variation {
    /// A line of moves with nothing written between them.
    pub(crate) fn plain(moves: &[Move]) -> Self {
        let plies = moves.iter().map(|&play| Ply { played: Some(play), notes: Vec::new() });
        Self { opening_notes: Vec::new(), plies: plies.collect() }
    }

    /// Adds a comment on the position at `ply`, after any that it has but ahead of the variations.
    pub(crate) fn comment(&mut self, ply: usize, text: &str) {
        let notes = match ply.checked_sub(1) {
            Some(last) => &mut self.plies[last].notes,
            None => &mut self.opening_notes,
        };
        let place = notes.iter().position(|note| matches!(note, Note::Variation(_))).unwrap_or(notes.len());
        // The words may come from a user's pattern file.
        let text = printable(text).replace('}', ")");
        // A game may be annotated twice.
        let is_same = |note: &Note| matches!(note, Note::Comment(it) if it.split_whitespace().eq(text.split_whitespace()));
        if !notes.iter().any(is_same) {
            notes.insert(place, Note::Comment(format!(" {text} ")));
        }
    }
}

/// The game's text, with the blank line that ends it.
pub(crate) fn write(game: &Game) -> String {
    let stated = game.header("Result").filter(|result| matches!(*result, "1-0" | "0-1" | "1/2-1/2"));
    let result = game.outcome.map(|outcome| outcome.as_str()).or(stated).unwrap_or("*");
    let headers = game.headers.iter().map(|(name, value)| (name.as_str(), value.as_str()));
    // Without a header, some readers cannot tell where the game starts.
    text(
        headers.chain(game.headers.is_empty().then_some(("Event", "?"))),
        &game.start,
        &game.main_line,
        result,
    )
}

/// A line from a set-up position, as a game. Event, place, date and players are taken from `source`.
pub(crate) fn write_set_up(
    position: &Position,
    source: &[(String, String)],
    more: &[(&str, String)],
    line: &Variation,
) -> String {
    let roster = ["Event", "Site", "Date", "Round", "White", "Black"]
        .map(|name| (name, header(source, name).unwrap_or(if name == "Date" { "????.??.??" } else { "?" })));
    let (fen, chess) = (position.to_string(), position.chess());
    let variant = chess.castles().mode().is_chess960().then_some(("Variant", "Chess960"));
    let mut others: Vec<_> = [("SetUp", "1"), ("FEN", &fen)].into_iter().chain(variant).collect();
    others.extend(more.iter().map(|(name, value)| (*name, value.as_str())));
    // Export format has the seven tags of the roster, and then the others by name.
    others.sort_unstable();
    let mut end = chess.clone();
    line.plies.iter().map_while(|ply| ply.played).for_each(|played| end.play_unchecked(played));
    let result = if end.legal_moves().is_empty() { end.outcome().as_str() } else { "*" };
    text(roster.into_iter().chain([("Result", result)]).chain(others), chess, line, result)
}

fn text<'h>(
    headers: impl Iterator<Item = (&'h str, &'h str)>,
    start: &Chess,
    line: &Variation,
    result: &str,
) -> String {
    let mut page = Page::default();
    for (name, value) in headers {
        let value = printable(value).replace('\\', "\\\\").replace('"', "\\\"");
        page.text += &format!("[{} \"{value}\"]\n", printable(name));
    }
    page.end_line();
    page.variation(start.clone(), line);
    page.word(result);
    page.text + "\n\n"
}

#[derive(Default)]
struct Page {
    text: String,
    column: usize,
}

impl Page {
    fn end_line(&mut self) {
        self.text.push('\n');
        self.column = 0;
    }

    /// Adds text that is not to be broken.
    fn word(&mut self, word: &str) {
        if self.column > 0 && self.column + 1 + word.find('\n').unwrap_or(word.len()) > WIDTH {
            self.end_line();
        } else if self.column > 0 {
            self.text.push(' ');
            self.column += 1;
        }
        self.text += word;
        self.column = word.rfind('\n').map_or(self.column + word.len(), |at| word.len() - at - 1);
    }

    /// A comment that fits on a line stays exactly as it was. In a longer one, some spaces become line ends.
    fn comment(&mut self, text: &str) {
        let text = format!("{{{}}}", printable_lines(text));
        if text.lines().all(|line| line.len() <= WIDTH) {
            return self.word(&text);
        }
        let (mut start, mut is_command) = (0, false);
        for (at, sign) in text.match_indices([' ', '[', ']']) {
            match sign {
                "[" => is_command |= text[at..].starts_with("[%"),
                "]" => is_command = false,
                // A reader takes a line that starts with `%` for an escape, and may take `[` for a header.
                _ if is_command || text[at + 1..].starts_with(['%', '[', ' ', '\n']) => {}
                _ => {
                    self.word(&text[start..at]);
                    start = at + 1;
                }
            }
        }
        self.word(&text[start..]);
    }

    fn variation(&mut self, mut chess: Chess, line: &Variation) {
        self.notes(&chess, &line.opening_notes);
        let mut is_interrupted = true;
        for Ply { played, notes } in &line.plies {
            let before = chess.clone();
            let san = match *played {
                Some(played) => SanPlus::from_move_and_play_unchecked(&mut chess, played).to_string(),
                None => {
                    chess = pass(&before).expect("no null move is read in check");
                    "--".to_owned()
                }
            };
            match before.turn() {
                Color::White => self.word(&format!("{}. {san}", before.fullmoves())),
                Color::Black if is_interrupted => self.word(&format!("{}... {san}", before.fullmoves())),
                Color::Black => self.word(&san),
            }
            self.notes(&before, notes);
            is_interrupted = notes.iter().any(|note| !matches!(note, Note::Glyph(_)));
        }
    }

    /// `before` is where a variation among the notes starts.
    fn notes(&mut self, before: &Chess, notes: &[Note]) {
        for note in notes {
            match note {
                Note::Glyph(glyph) => self.word(&format!("${glyph}")),
                Note::Comment(text) if text.contains('}') => {
                    self.word(&format!(";{}", printable(text)));
                    self.end_line();
                }
                Note::Comment(text) => self.comment(text),
                Note::Variation(other) => {
                    self.word("(");
                    self.variation(before.clone(), other);
                    self.word(")");
                }
            }
        }
    }
}
