//! What to look for, and how much to spend on it.

use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use shakmaty::{Chess, Position as _};

use crate::board::Board;
use crate::explain::Detail;
use crate::verify::{Advice, Scheduler, UNLIMITED_NODES};

/// How many nodes the critic may have for each of the verifier's.
pub(super) const CRITIC_SHARE: u64 = 10;
const MOST_EFFORT: u64 = 2_000_000;
const MICROS_A_NODE: u128 = 5;

/// What to look for in a position, and how much to spend on it.
///
/// ```
/// let options = wherefore::Options::default().nodes(10_000).mate_only(true);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Options {
    pub(crate) nodes: u64,
    pub(crate) hash_mib: usize,
    pub(crate) mate_only: bool,
    /// Where a mate is shortened for as long as the limits allow: the length that is short enough.
    pub(crate) short_enough: Option<u8>,
    /// Where every key is wanted: the most moves of the mate.
    pub(crate) mate_in: Option<u8>,
    pub(crate) scheduler: Scheduler,
    pub(crate) plan_depth: u8,
    pub(crate) trace: bool,
    pub(crate) detail: Detail,
    /// Whether the explanation is for a reader, so that its lines are checked and a tempting move is refuted.
    pub(crate) why_not: bool,
    /// Whether its line is checked by a conventional search even so, since someone will read it.
    pub(crate) shows_line: bool,
    /// The critic's nodes for an explanation, beyond its share. They are for a proof that has only part of a limit.
    pub(crate) telling_nodes: u64,
    /// The line to explain, where the caller has one.
    pub(crate) given: Vec<shakmaty::Move>,
    /// Whether the only move that holds is a result, where nothing can be won.
    pub(crate) seeks_save: bool,
    pub(crate) has_critic: bool,
    /// Whether the critic goes on to form an opinion where nothing is proved.
    pub(crate) wants_opinion: bool,
    pub(crate) explains: bool,
    /// Where not empty, the only first moves to consider. All must be legal.
    pub(crate) root_moves: Vec<shakmaty::Move>,
    /// Names moves to try first, and for nothing, in place of the memory.
    pub(crate) guide: Option<Guide>,
    pub(crate) time: Option<TimeLimit>,
    pub(crate) interrupt: Option<Interrupt>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct TimeLimit {
    pub(crate) limit: Duration,
    pub(crate) clock: fn() -> Duration,
}

#[derive(Clone)]
pub(crate) struct Interrupt(Arc<dyn Fn() -> bool + Send + Sync>);

impl fmt::Debug for Interrupt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Interrupt")
    }
}

#[derive(Clone)]
pub(crate) struct Guide(pub(crate) Arc<Advice>);

impl Guide {
    /// Names the moves of a legal line, each in its own position.
    pub(crate) fn along(start: &Chess, line: &[shakmaty::Move]) -> Self {
        let step = |chess: &mut Chess, &play: &shakmaty::Move| {
            let key = Board::from(&*chess).key();
            chess.play_unchecked(play);
            Some((key, play))
        };
        let moves: HashMap<_, _> = line.iter().scan(start.clone(), step).collect();
        Self(Arc::new(move |chess| moves.get(&Board::from(chess).key()).copied()))
    }
}

impl fmt::Debug for Guide {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Guide")
    }
}

impl Default for Options {
    fn default() -> Self {
        Self {
            nodes: 100_000,
            hash_mib: 256,
            mate_only: false,
            short_enough: None,
            mate_in: None,
            scheduler: Scheduler::default(),
            plan_depth: u8::MAX,
            trace: false,
            detail: Detail::Chief,
            why_not: true,
            telling_nodes: 0,
            shows_line: false,
            given: Vec::new(),
            seeks_save: true,
            has_critic: true,
            wants_opinion: true,
            explains: true,
            root_moves: Vec::new(),
            guide: None,
            time: None,
            interrupt: None,
        }
    }
}

impl Options {
    /// The most positions that the verifier visits; 100,000 by default. The critic may visit ten times as many. The same limit gives the same result.
    pub fn nodes(self, nodes: u64) -> Self {
        Self { nodes: nodes.min(UNLIMITED_NODES), ..self }
    }

    /// The most memory that the verifier's tables take, in MiB; 256 by default. They grow only as needed.
    pub fn hash_mib(self, hash_mib: usize) -> Self {
        Self { hash_mib: hash_mib.min(1 << 15), ..self }
    }

    /// Whether to look for mate and nothing else.
    pub fn mate_only(self, mate_only: bool) -> Self {
        Self { mate_only, ..self }
    }

    /// Looks for mate alone, and goes on shortening it until the limit. [`Solution::is_shortest`] tells whether
    /// it got there.
    ///
    /// [`Solution::is_shortest`]: crate::Solution::is_shortest
    pub fn shortest_mate(self) -> Self {
        Self { mate_only: true, short_enough: Some(1), ..self }
    }

