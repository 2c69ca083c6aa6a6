//! Chooses a line to quote.
//!
//! A proof's move need only reach the claim, and a proof does not know which defence is best. So the critic picks
//! the defence and looks at each answer. The proof's own move stands unless the critic sees a clearly better one.

use shakmaty::{Color, Role};

use super::explainer::{CLEAR_ANSWER, Explainer, for_side};
use super::line::Line;
use super::outcome::settled;
use super::turn::Turn;
use crate::board::{Board, Move, Points};
use crate::search::{Look, Score};

/// In centipawns: how much better a defence or an answer must look to displace the proof's own. A defence needs a
/// twelfth of our lead more, since the critic hardly tells one lost position from another.
const BETTER_DEFENCE: i32 = 40;
const BETTER_ANSWER: i32 = 120;
/// An answer is displaced too by one with so much more of the winning chance.
const BETTER_CHANCE: f64 = 0.05;
/// But the proof's answer makes the point soonest, so it stands if it scores this and loses no more chance than that.
const STILL_WON: (Score, f64) = (Score(380), 0.12);
/// A reply that gives nothing away is quoted though it looks so much worse.
const NATURAL: i32 = 120;
/// How many replies may be looked into, beside the one that the proof suggests.
const RIVALS: usize = 2;
/// A gain of at most so many points is not the point of a position that looks so many centipawns better than it.
const SMALL_GAIN: Points = 2;
const FAR_MORE: i32 = 150;
/// A gain and a lead that together are enough to win by.
const ENOUGH: [Points; 2] = [5, 3];
/// With so much in hand, the choice of a defence needs no close look.
const AMPLE: Points = 6;
/// The plies of a main line, of one in an ending with at most so many pieces, and of a side line.
const MAIN_PLIES: usize = 11;
const ENDING_PLIES: usize = 15;
const ENDING_PIECES: usize = 2;
const SIDE_PLIES: usize = 7;
/// Up to so many plies, a line goes on past its point to a reply that has only one answer. Up to the second, it
/// prefers such a reply to one that is a little better.
const LAST_TEST: usize = 3;
const LAST_CHOICE: usize = 1;
/// A mate in so many moves is played out, even in a line that is about material.
const SHORT_MATE: i32 = 4;
/// How far a line goes that never makes its point.
const OPEN_PLIES: usize = 5;

/// What one side is after in a line.
#[derive(Clone)]
pub(crate) struct Aim<'t> {
    pub(super) side: Color,
    /// The ply of its first move.
    pub(super) from: usize,
    /// That move in a proof.
    pub(super) proof: Option<Turn<'t>>,
    /// The balance that makes the point. With none, the line is played to the end of the game.
    pub(super) target: Option<Points>,
    /// The moves that the caller wants explained.
    pub(super) given: &'t [Move],
}

impl<'t> Aim<'t> {
    pub(crate) fn proved(proof: Turn<'t>, from: usize, given: &'t [Move]) -> Self {
        Self { side: proof.play.side(), from, target: proof.target, proof: Some(proof), given }
    }

    /// What the critic's line from the end of `lead` promises, if that is a mate or some material.
    pub(crate) fn promised(lead: &Line, look: &Look) -> Option<Self> {
        let (board, side) = (lead.board(), lead.turn());
        let held = lasting(board, &look.line, side).filter(|&held| held > board.balance(side));
        let target = if look.score.mate_in_moves() > Some(0) { None } else { Some(held?) };
        Some(Self { side, from: lead.len(), proof: None, target, given: &[] })
    }

