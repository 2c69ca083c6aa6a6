//! Tells whose puzzle a line is. Many files start theirs with the opponent's move, and do not say so.

use shakmaty::{Chess, Color, Move, Position as _};

use super::key::Key;
use super::warning::{Oddity, Warning};
use crate::board::{Points, Position, points};

/// A smaller loss along a line is as likely a gambit as a blunder.
const DECISIVE: Points = 2;
/// A longer line is a game from a set-up position, and who won it says nothing of its first move.
const PUZZLE_PLIES: usize = 40;

/// Plays the first move of the key's line, if the line wins for the side that moves second.
///
/// `winner` is the side that the file's result names.
pub(super) fn settle(
    position: &mut Position,
    key: &mut Key,
    winner: Option<Color>,
    warnings: &mut Vec<Warning>,
) {
    let [first, _, ..] = key.line[..] else { return };
    if key.line.len() > PUZZLE_PLIES || warnings.iter().any(Warning::spoils_key) {
        return;
    }
    let (start, second) = (position.chess(), !position.chess().turn());
    let mut end = start.clone();
    key.line.iter().for_each(|&played| end.play_unchecked(played));
    let (moves_last, gain) = (end.turn() != second, balance(&end, second) - balance(start, second));
    let wins = if end.is_game_over() {
        moves_last && end.is_checkmate()
    } else {
        winner == Some(second) && (gain >= DECISIVE || (moves_last && gain >= 0))
    };
    if wins {
        warnings.push(Oddity::OpponentMovesFirst(second).into());
        *key = pass_first(position, first, &key.line[1..]);
    } else if winner.is_none() && !end.is_game_over() && moves_last && gain >= DECISIVE {
        // It may as well be a sacrifice whose line stops early.
        warnings.push(Oddity::SecondSideGains(second).into());
    }
}

/// Plays the opponent's move, and gives the key of the position that it leads to.
pub(super) fn pass_first(position: &mut Position, first: Move, solution: &[Move]) -> Key {
    position.play_unchecked(first);
    Key::from_solution(position.chess(), solution.to_vec())
}

fn balance(chess: &Chess, side: Color) -> Points {
    chess
        .board()
        .iter()
        .map(|(_, man)| if man.color == side { points(man.role) } else { -points(man.role) })
        .sum()
}
