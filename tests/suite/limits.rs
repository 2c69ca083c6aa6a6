//! Positions whose trees have no end keep to their limits of nodes, time and memory.

use std::cell::Cell;

use wherefore::{Options, Patterns, Position, Reasoner, Stop};

use crate::support::solved;

const MANY_QUEENS: &str = "qqqqkqqq/qq1ppp1q/8/8/8/8/QQ1PPP1Q/QQQQKQQQ w - - 0 1";
const ENDLESS_CHECKS: &str = "8/1q4k1/2q5/8/8/5Q2/K3Q3/8 w - - 0 1";
const QUEEN_ENDING: &str = "8/5qk1/8/8/8/8/1KQ5/8 w - - 0 1";

fn positions() -> [Position; 3] {
    [MANY_QUEENS, ENDLESS_CHECKS, QUEEN_ENDING].map(|fen| fen.parse().unwrap())
}

#[test]
fn the_node_limit_is_never_passed() {
    let mut reasoner = Reasoner::new(&Patterns::built_in());
    for position in positions() {
        for limit in [1, 2, 63, 64, 65, 1000, 5000] {
            let nodes = reasoner.solve(&position, &Options::default().nodes(limit)).unwrap().nodes();
            assert!((1..=limit).contains(&nodes), "{position}: {nodes} nodes of {limit}");
        }
    }
}

#[test]
fn an_interrupt_ends_the_search_within_a_few_nodes() {
    let (mut reasoner, options) = (Reasoner::new(&Patterns::built_in()), Options::default().nodes(u64::MAX));
    for position in positions() {
        let polls = Cell::new(0);
        let interrupt = || polls.replace(polls.get() + 1) >= 3;
        let analysis = reasoner.solve_until(&position, &options, &interrupt).unwrap();
        assert!(analysis.nodes() < 2000, "{position}: {} nodes", analysis.nodes());
        assert!(
            polls.get() <= 3 || analysis.stop() == Stop::Interrupted,
            "{position}: {:?}",
            analysis.stop()
        );
    }
}

#[test]
fn a_time_limit_alone_ends_the_search() {
    assert_eq!(solved(QUEEN_ENDING, &["--time", "20ms"])["stop"], "interrupted");
}

/// The command's result, and the most memory that it has held, in MiB.
#[cfg(target_os = "linux")]
fn with_peak_memory(fen: &str, flags: &[&str]) -> (serde_json::Value, u64) {
    let mut process =
        crate::support::Process::start(&[&["solve", "-", "--format=json", "--jobs=1"], flags].concat());
    process.send(fen);
    let result = serde_json::from_str(&process.line()).unwrap();
    (result, process.peak_mebibytes())
}

#[test]
#[cfg(target_os = "linux")]
fn hash_caps_the_memory() {
    let (_, at_rest) = with_peak_memory(crate::support::MATE_IN_ONE, &[]);
    for fen in [MANY_QUEENS, QUEEN_ENDING] {
        let (result, peak) = with_peak_memory(fen, &["--hash=1", "--nodes=200000"]);
        assert!(peak <= at_rest + 6, "{peak} MiB, against {at_rest} at rest: {result}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_job_stays_under_100_mib_at_the_default_limit() {
    let (result, peak) = with_peak_memory(MANY_QUEENS, &[]);
    assert!(peak < 100, "{peak} MiB: {result}");
}
