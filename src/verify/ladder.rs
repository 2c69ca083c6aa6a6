//! Which tests to run: the budget deepens, and each proof raises the goal, as in MTD(f).

use super::counter::horizon;
use super::{Ask, Halt, StepId, Verdict, Verifier};
use crate::board::{Move, Points};
use crate::tree::{Claim, Cost, Goal};
use crate::tune;

/// A gain beyond which only mate is worth seeking.
const AMPLE_GAIN: Points = 15;
/// The balance at or below which a position counts as lost, so that a draw is worth claiming.
const LOST: Points = -3;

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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Aim {
    Gain,
    Mate,
    Draw,
}

/// A line of inquiry. Each deepens its own budget, and the next round goes to the one whose budget is least.
#[derive(Clone, Copy, Debug)]
struct Inquiry {
    aim: Aim,
    budget: Cost,
}

impl Inquiry {
    /// Every gain test tries the mating moves too, so the other aims can wait a little.
    fn turn(self, has_gain: bool) -> Cost {
        self.budget
            + Cost(match self.aim {
                Aim::Gain => 0,
                Aim::Mate if has_gain => tune!(MH2, -30),
                Aim::Mate => tune!(MH, 0),
                Aim::Draw => tune!(DH, 30),
            })
    }
}

/// The whole search of one position.
pub(crate) struct Search<'a> {
    pub(crate) verifier: Verifier<'a>,
    /// What has been proved, the best last.
    pub(crate) findings: Vec<Finding>,
    pub(crate) tests: Vec<TestReport>,
    inquiries: Vec<Inquiry>,
    /// The next length of mate to seek with every move affordable, and the node count at which to do so.
    problem: (u8, u64),
    balance: Points,
    /// The counterplay that a gain must withstand before it counts. It rises when a gain falls to more.
    audit: Cost,
}

impl<'a> Search<'a> {
    pub(crate) fn new(verifier: Verifier<'a>, mate_only: bool) -> Self {
        let balance = verifier.root.board.balance(verifier.side);
        let aims = [(Aim::Gain, !mate_only), (Aim::Mate, true), (Aim::Draw, !mate_only && balance <= LOST)];
        let inquiries = aims
            .iter()
            .filter(|(_, applies)| *applies)
            .map(|&(aim, _)| Inquiry { aim, budget: Cost::FREE })
            .collect();
        let problem = (2, if mate_only { tune!(PDEL, 1000) } else { tune!(GPDEL, 10000) } as u64);
        Self {
            verifier,
            findings: Vec::new(),
            tests: Vec::new(),
            inquiries,
            problem,
            balance,
            audit: Cost(tune!(AUDIT, 1)),
        }
    }

    /// Searches until nothing better is hoped for, or something halts it.
    pub(crate) fn run(&mut self) -> Result<(), Halt> {
        loop {
            match self.inquire() {
                Ok(()) | Err(Halt::Nodes) => {}
                Err(halt) => return Err(halt),
            }
            let settled = match self.findings.last().map(|best| best.claim) {
                Some(Claim::Mate { .. }) => self.shorten().map(|()| true),
                Some(Claim::Material { .. }) => self.audit_deeply(),
                _ if self.inquiries.is_empty() => Ok(true),
                _ => Err(Halt::Nodes),
            };
            match settled {
                Ok(false) => {}
                Err(Halt::Nodes) if !self.findings.is_empty() => return Ok(()),
                other => return other.map(drop),
            }
        }
    }

    /// Gives the next round to whichever inquiry has had least, until a mate or the end of patience.
    fn inquire(&mut self) -> Result<(), Halt> {
        while let Some(index) = (0..self.inquiries.len())
            .min_by_key(|&index| self.inquiries[index].turn(!self.findings.is_empty()))
        {
            let inquiry = self.inquiries[index];
            if self.verifier.nodes >= self.problem.1 {
                self.try_every_move()?;
            } else {
                match self.round(inquiry)? {
                    retry if retry >= Cost::UNLIMITED => drop(self.inquiries.remove(index)),
                    retry => self.inquiries[index].budget = retry.max(inquiry.budget + Cost(tune!(STEP, 10))),
                }
            }
            if self.has_mate() {
                break;
            }
        }
        Ok(())
    }

    /// Seeks a short mate at any cost, as a composed problem needs. Each length waits until it is cheap beside the rest.
    fn try_every_move(&mut self) -> Result<(), Halt> {
        let (moves, before) = (self.problem.0, self.verifier.nodes);
        self.seek(Goal::mate_within(moves), Cost::UNLIMITED)?;
        let wait =
            if self.inquiries[0].aim == Aim::Mate { tune!(PNEXT, 20) } else { tune!(GPNEXT, 300) } as u64;
        self.problem = (moves + 1, self.verifier.nodes + (self.verifier.nodes - before + 100) * wait);
        Ok(())
    }

