//! The HTML, PGN, EPD, CSV and DOT that `solve` writes.

use serde_json::{Value, json};

use crate::support::{
    CHECKMATED, KNIGHT_FORK, MATE_IN_ONE, Scratch, WAC_001, assert_contains, objects, shared, stderr, stdout,
    utf8, wherefore,
};

/// An id with every character that some format gives a meaning to.
const AWKWARD: &str = r#"6k1/5ppp/8/8/8/8/8/R3K3 w - - id "=<b>&{x}; \"y\\";"#;

fn written(input: &str, flags: &[&str]) -> String {
    stdout(&wherefore(&["solve", "-"]).args(flags).write_stdin(input).assert().success())
}

#[test]
fn text_from_the_input_stays_text() {
    for flags in [&["--format", "html"][..], &["--worksheet"]] {
        assert_contains(&written(AWKWARD, flags), r"=&lt;b&gt;&amp;{x}; &quot;y\");
    }
    assert_contains(&written(AWKWARD, &["--format", "dot"]), r#"digraph "=<b>&{x}; \"y\\" {"#);
    assert_contains(&written(AWKWARD, &["--format", "csv"]), "\n\"'=<b>&{x}; \"\"y\\\",");
}

#[test]
fn no_terminal_escape_passes_in_csv_or_pgn() {
    let escapes = "\x1b[31m\u{9b}\u{202e}\x07";
    let suite = format!("{MATE_IN_ONE} id \"a{escapes}\";\n");
    let puzzles = format!("FEN,Moves,Note\n6k1/5ppp/8/7q/8/8/8/R5K1 b - - 0 1,h5h6 a1a8,a{escapes}\n");
    let game = format!(
        "[White \"a{escapes}\"]\n[Site \"https://a{escapes}\"]\n\n\
        1. e4 {{a{escapes}}} e5 ; }}{escapes}\n2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0\n"
    );
    for (call, input) in [
        ("solve --format=csv", &suite),
        ("solve --format=pgn", &suite),
        ("tag --format=csv", &suite),
        ("tag --format=csv", &puzzles),
        ("annotate --format=pgn --nodes=2000", &game),
        ("mine --format=pgn --nodes=2000", &game),
        ("mine --format=csv --nodes=2000", &game),
        ("find mateIn1 --format=pgn", &game),
    ] {
        let text = stdout(&wherefore(&[]).args(call.split(' ')).write_stdin(&**input).assert().success());
        assert_contains(&text, "a\u{fffd}[31m");
        assert!(!text.contains(['\x1b', '\u{9b}', '\u{202e}', '\x07']), "{call}: {text:?}");
    }
}

#[test]
fn pgn_is_in_export_format() {
    let games = written(&format!("{WAC_001}\n{KNIGHT_FORK}\n{CHECKMATED}\n"), &["--format", "pgn"]);
    let is_header = |line: &&str| line.starts_with('[');
    assert!(games.lines().filter(|line| !is_header(line)).all(|line| line.len() < 80), "{games}");
    let results: Vec<_> = games.lines().filter(|line| line.starts_with("[Result")).collect();
    assert_eq!(results, ["[Result \"1-0\"]", "[Result \"*\"]", "[Result \"1-0\"]"]);
    let names: Vec<_> =
        games.lines().take_while(is_header).filter_map(|line| line[1..].split(' ').next()).collect();
    assert_eq!(names.join(" "), "Event Site Date Round White Black Result Annotator FEN SetUp Themes");
}

#[test]
fn a_long_comment_is_broken_only_where_that_is_safe() {
    let comment = "a word, 5 % and [%cal Ga1a8] too ".repeat(20);
    let game = format!("1. e4 {{{comment}}} e5 *");
    let text = stdout(&wherefore(&["annotate", "--format=pgn", "--nodes=1"]).write_stdin(game).assert());
    let moves = text.split_once("\n\n").unwrap().1;
    assert!(moves.lines().all(|line| line.len() < 80 && !line.starts_with(['%', '['])), "{moves}");
    assert_eq!(moves.matches("[%cal Ga1a8]").count(), 20);
    assert_contains(&moves.replace('\n', " "), &comment);
}

#[test]
#[ignore = "needs pgn-extract and the test data"]
fn pgn_extract_has_no_warning_for_our_pgn() {
    let games = written(
        &std::fs::read_to_string(shared("suites/wac.epd")).unwrap(),
        &["--format=pgn", "--nodes=1000"],
    );
    let path = format!("{}:/usr/games", std::env::var("PATH").unwrap());
    let mut reader = assert_cmd::Command::new("pgn-extract");
    reader.env("PATH", path).args(["-r", "--quiet"]).write_stdin(games).assert().success().stderr("");
}

#[test]
fn the_page_fetches_nothing_and_accounts_for_every_record() {
    let input = format!("{WAC_001}\n8/8/8/8/8/8/8/8 w - -\n{CHECKMATED}\n");
    let page = stdout(&wherefore(&["solve", "-", "--format", "html"]).write_stdin(input).assert().code(1));
    assert_eq!(page.matches("<section class=\"card").count(), 3);
    for wanted in ["1.Qg6, mate in 2", "&lt;stdin&gt;:2: ", "The game is over: checkmate.", "</html>"] {
        assert_contains(&page, wanted);
    }
    assert!(!page.contains("://") && !page.contains("src="));
}

#[test]
fn a_worksheet_has_six_diagrams_a_sheet_and_no_hint_before_the_answers() {
    let page = written(&format!("{CHECKMATED}\n{}", format!("{MATE_IN_ONE}\n").repeat(7)), &["--worksheet"]);
    let (exercises, answers) = page.split_once("<section class=\"answers\">").unwrap();
    let sheets = exercises.split("<section class=\"sheet\">").skip(1);
    assert_eq!(sheets.map(|sheet| sheet.matches("<figure>").count()).collect::<Vec<_>>(), [6, 1]);
    assert!(!exercises.contains("Ra8") && !exercises.contains("class=\"key"));
    assert_eq!(answers.matches("<b>1.Ra8#</b>").count(), 7);
}

#[test]
fn a_worksheet_has_its_title_and_a_line_for_a_name() {
    let page = written(MATE_IN_ONE, &["--worksheet", "--title", "Week <3>"]);
    assert_contains(&page, "<h1>Week &lt;3&gt;</h1>");
    assert_contains(&page, "<span>Name</span>");
}

#[test]
fn flags_that_a_format_cannot_honour_are_refused() {
    for flags in
        [["--worksheet", "--format", "pgn"], ["--proof", "--format", "epd"], ["--title=A", "--format", "csv"]]
    {
        assert_contains(
            &stderr(&wherefore(&["solve", MATE_IN_ONE]).args(flags).assert().code(2)),
            "--format",
        );
    }
}

#[test]
fn pgn_has_the_other_defences_as_variations_and_the_move_as_an_arrow() {
    let game = written(WAC_001, &["--format", "pgn"]).replace('\n', " ");
    for wanted in ["[%cal Gg3g6", "1... fxg6", "( 1... Bf5 2. Nxf7# )", "2. Qh7# )", "2. Nxg6# 1-0"] {
        assert_contains(&game, wanted);
    }
}

#[test]
fn epd_scores_the_claim_and_never_repeats_the_inputs_key() {
    let input = format!("{WAC_001}\nrnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - bm e4;\n");
    let records = written(&input, &["--format", "epd", "--nodes", "20000"]);
    let (solved, unknown) = records.split_once('\n').unwrap();
    assert_contains(solved, " w - - bm Qg6; pv Qg6 fxg6 Nxg6#; dm 2; ce 32764;");
    assert!(
        !unknown.contains(" bm ") && unknown.contains("c0 \"Nothing was proved, so this is an opinion"),
        "{unknown}"
    );
}

#[test]
fn epd_keeps_the_operations_that_it_does_not_write_itself() {
    let others = r#"am Ra7; eco "B20"; v0 "1"; acd 12; sm Ra6; noop; source "a; b";"#;
    let comments: String = (0..10).map(|number| format!(" c{number} \"n{number}\";")).collect();
    let record =
        written(&format!("{MATE_IN_ONE} {others} ce 5; acn 987654;{comments} # last"), &["--format=epd"]);
    assert_contains(&record, &format!(r#" {others} c2 "n0"; "#));
    assert_contains(&record, r#" c8 "n6"; c9 "n7; n8; n9; # last";"#);
    assert!(!record.contains("ce 5") && !record.contains("987654"), "{record}");
}

#[test]
fn pgn_and_epd_read_back_as_the_same_solutions() {
    let input = format!("{WAC_001}\n{KNIGHT_FORK}\n{AWKWARD}\n");
    for format in ["pgn", "epd"] {
        let first = written(&input, &["--format", format]);
        let again = wherefore(&["solve", "-", "--format", "json"]).write_stdin(first).assert().success();
        let keys: Value =
            objects(&again).iter().map(|one| json!([one["expected"]["bm"], one["warnings"]])).collect();
        assert_eq!(keys, json!([[["g3g6"], []], [["d5c7"], []], [["a1a8"], []]]));
    }
}

#[test]
fn dot_has_a_box_for_each_answer() {
    let graph = written(WAC_001, &["--format", "dot"]);
    for label in ["Qg6", "Qh7#", "Nxg6#", "Nxf7#", "fxg6", "Bf5", "any other"] {
        assert_eq!(graph.matches(&format!("[label=\"{label}\"]")).count(), 1, "{label} in {graph}");
    }
    assert_eq!(graph.matches(" -> ").count(), 3);
}

#[test]
#[ignore = "needs python-chess and the test data"]
fn python_chess_reads_our_pgn_and_epd() {
    let scratch = Scratch::new();
    let chess960 = "4k3/8/8/8/8/8/r7/1K4R1 w G - 0 1";
    let odd = scratch.file("odd.epd", format!("{AWKWARD}\n{CHECKMATED}\n{chess960}\n"));
    let files = ["json", "pgn", "epd"].map(|format| {
        let file = utf8(&scratch.path(&format!("results.{format}")));
        let call =
            ["solve", &odd, &shared("suites/wac.epd"), "--nodes", "3000", "--format", format, "-o", &file];
        wherefore(&call).assert().success();
        file
    });
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/read_back.py");
    assert_cmd::Command::new("python3")
        .arg(script)
        .args(files)
        .assert()
        .success()
        .stdout("303 results agree\n");
}

#[test]
fn a_name_in_windows_1251_is_written_as_the_same_letters() {
    let game = encoding_rs::WINDOWS_1251.encode("[White \"Каспаров\"]\n\n1. e4 *\n").0;
    let run = wherefore(&["annotate", "--format=pgn", "--nodes=100"]).write_stdin(game).assert().success();
    assert_contains(&stdout(&run), "[White \"Каспаров\"]");
}
