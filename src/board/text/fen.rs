//! Reads a FEN leniently, and says what is impossible about a position.

use std::borrow::Cow;
use std::num::NonZeroU32;
use std::str::FromStr;

use shakmaty::{
    Bitboard, Board, CastlingMode, Chess, Color, File, FromSetup as _, Piece, PositionErrorKinds, Rank,
    Setup, Square,
};

use super::castling;
use super::excerpt::Excerpt;
use super::warning::FenWarning;
use crate::board::position::Position;

/// Why a text is not the FEN of a possible position.
///
/// ```
/// let error = "6k1/8/8/8/8/8/8/R7 w - -".parse::<wherefore::Position>().unwrap_err();
/// assert!(error.to_string().contains("White's king is missing"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct PositionError(#[from] Fault);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Fault {
    #[error("{0} is not a position; a FEN starts like `6k1/5ppp/8/8/8/8/8/R3K3 w - -`")]
    NotAFen(Excerpt),
    #[error("the FEN has {0} ranks; it needs 8, separated by `/`")]
    RankCount(usize),
    #[error("rank {rank} of the FEN, {text}, has {squares} squares; it needs 8")]
    RankLength { rank: Rank, text: Excerpt, squares: u32 },
    #[error("{0} in the FEN is not a piece; use KQRBNP for White and kqrbnp for Black")]
    NotAMan(Excerpt),
    #[error("the FEN does not say whose move it is; put `w` or `b` after the board")]
    NoTurn,
    #[error("{0} in the FEN is not a castling or en passant field; write `-` for none")]
    Field(Excerpt),
    #[error("impossible position: {}'s king is missing; add one", side_name(*.0))]
    NoKing(Color),
    #[error("impossible position: {} has more than one king; keep one", side_name(*.0))]
    ManyKings(Color),
    #[error("impossible position: {} has {} pieces; a side has at most 16", side_name(*.0), .1)]
    ManyMen(Color, usize),
    #[error("impossible position: {} has {} pawns; a side has at most 8", side_name(*.0), .1)]
    ManyPawns(Color, usize),
    #[error("impossible position: a pawn stands on {0}; promote or remove it")]
    PawnOnBackRank(Square),
    #[error(
        "impossible position: {} is in check but not to move; should the side to move be `{}`?",
        side_name(*.0), .0.char()
    )]
    WaitingSideInCheck(Color),
    #[error("impossible position: no move can have given these checks to {}; remove one", side_name(*.0))]
    ImpossibleCheck(Color),
}

fn side_name(side: Color) -> &'static str {
    side.fold_wb("White", "Black")
}

/// Reads a FEN with or without its clocks, in quotes, with underscores, or in an analysis link.
///
/// Castling rights and en passant squares that the board rules out are dropped.
///
/// ```
/// let position: wherefore::Position = "4k3/8/8/8/8/8/8/R3K3 w KQk -".parse()?;
/// assert_eq!(position.to_string(), "4k3/8/8/8/8/8/8/R3K3 w Q - 0 1");
/// # Ok::<(), wherefore::PositionError>(())
/// ```
impl FromStr for Position {
    type Err = PositionError;

    fn from_str(text: &str) -> Result<Self, PositionError> {
        read_fen(text, CastlingMode::Standard, &mut Vec::new()).map(Self::new)
    }
}

/// Reads a text that is one FEN. With `CastlingMode::Standard`, the FEN itself may still show Chess960.
pub(crate) fn read_fen(
    text: &str,
    mode: CastlingMode,
    warnings: &mut Vec<FenWarning>,
) -> Result<Chess, PositionError> {
    let text = unwrap_link(text);
    let (chess, rest) = read_prefix(&text, mode, warnings)?;
    let rest = rest.trim_matches(is_gap);
    if !rest.is_empty() {
        warnings.push(FenWarning::Ignored(rest.into()));
    }
    Ok(chess)
}