    /// Our move of this ply, if the proof has it and all that came before.
    pub(super) fn turn(&self, line: &Line, ply: usize) -> Option<Turn<'t>> {
        self.due(line, ply).filter(|turn| line.get(ply) == Some(turn.play))
    }

    /// The move that the proof has for this ply.
    fn due(&self, line: &Line, ply: usize) -> Option<Turn<'t>> {
        if ply <= self.from {
            return self.proof.clone();
        }
        let turn = self.turn(line, ply - 2)?;
        turn.next(turn.defence(line.at(ply - 1)))
    }

    /// The move that the proof has for this ply; none where it has ended, or the line has left it.
    pub(crate) fn due_move(&self, line: &Line, ply: usize) -> Option<Move> {
        self.due(line, ply).map(|turn| turn.play)
    }

    /// Whether the proof has all our moves in a line.
    pub(super) fn proves(&self, line: &Line) -> bool {
        line.len() > self.from && self.turn(line, line.len() - 1 - (line.len() - 1 - self.from) % 2).is_some()
    }

    fn given(&self, line: &Line) -> Option<Move> {
        self.given.get(line.len()).copied().filter(|_| self.given.starts_with(&line.moves_from(0)))
    }

    pub(super) fn start(&self, line: &Line) -> Points {
        line.board_at(self.from).balance(self.side)
    }

    /// The plies of a line after which nothing changes hands and the point is made.
    pub(super) fn point(&self, line: &Line) -> usize {
        let ours = || (self.from + 1..=line.len()).step_by(2);
        let is_quiet = |&plies: &usize| {
            let rest = line.moves_from(plies);
            rest.iter().enumerate().all(|(index, play)| play.gain() <= Points::from(index % 2 == 1))
        };
        ours()
            .filter(|&plies| self.is_reached(line, plies) && !line.board().is_checkmate())
            .find(is_quiet)
            .unwrap_or(line.len())
    }

    /// Whether the first move of a line takes all that is claimed, a piece at least, and the reply is quiet.
    pub(super) fn is_plain_win(&self, line: &Line) -> bool {
        let held = line.board_at(1).in_hand();
        self.target.is_some_and(|target| held >= target && held - self.start(line).max(-1) > SMALL_GAIN)
            && line.get(1).is_some_and(|reply| reply.gain() == 0 && !line.board_at(2).in_check())
    }

    /// The plies of a line after which it is a clean piece up, where nothing as large follows at once.
    pub(super) fn clean_win(&self, line: &Line) -> Option<usize> {
        let ours = || (self.from + 3..=line.len()).step_by(2);
        let is_clean = |&plies: &usize| {
            let held = line.board_at(plies).in_hand();
            held - self.start(line).max(-1) > SMALL_GAIN
                && line.at(plies - 1).gain() > SMALL_GAIN
                && line.moves_from(plies).iter().take(4).all(|play| play.gain() <= SMALL_GAIN)
                && ours().all(|later| later < plies || line.board_at(later).in_hand() + 1 >= held)
        };
        ours().find(is_clean).filter(|_| self.target.is_some() && !line.board().is_checkmate())
    }

    /// The plies of a line after which it has won something and only manoeuvres, with two quiet moves in a row or
    /// with no more captures. The defence has too many choices there for what follows to show anything.
    pub(super) fn drift(&self, line: &Line) -> Option<usize> {
        let is_quiet = |ply: usize| {
            ply >= line.len()
                || line.at(ply).gain() == 0
                    && !line.board_at(ply + 1).in_check()
                    && line.first(ply + 1).threatened_mate().is_none()
        };
        let drifts = |&plies: &usize| {
            line.board_at(plies).in_hand() - self.start(line) >= SMALL_GAIN
                && line.at(plies - 1).gain() > 0
                && (is_quiet(plies + 1) && is_quiet(plies + 3)
                    || (plies + 1..line.len()).step_by(2).all(|ply| line.at(ply).gain() == 0))
        };
        let is_played_out = self.target.is_none() || line.board().is_checkmate() || is_ending(line.board());
        (self.from + 3..line.len()).step_by(2).find(drifts).filter(|_| !is_played_out)
    }

    /// The plies of a line after which it has won the gain for good. What it wins later is not its outcome.
    pub(super) fn harvest(&self, line: &Line) -> usize {
        let ours = || (self.from + 1..=line.len()).step_by(2);
        let held = |plies| line.board_at(plies).in_hand();
        let lasts = |&plies: &usize| ours().all(|later| later < plies || held(later) + 1 >= held(plies));
        let is_ample = |&plies: &usize| {
            held(plies) - self.start(line).max(0) >= SMALL_GAIN && self.is_reached(line, plies)
        };
        ours().filter(is_ample).find(lasts).unwrap_or(line.len())
    }

    /// Whether all but the last pawns of the gain, or enough to win by, are in hand after so many plies, of which
    /// the last is ours.
    pub(crate) fn is_reached(&self, line: &Line, plies: usize) -> bool {
        self.target.is_some_and(|target| {
            let slack = ((target - self.start(line) + Points::from(plies > self.from + 1)) / 4).clamp(0, 2);
            line.board_at(plies).in_hand()
                >= (target - slack).min((self.start(line) + ENOUGH[0]).max(ENOUGH[1]))
        })
    }
}

