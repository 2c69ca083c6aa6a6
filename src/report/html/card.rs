//! One position on a saved page: a view, under a caption and beside its board.

use maud::{PreEscaped, html};
use shakmaty::{Chess, Position as _};

use super::diagram::Diagram;
use super::view::View;
use crate::board::text::printable;
use crate::explain::side_name;

pub(crate) struct Card<'a> {
    /// Shown above the title: an id, or whose move it was.
    pub(crate) caption: &'a str,
    /// What became of the position, in a word that the page can be filtered by.
    pub(crate) kind: Option<&'a str>,
    pub(crate) view: &'a View,
}

impl Card<'_> {
    pub(crate) fn render(&self) -> String {
        let (view, start) = (self.view, &self.view.steps[0]);
        // Steps hold only chess notation, so nothing in them can end the script.
        let steps = serde_json::to_string(&view.steps).expect("every key is a string");
        let card = html! {
            section.card tabindex="-1" data-kind=[self.kind] {
                header {
                    p.label {
                        @if let Some(kind) = self.kind { span.badge data-kind=(kind) { (kind) } " " }
                        span.caption { (printable(self.caption)) }
                    }
                    (view.heading())
                }
                figure {
                    (Diagram(start.frame.chess.turn()).draw(&start.frame, &start.overlay))
                    figcaption.controls { span aria-live="polite" { (side_to_move(&start.frame.chess)) } }
                }
                (view.reasons())
                script type="application/json" { (PreEscaped(steps)) }
            }
            "\n"
        };
        card.into_string()
    }
}

/// Cards under a heading, with a line that sums them up.
pub(crate) fn chapter(heading: &str, summary: &str, cards: impl IntoIterator<Item = String>) -> String {
    let chapter = html! {
        article.chapter {
            header { h2 { (printable(heading)) } p.note { (summary) } }
            @for card in cards { (PreEscaped(card)) }
        }
    };
    chapter.into_string()
}

pub(super) fn side_to_move(position: &Chess) -> String {
    format!("{} to move", side_name(position.turn()))
}
