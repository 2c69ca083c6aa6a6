//! Plays through the tokens of one game.

use shakmaty::{CastlingMode, Chess, Outcome, Position as _};

use super::error::{Fault, GameError};
use super::tokens::{Token, Tokens, read_outcome, unescape};
use crate::board::Position;
use crate::board::text::{read_fen, read_move};
use crate::input::game::{Game, Note, Ply, Variation, header, pass};
use crate::input::key::Key;
use crate::input::limits;
use crate::input::origin::Origin;
use crate::input::record::{Original, Record};
use crate::input::refusal::{Cause, Refusal};
use crate::input::sides;
use crate::input::warning::{Oddity, Warning, about_fen};

pub(in crate::input) fn read_game(origin: Origin, text: &str) -> Result<Game, Refusal> {
    let mut parser = Parser::new(text);
    let mut main_line = Variation::default();
    let headers = parser.headers(&mut main_line);
    let mut warnings = Vec::new();
    let start =
        start(&headers, &mut warnings).map_err(|error| Refusal::new(origin.clone(), id(&headers), error))?;
    let read = parser.variation(start.clone(), &mut main_line, 0).or_else(|error| {
        // An electronic board takes the kings that are put in the centre after the game for one more move.
        let Fault::Move { error: cause, .. } = &error else { return Err(error) };
        let (mut rest, mut later) = (Parser::new(parser.tokens.rest), Variation::default());
        let is_last = rest.variation(start.clone(), &mut later, 0).is_ok() && later.plies.is_empty();
        let is_over = matches!(rest.outcome, Some(Outcome::Known(_))) && !main_line.plies.is_empty();
        if !(is_last && is_over && cause.is_illegal()) {
            return Err(error);
        }
        parser.outcome = rest.outcome;
        warnings.push(Oddity::LastMove(Box::new(error.into())).into());
        Ok(())
    });
    if let Err(error) = read {
        let read = &text[..text.len() - parser.tokens.rest.len()];
        let line = origin.line + read.trim_end().matches('\n').count() as u64;
        return Err(Refusal::new(Origin { line, ..origin }, id(&headers), GameError::from(error)));
    }
    Ok(Game { origin, headers, start, main_line, outcome: parser.outcome, warnings })
}

/// Reads a set-up position, with the main line as its key.
pub(in crate::input) fn read_puzzle(origin: Origin, text: &str) -> Result<Record, Refusal> {
    let mut parser = Parser::new(text);
    let headers = parser.headers(&mut Variation::default());
    let id = id(&headers);
    if header(&headers, "FEN").is_none() {
        return Err(Refusal::new(origin, id, Cause::WholeGame));
    }
    let mut warnings = Vec::new();
    let start =
        start(&headers, &mut warnings).map_err(|error| Refusal::new(origin.clone(), id.clone(), error))?;
    let mut position = Position::new(start);
    let result = header(&headers, "Result").and_then(read_outcome);
    let key = read_solution(&mut position, parser.tokens.rest, result, &mut warnings);
    Ok(Record { origin, id, position, key, warnings, original: Original::Headers(headers) })
}

/// The key that the main line of `moves` gives, as far as it can be read and has no null move.
///
/// If it starts with the opponent's move, that is played in `position`.
pub(in crate::input) fn read_solution(
    position: &mut Position,
    moves: &str,
    result: Option<Outcome>,
    warnings: &mut Vec<Warning>,
) -> Key {
    let (mut parser, mut solution) = (Parser::new(moves), Variation::default());
    if let Err(error) = parser.variation(position.chess().clone(), &mut solution, 0) {
        warnings.push(Oddity::KeyCutShort(Box::new(error.into())).into());
    }
    let mut key =
        Key::from_solution(position.chess(), solution.plies.iter().map_while(|ply| ply.played).collect());
    // The result of a line with a null move says nothing of the moves before it.
    if key.line.len() == solution.plies.len() {
        let winner = [parser.outcome, result].into_iter().flatten().find_map(Outcome::winner);
        sides::settle(position, &mut key, winner, warnings);
    }
    key
}

fn id(headers: &[(String, String)]) -> Option<String> {
    let mut given = ["PuzzleId", "Id", "Event"].into_iter().filter_map(|name| header(headers, name));
    given.find(|id| !matches!(*id, "" | "?")).map(str::to_owned)
}