/// The balance that `side` holds after each of its moves in a line, once the exchanges are over.
pub(super) fn holdings(start: &Board, moves: &[Move], side: Color) -> impl Iterator<Item = Points> {
    let boards = moves.iter().scan(start.clone(), |board, &play| {
        *board = board.play_unchecked(play);
        Some(board.clone())
    });
    boards.filter(move |board| board.turn() != side).map(|board| board.in_hand())
}

/// The most that `side` holds in a line and never gives back.
pub(crate) fn lasting(start: &Board, moves: &[Move], side: Color) -> Option<Points> {
    let held: Vec<_> = holdings(start, moves, side).take(MAIN_PLIES.div_ceil(2)).collect();
    // The last move of a look has had the least thought.
    held.iter().rev().take(2).copied().min()
}

/// What the side to move wins for good along a line. It is negative for a loss.
pub(super) fn won_along(start: &Board, moves: &[Move]) -> Points {
    lasting(start, moves, start.turn()).map_or(0, |held| held - start.balance(start.turn()))
}

/// What the side to move loses for good along a line. It is negative for a gain.
pub(super) fn lost_along(start: &Board, moves: &[Move]) -> Option<Points> {
    Some(lasting(start, moves, !start.turn())? + start.balance(start.turn()))
}

/// Whether a score is far more than a small gain accounts for.
pub(super) fn is_modest(start: Points, held: Points, score: Score) -> bool {
    held - start.max(0) <= SMALL_GAIN
        && held <= SMALL_GAIN
        && score >= Score(100 * i32::from(held.max(0)) + FAR_MORE)
}

/// Whether the side that has made the last of so many plies takes a piece or promotes after them.
fn wins_a_piece(line: &Line, plies: usize) -> bool {
    line.moves_from(plies).iter().skip(1).step_by(2).any(|play| play.gain() > SMALL_GAIN)
}

/// The promotion to a queen in place of one to a rook or a bishop, unless that stalemates.
fn queening(board: &Board, play: Move) -> Option<Move> {
    let queen = matches!(play.promotion()?, Role::Rook | Role::Bishop)
        .then(|| board.compose(play.from(), play.to(), Role::Queen))?;
    let after = board.play_unchecked(queen);
    (after.can_move() || after.in_check()).then_some(queen)
}

pub(super) fn is_ending(board: &Board) -> bool {
    (board.occupied() & !board.all(Role::Pawn) & !board.all(Role::King)).count() <= ENDING_PIECES
}

impl Explainer<'_, '_> {
    /// The main line that starts with `line`. It shows a first reply, and goes on past a gain that is not the point.
    pub(crate) fn main_line(&mut self, line: Line, aim: &Aim<'_>) -> Line {
        let most = if is_ending(line.board()) { ENDING_PLIES } else { MAIN_PLIES };
        self.walk(line, aim.clone(), most, true)
    }

    /// A line that starts with `line`, and ends as soon as the gain is in hand.
    pub(super) fn side_line(&mut self, line: Line, aim: &Aim<'_>) -> Line {
        let most = line.len() - aim.from + SIDE_PLIES;
        let line = self.walk(line, aim.clone(), most, false);
        self.with_better_recapture(line, aim)
    }