/// Reads the FEN that `text` starts with, and returns what follows it.
pub(crate) fn read_prefix<'t>(
    text: &'t str,
    mode: CastlingMode,
    warnings: &mut Vec<FenWarning>,
) -> Result<(Chess, &'t str), PositionError> {
    let mut fields = Fields(text);
    fields.take_if(|word| word == "position");
    fields.take_if(|word| word.trim_end_matches(':').eq_ignore_ascii_case("fen"));
    if fields.take_if(|word| word == "startpos").is_some() {
        return Ok((Chess::default(), fields.0));
    }
    let board =
        fields.take_if(|word| word.contains('/')).ok_or_else(|| Fault::NotAFen(text.trim().into()))?;
    let mut setup = Setup { board: read_board(board)?, ..Setup::empty() };
    setup.turn = fields.take(read_turn).ok_or(Fault::NoTurn)?;
    check_men(&setup.board)?;
    match fields.take_if(|word| castling::is_field(word) || is_dash(word)) {
        Some(field) if is_dash(field) => {}
        Some(field) => setup.castling_rights = castling::read(field, &setup.board, mode, warnings),
        None => warnings.push(FenWarning::NoCastlingField),
    }
    read_en_passant(&mut fields, &mut setup, warnings)?;
    if let Some(clock) = fields.take(|word| word.parse().ok()) {
        setup.halfmoves = clock;
        setup.fullmoves =
            fields.take(|word| word.parse().ok()).and_then(NonZeroU32::new).unwrap_or(NonZeroU32::MIN);
    }
    let mode = if mode.is_chess960() { mode } else { CastlingMode::detect(&setup) };
    Ok((build(setup, mode, warnings)?, fields.0))
}

/// Makes a position of a setup whose men and castling rights are known to be possible.
pub(crate) fn build(
    mut setup: Setup,
    mode: CastlingMode,
    warnings: &mut Vec<FenWarning>,
) -> Result<Chess, PositionError> {
    // Composed problems may have more promoted men than missing pawns, and play as usual.
    let kinds = match Chess::from_setup(setup.clone(), mode) {
        Ok(chess) => return Ok(chess),
        Err(error) => match error.ignore_too_much_material() {
            Ok(chess) => return Ok(chess),
            Err(error) => error.kinds(),
        },
    };
    if kinds.contains(PositionErrorKinds::OPPOSITE_CHECK) {
        return Err(Fault::WaitingSideInCheck(!setup.turn).into());
    }
    let square = setup.ep_square.take().ok_or(Fault::ImpossibleCheck(setup.turn))?;
    warnings.push(FenWarning::EnPassantImpossible(square));
    build(setup, mode, warnings)
}

/// The part of a FEN not read yet.
struct Fields<'t>(&'t str);

impl<'t> Fields<'t> {
    fn peek(&self) -> (&'t str, &'t str) {
        let text = self.0.trim_start_matches(is_gap);
        text.split_at(text.find(|c| is_gap(c) || matches!(c, ';' | '|' | ',')).unwrap_or(text.len()))
    }

    fn take<T>(&mut self, read: impl FnOnce(&'t str) -> Option<T>) -> Option<T> {
        let (word, rest) = self.peek();
        read(word).inspect(|_| self.0 = rest)
    }

    fn take_if(&mut self, fits: impl FnOnce(&str) -> bool) -> Option<&'t str> {
        self.take(|word| fits(word).then_some(word))
    }
}

fn is_gap(c: char) -> bool {
    c.is_whitespace() || matches!(c, '_' | '"' | '\'' | '`' | '“' | '”' | '‘' | '’' | '\u{feff}' | '\u{200b}')
}

/// Word processors turn a lone hyphen into a dash.
fn is_dash(word: &str) -> bool {
    matches!(word, "-" | "–" | "—" | "−")
}

fn read_turn(word: &str) -> Option<Color> {
    match word {
        "w" | "W" => Some(Color::White),
        "b" | "B" => Some(Color::Black),
        _ => None,
    }
}

