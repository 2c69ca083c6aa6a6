//! `wherefore solve`.

use serde_json::{Value, json};

use crate::oracle::{fen, random_positions};
use crate::support::{
    CHECKMATED, KNIGHT_FORK, MATE_IN_ONE, START, Scratch, WAC_001, assert_contains, objects, solved, stderr,
    stdout, wherefore,
};

const SUITE: &str = "6k1/5ppp/8/8/8/8/8/RR2K3 w - - bm Rb8#; id \"either mate\";\n\
    6k1/5ppp/8/8/8/8/8/R7 w - - id \"no king\";\n\
    r3k3/7p/8/3N4/8/8/7P/4K3 w - - am Nc7+; id \"avoided\";\n\
    4k3/4p3/8/8/8/8/4P3/4K3 w - - am e4; id \"quiet\";\n\
    R5k1/5ppp/8/8/8/8/8/4K3 b - - id \"over\";\n";

#[test]
fn one_position_gets_a_page() {
    let page = stdout(&wherefore(&["solve", WAC_001]).assert().success().stderr(""));
    for part in ["8  . . r r . . . k", "White to move", "Qg6: mate in 2", "((Play Qg6)", "1.Qg6 "] {
        assert_contains(&page, part);
    }
}

#[test]
fn a_result_has_the_documented_fields() {
    let result = solved(WAC_001, &["--proof"]);
    let fixed = json!({"format": 1, "id": null, "line": 1, "fen": WAC_001, "status": "solved", "source": "plan",
        "move": "g3g6", "san": "Qg6", "claim": {"kind": "mate", "moves": 2}, "stop": "settled",
        "expected": {"bm": [], "am": [], "dm": null}, "warnings": []});
    for (field, value) in fixed.as_object().unwrap() {
        assert_eq!(result.get(field), Some(value), "{field}");
    }
    assert!(["nodes", "expanded", "probes", "micros"].iter().all(|count| result[count].is_u64()));
    assert!(["pv", "groups", "instances"].iter().all(|list| result[list][0].is_string()));
    assert_eq!(result["proof"]["play"], "g3g6");
    assert_eq!(solved(WAC_001, &[]).get("proof"), None);
    assert_eq!(solved(MATE_IN_ONE, &[])["source"], "mate-in-1");
    assert_eq!(solved(CHECKMATED, &[])["status"], "game-over");
}

#[test]
fn a_suite_is_marked_and_a_bad_record_stops_nothing() {
    let run = wherefore(&["solve", "-", "--nodes", "3000"]).write_stdin(SUITE).assert().code(1);
    let rows = stdout(&run);
    let marks: Vec<_> = rows.lines().map(|row| row.get(13..22).unwrap().trim()).collect();
    assert_eq!(marks, ["right", "wrong", "unknown", "game over"]);
    assert_contains(&stderr(&run), "<stdin>:2: impossible position: White's king is missing");
    assert_contains(&stderr(&run), "5 positions: 1 right (20.0%), 1 wrong (20.0%), 1 unknown (20.0%)");
}

#[test]
fn every_record_gets_a_json_result_in_order() {
    let run = wherefore(&["solve", "-", "--nodes=3000", "--format=json"]).write_stdin(SUITE).assert().code(1);
    let briefs: Value =
        objects(&run).iter().map(|result| json!([result["line"], result["status"]])).collect();
    assert_eq!(briefs, json!([[1, "solved"], [2, "error"], [3, "solved"], [4, "unknown"], [5, "game-over"]]));
}

#[test]
fn a_puzzle_starts_after_the_opponents_move() {
    let csv = "PuzzleId,FEN,Moves\nx,6k1/5ppp/8/8/8/8/r4PPP/3R2K1 b - - 0 1,a2b2 d1d8\n";
    let run = wherefore(&["solve", "--format=json"]).write_stdin(csv).assert().success();
    assert_eq!(objects(&run)[0]["san"], "Rd8#");
}

