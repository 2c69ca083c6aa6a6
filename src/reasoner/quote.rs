//! Chooses the lines to quote from a proof.
//!
//! A proof's move need only reach the claim, and a proof does not know which defence is best. So a small
//! conventional search picks the defence, and looks at each of our moves. Where it prefers another, the verifier
//! must prove that one too before it is quoted.

use shakmaty::Role;

use super::Options;
use crate::board::{Board, Move, Points, Position};
use crate::explain::{Turn, WhyNot};
use crate::matcher::Scene;
use crate::plan::tempting;
use crate::search::estimate::{Estimator, Guess};
use crate::tree::{Claim, SAVE_MARGIN};
use crate::verify::{Committed, Finding, Ladder};

/// One look at a position gets a node for so many that the search took, within these bounds. A claim that took
/// long is the likelier to be small beside what the position holds.
const LOOK_SHARE: u64 = 16;
const LOOK_NODES: std::ops::RangeInclusive<u64> = 150..=2_000;
/// How many times those nodes a second look gets, where the win is not clear.
const CLOSER_LOOK: u64 = 4;
/// The size of the table that the looks share, in bits.
const TABLE_BITS: u32 = 12;
/// How many replies may be looked into, beside the one that the proof suggests.
const RIVALS: usize = 3;
/// In centipawns: how much better a defence or a move must look to displace the proof's own.
const BETTER_DEFENCE: i32 = 60;
const BETTER_MOVE: i32 = 120;
/// A move that is this much worse than the best, and leaves less than a clear win, is not quoted.
const SPOILS: i32 = 200;
const CLEAR_WIN: i32 = 300;
/// Nor is one that passes over a mate in so many moves.
const PLAIN_MATE: i32 = 4;
/// The longest line, and the longest for a gain of at most so many points, whose later moves only chase a pawn.
const MAX_PLIES: usize = 13;
const SMALL_GAIN: Points = 2;
const SMALL_GAIN_PLIES: usize = 7;
/// The search for a tempting move that fails gets one node for this many of the verifier's, within these bounds.
const WHY_NOT_SHARE: u64 = 10;
const WHY_NOT_NODES: std::ops::RangeInclusive<u64> = 8..=400;
/// How many of the plans that were tried before the right one are asked about.
const FAILED_PLANS: usize = 2;

/// The lines after the first move, each starting with a reply.
#[derive(Default)]
pub(super) struct Quotes {
    pub(super) main: Vec<Move>,
    /// After the capture of the moved man, where that is not the main defence.
    pub(super) accepted: Vec<Move>,
    pub(super) why_not: Option<WhyNot>,
    /// Of a problem: the moves that fail to one reply alone, each with that reply.
    pub(super) tries: Vec<(Move, Move)>,
}

/// Chooses the lines. The committed proof is amended to hold them.
pub(super) fn choose(
    ladder: &mut Ladder<'_>,
    position: &Position,
    committed: &mut Committed,
    options: &Options,
) -> Quotes {
    let finding = committed.finding.clone();
    let looks = (options.why_not || options.shows_line) && matches!(finding.claim, Claim::Material { .. });
    let (board, estimator) = (Board::from(position.chess()), looks.then(|| Estimator::new(TABLE_BITS)));
    let target = finding.claim.gain().map(|gain| board.balance(board.turn()) + gain);
    let look = (ladder.verifier.nodes / LOOK_SHARE).clamp(*LOOK_NODES.start(), *LOOK_NODES.end());
    let mut chooser =
        Chooser { ladder, look, position, board, finding, target, estimator, given: &options.given };
    let mut quotes = chooser.lines();
    if !chooser.ladder.recommit(position, committed, chooser.finding.step) {
        (chooser.finding, chooser.estimator, chooser.given) = (committed.finding.clone(), None, &[]);
        quotes = chooser.lines();
    }
    if options.why_not && options.is_for_problem() {
        quotes.tries = chooser.ladder.tries(committed.finding.claim);
    } else if options.why_not && committed.save.is_none() {
        quotes.why_not = chooser.why_not(&quotes);
    }
    quotes
}

