//! The errors that `annotate` finds.

use serde_json::{Value, json};

use crate::support::{assert_contains, objects, shared, stderr, stdout, wherefore};

/// 3...Nf6 ignores a mate, and 4.d3 misses it and loses the queen.
const OVERSIGHT: &str =
    "[White \"Ben\"]\n[Black \"Ann\"]\n\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. d3 Nxh5 0-1\n\n";

fn annotated(flags: &[&str], game: &str) -> String {
    let text = stdout(&wherefore(&["annotate"]).args(flags).write_stdin(game).assert().success());
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn errors(game: &str) -> Vec<Value> {
    let mut review = objects(&wherefore(&["annotate", "--format=json"]).write_stdin(game).assert().success());
    serde_json::from_value(review[0]["errors"].take()).unwrap()
}

fn summary(errors: &[Value]) -> Value {
    errors.iter().map(|it| json!([it["ply"], it["grade"], it["cause"]])).collect()
}

fn set_up(fen: &str, moves: &str) -> String {
    format!("[FEN \"{fen}\"]\n\n{moves} *\n")
}

/// One of the Lichess games, as text and as JSON.
fn lichess(skip: &str) -> (String, Value) {
    let run = |format| {
        let file = shared("games/lichess.pgn");
        wherefore(&["annotate", &file, "--skip", skip, "--first=1", "--format", format]).assert().success()
    };
    (stdout(&run("text")), objects(&run("json")).remove(0))
}

fn at<'a>(review: &'a Value, list: &str, ply: u64) -> Option<&'a Value> {
    review[list].as_array().unwrap().iter().find(|it| it["ply"] == ply)
}

#[test]
fn an_error_has_a_grade_a_cause_a_line_and_a_better_move() {
    let found = errors(OVERSIGHT);
    assert_eq!(summary(&found), json!([[5, "blunder", "ignores-threat"], [6, "blunder", "misses"]]));
    assert_eq!((&found[0]["side"], &found[0]["played"]), (&json!("black"), &json!("g8f6")));
    assert!(["g7g6", "d8e7", "d8f6"].contains(&found[0]["better"].as_str().unwrap()));
    assert_eq!((&found[1]["better"], &found[1]["refutation"]["san"]), (&json!("h5f7"), &json!("Nxh5")));

    let forked = errors(&set_up("q3k3/p6p/8/5N2/6P1/6KP/5P2/8 b - - 0 1", "1... Qb7 2. Nd6+ Kd7 3. Nxb7"));
    assert_eq!((&forked[0]["cause"], &forked[0]["motif"]), (&json!("allows"), &json!("fork")));
    assert_contains(forked[0]["explanation"].as_str().unwrap(), "1...Qb7?? allows 2.Nd6+, which wins");
}

#[test]
fn the_games_own_evaluations_grade_its_moves() {
    let game = |eval| format!("1. e4 {{[%eval 0.3]}} e5 {{[%eval 0.3]}} 2. a3 {{[%eval {eval}]}} *");
    for (eval, grade, glyph) in
        [("-0.4", "inaccuracy", "$6"), ("-1.0", "mistake", "$2"), ("#-9", "blunder", "$4")]
    {
        assert_eq!(summary(&errors(&game(eval))), json!([[2, grade, "unproved"]]));
        assert_contains(&annotated(&["--format=pgn"], &game(eval)), &format!("a3 {glyph}"));
    }
    assert_contains(&annotated(&[], &game("-1.0")), "lowers White's chances from 53% to 41% (an opinion)");
    assert_eq!(summary(&errors(&game("0.1"))), json!([]));
}

#[test]
fn a_tactic_in_a_decided_game_is_no_error() {
    let game = set_up("4k3/8/8/2n5/8/8/PPPPPPPP/RNBQKBNR b KQ - 0 20", "20... Nd3+");
    assert_eq!(summary(&errors(&game)), json!([]));
    let ignored = set_up("4k3/p7/8/8/8/3n3P/PPPPPPP1/RNBQ1KNR w - - 0 20", "20. a3");
    assert_contains(&annotated(&[], &ignored), "No error or tactic found");
}

#[test]
fn a_move_that_still_mates_is_no_error_and_a_slower_mate_earns_no_praise() {
    let still = set_up("8/8/2p5/2P4Q/p1k2P1P/P4N2/1PK1R3/7R w - - 0 31", "31. Ng5");
    let slower = set_up("6k1/8/6K1/8/8/8/8/Q7 w - - 0 60", "60. Kf5");
    for game in [still, slower] {
        let pgn = annotated(&["--format=pgn"], &game);
        assert!(!pgn.contains('$') && !pgn.contains("Kf5!"), "{pgn}");
        assert_eq!(summary(&errors(&game)), json!([]));
    }
}

