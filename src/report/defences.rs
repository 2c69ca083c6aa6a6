//! The part of a proof that a reader can take in: the main line, and the other defences grouped by their answer.

use shakmaty::{Chess, Color, Move, Position as _};

use crate::board::{self, Board, Points};
use crate::reasoner::Solution;
use crate::search::{Bench, Critic, Score};
use crate::tree::{Claim, Proof};

/// How many defences are shown where the main line branches, and where a side line first does. A side line
/// ends where it would branch again.
const BREADTH: [usize; 2] = [8, 3];
/// Up to this many moves that are met alike are named; more are only counted.
const NAMED_ALIKE: usize = 4;
/// A proof's move need only reach the claim, so in a side line it is shown only if a search of so many nodes has
/// nothing against it.
const LOOK_NODES: u64 = 1_500;

/// A move of ours, and the defences to it.
pub(super) struct Turn {
    pub(super) play: Move,
    pub(super) after: Chess,
    /// Whether the first defence goes on along the principal variation.
    pub(super) continues: bool,
    pub(super) defences: Vec<Defence>,
    /// The replies that the proof answers, but that there is no room, or no good answer, to show.
    pub(super) omitted: usize,
}

pub(super) struct Defence {
    pub(super) reply: Move,
    /// The other replies that are met by the same move.
    alike: Vec<Move>,
    pub(super) answer: Option<Turn>,
}

/// A reply with its step of the proof, and those that it stands for.
struct Group<'p> {
    reply: Move,
    step: Option<&'p Proof>,
    alike: Vec<Move>,
}

impl Group<'_> {
    fn size(&self) -> usize {
        1 + self.alike.len()
    }
}

/// What stays the same throughout a tree.
struct Builder<'c> {
    solver: Color,
    /// The balance at which a claimed gain is in hand.
    target: Option<Points>,
    critic: Critic<'c>,
}

impl Turn {
    pub(super) fn of(solution: &Solution) -> Self {
        let (start, solver) = (&solution.position, solution.position.turn());
        let target = match solution.claim {
            Some(Claim::Material { gain, .. } | Claim::Save { gain, .. }) => {
                Some(Board::from(start).balance(solver) + gain)
            }
            _ => None,
        };
        let mut table = None;
        let mut bench = Bench::new(&mut table, (LOOK_NODES, usize::MAX), None, None);
        Builder { solver, target, critic: bench.critic(u64::MAX, &|| false) }.turn(
            start,
            solution.pv[0],
            &solution.pv[1..],
            solution.proof(),
            0,
        )
    }

    /// As in "3 more replies are answered in the proof".
    pub(super) fn omission(&self) -> Option<String> {
        let replies = if self.omitted == 1 { "reply is" } else { "replies are" };
        let more = if self.defences.is_empty() { "" } else { " more" };
        (self.omitted > 0).then(|| format!("{}{more} {replies} answered in the proof", self.omitted))
    }
}

impl Defence {
    /// The other replies that are met by the same move, if they are few enough to name.
    pub(super) fn named_alike(&self) -> Option<&[Move]> {
        (1..=NAMED_ALIKE).contains(&self.alike.len()).then_some(&self.alike)
    }

    /// The answer as it is played after one of those, where it may take another man.
    pub(super) fn answer_after(&self, turn: &Turn, reply: Move) -> Option<Move> {
        let answer = self.answer.as_ref()?.play.to_uci(turn.after.castles().mode());
        answer.to_move(&played(&turn.after, reply)).ok()
    }

    /// As in "or Bc7, Bd6"; `turn` is the move that this is a defence to.
    pub(super) fn alternatives(&self, turn: &Turn) -> Option<String> {
        let san = |&reply: &Move| shakmaty::san::SanPlus::from_move(turn.after.clone(), reply).to_string();
        match self.alike.len() {
            0 => None,
            1..=NAMED_ALIKE => {
                Some(format!("or {}", self.alike.iter().map(san).collect::<Vec<_>>().join(", ")))
            }
            count => Some(format!("or {count} others")),
        }
    }
}