    fn has_mate(&self) -> bool {
        self.findings.last().is_some_and(|best| matches!(best.claim, Claim::Mate { .. }))
    }

    /// Runs an inquiry at its present budget, and gives the least budget worth trying next.
    fn round(&mut self, inquiry: Inquiry) -> Result<Cost, Halt> {
        match inquiry.aim {
            Aim::Gain => self.climb(inquiry.budget),
            Aim::Mate => self.seek(Goal::Mate, inquiry.budget),
            Aim::Draw if self.best_balance().is_some_and(|balance| balance > LOST) => Ok(Cost::NEVER),
            Aim::Draw => self.seek(Goal::Draw, inquiry.budget),
        }
    }

    /// Tests a goal that needs no audit.
    fn seek(&mut self, goal: Goal, budget: Cost) -> Result<Cost, Halt> {
        let ask = Ask { goal, budget, counterplay: Cost::FREE };
        self.set_patience();
        Ok(self.test(ask, StepId::NONE)?.map_or_else(
            |failure| failure.retry,
            |step| {
                self.accept(step, ask);
                Cost::NEVER
            },
        ))
    }

    /// The balance that the best finding assures. A draw is as good as the best balance that is still lost.
    fn best_balance(&self) -> Option<Points> {
        self.findings.last().map(|best| match best.claim {
            Claim::Material { gain, .. } => self.balance + gain,
            _ => LOST + 1,
        })
    }

    /// The rung above a balance. The rungs grow further apart, since a large gain wins either way.
    fn rung_above(&self, balance: Points) -> Option<Goal> {
        let gain = balance - self.balance;
        let step = if balance.min(gain) < tune!(R1, 5) {
            1
        } else if gain < 9 {
            2
        } else {
            3
        };
        (gain < AMPLE_GAIN).then_some(Goal::Material(balance + step))
    }

    /// Raises the goal while it can be proved within `budget`, then audits the proofs from the best down.
    fn climb(&mut self, budget: Cost) -> Result<Cost, Halt> {
        self.set_patience();
        let mut proved: Vec<(StepId, Ask)> = Vec::new();
        let mut next = self.rung_above(self.best_balance().unwrap_or(self.balance));
        let mut retry = Cost::NEVER;
        let mut halt = None;
        while let Some(goal @ Goal::Material(target)) = next {
            let ask = Ask { goal, budget, counterplay: Cost::FREE };
            let step = match self.test(ask, StepId::NONE) {
                Ok(Ok(step)) => step,
                Ok(Err(failure)) => {
                    retry = failure.retry;
                    break;
                }
                Err(stopped) => {
                    halt = Some(stopped);
                    break;
                }
            };
            let found = &self.verifier.work.steps[step];
            if found.mate_in.is_some() {
                self.accept(step, ask);
                return Ok(Cost::NEVER);
            }
            // The proof may already reach further than was asked.
            let (mut ask, mut step, reached) = (ask, step, found.floor.min(self.balance + AMPLE_GAIN));
            let further =
                Ask { goal: Goal::Material(reached), budget: budget.min(Cost(tune!(FURB, 10))), ..ask };
            if reached > target + 1
                && let Ok(Ok(better)) = self.test(further, step)
            {
                proved.push((step, ask));
                (ask, step) = (Ask { budget, ..further }, better);
            }
            proved.push((step, ask));
            let Goal::Material(target) = ask.goal else { break };
            next = self.rung_above(target);
            if proved.len() <= 2 && self.findings.is_empty() {
                self.verifier.node_limit = self
                    .verifier
                    .node_limit
                    .min(self.verifier.nodes + self.verifier.nodes.max(tune!(CLIMB, 300) as u64));
            }
        }
        self.verifier.node_limit = self.verifier.allowance.nodes;
        while let Some((step, ask)) = proved.pop() {
            let audit = Ask { counterplay: self.audit, ..ask };
            match self.test(audit, step) {
                Ok(Ok(step)) => {
                    self.accept(step, audit);
                    // A climb that was cut short goes on at the same budget.
                    return Ok(if halt.is_some() { Cost::FREE } else { retry });
                }
                Ok(Err(failure)) => retry = retry.min(failure.retry),
                Err(stopped) => {
                    // Nothing has refuted it, and its claim says how little counterplay was looked at.
                    if self.findings.is_empty() && self.audit <= Cost(tune!(AUDIT, 1)) {
                        self.accept(step, ask);
                    }
                    return Err(stopped);
                }
            }
        }
        match halt {
            Some(Halt::Nodes)
                if self.findings.is_empty() && self.verifier.nodes < self.verifier.allowance.nodes =>
            {
                Ok(Cost::FREE)
            }
            Some(stopped) => Err(stopped),
            None => Ok(retry),
        }
    }

