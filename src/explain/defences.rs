//! The replies off the main line that a player would ask about: taking what is offered, saving what is attacked,
//! and a forcing try that has only one answer.

use shakmaty::Role;

use super::course::is_concession;
use super::explainer::Explainer;
use super::idea::path;
use super::line::Line;
use super::variation::Aim;
use crate::board::{Move, Points};

/// The most side lines of an explanation, and the most replies that one of them names.
const MOST_LINES: usize = 2;
const MOST_ALIKE: usize = 2;
/// At how many turns of the main line a side line may start.
const TURNS: usize = 4;
/// A defence that is of less interest is told only if its line has at most so many plies.
const SHORT_LINE: usize = 4;
/// A reply that keeps so many points more at first sight seems to save something.
const SAVING: Points = 2;
/// With at most so many replies to a move that mates, each is of interest.
const FEW_REPLIES: usize = 4;

/// A line that leaves the main one with a reply.
pub(super) struct SideLine {
    pub(super) line: Line,
    /// The ply of that reply.
    pub(super) ply: usize,
    /// The other replies that the same moves answer.
    pub(super) alike: Vec<Move>,
}

impl SideLine {
    /// Its own line, and that of each reply like it.
    pub(super) fn lines(&self) -> impl Iterator<Item = Vec<Move>> {
        let with = |&reply: &Move| {
            let mut moves = self.line.moves_from(0);
            moves[self.ply] = reply;
            moves
        };
        [self.line.moves_from(0)].into_iter().chain(self.alike.iter().map(with))
    }
}

impl Explainer<'_, '_> {
    /// The chief side lines of `main`. A reply that `threat` answers needs none.
    pub(super) fn chief_defences(
        &mut self,
        main: &Line,
        aim: &Aim<'_>,
        threat: Option<Move>,
    ) -> Vec<SideLine> {
        let mut sides = Vec::new();
        for ply in (aim.from + 1..main.len().max(aim.from + 2)).step_by(2).take(TURNS) {
            let (before, threat) = (main.first(ply), threat.filter(|_| ply == aim.from + 1));
            for (reply, is_needed) in self.natural_replies(&before, main.get(ply), aim, threat) {
                if !is_needed && ply > aim.from + 3 {
                    continue;
                } else if sides.len() == MOST_LINES && !aim.proof.as_ref().is_some_and(|turn| turn.mates()) {
                    break;
                }
                let line = self.side_line(before.then(reply), aim);
                let is_answer = |play: Option<Move>| {
                    line.get(ply + 1).zip(play).is_some_and(|(answer, play)| answer.goes_like(play))
                };
                let (is_threat, is_mate) = (is_answer(threat), line.board().is_checkmate());
                let is_taking = reply.to() == before.last().to();
                let is_grab = is_needed && before.board().profit(reply) > SAVING && line.len() == ply + 2;
                let is_short = line.len() - ply <= SHORT_LINE
                    && (line.board().is_checkmate() || aim.is_reached(&line, line.len()));
                let verdict = match () {
                    () if line.len() == ply + 1 => "is dropped: no nodes are left to answer it",
                    () if line.len() > ply + 2
                        && main.keys().chain([main.board().key()]).any(|key| key == line.board().key()) =>
                    {
                        "is dropped: it comes to the main line"
                    }
                    () if is_threat && reply.gain() == 0 => "is dropped: the threat answers it",
                    () if is_answer(main.get(ply + 1))
                        && is_mate
                        && !is_taking
                        && main.board().is_checkmate() =>
                    {
                        "is dropped: it is mated like the main line"
                    }
                    () if is_answer(main.get(ply + 1))
                        && !is_mate
                        && reply.gain() <= SAVING
                        && (!is_short || line.len() > ply + 2 || !is_needed) =>
                    {
                        "is dropped: it goes like the main line"
                    }
                    () if !is_mate
                        && line.len() - ply > SHORT_LINE
                        && !is_taking
                        && !aim.is_reached(&line, line.len()) =>
                    {
                        "is dropped: its line shows nothing"
                    }
                    () if !is_mate
                        && reply.gain() == 0
                        && line.moves_from(ply).iter().all(|it| it.gain() == 0) =>
                    {
                        "is dropped: nothing happens in its line"
                    }
                    () if ply > aim.from + 1 && line.len() - ply > SHORT_LINE + 2 => {
                        "is dropped: its line is long"
                    }
                    () if ply > aim.from + 1
                        && !(is_taking || is_grab || ply < main.len() && is_concession(main, ply)) =>
                    {
                        "is dropped: it is late, and the main line needs no excuse"
                    }
                    () if !is_needed && !is_short => "is dropped: its line is long, and it is not the test",
                    () if add(&mut sides, line, ply, [MOST_LINES, MOST_ALIKE]) => "is told",
                    () => "is dropped: there is no room",
                };
                self.note(|| format!("The defence {} {verdict}.", path(&before.then(reply), ply + 1)));
            }
        }
        if sides.len() < MOST_LINES {
            let ply = aim.from + 1;
            let told: Vec<_> =
                main.get(ply).into_iter().chain(sides.iter().map(|side| side.line.at(ply))).collect();
            let tried = aim.target.and_then(|_| self.forcing_try(&main.first(ply), &told));
            // A capture needs the line that wins the piece back.
            let tried =
                tried.map(|line| if line.at(ply).gain() > SAVING { self.side_line(line, aim) } else { line });
            sides.extend(tried.map(|line| SideLine { line, ply, alike: Vec::new() }));
        }
        sides
    }

