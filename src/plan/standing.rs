//! What the pattern files say of a position as a whole: whether it is lost, when it is quiet, and what tempts.

use crate::board::{Move, Points};
use crate::lang::primitives::Type;
use crate::matcher::{Matcher, Question, Scene};
use crate::tree::Cost;

#[derive(Clone, Debug)]
pub(crate) struct Standing {
    /// Where the position is lost, so that a draw is worth claiming: the best balance that still loses.
    pub(crate) lost: Option<Points>,
    /// The most that a side may give up for play, so that doing so is no failure.
    pub(crate) venture: Points,
    /// The least gain that decides the game, where that is more than usual.
    pub(crate) decisive: Option<Points>,
    /// The percentage of a move's cost that comes back once it has met the likeliest defences.
    pub(crate) refund: Option<i16>,
    /// The position is quiet if no line that costs at most this works.
    pub(crate) quiet: Cost,
    /// The same, once a gain decides the game.
    pub(crate) hope: Cost,
}

impl Standing {
    pub(crate) fn of(matcher: &mut Matcher, scene: &Scene) -> Self {
        matcher.visit(scene, Question::open(&scene.board));
        let mut greatest = |name| {
            let numbers = matcher.arguments(name, Type::Number)?.iter();
            Some(numbers.map(|&word| (word as i64).clamp(-9_999, 9_999) as i16).max())
        };
        Self {
            lost: greatest("Lost").flatten(),
            venture: greatest("Venture").flatten().unwrap_or(0),
            refund: greatest("Refund").flatten().map(|percent| percent.clamp(0, 100)),
            decisive: greatest("Decisive").flatten(),
            quiet: greatest("Quiet").flatten().map_or(Cost::UNLIMITED, Cost),
            hope: greatest("Hope").flatten().map_or(Cost::UNLIMITED, Cost),
        }
    }
}

/// The legal moves that a player would look at first, and should be warned of if they fail.
pub(crate) fn tempting(matcher: &mut Matcher, scene: &Scene) -> Vec<Move> {
    matcher.visit(scene, Question::open(&scene.board));
    let moves = matcher.arguments("Tempting", Type::Move).unwrap_or_default();
    moves.iter().filter_map(|&word| scene.board.adopt(Move::from_bits(word))).collect()
}