impl Builder<'_> {
    /// `rest` is what is left of the principal variation, and `level` counts the branchings away from it.
    fn turn(
        &mut self,
        before: &Chess,
        play: Move,
        rest: &[Move],
        step: Option<&Proof>,
        level: usize,
    ) -> Turn {
        let after = played(before, play);
        let step = step.filter(|step| first_move(step, before) == Some(play));
        let mut groups = self.groups(&after, play, rest.first().copied(), step, level);
        let branches = groups.len() > 1;
        let answered: usize = groups.iter().map(Group::size).sum();
        self.weed(&mut groups, &after, rest.first().copied());
        let shown = groups.len().min(BREADTH.get(level).copied().unwrap_or(usize::from(!branches)));
        groups.truncate(shown);
        let omitted = answered - groups.iter().map(Group::size).sum::<usize>();
        let defences = groups.into_iter().enumerate().map(|(index, Group { reply, step, alike })| {
            let after = played(&after, reply);
            let answer = match rest {
                [_, next, rest @ ..] if index == 0 => Some(self.turn(&after, *next, rest, step, level)),
                // The main line stops here because the proof's answer looks bad.
                [_] if index == 0 => None,
                _ => step.and_then(|step| first_move(step, &after)).map(|next| {
                    self.turn(&after, next, &[], step, level + usize::from(level == 0 || branches))
                }),
            };
            Defence { reply, alike, answer }
        });
        let defences = defences.collect();
        Turn { play, after, continues: !rest.is_empty(), defences, omitted }
    }

    /// Drops the replies, but for the `main` one, whose answer is not one that we would play.
    fn weed(&mut self, groups: &mut Vec<Group<'_>>, position: &Chess, main: Option<Move>) {
        let Some(target) = self.target else { return };
        groups.retain_mut(|group| {
            let mut is_met_well = |reply: Move| {
                let after = played(position, reply);
                group.step.and_then(|step| first_move(step, &after)).is_some_and(|answer| {
                    let answer = board::Move::from_chess(self.solver, answer);
                    let mut look =
                        |moves: &[_]| self.critic.search(&Board::from(&after), &[], moves, LOOK_NODES);
                    let best = look(&[]).filter(|best| best.play() != answer);
                    best.zip(look(&[answer])).is_none_or(|(best, own)| {
                        !best.score.is_much_better(own.score.max(Score(100 * i32::from(target))))
                    })
                })
            };
            group.alike.retain(|&reply| is_met_well(reply));
            Some(group.reply) == main || is_met_well(group.reply)
        });
    }

    /// The main reply first, then those that take the man just moved, then the rest in the order of the proof.
    fn groups<'p>(
        &self,
        position: &Chess,
        play: Move,
        main: Option<Move>,
        step: Option<&'p Proof>,
        level: usize,
    ) -> Vec<Group<'p>> {
        let uci = |reply: Move| reply.to_uci(position.castles().mode());
        let accepts = |reply: Move| reply.to() == play.to();
        let place = |reply| step?.replies.iter().position(|(listed, _)| listed.0 == uci(reply));
        let mut replies = position.legal_moves();
        replies.sort_by_key(|&reply| {
            (Some(reply) != main, !accepts(reply), place(reply).unwrap_or(usize::MAX), !reply.is_capture())
        });
        // A side line has made its point once the gain is in hand, unless something is taken back.
        let is_settled = level > 0
            && self.target.is_some_and(|target| Board::from(position).balance(self.solver) >= target);
        let mut groups: Vec<Group<'p>> = Vec::new();
        for reply in replies {
            let step = step.and_then(|step| step.answer(uci(reply)));
            let answer = step.and_then(|step| step.play);
            if Some(reply) != main && (answer.is_none() || is_settled && !reply.is_capture()) {
                continue;
            }
            let is_twin = |group: &&mut Group<'_>| {
                group.step.and_then(|step| step.play) == answer && accepts(group.reply) == accepts(reply)
            };
            match groups.iter_mut().find(is_twin) {
                Some(group) => group.alike.push(reply),
                None => groups.push(Group { reply, step, alike: Vec::new() }),
            }
        }
        groups
    }
}

pub(super) fn first_move(step: &Proof, position: &Chess) -> Option<Move> {
    step.play?.0.to_move(position).ok()
}

pub(super) fn played(position: &Chess, legal: Move) -> Chess {
    let mut after = position.clone();
    after.play_unchecked(legal);
    after
}