    /// A line is quoted with the plain recaptures at its end. Where ours is a poor move, this has the good one.
    pub(super) fn with_better_recapture(&mut self, line: Line, aim: &Aim<'_>) -> Line {
        let whole = settled(&line, aim.side);
        let Some(plain) = whole.get(line.len() + 1).filter(|_| line.turn() != aim.side) else { return line };
        let taken = whole.first(line.len() + 1);
        let best = self.look_closer(&taken, &[]).filter(|best| best.play() != plain);
        let is_better = |best: &Look| {
            self.look_closer(&taken, &[plain]).is_some_and(|own| best.chance() - own.chance() > STILL_WON.1)
        };
        best.filter(is_better).map_or(line, |best| taken.then(best.play()))
    }

    fn walk(&mut self, mut line: Line, mut aim: Aim<'_>, most: usize, is_main: bool) -> Line {
        // The plies after which the aim was last reached, and after which a gain was in hand that is not the point.
        let (least, mut point, mut modest, mut expected) = (line.len() + 1, None, None, None);
        loop {
            if line.turn() == aim.side {
                let Some((answer, mates)) = self.answer(&line, &aim, expected.take(), is_main) else { break };
                // A side line that mates is not said to win material.
                aim.target.take_if(|_| mates && !is_main);
                line = line.then(answer);
            }
            let turn = aim.turn(&line, line.len() - 1);
            let exact = turn.filter(|turn| turn.mates() || turn.seeks_draw());
            if let Some(reply) =
                aim.given(&line).or_else(|| self.longest_defence(&line, exact.as_ref()?, is_main))
            {
                line = line.then(reply);
                continue;
            }
            let is_reached = aim.is_reached(&line, line.len());
            if exact.is_some() || !line.board().can_move() || is_reached && !is_main {
                return line;
            } else if is_reached && modest.is_some_and(|plies| !wins_a_piece(&line, plies)) {
                // Pawns that are picked up on the way are not what the line goes on for.
                aim.target = Some(line.board().in_hand() + 1);
            }
            let is_reached = aim.is_reached(&line, line.len());
            let is_long = line.len() - aim.from >= most;
            // The first reply counts most, and a small gain may hide a larger one.
            let is_small = is_reached && line.board().in_hand() <= SMALL_GAIN;
            let look =
                match is_main && (line.len() == aim.from + 1 && line.board().in_hand() < AMPLE || is_small) {
                    _ if is_long => None,
                    true if line.len() == aim.from + 1 => self.best_defence(&line),
                    true => self.look_closer(&line, &[]),
                    false => self.weigh(&line, &[], aim.side),
                };
            if is_reached {
                point = Some(line.len());
                match look.as_ref().and_then(|look| further_target(&line, &aim, look)) {
                    Some(target) => (aim.target, modest) = (Some(target), modest.or(point)),
                    None if look.as_ref().is_some_and(|look| is_unsettled(&line, &aim, look)) => {}
                    None if line.len() - aim.from <= LAST_TEST
                        && look.as_ref().is_some_and(|look| self.is_test(&line.then(look.play()))) => {}
                    None => return line,
                }
            }
            let Some((reply, answer)) = self.defence(&line, &aim, look).filter(|_| !is_long) else { break };
            let (reply, answer) = self
                .more_natural(&line, reply, line.len() == aim.from + 1)
                .map_or((reply, answer), |other| (other, None));
            let is_open = is_main && line.len() - aim.from <= LAST_CHOICE;
            (line, expected) = match is_open.then(|| self.more_testing(&line, reply, aim.side)).flatten() {
                Some(test) => (line.then(test), None),
                None => (line.then(reply), answer),
            };
        }
        // The end is out of sight, so the moves after our last gain show nothing.
        let least_gain = if modest.is_some() { SMALL_GAIN } else { 0 };
        let gained = (aim.from..line.len())
            .step_by(2)
            .rfind(|&ply| line.at(ply).gain() > least_gain)
            .map(|ply| ply + 1);
        let open = (aim.from + OPEN_PLIES).max(least.next_multiple_of(2) + (aim.from + 1) % 2);
        line.first(point.max(gained).unwrap_or(0).max(open).max(aim.given.len()))
    }

