//! A statement as a page shows it: marked as proof or opinion, with its facts ready to be drawn.

use maud::{Markup, Render, html};
use shakmaty::Position as _;
use shakmaty::uci::UciMove;

use super::span::Span;
use super::steps::Steps;
use crate::board::text::printable_lines;
use crate::explain::Statement;
use crate::report::overlay::Overlay;

#[derive(Clone, Debug)]
pub(super) struct Sentence {
    spans: Vec<Span>,
    pub(super) is_opinion: bool,
    /// The step that has its facts, and which of that step's they are.
    sight: Option<(usize, usize)>,
}

impl Sentence {
    /// Words of the page's own, which name no move.
    pub(super) fn plain(text: &str) -> Self {
        Self { spans: vec![Span::plain(printable_lines(text))], is_opinion: false, sight: None }
    }

    /// A statement about the position at step 0. The positions that it speaks of become steps.
    pub(super) fn of(steps: &mut Steps, statement: &Statement) -> Self {
        let (words, mut spans, mut said) = (&statement.words, Vec::new(), 0);
        for link in &words.links {
            let Some(step) = steps.along(&link.line) else { continue };
            spans.push(Span::plain(printable_lines(&words.text[said..link.span.start])));
            spans.push(Span::of_move(&words.text[link.span.clone()], step));
            said = link.span.end;
        }
        spans.push(Span::plain(printable_lines(&words.text[said..])));
        Self { spans, is_opinion: !statement.is_proved(), sight: sight(steps, statement) }
    }
}

/// Draws a statement's facts in the position that has most of them. One with no facts has its first move drawn.
fn sight(steps: &mut Steps, statement: &Statement) -> Option<(usize, usize)> {
    let facts = statement.facts();
    let count = |after: &&[UciMove]| facts.iter().filter(|fact| fact.after() == *after).count();
    let (ours, mut overlay) = (steps.chess(0).turn(), Overlay::default());
    let step = match facts.iter().rev().map(|fact| fact.after()).max_by_key(count) {
        Some(after) => {
            let step = steps.along(after)?;
            let here = facts.iter().filter(|fact| fact.after() == after);
            here.for_each(|fact| overlay.add_relation(steps.chess(step), ours, fact.relation()));
            step
        }
        None => {
            let (&play, before) = statement.words.links.first()?.line.split_last()?;
            let step = steps.along(before)?;
            overlay.add_move(steps.chess(step), ours, play);
            step
        }
    };
    steps[step].facts.push(overlay);
    Some((step, steps[step].facts.len() - 1))
}

impl Render for Sentence {
    fn render(&self) -> Markup {
        let sight = self.sight.map(|(step, index)| format!("{step} {index}"));
        html! {
            span.statement.opinion[self.is_opinion] tabindex=[sight.as_ref().map(|_| 0)] data-facts=[sight] {
                @for span in &self.spans { (span) }
            }
        }
    }
}
