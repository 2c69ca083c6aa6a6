//! `wherefore patterns diagnose`, with a few rules of its own so that each kind of miss is certain.

use assert_cmd::assert::Assert;
use serde_json::{Value, json};

use crate::support::{Scratch, assert_contains, objects, stderr, stdout, wherefore};

const RULES: &str = "group bootstrap
plan Mate free { m in checks, mates(m), play m }
plan Take cost 5 { m in captures, profit(m) > 0, play m }
plan Sally cost 5 {
    m in moves from queens
    m.to in file(6)
    m.to in rank(6)
    play m
}
";
/// Win at Chess, 1.
const QUIET_MATE: &str =
    "2rr3k/pp3pp1/1nnqbN1p/3pN3/2pP4/2P3Q1/PPB4P/R4RK1 w - - bm Qg6; pv Qg6 fxg6 Nxg6#; id \"quiet\";";
/// Lichess puzzle f2dF1, with a key that leaves out 1...gxf6.
const SIDE_LINE: &str = "r4rk1/pp3ppp/2p5/q2bB3/4R3/bPP2QPP/P4PB1/R5K1 w - - bm Qf6; pv Qf6 Bxe4 Qxg7#;";
const LESSER_PRIZE: &str = "7k/6pp/8/n7/8/3r4/4BPPP/R5K1 w - - pv Rxa5;";
const NO_PRIZE: &str = "4k3/8/8/8/8/8/4P3/4K3 w - - bm Kd2; pv Kd2;";
const SOLVED: &str = "6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Ra8#; pv Ra8#;";

fn diagnose(puzzles: &[&str], more_rules: &str, flags: &[&str]) -> Assert {
    let scratch = Scratch::new();
    let (rules, puzzles) =
        (scratch.file("a.pat", [RULES, more_rules].concat()), scratch.file("a.epd", puzzles.join("\n")));
    wherefore(&["patterns", "diagnose", &puzzles, "--nodes=300", "--no-built-in", "--patterns", &rules])
        .args(flags)
        .assert()
}

fn diagnosis(puzzle: &str, more_rules: &str) -> Value {
    objects(&diagnose(&[puzzle], more_rules, &["--format=json"]).success()).remove(0)
}

#[test]
fn a_move_with_no_rule_names_the_nearest_and_its_condition() {
    let found = diagnosis(QUIET_MATE, "");
    assert_eq!((&found["miss"], &found["at_fault"]), (&json!("no-rule"), &json!(0)));
    let (first, second) = (&found["moves"][0], &found["moves"][1]);
    assert_eq!((&first["rank"], &first["search"]), (&Value::Null, &json!("not-tried")));
    let nearest = first["nearest"].as_array().unwrap().iter().find(|it| it["rule"] == "Sally").unwrap();
    assert_eq!(nearest["condition"], "m.to in file(6)");
    assert!(nearest["place"].as_str().unwrap().ends_with("a.pat:6"));
    assert_eq!((&second["rules"][0]["rule"], &second["search"]), (&json!("Mate"), &json!("not-reached")));
    assert_contains(&stdout(&diagnose(&[QUIET_MATE], "", &[])), "no rule proposes the move: 1.Qg6.");
}

#[test]
fn a_move_behind_cheaper_ones_is_too_dear() {
    let rules = "plan Shuffle cost 1 { m in moves from pawns | rooks, play m }
                 plan Wild cost 240 { m in moves from queens to rank(6) & file(7), play m }";
    let found = diagnosis(QUIET_MATE, rules);
    let first = &found["moves"][0];
    assert_eq!(found["miss"], "too-dear");
    assert_eq!((&first["rules"][0]["rule"], &first["rules"][0]["cost"]), (&json!("Wild"), &json!(240)));
    assert_eq!(first["rank"], first["of"]);
}

#[test]
fn a_defence_off_the_key_is_named() {
    let found = diagnosis(SIDE_LINE, "");
    assert_eq!(found["miss"], "side-line");
    assert_eq!(found["moves"][0]["unanswered"], "1...gxf6");
    assert_eq!(found["side_line"]["line"], "1.Qf6 gxf6");
}

#[test]
fn a_key_may_do_no_better_or_claim_nothing() {
    let found = diagnosis("7k/7p/6p1/n2R3r/8/8/5PPP/6K1 w - - bm Rxa5; pv Rxa5;", "");
    assert_eq!(found["miss"], "nothing-to-claim", "the rook takes back");
    let found = diagnosis(LESSER_PRIZE, "");
    assert_eq!((&found["miss"], &found["solution"]["san"]), (&json!("other-claim"), &json!("Bxd3")));
}

#[test]
fn a_file_is_counted_by_theme_and_a_bad_record_does_not_stop_it() {
    let puzzles = [QUIET_MATE, "8/8 w", SIDE_LINE, SOLVED, NO_PRIZE, "6k1/5ppp/8/8/8/8/8/R3K3 w - -"];
    let theme = "theme mating { at plies { in_check, not some { m in moves } } }";
    let run = diagnose(&puzzles, theme, &["--format=json", "--summary"]).code(1);
    assert_contains(&stderr(&run), "a.epd:2");
    let summary = &objects(&run)[0]["summary"];
    assert_eq!(summary["kinds"], json!({"no-rule": 1, "side-line": 1, "nothing-to-claim": 1}));
    assert_eq!([&summary["puzzles"], &summary["missed"], &summary["keyless"]], [4, 3, 1]);
    assert_eq!(
        summary["themes"]["mating"],
        json!({"puzzles": 3, "missed": 2, "kinds": {"no-rule": 1, "side-line": 1}})
    );
    assert!(
        stdout(&diagnose(&puzzles, theme, &[])).ends_with("4 puzzles: 3 missed; 1 record with no key move\n")
    );
}
