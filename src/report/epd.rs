//! Writes positions as EPD.

use std::fmt::Display;

use shakmaty::san::SanPlus;
use shakmaty::{Chess, Move, Position as _};

use crate::Position;
use crate::input::printable;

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

    /// Ends the line with the clocks, where they are not those that EPD assumes.
    pub(crate) fn write(mut self, out: &mut Vec<u8>) {
        self.list("hmvc", Some(self.chess.halfmoves()).filter(|&clock| clock != 0));
        self.list("fmvn", Some(self.chess.fullmoves().get()).filter(|&number| number != 1));
        out.extend((self.text + "\n").bytes());
    }

    fn list(&mut self, opcode: &str, operands: impl IntoIterator<Item = impl Display>) {
        let operands: String = operands.into_iter().map(|operand| format!(" {operand}")).collect();
        if !operands.is_empty() {
            self.text += &format!(" {opcode}{operands};");
        }
    }
}
