//! How much one move may cost, by the limits of `go`.

use std::time::Duration;

use shakmaty::Color;

use super::command::Go;
use crate::search::Depth;

/// How many more moves the clock must last for, where the GUI does not say.
const MOVES_TO_GO: u32 = 30;
/// The nodes of a `go` that sets no limit.
const UNSTATED_NODES: u64 = 200_000;
/// The nodes of a `go mate` that sets no other limit.
const MATE_NODES: u64 = 4_000_000;
/// The reasoner's nodes where only a depth is given, which means nothing to it.
const REASONING_NODES_AT_DEPTH: u64 = 100_000;
/// The reasoner's nodes in `go infinite`, beyond which only the search goes on.
const REASONING_NODES_AT_LEISURE: u64 = 2_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Budget {
    pub(super) time: Option<Duration>,
    /// For the reasoner and the search together.
    pub(super) nodes: u64,
    /// The reasoner's part of them.
    pub(super) reasoning_nodes: u64,
    pub(super) depth: Option<Depth>,
}

impl Budget {
    /// `overhead` is what the answer loses on its way to the GUI's clock.
    pub(super) fn new(go: &Go, side: Color, overhead: Duration) -> Self {
        let by_clock = go.time.get(side).map(|left| {
            let left = left.saturating_sub(overhead);
            let increment = go.increment.get(side).unwrap_or_default();
            (left / go.movestogo.unwrap_or(MOVES_TO_GO) + increment / 2).min(left / 2)
        });
        let by_move = go.movetime.map(|time| time - overhead.min(time / 2));
        let time = by_clock.into_iter().chain(by_move).min().filter(|_| !go.infinite);
        let shared = |nodes: u64| (nodes, nodes / 2);
        let (nodes, reasoning_nodes) = match (go.nodes, go.mate) {
            (Some(nodes), _) => shared(nodes),
            (None, Some(_)) if time.is_none() && !go.infinite => shared(MATE_NODES),
            (None, None) if go.depth.is_some() => (u64::MAX, REASONING_NODES_AT_DEPTH),
            (None, None) if go.infinite => (u64::MAX, REASONING_NODES_AT_LEISURE),
            (None, None) if time.is_none() => shared(UNSTATED_NODES),
            (None, _) => shared(u64::MAX),
        };
        let plies = go.depth.into_iter().chain(go.mate.map(|moves| moves.saturating_mul(2))).min();
        Self { time, nodes, reasoning_nodes, depth: plies.map(Depth::new) }
    }
}

#[cfg(test)]
mod tests {
    use super::super::command::Command;
    use super::*;

    fn budget(limits: &str) -> Budget {
        let Some(Command::Go(go)) = Command::read(&format!("go {limits}"), &mut Vec::new()) else { panic!() };
        Budget::new(&go, Color::Black, Duration::from_millis(30))
    }

    fn milliseconds(limits: &str) -> Option<u128> {
        budget(limits).time.map(|time| time.as_millis())
    }

    #[test]
    fn a_move_never_takes_more_than_half_the_clock() {
        assert_eq!(milliseconds("wtime 5 btime 30030 winc 9 binc 1000"), Some(1500));
        assert_eq!(milliseconds("btime 1030 movestogo 1"), Some(500));
        assert_eq!(milliseconds("btime 130 binc 60000"), Some(50));
        assert_eq!(milliseconds("btime -20 movestogo 0"), Some(0));
        assert_eq!(milliseconds("btime 99999 movetime 100"), Some(70));
        assert_eq!(milliseconds("movetime 10"), Some(5));
    }

    #[test]
    fn only_infinite_has_no_end() {
        for limits in ["", "wtime 1000", "mate 3", "nodes 5", "depth 2", "movetime 1", "infinite"] {
            let Budget { time, nodes, depth, .. } = budget(limits);
            assert_eq!(
                time.is_none() && nodes == u64::MAX && depth.is_none(),
                limits == "infinite",
                "{limits}"
            );
        }
    }
}
