//! The defences as nested lists of buttons, for page.js to step through.

use maud::{Markup, html};
use shakmaty::san::SanPlus;
use shakmaty::{Chess, Move, Position as _};

use super::board::View;
use crate::explain::numbered;
use crate::reasoner::Solution;
use crate::report::defences::{Defence, Turn};

/// Where a move stands in the tree.
#[derive(Clone, Copy)]
struct Place {
    /// The number of the move before it; 0 is the start.
    parent: usize,
    /// Its index in the principal variation, if it is part of that.
    ply: Option<usize>,
    /// Whether it opens a row, where even Black's move needs its number.
    opens_row: bool,
}

struct Tree {
    view: View,
    /// Buttons are numbered from 1 in the order of the page.
    buttons: usize,
}

pub(super) fn defences(solution: &Solution, view: View) -> Markup {
    let start = Place { parent: 0, ply: Some(0), opens_row: true };
    Tree { view, buttons: 0 }.turn(&solution.position, &Turn::of(solution), start)
}

impl Tree {
    /// Our move. A lone defence goes on in the same row, and several get a row each.
    fn turn(&mut self, before: &Chess, turn: &Turn, place: Place) -> Markup {
        let button = self.button(before, turn.play, &turn.after, place);
        let main_ply = place.ply.filter(|_| turn.continues).map(|ply| ply + 1);
        let next = Place { parent: self.buttons, ply: main_ply, opens_row: true };
        let is_lone = turn.defences.len() == 1 && turn.omitted == 0;
        html! {
            (button)
            @if is_lone {
                " " (self.defence(turn, &turn.defences[0], Place { opens_row: false, ..next }))
            } @else if turn.defences.is_empty() {
                @if let Some(omission) = turn.omission() { " " span.note { "(" (omission) ")" } }
            } @else {
                ul {
                    @for (index, defence) in turn.defences.iter().enumerate() {
                        li { (self.defence(turn, defence, Place { ply: main_ply.filter(|_| index == 0), ..next })) }
                    }
                    @if let Some(omission) = turn.omission() { li { span.note { (omission) } } }
                }
            }
        }
    }

    fn defence(&mut self, turn: &Turn, defence: &Defence, place: Place) -> Markup {
        let button = self.button(&turn.after, defence.reply, &defence.after, place);
        let next = Place { parent: self.buttons, ply: place.ply.map(|ply| ply + 1), opens_row: false };
        html! {
            (button)
            @if let Some(others) = defence.alternatives(turn) { " " span.note { "(" (others) ")" } }
            @if let Some(answer) = &defence.answer {
                " " (self.turn(&defence.after, answer, next))
            }
        }
    }

    fn button(&mut self, before: &Chess, play: Move, after: &Chess, place: Place) -> Markup {
        self.buttons += 1;
        let said = numbered(before, [play]);
        let next_turn = place.ply.filter(|ply| ply % 2 == 1).map(|ply| ply.div_ceil(2));
        html! {
            button.main[place.ply.is_some()] data-parent=(place.parent) data-said=(said) data-turn=[next_turn]
                data-men=(self.view.men(after)) data-moved=(self.view.moved(before.turn(), play))
            {
                @if place.opens_row || before.turn().is_white() { (said) }
                @else { (SanPlus::from_move(before.clone(), play)) }
            }
        }
    }
}
