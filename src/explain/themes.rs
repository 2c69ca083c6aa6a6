//! Runs the `theme` rules over a proved or given line.

use shakmaty::Position as _;

use crate::board::{Board, Move, Position};
use crate::lang::Compiled;
use crate::lang::rules::RuleId;
use crate::matcher::{Matcher, Record, Scene};

/// The names of the themes of a line of legal moves, heaviest first; or the rule that would not stop matching.
pub(crate) fn of_line(
    matcher: &mut Matcher,
    patterns: &Compiled,
    position: &Position,
    line: &[shakmaty::Move],
) -> Result<Vec<String>, RuleId> {
    // Rules count on a line that ends with the solver's move, so a last reply is left out.
    let Some(last_turn) = line.len().checked_sub(1).map(|ply| ply / 2) else { return Ok(Vec::new()) };
    let solver = position.chess().turn();
    let sides = [solver, !solver].into_iter().cycle();
    let moves: Vec<_> =
        sides.zip(&line[..=2 * last_turn]).map(|(side, &play)| Move::from_chess(side, play)).collect();

    let callers_record = matcher.record.replace(Record::default());
    matcher.visit_line(position.before().map(Board::from), &Scene::from(position), &moves);
    matcher.propose(patterns, patterns.themes.iter().copied());
    let record = std::mem::replace(&mut matcher.record, callers_record).unwrap_or_default();
    if let Some(rule) = matcher.runaway.take() {
        return Err(rule);
    }
    // A theme that is extended has several rules.
    let mut names: Vec<String> = Vec::with_capacity(record.others.len());
    for found in &record.others {
        let name = &patterns.book.rule(found.rule).name;
        if !names.contains(name) {
            names.push(name.clone());
        }
    }
    Ok(names)
}
