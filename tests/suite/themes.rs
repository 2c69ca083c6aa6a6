//! Themes, in `solve` and in `wherefore tag`. Each rule's own examples are run with the other pattern files'.

use std::collections::HashSet;

use serde_json::{Value, json};
use wherefore::{Options, Patterns, Reasoner};

use crate::support::{
    KNIGHT_FORK, MATE_IN_ONE, START, Scratch, assert_contains, objects, shared, solved, stderr, stdout,
    wherefore,
};

/// Black's move, then a smothered mate.
const SMOTHERED: &str = "6rk/p5pp/8/6N1/8/8/8/6K1 b - - 0 1,a7a6 g5f7";

fn tagged(input: &str, flags: &[&str]) -> Vec<Value> {
    objects(&wherefore(&["tag", "-", "--format", "json"]).args(flags).write_stdin(input).assert().success())
}

fn has(result: &Value, theme: &str) -> bool {
    result["themes"].as_array().unwrap().contains(&json!(theme))
}

#[test]
fn a_solution_names_its_main_theme_first() {
    let mut reasoner = Reasoner::new(&Patterns::built_in());
    let analysis = reasoner.solve(&KNIGHT_FORK.parse().unwrap(), &Options::default()).unwrap();
    assert_eq!(analysis.solution().unwrap().themes()[0], "fork");
    let result = solved(MATE_IN_ONE, &[]);
    assert_eq!(result["themes"][0], "backRankMate");
    assert!(has(&result, "mateIn1"));
}

#[test]
fn a_gain_is_no_mate_even_if_its_main_line_ends_in_one() {
    let result = solved("3r2k1/p4ppp/1q6/8/8/2R1P3/P3QPPP/6K1 b - - 0 29", &[]);
    assert_eq!(result["claim"]["kind"], "material");
    assert!(!has(&result, "mate"), "{result}");
}

#[test]
fn a_given_line_is_tagged_and_any_other_position_is_solved_first() {
    let input = format!("r3k3/7p/8/3N4/8/8/7P/4K3 w - - pv h3;\n{KNIGHT_FORK}\n{START}\n");
    let results = tagged(&input, &["--nodes", "20000"]);
    let briefs: Value = results.iter().map(|one| json!([one["status"], has(one, "fork")])).collect();
    assert_eq!(briefs, json!([["given", false], ["solved", true], ["unknown", false]]));
}

#[test]
fn a_last_reply_is_no_part_of_the_line() {
    let results = tagged("r3k3/7p/8/3N4/8/8/7P/4K3 w - - pv Nc7+ Kd7 Nxa8 Kc8;", &[]);
    assert!(has(&results[0], "short") && has(&results[0], "fork"));
}

#[test]
fn a_users_theme_can_be_the_main_one_and_can_look_back_a_move() {
    let scratch = Scratch::new();
    let rule = "group Themes\ntheme tooSlow weight 99 { at -1 { played(-1).from in pawns }, ends_in_mate }";
    let (file, input) = (scratch.file("mine.pat", rule), format!("PuzzleId,FEN,Moves\na,{SMOTHERED}"));
    assert_eq!(tagged(&input, &[])[0]["themes"][0], "smotheredMate");
    assert_eq!(tagged(&input, &["--patterns", &file])[0]["themes"][0], "tooSlow");
    assert!(!has(&tagged(&input, &["--without", "smotheredMate"])[0], "smotheredMate"));
}

#[test]
fn a_theme_that_will_not_stop_is_named() {
    let scratch = Scratch::new();
    let file =
        scratch.file("mine.pat", "group Themes\ntheme endless { a in 0..9999, b in 0..9999, a + b < 0 }");
    for command in ["tag", "solve"] {
        assert_contains(
            &stderr(&wherefore(&[command, MATE_IN_ONE, "--patterns", &file]).assert().code(2)),
            "endless",
        );
    }
}

#[test]
fn csv_is_written_back_with_nothing_lost() {
    let input = format!(
        "PuzzleId,FEN,Moves,Themes,Note\na,{SMOTHERED},fork master,\"x, \"\"y\"\"\"\nb,8/8 w,e2e4,pin,kept\n"
    );
    let output = stdout(&wherefore(&["tag", "-", "--format", "csv"]).write_stdin(input).assert().code(1));
    let lines: Vec<_> = output.lines().collect();
    assert_eq!(lines[0], "PuzzleId,FEN,Moves,Themes,Note");
    assert!(lines[1].starts_with(&format!("a,{SMOTHERED},smotheredMate ")), "{output}");
    assert!(lines[1].ends_with(" master,\"x, \"\"y\"\"\"") && !lines[1].contains("fork"), "{output}");
    assert_eq!(lines[2..], ["b,8/8 w,e2e4,pin,kept"]);
}

#[test]
fn a_themes_column_is_added_in_the_files_own_separator() {
    let input = format!("PuzzleId;FEN;Moves\na;{}\n", SMOTHERED.replace(',', ";"));
    let output = stdout(&wherefore(&["tag", "-", "--format", "csv"]).write_stdin(input).assert().success());
    assert!(output.starts_with("PuzzleId;FEN;Moves;Themes\na;"), "{output}");
    assert_contains(&output, ";a7a6 g5f7;smotheredMate ");
}

#[test]
#[ignore = "needs the test data"]
fn tags_agree_with_lichess() {
    const THEMES: &str = "fork pin skewer discoveredAttack doubleCheck deflection attraction clearance \
        interference intermezzo xRayAttack trappedPiece hangingPiece capturingDefender sacrifice quietMove \
        promotion enPassant backRankMate smotheredMate anastasiaMate arabianMate hookMate";
    let path = shared("puzzles/lichess.csv");
    let ours = objects(&wherefore(&["tag", &path, "--format", "json"]).assert().success());
    let theirs: Vec<_> = csv::Reader::from_path(&path).unwrap().records().map(Result::unwrap).collect();
    assert_eq!(ours.len(), theirs.len());
    for theme in THEMES.split_whitespace() {
        let given: HashSet<_> = (0..ours.len()).filter(|&row| has(&ours[row], theme)).collect();
        let wanted: HashSet<_> =
            (0..ours.len()).filter(|&row| theirs[row][7].split(' ').any(|tag| tag == theme)).collect();
        let f1 = 200 * given.intersection(&wanted).count() / (given.len() + wanted.len());
        assert!(f1 >= 88, "{theme} has an F1 of {f1}");
    }
}
