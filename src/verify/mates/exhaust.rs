//! Every move of ours against the likeliest replies, to a fixed depth. Its "no" is exact.

use shakmaty::{Bitboard, Role};

use super::Mates;
use crate::board::{Board, Move};
use crate::matcher::{Question, Scene};
use crate::plan::{Outlook, Stage};
use crate::tree::Goal;
use crate::verify::verifier::{Halt, Verifier};

/// With so many moves left, the plans are worth asking for their order.
const PLANNED_FROM: u8 = 5;
/// Refutations are told apart by the moves that are left, up to this many.
const LEVELS: usize = 8;

/// The replies that have refuted other moves.
pub(super) struct Refuters {
    latest: [[Move; 2]; LEVELS],
    /// For the last two levels and all the rest, by our man and its square.
    against: Box<[Move; 3 * 8 * 64]>,
    /// How often a man's move to a square has refuted something.
    merit: Box<[u32; 8 * 64]>,
    /// The ranked moves of every node on the path.
    stack: Vec<(i64, Move)>,
}

impl Default for Refuters {
    fn default() -> Self {
        let (against, merit) = (Box::new([Move::NONE; 3 * 8 * 64]), Box::new([0; 8 * 64]));
        Self { latest: [[Move::NONE; 2]; LEVELS], against, merit, stack: Vec::new() }
    }
}

fn place(play: Move) -> usize {
    play.role() as usize * 64 + usize::from(play.to())
}

impl Mates {
    /// The first move, in the plans' order, that mates within so many moves from the root.
    pub(crate) fn exhaust(&mut self, verifier: &mut Verifier<'_>, moves: u8) -> Result<Option<Move>, Halt> {
        for play in verifier.first_moves() {
            if self.is_key(verifier, play, moves)? {
                return Ok(Some(play));
            }
        }
        Ok(None)
    }

    /// Whether a first move mates within so many moves.
    pub(crate) fn is_key(
        &mut self,
        verifier: &mut Verifier<'_>,
        play: Move,
        moves: u8,
    ) -> Result<bool, Halt> {
        self.prepare(verifier);
        self.refuters.stack.clear();
        verifier.count()?;
        let after = verifier.root.board.play_unchecked(play);
        Ok(self.defend(verifier, &after, play, moves - 1)?.is_some())
    }

    /// The reply by which a first move fails to mate within so many moves, if there is just one.
    pub(crate) fn sole_refutation(
        &mut self,
        verifier: &mut Verifier<'_>,
        play: Move,
        moves: u8,
    ) -> Result<Option<Move>, Halt> {
        let (after, mut found) = (verifier.root.board.play_unchecked(play), None);
        for reply in after.legal_moves() {
            if self.after_reply(verifier, &after, reply, moves - 1)?.is_none()
                && found.replace(reply).is_some()
            {
                return Ok(None);
            }
        }
        Ok(found.filter(|_| after.legal_moves().len() > 1))
    }

    /// Our turn: the length of a mate within `left` moves, if there is one.
    pub(super) fn attack(
        &mut self,
        verifier: &mut Verifier<'_>,
        board: &Board,
        left: u8,
    ) -> Result<Option<u8>, Halt> {
        if left <= 1 {
            return Ok(if left == 1 { Self::mate_in_one(verifier, board)?.map(|_| 1) } else { None });
        }
        let key = self.key_of(board);
        let safe = self.safe_for(key);
        if safe >= left {
            return Ok(None);
        }
        if let Some(&(_, moves)) = self.wins.get(&key).filter(|win| win.1 <= left) {
            return Ok(Some(moves));
        }
        // Most replies lose much sooner than they need to, and a shorter search costs little beside this one.
        if safe + 1 < left
            && let Some(moves) = self.attack(verifier, board, left - 1)?
        {
            return Ok(Some(moves));
        }
        let start = self.refuters.stack.len();
        self.list_moves(verifier, board, left);
        let mut found = None;
        for index in start..self.refuters.stack.len() {
            let play = self.refuters.stack[index].1;
            verifier.count()?;
            if let Some(moves) = self.defend(verifier, &board.play_unchecked(play), play, left - 1)? {
                self.note_win(key, play, moves + 1);
                found = Some(moves + 1);
                break;
            }
        }
        self.refuters.stack.truncate(start);
        if found.is_none() {
            self.note_safe(key, left);
        }
        Ok(found)
    }