    /// A line for every other reply to the first move that the proof answers, for as long as the nodes last.
    pub(super) fn other_defences(&mut self, main: &Line, aim: &Aim<'_>, sides: &mut Vec<SideLine>) {
        let (ply, before) = (aim.from + 1, main.first(aim.from + 1));
        for (reply, answer) in aim.proof.iter().flat_map(|turn| turn.defences()) {
            let is_told = |side: &SideLine| {
                side.ply == ply && (side.line.at(ply) == reply || side.alike.contains(&reply))
            };
            if answer.plays() && main.get(ply) != Some(reply) && !sides.iter().any(is_told) {
                let line = self.side_line(before.then(reply), aim);
                add(sides, line, ply, [usize::MAX; 2]);
            }
        }
    }

    /// The replies other than `told` that look good at first sight, each with whether it must be answered.
    fn natural_replies(
        &mut self,
        line: &Line,
        told: Option<Move>,
        aim: &Aim<'_>,
        threat: Option<Move>,
    ) -> Vec<(Move, bool)> {
        let (board, ours, is_first) = (line.board(), line.last(), line.len() == aim.from + 1);
        let sight = |reply: Move| -board.play_unchecked(reply).in_hand();
        let ignores_mate = |reply: Move| {
            let after = board.play_unchecked(reply);
            threat
                .and_then(|threat| after.adopt(threat))
                .is_some_and(|mate| after.play_unchecked(mate).is_checkmate())
        };
        let mut others = board.legal_moves();
        let count = others.len();
        let conceded = told.map_or(Points::MAX, sight);
        let is_hopeful = |reply: Move| {
            aim.target.is_none_or(|target| sight(reply) < target.max(told.map_or(target, |_| conceded - 1)))
        };
        others.retain(|&reply| Some(reply) != told && is_hopeful(reply));
        others.sort_by_key(|&reply| (sight(reply), reply.to() != ours.to(), reply.role()));
        let accepts = |reply: &Move| reply.victim().is_some() && reply.victim_square() == ours.to();
        let takes = |reply: &&Move| {
            board.profit(**reply) >= if accepts(reply) { Points::from(ours.gain() > 0) } else { SAVING }
                && (accepts(reply) || !ignores_mate(**reply))
        };
        let is_declined = |reply: Move| !told.as_ref().is_some_and(accepts) && sight(reply) < conceded;
        let taken = others.iter().find(takes).map(|&reply| (reply, is_declined(reply)));
        let mut replies = Vec::from_iter(taken.filter(|&(_, is_needed)| is_needed || is_first));
        others.retain(|&reply| taken.is_none_or(|it| it.0 != reply) && !ignores_mate(reply));
        if aim.turn(line, line.len() - 1).is_some_and(|turn| turn.mates()) {
            // Where few moves stop the mate that is threatened, each is a defence, whatever it gives up.
            let is_parry = |reply: Move| is_first && threat.is_some() && !board.gives_check(reply);
            let are_few = others.iter().filter(|&&reply| is_parry(reply)).count() <= FEW_REPLIES;
            let is_plausible = |&reply: &Move| {
                count <= FEW_REPLIES
                    || are_few && is_parry(reply)
                    || is_first && !board.gives_check(reply) && board.profit(reply) >= 0
            };
            let is_idle = |&reply: &Move| {
                reply.role() != Role::King && board.profit(reply) < 0 && count > 2 && !is_parry(reply)
            };
            replies.extend(
                others
                    .into_iter()
                    .filter(is_plausible)
                    .filter(|it| !is_idle(it))
                    .take(FEW_REPLIES)
                    .map(|it| (it, false)),
            );
        } else if told.is_some() {
            let is_spite = |reply: Move| board.gives_check(reply) && reply.gain() == 0;
            let saving = if told.is_some_and(|told| board.profit(told) < 0) { 1 } else { SAVING };
            others.retain(|&reply| {
                sight(reply) + saving <= conceded
                    && board.profit(reply) >= 0
                    && !is_spite(reply)
                    && !accepts(&reply)
            });
            // A player first tries to move the man that is attacked.
            let runs = |reply: &Move| board.danger(reply.from()) > 0;
            if others.iter().any(runs) {
                others.retain(runs);
            }
            let best = if others.is_empty() { None } else { self.look(line, &others) };
            let is_needed =
                is_first || replies.is_empty() && (line.len() <= aim.from + 3 || others.iter().any(runs));
            replies.extend(best.map(|look| (look.play(), is_needed)));
            // Where a check has few answers and one of them walks into something, the others need a word.
            let is_new = |reply: &Move| Some(*reply) != told && replies.iter().all(|known| known.0 != *reply);
            let ways_out =
                board.legal_moves().into_iter().filter(is_new).find(|reply| reply.role() == Role::King);
            if is_first
                && board.in_check()
                && ours.gain() < 3
                && count < FEW_REPLIES
                && aim.target.is_some_and(|target| conceded < target)
            {
                replies.extend(ways_out.map(|reply| (reply, false)));
            }
        }
        replies
    }
}

/// Adds a line, or names its reply beside one that the same moves answer. False if there is no room.
fn add(sides: &mut Vec<SideLine>, line: Line, ply: usize, [most_lines, most_alike]: [usize; 2]) -> bool {
    let is_alike = |side: &&mut SideLine| {
        let same_words = side.line.rest(ply + 1).text == line.rest(ply + 1).text;
        side.ply == ply
            && line.len() == ply + 2
            && side.line.moves_from(ply + 1) == line.moves_from(ply + 1)
            && same_words
    };
    let has_room = sides.len() < most_lines;
    match sides.iter_mut().filter(|side| side.line.len() > ply).find(is_alike) {
        Some(side) if side.alike.len() < most_alike => side.alike.push(line.at(ply)),
        None if has_room => sides.push(SideLine { line, ply, alike: Vec::new() }),
        _ => return false,
    }
    true
}
