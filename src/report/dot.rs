//! The whole proof as a Graphviz graph: a box for each move of ours, and an edge for the replies that it answers.

use std::collections::HashMap;
use std::fmt::Write as _;

use shakmaty::san::SanPlus;
use shakmaty::{Chess, Move, Position as _};

use super::defences::{first_move, played};
use super::{Report, text};
use crate::board::text::printable;
use crate::tree::Proof;

const REPLIES_A_LINE: usize = 3;

#[derive(Default)]
struct Graph {
    text: String,
    /// A step that answers replies in several places is one box. Such steps are shared, so an address names it.
    boxes: HashMap<*const Proof, usize>,
}

impl Report<'_> {
    /// The whole proof as a Graphviz graph.
    pub fn dot(&self) -> String {
        let (name, solution) = (text::name(self.record), self.analysis.solution());
        let outcome = solution.map_or_else(|| text::unsolved(self), crate::Solution::claim_words);
        let mut graph = Graph::default();
        let _ = writeln!(graph.text, "digraph {} {{", quoted([&name]));
        let label = quoted([format!("{name}: {outcome}"), self.record.position.to_string()]);
        let _ = writeln!(graph.text, "  graph [label={label}, labelloc=t, rankdir=LR, fontname=Helvetica];");
        graph.text += "  node [shape=box, style=rounded, fontname=Helvetica];\n";
        graph.text += "  edge [fontname=Helvetica, fontsize=11];\n";
        if let Some(solution) = solution {
            match solution.proof() {
                Some(proof) => drop(graph.step(&solution.position, proof)),
                None => graph.text += &format!("  0 [label={}];\n", quoted([solution.san()])),
            }
        }
        graph.text + "}\n"
    }
}

impl Graph {
    /// Adds a step, with its moves written as in the first position that reaches it, and gives its number.
    fn step(&mut self, position: &Chess, step: &Proof) -> usize {
        let fresh = self.boxes.len();
        let number = *self.boxes.entry(std::ptr::from_ref(step)).or_insert(fresh);
        if number != fresh {
            return number;
        }
        let Some(play) = first_move(step, position) else {
            let _ = writeln!(self.text, "  {number} [label=\"the claim holds\", shape=plain];");
            return number;
        };
        let _ = writeln!(self.text, "  {number} [label={}];", quoted([san(position, play)]));
        let after = played(position, play);
        for (answer, replies) in answers(&after, step) {
            let next = self.step(&played(&after, replies[0]), answer);
            let label = if step.otherwise().is_some_and(|otherwise| std::ptr::eq(otherwise, answer)) {
                quoted(["any other"])
            } else {
                let sans: Vec<_> = replies.iter().map(|&reply| san(&after, reply)).collect();
                quoted(sans.chunks(REPLIES_A_LINE).map(|line| line.join(" ")))
            };
            let _ = writeln!(self.text, "  {number} -> {next} [label={label}];");
        }
        number
    }
}

/// Each step below `step`, with the legal replies that lead to it.
fn answers<'p>(position: &Chess, step: &'p Proof) -> Vec<(&'p Proof, Vec<Move>)> {
    let mut answers: Vec<(&Proof, Vec<Move>)> = Vec::new();
    for reply in position.legal_moves() {
        let Some(answer) = step.answer(reply.to_uci(position.castles().mode())) else { continue };
        match answers.iter_mut().find(|(known, _)| *known == answer) {
            Some((_, replies)) => replies.push(reply),
            None => answers.push((answer, vec![reply])),
        }
    }
    answers
}

fn san(position: &Chess, play: Move) -> String {
    SanPlus::from_move(position.clone(), play).to_string()
}

/// Lines of text as one DOT string.
fn quoted(lines: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let escaped = |line: &str| printable(line).replace('\\', "\\\\").replace('"', "\\\"");
    format!("\"{}\"", lines.into_iter().map(|line| escaped(line.as_ref())).collect::<Vec<_>>().join("\\n"))
}
