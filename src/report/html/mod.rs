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

mod board;
mod tree;
mod worksheet;

use maud::{DOCTYPE, Markup, PreEscaped, html};
use shakmaty::Position as _;

use self::board::View;
pub use self::worksheet::{Exercise, Worksheet};
use super::overlay::Overlay;
use super::{Report, text};
use crate::Position;
use crate::board::text::printable;
use crate::explain::numbered;
use crate::reasoner::Solution;
use crate::tree::Claim;

/// The browser itself is told to fetch nothing.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";
/// The themes after these say little more than the length of the line and the material left.
const SHOWN_THEMES: usize = 4;
/// The key that each button stands for, its label and its sign.
const CONTROLS: [(&str, &str, &str); 3] =
    [("Home", "Start", "↺"), ("ArrowLeft", "Previous move", "←"), ("ArrowRight", "Next move", "→")];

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
            style { (PreEscaped(include_str!("page.css"))) }
        }
        (PreEscaped("<body>"))
        (PreEscaped(include_str!("pieces.svg")))
    };
    opening.into_string()
}

/// The page after its last card.
pub fn closing() -> String {
    let closing = html! {
        footer { "Found and proved by wherefore" }
        script { (PreEscaped(include_str!("page.js"))) }
        (PreEscaped("</body></html>\n"))
    };
    closing.into_string()
}

/// A record that has no position to show.
pub(super) fn refusal(error: &str) -> String {
    html! { section.card.refused { p.label { "Refused" } p { (printable(error)) } } "\n" }.into_string()
}

impl Report<'_> {
    /// A card for a [`page`], under a caption.
    pub fn html(&self, caption: &str) -> String {
        let reason = text::unsolved(self);
        Card { caption, position: &self.record.position, outcome: self.analysis.solution().ok_or(&reason) }
            .render()
    }

    /// An exercise for a [`Worksheet`], if the position was solved. Its title goes with the answer.
    pub fn exercise(&self, title: &str) -> Option<Exercise> {
        Some(Exercise::new(title, &self.record.position, self.analysis.solution()?))
    }
}

/// One position on the page.
pub(crate) struct Card<'a> {
    /// Shown above the verdict: an id, or where in a game the position arose.
    pub(crate) caption: &'a str,
    pub(crate) position: &'a Position,
    /// The solution, or a sentence that says why there is none.
    pub(crate) outcome: Result<&'a Solution, &'a str>,
}

impl Card<'_> {
    pub(crate) fn render(&self) -> String {
        let view = View(self.position.chess().turn());
        let overlays: Vec<_> = self.outcome.map_or(Vec::new(), |solution| {
            (0..solution.pv.len().div_ceil(2)).map(|turn| Overlay::of(solution, turn)).collect()
        });
        let card = html! {
            section.card tabindex="-1" {
                header {
                    p.label { (printable(self.caption)) }
                    @if let Ok(solution) = self.outcome { (verdict(solution)) }
                }
                figure {
                    (view.diagram(self.position, &overlays))
                    figcaption {
                        span aria-live="polite" { (side_to_move(self.position)) }
                        @for (key, label, sign) in CONTROLS.into_iter().filter(|_| self.outcome.is_ok()) {
                            button data-key=(key) aria-label=(label) title=(label) { (sign) }
                        }
                    }
                }
                @match self.outcome {
                    Ok(solution) => (reasoning(solution, view)),
                    Err(reason) => p.explanation { (reason) },
                }
            }
            "\n"
        };
        card.into_string()
    }
}

fn verdict(solution: &Solution) -> Markup {
    html! {
        h2 { (numbered(&solution.position, [solution.pv[0]])) ", " (text::claim(solution)) }
        ul.themes { @for theme in solution.themes.iter().take(SHOWN_THEMES) { li { (words(theme)) } } }
    }
}

fn reasoning(solution: &Solution, view: View) -> Markup {
    html! {
        div {
            p.explanation { (solution.explanation) }
            h3 { "The defences" }
            div.tree { (tree::defences(solution, view)) }
            @if let Some(Claim::Material { horizon, .. }) = solution.claim {
                p.note {
                    "After any other reply the gain is in hand. Counterplay was checked for " (horizon) " plies."
                }
            }
        }
    }
}

fn side_to_move(position: &Position) -> String {
    format!("{} to move", position.chess().turn().fold_wb("White", "Black"))
}

/// A theme's name as words: `mateIn2` is "mate in 2".
fn words(name: &str) -> String {
    let mut words = String::new();
    let mut follows_lowercase = false;
    for letter in name.chars() {
        if follows_lowercase && !letter.is_lowercase() {
            words.push(' ');
        }
        follows_lowercase = letter.is_lowercase();
        words.extend(letter.to_lowercase());
    }
    words
}
