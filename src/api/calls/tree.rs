//! A game with its variations and notes.

use serde::Serialize;

use crate::api::{Api, Problem, Request};
use crate::input::{Note, Variation};
use crate::report::html::Frame;
use crate::report::json::Version;

/// The most moves in all of a game's lines together.
const MOST_MOVES: usize = 10_000;

/// The answer of [`Api::tree`].
#[derive(Debug, Serialize)]
pub struct GameTree {
    format: Version,
    /// Each one's name and value.
    pub headers: Vec<(String, String)>,
    /// The start is first. A node comes after its parent, and a node's first child goes on with its line.
    pub nodes: Vec<TreeNode>,
}

/// A position of a [`GameTree`].
#[derive(Debug, Serialize)]
pub struct TreeNode {
    /// The node before its move.
    pub parent: Option<usize>,
    /// The position, and that move.
    #[serde(flatten)]
    pub frame: Frame,
    /// The comments on the move.
    pub comments: Vec<String>,
    /// Its numeric annotation glyphs.
    pub glyphs: Vec<u8>,
}

impl GameTree {
    fn add(&mut self, parent: Option<usize>, frame: Frame) -> Result<usize, Problem> {
        if self.nodes.len() > MOST_MOVES {
            return Err(Problem::unusable(format_args!(
                "that game has over {MOST_MOVES} half-moves with its variations; leave some out"
            )));
        }
        self.nodes.push(TreeNode { parent, frame, comments: Vec::new(), glyphs: Vec::new() });
        Ok(self.nodes.len() - 1)
    }

    /// Adds a line from the node `at`. What stands before a variation's first move is kept with that move.
    fn add_line(&mut self, mut at: usize, line: &Variation, mut opening: &[Note]) -> Result<(), Problem> {
        for ply in &line.plies {
            let chess = &self.nodes[at].frame.chess;
            let frame = ply.played.map(|play| Frame::after(chess, play)).or_else(|| Frame::after_pass(chess));
            let node = self.add(Some(at), frame.expect("no null move is read in check"))?;
            self.add_notes(node, at, std::mem::take(&mut opening))?;
            self.add_notes(node, at, &ply.notes)?;
            at = node;
        }
        Ok(())
    }

    /// A variation among the notes starts from `before`.
    fn add_notes(&mut self, node: usize, before: usize, notes: &[Note]) -> Result<(), Problem> {
        for note in notes {
            match note {
                Note::Glyph(glyph) => self.nodes[node].glyphs.push(*glyph),
                Note::Comment(text) => self.nodes[node].comments.push(text.trim().to_owned()),
                Note::Variation(other) => self.add_line(before, other, &other.opening_notes)?,
            }
        }
        Ok(())
    }
}

impl Api {
    /// Every position of `pgn`, those of its variations too.
    pub fn tree(&self, request: &Request) -> Result<GameTree, Problem> {
        request.check(self.limits)?;
        let game = request.game()?;
        let mut tree = GameTree { format: Version, headers: game.headers, nodes: Vec::new() };
        let root = tree.add(None, Frame::bare(game.start))?;
        tree.add_line(root, &game.main_line, &[])?;
        tree.add_notes(root, root, &game.main_line.opening_notes)?;
        Ok(tree)
    }
}
