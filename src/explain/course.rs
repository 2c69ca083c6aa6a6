//! Tells a line of play, with the idea of each of our moves that has one.

use shakmaty::{Chess, Position as _};

use super::numbered_moves;
use crate::board::Move;
use crate::plan::Node;

/// A line is cut after this many plies.
pub(super) const MAX_LINE: usize = 11;

/// A line that starts with our move, as in `2.Qd5+ Kh8, and now 3.Nf7+ forks the king and the queen: 3...Kg8 4.Nxd8`.
/// `nodes` are our moves in it. None if none of them has anything to say.
pub(crate) fn told(start: &Chess, line: &[Move], nodes: &[Node]) -> Option<String> {
    let (mut text, mut position, mut said) = (String::new(), start.clone(), 0);
    for (node, ply) in nodes.iter().zip((0..line.len().min(MAX_LINE)).step_by(2)) {
        let clause = node.ideas.iter().find_map(|idea| idea.clause.as_deref());
        if clause.is_none() && node.aside.is_none() {
            continue;
        }
        let before = numbered_moves(&position, &line[said..ply]);
        text += &match (said, before.is_empty()) {
            (0, true) => String::new(),
            (0, false) => format!("{before}, and now "),
            _ => format!(". After {before}, "),
        };
        text += &numbered_moves(&node.position, &[node.play]);
        text += &match (clause, &node.aside) {
            (Some(clause), Some(aside)) => format!(" {clause} ({})", aside.in_passing()),
            (Some(clause), None) => format!(" {clause}"),
            (None, Some(aside)) => format!(" works because {}", aside.in_passing()),
            (None, None) => String::new(),
        };
        (position, said) = (node.position.clone(), ply + 1);
        position.play_unchecked(node.play.to_chess());
    }
    match &line[said..] {
        _ if said == 0 => None,
        [] => Some(text),
        rest => Some(format!("{text}: {}", quoted(&position, rest))),
    }
}

pub(super) fn quoted(start: &Chess, line: &[Move]) -> String {
    match line.get(..MAX_LINE).filter(|shown| shown.len() < line.len()) {
        Some(shown) => numbered_moves(start, shown) + ", and so on",
        None => numbered_moves(start, line),
    }
}
