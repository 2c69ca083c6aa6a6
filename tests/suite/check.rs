//! `wherefore check`.

use serde_json::{Value, json};

use crate::support::{
    KNIGHT_FORK, START, WAC_001, assert_contains, shared, solved, stderr, stdout, wherefore,
};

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
    run.success().stdout(
        "2 sound, 0 faulty, 1 with nothing to replay
  1 mate: replayed in full; that none is shorter is not checked
  1 gain: replayed until the material is won; the horizon is not replayed, and --audit tests it again
  1 unsolved record: nothing is claimed\n",
    );
}

#[test]
fn results_in_format_1_stay_readable() {
    let said = stdout(&wherefore(&["check", FORMAT_1]).assert().success());
    assert_contains(&said, "3 sound, 0 faulty, 2 with nothing to replay\n");
    assert_contains(&said, "1 draw: replayed in full; that no move does better is not checked");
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
        ("move", json!("g3g8"), "in `move`, `g3g8` is not a legal move"),
        ("san", json!("Qg7+"), "but the result's move is Qg6"),
        ("pv", json!(["g3g7"]), "`pv` does not start with the result's move"),
        ("pv", json!([]), "`pv` does not start with the result's move"),
        ("pv", json!(["g3g6", "h8h7"]), "in `pv`, `h8h7` is not a legal move"),
        ("pv", json!(["g3g6", "f7g6", "a2a3"]), "`pv` has `a2a3` where the proof plays e5g6"),
        ("status", json!("Solved"), "unknown variant `Solved`"),
        ("status", json!("unknown"), "not solved, but has a `claim`"),
        ("source", json!("book"), "a book move cannot have a `claim`"),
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
    assert_contains(&stdout(&run), "0 sound, 1 faulty, 1 with nothing to replay\n");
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

fn result(fen: &str, play: &str, claim: Value) -> Value {
    json!({"status": "solved", "fen": fen, "move": play, "claim": claim, "proof": {"play": play}})
}

fn verdict(fen: &str, play: &str, result: &str) -> String {
    let claim = json!({"kind": "tablebase", "result": result});
    json!({"status": "solved", "source": "tablebase", "fen": fen, "move": play, "claim": claim}).to_string()
}

#[test]
fn a_draw_is_no_claim_for_the_side_that_is_winning() {
    let stalemate = result("7k/8/8/8/8/8/8/K4Q2 w - - 0 1", "f1f7", json!({"kind": "draw"}));
    assert_contains(&complaint(&stalemate.to_string()), "not losing");
}

#[test]
fn an_audit_refutes_a_false_horizon_and_upholds_a_true_one() {
    let gain = |gain, horizon| json!({"kind": "material", "gain": gain, "horizon": horizon});
    let audit = |result: &Value| {
        wherefore(&["check", "-", "--audit", "--nodes=20000"]).write_stdin(result.to_string()).assert()
    };
    let mated = result("4r1k1/4rppp/p7/8/8/8/Q4PPP/R5K1 w - - 0 1", "a2a6", gain(1, 99));
    let replayed = wherefore(&["check", "-"]).write_stdin(mated.to_string()).assert().success();
    assert_contains(&stdout(&replayed), "the horizon is not replayed");
    assert_contains(&stderr(&audit(&mated).code(1)), "a new audit refutes the gain");

    let free_rook = |horizon| result("4k3/7p/8/r7/8/8/7P/R3K3 w - - 0 1", "a1a5", gain(5, horizon));
    assert_contains(&stdout(&audit(&free_rook(1)).success().stderr("")), "audited again for 1");
    let doubted = audit(&free_rook(999)).success();
    assert_contains(&stderr(&doubted), "of the horizon's 999 plies");
    assert_contains(&stdout(&doubted), "audited again for 0");
}

#[test]
fn an_impossible_tablebase_claim_is_a_fault_and_any_other_is_said_to_be_unchecked() {
    let (rook, cornered) = ("8/8/8/3k4/8/8/8/KR6 w - -", "7k/8/8/8/8/8/8/K4Q2 w - -");
    for (line, cause) in [
        (verdict(START, "e2e4", "win"), "no table has so many pieces"),
        (verdict(rook, "b1c2", "win"), "is not a legal move"),
        (verdict(rook, "b1b2", "loss"), "nothing to mate with"),
        (verdict(cornered, "f1f7", "win"), "draws at once"),
        (verdict("6k1/8/6K1/8/8/8/8/R7 w - -", "a1a2", "draw"), "there is a mate in one"),
    ] {
        assert_contains(&complaint(&line), cause);
    }
    let run = wherefore(&["check", "-"]).write_stdin(verdict(rook, "b1b2", "draw")).assert().success();
    assert_contains(&stdout(&run), "0 sound");
    assert_contains(&stdout(&run), "not looked up");
}

#[test]
#[ignore = "needs ../shared/data/syzygy"]
fn an_audit_looks_tablebase_claims_up_again() {
    let audit = |play, result| {
        let line = verdict("8/8/8/3k4/8/8/8/K1R5 w - -", play, result);
        wherefore(&["check", "-", "--audit", "--syzygy", &shared("syzygy")]).write_stdin(line).assert()
    };
    assert_contains(&stdout(&audit("c1b1", "win").success()), "the tables confirm 1");
    assert_contains(&stderr(&audit("c1b1", "draw").code(1)), "the tables say `tablebase win`");
    assert_contains(&stderr(&audit("c1c5", "win").code(1)), "does not keep the result");
}

#[test]
fn an_audit_that_is_short_of_nodes_does_not_refute_a_sacrifice() {
    let saved = solved("3r2k1/p4ppp/1q6/8/8/2R1P3/P3QPPP/6K1 b - - 0 29", &["--proof"]).to_string();
    for nodes in ["1", "10", "100", "1000"] {
        wherefore(&["check", "-", "--audit", "--nodes", nodes]).write_stdin(&*saved).assert().success();
    }
}
