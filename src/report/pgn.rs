//! A result as an annotated game from a set-up position, fit for a Lichess study.

use super::defences::{Defence, Turn};
use super::overlay::{Overlay, Ring, Tint};
use super::{Report, game, text};
use crate::input::{Note, Original, Ply, Variation};
use crate::reasoner::Solution;

/// As many arrows as fit on a line, since a command cannot be broken.
const SHAPES_A_LINE: usize = 11;

impl Report<'_> {
    /// A game from the position, with the defences as variations, and comments and arrows.
    pub fn pgn(&self) -> String {
        let record = self.record;
        let mut source = match &record.original {
            Original::Headers(headers) => headers.clone(),
            _ => Vec::new(),
        };
        source.push(("Event".to_owned(), text::name(record)));
        let mut more = vec![("Annotator", "wherefore".to_owned())];
        let mut line = Variation::plain(&[]);
        match self.analysis.solution() {
            Some(solution) => {
                more.extend((!solution.themes.is_empty()).then(|| ("Themes", solution.themes.join(" "))));
                add_turn(&mut line, &Turn::of(solution), true);
                line.comment(1, solution.explanation());
                add_overlays(&mut line, solution);
            }
            None => line.comment(0, &text::unsolved(self)),
        }
        game::write_set_up(&record.position, &source, &more, &line)
    }
}

/// Adds our move and the first defence to it, with the other defences as variations.
fn add_turn(line: &mut Variation, turn: &Turn, is_main: bool) {
    line.plies.push(Ply { played: Some(turn.play), notes: Vec::new() });
    if let Some(omission) = turn.omission().filter(|_| !is_main) {
        line.comment(line.plies.len(), &omission);
    }
    // The game's own moves are the principal variation and no more, so that it reads back as the solution.
    let Some((first, others)) = turn.defences.split_first().filter(|_| turn.continues || !is_main) else {
        return;
    };
    let reply = line.plies.len();
    add_defence(line, turn, first, is_main);
    for other in others {
        let mut variation = Variation::plain(&[]);
        add_defence(&mut variation, turn, other, false);
        line.plies[reply].notes.push(Note::Variation(variation));
    }
    if let Some(omission) = turn.omission().filter(|_| is_main) {
        line.comment(reply + 1, &omission);
    }
}

fn add_defence(line: &mut Variation, turn: &Turn, defence: &Defence, is_main: bool) {
    line.plies.push(Ply { played: Some(defence.reply), notes: Vec::new() });
    if let Some(alternatives) = defence.alternatives(turn) {
        line.comment(line.plies.len(), &alternatives);
    }
    if let Some(answer) = &defence.answer {
        add_turn(line, answer, is_main);
    }
}

/// Before each of our moves, its `[%csl]` marks and `[%cal]` arrows.
fn add_overlays(line: &mut Variation, solution: &Solution) {
    let letter = |tint| match tint {
        Tint::Key => 'G',
        Tint::Ours => 'B',
        Tint::Theirs => 'R',
        Tint::Played => 'Y',
    };
    for turn in 0..solution.pv.len().div_ceil(2) {
        let Overlay { arrows, marks } = Overlay::of(solution, turn);
        let marks = marks.iter().map(|&Ring { square, tint }| format!("{}{square}", letter(tint)));
        let arrows = arrows.iter().map(|arrow| format!("{}{}{}", letter(arrow.tint), arrow.from, arrow.to));
        for (command, shapes) in [("csl", marks.collect::<Vec<_>>()), ("cal", arrows.collect())] {
            for shapes in shapes.chunks(SHAPES_A_LINE) {
                line.comment(2 * turn, &format!("[%{command} {}]", shapes.join(",")));
            }
        }
    }
}
