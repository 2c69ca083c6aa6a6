//! The numbers that steer the search. None is chess knowledge, and none can make a claim false.
//!
//! A [`Cost`] is a budget, of which ten more is half as likely. A bare number is of nodes unless it says otherwise.

use crate::board::Points;
use crate::plan::Standing;
use crate::tree::Cost;

// Limits.

/// The longest line that is searched.
pub(super) const MAX_PLY: usize = 120;
/// The most men in any tablebase.
pub(super) const TABLE_MEN: usize = 7;
/// The most moves in the replay of a draw: by our checker, and by one that shares no step of a draw.
pub(super) const MAX_DRAW_MOVES: u32 = 2_000_000;
pub(super) const MAX_UNSHARED_MOVES: u32 = 40_000_000;
/// How many nodes pass between looks at the memory in use and at the caller's signal.
pub(super) const POLL_INTERVAL: u64 = 16;

// Our turn.

/// The least by which a budget deepens at the root, and below it.
pub(super) const DEEPENING: Cost = Cost(5);
pub(super) const INNER_DEEPENING: Cost = Cost(10);
/// The dearest follow-up that is tried before its node is surveyed.
pub(super) const BEFORE_SURVEY: Cost = Cost(20);
/// The percentage of a move's cost that comes back once it has answered all the danger, unless the pattern
/// `Refund` says otherwise.
pub(super) const REFUND: i32 = 70;
/// Where this many points are owed, a few more change no plan, so the node keeps those that it has.
pub(super) const FAR_BEHIND: Points = 4;
/// Nodes as near the root as this keep their instances. No explanation reads deeper ones, and they are large.
pub(super) const KEPT_PLIES: usize = 4;
/// A proof of at most this many steps is replayed before any rule is run.
pub(super) const SMALL_PROOF: u32 = 2;
/// The magnitude of the largest proof that is replayed with no budget: four steps.
pub(super) const FREE_REPLAY: Cost = Cost(20);

// Their turn.

/// With fewer replies left than this, a pass would cost more than it saves.
pub(super) const WORTH_A_PASS: usize = 5;
/// How far the latest refutation at this ply moves up among the replies, and among the captures that take back.
pub(super) const KILLER_BONUS: Cost = Cost(10);
pub(super) const KILLER_PROMISE: Points = 20;
/// The rank of a reply that the advisor names.
pub(super) const ADVISED_RANK: Cost = Cost(-20);
/// The percentage of the danger that counts as answered when the open replies look as strong as the answered.
pub(super) const EVEN_PROMISE: i16 = 60;

// Counterplay.

/// The least that one move of counterplay costs, so that a budget for it is also a horizon.
pub(super) const LEAST_COST: Cost = Cost(15);
/// A budget beyond this many plies goes to quieter moves rather than to longer lines, so no more is stated.
pub(super) const LONGEST_HORIZON: u16 = 25;
/// What is left of any counterplay: too little for a plan, but enough to see past our checks.
pub(super) const VIGILANT: Cost = Cost(1);
/// How many of the likeliest ways to keep a gain are tried whatever the budget.
pub(super) const FREE_DEFENCES: u64 = 4;
/// What is left for winning the gain back is this much less after each move that keeps it.
pub(super) const HOLDING_COST: Cost = Cost(20);
/// A check of our own may only put their threat off, so it is never free.
pub(super) const DELAY_COST: Cost = Cost(20);

// The lines of inquiry.

/// How far the budget for a draw lags behind that for a gain.
pub(super) const DRAW_LAG: Cost = Cost(30);
/// How far the budget for mate lags before anything is found, and how far it leads afterwards.
pub(super) const MATE_LAG: Cost = Cost(15);
pub(super) const MATE_LEAD: Cost = Cost(30);
/// A gain beyond which only mate is worth seeking.
pub(super) const AMPLE_GAIN: Points = 15;
/// Until a first gain has been audited, climbing above it may take this many nodes, or as many as it took.
pub(super) const FIRST_CLIMB: u64 = 100;
/// No position is called quiet sooner.
pub(super) const LEAST_SEARCH: u64 = 3_000;
/// Above this node limit, each doubling lets a position be searched this much further before it is called quiet.
pub(super) const USUAL_LIMIT: u64 = 100_000;
pub(super) const ZEAL: Cost = Cost(20);

/// What is spent once a claim holds. The less it decides, the likelier it is that the position holds more, or
/// that the gain is a bait.
pub(super) struct Effort {
    /// Hope ends when every plan that is left costs more than this.
    pub(super) budget: Cost,
    /// But it goes at least this far beyond the budget at which the claim was found.
    pub(super) beyond: Cost,
    /// Or else it ends after this many nodes, and [`HOPE_GROWTH`] times those that the claim took.
    pub(super) hope: u64,
    /// The nodes for the audit, beside as many as the move took to find.
    pub(super) audit: u64,
}

