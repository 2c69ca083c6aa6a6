//! Runs plan rules at a node, and merges what they put forward into one priced plan for each move.

use std::sync::LazyLock;

use super::{Plan, Reason};
use crate::board::{Board, Move};
use crate::lang::rules::RuleId;
use crate::matcher::{FollowUp, Groups, Matcher, Patterns, Question, Scene};
use crate::tree::Cost;

/// How much of the knowledge has been brought to a node. Each stage includes the plans of those before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stage {
    /// The free plans, with no survey.
    Glance,
    Obvious,
    Likely,
    Unlikely,
    Everything,
}

impl Stage {
    const ALL: [Self; 5] = [Self::Glance, Self::Obvious, Self::Likely, Self::Unlikely, Self::Everything];

    /// The greatest budget that this stage serves.
    pub(crate) fn budget(self) -> Cost {
        match self {
            Self::Glance => Cost(2),
            Self::Obvious => Cost(20),
            Self::Likely => Cost(45),
            Self::Unlikely => Cost(70),
            Self::Everything => Cost::UNLIMITED,
        }
    }

    pub(crate) fn serving(budget: Cost) -> Self {
        Self::ALL.into_iter().find(|stage| budget <= stage.budget()).unwrap_or(Self::Everything)
    }

    /// The least budget that calls for a later stage.
    pub(crate) fn outgrown_at(self) -> Cost {
        if self == Self::Everything { Cost::NEVER } else { self.budget() + Cost(1) }
    }
}

/// A move's tolls are worked out when its cost is within this much of the budget, since they may lower it.
const TOLL_ALLOWANCE: Cost = Cost(12);
/// A check leaves few replies, so it is cheap to try even when unlikely: its cost above this counts for less.
const LONG_SHOT: Cost = Cost(20);
/// The share of its cost that a check is charged, in tenths, with one reply, two, three or more.
const TENTHS_BY_REPLIES: [i16; 4] = [5, 7, 11, 14];
/// Other moves leave many replies to answer, and cost up to this much more: a capture, then a quiet move.
const EFFORT: [Cost; 2] = [Cost(5), Cost(12)];
/// A move keeps the follow-ups of plans that cost at most this much more than its cheapest.
const FOLLOW_UP_MARGIN: Cost = Cost(10);
const MAX_FOLLOW_UPS: usize = 8;
/// The place of a reply that no defence rule puts forward.
pub(crate) const UNREMARKABLE: Cost = Cost(75);

/// The cost of "one or the other", for costs that stand for odds: a little less than the cheaper.
pub(crate) fn combined(first: Cost, second: Cost) -> Cost {
    static SAVING: LazyLock<[i16; 64]> = LazyLock::new(|| {
        std::array::from_fn(|gap| (10.0 * (1.0 + (-(gap as f64) / 10.0).exp2()).log2()).round() as i16)
    });
    first.min(second) - Cost(SAVING.get(usize::from(first.0.abs_diff(second.0))).copied().unwrap_or(0))
}

/// From a cost that stands for odds, and may be negative, to one that stands for a share of one.
fn as_share(odds: Cost) -> Cost {
    (odds - combined(odds, Cost::FREE)).max(Cost(1))
}

/// Weighs how unlikely a move is against how much work it is to try. Counting a check's replies is a probe.
fn with_effort(cost: Cost, board: &Board, play: Move, probes: &mut u64) -> Cost {
    if !board.gives_check(play) {
        return if board.in_check() { cost } else { cost + cost.min(EFFORT[usize::from(play.gain() == 0)]) };
    }
    *probes += 1;
    let replies = board.play_unchecked(play).count_moves().clamp(1, TENTHS_BY_REPLIES.len());
    let cost = cost.min(LONG_SHOT + Cost((cost - LONG_SHOT).0 * 3 / 5));
    Cost((cost.0 * TENTHS_BY_REPLIES[replies - 1] / 10).max(1))
}

/// What the rules have put forward for one move so far.
struct Tally {
    plan: Plan,
    cheapest: Cost,
    /// The rule that spoke last, and its best offer, which is not in `plan.cost` yet.
    pending: (RuleId, Cost),
}

pub(crate) struct Planner {
    pub(crate) patterns: Patterns,
    pub(crate) matcher: Matcher,
    /// How many times the Surveyor has run for the verifier.
    pub(crate) expanded: u64,
    tallies: Vec<Tally>,
}

impl Planner {
    pub(crate) fn new(patterns: &Patterns) -> Self {
        let matcher = Matcher::new(patterns);
        Self { patterns: patterns.clone(), matcher, expanded: 0, tallies: Vec::new() }
    }

    /// Fills `plans` with the free plans, the greatest gain first.
    pub(crate) fn glance(&mut self, scene: &Scene, question: Question, plans: &mut Vec<Plan>) {
        self.matcher.visit(scene, Question { budget: Cost::FREE, ..question });
        self.matcher.propose(&self.patterns.0, self.patterns.0.free_plans.iter().copied());
        self.matcher.proposals.sort_by_key(|proposal| (proposal.cost, proposal.play.tie_break()));
        plans.clear();
        for proposal in &self.matcher.proposals {
            if plans.iter().all(|plan| plan.play != proposal.play) {
                plans.push(Plan { play: proposal.play, cost: Cost::FREE, rule: proposal.rule });
            }
        }
    }

