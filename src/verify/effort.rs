//! Which moves of a proof were hard to find, and so worth remembering.

use std::collections::HashSet;

use shakmaty::{Chess, Position as _};

use super::{StepId, Workspace};
use crate::board::Board;
use crate::tree::Goal;

impl Workspace {
    /// Each position of a proof at which something was expanded, with our move and the number of expansions.
    pub(crate) fn efforts(&mut self, root: &Chess, proof: StepId) -> Vec<(Chess, shakmaty::Move, u64)> {
        let (mut efforts, mut seen) = (Vec::new(), HashSet::new());
        let mut waiting = vec![(root.clone(), proof)];
        while let Some((mut position, step)) = waiting.pop() {
            let (board, play) = (Board::from(&position), self.steps[step].play.to_chess());
            let nodes = [Goal::Draw, Goal::Material(0), Goal::Mate].map(|goal| self.table.node(&board, goal));
            let effort: u64 = nodes.iter().map(|&node| u64::from(self.table[node].effort)).sum();
            if effort > 0 {
                efforts.push((position.clone(), play, effort));
            }
            position.play_unchecked(play);
            for &(reply, answer) in
                self.steps.answers(step).iter().filter(|(_, answer)| answer.plays() && seen.insert(*answer))
            {
                let mut next = position.clone();
                next.play_unchecked(reply.to_chess());
                waiting.push((next, answer));
            }
        }
        efforts
    }
}