/// `margin` is the claim's gain, or the lead that it leaves if that is less.
pub(super) fn effort(margin: Points, standing: &Standing) -> Effort {
    match margin {
        5.. => Effort { budget: standing.hope - Cost(30), beyond: Cost(0), hope: 12_000, audit: 400 },
        2.. => Effort { budget: standing.hope, beyond: Cost(10), hope: 25_000, audit: 1_000 },
        _ if standing.decisive.is_some() => {
            Effort { budget: standing.quiet, beyond: Cost(60), hope: 90_000, audit: 8_000 }
        }
        _ => Effort { budget: standing.quiet, beyond: Cost(30), hope: 32_000, audit: 8_000 },
    }
}

pub(super) const HOPE_GROWTH: u64 = 3;

// The audit.

/// A gain meets one forcing move at once. Once it has stood for so many nodes it meets two, with nodes enough.
pub(super) const STANDING: u64 = 1_000;
pub(super) const FIRST_AUDIT: Cost = Cost(30);
pub(super) const FIRST_AUDIT_NODES: u64 = 10_000;
/// A pawn that took so many nodes to win is too often a mirage to be claimed before it has met any counterplay.
pub(super) const LATE_PAWN: u64 = 20_000;
/// The most counterplay that is audited: five or six quiet moves. It lies well beyond the limit at which a
/// position is quiet, since a gain is a claim and "quiet" is none.
pub(super) const DEEPEST_AUDIT: Cost = Cost(285);
/// How much more than a proof itself our answers to counterplay may cost at first, and at last.
pub(super) const ANSWER_ALLOWANCE: Cost = Cost(20);
pub(super) const LAST_ALLOWANCE: Cost = Cost(60);
/// The nodes for mending a broken proof, and for testing what is left of a fallen gain.
pub(super) const MENDING: u64 = 5_000;
pub(super) const SETTLING: u64 = 3_000;
/// Once a gain has fallen, the next must withstand this much more, since it often only puts the same loss off.
pub(super) const SUSPICION: Cost = Cost(15);
/// It has this many nodes for that, and a quarter of those spent so far. Then its move is put off by so much.
pub(super) const PROBATION: u64 = 1_500;
pub(super) const POSTPONEMENT: Cost = Cost(30);

// The lines that are quoted.

/// The nodes for proving a better move at one point of a proof.
pub(super) const AMENDING: u64 = 1_000;

/// The nodes that a search which has found a gain leaves for choosing its lines.
pub(super) fn reserve(limit: u64) -> u64 {
    (limit.saturating_sub(10_000) / 7).min(20_000)
}

// Saves.

/// The budget for a save starts this far behind that for a gain, and grows half as fast.
pub(super) const SAVE_LAG: Cost = Cost(30);
/// But it has at least one node in so many.
pub(super) const SAVE_SHARE: u64 = 10;
/// With no more moves than this, most of them may lose although nothing is threatened.
pub(super) const FEW_MOVES: usize = 12;
/// The most that a saving move may give up.
pub(super) const DEAREST_SAVE: Points = 9;
/// The nodes for testing a save against more and more, once it is found.
pub(super) const SAVE_AUDIT: u64 = 8_000;
/// The dearest plans of theirs that a defence to a threat is tested against.
pub(super) const DEEPEST_SIFT: Cost = Cost(110);

// Mates.

/// The nodes that any mate is given to find a quicker one, beside a quarter of those that it took.
pub(super) const SHORTENING: u64 = 100;
/// The first budget for that, and its step.
pub(super) const SHORTENING_BUDGET: Cost = Cost(20);
pub(super) const SHORTENING_STEP: Cost = Cost(15);
/// A side that is ahead has many ways to mate, so it tries every move for a mate in so many, with these nodes.
pub(super) const EXHAUSTIVE_MOVES: u8 = 3;
pub(super) const EXHAUSTIVE_NODES: u64 = 2_000;

/// A mate of so many moves may be a detour, and gets a search by proof numbers.
pub(super) const LONG_MATE: u8 = 5;

/// The nodes for that search. The longer the mate, the likelier it is that there is a shorter. Whoever asks for
/// mate alone can also ask for the shortest, so otherwise gets any mate soon.
pub(super) fn hunting(moves: u8, mate_only: bool) -> u64 {
    let nodes = match moves {
        ..=LONG_MATE => 1_000,
        6 => 4_000,
        _ => 30_000,
    };
    if mate_only { nodes / 10 } else { nodes }
}

/// Where the shortest mate is wanted: the nodes that the plans have first, and the first turn of the searches.
pub(super) const PLANNING: u64 = 4_000;
pub(super) const FIRST_SLICE: u64 = 20_000;
/// From here on, most of the nodes go to ruling out shorter mates.
pub(super) const UNHURRIED: u64 = 1_500_000;
/// The most moves in a mate that is sought by proof numbers, and in one whose threat and tries are told.
pub(super) const LONGEST_MATE: u8 = 40;
pub(super) const TRIES_WITHIN: u8 = 3;
/// The nodes for finding those tries.
pub(super) const TRYING: u64 = 30_000;

/// When every move is first tried for a mate in two, as a composed problem needs, and how many times its nodes
/// the next length waits for.
pub(super) fn problem_schedule(mate_only: bool) -> (u64, u64) {
    if mate_only { (1_000, 20) } else { (10_000, 300) }
}
