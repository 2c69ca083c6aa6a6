//! Puts the reasoning that found a move into words.

pub(crate) mod themes;

use shakmaty::san::SanPlus;
use shakmaty::{Chess, Color, Move, Position as _};

use crate::lang::rules::Rulebook;
use crate::tree::{Claim, Instance, Node, Value, san};

/// A line of legal moves with move numbers, as in `29...Qb2 30.Qxb2 Rd1#`.
pub(crate) fn numbered(start: &Chess, moves: impl IntoIterator<Item = Move>) -> String {
    let mut position = start.clone();
    let words = moves.into_iter().enumerate().map(|(index, play)| {
        let number = match position.turn() {
            Color::White => format!("{}.", position.fullmoves()),
            Color::Black if index == 0 => format!("{}...", position.fullmoves()),
            Color::Black => String::new(),
        };
        format!("{number}{}", SanPlus::from_move_and_play_unchecked(&mut position, play))
    });
    words.collect::<Vec<_>>().join(" ")
}

/// The outcome, the idea of the plan that found the move, and the main line.
pub(crate) fn explanation(book: &Rulebook, claim: Claim, line: &[Node]) -> String {
    let root = &line[0];
    let outcome = match claim {
        Claim::Mate { moves } => format!("mates in {moves}"),
        _ => claim.to_string(),
    };
    let mut sentences = vec![format!("{} {outcome}.", numbered(&root.position, [root.play.to_chess()]))];
    sentences.extend(idea(book, root));
    if root.reply.is_some() {
        let moves = line.iter().flat_map(|node| [node.play, node.reply]).filter(|play| play.is_some());
        sentences.push(format!(
            "The main line is {}.",
            numbered(&root.position, moves.map(|play| play.to_chess()))
        ));
    }
    sentences.join(" ")
}

/// What the cheapest plan for a node's move says of itself.
pub(crate) fn idea(book: &Rulebook, node: &Node) -> Option<String> {
    node.reasons.iter().find_map(|reason| say(book, &reason.plan, node))
}

/// Fills in a rule's plain `say` template.
fn say(book: &Rulebook, instance: &Instance, node: &Node) -> Option<String> {
    let rule = book.rule(instance.rule);
    let mut parts = rule.sayings.iter().find(|saying| saying.label.is_none())?.template.split('{');
    let mut text = parts.next()?.to_owned();
    for part in parts {
        let (name, rest) = part.split_once('}')?;
        let value = instance.values[rule.named.iter().position(|(known, ..)| known == name)?];
        let role = |role| format!("{role:?}").to_lowercase();
        text += &match value {
            Value::Move(play) => san(&node.position, node.play, play),
            Value::Man(piece, square) => format!("{} on {square}", role(piece.role)),
            Value::Square(square) => square?.to_string(),
            Value::Squares(set) => {
                set.into_iter().map(|square| square.to_string()).collect::<Vec<_>>().join(" and ")
            }
            Value::Role(named) => role(named?),
            Value::Number(number) => number.to_string(),
            Value::Truth(_) | Value::Group(_) => return None,
        };
        text += rest;
    }
    Some(text + ".")
}
