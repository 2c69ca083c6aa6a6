//! The words for what the critic thinks. They always say that it is an opinion.

use shakmaty::{Chess, Color, Position as _};

use super::{numbered, side_name};
use crate::search::{Evaluation, Opinion};

/// The most plies of the critic's line that are quoted. It has looked least at the last ones.
pub(crate) const QUOTED_PLIES: usize = 6;

/// Who stands better, as a clause, where `side` has this evaluation.
pub(crate) fn standing(side: Color, evaluation: Evaluation) -> String {
    let chance = evaluation.chance();
    let leader = side_name(if chance >= 0.0 { side } else { !side });
    match chance.abs() {
        _ if matches!(evaluation, Evaluation::Mate(_)) => format!("{leader} can force mate"),
        ..0.07 => "the game is level".to_owned(),
        ..0.18 => format!("{leader} stands slightly better"),
        ..0.42 => format!("{leader} stands better"),
        _ => format!("{leader} is winning"),
    }
}

/// Any proved threat, who stands better, a good move, and how the game may go on.
pub(crate) fn tell(position: &Chess, opinion: &Opinion, threat: Option<&str>) -> String {
    let (line, standing) = (opinion.moves(), standing(position.turn(), opinion.evaluation()));
    let first = numbered(position, line.first().copied());
    let merit = match position.legal_moves().len() {
        1 => "is the only legal move",
        _ if opinion.chance() <= -0.42 => "looks the best try",
        _ => "looks best",
    };
    let sequel = match line.len() {
        ..=1 => String::new(),
        _ => format!(" Play might go {}.", numbered(position, line.iter().copied().take(QUOTED_PLIES))),
    };
    let opening =
        threat.map_or("Nothing was proved, so this".to_owned(), |threat| format!("{threat} The rest"));
    format!("{opening} is an opinion: {standing}, and {first} {merit}.{sequel}")
}
