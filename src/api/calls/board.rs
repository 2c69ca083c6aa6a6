//! The rules of chess, so that a client needs none of its own.

use serde::Serialize;
use shakmaty::Position as _;

use crate::api::{Api, Problem, Request};
use crate::board::text::read_move;
use crate::report::html::Frame;
use crate::report::json::Version;

/// The answer of [`Api::position`].
#[derive(Debug, Serialize)]
pub struct LegalMoves {
    format: Version,
    /// The position.
    pub frame: Frame,
    /// The position after each legal move.
    pub legal: Vec<Frame>,
}

/// The answer of [`Api::line`].
#[derive(Debug, Serialize)]
pub struct Frames {
    format: Version,
    /// The start, and the position after each move.
    pub frames: Vec<Frame>,
}

impl Api {
    /// The position of `fen` and `moves`, and the one after each legal move.
    pub fn position(&self, request: &Request) -> Result<LegalMoves, Problem> {
        request.check(self.limits)?;
        let position = request.record()?.position;
        let legal =
            position.chess().legal_moves().into_iter().map(|play| Frame::after(position.chess(), play));
        Ok(LegalMoves { format: Version, frame: Frame::of(&position), legal: legal.collect() })
    }

    /// Every position of `pgn`, or from `fen` through `moves`.
    pub fn line(&self, request: &Request) -> Result<Frames, Problem> {
        request.check(self.limits)?;
        let frames = if request.pgn.is_some() {
            let game = request.game()?;
            let mut moves = game.main_line.plies.iter().map(|ply| ply.played);
            let next = |Frame { chess, .. }: &Frame| match moves.next()? {
                Some(play) => Some(Frame::after(chess, play)),
                None => Frame::after_pass(chess),
            };
            std::iter::successors(Some(Frame::bare(game.start.clone())), next).collect()
        } else {
            let mut frames = vec![Frame::of(&request.start()?.position)];
            for (ply, text) in request.moves.iter().enumerate() {
                let chess = &frames[ply].chess;
                frames.push(Frame::after(chess, read_move(chess, text).map_err(Problem::unusable)?));
            }
            frames
        };
        Ok(Frames { format: Version, frames })
    }
}
