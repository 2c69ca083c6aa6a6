//! The calls and fields that the app's library, tree of moves and editor rest on.

use serde_json::{Value, json};

use super::Server;
use crate::support::{START, WAC_001, assert_contains};

fn column<'v>(list: &'v Value, field: &str) -> Vec<&'v Value> {
    list.as_array().unwrap().iter().map(|item| &item[field]).collect()
}

#[test]
fn a_tree_has_each_variation_beside_the_move_that_it_replaces() {
    let pgn = "[Event \"A\"]\n\n{Start} 1. e4! ({Or} 1. d4 -- 2. c4) 1... e5 {Open} *";
    let tree = Server::start(&[]).answer("tree", &json!({"pgn": pgn}));
    assert_eq!(tree["headers"], json!([["Event", "A"]]));
    assert_eq!(json!(column(&tree["nodes"], "san")), json!(["", "e4", "d4", "--", "c4", "e5"]));
    assert_eq!(json!(column(&tree["nodes"], "parent")), json!([null, 0, 0, 2, 3, 1]));
    assert_eq!(json!(column(&tree["nodes"], "comments")), json!([["Start"], [], ["Or"], [], [], ["Open"]]));
    assert_eq!(tree["nodes"][1]["glyphs"], json!([1]));
}

#[test]
fn names_are_completed_by_their_place_but_not_in_a_comment() {
    let server = Server::start(&[]);
    let names = |before: &str| {
        let answer = server.answer("complete", &json!({"before": before, "after": " }"}));
        json!(column(&answer["completions"], "name"))
    };
    assert_eq!(names("// Réti ♞\npattern P(blow: Move) { blow in moves, blow.vic"), json!(["victim"]));
    assert_eq!(names("pattern P(blow: Move) { blow in moves, blo")[0], "blow");
    assert_eq!(names("pattern P(blow: Mov"), json!(["Move"]));
    assert_eq!(names("// blo"), json!([]));
}

#[test]
fn a_view_says_who_stands_better_and_whether_that_is_proved() {
    let server = Server::start(&[]);
    let standing =
        |fen: &str| server.answer("solve", &json!({"fen": fen, "view": true}))["view"]["standing"].take();
    assert_eq!(standing(WAC_001), json!({"chance": 1.0, "words": "White mates in 2", "proved": true}));
    assert_eq!(standing("R5k1/5ppp/8/8/8/8/8/4K3 b - -")["chance"], 1.0);
    // To win a piece is not to win the game.
    let gain = standing("4k3/7p/8/8/3n4/8/7P/R3K3 b - -");
    assert!(gain["proved"] == false && gain["chance"].as_f64().unwrap() < 0.0, "{gain}");
    assert_eq!(standing(START)["proved"], false);
}

#[test]
fn a_hint_that_warns_of_a_threat_links_its_move() {
    let request = json!({"fen": START, "moves": ["e4", "e5", "Bc4", "Nc6", "Qh5"], "view": true});
    assert_contains(
        Server::start(&[]).answer("hint", &request)["view"]["html"].as_str().unwrap(),
        "Qxf7#</button>",
    );
}

#[test]
fn the_built_in_puzzles_are_legal_and_spread_over_themes_and_ratings() {
    let file = include_str!("../../../web/app/puzzles.csv");
    let puzzles: Vec<_> =
        wherefore::input::Reader::new("puzzles.csv", file.as_bytes()).records().map(Result::unwrap).collect();
    assert!(puzzles.len() >= 2_000 && puzzles.iter().all(|it| it.key.line.len() % 2 == 1));
    let rows: Vec<Vec<_>> = file.lines().skip(1).map(|row| row.split(',').collect()).collect();
    for ratings in [0..1200, 1200..1600, 1600..4000] {
        let count = rows.iter().filter(|row| ratings.contains(&row[3].parse::<u16>().unwrap())).count();
        assert!(count >= 200, "{count} rated {ratings:?}");
    }
    for theme in
        ["fork", "pin", "skewer", "discoveredAttack", "deflection", "hangingPiece", "mateIn2", "backRankMate"]
    {
        assert!(rows.iter().filter(|row| row[4].split(' ').any(|it| it == theme)).count() >= 30, "{theme}");
    }
}
