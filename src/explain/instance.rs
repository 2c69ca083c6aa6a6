//! What a rule says of one of its instances, where nothing has been proved.

use shakmaty::Chess;

use super::line::Line;
use super::template::Setting;
use crate::board::Position;
use crate::lang::rules::Rulebook;
use crate::lang::saying::Label;
use crate::matcher::{Instance, Value};

/// The labels whose words presume nothing of how a line goes on, the best first.
const LABELS: [Label; 5] = [Label::Idea, Label::Minor, Label::Weakness, Label::Hint, Label::Lesson];

/// The sentence of the first `say` line that can be filled in.
pub(crate) fn sentence(book: &Rulebook, position: &Chess, instance: &Instance) -> Option<String> {
    let start = Line::new(&Position::new(position.clone()));
    let mut named = instance.values.iter().filter_map(|value| match *value {
        Value::Move(play) => start.board().adopt(play),
        _ => None,
    });
    // Later moves are quoted as they stand after the first.
    let line = &start.along(named.next().as_slice());
    let setting = Setting { book, line, ply: 0, cover: None };
    let sentence = LABELS.into_iter().find_map(|label| setting.say(instance, label))?.of("It").text;
    Some(if sentence.ends_with(['.', '!', '?']) { sentence } else { sentence + "." })
}
