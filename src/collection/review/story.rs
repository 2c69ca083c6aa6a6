//! The story of a game: how the opening went, the turning point, and how it was decided.

use shakmaty::{Chess, Color, Position as _};

use super::misplay::{ErrorGrade, Misplay, Phase};
use crate::collection::Course;
use crate::explain::{WINNING, lead, numbered, side_name, standing};
use crate::input::Game;
use crate::search::Score;

/// `chances` are White's at each ply.
pub(super) fn tell(game: &Game, course: &Course, chances: &[f64], errors: &[Misplay]) -> String {
    let (end, last) = (course.plies().end - 1, course.chess(course.plies().end - 1));
    let winner = match game.header("Result") {
        _ if last.is_checkmate() => Some(!last.turn()),
        Some("1-0") => Some(Color::White),
        Some("0-1") => Some(Color::Black),
        _ => None,
    };
    let stands =
        |ply: usize| standing(Color::White, Score::with_chance(chances[ply].clamp(-0.99, 0.99)).into());
    let opening = course.plies().take_while(|&ply| Phase::of(course.chess(ply)) == Phase::Opening).last();
    let opening = opening.filter(|&ply| ply < end).map(|last| {
        // An error on the last move is not what came of the opening.
        let ply = last + usize::from(errors.iter().all(|error| error.ply != last));
        format!("Out of the opening, at move {}, {}.", course.chess(ply).fullmoves(), stands(ply))
    });
    let ending = match (winner, game.header("Result")) {
        _ if end == 0 => return String::new(),
        (Some(side), _) if last.is_checkmate() => {
            format!(
                "{} mates with {}.",
                side_name(side),
                numbered(course.chess(end - 1), course.played(end - 1))
            )
        }
        (Some(side), _) if side.fold_wb(1.0, -1.0) * chances[end] >= WINNING => {
            let how = lead(last, side)
                .map_or("in a position that looks won".to_owned(), |it| format!("{it} ahead"));
            format!("{} wins at move {}, {how}.", side_name(side), last_move(last))
        }
        (Some(side), _) => format!(
            "{} wins at move {}, though on the board {}.",
            side_name(side),
            last_move(last),
            stands(end)
        ),
        _ if last.is_stalemate() => format!("It ends in stalemate at move {}.", last_move(last)),
        (None, Some("1/2-1/2")) => format!("It is drawn at move {}, where {}.", last_move(last), stands(end)),
        (None, _) => format!("The moves end at move {}, where {}.", last_move(last), stands(end)),
    };
    let middle = match turning_point(chances, errors, winner) {
        Some(error) => turn(error, errors),
        None if errors.is_empty() => "No error was found.".to_owned(),
        None => "No one mistake was found to decide it.".to_owned(),
    };
    opening.into_iter().chain([middle, ending]).collect::<Vec<_>>().join(" ")
}

/// The sentence for the turning point, with an earlier win that was let slip.
fn turn(error: &Misplay, errors: &[Misplay]) -> String {
    let [before, after] = error
        .chances()
        .map(|chance| standing(error.side(), Score::with_chance(chance.clamp(-0.99, 0.99)).into()));
    let marked = error.marked_move();
    let gift = errors.iter().find(|other| other.ply + 1 == error.ply && other.grade == ErrorGrade::Blunder);
    let point = match gift {
        _ if before == after => format!("costliest error is {marked}"),
        Some(gift) => format!(
            "turning point is {marked}, which fails to punish {}: after it {after}",
            gift.marked_move()
        ),
        None => format!("turning point is {marked}: before it {before}, and after it {after}"),
    };
    let slips = |other: &&Misplay| {
        let [before, after] = other.chances();
        other.ply + 1 < error.ply && before >= WINNING && after < WINNING / 2.0
    };
    match errors.iter().filter(slips).max_by(|a, b| a.loss().total_cmp(&b.loss())) {
        Some(slip) => format!(
            "{} lets a win slip with {}, and the {point}.",
            side_name(slip.side()),
            slip.marked_move()
        ),
        None => format!("The {point}."),
    }
}

/// The loser's error after which the winner stays ahead, or else the costliest blunder that bears on the result.
/// A move in a game that is lost already turns nothing.
fn turning_point<'e>(chances: &[f64], errors: &'e [Misplay], winner: Option<Color>) -> Option<&'e Misplay> {
    let matters = |error: &&Misplay| {
        let [before, after] = error.chances();
        let tips = error.grade == ErrorGrade::Mistake && before > -WINNING / 2.0 && after <= -WINNING * 0.8;
        before > -WINNING && (error.grade == ErrorGrade::Blunder || after <= -WINNING || tips)
    };
    let costs = errors.iter().filter(|error| Some(error.side()) != winner).filter(matters);
    let ahead = |side: Color, ply: usize| {
        chances[ply..].iter().all(|chance| side.fold_wb(1.0, -1.0) * chance >= WINNING / 2.0)
    };
    let lasting = costs.clone().filter(|error| winner.is_some_and(|side| ahead(side, error.ply + 1)));
    // What is given away by a side that is clearly worse already counts for less.
    let cost = |error: &Misplay| error.loss() * if error.chances()[0] > -WINNING / 2.0 { 1.0 } else { 0.8 };
    let costliest = |a: &&Misplay, b: &&Misplay| cost(a).total_cmp(&cost(b));
    lasting.max_by(costliest).or_else(|| costs.max_by(costliest))
}

/// The number of the move that led to a position.
fn last_move(position: &Chess) -> u32 {
    position.fullmoves().get() - u32::from(position.turn().is_white())
}
