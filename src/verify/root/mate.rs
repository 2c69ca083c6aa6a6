//! Mate within a number of moves: for composed problems, and to shorten a mate that has been found.

use super::state::RootSearch;
use crate::board::Move;
use crate::tree::{Claim, Cost, Goal};
use crate::verify::mates::Mates;
use crate::verify::params::PARAMS;
use crate::verify::steps::StepId;
use crate::verify::verifier::{Halt, Query, Verifier};

/// The most moves in a mate for which every move is tried unasked, and whose threat and tries are told.
const SHORT_MATE: u8 = 3;
/// The fewest and the most moves in a mate that is sought by proof numbers.
const LONG_MATES: std::ops::RangeInclusive<u8> = 5..=40;

impl<'a> RootSearch<'a> {
    fn with_mates<T>(&mut self, work: impl FnOnce(&mut Mates, &mut Verifier<'a>) -> T) -> T {
        let verifier = &mut self.verifier;
        work(self.mates.get_or_insert_with(|| Mates::new(verifier)), verifier)
    }

    /// Makes a finding of a first move that is known to mate within so many moves. No slice may cut that short.
    fn accept_key(&mut self, play: Move, moves: u8) -> Result<(), Halt> {
        let outer = std::mem::replace(&mut self.verifier.slice_end, u64::MAX);
        let nodes =
            if (2..=SHORT_MATE).contains(&moves) { PARAMS.exhaustive_nodes.min(self.spare() / 2) } else { 0 };
        let threat = (nodes > 0)
            .then(|| self.slice(nodes, |it| it.with_mates(|mates, it| mates.threat(it, play, moves - 1))));
        let step = threat.transpose().and_then(|threat| {
            self.with_mates(|mates, verifier| {
                mates.proof(verifier, play, threat.flatten().unwrap_or(StepId::NONE))
            })
        });
        self.verifier.slice_end = outer;
        self.verifier.results.push(step?);
        self.accept(step?, Query { goal: Goal::Mate, budget: Cost::FREE, counterplay: Cost::FREE });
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
        self.mate_in().map_or(self.least_mate <= *LONG_MATES.end(), |known| self.least_mate < known)
    }

    /// Seeks the next length of mate among plans of any cost. The one after waits until it is cheap beside the rest.
    pub(super) fn try_every_plan(&mut self) -> Result<(), Halt> {
        let (before, wait) = (self.verifier.nodes, PARAMS.problem_schedule[usize::from(self.mate_only)].1);
        self.seek(Goal::mate_within(self.problem.moves), Cost::UNLIMITED)?;
        self.problem.moves = self.problem.moves.saturating_add(1);
        self.problem.due = self.verifier.nodes + (self.verifier.nodes - before).max(before / 10) * wait;
        Ok(())
    }

    /// Spends a little more on looking for a quicker mate than the one in hand, if there is one.
    pub(crate) fn shorten(&mut self) -> Result<(), Halt> {
        let nodes = PARAMS.shortening_nodes + self.verifier.nodes / 4;
        // A side that is ahead has many ways to mate.
        let exhaustive = match (self.mate_only, self.balance > 0) {
            (true, _) => 2,
            (false, true) => SHORT_MATE,
            (false, false) => 0,
        };
        let mut shorten = || {
            self.slice(nodes.max(PARAMS.exhaustive_nodes), |search| {
                while search.least_mate <= exhaustive && search.mate_in() > Some(2) && search.may_be_quicker()
                {
                    search.rule_out()?;
                }
                Ok(())
            })?;
            // Where mate alone was sought, the plans seldom find a quicker one, and any mate is wanted soon.
            if !self.mate_only {
                self.slice(nodes, |search| search.shorten_by_plans(search.least_mate.max(2)))?;
            }
            let beyond = self.mate_in().and_then(|moves| moves.checked_sub(*LONG_MATES.start()));
            let nodes = beyond.map_or(0, |beyond| PARAMS.proof_number_nodes[usize::from(beyond.min(2))]);
            self.slice(if self.mate_only { nodes / 10 } else { nodes }, |search| {
                while search.mate_in() >= Some(*LONG_MATES.start()) && search.hunt()? {}
                Ok(())
            })
        };
        shorten()
            .map(drop)
            .or_else(|halt| if matches!(halt, Halt::Nodes | Halt::Slice) { Ok(()) } else { Err(halt) })
    }

    /// Asks the plans for a move less at a time, down to `shortest`.
    fn shorten_by_plans(&mut self, shortest: u8) -> Result<(), Halt> {
        let mut budget = PARAMS.before_survey;
        while let Some((best, moves)) = self.best().zip(self.mate_in()).filter(|&(_, moves)| moves > shortest)
        {
            let query = Query { goal: Goal::mate_within(moves - 1), budget, counterplay: Cost::FREE };
            match self.retest(query, best.step)? {
                Ok(step) => self.accept(step, query),
                Err(failure) if failure.retry >= Cost::UNLIMITED => break,
                Err(failure) => budget = failure.retry.max(budget + PARAMS.inner_step + PARAMS.root_step),
            }
        }
        Ok(())
    }

    /// Seeks a mate, or a quicker one, by proof numbers. Tells whether it found one.
    fn hunt(&mut self) -> Result<bool, Halt> {
        let moves = self.mate_in().map_or(*LONG_MATES.end(), |known| known - 1);
        let Some(play) = self.with_mates(|mates, verifier| mates.hunt(verifier, moves))? else {
            return Ok(false);
        };
        self.accept_key(play, moves.max(SHORT_MATE + 1)).map(|()| true)
    }

    /// Lets the plans have the first nodes, which also puts the first moves in order.
    fn plan_first(&mut self) -> Result<(), Halt> {
        self.slice(PARAMS.planning_nodes.min(self.spare() / 4 + 1), Self::run).map(drop)
    }

    /// Goes on until the mate has at most `enough` moves or is the shortest, with the two searches taking turns.
    pub(crate) fn seek_shortest(&mut self, enough: u8) -> Result<(), Halt> {
        self.plan_first()?;
        let mut turn = PARAMS.first_turn_nodes;
        let is_wanted =
            |search: &Self| search.may_be_quicker() && search.mate_in().is_none_or(|known| known > enough);
        while is_wanted(self) {
            // A long search is more likely to be after a proof that nothing is shorter.
            let share = if self.verifier.nodes < PARAMS.unhurried_nodes { 1 } else { 16 };
            self.slice(turn * share / 4, |search| {
                while is_wanted(search) {
                    search.rule_out()?;
                }
                Ok(())
            })?;
            self.slice(turn, |search| {
                while is_wanted(search) && search.hunt()? {}
                Ok(())
            })?;
            turn += turn / 2;
        }
        Ok(())
    }

    /// Every first move that mates within so many moves. The quickest becomes the finding.
    pub(crate) fn keys(&mut self, moves: u8) -> Result<Vec<Move>, Halt> {
        self.plan_first()?;
        self.findings.retain(|it| matches!(it.claim, Claim::Mate { moves: known } if known <= moves.into()));
        while self.least_mate <= moves && self.may_be_quicker() {
            self.rule_out()?;
        }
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
        let Some(moves) = u8::try_from(moves).ok().filter(|it| (2..=SHORT_MATE).contains(it)) else {
            return Vec::new();
        };
        let mut tries = Vec::new();
        let _ = self.slice(PARAMS.proof_number_nodes[2], |search| {
            for play in search.verifier.first_moves() {
                let reply =
                    search.with_mates(|mates, verifier| mates.sole_refutation(verifier, play, moves))?;
                tries.extend(reply.map(|reply| (play, reply)));
            }
            Ok(())
        });
        tries
    }

    fn mate_in(&self) -> Option<u8> {
        self.steps()[self.best()?.step].mate_in
    }
}
