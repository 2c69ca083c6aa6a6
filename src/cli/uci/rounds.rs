//! The reasoner paces itself by its node limit, so it gets a small one first, then larger ones while time lasts.

use super::complain;
use super::meter::Meter;
use crate::{Claim, Options, Reasoner, Solution, Stop};

const FIRST_ROUND_NODES: u64 = 5_000;
const ROUND_GROWTH: u64 = 6;

pub(super) struct Rounds {
    options: Options,
    /// The longest mate that ends them.
    mate_wanted: u32,
    /// The best so far, if it is exact or has been audited.
    pub(super) best: Option<Solution>,
    round: u64,
    left: u64,
}

impl Rounds {
    pub(super) fn new(options: Options, nodes: u64, mate_wanted: u32) -> Self {
        Self { options, mate_wanted, best: None, round: FIRST_ROUND_NODES, left: nodes }
    }

    /// The node limit of the next round, if there is one.
    pub(super) fn next_nodes(&self) -> Option<u64> {
        (self.left > 0).then_some(if self.left / 2 <= self.round { self.left } else { self.round })
    }

    /// Whether they have found a mate that is short enough.
    pub(super) fn has_mate(&self) -> bool {
        self.best.as_ref().and_then(mate_in).is_some_and(|moves| u32::from(moves) <= self.mate_wanted)
    }

    /// Runs the next round, and tells whether there is another.
    pub(super) fn advance(
        &mut self,
        reasoner: &mut Reasoner,
        meter: &Meter<'_>,
        stop: &dyn Fn() -> bool,
    ) -> bool {
        let Some(nodes) = self.next_nodes() else { return false };
        let (options, left) = (
            // The search that plays is the critic here.
            Options { seeks_save: false, ..self.options.clone().critic(false).nodes(nodes) },
            std::mem::take(&mut self.left),
        );
        let Ok(analysis) =
            reasoner.session(None, &options).reason_until(meter.position, &options, stop).map_err(complain)
        else {
            return false;
        };
        meter.spend(analysis.nodes);
        // A round that was cut short has not finished its audit, and the one before has.
        let is_finished = matches!(analysis.stop, Stop::Settled | Stop::Nodes | Stop::Plans | Stop::Quiet);
        let found = analysis.solution.filter(|solution| match solution.claim {
            Some(Claim::Material { .. }) => is_finished && solution.is_trusted(),
            _ => true,
        });
        let is_mate = |solution: &Option<Solution>| solution.as_ref().and_then(mate_in).is_some();
        if is_mate(&found) || self.best.is_none() || is_finished && !is_mate(&self.best) {
            self.best = found;
        }
        if nodes < left && !self.has_mate() && matches!(analysis.stop, Stop::Settled | Stop::Nodes) {
            (self.left, self.round) =
                (left.saturating_sub(analysis.nodes), self.round.saturating_mul(ROUND_GROWTH));
        }
        self.left > 0
    }
}

pub(super) fn mate_in(solution: &Solution) -> Option<u16> {
    match solution.claim {
        Some(Claim::Mate { moves }) => Some(moves),
        _ => None,
    }
}
