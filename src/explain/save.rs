//! Puts a save into words: the threat, how the move meets it, and how the likeliest other moves lose.

use shakmaty::Position as _;

use super::outcome::outcome;
use super::template::side_name;
use super::turn::Turn;
use super::{Detail, numbered_moves};
use crate::board::{Board, Move};
use crate::plan::Node;
use crate::tree::Claim;
use crate::verify::{Save, StepId, Steps};

/// How many of the other moves are gone through.
const CHIEF_OTHERS: usize = 2;
/// A refutation is quoted whole up to this many plies, and otherwise by its first move.
const MAX_QUOTED: usize = 7;

/// The only move that holds, with all that was found out about it.
pub(crate) struct Rescue<'a> {
    pub(crate) steps: &'a Steps,
    pub(crate) save: &'a Save,
    pub(crate) root: &'a Node,
    pub(crate) detail: Detail,
}

impl Rescue<'_> {
    pub(crate) fn tell(&self) -> String {
        let (others, idea) = (&self.save.others, self.root.ideas.first());
        let mut parts = vec![self.headline()];
        parts.extend(self.threat());
        parts.extend(idea.filter(|_| !others.is_empty()).map(|idea| format!("{}.", idea.words)));
        let most = if self.detail == Detail::EveryLine { others.len() } else { CHIEF_OTHERS };
        parts.extend(others.iter().take(most).map(|&(play, proof)| self.refutation(play, proof)));
        if others.len() > most {
            let is_mate = others[most..].iter().all(|(_, (_, claim))| matches!(claim, Claim::Mate { .. }));
            parts.push(format!("Anything else {}.", if is_mate { "is mated" } else { "is no better" }));
        }
        parts.join(if self.detail == Detail::EveryLine { "\n" } else { " " })
    }

    fn headline(&self) -> String {
        let play = numbered_moves(&self.root.position, &[self.root.play]);
        let price = match self.save.finding.claim.gain() {
            Some(0) | None => "",
            Some(-1) => ", though it may cost a pawn",
            Some(_) => ", though it may cost material",
        };
        match self.save.others.len() {
            0 => format!("{play} is the only legal move{price}."),
            1 => format!("{play} is the only move that holds{price}."),
            _ => format!("{play}! is the only move that holds{price}."),
        }
    }

    /// What they would do after a pass.
    pub(crate) fn threat(&self) -> Option<String> {
        let (proof, before) = (self.save.threat?, &self.root.position);
        let board = Board::from(before).pass()?;
        let line = self.line(&board, proof);
        let first = shakmaty::san::SanPlus::from_move(board.to_chess()?, line[0].to_chess()).to_string();
        Some(threatens(&board, &first, &line, proof.1))
    }

    fn line(&self, board: &Board, (step, claim): (StepId, Claim)) -> Vec<Move> {
        Turn::main_line(self.steps, board, step, claim)
    }

    fn refutation(&self, play: Move, proof @ (_, claim): (StepId, Claim)) -> String {
        let (before, start) = (&self.root.position, Board::from(&self.root.position));
        let (line, mut after) = (self.line(&start.play_unchecked(play), proof), before.clone());
        after.play_unchecked(play.to_chess());
        let quoted = numbered_moves(&after, if line.len() > MAX_QUOTED { &line[..1] } else { &line });
        let tried = numbered_moves(before, &[play]);
        let net = match claim {
            Claim::Mate { .. } if line.len() <= MAX_QUOTED => return format!("{tried} allows {quoted}."),
            Claim::Material { gain, horizon } => Claim::Material { gain: gain - play.gain(), horizon },
            exact => exact,
        };
        let result = outcome(&start, &[vec![play], line].concat(), !play.side(), net);
        format!("After {tried}, {quoted} {result}.")
    }
}

/// The sentence for a threat, whose `line` starts with the move `first` in the position of `board`.
pub(crate) fn threatens(board: &Board, first: &str, line: &[Move], claim: Claim) -> String {
    let side = board.turn();
    match claim {
        Claim::Mate { moves: 1 } => format!("{} threatens {first}.", side_name(side)),
        _ => format!("{} threatens {first}, which {}.", side_name(side), outcome(board, line, side, claim)),
    }
}
