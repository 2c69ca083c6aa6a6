//! Writes positions as EPD.

use std::fmt::Display;

use shakmaty::san::SanPlus;
use shakmaty::uci::UciMove;
use shakmaty::{Chess, Move, Position as _};

use super::{Report, text};
use crate::board::Board;
use crate::board::text::printable;
use crate::input::Original;
use crate::{Claim, Position};

/// EPD scores a mate as this, less the plies that it takes.
const MATE_SCORE: i32 = 32767;

impl Report<'_> {
    /// A line of EPD. The input's own answer is left out, so that it cannot pass for ours.
    pub fn epd(&self) -> String {
        let (record, solution) = (self.record, self.analysis.solution());
        let mut line = Line::new(&record.position);
        if let Some(solution) = solution {
            line.moves("bm", &solution.pv[..1]);
            line.variation("pv", &solution.pv);
            match solution.claim {
                Some(Claim::Mate { moves }) => {
                    line.number("dm", moves);
                    line.number("ce", MATE_SCORE - (2 * i32::from(moves) - 1));
                }
                Some(Claim::Material { gain, .. } | Claim::Save { gain, .. }) => {
                    let balance = Board::from(&solution.position).balance(solution.position.turn());
                    line.number("ce", 100 * i32::from(balance + gain));
                }
                Some(Claim::Draw) => line.number("ce", 0),
                _ => {}
            }
        }
        line.number("acn", self.analysis.nodes);
        if let Some(id) = &record.id {
            line.text("id", id);
        }
        line.text(
            "c0",
            &solution.map_or_else(|| text::unsolved(self), |solution| solution.explanation().to_owned()),
        );
        if let Some(solution) = solution.filter(|solution| !solution.themes.is_empty()) {
            line.text("c1", &solution.themes.join(" "));
        }
        line.moves("am", &record.key.avoid);
        if let Original::Operations(operations) = &record.original {
            line.carry_over(operations);
        }
        line.finish()
    }
}

/// Whether an operand needs quotes: numbers have none, nor have the moves of the standard's opcodes for them.
fn is_string(opcode: &str, operand: &str) -> bool {
    let all = |fits: fn(&str) -> bool| operand.split_whitespace().all(fits);
    match opcode.as_bytes() {
        b"eco" | b"nic" | [b'v', b'0'..=b'9'] => true,
        b"pm" | b"sm" | b"sv" => {
            !all(|word| word.parse::<SanPlus>().is_ok() || word.parse::<UciMove>().is_ok())
        }
        _ => !all(|word| word.parse().is_ok_and(f64::is_finite)),
    }
}

/// One position and its operations. An operation with no moves is left out.
pub(crate) struct Line<'a> {
    chess: &'a Chess,
    text: String,
}

impl<'a> Line<'a> {
    pub(crate) fn new(position: &'a Position) -> Self {
        let text = position.to_string().split(' ').take(4).collect::<Vec<_>>().join(" ");
        Self { chess: position.chess(), text }
    }

    /// Moves to choose from, as for `bm`.
    pub(crate) fn moves(&mut self, opcode: &str, moves: &[Move]) {
        let chess = self.chess;
        self.list(opcode, moves.iter().map(|&play| SanPlus::from_move(chess.clone(), play)));
    }

    /// Moves that follow each other, as for `pv`.
    pub(crate) fn variation(&mut self, opcode: &str, moves: &[Move]) {
        let mut chess = self.chess.clone();
        self.list(opcode, moves.iter().map(|&play| SanPlus::from_move_and_play_unchecked(&mut chess, play)));
    }

    pub(crate) fn number(&mut self, opcode: &str, number: impl Display) {
        self.list(opcode, [number]);
    }

    pub(crate) fn text(&mut self, opcode: &str, text: &str) {
        self.list(opcode, [format!("\"{}\"", printable(text).replace('\\', "\\\\").replace('"', "\\\""))]);
    }

    /// Copies the input's operations, but for those that a result has its own of. Comments follow ours, as does
    /// any text that is no operation.
    fn carry_over(&mut self, operations: &[(String, String)]) {
        let mut comments = Vec::new();
        for (opcode, operand) in operations {
            let is_opcode = opcode.starts_with(|c: char| c.is_ascii_alphabetic())
                && opcode.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
            match opcode.as_bytes() {
                b"ce" | b"acn" => {}
                [b'c', b'0'..=b'9'] => comments.push(operand.clone()),
                _ if !is_opcode => comments.push(format!("{opcode} {operand}").trim().to_owned()),
                _ if operand.is_empty() => self.text += &format!(" {opcode};"),
                _ if is_string(opcode, operand) => self.text(opcode, operand),
                _ => self.list(opcode, operand.split_whitespace()),
            }
        }
        let (last, others) = (comments.split_off(comments.len().min(7)), comments);
        for (number, comment) in (2..).zip(others) {
            self.text(&format!("c{number}"), &comment);
        }
        if !last.is_empty() {
            self.text("c9", &last.join("; "));
        }
    }

    /// Ends the line with the clocks, where they are not those that EPD assumes.
    pub(crate) fn finish(mut self) -> String {
        self.list("hmvc", Some(self.chess.halfmoves()).filter(|&clock| clock != 0));
        self.list("fmvn", Some(self.chess.fullmoves().get()).filter(|&number| number != 1));
        self.text + "\n"
    }

    fn list(&mut self, opcode: &str, operands: impl IntoIterator<Item = impl Display>) {
        let operands: String = operands.into_iter().map(|operand| format!(" {operand}")).collect();
        if !operands.is_empty() {
            self.text += &format!(" {opcode}{operands};");
        }
    }
}
