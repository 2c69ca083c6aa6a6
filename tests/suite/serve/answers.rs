//! The API answers as the command line does.

use serde_json::{Value, json};

use super::{Server, untimed};
use crate::support::{CHECKMATED, KNIGHT_FORK, START, WAC_001, assert_contains, objects, solved, wherefore};

const MATE_THREATENED: &str = "r1bqkbnr/pppp1ppp/2n5/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR b KQkq - 3 3";
const GAME: &str = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. d3 *";
const KNIGHT_THEME: &str = "group Material\ntheme knightMoves weight 999 { our_move(0).role == knight }";

fn printed(arguments: &[&str], input: &str) -> Value {
    objects(&wherefore(arguments).arg("--format=json").write_stdin(input).assert().success()).remove(0)
}

#[test]
fn each_result_is_that_of_the_command() {
    let server = Server::start(&[]);
    for fen in [WAC_001, KNIGHT_FORK, START, CHECKMATED, "4k3/8/8/8/8/8/8/R3K3 w KQk - 0 1"] {
        let answer = server.answer("solve", &json!({"fen": fen, "proof": true, "nodes": 5000}));
        assert_eq!(untimed(answer), untimed(solved(fen, &["--proof", "--nodes=5000"])));
    }
    let why = server.answer("why", &json!({"fen": WAC_001, "move": "Ng6+"}));
    assert_eq!(why, printed(&["why", WAC_001, "Ng6+"], ""));
    let threat = server.answer("threat", &json!({"fen": MATE_THREATENED}));
    assert_eq!(threat, printed(&["threat", MATE_THREATENED], ""));
    let hint = server.answer("hint", &json!({"fen": WAC_001, "level": 3}));
    assert_eq!(hint, printed(&["hint", WAC_001, "--level=3"], ""));
    let mut review = printed(&["annotate"], GAME);
    review["file"] = "PGN".into();
    assert_eq!(server.answer("annotate", &json!({"pgn": GAME})), review);
}

#[test]
#[ignore = "needs stockfish"]
fn an_engine_grades_a_review_as_on_the_command_line() {
    let errors =
        |flags: &[&str]| Server::start(flags).answer("annotate", &json!({"pgn": GAME}))["errors"].take();
    let with_engine = errors(&["--engine=stockfish"]);
    assert_eq!(with_engine, printed(&["annotate", "--engine=stockfish"], GAME)["errors"]);
    assert_ne!(with_engine, errors(&[]));
}

#[test]
#[cfg(unix)]
fn an_engine_that_dies_is_started_again_and_told_of_if_it_dies_again() {
    let scratch = crate::support::Scratch::new();
    let (once, always) = (scratch.path("once"), scratch.path("always"));
    // It dies where it is told to, and otherwise plays the last move that it is asked about.
    let on_go = format!(
        "if rm {once:?} 2>/dev/null || test -e {always:?}; then exit; fi; \
        case $rest in *searchmoves*) m=${{rest##* }};; *) m=e2e4;; esac; echo info score cp 0 pv $m; echo bestmove $m"
    );
    let server = Server::start(&["--jobs=1", "--engine", &crate::engine::engine(&scratch, &on_go)]);
    let request = json!({"fen": START, "nodes": 50});
    let opinion = || server.answer("solve", &request)["opinion"]["move"].take();
    assert_eq!(opinion(), "e2e4");

    scratch.file("once", "");
    assert_eq!(opinion(), "e2e4");
    assert!(!once.exists(), "the engine was never asked");

    scratch.file("always", "");
    assert_contains(server.post("solve", &request).json()["error"].as_str().unwrap(), "has stopped");
    std::fs::remove_file(always).unwrap();
    assert_eq!(opinion(), "e2e4");
}

