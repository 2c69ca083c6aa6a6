//! Runs plan rules at a node, and merges what they put forward into one priced plan for each move.

use super::lead::{Lead, applicable, pool_follow_ups};
use super::odds::{as_share, combined};
use super::stage::Stage;
use super::survey::Survey;
use crate::board::Move;
use crate::lang::rules::RuleId;
use crate::matcher::{
    FollowUp, Groups, Instance, Lessons, Matcher, Patterns, Proposal, Question, Roster, Scene,
};
use crate::tree::Cost;

/// A screened move's other tolls are worked out once the budget could pay this much for them.
const USUAL_TOLL: Cost = Cost(4);
/// Odds that only a free plan is given, so that it sorts first.
const SURER_THAN_ANY: Cost = Cost(-Cost::UNLIMITED.0 / 2);
/// The place of a reply that no defence rule puts forward.
pub(crate) const UNREMARKABLE: Cost = Cost(75);

/// All that the generator is told about a node.
#[derive(Clone, Copy)]
pub(crate) struct Outlook<'a> {
    pub(crate) scene: &'a Scene,
    pub(crate) question: Question,
    /// The follow-ups of our previous move.
    pub(crate) in_hand: &'a [FollowUp],
    pub(crate) lessons: Option<&'a Lessons>,
    /// Whether the node has its free plans already.
    pub(crate) has_glanced: bool,
}

impl<'a> Outlook<'a> {
    /// A node with no past.
    pub(crate) fn fresh(scene: &'a Scene, question: Question) -> Self {
        Self { scene, question, in_hand: &[], lessons: None, has_glanced: false }
    }
}

/// What the rules have put forward for one move so far.
struct Tally {
    lead: Lead,
    cheapest: Cost,
    /// The rule that spoke last, and its best offer, which is not in `lead.cost` yet.
    pending: ((RuleId, bool), Cost),
    is_free: bool,
    has_follow_ups: bool,
}

pub(crate) struct Planner {
    pub(crate) patterns: Patterns,
    pub(crate) matcher: Matcher,
    /// The most moves of ours that a plan names.
    pub(crate) depth: u8,
    /// The latest plans, cheapest first.
    pub(crate) leads: Vec<Lead>,
    /// The follow-ups behind the last of the matcher's proposals, each with what was added to its price.
    pub(crate) foreseen: Vec<(FollowUp, Cost)>,
    /// The groups that the Surveyor last activated.
    pub(crate) groups: Groups,
    tallies: Vec<Tally>,
}

impl Planner {
    pub(crate) fn new(patterns: &Patterns) -> Self {
        Self {
            patterns: patterns.clone(),
            matcher: Matcher::new(patterns),
            depth: u8::MAX,
            leads: Vec::new(),
            foreseen: Vec::new(),
            groups: Groups::BOOTSTRAP,
            tallies: Vec::new(),
        }
    }

    /// Fills `leads` with the plans that a stage brings to a node.
    pub(crate) fn generate(&mut self, outlook: Outlook<'_>, stage: Stage) {
        self.propose(outlook, stage);
        self.leads.clear();
        if self.matcher.proposals.is_empty() {
            return self.tallies.clear();
        }
        self.merge();
        for tally in &self.tallies {
            let (play, odds) = (tally.lead.play, combined(tally.lead.cost, tally.pending.1));
            if tally.is_free {
                // Until the sort, the cost of a free plan keeps its order.
                self.leads.push(Lead { cost: tally.cheapest - Cost::UNLIMITED, ..tally.lead });
                continue;
            }
            let odds = odds + self.matcher.toll(&self.patterns.0, Roster::Screens, play);
            if tally.lead.is_foreseen || odds + USUAL_TOLL <= stage.budget() {
                let toll = self.matcher.toll(&self.patterns.0, Roster::Tolls, play);
                self.leads.push(Lead { cost: odds + toll, ..tally.lead });
            }
        }
        self.leads.sort_unstable_by_key(|lead| (lead.cost, lead.play.tie_break()));
        // Only one move is needed, so where many look likely the later ones are less so.
        let mut together = Cost::UNLIMITED;
        for lead in &mut self.leads {
            if lead.cost < SURER_THAN_ANY {
                lead.cost = Cost::FREE;
            } else {
                let share = as_share(lead.cost);
                together = combined(together, share);
                lead.cost = share - together.min(Cost::FREE);
            }
        }
    }

