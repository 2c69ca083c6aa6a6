//! Chooses the lines to quote from a proof.
//!
//! A proof's move need only reach the claim, and a proof does not know which defence is best. So the
//! critic picks the defence, and looks at each of our moves. Where it prefers another, the verifier
//! must prove that one too before it is quoted.

mod chooser;
mod why_not;

use self::chooser::Chooser;
use super::Options;
use crate::board::{Board, Move, Position};
use crate::explain::{Detail, WhyNot};
use crate::tree::Claim;
use crate::verify::{Committed, RootSearch};

/// One look at a position gets a node for so many that the search took, within these bounds. A claim that took
/// long is the likelier to be small beside what the position holds.
const LOOK_SHARE: u64 = 2;
const LEAST_LOOK: u64 = 2_000;
const MOST_LOOK: u64 = 8_000;

/// The lines after the first move, each starting with a reply.
#[derive(Default)]
pub(super) struct Quotes {
    pub(super) main: Vec<Move>,
    /// After the capture of the moved man, where that is not the main defence.
    pub(super) accepted: Vec<Move>,
    /// After the other replies, where every defence is to be told and its answers needed a look.
    pub(super) sides: Option<Vec<Vec<Move>>>,
    /// Whether the position looks to hold far more than the small gain that is proved.
    pub(super) promises_more: bool,
    pub(super) why_not: Option<WhyNot>,
    /// Of a problem: the moves that fail to one reply alone, each with that reply.
    pub(super) tries: Vec<(Move, Move)>,
}

/// Chooses the lines. The committed proof is amended to hold them.
pub(super) fn choose(
    search: &mut RootSearch<'_>,
    position: &Position,
    committed: &mut Committed,
    options: &Options,
) -> Quotes {
    let finding = committed.finding.clone();
    let looks = (options.why_not || options.shows_line) && matches!(finding.claim, Claim::Material { .. });
    let (board, looks) = (Board::from(position.chess()), looks && options.has_critic);
    let target = finding.claim.gain().map(|gain| board.balance(board.turn()) + gain);
    let look = (search.verifier.nodes / LOOK_SHARE).clamp(LEAST_LOOK, MOST_LOOK);
    let mut chooser =
        Chooser { search, look, position, board, finding, target, looks, given: &options.given };
    let [mut main, mut accepted] = chooser.chief_lines();
    if !chooser.recommit(committed) {
        (chooser.looks, chooser.given) = (false, &[]);
        [main, accepted] = chooser.chief_lines();
    }
    let mut quotes =
        Quotes { promises_more: chooser.promises_more(&main), main, accepted, ..Quotes::default() };
    if options.why_not && options.is_for_problem() {
        quotes.tries = chooser.search.tries(committed.finding.claim);
    } else if options.why_not && committed.save.is_none() {
        quotes.why_not = chooser.why_not(&quotes.main, &quotes.accepted);
    }
    // These come last, so that asking for them changes nothing else.
    if looks && options.detail == Detail::EveryLine {
        let told: Vec<_> = quotes.main.first().into_iter().chain(quotes.accepted.first()).copied().collect();
        let sides = chooser.looks.then(|| chooser.side_lines(&told));
        quotes.sides = Some(sides.filter(|_| chooser.recommit(committed)).unwrap_or_default());
    }
    quotes
}
