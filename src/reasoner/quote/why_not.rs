//! Chooses a move that tempts, and has the verifier refute it.

use shakmaty::Role;

use super::chooser::Chooser;
use crate::board::Move;
use crate::explain::{Turn, WhyNot};
use crate::matcher::Scene;
use crate::plan::tempting;
use crate::tree::{Claim, SAVE_MARGIN};

/// The search for a tempting move that fails gets one node for this many of the verifier's, within these bounds.
const WHY_NOT_SHARE: u64 = 10;
const WHY_NOT_NODES: std::ops::RangeInclusive<u64> = 8..=400;
/// How many of the plans that were tried before the right one are asked about.
const FAILED_PLANS: usize = 2;

impl Chooser<'_, '_> {
    /// A move that tempts, or whose plan was tried first, with the proof that it fails.
    pub(super) fn why_not(&mut self, main: &[Move], accepted: &[Move]) -> Option<WhyNot> {
        // Beside a small gain, a move that seems to fail is too often a combination that was not found.
        if main.is_empty() || matches!(self.finding.claim, Claim::Draw | Claim::Material { gain: ..3, .. }) {
            return None;
        }
        let (board, key) = (self.board.clone(), self.turn(&[]).play);
        let lost = board.balance(key.side()) - SAVE_MARGIN;
        let mut candidates = Vec::new();
        if key.promotion().is_some_and(|role| role != Role::Queen) {
            let queen = board.compose(key.from(), key.to(), Role::Queen);
            let after = board.play_unchecked(queen);
            if !after.can_move() && !after.in_check() {
                return Some(WhyNot {
                    play: queen,
                    is_too_soon: false,
                    line: Vec::new(),
                    claim: Claim::Draw,
                });
            }
            candidates.push((queen, self.target.map_or(lost, |target| target - SAVE_MARGIN)));
        }
        let sequels = [accepted, main].map(|line| line.get(1).and_then(|&play| board.adopt(play)));
        let earlier = self.finding.survey.leads.iter().take_while(|lead| lead.play != key).take(FAILED_PLANS);
        let tempting = tempting(&mut self.search.verifier.work.planner.matcher, &Scene::from(self.position));
        let is_forcing = |play: &Move| play.gain() > 0 || board.gives_check(*play);
        let plans = earlier.map(|lead| lead.play).chain(sequels.into_iter().flatten()).filter(is_forcing);
        // Nobody is tempted by a move that just puts a man where it is taken.
        for play in tempting.iter().copied().chain(plans.filter(|&play| board.profit(play) >= 0)) {
            if play != key && candidates.iter().all(|known| known.0 != play) {
                candidates.push((play, lost));
            }
        }
        let share =
            (self.search.verifier.nodes / WHY_NOT_SHARE).clamp(*WHY_NOT_NODES.start(), *WHY_NOT_NODES.end());
        let share = share / candidates.len().max(1) as u64;
        candidates.into_iter().find_map(|(play, ceiling)| {
            let (step, claim) = self.search.refutation(self.position, play, ceiling, share)?;
            let line = Turn::main_line(self.search.steps(), &board.play_unchecked(play), step, claim);
            // Nor by one that leaves a man to be taken.
            let is_plain = line.len() < 3 && claim.gain().is_some() && play.promotion().is_none();
            if is_plain && !tempting.contains(&play) {
                return None;
            }
            Some(WhyNot { play, is_too_soon: sequels.contains(&Some(play)), line, claim })
        })
    }
}