    /// Limits the search for something better than the best finding, leaving nodes for its audit.
    fn set_patience(&mut self) {
        let allowed = self.verifier.allowance.nodes;
        self.verifier.node_limit = match (self.findings.last(), self.best_balance()) {
            (Some(best), Some(balance)) => {
                // The less a gain decides, the likelier it is that the position holds more.
                let gain = balance - self.balance;
                let percent = if balance.min(gain) >= 5 {
                    tune!(PAT5, 10)
                } else if gain >= 2 && balance >= 2 {
                    tune!(PAT2, 30)
                } else {
                    tune!(PAT1, 80)
                };
                let patience = allowed / 100 * percent as u64;
                (best.nodes * tune!(PATX, 2) as u64).max(patience).min(allowed - allowed / 10)
            }
            _ => allowed,
        };
    }

    /// Tests the best gain against more and more counterplay. If it falls, it is dropped and the search goes on.
    fn audit_deeply(&mut self) -> Result<bool, Halt> {
        let allowed = self.verifier.allowance.nodes;
        self.verifier.node_limit = allowed.min(self.verifier.nodes + allowed / tune!(AUDSH, 10) as u64);
        while let Some(&best) =
            self.findings.last().filter(|best| best.counterplay < Cost(tune!(AUDMAX, 120)))
        {
            let Claim::Material { gain, .. } = best.claim else { break };
            let counterplay = Cost(best.counterplay.0 / 15 * 15 + 15);
            let ask = Ask {
                goal: Goal::Material(self.balance + gain),
                budget: best.budget + Cost(tune!(AUDB, 35)),
                counterplay,
            };
            if let Some(step) = self.withstand(ask, best.step)? {
                self.accept(step, Ask { budget: best.budget, ..ask });
                continue;
            }
            self.audit = self.audit.max(counterplay);
            self.findings.retain(|finding| finding.claim == Claim::Draw);
            self.inquiries.retain(|inquiry| inquiry.aim != Aim::Gain);
            self.inquiries.push(Inquiry { aim: Aim::Gain, budget: best.budget });
            return Ok(false);
        }
        Ok(true)
    }

    /// Audits a proof. Counterplay that beats it gets a few more of our plans against it before it counts.
    fn withstand(&mut self, mut ask: Ask, proof: StepId) -> Result<Option<StepId>, Halt> {
        let (dearest, mut verdict) = (ask.budget + Cost(tune!(AUDX, 40)), self.test(ask, proof)?);
        while let Err(failure) = verdict
            && failure.retry <= dearest
        {
            ask.budget = failure.retry.max(ask.budget + Cost(10));
            verdict = match self.test(ask, proof) {
                Err(Halt::Nodes) => return Ok(None),
                other => other?,
            };
        }
        Ok(verdict.ok())
    }

    /// Spends a little more on looking for a quicker mate.
    fn shorten(&mut self) -> Result<(), Halt> {
        let (nodes, allowed) = (self.verifier.nodes, self.verifier.allowance.nodes);
        self.verifier.node_limit = allowed.min(nodes * tune!(SHX, 1) as u64 + tune!(SHC, 100) as u64);
        let mut budget = Cost(tune!(SH0, 20));
        let is_ahead = self.balance >= tune!(AHEAD, 3);
        while let Some(&Finding { step, claim: Claim::Mate { moves: moves @ 3.. }, .. }) =
            self.findings.last()
        {
            // A side that is well ahead has many ways to mate, so the first one found is seldom the quickest.
            if is_ahead && moves <= 4 {
                budget = Cost::UNLIMITED;
                self.verifier.node_limit = self.verifier.node_limit.max(allowed.min(nodes + allowed / 50));
            }
            let ask = Ask { goal: Goal::mate_within(moves as u8 - 1), budget, counterplay: Cost::FREE };
            match self.test(ask, step)? {
                Ok(step) => self.accept(step, ask),
                Err(failure) if failure.retry >= Cost::UNLIMITED => break,
                Err(failure) => budget = failure.retry.max(budget + Cost(tune!(SHSTEP, 15))),
            }
        }
        Ok(())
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

    fn test(&mut self, ask: Ask, replay: StepId) -> Result<Verdict, Halt> {
        let before = self.verifier.nodes;
        let mut verdict = self.verifier.test(ask, replay);
        if matches!(verdict, Err(Halt::Memory)) {
            // Earlier rounds may be what fills it. If this test does so alone, the search ends.
            self.verifier.work.table.clear();
            verdict = self.verifier.test(ask, replay);
        }
        let proved_by = verdict.ok().and_then(Result::ok).map(|step| self.verifier.work.steps[step].play);
        let (Ask { goal, budget, .. }, nodes) = (ask, self.verifier.nodes - before);
        self.tests.push(TestReport { goal, budget, horizon: horizon(ask.counterplay), proved_by, nodes });
        verdict
    }
}
