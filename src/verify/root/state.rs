//! What the tests of one position have shown so far.

use std::sync::Arc;

use crate::board::{Move, Points};
use crate::plan::{Origin, Standing, Survey};
use crate::tree::{Claim, Cost, Goal, SAVE_MARGIN};
use crate::verify::counter::horizon;
use crate::verify::mates::Mates;
use crate::verify::only_move::OnlyMoveSearch;
use crate::verify::params::PARAMS;
use crate::verify::steps::{StepId, Steps};
use crate::verify::tree::Try;
use crate::verify::verifier::{Attempt, Halt, Query, Verifier};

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
    pub(crate) play: Move,
    pub(crate) claim: Claim,
    /// What the generator had made of the root.
    pub(crate) survey: Arc<Survey>,
    pub(super) budget: Cost,
    pub(super) counterplay: Cost,
    /// Whether its proof may answer replies that were not searched.
    pub(super) trusts_classes: bool,
    /// The node count when its first move was first proved.
    pub(crate) nodes: u64,
    /// Whether nothing was proved of that move until the critic advised it.
    pub(crate) is_advised: bool,
}

/// A gain that has met no counterplay yet.
#[derive(Clone, Copy)]
pub(super) struct Gain {
    pub(super) step: StepId,
    pub(super) balance: Points,
    pub(super) budget: Cost,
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

/// The next budget of each line of inquiry; [`Cost::NEVER`] once there is no more to try.
#[derive(Clone, Copy)]
pub(super) struct Budgets {
    pub(super) gain: Cost,
    pub(super) mate: Cost,
    pub(super) draw: Cost,
    pub(super) save: Cost,
}

impl Budgets {
    pub(super) fn new(mate_only: bool, seeks_save: bool, standing: &Standing) -> Self {
        let first = |is_sought: bool| if is_sought && !mate_only { Cost::FREE } else { Cost::NEVER };
        Self {
            gain: first(true),
            mate: Cost::FREE,
            draw: first(standing.lost.is_some()),
            save: first(seeks_save),
        }
    }
}

/// The whole search of one position.
pub(crate) struct RootSearch<'a> {
    pub(crate) verifier: Verifier<'a>,
    pub(in crate::verify) findings: Vec<Finding>,
    pub(crate) tests: Vec<TestReport>,
    pub(super) mate_only: bool,
    pub(super) seeks_save: bool,
    pub(super) scheduler: Scheduler,
    pub(super) budgets: Budgets,
    /// The largest last.
    pub(super) unaudited: Vec<Gain>,
    pub(super) save: Option<Save>,
    pub(super) only_move: Option<OnlyMoveSearch>,
    pub(super) problem: Problem,
    pub(super) mates: Option<Mates>,
    /// No mate has fewer moves than this.
    pub(super) least_mate: u8,
    pub(crate) balance: Points,
    pub(crate) standing: Standing,
    /// How many proofs the checker has rejected although every reply was searched.
    pub(crate) rejections: u32,
    /// Each first move that a test has proved, with the node count when that first happened.
    first_proofs: Vec<(Move, u64)>,
}

impl<'a> RootSearch<'a> {
    pub(crate) fn new(
        mut verifier: Verifier<'a>,
        mate_only: bool,
        seeks_save: bool,
        scheduler: Scheduler,
    ) -> Self {
        let standing = Standing::of(&mut verifier.work.planner.matcher, &verifier.root);
        verifier.refund = standing.refund.map_or(verifier.refund, i32::from);
        let (findings, tests, unaudited, first_proofs, save, only_move, mates) = Default::default();
        Self {
            budgets: Budgets::new(mate_only, seeks_save, &standing),
            problem: Problem { moves: 2, due: PARAMS.problem_schedule[usize::from(mate_only)].0 },
            balance: verifier.root.board.balance(verifier.side),
            least_mate: 1,
            rejections: 0,
            findings,
            tests,
            mate_only,
            seeks_save,
            scheduler,
            unaudited,
            save,
            only_move,
            mates,
            standing,
            first_proofs,
            verifier,
        }
    }

    pub(crate) fn steps(&self) -> &Steps {
        &self.verifier.work.steps
    }

    /// The nodes that are left of the limit.
    pub(crate) fn spare(&self) -> u64 {
        self.verifier.allowance.nodes.saturating_sub(self.verifier.nodes)
    }

    /// Does some work with at most so many nodes. Gives none if those run out, and halts if an outer bound does.
    pub(crate) fn slice<T>(
        &mut self,
        nodes: u64,
        work: impl FnOnce(&mut Self) -> Result<T, Halt>,
    ) -> Result<Option<T>, Halt> {
        let outer = self.verifier.slice_end;
        self.verifier.slice_end = outer.min(self.verifier.nodes.saturating_add(nodes));
        let outcome = work(self);
        self.verifier.slice_end = outer;
        match outcome {
            Err(Halt::Slice) if self.verifier.nodes < outer => Ok(None),
            other => other.map(Some),
        }
    }

    /// The best that is proved of a move that may be played: a mate, a gain or a draw, or else a save.
    pub(crate) fn best(&self) -> Option<&Finding> {
        let save = self.save.as_ref().map(|save| &save.finding);
        self.best_proved().or(save.filter(|it| self.verifier.may_start_with(it.play)))
    }