#[test]
fn a_sacrifice_that_saves_the_game_is_no_error() {
    let game = set_up("8/8/8/8/1k6/2p2pq1/R1R5/7K b - - 9 108", "108... Kc4 109. Rxc3+ Kxc3 110. Ra3+");
    assert!(errors(&game).iter().all(|error| error["side"] == "black"), "{:?}", errors(&game));
}

#[test]
fn losing_a_rook_to_the_wrong_bishop_is_no_error_and_no_puzzle() {
    let game = set_up("6k1/8/r7/7P/8/8/2B5/5K2 b - - 0 50", "50... Ra2 51. Bb3+ Kg7 52. Bxa2");
    assert_eq!(summary(&errors(&game)), json!([]));
    assert!(!annotated(&["--format=pgn"], &game).contains("Ra2 $"));
    wherefore(&["mine", "--format=epd"]).write_stdin(game).assert().success().stdout("");
}

#[test]
fn a_chance_left_lying_is_one_remark_for_each_side() {
    let found = errors("1. e4 e5 2. Bc4 Nc6 3. Qh5 a6 4. a3 a5 5. h3 a4 6. h4 *");
    let repeats: Value = found.iter().map(|it| json!([it["ply"], it["again"]])).collect();
    assert_eq!(repeats, json!([[5, [7, 9]], [6, [8, 10]]]));
    assert_contains(found[1]["explanation"].as_str().unwrap(), "The same goes for moves 5 and 6.");
}

#[test]
fn a_players_errors_are_summed_up_by_motif_and_phase() {
    let games = OVERSIGHT.repeat(2);
    let run = wherefore(&["annotate", "--player=Ben", "--format=json"]).write_stdin(&*games).assert();
    let two = json!({"blunders": 2, "mistakes": 0, "inaccuracies": 0});
    let errors = &objects(&run)[2]["summary"]["errors"];
    assert_eq!((&errors["motifs"], &errors["phases"]), (&json!({"mateIn1": two}), &json!({"opening": two})));
    let text = annotated(&["--player=Ben"], &games);
    assert_contains(&text, "1. Missing forced mates: 2 errors");
    assert!(!text.contains("oneMove"), "{text}");
}

#[test]
fn a_players_errors_become_exercises() {
    let sheet = annotated(&["--player=Ben", "--worksheet"], OVERSIGHT);
    assert_eq!(sheet.matches("<figure").count(), 1);
    assert_contains(&sheet, "White to move and improve on 4.d3??");
    let suite = stdout(&wherefore(&["annotate", "--format=epd"]).write_stdin(OVERSIGHT).assert());
    assert_contains(suite.lines().nth(1).unwrap(), "bm Qxf7#;");
    assert_contains(
        &stderr(&wherefore(&["solve", "--nodes=2000"]).write_stdin(suite).assert().success()),
        "2 positions",
    );
}

#[test]
#[ignore = "needs the test data"]
fn a_move_that_allows_an_in_between_check_is_a_blunder() {
    let (_, review) = lichess("357");
    let error = at(&review, "errors", 32).unwrap();
    assert_eq!(json!([error["san"], error["grade"], error["cause"]]), json!(["f4", "blunder", "allows"]));
    assert_eq!(error["refutation"]["san"], "Bc5+");
}

#[test]
#[ignore = "needs the test data"]
fn a_move_that_fails_is_not_offered_as_the_way_out() {
    let (_, review) = lichess("212");
    assert_eq!(at(&review, "errors", 25).unwrap()["better"], "f7f5");
    assert_eq!(at(&review, "tactics", 26).unwrap()["avoided_by"], "f7f5");
}

#[test]
#[ignore = "needs the test data"]
fn a_move_that_keeps_the_balance_allows_nothing() {
    let (text, review) = lichess("404");
    assert_eq!(at(&review, "errors", 83), None);
    assert!(at(&review, "tactics", 84).is_none_or(|tactic| tactic["allowed_by"].is_null()));
    assert!(!text.contains("\n  42...Qxg1"), "{text}");
}

#[test]
#[ignore = "needs the test data"]
fn an_inferior_recapture_earns_no_praise() {
    let (text, review) = lichess("7");
    assert!(!text.contains("Qxc6!") && !review["tactics"].to_string().contains("18...Qxc6!"), "{text}");
    assert_contains(&text, "32.Bc7?");
}

#[test]
#[ignore = "needs the test data"]
fn a_wild_game_tells_once_of_a_chance_that_is_left_lying() {
    let (text, _) = lichess("228");
    let remarks = text.lines().filter(|line| line.get(2..3).is_some_and(|it| it.parse::<u8>().is_ok()));
    assert!((5..=40).contains(&remarks.count()), "{text}");
    assert_contains(&text, "The same goes for move");
    assert_contains(&text, "19...Ng3?? misses 19...Bxh4+");
}
