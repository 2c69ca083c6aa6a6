//! `wherefore bench`.

use serde_json::Value;

use crate::support::{MATE_IN_ONE, START, assert_contains, objects, stderr, stdout, wherefore};

fn bench(flags: &[&str]) -> Vec<Value> {
    objects(&wherefore(&["bench", "--format=json"]).args(flags).assert().success())
}

#[test]
fn the_signature_is_the_nodes_that_solve_would_visit() {
    let totals = bench(&["--nodes=300"]).remove(0);
    let arguments = ["solve", "src/cli/bench/positions.epd", "--nodes=300", "--format=json"];
    let results = objects(&wherefore(&arguments).assert().success());
    assert_eq!(totals["positions"], 40);
    assert_eq!(totals["nodes"], results.iter().map(|result| result["nodes"].as_u64().unwrap()).sum::<u64>());
    assert_contains(
        &stdout(&wherefore(&["bench", "--nodes=300"]).assert()),
        &format!(" {}\n", totals["nodes"]),
    );
}

#[test]
fn the_profile_counts_each_rules_matches_and_proofs() {
    let totals = bench(&[MATE_IN_ONE, MATE_IN_ONE, "--profile"]).remove(0);
    let rule = totals["rules"].as_array().unwrap().iter().find(|rule| rule["name"] == "MateInOne").unwrap();
    assert_eq!(rule["proofs"], 2);
    assert!(["runs", "matches"].iter().all(|count| rule[count].as_u64().unwrap() >= 2), "{rule}");
}

#[test]
fn a_race_against_itself_gives_both_curves_and_the_speed_up() {
    let lines =
        bench(&["--first=6", "--until=50", "--nodes=10000", "--against", env!("CARGO_BIN_EXE_wherefore")]);
    let peer = concat!("wherefore ", env!("CARGO_PKG_VERSION"));
    for engine in ["wherefore", peer] {
        let last = lines.iter().rfind(|line| line["engine"] == engine && line["limit"].is_u64()).unwrap();
        assert!(last["solved"].as_f64().unwrap() >= 50.0, "{last}");
    }
    let comparison = lines.last().unwrap();
    assert!(comparison["share"] == 50 && comparison["speedup"].is_f64(), "{comparison}");
}

#[test]
fn a_race_needs_an_engine_and_keys() {
    for (arguments, cause) in [
        (&["--against", "no-such-engine"][..], "cannot start no-such-engine"),
        (&["--against", "true"], "does not answer `uci`"),
        (&["--against", "true", START], "no position has an answer key"),
    ] {
        assert_contains(&stderr(&wherefore(&["bench"]).args(arguments).assert().code(2)), cause);
    }
}

#[test]
#[ignore = "needs Stockfish"]
fn a_race_against_stockfish_runs() {
    let run = wherefore(&["bench", "--against", "stockfish", "--until", "50"]).assert().success();
    assert_contains(&stdout(&run), "Stockfish");
    assert!(
        stdout(&run)
            .lines()
            .last()
            .unwrap()
            .strip_prefix("Speed-up at 50%: ")
            .unwrap()
            .parse::<f64>()
            .is_ok()
    );
}

/// A change in the search or the plans changes these counts. If that was meant, accept the new snapshot.
#[test]
fn the_signature_is_the_stored_one() {
    let totals = bench(&["--nodes=3000"]).remove(0);
    insta::assert_snapshot!(format!(
        "{} nodes, and {} of the critic's",
        totals["nodes"], totals["critic_nodes"]
    ));
}
