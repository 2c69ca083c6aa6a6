//! Exercises to print, six to a page, with the answers on pages of their own.

use maud::{Markup, PreEscaped, html};
use shakmaty::Move;

use super::card::side_to_move;
use super::diagram::Diagram;
use super::view::Frame;
use crate::Position;
use crate::board::text::printable;
use crate::explain::{Line, numbered};
use crate::input::Record;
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
    /// The first move is the record's own where it has one, with a word wherever the reasoner does not bear it out.
    pub(super) fn new(title: &str, record: &Record, solution: Option<&Solution>) -> Option<Self> {
        let Record { position, key, .. } = record;
        let given = if key.line.is_empty() { &key.best[..key.best.len().min(1)] } else { &key.line };
        let agrees = |it: &&Solution| match key.line.first() {
            Some(&first) => first == it.play(),
            None if key.best.is_empty() => !key.avoid.contains(&it.play()),
            None => key.best.contains(&it.play()),
        };
        let (proved, mate) = (solution.filter(agrees), key.mate.filter(|&moves| moves > 0));
        let goal = match (mate, proved) {
            (Some(moves), _) => format!(" and mate in {moves}"),
            (None, Some(proved)) => Self::goal(proved),
            (None, None) => String::new(),
        };
        // The key may go on with another defence than the words do, and an answer has one line.
        let told = proved.map(|it| it.main_line(&Line::new(position)).moves_from(0)).unwrap_or_default();
        let told: Vec<_> = told.into_iter().map(crate::board::Move::to_chess).collect();
        let (line, words) = match (proved, solution) {
            (Some(proved), _) if given.starts_with(&told) => (given, proved.explanation().to_owned()),
            (Some(proved), _) => (&told[..], proved.explanation().to_owned()),
            (None, _) if given.is_empty() => return None,
            (None, None) => (given, "This is the puzzle's own answer. It was not proved.".to_owned()),
            (None, Some(other)) => (
                given,
                format!(
                    "This is the puzzle's own answer. What was proved is another move: {}",
                    other.explanation()
                ),
            ),
        };
        Some(Self::of_line(title, position, &goal, line, &words))
    }

    fn goal(solution: &Solution) -> String {
        match solution.claim {
            Some(Claim::Mate { moves }) => format!(" and mate in {moves}"),
            Some(Claim::Material { .. }) => " and win material".to_owned(),
            Some(Claim::Draw) => " and draw".to_owned(),
            Some(Claim::Save { .. }) => ": one move holds".to_owned(),
            _ => String::new(),
        }
    }

    /// `goal` follows the side to move, as in ` and draw`.
    pub(crate) fn of_line(title: &str, position: &Position, goal: &str, line: &[Move], words: &str) -> Self {
        let answer = html! {
            p {
                b { (numbered(position.chess(), line.iter().copied())) } " "
                span.note { (printable(title)) }
            }
            p.explanation { (words) }
        };
        let diagram = Diagram::for_worksheet(&Frame::of(position));
        Self { task: side_to_move(position.chess()) + goal, diagram, answer }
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
            0 => "<p class=\"name\"><span>Name</span><span>Date</span></p><section class=\"sheet\">",
            count if count % EXERCISES_A_SHEET == 0 => "</section><section class=\"sheet\">",
            _ => "",
        };
        self.count += 1;
        let number = html! { b { (self.count) "." } };
        self.answers += &html! { li { (number) div { (answer) } } "\n" }.into_string();
        html! { (PreEscaped(opening)) figure { figcaption { (number) " " (task) } (diagram) div.blank {} } "\n" }
            .into_string()
    }

    /// The answers, to follow the last exercise.
    pub fn finish(self) -> String {
        let ending = html! {
            @if self.count == 0 {
                p { "No position was solved, so there are no exercises." }
            } @else {
                (PreEscaped("</section>"))
                // Printed on both sides, the answers must start a leaf. Browsers ignore `break-before: recto`.
                @if self.count.div_ceil(EXERCISES_A_SHEET) % 2 == 1 {
                    p.spacer { "This page is empty, so that the answers are not on the back of an exercise." }
                }
                section.answers { h2 { "Answers" } ul { (PreEscaped(self.answers)) } }
            }
        };
        ending.into_string()
    }
}
