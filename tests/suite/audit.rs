//! `wherefore audit`.

use serde_json::{Value, json};

use crate::support::{KNIGHT_FORK, START, assert_contains, objects, stderr, stdout, wherefore};

const PLANTED: &str = "tests/fixtures/faulty-keys.epd";

fn kinds(result: &Value) -> Vec<&str> {
    result["faults"].as_array().unwrap().iter().map(|fault| fault["kind"].as_str().unwrap()).collect()
}

fn audited(input: &str) -> Value {
    objects(&wherefore(&["audit", "--format", "json"]).write_stdin(input).assert()).remove(0)
}

#[test]
fn each_planted_fault_is_found_and_sound_keys_pass() {
    let results = objects(&wherefore(&["audit", PLANTED, "--format", "json"]).assert().code(1));
    assert_eq!(results.len(), 7);
    for sound in &results[..2] {
        assert_eq!((&sound["status"], kinds(sound)), (&json!("passed"), vec![]));
    }
    for faulty in &results[2..] {
        assert_eq!(kinds(faulty).first().copied(), faulty["id"].as_str(), "{faulty}");
    }
}

#[test]
fn the_evidence_is_a_proof_that_can_be_replayed() {
    let results = objects(&wherefore(&["audit", PLANTED, "--format", "json", "--proof"]).assert());
    for result in &results[3..] {
        let mut evidence = result["faults"][0].clone();
        evidence["status"] = json!("solved");
        let run = wherefore(&["check", "-"]).write_stdin(evidence.to_string()).assert().success();
        assert_contains(&stdout(&run), "1 sound");
    }
}

#[test]
fn text_gives_the_place_and_the_line() {
    let run = wherefore(&["audit", PLANTED]).assert().code(1);
    assert_contains(&stdout(&run), ".epd:4 (refuted-key): refuted key: after 1.Rxa4, 1...Rxd1# (mate in 1)");
    assert_contains(&stderr(&run), "7 records: 5 faulty");
}

#[test]
fn a_key_that_stalemates_is_refuted() {
    assert_eq!(kinds(&audited("7k/8/8/5K2/8/8/8/6Q1 w - - bm Qg6;"))[0], "refuted-key");
}

#[test]
fn a_puzzle_row_is_checked_from_its_first_move_to_its_last() {
    let row = |moves: &str| {
        audited(&format!("PuzzleId,FEN,Moves\np,r5k1/5ppp/8/8/8/8/4RPPP/4R1K1 b - - 0 1,{moves}\n"))
    };
    assert_eq!(row("a8b8 e2e8 b8e8 e1e8")["status"], "passed");
    assert_eq!(kinds(&row("a8b8 e2e8")), ["stops-early"]);
    assert_eq!(kinds(&row("a8b7 e2e8")), ["illegal-key"]);
    assert_eq!(kinds(&row("a8b8 e2e8 b8e8 e1d8")), ["illegal-key"]);
}

#[test]
fn a_record_without_a_key_is_not_called_sound() {
    assert_eq!(audited(START)["status"], "no-key");
    assert_eq!(audited(&format!("{KNIGHT_FORK} bm Nc7+;"))["status"], "passed");
}

#[test]
fn a_line_is_audited_and_tagged_for_the_side_that_wins_it() {
    let fen = "6k1/5ppp/8/8/8/8/r4PPP/3R2K1 b - - 0 1";
    let matetrack = "7k/5K2/8/8/8/8/8/R7 b - - bm #-1; PV: h8h7 a1h1;";
    for input in [&*format!("[FEN \"{fen}\"]\n\n1... Rb2 2. Rd8#"), matetrack] {
        assert_eq!(audited(input)["status"], "passed", "{input}");
        assert_contains(&stdout(&wherefore(&["tag"]).write_stdin(input).assert().success()), "mateIn1");
    }
}
