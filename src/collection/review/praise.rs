//! The moves of a game that deserve a `!`: a sound sacrifice, and the one move that holds or wins.

use super::errors::Glance;
use super::result::{GradedMove, Praise, Praised};
use crate::board::{self, Board, Points};
use crate::collection::solver::own;
use crate::collection::{Course, Solver};
use crate::explain::standing;
use crate::explain::{Line, Statement, StatementKind, Words, words};
use crate::reasoner::{Grading, INACCURACY, NOISE};
use crate::search::Look;
use crate::{Claim, Error, Solution};

/// The least that a sacrifice gives up, and the least chance that it must leave.
const LEAST_SACRIFICE: Points = 2;
const SOUND: f64 = -0.1;
/// With this chance, a move that gives up nothing would have won as well.
const WON_ANYWAY: f64 = 0.8;
/// By how much every other move must be worse than an only move, and the most chance that it may keep.
const STANDS_OUT: f64 = 0.3;
const STILL_WINS: f64 = 0.3;
/// The first look at the other moves and the second, as multiples of the node limit.
const LOOKS: [f64; 2] = [0.7, 6.0];

/// The praise that a move of the game deserves, if any.
pub(super) fn praised(
    solver: &mut Solver<'_>,
    course: &Course,
    glances: &[Glance],
    &GradedMove { ply, grade, loss, chance, .. }: &GradedMove,
) -> Result<Option<Praised>, Error> {
    let (Some(played), false) = (course.played(ply), grade.is_error()) else { return Ok(None) };
    let position = course.position_in_play(ply);
    let (board, play) = (&course.scene(ply).board, own(&position, played));
    let is_best = glances[ply].best.as_ref().is_some_and(|best| best.play() == play);
    let (praise, rivals) = match safer_moves(board, play) {
        safer
            if !safer.is_empty()
                && loss < 2.0 * NOISE
                && chance >= SOUND
                && !board.in_check()
                && !course.is_recapture(ply, played)
                && !course.is_mid_exchange(ply) =>
        {
            (Praise::Sacrifice, safer)
        }
        _ if is_best && chance > -STANDS_OUT && !is_obvious(course, ply, play) => {
            (Praise::OnlyMove, board.legal_moves().into_iter().filter(|&other| other != play).collect())
        }
        _ => return Ok(None),
    };
    let mut looks = None;
    for effort in LOOKS {
        let Some(rival) = solver.session.look(&position, &rivals, solver.nodes(effort), solver.options)?
        else {
            break;
        };
        let own = if looks.is_some() || praise == Praise::Sacrifice {
            Some(solver.look_at(&position, played, effort)?)
        } else {
            None
        };
        let chance = own.as_ref().map_or(chance, Look::chance);
        let is_earned = match praise {
            Praise::Sacrifice if effort < LOOKS[1] => true,
            // An offer that gives nothing up must do better than the plain moves.
            Praise::Sacrifice if is_sham(board, play) && chance - rival.chance() < INACCURACY => false,
            Praise::Sacrifice => {
                chance >= SOUND.max(rival.chance() - 2.0 * NOISE)
                    && (rival.chance() < WON_ANYWAY
                        || own.as_ref().is_some_and(|own| own.score.is_decisive() && own.score > rival.score))
            }
            _ => chance - rival.chance() >= STANDS_OUT && rival.chance() < STILL_WINS,
        };
        if !is_earned {
            return Ok(None);
        }
        looks = Some((own, rival));
    }
    let Some((Some(own), rival)) = looks else { return Ok(None) };
    let line = Line::new(&position).then(play);
    let mut judgement =
        solver.session.substantiate(&position, Grading::new(own.clone(), own.clone()), solver.options)?;
    if judgement.grade().is_error() {
        return Ok(None);
    }
    // That every other move loses is not the point of a sacrifice.
    let is_save =
        |it: &mut Solution| praise == Praise::Sacrifice && matches!(it.claim, Some(Claim::Save { .. }));
    let saves = judgement.own.take_if(is_save).is_some();
    let stands = |look: &Look| standing(play.side(), look.score.into());
    let verdict: Words = match (praise, judgement.own.as_ref().filter(|it| !it.takes_back)) {
        (Praise::Sacrifice, Some(own)) if is_sham(board, play) => own.story.outcome.as_str().into(),
        (Praise::Sacrifice, None) if is_sham(board, play) => "looks a good tactical shot".into(),
        (Praise::Sacrifice, Some(own)) => words!["is a sacrifice that ", own.story.outcome.as_str()],
        (Praise::Sacrifice, None) => "looks a sound sacrifice".into(),
        (_, Some(own)) => own.story.outcome.as_str().into(),
        (_, None) => words!["looks the only good move, and after it ", stands(&own)],
    };
    let first =
        Statement::new(StatementKind::Outcome, words![line.marked(0, "!"), " ", verdict], &line, play.side());
    let is_proved = judgement.own.is_some() && judgement.statements()[0].is_proved();
    let mut grounds: Vec<_> =
        judgement.grounds().grounds().filter(|it| it.kind() != StatementKind::Lesson).collect();
    if praise == Praise::Sacrifice && judgement.own.is_none() {
        let (effort, stop) = (solver.nodes(LOOKS[1] * 2.0), || solver.options.is_interrupted());
        let acceptance =
            solver.session.explaining(&position, (effort, &stop), &mut None, |it| it.acceptance(play))?.0;
        // Why it cannot be taken is the point of an offer, and a quiet purpose is not.
        let is_point =
            |it: &Statement| it.kind() != StatementKind::Line && it.is_central() && it.line().len() > 1;
        grounds.retain(|it| !saves && (acceptance.is_none() || is_point(it)));
        grounds.extend(acceptance);
    } else if judgement.own.is_none() {
        // An only move is explained by the threat that it meets, and by what befalls the next best.
        let (effort, stop) = (solver.nodes(LOOKS[1] * 4.0), || solver.options.is_interrupted());
        let faults =
            solver.session.explaining(&position, (effort, &stop), &mut None, |it| it.faults(&rival, &own))?.0;
        let (root, side) = (line.first(0), play.side());
        let met = judgement.threat.as_ref().zip(root.pass()).map(|((threat, _), passed)| {
            let feared = threat.main_line(&passed).first(2);
            Statement::new(
                StatementKind::Threat,
                words!["It meets the threat of ", feared.san(1)],
                &feared,
                !side,
            )
        });
        let other = root.then(rival.play());
        let words = words!["The next best is ", other.numbered(0), ", after which ", stands(&rival)];
        let is_tactic = met.is_none() && grounds.iter().any(|it| it.line().len() > 1);
        grounds.retain(|it| is_tactic && it.is_central());
        let faults = Statement::of_the_latter(faults.statements.into_iter().filter(|_| met.is_none()));
        let next_best = Statement::new(StatementKind::WhyNot, words, &other, !side);
        grounds.extend(met.iter().cloned().chain([next_best]).chain(faults));
    }
    let explanation = [first.proved(is_proved)].into_iter().chain(grounds).collect();
    Ok(Some(Praised {
        ply,
        position: course.position(ply),
        played,
        praise,
        explanation,
        solution: judgement.own,
    }))
}

