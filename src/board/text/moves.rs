//! Reads a move in SAN, long algebraic, UCI or figurine notation.

use shakmaty::san::San;
use shakmaty::{CastlingSide, Chess, File, Move, Position as _, Rank, Role, Square};

use super::excerpt::Excerpt;
use super::glyph::split_sign;
use crate::board::position::Position;

/// Why a text does not name exactly one legal move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct MoveError(Fault);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Fault {
    #[error("{0} is not a move; write it like `Nf3`, `Ng1-f3` or `g1f3`")]
    Unreadable(Excerpt),
    #[error("{0} is not a legal move in this position")]
    Illegal(Excerpt),
    #[error(
        "{written} seems to have a {language} piece letter; only K, Q, R, B and N are read, so write {english}"
    )]
    Foreign { written: Excerpt, language: &'static str, english: Excerpt },
    #[error("{written} is not a legal move in this position; if its letter is {language}, write {english}")]
    IllegalOrForeign { written: Excerpt, language: &'static str, english: Excerpt },
    #[error("{} is ambiguous; write {}", .0, .1.iter().map(San::to_string).collect::<Vec<_>>().join(" or "))]
    Ambiguous(Excerpt, Box<[San]>),
}

impl MoveError {
    pub(crate) fn illegal(text: &str) -> Self {
        Self(Fault::Illegal(text.into()))
    }

    /// Whether the text is a move, but no legal one.
    pub(crate) fn is_illegal(&self) -> bool {
        matches!(self.0, Fault::Illegal(_))
    }

    /// Whether the text is a move, but for the language of its piece letter.
    pub(crate) fn is_foreign(&self) -> bool {
        matches!(self.0, Fault::Foreign { .. })
    }
}

/// Piece letters of other languages, and the English for each. They only explain an error: reading them
/// would be a guess, as `R` and `P` are English too.
const FOREIGN_LETTERS: [(&str, &str, &str); 9] = [
    ("D", "Q", "German, French or Spanish"),
    ("T", "R", "German, French or Spanish"),
    ("L", "B", "German or Dutch"),
    ("S", "N", "German"),
    ("F", "B", "French"),
    ("A", "B", "Spanish or Italian"),
    ("C", "N", "French, Spanish or Italian"),
    ("R", "K", "French, Spanish or Italian"),
    ("P", "N", "Dutch"),
];

impl Position {
    /// Plays a move written in SAN, long algebraic, UCI or figurine notation.
    ///
    /// ```
    /// let mut position = wherefore::Position::default();
    /// for text in ["e4", "e7e5", "Ng1-f3", "♞c6"] {
    ///     position.play(text)?;
    /// }
    /// assert!(position.play("O-O").is_err());
    /// # Ok::<(), wherefore::MoveError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the text is unreadable, illegal or ambiguous. The position is then unchanged.
    pub fn play(&mut self, text: &str) -> Result<(), MoveError> {
        self.play_unchecked(read_move(self.chess(), text)?);
        Ok(())
    }

    /// The moves of a line from here, each written as for [`play`](Self::play).
    ///
    /// # Errors
    ///
    /// If one is unreadable, illegal or ambiguous.
    pub fn read_line(&self, line: &[impl AsRef<str>]) -> Result<Vec<Move>, MoveError> {
        let mut chess = self.chess().clone();
        let read = |text| read_move(&chess, text).inspect(|&play| chess.play_unchecked(play));
        line.iter().map(AsRef::as_ref).map(read).collect()
    }
}

/// The one legal move that `text` names. Marks of capture, check and merit are not held against it.
pub(crate) fn read_move(chess: &Chess, text: &str) -> Result<Move, MoveError> {
    read_english(chess, text).map_err(|fault| MoveError(blame_language(chess, text, &fault).unwrap_or(fault)))
}

/// A better account of `fault`, if another language's piece letter explains it.
fn blame_language(chess: &Chess, text: &str, fault: &Fault) -> Option<Fault> {
    let (letter, english, language) =
        FOREIGN_LETTERS.into_iter().find(|(letter, ..)| text.contains(letter))?;
    let english = text.replacen(letter, english, 1);
    let translated = read_english(chess, &english);
    let (written, english) = (text.into(), english.as_str().into());
    match (fault, translated) {
        (Fault::Unreadable(_), Ok(_) | Err(Fault::Illegal(_) | Fault::Ambiguous(..))) => {
            Some(Fault::Foreign { written, language, english })
        }
        (Fault::Illegal(_), Ok(_)) => Some(Fault::IllegalOrForeign { written, language, english }),
        _ => None,
    }
}

fn read_english(chess: &Chess, text: &str) -> Result<Move, Fault> {
    let bare = strip_marks(strip_move_number(text.trim()));
    let illegal = || Fault::Illegal(text.into());
    if let Some(side) = read_castling(bare) {
        return chess.castling_moves(side).first().copied().ok_or_else(illegal);
    }
    let written = Written::read(bare).ok_or_else(|| Fault::Unreadable(text.into()))?;
    let role = written.role.or_else(|| chess.board().role_at(written.from()?)).unwrap_or(Role::Pawn);
    let mut candidates = chess.san_candidates(role, written.to);
    candidates.retain(|candidate| written.fits(*candidate));
    match candidates.as_slice() {
        [only] => Ok(*only),
        [] => written.as_castling(chess).ok_or_else(illegal),
        several => {
            let choices = several.iter().map(|&choice| San::from_move(chess, choice)).collect();
            Err(Fault::Ambiguous(text.into(), choices))
        }
    }
}

/// `text` without a leading `12.` or `12...`.
pub(crate) fn strip_move_number(text: &str) -> &str {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    if rest.starts_with(['.', '…']) { rest.trim_start_matches(['.', '…', ' ']) } else { text }
}

fn strip_marks(text: &str) -> &str {
    let is_mark = |c| matches!(c, '+' | '#' | '!' | '?' | '†' | '‡' | ' ');
    let text = split_sign(text).0.trim_end_matches(is_mark);
    text.strip_suffix("e.p.").or_else(|| text.strip_suffix("ep")).unwrap_or(text).trim_end_matches(is_mark)
}

fn is_joiner(c: char) -> bool {
    matches!(
        c,
        '-' | '–'
            | '—'
            | '‑'
            | '−'
            | 'x'
            | 'X'
            | '×'
            | ':'
            | '='
            | '/'
            | '('
            | ')'
            | ' '
            | '\u{fe0e}'
            | '\u{fe0f}'
    )
}

fn read_castling(text: &str) -> Option<CastlingSide> {
    let rings = text.chars().filter(|&c| !is_joiner(c));
    match rings.map(|c| matches!(c, 'O' | 'o' | '0').then_some(1)).sum::<Option<usize>>()? {
        2 => Some(CastlingSide::KingSide),
        3 => Some(CastlingSide::QueenSide),
        _ => None,
    }
}

fn read_role(letter: char) -> Option<Role> {
    match letter {
        '♔' | '♚' => Some(Role::King),
        '♕' | '♛' => Some(Role::Queen),
        '♖' | '♜' => Some(Role::Rook),
        '♗' | '♝' => Some(Role::Bishop),
        '♘' | '♞' => Some(Role::Knight),
        '♙' | '♟' => Some(Role::Pawn),
        _ => Role::from_char(letter),
    }
}

/// What a text says about a move.
struct Written {
    role: Option<Role>,
    file: Option<File>,
    rank: Option<Rank>,
    to: Square,
    promotion: Option<Role>,
}

impl Written {
    /// Reads from the end, where the parts are not optional.
    fn read(text: &str) -> Option<Self> {
        // In `Bcx3` the square is broken, and what was meant is a guess.
        if text.split_once('x').is_some_and(|(_, to)| to.starts_with(|c: char| c.is_ascii_digit())) {
            return None;
        }
        let mut letters = text.chars().rev().filter(|&c| !is_joiner(c)).peekable();
        let promotion = match letters.next_if(|c| !c.is_ascii_digit()) {
            Some(letter) => Some(read_role(letter)?),
            None => None,
        };
        let to_rank = Rank::from_char(letters.next()?)?;
        let to_file = letters.next()?;
        let to = Square::from_coords(File::from_char(to_file.to_ascii_lowercase())?, to_rank);
        let rank = letters.next_if(|c| matches!(c, '1'..='8')).and_then(Rank::from_char);
        // In `B1C3`, written all in capitals, the B is a file; in `B1c3` it is a bishop.
        let files = if to_file.is_ascii_uppercase() && rank.is_some() { 'A'..='H' } else { 'a'..='h' };
        let file =
            letters.next_if(|c| files.contains(c)).and_then(|c| File::from_char(c.to_ascii_lowercase()));
        let role = match letters.next() {
            Some(letter) => Some(read_role(letter)?),
            None => None,
        };
        letters.next().is_none().then_some(Self { role, file, rank, to, promotion })
    }

    fn from(&self) -> Option<Square> {
        Some(Square::from_coords(self.file?, self.rank?))
    }

    fn fits(&self, candidate: Move) -> bool {
        let Some(from) = candidate.from() else { return false };
        // A pawn that names no file goes straight ahead.
        let file = self.file.or((candidate.role() == Role::Pawn).then(|| self.to.file()));
        file.is_none_or(|file| file == from.file())
            && self.rank.is_none_or(|rank| rank == from.rank())
            && self.promotion.is_none_or(|role| candidate.promotion() == Some(role))
    }

    /// Castling written as the king's move: `e1g1`, or `e1h1` as in Chess960.
    fn as_castling(&self, chess: &Chess) -> Option<Move> {
        let from = self.from().filter(|_| self.role.is_none_or(|role| role == Role::King))?;
        let side = CastlingSide::from_king_side(self.to > from);
        let castling = *chess.castling_moves(side).first()?;
        let arrives = self.to == castling.to() || self.to == side.king_to(chess.turn());
        (castling.from() == Some(from) && arrives && self.promotion.is_none()).then_some(castling)
    }
}

/// The moves of a line of text, without move numbers, results and free-standing marks.
pub(crate) fn move_words(text: &str) -> impl Iterator<Item = &str> {
    let is_result = |word: &str| matches!(word, "1-0" | "0-1" | "1/2-1/2" | "*");
    text.split(|c: char| c.is_whitespace() || c == ',')
        .map(strip_move_number)
        .filter(move |word| !strip_marks(word).is_empty() && !is_result(word))
}
