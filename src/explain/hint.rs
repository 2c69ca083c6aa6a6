//! Hints, from the ideas that were told.

use super::idea::{Idea, MOTIF};
use crate::lang::rules::Rulebook;
use crate::lang::saying::Label;

/// How much a hint gives away. The first two name no move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum HintLevel {
    /// What is wrong with the opponent's position.
    Weakness,
    /// The kind of tactic to look for.
    Idea,
    /// The piece to move.
    Piece,
    /// The move itself.
    Move,
}

impl HintLevel {
    /// From the least that a hint gives away to the most.
    pub const ALL: &[Self] = &[Self::Weakness, Self::Idea, Self::Piece, Self::Move];
}

/// What the rules offer for the first two levels, with no full stops, and what they call the chief idea.
#[derive(Clone, Debug, Default)]
pub(crate) struct Hints {
    pub(crate) weakness: Option<String>,
    pub(crate) idea: Option<String>,
    pub(crate) name: Option<String>,
    pub(crate) fault: Option<String>,
}

impl Hints {
    /// So many of the `ideas` are those of the first move.
    pub(super) fn of(book: &Rulebook, ideas: &[Idea], first: usize) -> Self {
        let said = |ideas: &[Idea], label, least| {
            ideas
                .iter()
                .filter(|idea| idea.weight >= least)
                .find_map(|idea| Some(idea.also(book, label)?.text))
        };
        let (now, later) = ideas.split_at(first);
        let later = || Some(format!("The point comes later. {}", said(later, Label::Hint, MOTIF)?));
        let chief =
            ideas.iter().rev().max_by_key(|idea| idea.weight).map(std::slice::from_ref).unwrap_or_default();
        Self {
            name: said(chief, Label::Name, 0),
            fault: said(chief, Label::Fault, 0),
            weakness: said(now, Label::Weakness, 0),
            idea: said(now, Label::Hint, MOTIF).or_else(later).or_else(|| said(now, Label::Hint, 0)),
        }
    }
}
