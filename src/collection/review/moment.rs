//! The moments of a reviewed game, as a page and the app show them.

use serde::Serialize;
use shakmaty::{Chess, Position as _};

use super::misplay::Misplay;
use super::result::{Praise, Praised, Remark, Review};
use super::tactic::{Fate, Tactic};
use super::tally::PlayerTally;
use super::weakness::Example;
use crate::explain::{numbered, side_name};
use crate::report::html::{Card, View, chapter};
use crate::report::json::uci;
use crate::report::overlay::Tint;

/// A position of the game that is worth a look.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Moment {
    ply: usize,
    /// An error's grade, or what became of a tactic.
    kind: &'static str,
    caption: String,
    /// The line to find in place of an error, as far as it is known.
    better: Vec<String>,
    view: View,
}

fn caption(chess: &Chess) -> String {
    format!("{}, move {}", side_name(chess.turn()), chess.fullmoves())
}

impl Moment {
    fn of(remark: Remark<'_>) -> Self {
        match remark {
            Remark::Error(error) => Self::of_error(error),
            Remark::Tactic(tactic) => Self::of_tactic(tactic),
            Remark::Praise(praised) => Self::of_praised(praised),
        }
    }

    fn of_error(error: &Misplay) -> Self {
        let (chess, better) = (error.position.chess(), error.better_line());
        let instead = better.first().map(|&play| format!(" instead of {}", numbered(chess, [play])));
        let mut view = View::new(&error.position, error.marked_move() + &instead.unwrap_or_default());
        let after = view.play(0, error.played);
        view.point(error.played, Tint::Played);
        if let Some(refutation) = error.refutation() {
            view.add_solution("What it allows", after, refutation);
        }
        match error.missed() {
            Some(missed) => view.add_solution("Better", 0, missed),
            None => better.iter().for_each(|&play| view.point(play, Tint::Key)),
        }
        error.evidence().into_iter().for_each(|evidence| view.describe(evidence));
        view.tell(error.statements());
        let better = better.into_iter().map(|play| uci(chess, play)).collect();
        Self { ply: error.ply, kind: error.grade.word(), caption: caption(chess), better, view }
    }

    fn of_tactic(tactic: &Tactic) -> Self {
        let Tactic { ply, position, played, solution, fate, .. } = tactic;
        let view = match played.filter(|_| *fate == Fate::Missed) {
            None => View::of_solution(position, solution),
            Some(played) => {
                let named = numbered(position.chess(), [played]);
                let mut view = View::new(position, format!("{named} misses {}", View::headline(solution)));
                view.point(played, Tint::Played);
                view.add_solution("Better", 0, solution);
                view.describe(solution);
                view.tell(solution.statements());
                view.say(&format!("{named} is not shown to do as much."));
                view
            }
        };
        let kind = match fate {
            Fate::Played => "found",
            Fate::Missed => "missed",
            Fate::Open => "unplayed",
        };
        Self { ply: *ply, kind, caption: caption(position.chess()), better: Vec::new(), view }
    }

    fn of_praised(Praised { ply, position, played, praise, explanation, solution }: &Praised) -> Self {
        let what = if *praise == Praise::Sacrifice { "a sacrifice" } else { "the only move" };
        let mut view = View::new(position, format!("{}!, {what}", numbered(position.chess(), [*played])));
        view.point(*played, Tint::Key);
        solution.iter().for_each(|solution| view.add_solution("The defences", 0, solution));
        view.tell(explanation.statements());
        Self { ply: *ply, kind: "found", caption: caption(position.chess()), better: Vec::new(), view }
    }

    fn card(&self) -> String {
        Card { caption: &self.caption, kind: Some(self.kind), view: &self.view }.render()
    }
}

impl Review {
    /// In the order of the game, one for a ply at most.
    pub(crate) fn moments(&self) -> Vec<Moment> {
        self.remarks().into_iter().map(Moment::of).collect()
    }

    /// The game's heading, and a card for each error and tactic, for a [page](crate::report::html::page).
    /// The inaccuracies with no proved cause share a line.
    pub fn html(&self) -> String {
        let (mut slight, mut cards) = (Vec::new(), Vec::new());
        for remark in self.remarks() {
            match remark {
                Remark::Error(error) if error.is_slight() => slight.push(error.marked_move()),
                _ => cards.push(Moment::of(remark).card()),
            }
        }
        let summary = match (slight.is_empty(), cards.is_empty()) {
            (false, _) => format!("Only the evaluation objects to {}", slight.join(" ")),
            (true, true) => "No error or tactic was found in this game.".to_owned(),
            (true, false) => String::new(),
        };
        chapter(&self.heading(), format!("{} {summary}", self.introduction()).trim(), cards)
    }
}

impl PlayerTally<'_> {
    /// A heading for each weakness, and a card for each of its examples, for a [page](crate::report::html::page).
    pub fn html(&self) -> String {
        let card = |example: &Example| {
            Moment { caption: example.game.clone(), ..Moment::of_error(&example.error) }.card()
        };
        let told = self.weaknesses().iter().zip(self.headings());
        told.map(|(weakness, (heading, toll))| chapter(&heading, &toll, weakness.examples.iter().map(card)))
            .collect()
    }
}
