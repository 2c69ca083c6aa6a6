//! Mate within a number of moves: for composed problems, and to shorten a mate that has been found.

use super::state::Ladder;
use crate::board::Move;
use crate::tree::{Claim, Cost, Goal};
use crate::verify::mates::Mates;
use crate::verify::steps::StepId;
use crate::verify::tuning::{
    EXHAUSTIVE_MOVES, EXHAUSTIVE_NODES, FIRST_SLICE, LONG_MATE, LONGEST_MATE, PLANNING, SHORTENING,
    SHORTENING_BUDGET, SHORTENING_STEP, TRIES_WITHIN, TRYING, UNHURRIED, hunting, problem_schedule,
};
use crate::verify::verifier::{Ask, Halt, UNLIMITED_NODES, Verifier};

impl<'a> Ladder<'a> {
    fn with_mates<T>(&mut self, work: impl FnOnce(&mut Mates, &mut Verifier<'a>) -> T) -> T {
        let verifier = &mut self.verifier;
        work(self.mates.get_or_insert_with(|| Mates::new(verifier)), verifier)
    }

    /// None where the nodes that were allowed for it ran out, but there are more.
    fn in_slice<T>(&self, outcome: Result<T, Halt>) -> Result<Option<T>, Halt> {
        match outcome {
            Err(Halt::Nodes) if self.spare() > 0 => Ok(None),
            other => other.map(Some),
        }
    }

    /// Makes a finding of a first move that is known to mate within so many moves.
    fn accept_key(&mut self, play: Move, moves: u8) -> Result<(), Halt> {
        let mut threat = StepId::NONE;
        if (2..=TRIES_WITHIN).contains(&moves) {
            self.allow(EXHAUSTIVE_NODES.min(self.spare() / 2));
            let sought = self.with_mates(|mates, verifier| mates.threat(verifier, play, moves - 1));
            threat = self.in_slice(sought)?.unwrap_or(StepId::NONE);
        }
        self.allow(UNLIMITED_NODES);
        let step = self.with_mates(|mates, verifier| mates.proof(verifier, play, threat))?;
        self.verifier.results.push(step);
        self.accept(step, Ask { goal: Goal::Mate, budget: Cost::FREE, counterplay: Cost::FREE });
        Ok(())
    }

    /// Tries every move for the next length of mate that is not ruled out.
    fn rule_out(&mut self) -> Result<(), Halt> {
        let moves = self.least_mate;
        match self.with_mates(|mates, verifier| mates.exhaust(verifier, moves))? {
            Some(play) => self.accept_key(play, moves)?,
            None => self.least_mate = moves.saturating_add(1),
        }
        Ok(())
    }

    /// Whether no mate is quicker than the one in hand.
    pub(crate) fn is_shortest(&self, claim: Claim) -> bool {
        matches!(claim, Claim::Mate { moves } if moves <= self.least_mate.into())
    }

    fn may_be_quicker(&self) -> bool {
        self.mate_in().map_or(self.least_mate <= LONGEST_MATE, |known| self.least_mate < known)
    }

    /// Seeks the next length of mate among plans of any cost. The one after waits until it is cheap beside the rest.
    pub(super) fn try_every_plan(&mut self) -> Result<(), Halt> {
        let (before, wait) = (self.verifier.nodes, problem_schedule(self.mate_only).1);
        self.seek(Goal::mate_within(self.problem.moves), Cost::UNLIMITED)?;
        self.problem.moves = self.problem.moves.saturating_add(1);
        self.problem.due = self.verifier.nodes + (self.verifier.nodes - before).max(before / 10) * wait;
        Ok(())
    }

    /// Spends a little more on looking for a quicker mate.
    pub(super) fn shorten(&mut self) -> Result<(), Halt> {
        let nodes = SHORTENING + self.verifier.nodes / 4;
        let exhaustive = match (self.mate_only, self.balance > 0) {
            (true, _) => 2,
            (false, true) => EXHAUSTIVE_MOVES,
            (false, false) => 0,
        };
        self.allow(nodes.max(EXHAUSTIVE_NODES));
        while self.least_mate <= exhaustive && self.mate_in() > Some(2) && self.may_be_quicker() {
            let outcome = self.rule_out();
            if self.in_slice(outcome)?.is_none() {
                break;
            }
        }
        // Where mate alone was sought, the plans seldom find a quicker one.
        if !self.mate_only {
            let outcome = self.shorten_by_plans(self.least_mate.max(2), nodes);
            self.in_slice(outcome)?;
        }
        let end = self.verifier.nodes + hunting(self.mate_in().unwrap_or(0), self.mate_only);
        while self.mate_in().is_some_and(|known| known >= LONG_MATE) && self.verifier.nodes < end {
            self.allow(end - self.verifier.nodes);
            if !self.hunt()? {
                break;
            }
        }
        Ok(())
    }

    /// Asks the plans for a move less at a time, down to `shortest`.
    fn shorten_by_plans(&mut self, shortest: u8, nodes: u64) -> Result<(), Halt> {
        self.allow(nodes);
        let mut budget = SHORTENING_BUDGET;
        while let Some((best, moves)) =
            self.findings.last().zip(self.mate_in()).filter(|&(_, moves)| moves > shortest)
        {
            let ask = Ask { goal: Goal::mate_within(moves - 1), budget, counterplay: Cost::FREE };
            match self.retest(ask, best.step)? {
                Ok(step) => self.accept(step, ask),
                Err(failure) if failure.retry >= Cost::UNLIMITED => break,
                Err(failure) => budget = failure.retry.max(budget + SHORTENING_STEP),
            }
        }
        Ok(())
    }

    /// Seeks a mate, or a quicker one, by proof numbers. Tells whether it found one.
    fn hunt(&mut self) -> Result<bool, Halt> {
        let moves = self.mate_in().map_or(LONGEST_MATE, |known| known - 1);
        let Some(play) = self.with_mates(|mates, verifier| mates.hunt(verifier, moves))? else {
            return Ok(false);
        };
        self.accept_key(play, moves.max(TRIES_WITHIN + 1)).map(|()| true)
    }

    /// Lets the plans have the first nodes, which also puts the first moves in order.
    fn plan_first(&mut self) -> Result<(), Halt> {
        let limit = self.verifier.allowance.nodes;
        self.verifier.allowance.nodes = limit.min(PLANNING).min(limit / 4 + 1);
        let halted = self.run();
        self.verifier.allowance.nodes = limit;
        self.in_slice(halted).map(drop)
    }

    /// Goes on until the mate has at most `enough` moves or is the shortest, with the two searches taking turns.
    pub(crate) fn seek_shortest(&mut self, enough: u8) -> Result<(), Halt> {
        self.plan_first()?;
        let mut slice = FIRST_SLICE;
        let is_wanted =
            |ladder: &Self| ladder.may_be_quicker() && ladder.mate_in().is_none_or(|known| known > enough);
        while is_wanted(self) {
            // A long search is more likely to be after a proof that nothing is shorter.
            let share = if self.verifier.nodes < UNHURRIED { 1 } else { 16 };
            for (is_hunt, nodes) in [(false, slice * share / 4), (true, slice)] {
                let end = self.verifier.nodes + nodes;
                while is_wanted(self) && self.verifier.nodes < end {
                    self.allow(end - self.verifier.nodes);
                    let outcome = if is_hunt { self.hunt() } else { self.rule_out().map(|()| true) };
                    if self.in_slice(outcome)? != Some(true) {
                        break;
                    }
                }
            }
            slice += slice / 2;
        }
        Ok(())
    }

    /// Every first move that mates within so many moves. The quickest becomes the finding.
    pub(crate) fn keys(&mut self, moves: u8) -> Result<Vec<Move>, Halt> {
        self.plan_first()?;
        self.findings.retain(|it| matches!(it.claim, Claim::Mate { moves: known } if known <= moves.into()));
        while self.least_mate <= moves && self.may_be_quicker() {
            self.allow(UNLIMITED_NODES);
            self.rule_out()?;
        }
        self.allow(UNLIMITED_NODES);
        let mut keys = Vec::new();
        for play in
            self.verifier.first_moves().into_iter().filter(|_| !self.findings.is_empty()).collect::<Vec<_>>()
        {
            if self.with_mates(|mates, verifier| mates.is_key(verifier, play, moves))? {
                keys.push(play);
            }
        }
        Ok(keys)
    }

    /// The first moves that would mate as soon but for one reply, each with that reply. None for a long mate.
    pub(crate) fn tries(&mut self, claim: Claim) -> Vec<(Move, Move)> {
        let Claim::Mate { moves } = claim else { return Vec::new() };
        let Some(moves) = u8::try_from(moves).ok().filter(|it| (2..=TRIES_WITHIN).contains(it)) else {
            return Vec::new();
        };
        self.allow(TRYING);
        let first_moves = self.verifier.first_moves();
        let refuted =
            |play| Some((play, self.with_mates(|mates, it| mates.sole_refutation(it, play, moves)).ok()??));
        first_moves.into_iter().filter_map(refuted).collect()
    }

    fn mate_in(&self) -> Option<u8> {
        self.verifier.work.steps[self.findings.last()?.step].mate_in
    }
}
