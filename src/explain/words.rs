//! What a rule says of one of its instances, where nothing has been proved.

use shakmaty::Chess;

use super::template::Setting;
use crate::board::{Board, Move};
use crate::lang::rules::Rulebook;
use crate::lang::saying::Label;
use crate::matcher::{Instance, Value};

/// The labels whose words presume nothing of how a line goes on, the best first.
const LABELS: [Label; 5] = [Label::Idea, Label::Minor, Label::Weakness, Label::Hint, Label::Lesson];

/// The sentence of the first `say` line that can be filled in.
pub(crate) fn of_instance(book: &Rulebook, position: &Chess, instance: &Instance) -> Option<String> {
    let board = Board::from(position);
    let mut named = instance.values.iter().filter_map(|value| match *value {
        Value::Move(play) if play.is_some() && play.side() == board.turn() => board.adopt(play),
        _ => None,
    });
    // Later moves are quoted as they stand after the first.
    let play = named.next().unwrap_or(Move::NONE);
    let setting = Setting { book, position, play, line: &[] };
    let sentence = LABELS.into_iter().find_map(|label| setting.say(instance, label))?;
    Some(if sentence.ends_with(['.', '!', '?']) { sentence } else { sentence + "." })
}