fn read_board(text: &str) -> Result<Board, Fault> {
    let text = text.strip_suffix('/').unwrap_or(text);
    let ranks = text.bytes().filter(|&byte| byte == b'/').count() + 1;
    if ranks != 8 {
        return Err(if ranks < 3 { Fault::NotAFen(text.into()) } else { Fault::RankCount(ranks) });
    }
    let mut board = Board::empty();
    for (row, rank) in text.split('/').zip(Rank::ALL.into_iter().rev()) {
        let mut squares = 0_u32;
        for letter in row.chars() {
            if let Some(empty) = letter.to_digit(10) {
                squares = squares.saturating_add(empty);
                continue;
            }
            let man =
                Piece::from_char(letter).ok_or_else(|| Fault::NotAMan(letter.to_string().as_str().into()))?;
            if squares < 8 {
                board.set_piece_at(Square::from_coords(File::new(squares), rank), man);
            }
            squares = squares.saturating_add(1);
        }
        if squares != 8 {
            return Err(Fault::RankLength { rank, text: row.into(), squares });
        }
    }
    Ok(board)
}

fn check_men(board: &Board) -> Result<(), Fault> {
    for side in Color::ALL {
        let men = board.by_color(side);
        match ((men & board.kings()).count(), men.count(), (men & board.pawns()).count()) {
            (0, ..) => return Err(Fault::NoKing(side)),
            (2.., ..) => return Err(Fault::ManyKings(side)),
            (_, count @ 17.., _) => return Err(Fault::ManyMen(side, count)),
            (.., count @ 9..) => return Err(Fault::ManyPawns(side, count)),
            _ => {}
        }
    }
    (board.pawns() & Bitboard::BACKRANKS).first().map_or(Ok(()), |pawn| Err(Fault::PawnOnBackRank(pawn)))
}

fn read_en_passant(
    fields: &mut Fields<'_>,
    setup: &mut Setup,
    warnings: &mut Vec<FenWarning>,
) -> Result<(), Fault> {
    let (word, rest) = fields.peek();
    let mut beyond = Fields(rest);
    // `c3 "text"` is an EPD comment, not a square.
    let is_comment = word.starts_with('c') && rest.starts_with(" \"");
    if is_dash(word) {
        fields.0 = rest;
    } else if word.strip_prefix('-').is_some_and(|clock| clock.parse::<u32>().is_ok()) {
        fields.0 = &fields.0.trim_start_matches(is_gap)[1..];
    } else if let (Ok(square), false) = (word.to_ascii_lowercase().parse(), is_comment) {
        setup.ep_square = Some(square);
        fields.0 = rest;
    } else if !word.is_empty()
        && !matches!(word, "bm" | "am" | "dm" | "id" | "hmvc" | "fmvn" | "ce" | "acd")
        && word.parse::<u32>().is_err()
        && beyond.take_if(|next| is_dash(next) || next.parse::<u32>().is_ok()).is_some()
    {
        // More fields follow, so this one is garbled rather than left out.
        return Err(Fault::Field(word.into()));
    } else {
        warnings.push(FenWarning::NoEnPassantField);
    }
    Ok(())
}

/// The FEN in a link to an analysis board or editor; any other text as it is.
pub(crate) fn unwrap_link(text: &str) -> Cow<'_, str> {
    let link = text.trim_matches(|c| is_gap(c) || c == '<' || c == '>');
    if !["http://", "https://", "lichess.org/", "www."].iter().any(|start| link.starts_with(start)) {
        return Cow::Borrowed(text);
    }
    let markers = ["fen=", "/standard/", "/chess960/", "/fromPosition/", "/analysis/", "/editor/"];
    let Some((_, fen)) = markers.iter().find_map(|marker| link.split_once(marker)) else {
        return Cow::Borrowed(text);
    };
    let fen = fen.split(['?', '&', '#']).next().unwrap_or(fen);
    Cow::Owned(fen.replace("%2F", "/").replace("%2f", "/").replace("%20", " ").replace('+', " "))
}
