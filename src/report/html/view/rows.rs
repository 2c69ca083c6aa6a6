//! A solution's defences as nested rows of moves.

use maud::{Markup, Render, html};
use shakmaty::{Move, Position as _};

use super::span::Span;
use super::steps::Steps;
use crate::reasoner::Solution;
use crate::report::defences::{Defence, Turn};

/// Moves as far as they go without a choice, then a row for each defence.
#[derive(Clone, Debug, Default)]
pub(super) struct Row {
    spans: Vec<Span>,
    rows: Vec<Row>,
}

impl Render for Row {
    fn render(&self) -> Markup {
        html! {
            @for span in &self.spans { (span) }
            @if !self.rows.is_empty() { ul { @for row in &self.rows { li { (row) } } } }
        }
    }
}

impl Row {
    /// The rows of a solution that starts at step `at`.
    pub(super) fn of(steps: &mut Steps, at: usize, solution: &Solution) -> Self {
        let mut row = Self::default();
        row.add_turn(steps, at, &Turn::of(solution), true);
        row
    }

    /// One line of legal moves from step `at`.
    pub(super) fn of_line(steps: &mut Steps, at: usize, line: &[Move]) -> Self {
        let mut row = Self::default();
        line.iter().fold(at, |at, &play| row.add_move(steps, at, play, false));
        row
    }

    /// Legal moves to choose among at step `at`.
    pub(super) fn of_choices(steps: &mut Steps, at: usize, choices: &[Move]) -> Self {
        let mut row = Self::default();
        for &play in choices {
            let step = steps.play(at, play);
            row.spans.extend((!row.spans.is_empty()).then(|| Span::plain(", ")));
            row.spans.push(Span::of_move(&steps[step].frame.san, step));
        }
        row
    }

    /// Our move. A lone defence goes on in the same row, and several get a row each.
    fn add_turn(&mut self, steps: &mut Steps, at: usize, turn: &Turn, is_main: bool) {
        let (at, continues) = (self.add_move(steps, at, turn.play, is_main), is_main && turn.continues);
        match (&turn.defences[..], turn.omission()) {
            ([lone], None) => self.add_defence(steps, at, turn, lone, continues),
            ([], omission) => self.spans.extend(omission.map(|words| Span::plain(format!(" ({words})")))),
            (defences, omission) => {
                for (index, defence) in defences.iter().enumerate() {
                    let mut row = Self::default();
                    row.add_defence(steps, at, turn, defence, continues && index == 0);
                    self.rows.push(row);
                }
                self.rows
                    .extend(omission.map(|words| Self { spans: vec![Span::plain(words)], rows: vec![] }));
            }
        }
    }

    fn add_defence(&mut self, steps: &mut Steps, at: usize, turn: &Turn, defence: &Defence, is_main: bool) {
        let next = self.add_move(steps, at, defence.reply, is_main);
        if let Some(named) = defence.named_alike() {
            for (index, &reply) in named.iter().enumerate() {
                let step = steps.play(at, reply);
                if let Some(answer) = defence.answer_after(turn, reply) {
                    steps.play(step, answer);
                }
                self.spans.push(Span::plain(if index == 0 { " (or " } else { ", " }));
                self.spans.push(Span::of_move(&steps[step].frame.san, step));
            }
            self.spans.push(Span::plain(")"));
        } else if let Some(others) = defence.alternatives(turn) {
            self.spans.push(Span::plain(format!(" ({others})")));
        }
        if let Some(answer) = &defence.answer {
            self.add_turn(steps, next, answer, is_main);
        }
    }

    /// Black's move has its number only where it opens the row.
    fn add_move(&mut self, steps: &mut Steps, at: usize, play: Move, is_main: bool) -> usize {
        let is_numbered = self.spans.is_empty() || steps.chess(at).turn().is_white();
        let step = steps.play(at, play);
        let frame = &steps[step].frame;
        if !self.spans.is_empty() {
            self.spans.push(Span::plain(" "));
        }
        self.spans.push(Span {
            is_main,
            ..Span::of_move(if is_numbered { &frame.label } else { &frame.san }, step)
        });
        step
    }
}