    fn list_moves(&mut self, verifier: &mut Verifier<'_>, board: &Board, left: u8) {
        let (start, stack) = (self.refuters.stack.len(), &mut self.refuters.stack);
        board.each_move(Bitboard::FULL, Bitboard::FULL, |play| stack.push((0, play)));
        if left >= PLANNED_FROM {
            let (scene, planner) = (Scene::new(board.clone()), &mut verifier.work.planner);
            let question = Question { goal: Goal::Mate, ply: 2, ..Question::open(board) };
            planner.generate(Outlook::fresh(&scene, question), Stage::Unlikely);
            verifier.expanded += 1;
            let rank = |play| planner.leads.iter().position(|lead| lead.play == play).unwrap_or(usize::MAX);
            stack[start..].sort_by_cached_key(|&(_, play)| rank(play));
        } else if left > 2 {
            stack[start..].sort_by_key(|&(_, play)| !board.gives_check(play));
        }
    }

    fn after_reply(
        &mut self,
        verifier: &mut Verifier<'_>,
        board: &Board,
        reply: Move,
        left: u8,
    ) -> Result<Option<u8>, Halt> {
        verifier.count()?;
        let next = board.play_unchecked(reply);
        if self.is_drawn(&next) { Ok(None) } else { self.attack(verifier, &next, left) }
    }

    /// Their turn after `last`: the most moves that we still need, if no reply holds out for `left`.
    fn defend(
        &mut self,
        verifier: &mut Verifier<'_>,
        board: &Board,
        last: Move,
        left: u8,
    ) -> Result<Option<u8>, Halt> {
        if left == 0 || self.is_drawn(board) {
            return Ok(board.is_checkmate().then_some(0));
        }
        let level = usize::from(left).min(LEVELS) - 1;
        let slot = level.min(2) * 8 * 64 + place(last);
        let [first, second] = self.refuters.latest[level];
        let (mut known, mut longest) = ([self.refuters.against[slot], first, second], 0);
        for index in 0..known.len() {
            let reply = Some(known[index]).filter(|it| it.is_some()).and_then(|it| board.adopt(it));
            known[index] = reply.filter(|reply| !known[..index].contains(reply)).unwrap_or(Move::NONE);
            if known[index].is_some() {
                let Some(moves) = self.after_reply(verifier, board, known[index], left)? else {
                    self.note_refuter(known[index], level, slot);
                    return Ok(None);
                };
                longest = longest.max(moves);
            }
        }
        let Refuters { stack, merit, .. } = &mut self.refuters;
        let start = stack.len();
        board.each_move(Bitboard::FULL, Bitboard::FULL, |reply| {
            let force = i64::from(reply.gain())
                + 4 * i64::from(board.gives_check(reply))
                + i64::from(reply.role() == Role::King);
            if !known.contains(&reply) {
                stack.push((-(force << 32) - i64::from(merit[place(reply)]), reply));
            }
        });
        stack[start..].sort_unstable_by_key(|&(rank, reply)| (rank, reply.tie_break()));
        let mut longest = Some(longest);
        for index in start..self.refuters.stack.len() {
            let reply = self.refuters.stack[index].1;
            longest = longest.zip(self.after_reply(verifier, board, reply, left)?).map(|(a, b)| a.max(b));
            if longest.is_none() {
                self.note_refuter(reply, level, slot);
                break;
            }
        }
        self.refuters.stack.truncate(start);
        // With no reply at all, it is mate or stalemate.
        Ok(longest.filter(|&moves| moves > 0 || board.in_check()))
    }

    fn note_refuter(&mut self, reply: Move, level: usize, slot: usize) {
        let Refuters { latest, against, merit, .. } = &mut self.refuters;
        if latest[level][0] != reply {
            latest[level] = [reply, latest[level][0]];
        }
        against[slot] = reply;
        merit[place(reply)] = merit[place(reply)].saturating_add(1);
    }
}

impl Verifier<'_> {
    /// The moves that we may play at the root, in the order of their plans.
    pub(crate) fn first_moves(&self) -> Vec<Move> {
        let mut moves = self.root.board.legal_moves();
        moves.retain(|play| self.root_moves.is_empty() || self.root_moves.contains(play));
        let leads = self.surveys[0].as_ref().map_or(&[][..], |survey| &survey.leads);
        moves.sort_by_key(|&play| leads.iter().position(|lead| lead.play == play).unwrap_or(usize::MAX));
        moves
    }
}
