//! Hints, from the ideas that the proof bore out.

use super::template::{role_name, side_name};
use super::{NEEDED, numbered_moves, weightiest};
use crate::lang::rules::Rulebook;
use crate::lang::saying::Label;
use crate::plan::Node;
use crate::tree::Claim;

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

    /// The hint for the first move of a proved line.
    pub(crate) fn words(self, book: &Rulebook, claim: Claim, line: &[Node]) -> String {
        let (root, them) = (&line[0], side_name(!line[0].play.side()));
        let said = |nodes, label| weightiest(book, nodes, label, 0);
        let words = match self {
            Self::Weakness => said(&line[..1], Label::Weakness).unwrap_or_else(|| match claim {
                Claim::Mate { .. } => format!("{them}'s king is in real danger"),
                Claim::Save { .. } => "Take care: only one move holds".to_owned(),
                Claim::Draw => format!("{them} is ahead, but the game can still be saved"),
                _ => format!("{them} cannot keep everything guarded"),
            }),
            Self::Idea => {
                let goal = match claim {
                    Claim::Mate { moves } => format!("There is a mate in {moves}"),
                    Claim::Draw => "There is a draw".to_owned(),
                    Claim::Save { .. } => "Only one move holds".to_owned(),
                    _ => "There is material to be won".to_owned(),
                };
                let later = || Some(format!("The point comes later. {}", said(&line[1..], Label::Hint)?));
                let now = |least| weightiest(book, &line[..1], Label::Hint, least);
                let how = now(NEEDED).or_else(later).or_else(|| now(0));
                format!("{goal}. {}", how.as_deref().unwrap_or("Look at every check, capture and threat"))
            }
            Self::Piece => format!("Move the {} on {}", role_name(root.play.role()), root.play.from()),
            Self::Move => format!("Play {}", numbered_moves(&root.position, &[root.play])),
        };
        words + "."
    }
}