    /// What a player would sooner reply, where it is all one to the critic: a queen for a lesser piece, or a move that
    /// gives nothing away. The first reply must be the best, unless only pawns are at stake.
    fn more_natural(&mut self, line: &Line, reply: Move, is_first: bool) -> Option<Move> {
        let (board, mut safe) = (line.board(), line.board().legal_moves());
        if let Some(queen) = queening(board, reply) {
            return Some(queen);
        }
        safe.retain(|&other| board.profit(other) >= 0);
        if is_first && !is_ending(board) || board.profit(reply) >= 0 || safe.is_empty() {
            return None;
        }
        let (gift, other) = (self.look_closer(line, &[reply])?, self.look_closer(line, &safe)?);
        let is_near = other.score + NATURAL >= gift.score || is_ending(board);
        (is_near && gift.chance() - other.chance() <= 2.0 * BETTER_CHANCE && !other.score.is_decisive())
            .then(|| other.play())
    }

    /// The reply in a proof of a mate or a draw. The proof's longest may be mated sooner than the proof knows.
    fn longest_defence(&mut self, line: &Line, turn: &Turn<'_>, is_main: bool) -> Option<Move> {
        let usual = turn.main_defence()?.0;
        let left =
            turn.steps[turn.id].mate_in.filter(|&moves| is_main && moves > 2 && turn.defences().count() > 1);
        let is_as_long = |look: &Look| look.score.mate_in_moves() == left.map(|moves| 1 - i16::from(moves));
        Some(left.and_then(|_| self.look(line, &[])).filter(is_as_long).map_or(usual, |look| look.play()))
    }

    /// The best reply, with the answer that the critic expects where it has looked at that.
    fn defence(&mut self, line: &Line, aim: &Aim<'_>, look: Option<Look>) -> Option<(Move, Option<Move>)> {
        let usual = aim.turn(line, line.len() - 1).and_then(|turn| turn.main_defence()).map(|it| it.0);
        let takes =
            line.board().legal_moves().into_iter().filter(|&take| line.board().profit(take) > SMALL_GAIN);
        let usual = usual.or(takes.max_by_key(|&take| line.board().profit(take)));
        let with_answer =
            |look: &Look| (look.play(), look.line.get(1).copied().filter(|_| -look.score >= CLEAR_ANSWER));
        let (Some(mut rival), Some(usual)) = (look.clone(), usual) else {
            return look.as_ref().map(with_answer).or(usual.map(|reply| (reply, None)));
        };
        let (mut others, mut worth) = (line.board().legal_moves(), None);
        for round in 1..=RIVALS {
            if rival.play() == usual {
                return Some(with_answer(&rival));
            }
            worth = worth.or_else(|| self.worth(&line.then(usual), aim));
            let is_better = |score: Score| {
                worth.is_some_and(|worth| score + (BETTER_DEFENCE + worth.0.clamp(0, 1_200) / 12) < worth)
            };
            if !is_better(-rival.score) {
                break;
            }
            // The proof may see further than the look did.
            if self.worth_at_end(&line.then(rival.play()), aim).is_none_or(is_better) {
                return Some(with_answer(&rival));
            }
            others.retain(|&other| other != rival.play());
            match (round < RIVALS).then(|| self.weigh(line, &others, aim.side)).flatten() {
                Some(next) => rival = next,
                None => break,
            }
        }
        Some((usual, None))
    }