fn start(headers: &[(String, String)], warnings: &mut Vec<Warning>) -> Result<Chess, GameError> {
    let variant = header(headers, "Variant").unwrap_or_default();
    let mode = match variant.to_lowercase().replace([' ', '-', '_'], "").as_str() {
        "" | "?" | "standard" | "chess" | "normal" | "classical" | "fromposition" | "odds" | "oddschess" => {
            CastlingMode::Standard
        }
        "chess960" | "960" | "fischerandom" | "fischerrandom" | "frc" | "dfrc" | "freestyle" => {
            CastlingMode::Chess960
        }
        _ => return Err(Fault::Variant(variant.into()).into()),
    };
    match header(headers, "FEN").filter(|fen| !fen.trim().is_empty()) {
        Some(text) => Ok(about_fen(warnings, |found| read_fen(text, mode, found)).map_err(Fault::Start)?),
        None => Ok(Chess::default()),
    }
}

struct Parser<'t> {
    tokens: Tokens<'t>,
    outcome: Option<Outcome>,
}

impl<'t> Parser<'t> {
    fn new(text: &'t str) -> Self {
        Self { tokens: Tokens { rest: text }, outcome: None }
    }

    /// Reads the headers. Comments among them open the main line.
    fn headers(&mut self, main_line: &mut Variation) -> Vec<(String, String)> {
        let mut headers = Vec::new();
        loop {
            let unread = self.tokens.rest;
            match self.tokens.next() {
                Some(Token::Header(name, value)) => {
                    headers.push((name.to_owned(), unescape(value).into_owned()))
                }
                Some(Token::Comment(text)) => main_line.note(Note::Comment(text.to_owned())),
                _ => {
                    self.tokens.rest = unread;
                    return headers;
                }
            }
        }
    }

    /// Reads into `line` up to its end. After an error, `line` holds what came before.
    fn variation(&mut self, mut chess: Chess, line: &mut Variation, depth: usize) -> Result<(), Fault> {
        let mut before = None;
        while let Some(token) = self.tokens.next() {
            match token {
                Token::Comment(text) => line.note(Note::Comment(text.to_owned())),
                Token::Glyph(glyph) => line.note(Note::Glyph(glyph)),
                Token::UnclosedComment => {
                    self.tokens.rest = &self.tokens.rest[1..];
                    return Err(Fault::UnclosedComment);
                }
                Token::Outcome(outcome) if depth == 0 => self.outcome = Some(outcome),
                Token::Outcome(outcome) => line.note(Note::Comment(outcome.to_string())),
                Token::Close if depth == 0 => return Err(Fault::StrayClose),
                Token::Close => return Ok(()),
                Token::Header(..) => return Err(Fault::AfterEnd),
                _ if self.outcome.is_some() => return Err(Fault::AfterEnd),
                Token::Open if depth == limits::VARIATION_DEPTH => return Err(Fault::TooDeep),
                Token::Open => {
                    let mut other = Variation::default();
                    self.variation(before.clone().ok_or(Fault::EarlyVariation)?, &mut other, depth + 1)?;
                    line.note(Note::Variation(other));
                }
                _ if line.plies.len() == limits::PLIES => return Err(Fault::TooManyMoves),
                Token::Null => {
                    let after = pass(&chess).ok_or(Fault::NullInCheck)?;
                    before = Some(std::mem::replace(&mut chess, after));
                    line.plies.push(Ply { played: None, notes: Vec::new() });
                }
                Token::Word(word) => {
                    let (number, side) = (chess.fullmoves().get(), chess.turn());
                    let played =
                        read_move(&chess, word).map_err(|error| Fault::Move { number, side, error })?;
                    before = Some(chess.clone());
                    chess.play_unchecked(played);
                    line.plies.push(Ply { played: Some(played), notes: Vec::new() });
                }
            }
        }
        if depth == 0 { Ok(()) } else { Err(Fault::UnclosedVariation) }
    }
}

impl Variation {
    fn note(&mut self, note: Note) {
        self.plies.last_mut().map_or(&mut self.opening_notes, |ply| &mut ply.notes).push(note);
    }
}
