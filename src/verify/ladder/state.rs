//! What the tests of one position have shown so far.

use std::sync::Arc;

use crate::board::{Move, Points};
use crate::plan::{Standing, Survey};
use crate::tree::{Claim, Cost, Goal};
use crate::verify::counter::horizon;
use crate::verify::mates::Mates;
use crate::verify::sieve::Sieve;
use crate::verify::steps::StepId;
use crate::verify::tuning::{VIGILANT, problem_schedule};
use crate::verify::verifier::{Ask, Attempt, Halt, Verifier};

/// How effort is shared among plans.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scheduler {
    /// Every line within a budget of cost, which grows.
    #[default]
    Deepen,
    /// By UCT at the root: the first moves that have come nearest to working get most.
    Uct,
}

/// A goal that a test has proved.
#[derive(Clone, Debug)]
pub(crate) struct Finding {
    pub(crate) step: StepId,
    pub(crate) claim: Claim,
    /// What the generator had made of the root.
    pub(crate) survey: Arc<Survey>,
    pub(super) budget: Cost,
    pub(super) counterplay: Cost,
    /// Whether its proof may answer replies that were not searched.
    pub(super) trusts_classes: bool,
    /// The node count when its first move was first proved.
    pub(crate) nodes: u64,
}

/// The only move that holds, with what the opponent proves after each of the others, and after a pass.
#[derive(Clone, Debug)]
pub(crate) struct Save {
    pub(crate) finding: Finding,
    pub(crate) others: Vec<(Move, (StepId, Claim))>,
    pub(crate) threat: Option<(StepId, Claim)>,
}

/// One zero-window test, as `--trace` tells it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TestReport {
    pub(crate) goal: Goal,
    pub(crate) budget: Cost,
    pub(crate) horizon: u16,
    pub(crate) proved_by: Option<Move>,
    pub(crate) nodes: u64,
}

/// When to seek a short mate at any cost, as a composed problem needs.
pub(super) struct Problem {
    pub(super) moves: u8,
    pub(super) due: u64,
}

/// The whole search of one position.
pub(crate) struct Ladder<'a> {
    pub(crate) verifier: Verifier<'a>,
    /// What has been proved, the best last.
    pub(crate) findings: Vec<Finding>,
    pub(crate) tests: Vec<TestReport>,
    pub(super) mate_only: bool,
    pub(super) scheduler: Scheduler,
    /// The next budgets for a gain, a mate and a draw; [`Cost::NEVER`] once there is no more to try.
    pub(super) budget: Cost,
    pub(super) mate_budget: Cost,
    pub(super) draw_budget: Cost,
    /// The same for a save, which counts only where there is no finding.
    pub(crate) save_budget: Cost,
    pub(super) save: Option<Save>,
    pub(super) sieve: Option<Sieve>,
    /// The nodes that have gone into seeking a save, and into testing it once it was found.
    pub(super) save_sought: u64,
    pub(super) save_audited: u64,
    /// The node count when the gain last rose.
    pub(super) improved_at: u64,
    pub(super) problem: Problem,
    pub(super) mates: Option<Mates>,
    /// No mate has fewer moves than this.
    pub(super) least_mate: u8,
    pub(super) balance: Points,
    pub(crate) standing: Standing,
    /// How many proofs the checker has rejected although every reply was searched.
    pub(crate) rejections: u32,
    /// The counterplay that a gain must withstand before it counts. It rises when a gain falls to more.
    pub(super) suspicion: Cost,
    /// The nodes that the audit of the best gain has taken, and the budget that our answers last needed.
    pub(super) audited: (u64, Cost),
    /// A balance that was proved but could not be audited. It is not claimed, and only more is sought.
    pub(super) unaudited: Option<Points>,
    /// The last first move to be proved, audited or not, with the node count of that moment.
    first_proof: Option<(Move, u64)>,
    /// Whether the search ended because no plan that was left looked promising.
    pub(crate) is_quiet: bool,
    pub(crate) may_be_quiet: bool,
    /// Whether a verdict on a move rests on the claim, so that its audit may take every node.
    pub(crate) is_thorough: bool,
}

impl<'a> Ladder<'a> {
    pub(crate) fn new(mut verifier: Verifier<'a>, mate_only: bool, scheduler: Scheduler) -> Self {
        let balance = verifier.root.board.balance(verifier.side);
        let standing = Standing::of(&mut verifier.work.planner.matcher, &verifier.root);
        verifier.refund = standing.refund.map_or(verifier.refund, i32::from);
        Self {
            findings: Vec::new(),
            tests: Vec::new(),
            mate_only,
            scheduler,
            budget: if mate_only { Cost::NEVER } else { Cost::FREE },
            mate_budget: Cost::FREE,
            save_budget: if mate_only { Cost::NEVER } else { Cost::FREE },
            mates: None,
            least_mate: 1,
            save: None,
            sieve: None,
            save_sought: 0,
            save_audited: 0,
            is_thorough: false,
            improved_at: 0,
            draw_budget: if !mate_only && standing.lost.is_some() { Cost::FREE } else { Cost::NEVER },
            problem: Problem { moves: 2, due: problem_schedule(mate_only).0 },
            balance,
            standing,
            rejections: 0,
            suspicion: VIGILANT,
            audited: (0, Cost::FREE),
            unaudited: None,
            first_proof: None,
            is_quiet: false,
            may_be_quiet: !mate_only,
            verifier,
        }
    }