    /// Surveys a node, and fills `plans` with those of the active groups that `stage` affords, cheapest first.
    pub(crate) fn expand(
        &mut self,
        scene: &Scene,
        question: Question,
        stage: Stage,
        plans: &mut Vec<Plan>,
    ) -> Groups {
        self.expanded += 1;
        let groups = self.propose(scene, question, stage);
        self.merge();
        plans.clear();
        for tally in &self.tallies {
            let (play, odds) = (tally.plan.play, combined(tally.plan.cost, tally.pending.1));
            if odds <= stage.budget() + TOLL_ALLOWANCE {
                let toll = self.matcher.toll(&self.patterns.0, &self.patterns.0.tolls, play);
                plans.push(Plan {
                    cost: with_effort(as_share(odds + toll), &scene.board, play, &mut self.matcher.probes),
                    ..tally.plan
                });
            }
        }
        plans.sort_unstable_by_key(|plan| (plan.cost, plan.play.tie_break()));
        // Only one move is needed, so where many look likely the later ones are less so.
        let mut together = Cost::UNLIMITED;
        for plan in plans.iter_mut() {
            together = combined(together, plan.cost);
            plan.cost = plan.cost - together.min(Cost::FREE);
        }
        groups
    }

    /// Surveys a node, and leaves the affordable plans unmerged in the matcher.
    pub(crate) fn propose(&mut self, scene: &Scene, question: Question, stage: Stage) -> Groups {
        self.matcher.visit(scene, Question { budget: stage.budget(), ..question });
        let groups = self.matcher.survey(&self.patterns.0);
        let ceiling = i32::from(stage.budget().0);
        let affordable = self.patterns.0.plans.iter().take_while(|(cost, _)| *cost <= ceiling);
        self.matcher.propose(&self.patterns.0, affordable.map(|&(_, rule)| rule));
        groups
    }

    /// Each rule counts once for a move, with its best offer.
    fn merge(&mut self) {
        self.tallies.clear();
        for proposal in &self.matcher.proposals {
            let (play, cost, rule) = (proposal.play, proposal.cost, proposal.rule);
            let Some(tally) = self.tallies.iter_mut().find(|tally| tally.plan.play == play) else {
                let plan = Plan { play, cost: Cost::UNLIMITED, rule };
                self.tallies.push(Tally { plan, cheapest: cost, pending: (rule, cost) });
                continue;
            };
            if tally.pending.0 == rule {
                tally.pending.1 = tally.pending.1.min(cost);
            } else {
                tally.plan.cost =
                    combined(tally.plan.cost, std::mem::replace(&mut tally.pending, (rule, cost)).1);
            }
            if cost < tally.cheapest {
                (tally.cheapest, tally.plan.rule) = (cost, rule);
            }
        }
    }

    /// Appends the follow-ups for `play` from the latest expansion.
    pub(crate) fn follow_ups(&self, play: Move, branches: &mut Vec<FollowUp>) {
        let Some(tally) = self.tallies.iter().find(|tally| tally.plan.play == play) else { return };
        let (start, dearest) = (branches.len(), tally.cheapest + FOLLOW_UP_MARGIN);
        for proposal in
            self.matcher.proposals.iter().filter(|proposal| proposal.play == play && proposal.cost <= dearest)
        {
            for branch in &self.matcher.follow_ups[proposal.follow_ups.clone()] {
                if branches.len() < start + MAX_FOLLOW_UPS && !branches[start..].contains(branch) {
                    branches.push(*branch);
                }
            }
        }
    }

    /// Gives each reply its place by the defence rules: the lower, the likelier to refute.
    pub(crate) fn rank_replies(
        &mut self,
        scene: &Scene,
        question: Question,
    ) -> impl Fn(Move) -> Option<Cost> {
        self.matcher.visit(scene, question);
        self.matcher.propose(&self.patterns.0, self.patterns.0.defences.iter().copied());
        |reply| {
            let offers = self.matcher.proposals.iter().filter(|proposal| proposal.play == reply);
            offers.map(|proposal| proposal.cost).reduce(combined)
        }
    }

    /// The plans that open with `play`, with their instances, cheapest first.
    pub(crate) fn reasons(
        &mut self,
        scene: &Scene,
        question: Question,
        play: Move,
        stage: Stage,
    ) -> (Groups, Vec<Reason>) {
        self.matcher.keep_brief_record();
        let mut groups = Groups::BOOTSTRAP;
        if stage == Stage::Glance {
            self.matcher.visit(scene, question);
        } else {
            groups = self.propose(scene, question, stage);
        }
        self.matcher.propose(&self.patterns.0, self.patterns.0.free_plans.iter().copied());
        let matches = self.matcher.record.iter().flat_map(|record| &record.proposals);
        let chosen = self.matcher.proposals.iter().zip(matches).filter(|(proposal, _)| proposal.play == play);
        let reason = |(proposal, found): (&crate::matcher::Proposal, _)| Reason {
            plan: self.matcher.instance(found),
            cost: proposal.cost,
            follow_ups: self.matcher.follow_ups[proposal.follow_ups.clone()].to_vec(),
        };
        let mut reasons: Vec<_> = chosen.map(reason).collect();
        reasons.sort_by_key(|reason| reason.cost);
        self.matcher.keep_record(false);
        (groups, reasons)
    }
}
