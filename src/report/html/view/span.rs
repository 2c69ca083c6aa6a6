//! Text in which moves can be clicked.

use maud::{Markup, Render, html};

/// A stretch of text. That of a move names the step that it leads to.
#[derive(Clone, Debug)]
pub(super) struct Span {
    pub(super) text: String,
    pub(super) step: Option<usize>,
    /// Whether it is a move of the main line.
    pub(super) is_main: bool,
}

impl Span {
    pub(super) fn plain(text: impl Into<String>) -> Self {
        Self { text: text.into(), step: None, is_main: false }
    }

    pub(super) fn of_move(text: impl Into<String>, step: usize) -> Self {
        Self { step: Some(step), ..Self::plain(text) }
    }
}

impl Render for Span {
    fn render(&self) -> Markup {
        html! {
            @match self.step {
                Some(step) => button.move.main[self.is_main] data-step=(step) { (self.text) },
                None => (self.text),
            }
        }
    }
}
