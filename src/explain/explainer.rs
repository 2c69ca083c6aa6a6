//! The instruments that an explanation is made with: the patterns, and short looks by the critic.

use std::collections::HashMap;

use shakmaty::Color;

use super::line::Line;
use crate::board::{Board, Key, Move, Position};
use crate::plan::Planner;
use crate::search::{Critic, Look, Score};

/// With fewer nodes than this, a look shows nothing.
const LEAST_LOOK: u64 = 150;
/// No look takes more than one part in so many of the nodes that are left, or the later moves would go unvetted.
const SPARE_SHARE: u64 = 4;
/// From this score on, a win is clear. Below it a look is repeated, so many times as long.
const CLEAR_WIN: Score = Score(350);
const CLOSER_LOOK: u64 = 4;
/// A move that we recommend needs more than that before one look is enough.
pub(super) const CLEAR_ANSWER: Score = Score(550);

pub(crate) struct Explainer<'a, 'c> {
    pub(super) planner: &'a mut Planner,
    critic: Option<&'a mut Critic<'c>>,
    /// The position that was asked about.
    pub(super) root: Line,
    past: Vec<Key>,
    /// The nodes of one look.
    nodes: u64,
    /// For the positions that have been asked about, the one move that keeps the win.
    pub(super) only_answers: HashMap<Key, Option<Move>>,
    /// Where they are kept: why each statement was told or dropped.
    pub(crate) notes: Option<Vec<String>>,
}

impl<'a, 'c> Explainer<'a, 'c> {
    /// With no critic, only what the board and the proof show is told.
    pub(crate) fn new(
        planner: &'a mut Planner,
        critic: Option<&'a mut Critic<'c>>,
        position: &Position,
        nodes: u64,
    ) -> Self {
        Self {
            planner,
            critic,
            root: Line::new(position),
            past: position.past(),
            nodes,
            only_answers: HashMap::new(),
            notes: None,
        }
    }

    pub(super) fn note(&mut self, note: impl FnOnce() -> String) {
        if let Some(notes) = &mut self.notes {
            notes.push(note());
        }
    }

    /// The best of some moves at the end of a line, or of all if none is named.
    pub(super) fn look(&mut self, line: &Line, moves: &[Move]) -> Option<Look> {
        self.search(line, moves, self.nodes)
    }

    pub(super) fn look_closer(&mut self, line: &Line, moves: &[Move]) -> Option<Look> {
        self.search(line, moves, CLOSER_LOOK * self.nodes)
    }

    pub(super) fn look_long(&mut self, line: &Line, moves: &[Move]) -> Option<Look> {
        self.search(line, moves, CLOSER_LOOK * CLOSER_LOOK * self.nodes)
    }

    /// A look, and a closer one unless that shows `side` to win clearly.
    pub(super) fn weigh(&mut self, line: &Line, moves: &[Move], side: Color) -> Option<Look> {
        let first = self.look(line, moves)?;
        let is_clear = for_side(&first, side) >= CLEAR_WIN;
        (!is_clear).then(|| self.look_closer(line, moves)).flatten().or(Some(first))
    }

    /// The best move of the side that is to win, by looks that grow for as long as the win is not clear.
    /// Gives the nodes of the last one too.
    pub(super) fn best_answer(&mut self, line: &Line, is_main: bool) -> Option<(Look, u64)> {
        // The critic minds only a second repetition, but even the first shows a reader nothing.
        let (board, mut fresh) = (line.board(), line.board().legal_moves());
        fresh.retain(|&play| line.keys().all(|key| key != board.play_unchecked(play).key()));
        let mut found = (self.look(line, &fresh)?, self.nodes);
        for clear in [CLEAR_ANSWER, CLEAR_WIN].into_iter().take(1 + usize::from(is_main)) {
            let nodes = found.1 * CLOSER_LOOK;
            // The capture of a piece that looks clearly good is not worth a longer look.
            let is_plain = found.0.score >= CLEAR_WIN && board.profit(found.0.play()) > 2;
            match (found.0.score < clear && !is_plain).then(|| self.search(line, &fresh, nodes)).flatten() {
                Some(look) => found = (look, nodes),
                None => break,
            }
        }
        Some(found)
    }

    /// The best first reply, by a closer look, and by a long one if that shows no clear win.
    pub(super) fn best_defence(&mut self, line: &Line) -> Option<Look> {
        let first = self.look_closer(line, &[])?;
        (-first.score < CLEAR_WIN).then(|| self.look_long(line, &[])).flatten().or(Some(first))
    }

    /// How `side` stands at the end of a line.
    pub(super) fn standing(&mut self, line: &Line, side: Color) -> Option<Score> {
        match (line.board().can_move(), line.board().in_check()) {
            (true, _) => Some(for_side(&self.search(line, &[], self.nodes / 2)?, side)),
            (false, true) => {
                Some(if line.turn() == side { Score::mating_in(0) } else { Score::mating_in(1) })
            }
            (false, false) => Some(Score::DRAW),
        }
    }

    /// A look at a position that no line leads to.
    pub(super) fn look_at_board(&mut self, board: &Board) -> Option<Look> {
        let nodes = self.nodes;
        self.critic()?.search(board, &[], &[], nodes)
    }

    pub(super) fn search(&mut self, line: &Line, moves: &[Move], nodes: u64) -> Option<Look> {
        let past: Vec<_> = self.past.iter().copied().chain(line.keys()).collect();
        let critic = self.critic()?;
        critic.search(line.board(), &past, moves, nodes.min(critic.spare() / SPARE_SHARE))
    }

    fn critic(&mut self) -> Option<&mut Critic<'c>> {
        self.critic
            .as_deref_mut()
            .filter(|critic| critic.spare() >= SPARE_SHARE * LEAST_LOOK && !critic.is_interrupted())
    }
}

/// The score of a look, as `side` sees it.
pub(super) fn for_side(look: &Look, side: Color) -> Score {
    if look.play().side() == side { look.score } else { -look.score }
}