    /// Lets the next tests take this many more nodes, within the allowance.
    pub(super) fn allow(&mut self, nodes: u64) {
        self.verifier.node_limit =
            self.verifier.allowance.nodes.min(self.verifier.nodes.saturating_add(nodes));
    }

    pub(super) fn best_claim(&self) -> Option<Claim> {
        self.findings.last().map(|best| best.claim)
    }

    /// The balance that the best finding assures. A draw is just better than being lost.
    pub(super) fn best_balance(&self) -> Option<Points> {
        self.best_claim().map(|claim| match claim {
            Claim::Material { gain, .. } => (self.balance + gain).max(self.unaudited.unwrap_or(Points::MIN)),
            _ => self.standing.lost.map_or(0, |lost| lost + 1),
        })
    }

    /// How much the best finding decides: its gain, or the lead that it leaves if that is less.
    pub(super) fn margin(&self) -> Points {
        let margin = self.best_balance().map_or(0, |balance| balance.min(balance - self.balance));
        if self.standing.decisive.is_some_and(|least| margin < least) { margin.min(1) } else { margin }
    }

    /// Tests a goal that needs no audit, and gives the least budget worth trying next.
    pub(super) fn seek(&mut self, goal: Goal, budget: Cost) -> Result<Cost, Halt> {
        let ask = Ask { goal, budget, counterplay: Cost::FREE };
        match self.find(ask)? {
            Ok(step) => self.accept(step, ask),
            Err(failure) => return Ok(failure.retry),
        }
        Ok(Cost::NEVER)
    }

    pub(super) fn accept(&mut self, step: StepId, ask: Ask) {
        let steps = &self.verifier.work.steps;
        let claim = match (steps[step].mate_in, ask.goal) {
            (Some(moves), _) => Claim::Mate { moves: moves.into() },
            (None, Goal::Material(target)) => {
                Claim::Material { gain: target - self.balance, horizon: horizon(ask.counterplay) }
            }
            (None, _) => Claim::Draw,
        };
        let earlier = self.findings.last().filter(|earlier| steps[earlier.step].play == steps[step].play);
        let first = self.first_proof.as_ref().filter(|first| first.0 == steps[step].play);
        let nodes = earlier.map(|it| it.nodes).or(first.map(|it| it.1)).unwrap_or(self.verifier.nodes);
        let survey = self.verifier.surveys[usize::from(ask.goal == Goal::Draw)].clone();
        let survey = survey.expect("the root is planned for before anything is proved");
        self.findings.push(Finding {
            step,
            claim,
            survey,
            budget: ask.budget,
            counterplay: ask.counterplay,
            trusts_classes: self.verifier.has_used_classes,
            nodes,
        });
    }

    /// Looks for a new proof, by the chosen scheduler.
    pub(super) fn find(&mut self, ask: Ask) -> Result<Attempt, Halt> {
        if self.scheduler == Scheduler::Uct && ask.budget < Cost::UNLIMITED {
            self.report(ask, |verifier| {
                verifier.at_root(ask.goal, |verifier, root| verifier.share_by_uct(root, ask))
            })
        } else {
            self.retest(ask, StepId::NONE)
        }
    }

    /// Asks a question again, or a harder one, starting from a proof.
    pub(super) fn retest(&mut self, ask: Ask, proof: StepId) -> Result<Attempt, Halt> {
        let hints = [proof, StepId::NONE];
        self.report(ask, |verifier| {
            verifier.at_root(ask.goal, |verifier, root| verifier.attack(root, ask, hints))
        })
    }

    pub(super) fn report(
        &mut self,
        ask: Ask,
        test: impl FnOnce(&mut Verifier<'a>) -> Result<Attempt, Halt>,
    ) -> Result<Attempt, Halt> {
        let before = self.verifier.nodes;
        let attempt = test(&mut self.verifier);
        let proved_by = attempt.ok().and_then(Result::ok).map(|step| self.verifier.work.steps[step].play);
        if let Some(play) = proved_by.filter(|&play| self.first_proof.as_ref().is_none_or(|it| it.0 != play))
        {
            self.first_proof = Some((play, self.verifier.nodes));
        }
        let (Ask { goal, budget, .. }, nodes) = (ask, self.verifier.nodes - before);
        self.tests.push(TestReport { goal, budget, horizon: horizon(ask.counterplay), proved_by, nodes });
        attempt
    }
}
