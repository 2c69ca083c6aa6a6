//! The moments of a reviewed game, as a page and the app show them.

use serde::Serialize;
use shakmaty::Position as _;

use super::review::Review;
use super::tactic::{Fate, Tactic};
use crate::explain::{numbered, side_name};
use crate::report::html::{Card, View, chapter};
use crate::report::overlay::Tint;

/// A position of the game that is worth a look.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Moment {
    ply: usize,
    kind: &'static str,
    caption: String,
    /// The line to find, where the game's move was worse.
    better: Vec<String>,
    view: View,
}

impl Moment {
    fn of_tactic(tactic: &Tactic) -> Self {
        let Tactic { ply, position, played, solution, fate, slip, .. } = tactic;
        let chess = position.chess();
        let missed = played.filter(|_| *fate == Fate::Missed);
        let view = match missed {
            None => View::of_solution(position, solution),
            Some(played) => {
                let named = numbered(chess, [played]);
                let mut view = View::new(position, format!("{named} misses {}", View::headline(solution)));
                view.add_solution("Better", 0, solution);
                view.add_line("Played", &[played], Tint::Played);
                view.describe(solution);
                view.say(0, &format!("{named} is not shown to do as much. {}", solution.explanation));
                view
            }
        };
        let kind = match fate {
            Fate::Played => "found",
            Fate::Missed => "missed",
            Fate::Open => "unplayed",
        };
        let allowed = slip
            .as_ref()
            .zip(position.before())
            .map(|(slip, before)| format!(", after {}?", numbered(before, [slip.played])));
        let caption = format!("{}{}", side_name(chess.turn()), allowed.unwrap_or_default());
        Self { ply: *ply, kind, caption, better: missed.map(|_| solution.pv()).unwrap_or_default(), view }
    }
}

impl Review {
    /// In the order of the game, one for a ply at most.
    pub(crate) fn moments(&self) -> Vec<Moment> {
        self.tactics.iter().map(Moment::of_tactic).collect()
    }

    /// The game's heading and a card for each tactic, for a [page](crate::report::html::page).
    pub fn html(&self) -> String {
        let moments = self.moments();
        let cards = moments
            .iter()
            .map(|Moment { kind, caption, view, .. }| Card { caption, kind: Some(kind), view }.render());
        chapter(
            &self.heading(),
            if moments.is_empty() { "No tactic was found in this game." } else { "" },
            cards,
        )
    }
}