/// The moves that keep what this one leaves to be taken. None where it gives up nothing.
fn safer_moves(board: &Board, play: board::Move) -> Vec<board::Move> {
    let held = |play| board.play_unchecked(play).in_hand();
    // A piece for two pawns is a sacrifice too.
    let is_piece_for_pawns = play.gain() == 1 && board.profit(play) < 0;
    let least = held(play) + if is_piece_for_pawns { 1 } else { LEAST_SACRIFICE };
    let mut moves = if least <= board.balance(play.side()) { board.legal_moves() } else { Vec::new() };
    moves.retain(|&other| held(other) >= least);
    moves
}

/// Whether each capture of what is offered loses as much as it takes, at once.
fn is_sham(board: &Board, play: board::Move) -> bool {
    let after = board.play_unchecked(play);
    let mut takes = after.legal_moves();
    takes.retain(|&take| after.profit(take) > 0);
    let loses = |&take: &board::Move| {
        let taken = after.play_unchecked(take);
        taken
            .legal_moves()
            .into_iter()
            .any(|blow| blow.gain() >= take.gain() && taken.profit(blow) + 1 >= take.gain())
    };
    !takes.is_empty() && takes.iter().all(loses)
}

/// Whether anyone would play it: it takes back, takes what hangs, mates, meets a check, or moves an attacked man.
fn is_obvious(course: &Course, ply: usize, play: board::Move) -> bool {
    let board = &course.scene(ply).board;
    course.is_recapture(ply, play.to_chess())
        || board.profit(play) > 0
        || board.in_check()
        || board.danger(play.from()) > 0
        || !course.scene(ply + 1).board.can_move()
}
