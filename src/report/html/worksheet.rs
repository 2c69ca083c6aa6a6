//! Exercises to print, six to a page, with the answers on pages of their own.

use maud::{Markup, PreEscaped, html};
use shakmaty::Position as _;

use super::board::View;
use super::side_to_move;
use crate::Position;
use crate::board::text::printable;
use crate::explain::numbered;
use crate::reasoner::Solution;
use crate::tree::Claim;

const EXERCISES_A_SHEET: usize = 6;

/// One position, drawn but not yet numbered. Its title may be a hint, so it goes with the answer.
#[derive(Clone, Debug)]
pub struct Exercise {
    task: String,
    diagram: Markup,
    answer: Markup,
}

impl Exercise {
    pub(super) fn new(title: &str, position: &Position, solution: &Solution) -> Self {
        let goal = match solution.claim {
            Some(Claim::Mate { moves }) => format!(" and mate in {moves}"),
            Some(Claim::Material { .. }) => " and win material".to_owned(),
            Some(Claim::Draw) => " and draw".to_owned(),
            _ => String::new(),
        };
        let answer = html! {
            p {
                b { (numbered(&solution.position, solution.pv.iter().copied())) } " "
                span.note { (printable(title)) }
            }
            p.explanation { (solution.explanation) }
        };
        let diagram = View(position.chess().turn()).diagram(position, &[]);
        Self { task: side_to_move(position) + &goal, diagram, answer }
    }
}

/// Takes the exercises in order. The diagrams are written as they come, and the answers kept for the end.
#[derive(Clone, Debug, Default)]
pub struct Worksheet {
    count: usize,
    answers: String,
}

impl Worksheet {
    /// Numbers an exercise, and gives its part of the page.
    pub fn add(&mut self, Exercise { task, diagram, answer }: Exercise) -> String {
        let opening = match self.count {
            0 => "<section class=\"sheet\">",
            count if count % EXERCISES_A_SHEET == 0 => "</section><section class=\"sheet\">",
            _ => "",
        };
        self.count += 1;
        let number = html! { b { (self.count) "." } };
        self.answers += &html! { li { (number) div { (answer) } } "\n" }.into_string();
        html! { (PreEscaped(opening)) figure { figcaption { (number) " " (task) } (diagram) } "\n" }
            .into_string()
    }

    /// The answers, to follow the last exercise.
    pub fn finish(self) -> String {
        let ending = html! {
            @if self.count == 0 {
                p { "No position was solved, so there are no exercises." }
            } @else {
                (PreEscaped("</section>"))
                section.answers { h1 { "Answers" } ul { (PreEscaped(self.answers)) } }
            }
        };
        ending.into_string()
    }
}
