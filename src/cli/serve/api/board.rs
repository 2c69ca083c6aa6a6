//! The rules of chess, so that a client needs none of its own.

use serde::Serialize;
use shakmaty::Position as _;

use super::request::Request;
use super::{Knowledge, Reply, versioned};
use crate::board::text::read_move;
use crate::cli::serve::problem::Problem;
use crate::report::html::Frame;

/// The position, and the one after each legal move.
pub(super) fn position(request: &Request, _: &Knowledge) -> Reply {
    #[derive(Serialize)]
    struct Fields {
        frame: Frame,
        legal: Vec<Frame>,
    }
    let position = request.record()?.position;
    let legal = position.chess().legal_moves().into_iter().map(|play| Frame::after(position.chess(), play));
    versioned(&Fields { frame: Frame::of(&position), legal: legal.collect() })
}

/// Every position of a game, or from `fen` through `moves`.
pub(super) fn line(request: &Request, _: &Knowledge) -> Reply {
    #[derive(Serialize)]
    struct Fields {
        frames: Vec<Frame>,
    }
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
    versioned(&Fields { frames })
}
