//! The variations of a solution as a tree, with the defences grouped by their answer.
//!
//! They are the lines that its explanation has chosen. Any move of a mate's or a draw's proof is good, so those are added.

use shakmaty::{Chess, Move, Position as _};

use crate::reasoner::Solution;
use crate::tree::{Claim, Proof};

/// How many defences are shown where the main line branches, and where a side line first does. A side line
/// ends where it would branch again.
const BREADTH: [usize; 2] = [8, 3];
/// Up to this many moves that are met alike are named; more are only counted.
const NAMED_ALIKE: usize = 4;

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

/// The rest of some lines that have come the same way.
type Lines<'s> = Vec<&'s [Move]>;

/// A reply with our answer, and the replies that it stands for.
struct Group<'s> {
    reply: Move,
    answer: Option<Move>,
    lines: Lines<'s>,
    alike: Vec<Move>,
}

impl Turn {
    pub(super) fn of(solution: &Solution) -> Self {
        let told: Vec<Vec<_>> = solution
            .story
            .lines
            .iter()
            .skip(1)
            .map(|line| line.iter().map(|play| play.to_chess()).collect())
            .collect();
        let lines = [&solution.pv].into_iter().chain(&told).map(|line| &line[1..]).collect();
        let is_exact = matches!(solution.claim, Some(Claim::Mate { .. } | Claim::Draw));
        Self::new(&solution.position, solution.pv[0], lines, (solution.proof(), is_exact), 0)
    }

    /// `lines` go on after `play`, and `level` counts the branchings away from the principal variation.
    fn new(
        before: &Chess,
        play: Move,
        lines: Lines<'_>,
        (step, is_exact): (Option<&Proof>, bool),
        level: usize,
    ) -> Self {
        let (after, step) =
            (played(before, play), step.filter(|step| first_move(step, before) == Some(play)));
        let step_after = |reply: Move| step?.answer(reply.to_uci(after.castles().mode()));
        let proved = |reply: Move| first_move(step_after(reply)?, &played(&after, reply));
        let continues = level == 0 && lines.first().is_some_and(|main| !main.is_empty());
        let mut answered: Vec<_> =
            after.legal_moves().into_iter().filter(|&reply| proved(reply).is_some()).collect();
        answered.sort_by_key(|reply| (reply.to() != play.to(), !reply.is_capture()));
        let mut groups: Vec<Group<'_>> = Vec::new();
        let told = lines.iter().filter_map(|line| line.first().copied());
        for reply in told.chain(answered.iter().copied().filter(|_| is_exact)) {
            if groups.iter().any(|group| group.reply == reply || group.alike.contains(&reply)) {
                continue;
            }
            let own: Lines<'_> = lines.iter().filter_map(|line| line.strip_prefix(&[reply])).collect();
            let answer = own.first().map_or_else(|| proved(reply), |line| line.first().copied());
            let lines: Lines<'_> =
                own.iter().filter_map(|line| line.strip_prefix(answer.as_slice())).collect();
            let way = |play: Option<Move>| play.map(|play| (play.from(), play.to(), play.promotion()));
            let is_twin = |group: &&mut Group<'_>| {
                let ends_here = lines.iter().all(|line| line.is_empty());
                ends_here
                    && way(group.answer) == way(answer)
                    && (group.reply.to() == play.to()) == (reply.to() == play.to())
            };
            match groups.iter_mut().find(is_twin) {
                Some(group) => group.alike.push(reply),
                None => groups.push(Group { reply, answer, lines, alike: Vec::new() }),
            }
        }
        let branches = groups.len() > 1;
        groups.truncate(BREADTH.get(level).copied().unwrap_or(usize::from(!branches)));
        answered
            .retain(|reply| groups.iter().all(|group| group.reply != *reply && !group.alike.contains(reply)));
        let defence = |(index, Group { reply, answer, lines, alike }): (usize, Group<'_>)| {
            let level = level + usize::from(if level == 0 { !continues || index > 0 } else { branches });
            let turn =
                |next| Self::new(&played(&after, reply), next, lines, (step_after(reply), is_exact), level);
            Defence { reply, alike, answer: answer.map(turn) }
        };
        let defences = groups.into_iter().enumerate().map(defence).collect();
        // Past the first move, only a mate has defences that a reader would miss.
        let omitted = if is_exact || level == 0 && continues { answered.len() } else { 0 };
        Self { play, after, continues, defences, omitted }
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

pub(super) fn first_move(step: &Proof, position: &Chess) -> Option<Move> {
    step.play?.0.to_move(position).ok()
}

pub(super) fn played(position: &Chess, legal: Move) -> Chess {
    let mut after = position.clone();
    after.play_unchecked(legal);
    after
}
