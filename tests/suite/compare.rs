//! `wherefore compare`.

use assert_cmd::assert::Assert;
use serde_json::{Value, json};

use crate::support::{KNIGHT_FORK, Scratch, WAC_001, assert_contains, objects, stderr, stdout, wherefore};

fn solved(id: &str, play: &str, gain: i16) -> Value {
    json!({"id": id, "fen": KNIGHT_FORK, "status": "solved", "move": play, "themes": ["fork"], "nodes": 10,
        "claim": {"kind": "material", "gain": gain}, "expected": {"bm": ["d5c7", "d5b6"]}})
}

fn unknown(id: &str) -> Value {
    json!({"id": id, "fen": KNIGHT_FORK, "status": "unknown", "nodes": 100})
}

fn compare(old: &[Value], new: &[Value], format: &str) -> Assert {
    let lines = |results: &[Value]| results.iter().map(|result| format!("{result}\n")).collect::<String>();
    let scratch = Scratch::new();
    let old = scratch.file("old.json.zst", zstd::encode_all(lines(old).as_bytes(), 0).unwrap());
    wherefore(&["compare", &old, "-", "--format", format]).write_stdin(lines(new)).assert()
}

#[test]
fn each_kind_of_change_has_its_name_and_exit_status() {
    let (right, wrong) = (|gain| solved("a", "d5c7", gain), solved("a", "h2h3", 9));
    let cases = [
        (right(5), unknown("a"), "lost", 1),
        (right(5), wrong.clone(), "lost", 1),
        (right(5), json!({"id": "a", "status": "error"}), "lost", 1),
        (unknown("a"), wrong.clone(), "wrong", 1),
        (right(5), right(2), "weaker", 1),
        (wrong, right(5), "gained", 0),
        (right(2), right(5), "stronger", 0),
        (right(5), solved("a", "d5b6", 5), "moved", 0),
    ];
    for (old, new, change, status) in cases {
        assert_eq!(objects(&compare(&[old], &[new], "json").code(status))[0]["change"], change);
    }
}

#[test]
fn results_are_paired_by_id_and_a_solved_one_may_not_go_missing() {
    let old = [solved("a", "d5c7", 5), unknown("b"), solved("c", "d5c7", 5)];
    let new = [solved("b", "d5c7", 5), unknown("d"), solved("a", "d5c7", 5)];
    let results = objects(&compare(&old, &new, "json").code(1));
    let changes: Value = results[..3].iter().map(|one| json!([one["id"], one["change"]])).collect();
    assert_eq!(changes, json!([["b", "gained"], ["d", "added"], ["c", "missing"]]));
    let totals = json!({"records": 2, "solved": {"old": 1, "new": 2}, "gained": 1, "lost": 0, "nodes": {"old": 110, "new": 20}});
    assert_eq!(results[3]["summary"]["themes"]["fork"], totals);
    assert_contains(&stdout(&compare(&old, &new, "text")), "1 missing, 1 gained, 1 added; 1 regression");
}

#[test]
fn a_real_run_equals_itself_and_loses_to_a_tiny_limit() {
    let run = |nodes| objects(&wherefore(&["solve", WAC_001, "--format", "json", "--nodes", nodes]).assert());
    assert_contains(&stdout(&compare(&run("50000"), &run("50000"), "text").success()), "no result changed");
    assert_contains(&stdout(&compare(&run("50000"), &run("1"), "text").code(1)), "Qg6, mate in 2 -> unknown");
}

#[test]
fn an_unreadable_result_fails_the_comparison() {
    let run = compare(&[unknown("a")], &[json!({"id": "x"}), unknown("a")], "text").code(1);
    assert_contains(&stderr(&run), ":1 (x): this is not a result");
    wherefore(&["compare", "-", "-"]).assert().code(2);
}