struct Chooser<'c, 'a> {
    ladder: &'c mut Ladder<'a>,
    position: &'c Position,
    board: Board,
    /// With its proof as amended so far.
    finding: Finding,
    target: Option<Points>,
    estimator: Option<Estimator>,
    /// The nodes of one look.
    look: u64,
    /// The line that the caller wants explained.
    given: &'c [shakmaty::Move],
}

impl Chooser<'_, '_> {
    fn lines(&mut self) -> Quotes {
        let (main, turn) = (self.walk(None), self.turn(&[]));
        let is_other =
            |reply: &Move| main.first().is_none_or(|&first| !turn.accepts(first) && first != *reply);
        let taken = turn.acceptance().map(|(reply, _)| reply).filter(is_other);
        let accepted = taken.map(|reply| self.walk(Some(reply))).unwrap_or_default();
        Quotes { main, accepted, ..Quotes::default() }
    }

    /// Our last move in a line of the proof.
    fn turn(&self, line: &[Move]) -> Turn<'_> {
        let first = Turn::new(self.ladder.steps(), &self.board, self.finding.step, self.target);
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
                if (own.is_none() || line.len() > 2) && self.target.is_some() {
                    line.pop();
                }
                break;
            };
            line.push(answer);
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
        if line.len() >= most || is_made && (line.len() > 1 || self.estimator.is_none()) {
            return None;
        }
        let (after, has_gained) = (turn.after.clone(), turn.has_gained());
        let mut best = usual.map(|reply| (reply, None));
        for _ in 0..RIVALS {
            if others.len() == 1 && best.is_some() {
                break;
            }
            let Some(Guess { play: rival, score }) = self.weigh(line, &others) else { break };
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
        if !(has_gained || is_made) || is_try(&best) || line.len() == 1 && (!is_made || is_small) {
            return Some(best);
        }
        let is_sound = |reply: &Move| is_try(reply) && after.profit(*reply) >= 0;
        let tries: Vec<_> =
            after.legal_moves().into_iter().filter(is_sound).filter(|_| line.len() == 1).collect();
        Some(self.look(line, &tries, self.look / 2)?.play)
    }

    fn is_small(&self) -> bool {
        self.finding.claim.gain().is_some_and(|gain| gain <= SMALL_GAIN)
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
        let best = if legal.len() == 1 && own.is_some() { None } else { self.weigh(line, &legal) };
        if best.is_none() && self.estimator.is_some() && legal.len() > 1 && self.is_small() && line.len() > 2
        {
            // There are no nodes left to check it with.
            return None;
        }
        let Some(best) = best.filter(|best| Some(best.play) != own) else { return own };
        let mates = Guess::is_mate(best.score);
        let Some(own) = own else { return self.amend(line, best.play, false).then_some(best.play) };
        let direct = self.look(line, &[own], self.look / 2).map_or(best.score, |own| own.score);
        if direct + BETTER_MOVE >= best.score {
            return Some(own);
        }
        let worth = self.worth_at_end(line).map_or(direct, |end| end.max(direct));
        if worth + BETTER_MOVE >= best.score {
            return Some(own);
        }
        if mates && self.amend(line, best.play, true) || self.amend(line, best.play, false) {
            return Some(best.play);
        }
        let spoils =
            worth < (best.score - SPOILS).min(CLEAR_WIN) || best.score >= Guess::mating_in(PLAIN_MATE);
        (!spoils).then_some(own)
    }

    fn amend(&mut self, line: &[Move], play: Move, mates: bool) -> bool {
        let amended = self.ladder.amend(&self.finding, line, play, mates);
        amended.inspect(|&step| self.finding.step = step).is_some()
    }

    /// The best of some moves. One look is enough where it, or the proof, shows that we win clearly.
    fn weigh(&mut self, line: &[Move], moves: &[Move]) -> Option<Guess> {
        let first = self.look(line, moves, self.look);
        let ours = first.map(|it| if it.play.side() == self.board.turn() { it.score } else { -it.score });
        if ours.max(self.target.map(|target| 100 * i32::from(target))) >= Some(CLEAR_WIN) {
            return first;
        }
        self.look(line, moves, CLOSER_LOOK * self.look).or(first)
    }

    /// The best of some moves at the end of a line. The nodes count as the verifier's.
    fn look(&mut self, line: &[Move], moves: &[Move], nodes: u64) -> Option<Guess> {
        self.estimator.as_ref().filter(|_| !self.ladder.is_interrupted())?;
        let (position, before) = (self.after(line), self.ladder.spare());
        let mut spare = before;
        let guess = self.estimator.as_mut()?.guess(&position, moves, nodes, &mut spare);
        self.ladder.verifier.nodes += before - spare;
        guess
    }

    /// How we stand at the end of a line, by a short look.
    fn standing(&mut self, line: &[Move]) -> Option<i32> {
        let board = Board::from(self.after(line).chess());
        let score = self.look(line, &board.legal_moves(), self.look / 2)?.score;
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
            return Some(Guess::mating_in(moves.into()));
        }
        let whole = [before, &turn.line_after(defence)].concat();
        (whole.len() > line.len()).then(|| self.standing(&whole))?
    }

    /// A move that tempts, or whose plan was tried first, with the proof that it fails.
    fn why_not(&mut self, quotes: &Quotes) -> Option<WhyNot> {
        // Beside a small gain, a move that seems to fail is too often a combination that was not found.
        if quotes.main.is_empty()
            || matches!(self.finding.claim, Claim::Draw | Claim::Material { gain: ..3, .. })
        {
            return None;
        }
        let (board, key) = (self.board.clone(), self.turn(&[]).play);
        let lost = board.balance(key.side()) - SAVE_MARGIN;
        let mut candidates = Vec::new();
        if key.promotion().is_some_and(|role| role != Role::Queen) {
            let queen = board.compose(key.from(), key.to(), Role::Queen);
            let after = board.play_unchecked(queen);
            if !after.can_move() && !after.in_check() {
                return Some(WhyNot {
                    play: queen,
                    is_too_soon: false,
                    line: Vec::new(),
                    claim: Claim::Draw,
                });
            }
            candidates.push((queen, self.target.map_or(lost, |target| target - SAVE_MARGIN)));
        }
        let sequels =
            [&quotes.accepted, &quotes.main].map(|line| line.get(1).and_then(|&play| board.adopt(play)));
        let earlier = self.finding.survey.leads.iter().take_while(|lead| lead.play != key).take(FAILED_PLANS);
        let tempting = tempting(&mut self.ladder.verifier.work.planner.matcher, &Scene::from(self.position));
        let is_forcing = |play: &Move| play.gain() > 0 || board.gives_check(*play);
        let plans = earlier.map(|lead| lead.play).chain(sequels.into_iter().flatten()).filter(is_forcing);
        // Nobody is tempted by a move that just puts a man where it is taken.
        for play in tempting.iter().copied().chain(plans.filter(|&play| board.profit(play) >= 0)) {
            if play != key && candidates.iter().all(|known| known.0 != play) {
                candidates.push((play, lost));
            }
        }
        let share =
            (self.ladder.verifier.nodes / WHY_NOT_SHARE).clamp(*WHY_NOT_NODES.start(), *WHY_NOT_NODES.end());
        let share = share / candidates.len().max(1) as u64;
        candidates.into_iter().find_map(|(play, ceiling)| {
            let (step, claim) = self.ladder.refutation(self.position, play, ceiling, share)?;
            let line = Turn::main_line(self.ladder.steps(), &board.play_unchecked(play), step, claim);
            // Nor by one that leaves a man to be taken.
            let is_plain = line.len() < 3 && claim.gain().is_some() && play.promotion().is_none();
            if is_plain && !tempting.contains(&play) {
                return None;
            }
            Some(WhyNot { play, is_too_soon: sequels.contains(&Some(play)), line, claim })
        })
    }
}