#[test]
fn a_position_may_be_a_place_in_a_game() {
    let server = Server::start(&[]);
    let fen = |request: Value| server.answer("position", &request)["frame"]["fen"].take();
    assert_eq!(fen(json!({"pgn": GAME, "at": "3..."})), MATE_THREATENED);
    assert_eq!(fen(json!({"pgn": GAME, "at": 3, "moves": ["Qh5"]})), MATE_THREATENED);
    assert_eq!(fen(json!({"pgn": "1. e4 e5 2. Bc4 Nc6 3. Qh5"})), MATE_THREATENED);
    let why = |request: Value| server.answer("why", &request);
    assert_eq!(why(json!({"pgn": GAME, "at": "3..."})), printed(&["why", "-", "--at=3..."], GAME));
    assert_eq!(why(json!({"pgn": GAME, "move": "3...g6"})), printed(&["why", "-", "3...g6"], GAME));
    let review = server.answer("annotate", &json!({"fen": MATE_THREATENED, "moves": ["g8f6", "Qxf7"]}));
    assert_eq!(review["errors"][0]["san"], "Nf6");
}

#[test]
fn a_client_that_asks_is_told_of_progress() {
    let request = json!({"pgn": GAME}).to_string();
    let head = "POST /api/annotate HTTP/1.0\r\nAccept: application/x-ndjson";
    let body = Server::start(&[]).call(head, request.as_bytes()).body;
    let mut lines: Vec<Value> = body.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(lines.pop().unwrap()["tactics"].is_array());
    let done: Vec<_> = lines.iter().map(|line| line["progress"]["done"].as_u64().unwrap()).collect();
    assert!(done.len() > 7 && done.is_sorted_by(|earlier, later| earlier < later), "{done:?}");
}

#[test]
fn rules_hold_for_their_own_request_only() {
    let server = Server::start(&["--jobs=1"]);
    let themes = |request: Value| server.answer("solve", &request)["themes"][0].clone();
    assert_eq!(themes(json!({"fen": KNIGHT_FORK, "rules": KNIGHT_THEME})), "knightMoves");
    assert_eq!(themes(json!({"fen": KNIGHT_FORK})), "fork");
}

#[test]
fn a_theme_is_tried_along_the_moves() {
    let server = Server::start(&[]);
    let is_match = |moves: &[&str]| {
        let request = json!({"fen": KNIGHT_FORK, "moves": moves, "rules": KNIGHT_THEME});
        server.answer("patterns", &request)["matches"][0]["is_match"].take()
    };
    assert_eq!([is_match(&["Nc7+"]), is_match(&["h3"]), is_match(&[])], [true, false, false]);
}

#[test]
fn rules_are_checked_and_matched() {
    let server = Server::start(&[]);
    let rules = server.answer("template", &json!({"name": "Mine"}))["rules"].as_str().unwrap().to_owned();
    let trial = |rules: &str| {
        server.answer("patterns", &json!({"fen": "3q3k/6pp/8/6N1/8/8/5PPP/6K1 w - -", "rules": rules}))
    };
    assert_eq!(trial(&rules)["matches"][0]["squares"], json!(["g5", "f7", "d8"]));
    assert_eq!(trial(&rules.replace("(Nf7+, d8)", "nothing"))["failures"].as_array().unwrap().len(), 1);
    assert_eq!(trial(&rules.replace("knights", "knihgts"))["notices"][0]["help"], "did you mean `knights`?");
}

#[test]
fn a_file_is_read_in_its_own_encoding_and_a_bad_game_costs_only_itself() {
    let file = b"[White \"R\xe9ti\"]\n\n1. Nf3 *\n\n[White \"?\"]\n\n1. e5 *\n";
    let contents = Server::start(&[]).call("POST /api/read HTTP/1.1", file).json();
    assert_eq!(contents["games"][0]["title"], "Réti - ?");
    assert_eq!(contents["refused"][0]["line"], 7);
    assert_contains(contents["refused"][0]["error"].as_str().unwrap(), "`e5` is not a legal move");
}

#[test]
fn a_position_lists_its_legal_moves() {
    let answer = Server::start(&[]).answer("position", &json!({"fen": START, "moves": ["e4", "f5", "Qh5+"]}));
    assert_eq!((&answer["frame"]["check"], &answer["frame"]["label"]), (&json!("e8"), &json!("2.Qh5+")));
    let legal: Vec<_> = answer["legal"].as_array().unwrap().iter().map(|frame| &frame["move"]).collect();
    assert_eq!(legal, ["g7g6"]);
}
