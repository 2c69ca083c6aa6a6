//! `wherefore check`.

use serde_json::{Value, json};

use crate::support::{KNIGHT_FORK, START, WAC_001, assert_contains, solved, stderr, stdout, wherefore};

/// Every later release must still read this file.
const FORMAT_1: &str = "tests/fixtures/results-format-1.jsonl";

fn complaint(line: &str) -> String {
    stderr(&wherefore(&["check", "-"]).write_stdin(line).assert().code(1))
}

#[test]
fn what_solve_saves_is_sound() {
    let arguments = ["solve", WAC_001, KNIGHT_FORK, START, "--nodes=3000", "--format=json", "--proof"];
    let saved = stdout(&wherefore(&arguments).assert().success());
    let run = wherefore(&["check", "-"]).write_stdin(saved).assert();
    run.success().stdout("2 sound, 0 faulty, 1 with nothing to replay\n");
}

#[test]
fn results_in_format_1_stay_readable() {
    wherefore(&["check", FORMAT_1])
        .assert()
        .success()
        .stdout("3 sound, 0 faulty, 2 with nothing to replay\n");
}

#[test]
fn each_fault_of_a_result_is_named_with_its_place() {
    let sound = solved(WAC_001, &["--proof"]);
    for (field, value, cause) in [
        ("proof", Value::Null, "save it with `solve --proof`"),
        ("proof", json!({"play": "g3g6"}), "the proof is flawed after Qg6"),
        ("proof", json!({"play": "Qg6"}), "is not a UCI move"),
        ("move", json!("g3g7"), "does not start with the result's move"),
        ("move", Value::Null, "the result has no `move`"),
        ("fen", Value::Null, "the result has no `fen`"),
        ("fen", json!("8/8/8/8/8/8/8/8 w - -"), "king is missing"),
        ("claim", json!({"kind": "mate", "moves": 1}), "no mate within the claimed number"),
        ("claim", Value::Null, "the result has no `claim`"),
        ("format", json!(2), "upgrade wherefore"),
    ] {
        let mut result = sound.clone();
        (result[field], result["id"]) = (value, "one".into());
        let complaint = complaint(&format!("{sound}\n{result}\n"));
        assert_contains(&complaint, "<stdin>:2 (one): ");
        assert_contains(&complaint, cause);
    }
}

#[test]
fn a_reply_listed_twice_is_refused() {
    let line = r#"{"status": "solved", "proof": {"play": "a1a7", "replies": {"h7h6": {}, "h7h6": {}}}}"#;
    assert_contains(&complaint(line), "h7h6 is listed twice");
}

#[test]
fn a_proof_nested_without_end_is_refused_without_a_crash() {
    let proof = r#"{"otherwise":"#.repeat(200_000) + "{}" + &"}".repeat(200_000);
    assert_contains(&complaint(&format!(r#"{{"status": "solved", "proof": {proof}}}"#)), "recursion limit");
}

#[test]
fn a_line_may_have_64_mib_and_no_more() {
    let result = r#"{"status": "unknown"}"#;
    let padded = |bytes: usize| " ".repeat(bytes - result.len()) + result + "\n";
    wherefore(&["check", "-"]).write_stdin(padded(64 << 20)).assert().success();
    let run = wherefore(&["check", "-"]).write_stdin(padded((64 << 20) + 1) + result).assert().code(1);
    assert_contains(&stderr(&run), "over 64 MiB long");
    run.stdout("0 sound, 1 faulty, 1 with nothing to replay\n");
}

#[test]
fn results_that_powershell_saved_as_utf_16_are_read() {
    let text = format!("\u{feff}{}", std::fs::read_to_string(FORMAT_1).unwrap().replace('\n', "\r\n"));
    let bytes: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_contains(&stdout(&wherefore(&["check", "-"]).write_stdin(bytes).assert().success()), "3 sound");
}

#[test]
fn a_missing_or_empty_file_is_unusable() {
    assert_contains(
        &stderr(&wherefore(&["check", "absent.jsonl"]).assert().code(2)),
        "cannot read absent.jsonl",
    );
    assert_contains(
        &stderr(&wherefore(&["check", "-"]).write_stdin("\n").assert().code(2)),
        "holds no results",
    );
}
