//! Mate within a number of moves, by two searches that share a table of distances.
//!
//! `exhaust` tries every move, and so can show that there is no such mate. `numbers` goes where the fewest replies
//! are left to answer, and finds long mates sooner. Plans order the moves near the root; below it a node is too
//! cheap to be worth a survey.

mod exhaust;
mod numbers;

use std::collections::HashMap;
use std::hash::BuildHasherDefault;

use shakmaty::Bitboard;

use self::exhaust::Refuters;
use self::numbers::Graph;
use super::steps::{Making, StepId};
use super::tree::Unhashed;
use super::verifier::{Halt, Verifier};
use super::zone::Zone;
use crate::board::{Board, Key, Move};
use crate::plan::Origin;

type ByKey<T> = HashMap<u64, T, BuildHasherDefault<Unhashed>>;

/// From this value of the fifty-move clock at the root, a mate may come too late, so the clock tells positions apart.
const CLOCK_MATTERS: u16 = 30;
/// The table of positions that hold out has between so many entries.
const SAFE_ENTRIES: std::ops::RangeInclusive<usize> = 1 << 10..=1 << 22;

/// What is known of the distance to mate, in positions with us to move.
pub(crate) struct Mates {
    /// The quickest mate that is known, with its first move. A mate in one is not kept.
    wins: ByKey<(Move, u8)>,
    /// The high bits of a key, and in the low byte a number of moves within which there is no mate.
    safe: Vec<u64>,
    /// The positions that the game has seen twice, which would now be drawn.
    drawn: Vec<Key>,
    minds_clock: bool,
    refuters: Refuters,
    graph: Graph,
    /// The steps that have been made of `wins`.
    written: ByKey<StepId>,
}

impl Mates {
    pub(super) fn new(verifier: &Verifier<'_>) -> Self {
        let past = &verifier.work.path[..verifier.root_index];
        let is_twice = |key: &&Key| past.iter().filter(|other| other == key).count() > 1;
        Self {
            wins: ByKey::default(),
            safe: vec![0; *SAFE_ENTRIES.start()],
            drawn: past.iter().filter(is_twice).copied().collect(),
            minds_clock: verifier.root.board.clock() >= CLOCK_MATTERS,
            refuters: Refuters::default(),
            graph: Graph::default(),
            written: ByKey::default(),
        }
    }

    fn key_of(&self, board: &Board) -> u64 {
        let clock = if self.minds_clock { board.clock() } else { 0 };
        board.key().0 ^ u64::from(clock).wrapping_mul(0xd6e8_feb8_6659_fd93)
    }

    /// Sizes the table for the work that the verifier allows. To grow, it starts afresh.
    fn prepare(&mut self, verifier: &Verifier<'_>) {
        let wanted =
            (verifier.slice_end.min(verifier.allowance.nodes).saturating_sub(verifier.nodes) as usize / 2)
                .min(verifier.allowance.bytes / 64);
        let wanted = wanted.clamp(*SAFE_ENTRIES.start(), *SAFE_ENTRIES.end()).next_power_of_two();
        if wanted >= 8 * self.safe.len() {
            self.safe = vec![0; wanted];
        }
    }

    /// The most moves within which the position is known to have no mate.
    fn safe_for(&self, key: u64) -> u8 {
        let entry = self.safe[(key >> 8) as usize & (self.safe.len() - 1)];
        if entry >> 8 == key >> 8 { entry as u8 } else { 0 }
    }

    fn note_safe(&mut self, key: u64, moves: u8) {
        let place = (key >> 8) as usize & (self.safe.len() - 1);
        self.safe[place] = key & !0xff | u64::from(moves);
    }

    fn note_win(&mut self, key: u64, play: Move, moves: u8) {
        let known = self.wins.entry(key).or_insert((play, moves));
        if moves < known.1 {
            *known = (play, moves);
        }
    }

    /// Whether a position that is not mate ends the game by a rule of drawing.
    fn is_drawn(&self, board: &Board) -> bool {
        self.minds_clock && board.clock() >= 100
            || !self.drawn.is_empty() && self.drawn.contains(&board.key())
    }

    /// A move that mates at once, with us to move.
    fn mate_in_one(verifier: &mut Verifier<'_>, board: &Board) -> Result<Option<Move>, Halt> {
        let (mut mate, mut counted) = (None, Ok(()));
        for from in board.possible_checkers() & board.men(board.turn()) {
            board.each_move(from.into(), board.checking_squares(from), |check| {
                if mate.is_none() && counted.is_ok() && board.gives_check(check) && board.may_mate(check) {
                    counted = verifier.count();
                    mate = Some(check).filter(|_| board.play_unchecked(check).is_checkmate());
                }
            });
        }
        counted.map(|()| mate)
    }

    /// The proof that `play`, which is known to mate, does so from the root.
    pub(super) fn proof(
        &mut self,
        verifier: &mut Verifier<'_>,
        play: Move,
        threat: StepId,
    ) -> Result<StepId, Halt> {
        self.written.clear();
        let board = verifier.root.board.clone();
        self.write(verifier, &board, play, threat)
    }

    /// The proof of what `play` threatens at the root: a mate within so many moves after a pass.
    pub(super) fn threat(
        &mut self,
        verifier: &mut Verifier<'_>,
        play: Move,
        moves: u8,
    ) -> Result<StepId, Halt> {
        self.written.clear();
        let Some(passed) = verifier.root.board.play_unchecked(play).pass() else { return Ok(StepId::NONE) };
        for moves in 1..=moves {
            if self.attack(verifier, &passed, moves)?.is_some() {
                return self.answer(verifier, &passed);
            }
        }
        Ok(StepId::DONE)
    }

    fn answer(&mut self, verifier: &mut Verifier<'_>, board: &Board) -> Result<StepId, Halt> {
        let key = self.key_of(board);
        if let Some(&step) = self.written.get(&key) {
            return Ok(step);
        }
        let known = self.wins.get(&key).map(|win| win.0);
        let play = Self::mate_in_one(verifier, board)?.or(known).expect("every reply has been answered");
        let step = self.write(verifier, board, play, StepId::NONE)?;
        self.written.insert(key, step);
        Ok(step)
    }

    fn write(
        &mut self,
        verifier: &mut Verifier<'_>,
        board: &Board,
        play: Move,
        threat: StepId,
    ) -> Result<StepId, Halt> {
        let (after, mut replies, mut answers) = (board.play_unchecked(play), Vec::new(), Vec::new());
        after.each_move(Bitboard::FULL, Bitboard::FULL, |reply| replies.push(reply));
        replies.sort_by_key(|reply| (-reply.gain(), reply.tie_break()));
        let threatened = verifier.work.steps[threat].play;
        for reply in replies {
            verifier.count()?;
            let next = after.play_unchecked(reply);
            // Another mate would make a reply that ignores the threat look like a defence.
            let is_ignored = threat.plays()
                && next.legal_moves().contains(&threatened)
                && next.play_unchecked(threatened).is_checkmate();
            let answer = match is_ignored {
                true => self.write(verifier, &next, threatened, StepId::NONE)?,
                false => self.answer(verifier, &next)?,
            };
            answers.push((reply, answer));
        }
        let (from, origin, zone) = (board.key(), Origin::Exhaustion, Zone::EVERYWHERE);
        Ok(verifier
            .work
            .steps
            .add(Making { from, play, origin, in_hand: None, threat, zone }, answers.into_iter()))
    }
}