#[test]
fn the_answer_key_changes_nothing() {
    let effort = |key: &str| {
        let result = solved(&format!("r3k3/7p/8/3N4/8/8/7P/4K3 w - - {key}"), &["--nodes=3000"]);
        json!([result["move"], result["claim"], result["nodes"]])
    };
    assert_eq!(effort("bm Nf6+;"), effort("bm Nc7+;"));
}

#[test]
fn the_goal_of_mate_passes_over_material() {
    assert_eq!(solved(KNIGHT_FORK, &["--nodes=3000"])["claim"]["kind"], "material");
    assert_eq!(solved(KNIGHT_FORK, &["--nodes=3000", "--goal=mate"])["status"], "unknown");
}

#[test]
fn unknown_says_what_ran_out() {
    assert_contains(
        &stdout(&wherefore(&["solve", WAC_001, "--nodes=5"]).assert().success()),
        "node limit ran out",
    );
    let quiet = &objects(&wherefore(&["solve", START, "--format=json"]).assert().success())[0];
    assert_eq!(quiet["stop"], "quiet");
    assert!(quiet["nodes"].as_u64().unwrap() <= 10_000);
}

#[test]
fn the_trace_tells_each_step() {
    let page = stdout(&wherefore(&["solve", WAC_001, "--trace"]).assert().success());
    for step in
        ["1. Read", "3. Match", "4. The Surveyor activates", "6. Generate", "7. Verify", "9. Commit Qg6"]
    {
        assert_contains(&page, step);
    }
    let full = stdout(&wherefore(&["solve", WAC_001, "--trace", "--verbose"]).assert().success());
    for detail in ["(LegalMove (Move Kh1))", "within a budget of", "proposed: ((Play Qg6)"] {
        assert!(full.contains(detail) && !page.contains(detail), "{detail}");
    }
}

#[test]
fn the_trace_owns_to_a_mate_that_was_found_in_seeking_a_gain() {
    let page = stdout(&wherefore(&["solve", MATE_IN_ONE, "--trace"]).assert().success());
    assert_contains(&page, "Every line of that proof ends in mate.");
}

#[test]
fn the_trace_names_the_defence_that_held() {
    let scratch = Scratch::new();
    let rules =
        scratch.file("a.pat", "group bootstrap\nplan Check cost 5 { m in checks from queens, play m }");
    let arguments =
        ["solve", "3r2k1/5ppp/8/8/8/8/4QPPP/6K1 w - -", "--trace", "--no-built-in", "--patterns", &rules];
    let page = stdout(&wherefore(&arguments).assert().success());
    assert!(
        page.lines().any(|line| line.contains("Qe8+ takes") && line.contains("Rxe8 holds it up")),
        "{page}"
    );
    assert_contains(&page, "9. Commit nothing");
}

#[test]
fn the_number_of_jobs_changes_no_result() {
    let suite: String = random_positions(8, 9).iter().map(|position| fen(position) + "\n").collect();
    let results = |jobs| {
        let arguments = ["solve", "--format=json", "--proof", "--nodes=500", "--jobs", jobs];
        let mut results = objects(&wherefore(&arguments).write_stdin(suite.clone()).assert().success());
        results.iter_mut().for_each(|result| result["micros"] = Value::Null);
        results
    };
    let alone = results("1");
    assert!(alone.iter().filter(|result| result["status"] == "solved").count() >= 20);
    assert_eq!(alone, results("2"));
    assert_eq!(alone, results("7"));
}

#[test]
fn an_unusable_call_has_status_2_and_says_why() {
    let scratch = Scratch::new();
    let broken = scratch.file("broken.pat", "group Material\nplan Oops cost 1 { play nonsense }\n");
    for (arguments, cause) in [
        (&["absent.epd"][..], "neither a file nor a FEN"),
        (&[START, "--time", "5"], "give a number and a unit"),
        (&[START, "--nodes", "0"], "--nodes"),
        (&[START, "--without", "Nothing"], "Nothing"),
        (&[START, "--patterns", &broken], "broken.pat:2:"),
    ] {
        assert_contains(&stderr(&wherefore(&["solve"]).args(arguments).assert().code(2).stdout("")), cause);
    }
}
