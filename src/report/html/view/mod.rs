//! An answer as a page shows it: positions to step through, and words and lines that point at them.
//!
//! A saved page holds it in a card, and the app receives the same steps and HTML as JSON.

mod answers;
mod rows;
mod sentence;
mod span;
mod standing;
mod steps;

use maud::{Markup, html};
use serde::{Serialize, Serializer};
use shakmaty::{Move, Position as _};

pub(crate) use self::answers::Better;
use self::rows::Row;
use self::sentence::Sentence;
use self::standing::Standing;
pub use self::steps::Frame;
use self::steps::Steps;
use super::titles::theme_title;
use crate::Position;
use crate::explain::{Statement, numbered};
use crate::reasoner::Solution;
use crate::report::counted;
use crate::report::overlay::{Overlay, Tint};
use crate::tree::Claim;

/// The themes after these say little more than the length of the line and the material left. Only a filter sees them.
const SHOWN_THEMES: usize = 4;

#[derive(Clone, Debug)]
pub(crate) struct View {
    title: String,
    themes: Vec<String>,
    pub(super) steps: Steps,
    text: Vec<Sentence>,
    /// Lines of play, each under a heading.
    sections: Vec<(String, Row)>,
    /// How far the claim can be trusted.
    note: Option<String>,
    standing: Option<Standing>,
}

impl View {
    /// The position alone, which is step 0.
    pub(crate) fn new(position: &Position, title: impl Into<String>) -> Self {
        let (title, steps) = (title.into(), Steps::new(position));
        Self {
            title,
            themes: Vec::new(),
            steps,
            text: Vec::new(),
            sections: Vec::new(),
            note: None,
            standing: None,
        }
    }

    /// As in `1.Qg6, mate in 2`.
    pub(crate) fn headline(solution: &Solution) -> String {
        format!("{}, {}", numbered(&solution.position, [solution.pv[0]]), solution.claim_words())
    }

    /// Takes its themes and its note from the solution that it is chiefly about.
    pub(crate) fn describe(&mut self, solution: &Solution) {
        self.themes = solution.themes.iter().map(|name| theme_title(name)).collect();
        let (proved, horizon) = match solution.claim {
            Some(Claim::Material { horizon, .. }) => {
                ("Every defence loses material, and cannot take it straight back.", horizon)
            }
            Some(Claim::Save { horizon, .. }) => ("Every other move is proved to do worse.", horizon),
            _ => return,
        };
        self.note = Some(match horizon / 2 {
            0 => format!("{proved} Counterplay after that was not checked."),
            moves => {
                format!("{proved} Forcing counterplay was checked up to {} further.", counted(moves, "move"))
            }
        });
    }

    /// The step for a legal move.
    pub(crate) fn play(&mut self, at: usize, play: Move) -> usize {
        self.steps.play(at, play)
    }

    /// Adds the lines and the arrows of a solution for the position at step `at`.
    pub(crate) fn add_solution(&mut self, heading: &str, at: usize, solution: &Solution) {
        self.sections.push((heading.to_owned(), Row::of(&mut self.steps, at, solution)));
        let is_theirs = solution.position.turn() != self.steps.chess(0).turn();
        let mut step = at;
        for (ply, &play) in solution.pv.iter().enumerate() {
            if ply % 2 == 0 {
                let overlay = Overlay::of(solution, ply / 2);
                self.draw(step, if is_theirs { overlay.opposed() } else { overlay });
            }
            step = self.steps.play(step, play);
        }
    }

    /// Draws a move that was played, or one that is advised, at the start.
    pub(crate) fn point(&mut self, play: Move, tint: Tint) {
        self.draw(0, Overlay::of_move(self.steps.chess(0).turn(), play, tint));
    }

    /// What is drawn after a pass is drawn before it too, since the pieces stand alike.
    fn draw(&mut self, at: usize, overlay: Overlay) {
        if let Some(before) = self.steps[at].parent.filter(|_| self.steps[at].frame.uci.is_none()) {
            self.steps[before].overlay.merge(overlay.clone());
        }
        self.steps[at].overlay.merge(overlay);
    }

    /// Adds statements about the position at the start. Add the lines first, so that their steps come first.
    pub(crate) fn tell(&mut self, statements: &[Statement]) {
        self.text.extend(statements.iter().map(|statement| Sentence::of(&mut self.steps, statement)));
    }

    /// Adds words that name no move.
    pub(crate) fn say(&mut self, text: &str) {
        self.text.push(Sentence::plain(text));
    }

    pub(super) fn heading(&self) -> Markup {
        html! {
            h2 { (self.title) }
            @if !self.themes.is_empty() {
                ul.themes {
                    @for (index, theme) in self.themes.iter().enumerate() { li hidden[index >= SHOWN_THEMES] { (theme) } }
                }
            }
        }
    }

    pub(super) fn reasons(&self) -> Markup {
        html! {
            div.reasons {
                p.explanation { @for (index, sentence) in self.text.iter().enumerate() { @if index > 0 { " " } (sentence) } }
                @if self.text.iter().any(|it| it.is_opinion) {
                    p.note.grounds { span.opinion { "Slanted words" } " are opinion, and are not proved." }
                }
                @for (heading, row) in &self.sections { h3 { (heading) } div.tree { (row) } }
                @if let Some(note) = &self.note { p.note { (note) } }
            }
        }
    }
}

impl Serialize for View {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<'a> {
            title: &'a str,
            steps: &'a Steps,
            html: String,
            #[serde(skip_serializing_if = "Option::is_none")]
            standing: &'a Option<Standing>,
        }
        let html = html! { (self.heading()) (self.reasons()) }.into_string();
        Fields { title: &self.title, steps: &self.steps, html, standing: &self.standing }
            .serialize(serializer)
    }
}