    pub(super) fn best_proved(&self) -> Option<&Finding> {
        let allowed = self.findings.iter().filter(|it| self.verifier.may_start_with(it.play));
        allowed.max_by_key(|it| (self.reach(it.claim), it.claim != Claim::Draw))
    }

    /// The goal that a claim reaches. A draw is just better than being lost.
    fn reach(&self, claim: Claim) -> Goal {
        match claim.goal(self.balance) {
            Some(Goal::Draw) | None => Goal::Material(self.standing.lost.map_or(0, |lost| lost + 1)),
            Some(goal) => goal,
        }
    }

    /// The balance that the best finding assures, unless that is a mate or a save.
    pub(super) fn best_balance(&self) -> Option<Points> {
        self.reach(self.best_proved()?.claim).surplus(0).map(|owed| -owed)
    }

    /// Whether the best gain, and the lead that it leaves, are both enough to win by.
    pub(crate) fn is_decisive(&self) -> bool {
        let least = self.standing.decisive.unwrap_or(0).max(SAVE_MARGIN);
        self.best_balance().is_some_and(|balance| balance.min(balance - self.balance) >= least)
    }

    /// Tests a goal that needs no audit, and gives the least budget worth trying next.
    pub(super) fn seek(&mut self, goal: Goal, budget: Cost) -> Result<Cost, Halt> {
        let query = Query { goal, budget, counterplay: Cost::FREE };
        match self.find(query)? {
            Ok(step) => self.accept(step, query),
            Err(failure) => return Ok(failure.retry),
        }
        Ok(Cost::NEVER)
    }

    pub(super) fn accept(&mut self, step: StepId, query: Query) {
        let claim = match (self.steps()[step].mate_in, query.goal) {
            (Some(moves), _) => Claim::Mate { moves: moves.into() },
            (None, Goal::Material(target)) => {
                Claim::Material { gain: target - self.balance, horizon: horizon(query.counterplay) }
            }
            (None, _) => Claim::Draw,
        };
        self.findings.push(self.finding(step, claim, query));
    }

    pub(super) fn finding(&self, step: StepId, claim: Claim, query: Query) -> Finding {
        let (verifier, play) = (&self.verifier, self.steps()[step].play);
        let mut earlier = self.findings.iter().chain(self.save.as_ref().map(|save| &save.finding));
        let survey = verifier.surveys[usize::from(query.goal == Goal::Draw)].clone();
        Finding {
            step,
            play,
            claim,
            survey: survey.expect("the root is planned for before anything is proved"),
            budget: query.budget,
            counterplay: query.counterplay,
            trusts_classes: verifier.has_used_classes,
            nodes: self.first_proofs.iter().find(|it| it.0 == play).map_or(verifier.nodes, |it| it.1),
            is_advised: earlier
                .find(|it| it.play == play)
                .map_or(verifier.advised.is_some(), |it| it.is_advised),
        }
    }

    /// Looks for a new proof, by the chosen scheduler.
    pub(super) fn find(&mut self, query: Query) -> Result<Attempt, Halt> {
        if self.scheduler == Scheduler::Uct && query.budget < Cost::UNLIMITED {
            self.report(query, |verifier| {
                verifier.at_root(query.goal, |verifier, root| verifier.share_by_uct(root, query))
            })
        } else {
            self.retest(query, StepId::NONE)
        }
    }

    /// Asks a question again, or a harder one, starting from a proof.
    pub(super) fn retest(&mut self, query: Query, proof: StepId) -> Result<Attempt, Halt> {
        let hints = [proof, StepId::NONE];
        self.report(query, |verifier| {
            verifier.at_root(query.goal, |verifier, root| verifier.attack(root, query, hints))
        })
    }

    /// The same for one first move.
    pub(super) fn test_move(&mut self, play: Move, query: Query, proof: StepId) -> Result<Attempt, Halt> {
        let origin = if proof.plays() { self.steps()[proof].origin } else { Origin::Defence };
        self.report(query, |verifier| {
            verifier.at_root(query.goal, |verifier, root| {
                let index = verifier.work.tree.try_for(root, Try::new(play, Cost::NEVER, origin));
                verifier.play(root, index, query, proof)
            })
        })
    }

    fn report(
        &mut self,
        query: Query,
        test: impl FnOnce(&mut Verifier<'a>) -> Result<Attempt, Halt>,
    ) -> Result<Attempt, Halt> {
        let before = self.verifier.nodes;
        let attempt = test(&mut self.verifier);
        let proved_by = attempt.ok().and_then(Result::ok).map(|step| self.verifier.work.steps[step].play);
        let is_new = |play: &Move| self.first_proofs.iter().all(|it| it.0 != *play);
        self.first_proofs.extend(proved_by.filter(is_new).map(|play| (play, self.verifier.nodes)));
        let (Query { goal, budget, .. }, nodes) = (query, self.verifier.nodes - before);
        self.tests.push(TestReport { goal, budget, horizon: horizon(query.counterplay), proved_by, nodes });
        attempt
    }
}
