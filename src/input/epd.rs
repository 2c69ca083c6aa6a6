//! Reads one line of EPD, or a FEN with whatever people put after it.

use std::borrow::Cow;
use std::num::NonZeroU32;

use shakmaty::{CastlingMode, Chess, EnPassantMode, Move, Position as _};

use super::key::{Key, read_line};
use super::origin::Origin;
use super::pgn::parse::read_solution;
use super::pgn::tokens::unescape;
use super::record::{Original, Record};
use super::refusal::{Cause, Refusal};
use super::sides;
use super::warning::{Oddity, about_fen};
use crate::board::Position;
use crate::board::text::{fen, move_words, read_move};

/// Opcodes that start an operation even where the semicolon before them is missing.
const OPCODES: [&str; 13] =
    ["bm", "am", "dm", "id", "pv", "ce", "acd", "acn", "acs", "sm", "pm", "hmvc", "fmvn"];

pub(super) fn read(origin: Origin, line: &str) -> Result<Record, Refusal> {
    let line = unquote_cell(line.trim());
    let line = fen::unwrap_link(&line);
    let mut warnings = Vec::new();
    let prefix = about_fen(&mut warnings, |found| fen::read_prefix(&line, CastlingMode::Standard, found));
    let (chess, rest) = match prefix {
        Ok(read) => read,
        Err(error) => {
            let id = operations(&line).into_iter().find(|operation| operation.opcode == "id");
            return Err(Refusal::new(origin, id.map(|id| id.operand.into_owned()), error));
        }
    };
    let mut record = Record {
        origin,
        id: None,
        position: Position::new(chess),
        key: Key::default(),
        warnings,
        original: Original::Operations(Vec::new()),
    };
    // The quote that closes a quoted FEN opens no string.
    let rest = rest.trim_start_matches(['"', '\'', '`', '”', '’']).trim_start();
    if let Some(fields) = rest.strip_prefix('|') {
        read_lucas_fields(&mut record, fields);
    } else if let Err(cause) = apply_all(&mut record, operations(rest.trim_start_matches(','))) {
        return Err(Refusal::new(record.origin, record.id, cause));
    }
    Ok(record)
}

/// A line that a spreadsheet saved as one cell is in quotes, with its own quotes doubled.
fn unquote_cell(line: &str) -> Cow<'_, str> {
    match line.strip_prefix('"').and_then(|line| line.strip_suffix('"')) {
        Some(cell) if !cell.replace("\"\"", "").contains('"') => Cow::Owned(cell.replace("\"\"", "\"")),
        _ => Cow::Borrowed(line),
    }
}

/// Lucas Chess writes `FEN|label|solution`.
fn read_lucas_fields(record: &mut Record, fields: &str) {
    let mut fields = fields.split('|');
    let label = fields.next().filter(|label| !label.is_empty());
    record.original =
        Original::Operations(label.map(|label| ("c0".into(), label.into())).into_iter().collect());
    record.key =
        read_solution(&mut record.position, fields.next().unwrap_or_default(), None, &mut record.warnings);
}

struct Operation<'t> {
    opcode: &'t str,
    operand: Cow<'t, str>,
}

fn operations(mut text: &str) -> Vec<Operation<'_>> {
    let mut operations = Vec::new();
    loop {
        text = text.trim_start_matches(|c: char| c.is_whitespace() || c == ';');
        if text.is_empty() {
            return operations;
        }
        let end = text.find(|c: char| c.is_whitespace() || c == ';' || is_quote(c)).unwrap_or(text.len());
        let word = &text[..end];
        // matetrack writes `PV: h8h7`.
        let name = word.split_once(':').map_or(word, |(name, _)| name);
        let (opcode, rest) = match OPCODES.into_iter().find(|known| known.eq_ignore_ascii_case(name)) {
            Some(known) => (known, text[name.len()..].trim_start_matches(':')),
            None => (word, &text[end..]),
        };
        let rest = rest.trim_start();
        let (operand, rest) = match rest.strip_prefix(is_quote) {
            Some(string) => quoted_operand(string),
            None => bare_operand(rest, is_comment_opcode(opcode)),
        };
        operations.push(Operation { opcode, operand });
        text = rest;
    }
}

fn is_quote(c: char) -> bool {
    matches!(c, '"' | '“' | '”')
}

fn is_comment_opcode(word: &str) -> bool {
    matches!(word.as_bytes(), [b'c', b'0'..=b'9'])
}

/// A string ends at its closing quote, or else with the line.
fn quoted_operand(text: &str) -> (Cow<'_, str>, &str) {
    let closing = text.char_indices().filter(|&(_, c)| is_quote(c)).find_map(|(at, quote)| {
        let rest = &text[at + quote.len_utf8()..];
        let escaped = text[..at].bytes().rev().take_while(|&byte| byte == b'\\').count() % 2 == 1;
        // An unescaped quote inside the string is followed by more of its text.
        let next = rest.trim_start();
        let word = next.split(|c: char| !c.is_ascii_alphanumeric()).next().unwrap_or_default();
        let closes = next.is_empty()
            || next.starts_with([';', ','])
            || OPCODES.contains(&word)
            || is_comment_opcode(word);
        (closes && !escaped).then_some((&text[..at], rest))
    });
    let (string, rest) = closing.unwrap_or((text.trim_end_matches([';', '"']), ""));
    (unescape(string), rest)
}

