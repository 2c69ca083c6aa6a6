//! Walks a proof, choosing the best defence and a good answer at each turn.

use shakmaty::Role;

use crate::board::{Board, Move, Points, Position};
use crate::explain::Turn;
use crate::search::{Look, Score};
use crate::verify::{Committed, Finding, RootSearch};

/// In centipawns: a lead that wins.
const CLEAR_WIN: i32 = 300;
/// How many times those nodes a second look gets, where the win is not clear.
const CLOSER_LOOK: u64 = 4;
/// The same for the choice of the first reply, which counts most.
const FIRST_REPLY: u64 = 2;
/// From this balance on, any proved move wins, and a look need only see a short mate. It gets so many nodes.
const AMPLE_LEAD: Points = 5;
const GLIMPSE: u64 = 150;
/// How many replies may be looked into, beside the one that the proof suggests.
const RIVALS: usize = 3;
/// In centipawns: how much better a defence or a move must look to displace the proof's own.
const BETTER_DEFENCE: i32 = 60;
const BETTER_MOVE: i32 = 120;
/// By how much a position must look better than the claim for the text to say that the claim is only a start.
const FAR_MORE: i32 = 200;
/// The longest line, and the longest for a gain of at most so many points, whose later moves only chase a pawn.
const MAX_PLIES: usize = 11;
const SMALL_GAIN: Points = 2;
const SMALL_GAIN_PLIES: usize = 7;

pub(super) struct Chooser<'c, 'a> {
    pub(super) search: &'c mut RootSearch<'a>,
    pub(super) position: &'c Position,
    pub(super) board: Board,
    /// With its proof as amended so far.
    pub(super) finding: Finding,
    pub(super) target: Option<Points>,
    /// Whether the critic is asked.
    pub(super) looks: bool,
    /// The nodes of one look.
    pub(super) look: u64,
    /// The line that the caller wants explained.
    pub(super) given: &'c [shakmaty::Move],
}

impl Chooser<'_, '_> {
    /// The main line, and the line after the capture of the moved man where that is another.
    pub(super) fn chief_lines(&mut self) -> [Vec<Move>; 2] {
        let mut main = self.walk(None);
        if let Some(sturdier) = self.sturdier_than(&main) {
            let other = self.walk(Some(sturdier));
            main = if self.ends_in_mate(&other) { main } else { other };
        }
        let turn = self.turn(&[]);
        let is_other =
            |reply: &Move| main.first().is_none_or(|&first| !turn.accepts(first) && first != *reply);
        let taken = turn.acceptance().map(|(reply, _)| reply).filter(is_other);
        [main, taken.map(|reply| self.walk(Some(reply))).unwrap_or_default()]
    }

    fn ends_in_mate(&self, line: &[Move]) -> bool {
        let first = self.turn(&[]).after;
        line.iter().fold(first, |board, &play| board.play_unchecked(play)).is_checkmate()
    }

    /// Another reply, where the claim is only material and the chosen one has turned out to be mated.
    fn sturdier_than(&mut self, main: &[Move]) -> Option<Move> {
        let is_chosen = self.target.is_some() && self.given.len() < 2;
        let (mated, turn) = (*main.first().filter(|_| is_chosen && self.ends_in_mate(main))?, self.turn(&[]));
        let mut others = turn.after.legal_moves();
        others.retain(|&reply| reply != mated && !turn.is_mated(turn.defence(reply)));
        Some(self.weigh(&[turn.play], &others, self.look)?.0)
    }

    /// The lines after the replies that are not `told`, for as long as there are nodes to look at them with.
    pub(super) fn side_lines(&mut self, told: &[Move]) -> Vec<Vec<Move>> {
        let answered =
            self.turn(&[]).defences().filter(|(reply, answer)| answer.plays() && !told.contains(reply));
        let replies: Vec<_> = answered.map(|(reply, _)| reply).collect();
        let line = |reply| Some(self.walk(Some(reply))).filter(|_| self.has_nodes());
        replies.into_iter().map_while(line).filter(|line| line.len() > 1).collect()
    }

    /// Commits the amended proof. If the checker rejects it, the amendments are taken back.
    pub(super) fn recommit(&mut self, committed: &mut Committed) -> bool {
        let is_sound = self.search.recommit(self.position, committed, self.finding.step);
        self.finding.step = committed.finding.step;
        is_sound
    }