    /// Tries every move for a mate in at most so many, and gives the [`keys`](crate::Analysis::keys).
    pub fn mate_in(self, moves: u8) -> Self {
        Self { mate_only: true, mate_in: Some(moves.max(1)), ..self }
    }

    /// Whether the explanation goes through every defence, one to a line, and not only the chief ones.
    /// A trace then has every instance, plan and test.
    pub fn verbose(self, verbose: bool) -> Self {
        Self { detail: if verbose { Detail::EveryLine } else { Detail::Chief }, ..self }
    }

    /// The most moves of ours that a plan names. At 1, plans are bare first moves and nothing is learnt from a failure.
    pub fn plan_depth(self, moves: u8) -> Self {
        Self { plan_depth: moves.max(1), ..self }
    }

    /// Whether the critic checks each claim, advises, and gives an opinion where nothing is proved. It does by
    /// default. Without it a gain may be a mistake, so that is only for measuring the plans.
    pub fn critic(self, has_critic: bool) -> Self {
        Self { has_critic, ..self }
    }

    /// Whether solving gives words, plans and themes beside the move, the claim and the proof. It does by default.
    pub fn explanation(self, explains: bool) -> Self {
        Self { explains, ..self }
    }

    /// How effort is shared among plans.
    pub fn scheduler(self, scheduler: Scheduler) -> Self {
        Self { scheduler, ..self }
    }

    /// Whether to tell each step of the reasoning, and give the solution every instance at the root.
    pub fn trace(self, trace: bool) -> Self {
        Self { trace, ..self }
    }

    /// The most time for each position. The library has no clock of its own, so `clock` gives the time since
    /// any fixed moment. The node limit still holds.
    pub fn time(self, limit: Duration, clock: fn() -> Duration) -> Self {
        Self { time: Some(TimeLimit { limit, clock }), ..self }
    }

    /// Ends any call that is given these options, soon after `is_interrupted` turns true. It must then stay true.
    ///
    /// Solving gives what it has by then. Every other call gives [`Error::Interrupted`](crate::Error::Interrupted).
    pub fn interrupt(self, is_interrupted: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { interrupt: Some(Interrupt(Arc::new(is_interrupted))), ..self }
    }

    /// For work that has no use for an opinion.
    pub(crate) fn for_proof(self) -> Self {
        Self { wants_opinion: false, ..self }
    }

    /// For the opponent's answer to a move or a pass.
    pub(crate) fn for_opponent(self) -> Self {
        let (root_moves, given, guide) = Default::default();
        let shows_line = self.why_not || self.shows_line;
        Self {
            why_not: false,
            shows_line,
            seeks_save: false,
            trace: false,
            root_moves,
            given,
            guide,
            ..self.for_proof()
        }
    }

    /// With one part in `share` of the nodes and of the time.
    pub(crate) fn divided_by(self, share: u32) -> Self {
        let time = self.time.map(|time| TimeLimit { limit: time.limit / share, ..time });
        Self { nodes: self.nodes.div_ceil(share.into()), time, ..self }
    }

    /// With a percentage of the nodes and of the time.
    pub(crate) fn percent(self, percent: u32) -> Self {
        let time =
            self.time.map(|time| TimeLimit { limit: time.limit.mul_f64(f64::from(percent) / 100.0), ..time });
        Self { nodes: (self.nodes * u64::from(percent)).div_ceil(100), time, ..self }
    }

    /// The node limit as a measure for the critic's looks. The verifier stops when it knows the answer, but a look
    /// uses what it is given. So this follows the limit only so far, and follows the time too.
    pub(crate) fn effort(&self) -> u64 {
        let timely = self.time.and_then(|time| u64::try_from(time.limit.as_micros() / MICROS_A_NODE).ok());
        self.nodes.min(MOST_EFFORT).min(timely.unwrap_or(u64::MAX)).max(1)
    }

    /// Whether the length of a mate matters, as it does in a composed problem.
    pub(super) fn is_for_problem(&self) -> bool {
        self.mate_only && (self.mate_in.is_some() || self.short_enough.is_some())
    }

    pub(crate) fn is_interrupted(&self) -> bool {
        self.interrupt.as_ref().is_some_and(|interrupt| interrupt.0())
    }

    /// Starts the clock. What it gives tells whether a share of the time has gone, or the caller has interrupted.
    pub(crate) fn stopwatch(&self) -> impl Fn(f64) -> bool {
        let started = self.time.map(|time| (time, (time.clock)()));
        move |share| {
            let is_late = |(TimeLimit { limit, clock }, start)| {
                clock().saturating_sub(start).as_secs_f64() >= limit.as_secs_f64() * share
            };
            self.is_interrupted() || started.is_some_and(is_late)
        }
    }
}