    /// Leaves a stage's plans unmerged in the matcher: those of the rules, then those of the plan in hand.
    pub(crate) fn propose(&mut self, outlook: Outlook<'_>, stage: Stage) {
        let (patterns, matcher) = (&*self.patterns.0, &mut self.matcher);
        let budget = if stage == Stage::Glance { Cost::FREE } else { stage.budget() };
        matcher.visit(outlook.scene, Question { budget, ..outlook.question });
        if let Some(lessons) = outlook.lessons.filter(|_| self.depth > 1) {
            matcher.lessons.here.extend_from_slice(&lessons.here);
            matcher.lessons.earlier.extend_from_slice(&lessons.earlier);
        }
        let planned = || applicable(outlook.in_hand, outlook.scene.last, outlook.question.goal);
        // Beyond a glance, only a first record needs the free plans.
        if stage == Stage::Glance || matcher.record.is_some() && !outlook.has_glanced {
            matcher.run(patterns, Roster::FreePlans);
        }
        if stage == Stage::Glance {
            self.groups = Groups::BOOTSTRAP;
            for plans in planned().filter_map(|(next, _)| next.plans) {
                matcher.propose(patterns, patterns.book.sequels[plans.index()].1.iter().copied());
            }
        } else {
            self.groups = matcher.survey(patterns);
            matcher.run(patterns, Roster::Plans);
        }
        self.foreseen.clear();
        let made = matcher.proposals.len();
        for (next, further) in planned() {
            let price = Cost::clamped(patterns.book.prices[next.price.index()].amount.into());
            let mut offer = |matcher: &mut Matcher, play, doubt| {
                let start = matcher.follow_ups.len() as u32;
                let lifted = further.iter().map(|it| FollowUp { depth: it.depth - next.depth - 1, ..*it });
                matcher.follow_ups.extend(lifted);
                let follow_ups = start..matcher.follow_ups.len() as u32;
                let cost = price + doubt;
                matcher.proposals.push(Proposal { rule: next.rule, play, cost, expects: None, follow_ups });
                self.foreseen.push((*next, doubt));
            };
            if let Some(plans) = next.plans {
                for index in 0..made {
                    let Proposal { rule, play, cost, .. } = matcher.proposals[index];
                    if patterns.book.sequels[plans.index()].1.contains(&rule) {
                        offer(matcher, play, next.doubt + Cost(cost.0 / 2));
                    }
                }
            } else if let Some(play) = outlook.scene.board.adopt(next.play) {
                offer(matcher, play, next.doubt);
            }
        }
    }

    /// Each rule counts once for a move, with its best offer.
    fn merge(&mut self) {
        self.tallies.clear();
        let made = self.matcher.proposals.len() - self.foreseen.len();
        for (index, proposal) in self.matcher.proposals.iter().enumerate() {
            let Proposal { play, cost, rule, .. } = *proposal;
            let (is_foreseen, has_follow_ups) = (index >= made, !proposal.follow_ups.is_empty());
            let is_free = !is_foreseen && self.patterns.0.book.rule(rule).free;
            let pending = ((rule, is_foreseen), cost);
            let Some(tally) = self.tallies.iter_mut().find(|tally| tally.lead.play == play) else {
                let lead = Lead { play, cost: Cost::UNLIMITED, rule, is_foreseen };
                self.tallies.push(Tally { lead, cheapest: cost, pending, is_free, has_follow_ups });
                continue;
            };
            tally.lead.is_foreseen |= is_foreseen;
            tally.has_follow_ups |= has_follow_ups;
            if tally.pending.0 == pending.0 {
                tally.pending.1 = tally.pending.1.min(cost);
            } else {
                tally.lead.cost = combined(tally.lead.cost, std::mem::replace(&mut tally.pending, pending).1);
            }
            if cost < tally.cheapest && is_free == tally.is_free {
                (tally.cheapest, tally.lead.rule) = (cost, rule);
            }
        }
    }

    /// Appends the follow-ups of the latest plans that open with `play`.
    pub(crate) fn follow_ups(&self, play: Move, pool: &mut Vec<FollowUp>) {
        if self.tallies.iter().any(|tally| tally.lead.play == play && tally.has_follow_ups) {
            pool_follow_ups(&self.matcher.proposals, &self.matcher.follow_ups, play, self.depth, pool);
        }
    }

    /// Generates as usual, and keeps every instance and plan.
    pub(crate) fn survey(&mut self, outlook: Outlook<'_>, stage: Stage) -> Survey {
        self.matcher.keep_brief_record();
        self.generate(outlook, stage);
        Survey {
            scene: outlook.scene.clone(),
            goal: outlook.question.goal,
            groups: self.groups,
            depth: self.depth,
            leads: self.leads.clone(),
            proposals: self.matcher.proposals.clone(),
            follow_ups: self.matcher.follow_ups.clone(),
            record: self.matcher.record.take().unwrap_or_default(),
        }
    }

    /// The instances of the defence rules that put a move forward, cheapest first.
    pub(crate) fn defences_with(&mut self, scene: &Scene, question: Question, play: Move) -> Vec<Instance> {
        self.matcher.keep_brief_record();
        drop(self.rank_replies(scene, question));
        let matches = self.matcher.record.iter().flat_map(|record| &record.proposals);
        let mut found: Vec<_> =
            self.matcher.proposals.iter().zip(matches).filter(|it| it.0.play == play).collect();
        found.sort_by_key(|(proposal, _)| proposal.cost);
        let instances = found.into_iter().map(|(_, found)| self.matcher.instance(found)).collect();
        self.matcher.keep_record(false);
        instances
    }

    /// Gives each reply its place by the defence rules: the lower, the likelier to refute.
    pub(crate) fn rank_replies(
        &mut self,
        scene: &Scene,
        question: Question,
    ) -> impl Fn(Move) -> Cost + use<'_> {
        self.matcher.visit(scene, question);
        self.matcher.run(&self.patterns.0, Roster::Defences);
        |reply| {
            let offers = self.matcher.proposals.iter().filter(|proposal| proposal.play == reply);
            offers.map(|proposal| proposal.cost).reduce(combined).unwrap_or(UNREMARKABLE)
        }
    }
}
