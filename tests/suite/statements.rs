//! Explanations as checked statements: what is told, what is dropped, and what `check` makes of them.

use std::fs;

use serde_json::{Value, json};

use crate::authoring::call;
use crate::support::{
    KNIGHT_FORK, Scratch, assert_contains, objects, shared, solved, stderr, stdout, wherefore,
};

const LUCENA: &str = "1K1k4/1P6/8/8/8/8/r7/2R5 w - -";

fn text(result: &Value) -> &str {
    result["explanation"].as_str().unwrap()
}

fn ideas(result: &Value) -> Vec<&str> {
    let statements = result["statements"].as_array().unwrap().iter();
    statements.filter(|it| it["kind"] == "idea").filter_map(|it| it["idea"].as_str()).collect()
}

#[test]
fn the_text_is_its_statements_and_an_idea_has_its_facts() {
    let result = solved(KNIGHT_FORK, &[]);
    let statements = result["statements"].as_array().unwrap();
    let texts: Vec<_> = statements.iter().map(|it| it["text"].as_str().unwrap()).collect();
    assert_eq!(texts.join(" "), text(&result));
    assert_eq!((&statements[0]["kind"], ideas(&result)), (&json!("outcome"), vec!["fork"]));
    assert_eq!(statements[1]["facts"][0], json!({"after": ["d5c7"], "attacks": ["c7", "a8"]}));
}

#[test]
fn an_idea_is_switched_off_by_its_name_and_its_lesson_goes_with_it() {
    let result = solved(KNIGHT_FORK, &["--without", "fork"]);
    assert_eq!(result["move"], "d5c7");
    assert!(!text(&result).contains("forks") && !text(&result).contains("two targets"), "{result}");
}

#[test]
fn check_finds_a_false_fact_an_illegal_line_and_changed_words() {
    for (pointer, value, cause) in [
        ("/statements/1/facts/0/attacks/1", json!("h7"), "in statement 2, fact 1 is not so"),
        ("/statements/2/line/1", json!("e8e6"), "in statement 3, the `line` cannot be played"),
        ("/statements/1/text", json!("It pins."), "are not the `explanation`"),
    ] {
        let mut result = solved(KNIGHT_FORK, &["--proof"]);
        *result.pointer_mut(pointer).unwrap() = value;
        let run = wherefore(&["check", "-"]).write_stdin(result.to_string()).assert().code(1);
        assert_contains(&stderr(&run), cause);
    }
}

#[test]
fn a_motif_that_is_not_on_the_board_is_not_told() {
    let fork = solved("rnbqk2r/pppp1ppp/8/2b1p3/4P1n1/2NP1N1P/PPP2PP1/R1BQKB1R b KQkq - 0 5", &[]);
    assert_eq!(ideas(&fork), ["fork"]);
    let double = solved("rnbq1rk1/pppp2pp/4PB2/2b5/8/1P6/P1PP1PPP/RN1QKBNR b KQ - 0 6", &[]);
    assert_contains(text(&double), "it threatens Qxf2#, and hits the rook on a1");
    assert!(!text(&double).contains("trap"), "{double}");
    let blunder = "rnbqkbnr/ppppp1pp/5p2/8/3P4/8/PPP1PPPP/RNBQKBNR w KQkq - pv e4 g5 Qh5#;";
    let told = objects(&wherefore(&["explain", blunder, "--format=json"]).assert().success()).remove(0);
    assert!(text(&told).contains("2.Qh5#") && !text(&told).contains("zugzwang"), "{told}");
}

#[test]
fn a_breakthrough_names_the_pawn_that_is_freed() {
    // Lichess puzzle U3x0R. The h-pawn stays blocked.
    let result = solved("1k6/6p1/1pp3Pp/p1Rr3P/3P4/4KP2/8/8 w - -", &[]);
    assert_contains(text(&result), "the g-pawn gets past");
}

#[test]
fn a_mate_with_no_idea_of_its_own_takes_nothing() {
    // Lichess puzzle 00FND.
    let result = solved("8/1P6/8/7p/3P4/3k1p1P/4p3/4K3 b - - 1 49", &[]);
    assert!(text(&result).contains("f2#") && !text(&result).contains("takes the pawn"), "{result}");
}

#[test]
fn the_trace_says_why_a_statement_was_told_or_dropped() {
    let trace = stdout(&wherefore(&["solve", KNIGHT_FORK, "--trace"]).assert().success());
    assert!(
        trace.contains("fork holds") && trace.contains("attack is dropped: fork comes before it"),
        "{trace}"
    );
}

#[test]
fn a_change_of_words_shows_in_a_snapshot() {
    let folder = tempfile::tempdir().unwrap();
    let plan = |words| {
        let rule =
            format!("group bootstrap\nplan Nibble cost 1 {{ m in captures, play m, say \"{words}\" }}");
        fs::write(folder.path().join("own.pat"), rule).unwrap();
    };
    fs::write(folder.path().join("one.epd"), "6k1/6pp/8/p7/8/8/6PP/R5K1 w - - id \"pawn\";\n").unwrap();
    plan("It nibbles");
    assert_eq!(call(&folder, &["plans", "update", "one.epd", "--no-built-in", "--patterns", "own.pat"]).0, 0);
    plan("It gobbles");
    let (status, said) = call(&folder, &["plans", "test", "one.epd"]);
    assert!(status == 1 && said.contains("It gobbles"), "{said}");
}

#[test]
#[ignore = "needs ../shared"]
fn a_users_plan_speaks_once_with_its_remark_or_without() {
    let whole = fs::read_to_string(shared("../release-2/patterns/lucena.pat")).unwrap();
    let folder = Scratch::new();
    for source in [&whole[..], whole.split("group Commentary").next().unwrap()] {
        let result = solved(LUCENA, &["--patterns", &folder.file("lucena.pat", source)]);
        assert_eq!(text(&result).matches("a file further from the pawn on b7").count(), 1, "{result}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_headline_is_the_outcome_that_the_words_give() {
    let puzzles = shared("puzzles/lichess.csv");
    for skip in ["1", "8", "10", "15"] {
        let run = |format| {
            let arguments = ["solve", &puzzles, "--first=1", "--skip", skip, "--format", format];
            wherefore(&arguments).assert().success()
        };
        let result = objects(&run("json")).remove(0);
        let first = result["statements"][0]["text"].as_str().unwrap();
        let outcome = first.split_once(' ').unwrap().1.trim_end_matches('.');
        for format in ["html", "csv"] {
            let written = stdout(&run(format));
            assert!(written.matches(outcome).count() >= 2, "{outcome}");
            assert!(!written.contains(&format!("wins {} point", result["claim"]["gain"])), "{outcome}");
        }
    }
}
