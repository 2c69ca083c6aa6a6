//! Replays a proof against every legal defence.
//!
//! This is the only code that a claim's truth rests on. It shares nothing with the verifier or the
//! matcher: it uses shakmaty's rules, no table and no pattern.

use std::collections::HashMap;

use shakmaty::san::SanPlus;
use shakmaty::{Chess, Color, Move, MoveList, Position as _, Role};

use crate::board::{Position, points};
use crate::tree::{Claim, MAX_PLIES, Proof, Refutation, SAVE_MARGIN, Uci};

/// The most moves that a replay makes.
pub(crate) const MAX_MOVES: u64 = 20_000_000;

/// Why a proof does not establish its claim.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: {cause}", if line.is_empty() { "at the start".to_owned() } else { format!("after {}", line.join(" ")) })]
pub struct Flaw {
    line: Vec<String>,
    cause: Cause,
    /// How many moves the replay had made.
    pub(super) moves: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
enum Cause {
    #[error("the claim gains nothing")]
    NoGain,
    #[error("a save cannot gain")]
    SaveGains,
    #[error("this other move is not refuted")]
    Unrefuted,
    #[error("what is claimed against this other move is not two points worse than the save")]
    TooMild,
    #[error("a tablebase claim has no proof to replay")]
    Tablebase,
    #[error("the proof stops before the claim is met")]
    Unfinished,
    #[error("{} is not legal", .0.0)]
    Illegal(Uci),
    #[error("there is no mate within the claimed number of moves")]
    TooSlow,
    #[error("the claiming side is mated")]
    Mated,
    #[error("the game is drawn")]
    Drawn,
    #[error("the proof is over the limit of {MAX_PLIES} plies or {MAX_MOVES} moves")]
    TooLarge,
}

impl Proof {
    /// Replays the proof from `position` against every legal defence. Of a save, this shows that the move holds,
    /// and [`check_others`](Self::check_others) that no other does.
    ///
    /// # Errors
    /// With the first line on which it fails to establish `claim`.
    pub fn check(&self, position: &Position, claim: Claim) -> Result<(), Flaw> {
        let start = position.chess();
        // A draw is proved by the first repetition within the proof, so the game's past must not count.
        let past = if claim == Claim::Draw { Vec::new() } else { position.history().to_vec() };
        let mut replay = Replay::new(start, claim, past);
        let outcome = match claim {
            Claim::Material { gain: ..=0, .. } => Err(Cause::NoGain),
            Claim::Save { gain: 1.., .. } => Err(Cause::SaveGains),
            Claim::Tablebase { .. } => Err(Cause::Tablebase),
            _ if self.play.is_none() => Err(Cause::Unfinished),
            _ => replay.play(start, Some(self)),
        };
        outcome.map_err(|cause| {
            let mut position = start.clone();
            let san = |&played| SanPlus::from_move_and_play_unchecked(&mut position, played).to_string();
            Flaw { line: replay.line.iter().map(san).collect(), cause, moves: replay.moves }
        })
    }

    /// Replays the refutation of every legal move but the proof's own, which saves with this `gain`.
    ///
    /// # Errors
    /// With the first move that is not refuted, or not by enough.
    pub fn check_others(&self, position: &Position, gain: i16, others: &[Refutation]) -> Result<(), Flaw> {
        let (start, side) = (position.chess(), position.chess().turn());
        let kept = balance(start, side) + i32::from(gain);
        for play in start.legal_moves() {
            if self.play == Some(Uci(play.to_uci(start.castles().mode()))) {
                continue;
            }
            let mut after = position.clone();
            after.play_unchecked(play);
            let flaw = |cause| Flaw { line: Vec::new(), cause, moves: 0 };
            let outcome = match others.iter().find(|other| other.play == play) {
                None => Err(flaw(Cause::Unrefuted)),
                Some(Refutation { claim, proof, .. }) => {
                    let margin = match *claim {
                        Claim::Mate { .. } => i32::MAX,
                        Claim::Material { gain, .. } => kept - balance(after.chess(), side) + i32::from(gain),
                        Claim::Draw => kept,
                        _ => 0,
                    };
                    let is_enough = margin >= SAVE_MARGIN.into();
                    if is_enough { proof.check(&after, *claim) } else { Err(flaw(Cause::TooMild)) }
                }
            };
            outcome.map_err(|mut flaw| {
                flaw.line.insert(0, SanPlus::from_move(start.clone(), play).to_string());
                flaw
            })?;
        }
        Ok(())
    }
}

fn balance(position: &Chess, side: Color) -> i32 {
    let count = |piece| position.board().by_piece(piece).count() as i32;
    let lead = |role: Role| i32::from(points(role)) * (count(role.of(side)) - count(role.of(!side)));
    Role::ALL.into_iter().map(lead).sum()
}

/// After a failure, `line` is left as the way to it.
struct Replay {
    claim: Claim,
    side: Color,
    start: i32,
    line: Vec<Move>,
    past: Vec<Chess>,
    moves: u64,
    /// The latest ply and clock at which a step has held in a position, so that lines which transpose are
    /// replayed once. A draw may rest on the way to it, so only steps that lead to none are here.
    held: HashMap<(*const Proof, Chess), (usize, u32)>,
    /// How many lines have ended in a draw.
    draws: u64,
}

impl Replay {
    fn new(start: &Chess, claim: Claim, past: Vec<Chess>) -> Self {
        let (side, line, held) = (start.turn(), Vec::new(), HashMap::new());
        Self { claim, side, start: balance(start, side), line, past, moves: 0, held, draws: 0 }
    }

