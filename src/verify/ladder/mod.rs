//! Which tests to run: the budget deepens, and each proof raises the goal, as in MTD(f).

mod audit;
mod gain;
mod mate;

use self::mate::Problem;
use super::counter::{VIGILANT, horizon};
use super::uct::{Capacity, Tree};
use super::{Ask, Attempt, Halt, StepId, Verifier};
use crate::board::{Move, Points};
use crate::tree::{Claim, Cost, Goal};

/// The least by which a budget deepens. It about doubles the work every second round.
const DEEPENING: Cost = Cost(10);
/// The balance at or below which a position counts as lost, so that a draw is worth claiming.
const LOST: Points = -3;
/// How far the budget for a draw lags behind the others.
const DRAW_LAG: Cost = Cost(30);
/// How far the budget for mate runs ahead once there is something to fall back on.
const MATE_LEAD: Cost = Cost(30);
/// Where even the cheapest plan costs this much the position is quiet, and gets [`QUIET_SHARE`] percent of the nodes.
const QUIET: Cost = Cost(60);
const QUIET_SHARE: u64 = 5;
/// With no node limit, the search works as if it had this one, then four times as much, and so on.
const FIRST_PACE: u64 = 10_000;

/// How effort is shared among plans.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scheduler {
    /// Every line within a budget of cost, which grows.
    #[default]
    Deepen,
    /// By UCT: the plans that have come nearest to working get most.
    Uct,
}

/// A goal that a test has proved.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Finding {
    pub(crate) step: StepId,
    pub(crate) claim: Claim,
    /// The goal for which its first move was put forward.
    pub(crate) goal: Goal,
    budget: Cost,
    counterplay: Cost,
    /// The node count when its first move was first proved.
    nodes: u64,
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

/// A line of inquiry. Each deepens its own budget, and the next round goes to the one whose budget is least.
#[derive(Clone, Copy, Debug)]
enum Inquiry {
    Gain,
    Mate,
    Draw,
}

/// What is spent once there is a finding, in percent of the nodes.
struct Shares {
    /// Until when to look for better.
    hope: u64,
    audit: u64,
}

/// The whole search of one position.
pub(crate) struct Ladder<'a> {
    pub(crate) verifier: Verifier<'a>,
    /// What has been proved, the best last.
    pub(crate) findings: Vec<Finding>,
    pub(crate) tests: Vec<TestReport>,
    /// The next budget of each [`Inquiry`]; [`Cost::NEVER`] once it is over.
    budgets: [Cost; 3],
    problem: Problem,
    uct: Option<Tree>,
    balance: Points,
    /// The node limit, of which patience and audits are shares.
    pace: u64,
    /// The counterplay that a gain must withstand before it counts. It rises when a gain falls to more.
    audit: Cost,
    /// Whether no plan at the root looks promising.
    pub(crate) is_quiet: bool,
}

impl<'a> Ladder<'a> {
    pub(crate) fn new(verifier: Verifier<'a>, mate_only: bool, scheduler: Scheduler) -> Self {
        let balance = verifier.root.board.balance(verifier.side);
        let applies = [!mate_only, true, !mate_only && balance <= LOST];
        let allowance = &verifier.allowance;
        Self {
            findings: Vec::new(),
            tests: Vec::new(),
            budgets: applies.map(|applies| if applies { Cost::FREE } else { Cost::NEVER }),
            problem: Problem::new(mate_only),
            uct: (scheduler == Scheduler::Uct).then(|| Tree::new(Capacity::within(allowance.bytes / 8))),
            balance,
            pace: if allowance.nodes >= super::UNLIMITED_NODES { FIRST_PACE } else { allowance.nodes },
            audit: VIGILANT,
            is_quiet: false,
            verifier,
        }
    }

    /// Searches until nothing better is hoped for, or something halts it.
    pub(crate) fn run(&mut self) -> Result<(), Halt> {
        loop {
            let has_more = match self.inquire() {
                Ok(()) => false,
                Err(Halt::Nodes) => true,
                Err(halt) => return Err(halt),
            };
            self.is_quiet &= has_more;
            let stands = match self.findings.last().map(|best| best.claim) {
                Some(Claim::Mate { .. }) => return self.shorten().or_else(Halt::unless_nodes),
                Some(Claim::Material { .. }) => {
                    self.audit_deeply().or_else(|halt| halt.unless_nodes().map(|()| true))?
                }
                None if has_more && !self.is_quiet => return Err(Halt::Nodes),
                _ => true,
            };
            if stands && (!has_more || self.pace >= self.verifier.allowance.nodes) {
                return Ok(());
            }
            if stands {
                self.pace = self.pace.max(self.verifier.nodes).saturating_mul(4);
            }
        }
    }