    /// Our last move in a line of the proof.
    pub(super) fn turn(&self, line: &[Move]) -> Turn<'_> {
        let first = Turn::new(self.search.steps(), &self.board, self.finding.step, self.target);
        line.iter().skip(1).step_by(2).take(line.len().saturating_sub(1) / 2).fold(first, |turn, &reply| {
            turn.next(turn.defence(reply)).expect("a quoted line stays within the proof")
        })
    }

    fn after(&self, line: &[Move]) -> Position {
        let mut position = self.position.clone();
        line.iter().for_each(|play| position.play_unchecked(play.to_chess()));
        position
    }

    /// The next move of the given line, if `line` has kept to it.
    fn given(&self, line: &[Move]) -> Option<Move> {
        let is_kept = line.iter().zip(self.given).all(|(play, given)| play.to_chess() == *given);
        let next = self.given.get(line.len()).filter(|_| is_kept)?;
        Some(Move::from_chess(!line.last()?.side(), *next))
    }

    fn walk(&mut self, mut first: Option<Move>) -> Vec<Move> {
        let mut line = vec![self.turn(&[]).play];
        while let Some(reply) = first.take().or(self.given(&line)).or_else(|| self.defence(&line)) {
            let turn = self.turn(&line);
            let own = turn.next(turn.defence(reply)).map(|next| next.play);
            line.push(reply);
            let Some(answer) = self.answer(&line, own) else {
                // A reply with no answer is worth showing only as the main defence, or where it ends the game.
                if line.len() > 2 && self.target.is_some() {
                    line.pop();
                }
                break;
            };
            line.push(answer);
        }
        if line.len() >= MAX_PLIES && self.target.is_some() && self.given.len() < line.len() {
            // The end is out of sight, so the moves after our last gain show nothing.
            let last = (2..line.len()).step_by(2).rfind(|&ply| line[ply].gain() > 0);
            line.truncate(last.map_or(line.len(), |ply| (ply + 1).max(self.given.len())));
        }
        line.split_off(1)
    }

    /// The best reply to our last move; none where the point is made.
    fn defence(&mut self, line: &[Move]) -> Option<Move> {
        let turn = self.turn(line);
        let usual = turn.main_defence().map(|(reply, _)| reply);
        if turn.mates() || self.target.is_none() {
            return usual;
        }
        let (start, is_small) = (self.board.balance(self.board.turn()), self.is_small());
        let (is_made, mut others) =
            (turn.has_made_its_point(start, line.len() > 1), turn.after.legal_moves());
        let most = if is_small { SMALL_GAIN_PLIES } else { MAX_PLIES };
        // Where the defence was a counterattack, the line shows what that takes.
        let is_over = line.len() > 3 || line.len() == 3 && !turn.allows_counterblow(line[1]);
        if line.len() >= most || is_made && (is_over || !self.looks) {
            return None;
        }
        let (after, has_gained) = (turn.after.clone(), turn.has_gained());
        let mut best = usual.map(|reply| (reply, None));
        let look = if line.len() == 1 && !is_made { FIRST_REPLY * self.look } else { self.look };
        for _ in 0..RIVALS {
            if others.len() == 1 && best.is_some() {
                break;
            }
            let Some((rival, score)) = self.weigh(line, &others, look) else { break };
            let Some((reply, worth)) = best else {
                best = Some((rival, None));
                break;
            };
            if rival == reply {
                break;
            }
            let worth = worth.or_else(|| self.worth(&[line, &[reply]].concat()));
            best = Some((reply, worth));
            let Some(worth) = worth.filter(|worth| -score + BETTER_DEFENCE < *worth) else { break };
            match self.worth_at_end(&[line, &[rival]].concat()).map_or(-score, |end| end.max(-score)) {
                less if less + BETTER_DEFENCE < worth => best = Some((rival, Some(less))),
                _ => {}
            }
            others.retain(|&other| other != rival);
        }
        // With the gain in hand, only a real try is worth an answer.
        let is_try = |reply: &Move| {
            let is_runner =
                reply.role() == Role::Pawn && reply.side().relative_rank(reply.to().rank()) as u8 >= 5;
            reply.gain() > 0 || after.gives_check(*reply) || is_runner
        };
        let best = best.map(|(reply, _)| reply)?;
        if has_gained && !is_try(&best) && usual.is_some() {
            return usual;
        }
        let is_open = !is_made || is_small || !self.is_clear() || after.in_check();
        if !(has_gained || is_made) || is_try(&best) || line.len() == 1 && is_open {
            return Some(best);
        }
        let is_sound = |reply: &Move| is_try(reply) && after.profit(*reply) >= 0;
        let tries: Vec<_> =
            after.legal_moves().into_iter().filter(is_sound).filter(|_| line.len() == 1).collect();
        Some(self.look(line, &tries, self.look / 2)?.0)
    }

    /// Whether the claim is small, and a look at the end of its `main` line sees far more.
    pub(super) fn promises_more(&mut self, main: &[Move]) -> bool {
        let Some(target) = self.target.filter(|_| self.is_small()) else { return false };
        let line = [&[self.turn(&[]).play], main].concat();
        self.standing(&line).is_some_and(|score| score >= 100 * i32::from(target) + FAR_MORE)
    }

    fn is_small(&self) -> bool {
        self.finding.claim.gain().is_some_and(|gain| gain <= SMALL_GAIN)
    }

    /// Whether the proof alone shows a clear win.
    fn is_clear(&self) -> bool {
        self.target.is_some_and(|target| 100 * i32::from(target) >= CLEAR_WIN)
    }

    /// Our move at the end of a line, where the proof has `own`. None if no good one is proved.
    fn answer(&mut self, line: &[Move], own: Option<Move>) -> Option<Move> {
        if let Some(given) =
            self.given(line).filter(|&given| own == Some(given) || self.amend(line, given, false))
        {
            return Some(given);
        }
        let turn = self.turn(line);
        if turn.is_mated(turn.defence(*line.last()?)) {
            return own;
        }
        let legal = Board::from(self.after(line).chess()).legal_moves();
        if legal.len() == 1 && own.is_some() {
            return own;
        }
        let look = if own.is_some() && self.target >= Some(AMPLE_LEAD) { GLIMPSE } else { self.look };
        let best = self.weigh(line, &legal, look);
        if best.is_none() && self.looks && !self.is_clear() && line.len() > 2 {
            // There are no nodes left to check it with.
            return None;
        }
        let Some((better, score)) = best.filter(|best| Some(best.0) != own) else { return own };
        let mates = Score(score) > Score::WON;
        let Some(own) = own else { return self.amend(line, better, false).then_some(better) };
        let direct = self.look(line, &[own], look / 2).map_or(score, |own| own.1);
        if direct + BETTER_MOVE >= score {
            return Some(own);
        }
        let worth = self.worth_at_end(line).map_or(direct, |end| end.max(direct));
        if worth + BETTER_MOVE >= score {
            return Some(own);
        }
        if mates && self.amend(line, better, true) || self.amend(line, better, false) {
            return Some(better);
        }
        (!Score(score).is_much_better(Score(worth))).then_some(own)
    }

    fn amend(&mut self, line: &[Move], play: Move, mates: bool) -> bool {
        let amended = self.search.amend(&self.finding, line, play, mates);
        amended.inspect(|&step| self.finding.step = step).is_some()
    }

    /// The best of some moves. One look is enough where it, or the proof, shows that we win clearly.
    fn weigh(&mut self, line: &[Move], moves: &[Move], nodes: u64) -> Option<(Move, i32)> {
        let first = self.look(line, moves, nodes);
        let ours = first.map(|it| if it.0.side() == self.board.turn() { it.1 } else { -it.1 });
        if self.is_clear() || ours >= Some(CLEAR_WIN) {
            return first;
        }
        self.look(line, moves, CLOSER_LOOK * nodes).or(first)
    }

    fn has_nodes(&self) -> bool {
        self.search.verifier.critic.as_ref().is_some_and(|critic| critic.spare() >= GLIMPSE)
    }

    /// The best of some moves at the end of a line, with its score in centipawns.
    fn look(&mut self, line: &[Move], moves: &[Move], nodes: u64) -> Option<(Move, i32)> {
        let (position, may_look) = (self.after(line), self.looks && self.has_nodes() && !moves.is_empty());
        let critic = self.search.verifier.critic.as_mut().filter(|it| may_look && !it.is_interrupted())?;
        let Look { score, line } =
            critic.search(&Board::from(position.chess()), &position.past(), moves, nodes)?;
        Some((line[0], score.0))
    }

    /// How we stand at the end of a line, by a short look.
    fn standing(&mut self, line: &[Move]) -> Option<i32> {
        let board = Board::from(self.after(line).chess());
        let score = self.look(line, &board.legal_moves(), self.look / 2)?.1;
        Some(if board.turn() == self.board.turn() { score } else { -score })
    }

    /// What we get at least after a line that ends with a reply: by a look, or by the proof if that sees further.
    fn worth(&mut self, line: &[Move]) -> Option<i32> {
        self.standing(line).max(self.worth_at_end(line))
    }

    /// How we stand where the proof's own line from there ends.
    fn worth_at_end(&mut self, line: &[Move]) -> Option<i32> {
        let (turn, (&reply, before)) = (self.turn(line), line.split_last()?);
        let defence = turn.defence(reply);
        if let Some(moves) = turn.steps[defence.1].mate_in {
            return Some(Score::mating_in(moves.into()).0);
        }
        let whole = [before, &turn.line_after(defence)].concat();
        (whole.len() > line.len()).then(|| self.standing(&whole))?
    }
}