    /// Our turn, in a game that goes on.
    fn play(&mut self, position: &Chess, step: Option<&Proof>) -> Result<(), Cause> {
        let Some((step, play)) = step.and_then(|step| step.play.map(|play| (step, play))) else {
            let is_met = |gain| balance(position, self.side) >= self.start + i32::from(gain);
            return if self.claim.gain().is_some_and(is_met) { Ok(()) } else { Err(Cause::Unfinished) };
        };
        let is_worth_keeping = step.otherwise.is_some() || !step.replies.is_empty();
        let key = is_worth_keeping.then(|| (step as *const Proof, position.clone()));
        let (now, draws) = ((self.line.len(), position.halfmoves()), self.draws);
        let then = key.as_ref().and_then(|key| self.held.get(key));
        if then.is_some_and(|then| then.0 >= now.0 && then.1 >= now.1) {
            return Ok(());
        }
        let legal = play.0.to_move(position).map_err(|_| Cause::Illegal(play))?;
        self.push(position, legal, |replay, after, replies| replay.answer(after, replies, step))?;
        self.held.extend(key.filter(|_| self.draws == draws).map(|key| (key, now)));
        Ok(())
    }

    /// Their turn, in a game that goes on.
    fn answer(&mut self, position: &Chess, replies: &MoveList, step: &Proof) -> Result<(), Cause> {
        if matches!(self.claim, Claim::Mate { moves } if self.line.len() + 1 >= 2 * usize::from(moves)) {
            return Err(Cause::TooSlow);
        }
        let uci = |reply: Move| reply.to_uci(position.castles().mode());
        if let Some(&(listed, _)) =
            step.replies.iter().find(|(listed, _)| replies.iter().all(|&reply| uci(reply) != listed.0))
        {
            return Err(Cause::Illegal(listed));
        }
        for &reply in replies {
            self.push(position, reply, |replay, after, _| replay.play(after, step.answer(uci(reply))))?;
        }
        Ok(())
    }

    /// Plays a move and, unless that ends the game, goes on with `next`.
    fn push(
        &mut self,
        position: &Chess,
        legal: Move,
        next: impl FnOnce(&mut Self, &Chess, &MoveList) -> Result<(), Cause>,
    ) -> Result<(), Cause> {
        self.moves += 1;
        if self.moves > MAX_MOVES || self.line.len() == MAX_PLIES {
            return Err(Cause::TooLarge);
        }
        let mut after = position.clone();
        after.play_unchecked(legal);
        self.line.push(legal);
        self.past.push(position.clone());
        let moves = after.legal_moves();
        if moves.is_empty() && after.is_check() {
            if after.turn() == self.side {
                return Err(Cause::Mated);
            }
            if self.claim == (Claim::Mate { moves: 0 }) {
                return Err(Cause::TooSlow);
            }
        } else if !moves.is_empty() && !self.is_drawn(&after) {
            next(self, &after, &moves)?;
        } else if self.claim == Claim::Draw {
            self.draws += 1;
        } else {
            return Err(Cause::Drawn);
        }
        self.line.pop();
        self.past.pop();
        Ok(())
    }

    fn is_drawn(&self, position: &Chess) -> bool {
        let recent = self.past.iter().rev().take(position.halfmoves() as usize);
        let earlier = recent.filter(|&past| past == position).count();
        position.halfmoves() >= 100
            || position.is_insufficient_material()
            || earlier >= if self.claim == Claim::Draw { 1 } else { 2 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_replay_may_make_its_limit_of_moves_and_no_more() {
        let start = crate::board::testing::chess("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1");
        let proof: Proof = serde_json::from_str(r#"{"play": "a1a8"}"#).unwrap();
        let after_making = |moves| {
            Replay { moves, ..Replay::new(&start, Claim::Mate { moves: 1 }, Vec::new()) }
                .play(&start, Some(&proof))
        };
        assert_eq!(after_making(MAX_MOVES - 1), Ok(()));
        assert_eq!(after_making(MAX_MOVES), Err(Cause::TooLarge));
    }
}
