//! `wherefore search` and `wherefore memory stats`.

use assert_cmd::assert::Assert;
use serde_json::{Value, json};

use crate::support::{objects, wherefore};

const POSITIONS: &str = "6k1/5ppp/8/8/8/8/8/R3K3 w - - id \"mate\";\n\
    6k1/5ppp/8/8/8/8/8/R7 w - - 0 1\n\
    R5k1/5ppp/8/8/8/8/8/4K3 b - - 0 1\n";

fn call(arguments: &str) -> Assert {
    wherefore(&[]).args(arguments.split(' ')).write_stdin(POSITIONS).assert()
}

#[test]
fn every_record_gets_a_result_from_every_driver() {
    for driver in ["alphabeta", "pvs", "pvs-open", "mtdf", "sss", "dual"] {
        let results = objects(&call(&format!("search - --depth 3 --format json --driver {driver}")).code(1));
        let briefs: Value =
            results.iter().map(|one| json!([one["status"], one["move"], one["mate"]])).collect();
        assert_eq!(briefs, json!([["searched", "a1a8", 1], ["error", null, null], ["game-over", null, 0]]));
    }
}

#[test]
fn an_exact_score_is_the_same_on_any_number_of_threads() {
    let positions = [crate::support::START, crate::support::KNIGHT_FORK, crate::support::WAC_001].join("\n");
    let scores = |flags: &str| {
        let mut search = wherefore(&["search", "--exact", "--depth=5", "--format=json"]);
        let results = objects(&search.args(flags.split(' ')).write_stdin(&*positions).assert().success());
        results.iter().map(|result| result["score"].clone()).collect::<Value>()
    };
    let alone = scores("--threads 1");
    for flags in ["--threads 2 --jobs 2", "--threads 4 --driver pvs-open", "--threads 3 --split anywhere"] {
        assert_eq!(scores(flags), alone, "{flags}");
    }
    call("search - --threads 0").code(2);
}

#[test]
fn aspiration_is_refused_for_a_zero_window_driver() {
    call("search - --driver mtdf --aspiration").code(2).stdout("");
}

#[test]
fn memory_stats_counts_by_level_and_depth() {
    let run = call("memory stats tests/fixtures/memory-format-1.bin --format json").success();
    let expected = json!({"format": 1, "free": 60, "taken": 4,
        "levels": {"4": 2, "9": 1, "16": 1}, "depths": {"0": 1, "3": 1, "6": 2}});
    assert_eq!(objects(&run), [expected]);
    call("memory stats Cargo.toml").code(2);
    call("memory stats absent.bin").code(2);
}