/// An operand without quotes ends at a semicolon or, unless it is free text, before the next opcode.
fn bare_operand(text: &str, is_free_text: bool) -> (Cow<'_, str>, &str) {
    let mut end = 0;
    for piece in text.split_inclusive(|c: char| c.is_whitespace() || c == ';') {
        let word = piece.trim_end();
        // `c5` is a move, unless a string follows.
        let opens_comment =
            is_comment_opcode(word) && text[end + piece.len()..].trim_start().starts_with(is_quote);
        if opens_comment || (!is_free_text && OPCODES.contains(&word)) {
            break;
        }
        if let Some(last) = piece.strip_suffix(';') {
            end += last.len();
            break;
        }
        end += piece.len();
    }
    (text[..end].trim_end().into(), &text[end..])
}

fn apply_all(record: &mut Record, mut operations: Vec<Operation<'_>>) -> Result<(), Cause> {
    // `bm bm Nf3` says it once.
    operations.dedup_by(|next, previous| {
        let doubled = previous.opcode == next.opcode && previous.operand.is_empty();
        if doubled {
            std::mem::swap(next, previous);
        }
        doubled
    });
    let mut others = Vec::new();
    let mut open_list = None;
    for Operation { opcode, operand } in operations {
        let continued = open_list.take();
        match opcode {
            "id" => record.id = Some(operand.into_owned()).filter(|id| !id.is_empty()),
            "bm" if operand.starts_with('#') => record.key.mate = number(record, "bm #", &operand[1..]),
            "bm" => open_list = Some(add_moves(record, List::Best, &operand)),
            "am" => open_list = Some(add_moves(record, List::Avoid, &operand)),
            "dm" => record.key.mate = number(record, "dm", &operand).filter(|&moves| moves != 0),
            "pv" => {
                record.key.line =
                    read_line(record.position.chess(), move_words(&operand), "pv", &mut record.warnings)
            }
            "hmvc" => set_clock(record, "hmvc", &operand)?,
            "fmvn" => set_clock(record, "fmvn", &operand)?,
            "moves" => move_words(&operand)
                .try_for_each(|word| record.position.play(word))
                .map_err(Cause::LeadingMove)?,
            _ => match continued {
                // `bm Be3; Bd2; Bc1` lists three moves.
                Some(list) if operand.is_empty() && read_move(record.position.chess(), opcode).is_ok() => {
                    open_list = Some(add_moves(record, list, opcode));
                }
                _ => {
                    if opcode == "ce" {
                        record.key.mate = record.key.mate.or_else(|| mate_score(&operand));
                    }
                    others.push((opcode.to_owned(), operand.into_owned()));
                }
            },
        }
    }
    // Any other operation may be about the position as it is given.
    let Record { position, key, warnings, .. } = record;
    if key.best.is_empty()
        && key.avoid.is_empty()
        && key.mate.is_none()
        && others.iter().all(|(opcode, _)| is_comment_opcode(opcode))
    {
        sides::settle(position, key, None, warnings);
    }
    record.original = Original::Operations(others);
    Ok(())
}

#[derive(Clone, Copy)]
enum List {
    Best,
    Avoid,
}

fn add_moves(record: &mut Record, list: List, operand: &str) -> List {
    let (field, moves): (_, &mut Vec<Move>) = match list {
        List::Best => ("bm", &mut record.key.best),
        List::Avoid => ("am", &mut record.key.avoid),
    };
    if operand.is_empty() {
        record.warnings.push(Oddity::EmptyKey(field).into());
    }
    let operand = operand.replace(" =", "=").replace("= ", "=");
    for word in move_words(&operand) {
        match read_move(record.position.chess(), word) {
            Ok(played) if moves.contains(&played) => {}
            Ok(played) => moves.push(played),
            Err(error) => record.warnings.push(Oddity::KeyMove { field, error }.into()),
        }
    }
    list
}

fn number<N: std::str::FromStr>(record: &mut Record, field: &'static str, text: &str) -> Option<N> {
    let number = text.parse().ok();
    if number.is_none() {
        record.warnings.push(Oddity::NotANumber { field, found: text.into() }.into());
    }
    number
}

/// The mate that a `ce` score stands for, as `dm` would give it.
fn mate_score(score: &str) -> Option<i32> {
    // Some suites write `+M2`.
    if let Some((sign, moves)) = score.split_once(['M', '#']) {
        return format!("{sign}{moves}").parse().ok();
    }
    // By the standard, a score beyond 32000 is 32767 less the half-moves to mate, of which the winner's is last.
    let score: i32 = score.parse::<i16>().ok()?.into();
    let plies = i32::from(i16::MAX) - score.abs();
    let is_mate = score.abs() > 32_000 && plies > 0 && (plies % 2 == 1) == (score > 0);
    is_mate.then(|| score.signum() * ((plies + 1) / 2))
}

fn set_clock(record: &mut Record, field: &'static str, operand: &str) -> Result<(), Cause> {
    let Some(value) = number(record, field, operand) else { return Ok(()) };
    let chess: &Chess = record.position.chess();
    let mut setup = chess.to_setup(EnPassantMode::Always);
    if field == "hmvc" {
        setup.halfmoves = value;
    } else {
        setup.fullmoves = NonZeroU32::new(value).unwrap_or(NonZeroU32::MIN);
    }
    let mode = chess.castles().mode();
    record.position = Position::new(about_fen(&mut record.warnings, |found| fen::build(setup, mode, found))?);
    Ok(())
}