    /// Runs round after round, until a mate, the end of the plans or the end of patience.
    fn inquire(&mut self) -> Result<(), Halt> {
        while !self.findings.last().is_some_and(|best| matches!(best.claim, Claim::Mate { .. })) {
            let lead = if self.findings.is_empty() { Cost::FREE } else { MATE_LEAD };
            let [gain, mate, draw] = self.budgets;
            let turns =
                [(gain, Inquiry::Gain), (mate - lead, Inquiry::Mate), (draw + DRAW_LAG, Inquiry::Draw)];
            let Some((_, inquiry)) =
                turns.into_iter().filter(|(turn, _)| *turn < Cost::UNLIMITED).min_by_key(|(turn, _)| *turn)
            else {
                break;
            };
            self.verifier.node_limit = self.patience();
            if self.problem.is_due(self.verifier.nodes) {
                self.try_every_move()?;
                continue;
            }
            let budget = self.budgets[inquiry as usize];
            let retry = match inquiry {
                Inquiry::Gain => self.climb(budget)?,
                Inquiry::Mate => self.seek(Goal::Mate, budget)?,
                Inquiry::Draw if self.best_balance().is_some_and(|balance| balance > LOST) => Cost::NEVER,
                Inquiry::Draw => self.seek(Goal::Draw, budget)?,
            };
            self.budgets[inquiry as usize] = retry.max(budget + DEEPENING);
            self.is_quiet |= matches!(inquiry, Inquiry::Gain) && self.verifier.nodes == 0 && retry >= QUIET;
        }
        Ok(())
    }

    /// The node count at which to stop hoping for better than the best finding. It leaves some for the audit.
    fn patience(&self) -> u64 {
        let Some(best) = self.findings.last() else {
            return if self.is_quiet { self.share(QUIET_SHARE) } else { self.verifier.allowance.nodes };
        };
        let Shares { hope, audit } = self.shares();
        (2 * best.nodes).max(self.share(hope)).min(self.pace - self.share(audit))
    }

    /// The less a gain decides, the likelier it is that the position holds more, or that the gain is a bait.
    fn shares(&self) -> Shares {
        match self.best_balance().map(|balance| balance.min(balance - self.balance)) {
            Some(5..) => Shares { hope: 10, audit: 10 },
            Some(2..) => Shares { hope: 30, audit: 10 },
            _ => Shares { hope: 60, audit: 40 },
        }
    }

    /// Lets the next tests take this many more nodes, within the allowance.
    fn allow(&mut self, nodes: u64) {
        self.verifier.node_limit = self.verifier.allowance.nodes.min(self.verifier.nodes + nodes);
    }

    fn share(&self, percent: u64) -> u64 {
        self.pace.saturating_mul(percent) / 100
    }

    /// Tests a goal that needs no audit, and gives the least budget worth trying next.
    fn seek(&mut self, goal: Goal, budget: Cost) -> Result<Cost, Halt> {
        let ask = Ask { goal, budget, counterplay: Cost::FREE };
        match self.find(ask)? {
            Ok(step) => self.accept(step, ask),
            Err(failure) => return Ok(failure.retry),
        }
        Ok(Cost::NEVER)
    }

    /// The balance that the best finding assures. A draw is as good as being two points down.
    fn best_balance(&self) -> Option<Points> {
        self.findings.last().map(|best| match best.claim {
            Claim::Material { gain, .. } => self.balance + gain,
            _ => LOST + 1,
        })
    }

    fn accept(&mut self, step: StepId, ask: Ask) {
        let steps = &self.verifier.work.steps;
        let claim = match (steps[step].mate_in, ask.goal) {
            (Some(moves), _) => Claim::Mate { moves: moves.into() },
            (None, Goal::Material(target)) => {
                Claim::Material { gain: target - self.balance, horizon: horizon(ask.counterplay) }
            }
            (None, _) => Claim::Draw,
        };
        let earlier = self.findings.last().filter(|earlier| steps[earlier.step].play == steps[step].play);
        let (goal, nodes) =
            earlier.map_or((ask.goal, self.verifier.nodes), |earlier| (earlier.goal, earlier.nodes));
        self.findings.push(Finding {
            step,
            claim,
            goal,
            budget: ask.budget,
            counterplay: ask.counterplay,
            nodes,
        });
    }

    /// Looks for a new proof, by the chosen scheduler. A draw depends on the path, which UCT's table ignores.
    fn find(&mut self, ask: Ask) -> Result<Attempt, Halt> {
        let suits_uct = ask.budget > Cost::FREE && ask.budget < Cost::UNLIMITED && ask.goal != Goal::Draw;
        self.report(ask, |search| match &mut search.uct {
            Some(tree) if suits_uct => tree.search(&mut search.verifier, ask),
            _ => search.verifier.test(ask, StepId::NONE),
        })
    }

    /// Asks a question again, or a harder one, starting from a proof.
    fn retest(&mut self, ask: Ask, proof: StepId) -> Result<Attempt, Halt> {
        self.report(ask, |search| search.verifier.test(ask, proof))
    }

    fn report(
        &mut self,
        ask: Ask,
        test: impl Fn(&mut Self) -> Result<Attempt, Halt>,
    ) -> Result<Attempt, Halt> {
        let before = self.verifier.nodes;
        let mut attempt = test(self);
        if matches!(attempt, Err(Halt::Memory)) {
            // Earlier rounds may be what fills it. If this test does so alone, the search ends.
            self.verifier.work.table.clear();
            attempt = test(self);
        }
        let proved_by = attempt.ok().and_then(Result::ok).map(|step| self.verifier.work.steps[step].play);
        let (Ask { goal, budget, .. }, nodes) = (ask, self.verifier.nodes - before);
        self.tests.push(TestReport { goal, budget, horizon: horizon(ask.counterplay), proved_by, nodes });
        attempt
    }
}
