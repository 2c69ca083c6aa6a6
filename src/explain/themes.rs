//! Runs the `theme` rules over a proved or given line.

use shakmaty::Position as _;

use crate::board::{Board, Move, Position};
use crate::lang::rules::RuleId;
use crate::matcher::{Compiled, Matcher, Question, Record, Scene};
use crate::tree::{Claim, Goal};

/// The names of the themes of a line of legal moves, heaviest first; or the rule that would not stop matching.
///
/// `claim` is what was proved, if anything was. One line of a proof may end in mate though others escape it.
pub(crate) fn of_line(
    matcher: &mut Matcher,
    patterns: &Compiled,
    position: &Position,
    line: &[shakmaty::Move],
    claim: Option<Claim>,
) -> Result<Vec<String>, RuleId> {
    // Rules count on a line that ends with the solver's move, so a last reply is left out.
    let Some(last_turn) = line.len().checked_sub(1).map(|ply| ply / 2) else { return Ok(Vec::new()) };
    let solver = position.chess().turn();
    let sides = [solver, !solver].into_iter().cycle();
    let moves: Vec<_> =
        sides.zip(&line[..=2 * last_turn]).map(|(side, &play)| Move::from_chess(side, play)).collect();

    let callers_record = matcher.record.replace(Record::default());
    let start = Scene::from(position);
    matcher.visit_line(position.before().map(Board::from), &start, &moves);
    let goal = match claim {
        Some(Claim::Material { gain, .. } | Claim::Save { gain, .. }) => {
            Some(Goal::Material(start.board.balance(solver) + gain))
        }
        Some(Claim::Draw) => Some(Goal::Draw),
        _ => None,
    };
    if let Some(goal) = goal {
        matcher.visit(&start, Question { goal, ..Question::open(&start.board) });
    }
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