    /// Our move at the end of a line, and whether the critic sees it to mate soon.
    fn answer(
        &mut self,
        line: &Line,
        aim: &Aim<'_>,
        expected: Option<Move>,
        is_main: bool,
    ) -> Option<(Move, bool)> {
        let (board, due) = (line.board(), aim.due(line, line.len()));
        let (legal, own) = (board.legal_moves(), due.as_ref().map(|turn| turn.play));
        let given = aim.given(line);
        let mates = |play: &Move| board.gives_check(*play) && board.play_unchecked(*play).is_checkmate();
        if let Some(mate) = given.iter().chain(&own).chain(&legal).copied().find(mates) {
            return Some((given.filter(|_| own == given).unwrap_or(mate), true));
        }
        let is_exact = due.is_some_and(|turn| turn.mates() || turn.seeks_draw());
        let is_drawn = aim.proof.as_ref().is_some_and(Turn::seeks_draw) && own.is_none();
        let wanted = given.or(own);
        if is_drawn || wanted == own && (is_exact || own.is_some() && (own == expected || own == given)) {
            return own.map(|own| (own, false));
        } else if legal.len() <= 1 {
            return legal.first().map(|&only| (only, false));
        }
        let Some((best, nodes)) = self.best_answer(line, is_main) else { return own.map(|own| (own, false)) };
        let is_good = |explainer: &mut Self, play: Move| {
            let is_near = |look: &Look| {
                best.chance() - look.chance() <= BETTER_CHANCE && look.score + BETTER_ANSWER >= best.score
                    || look.score > Score::WON && given.is_some()
            };
            let is_still_won = |look: &Look| {
                look.score >= STILL_WON.0
                    && best.chance() - look.chance() <= STILL_WON.1
                    && best.score <= Score::WON
                    && board.profit(best.play()) <= board.profit(play) + SMALL_GAIN
            };
            play == best.play()
                || explainer.search(line, &[play], nodes / 2).is_none_or(|look| {
                    is_near(&look)
                        || is_still_won(&look)
                            && explainer.search(line, &[play], 2 * nodes).is_some_and(|it| is_still_won(&it))
                })
        };
        let kept = given.filter(|&given| is_good(self, given));
        let own = own.map(|own| queening(board, own).filter(|_| !is_exact).unwrap_or(own));
        let chosen =
            queening(board, best.play()).filter(|&queen| is_good(self, queen)).unwrap_or(best.play());
        let play = kept.or_else(|| own.filter(|&own| is_exact || is_good(self, own))).unwrap_or(chosen);
        Some((play, best.score >= Score::mating_in(SHORT_MATE)))
    }

    /// What we get at least after a line that ends with a reply: by a look, or by the proof if that sees further.
    fn worth(&mut self, line: &Line, aim: &Aim<'_>) -> Option<Score> {
        self.standing(line, aim.side).max(self.worth_at_end(line, aim))
    }

    /// How we stand where the proof's own line from there ends.
    fn worth_at_end(&mut self, line: &Line, aim: &Aim<'_>) -> Option<Score> {
        let turn = aim.due(line, line.len())?;
        match turn.steps[turn.id].mate_in {
            Some(moves) => Some(Score::mating_in(moves.into())),
            None => self.standing(&line.along(&turn.line()), aim.side),
        }
    }
}

/// The balance to play on for, where a small gain is in hand and the critic sees a won game.
fn further_target(line: &Line, aim: &Aim<'_>, look: &Look) -> Option<Points> {
    let (board, score) = (line.board(), for_side(look, aim.side));
    let held = board.in_hand();
    let shows_more = score > Score::WON
        || is_ending(board)
        || lasting(board, &look.line, aim.side).is_some_and(|later| later > held + 1);
    let has_piece = held - aim.start(line) > SMALL_GAIN && held > 0;
    let is_slight = !has_piece && (held - aim.start(line).max(0) < SMALL_GAIN || is_ending(board));
    (is_slight && is_modest(aim.start(line), held, score) && shows_more).then_some(held + SMALL_GAIN + 1)
}

/// Whether the count may still change, or the defence has not yet had its say.
fn is_unsettled(line: &Line, aim: &Aim<'_>, look: &Look) -> bool {
    let (board, reply, plies) = (line.board(), look.play(), line.len() - aim.from);
    let takes_back = holdings(board, &look.line, aim.side).take(2).all(|held| held + 1 < board.in_hand());
    let is_exchange = reply.victim().is_some() && reply.to() == line.last().to();
    // A recapture that the count presumes may be a bad move.
    let declines = board.in_hand() + 1 < board.balance(aim.side) && reply.gain() == 0;
    plies == 1
        || declines
        || takes_back && look.line.len() > 1
        || reply.promotion().is_some()
        || plies == 3 && !is_exchange && board.gives_check(reply) && board.profit(reply) >= 0
}
