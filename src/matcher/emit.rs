//! What becomes of a match: an instance, a proposal, or a plan that waits for its subgoal.

use super::evaluate::KING_VALUE;
use super::{Compiled, FollowUp, Matcher, Proposal};
use crate::board::{Move, Points};
use crate::lang::code::{CHARGED, Register, Sequel};
use crate::lang::limits::MAX_PLAN_MOVES;
use crate::lang::rules::{Aim, CostId, PatternId, RuleId};
use crate::lang::syntax::Kind;
use crate::tree::Cost;

impl Matcher {
    #[inline(always)]
    pub(super) fn charge(&mut self, patterns: &Compiled, cost: CostId, times: i64) {
        let amount = i64::from(patterns.book.prices[cost.index()].amount);
        self.registers[CHARGED] = self.registers[CHARGED].wrapping_add_signed(amount.wrapping_mul(times));
        if let Some(record) = &mut self.record {
            record.charges.push((cost, times));
        }
    }

    #[inline(always)]
    pub(super) fn emit(&mut self, patterns: &Compiled, id: RuleId) {
        let (rule, routine) = (patterns.book.rule(id), &patterns.program.routines[id.index()]);
        let is_new = match (rule.pattern, rule.kind) {
            (Some(pattern), _) if patterns.book.pattern(pattern).is_subgoal => {
                self.post(patterns, id, pattern)
            }
            (Some(pattern), _) => self.add_instance(pattern, &routine.results),
            (None, Kind::Plan | Kind::Defence) => {
                let play = self.frames[self.frame].adopt(Move::from_bits(self.registers[routine.results[0]]));
                let proposal = self.proposal(patterns, id, play.unwrap_or(Move::NONE));
                self.proposals.extend(play.map(|_| proposal));
                play.is_some()
            }
            (None, _) => true,
        };
        if let Some(profile) = &mut self.profile {
            profile.rules[id.index()].matches += u64::from(is_new);
        }
        if self.record.is_some() && self.frame == 0 {
            self.note_match(patterns, id, is_new);
        }
    }

    #[inline(always)]
    fn add_instance(&mut self, pattern: PatternId, arguments: &[Register]) -> bool {
        self.burn(self.frames[self.frame].rows[pattern.index()].len() as u64 / 4);
        let (rows, registers) = (&mut self.frames[self.frame].rows[pattern.index()], &self.registers);
        let is_same =
            |row: &[u64]| row.iter().zip(arguments).all(|(&value, &argument)| value == registers[argument]);
        if rows.chunks_exact(arguments.len().max(1)).any(is_same) {
            return false;
        }
        rows.extend(arguments.iter().map(|&argument| registers[argument]));
        if arguments.is_empty() {
            rows.push(0);
        }
        true
    }

    /// Posts a subgoal. Of the plans that need the same one, the first waits for it.
    fn post(&mut self, patterns: &Compiled, id: RuleId, subgoal: PatternId) -> bool {
        let routine = &patterns.program.routines[id.index()];
        let play = routine.deferred.map_or(Move::NONE, |play| Move::from_bits(self.registers[play]));
        let plan = self.proposal(patterns, id, play);
        let is_new = self.add_instance(subgoal, &routine.results);
        self.frames[self.frame].waiting[subgoal.index()].extend(is_new.then_some(plan));
        is_new
    }

    /// The match in hand as a plan. One that achieves a subgoal is priced with the plan that waits for it.
    #[inline(always)]
    fn proposal(&mut self, patterns: &Compiled, id: RuleId, play: Move) -> Proposal {
        let routine = &patterns.program.routines[id.index()];
        if let Some(cost) = patterns.book.rule(id).cost {
            self.charge(patterns, cost, 1);
        }
        let waiting = routine.achieves.map(|(subgoal, cursor)| {
            self.frames[self.frame].waiting[subgoal.index()][self.registers[cursor] as usize - 1].clone()
        });
        let cost = self.take_charges() + waiting.as_ref().map_or(Cost::FREE, |plan| plan.cost);
        let expects =
            routine.expects.map(|most| (self.registers[most] as i64).clamp(-99, KING_VALUE) as Points);
        let start = self.follow_ups.len();
        for branch in &routine.follow_ups {
            let branch = branch.map(|&register| self.registers[register]);
            let bare = FollowUp {
                replies: branch.replies,
                aim: branch.aim,
                play: Move::NONE,
                plans: None,
                rule: id,
                price: branch.price,
                doubt: Cost::FREE,
                depth: branch.depth,
            };
            match (branch.sequel, &waiting) {
                (Sequel::Move(next), _) => {
                    let next = self.sequel(play, start, branch.depth, Move::from_bits(next));
                    self.follow_ups.push(FollowUp { play: next, ..bare });
                }
                (Sequel::Plans(plans), _) => self.follow_ups.push(FollowUp { plans: Some(plans), ..bare }),
                (Sequel::Resume, Some(plan)) => self.resume(plan, bare),
                (Sequel::Resume, None) => {}
            }
        }
        let (cost, follow_ups) = (Cost::clamped(cost.0.into()), start as u32..self.follow_ups.len() as u32);
        Proposal { rule: id, play, cost, expects, follow_ups }
    }

    /// A follow-up's move. If it starts where an earlier move of its line lands, the same man makes it.
    #[inline(always)]
    fn sequel(&self, first: Move, start: usize, mut depth: u8, next: Move) -> Move {
        for earlier in self.follow_ups[start..].iter().rev() {
            if earlier.depth < depth {
                depth = earlier.depth;
                if earlier.play.landing() == next.origin() {
                    return self.board().sequel(earlier.play, next);
                }
            }
        }
        self.board().sequel(first, next)
    }

    /// Grafts a waiting plan on as a follow-up.
    fn resume(&mut self, plan: &Proposal, bare: FollowUp) {
        let aim = match plan.expects {
            _ if self.question.goal == crate::tree::Goal::Draw => Aim::Draw,
            Some(most) if i64::from(most) < KING_VALUE && !self.question.goal.is_mate() => Aim::Win,
            _ => Aim::Mate,
        };
        self.follow_ups.push(FollowUp { play: plan.play, aim, ..bare });
        self.burn(plan.follow_ups.len() as u64);
        for index in plan.follow_ups.clone() {
            let inner = self.follow_ups[index as usize];
            let depth = inner.depth + bare.depth + 1;
            if usize::from(depth) + 2 <= MAX_PLAN_MOVES {
                self.follow_ups.push(FollowUp { depth, ..inner });
            }
        }
    }
}
