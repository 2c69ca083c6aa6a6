//! One self-contained page, with boards to step through: any number of cards, or a [`Worksheet`].
//!
//! Results give their cards by a method called `html`. To write each as it comes, put them between [`opening`]
//! and [`closing`].
//!
//! ```
//! use wherefore::input::Record;
//! use wherefore::report::{Report, html};
//! use wherefore::{Options, Patterns, Position, Reasoner};
//!
//! let position: Position = "r3k3/7p/8/3N4/8/8/7P/4K3 w - - 0 1".parse()?;
//! let analysis = Reasoner::new(&Patterns::built_in()).solve(&position, &Options::default())?;
//! let card = Report::new(&Record::from(position), &analysis).html("A fork");
//! assert!(html::page("Lesson 1", [card]).contains("1.Nc7+"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod assets;
mod card;
mod diagram;
mod titles;
mod view;
mod worksheet;

use maud::{DOCTYPE, PreEscaped, html};

pub(crate) use self::card::{Card, chapter};
pub(crate) use self::titles::theme_title;
pub use self::view::Frame;
pub(crate) use self::view::{Better, View};
pub use self::worksheet::{Exercise, Worksheet};
use super::Report;
use super::overlay::Tint;
use crate::board::text::printable;
use crate::{MoveError, Position};

/// The browser itself is told to fetch nothing.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

/// A whole page of cards.
pub fn page(title: &str, cards: impl IntoIterator<Item = String>) -> String {
    [opening(title)].into_iter().chain(cards).chain([closing()]).collect()
}

/// The page up to its first card.
pub fn opening(title: &str) -> String {
    let opening = html! {
        (DOCTYPE)
        (PreEscaped("<html lang=\"en\">"))
        head {
            meta charset="utf-8";
            meta http-equiv="Content-Security-Policy" content=(POLICY);
            meta name="viewport" content="width=device-width, initial-scale=1";
            title { (printable(title)) }
            style { (PreEscaped(assets::SHARED_STYLE)) (PreEscaped(assets::PAGE_STYLE)) }
        }
        (PreEscaped("<body>"))
        (PreEscaped(assets::PIECES))
        header.masthead { h1 { (printable(title)) } }
        (PreEscaped("<main>"))
    };
    opening.into_string()
}

/// The page after its last card.
pub fn closing() -> String {
    let closing = html! {
        (PreEscaped("</main>"))
        footer { "Made by wherefore" }
        script type="module" { (PreEscaped(assets::page_script())) }
        (PreEscaped("</body></html>\n"))
    };
    closing.into_string()
}

/// A card for any position, with a line to step through, which may be empty, and some words about it.
/// The first move is drawn as one to play if it `is_advised`, and otherwise as one that was played.
///
/// # Errors
/// When a move of the line is not legal.
pub fn line_card(
    position: &Position,
    title: &str,
    line: &[String],
    is_advised: bool,
    words: &str,
) -> Result<String, MoveError> {
    let tint = if is_advised { Tint::Key } else { Tint::Played };
    let view = View::of_line(position, &printable(title), &position.read_line(line)?, tint, words);
    Ok(Card { caption: "", kind: None, view: &view }.render())
}

/// A record that has no position to show.
pub(super) fn refusal(error: &str) -> String {
    let card = html! {
        section.card.refused tabindex="-1" data-kind="refused" { p.label { span.badge data-kind="refused" { "refused" } } p { (printable(error)) } }
        "\n"
    };
    card.into_string()
}

impl Report<'_> {
    /// A card for a [`page`], under a caption.
    pub fn html(&self, caption: &str) -> String {
        let kind = self.analysis.solution().is_none().then_some("unsolved");
        Card { caption, kind, view: &View::of_analysis(&self.record.position, self.analysis) }.render()
    }

    /// An exercise for a [`Worksheet`], if the record has a key or was solved. Its title goes with the answer.
    pub fn exercise(&self, title: &str) -> Option<Exercise> {
        Exercise::new(title, self.record, self.analysis.solution())
    }
}
