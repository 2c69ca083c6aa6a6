//! What is said of a solver's move.

use serde_json::{Value, json};

use super::Server;
use crate::support::{KNIGHT_FORK, START, WAC_001, assert_contains};

/// Either the queen or the rook mates by going first.
const TWO_WAYS: &str = "3r2k1/5ppp/8/8/Q7/8/5PPP/4R1K1 w - - 0 1";

fn attempt(server: &Server, mut puzzle: Value, play: &str) -> Value {
    puzzle["move"] = play.into();
    server.answer("attempt", &puzzle)
}

#[test]
fn a_move_that_is_proved_as_good_is_accepted_and_defended() {
    let (server, puzzle) = (Server::start(&[]), json!({"fen": TWO_WAYS, "line": ["Qe8+", "Rxe8", "Rxe8#"]}));
    for (play, rest) in [("Qe8+", ["d8e8", "e1e8"]), ("Re8+", ["d8e8", "a4e8"])] {
        let answer = attempt(&server, puzzle.clone(), play);
        assert_eq!((&answer["outcome"], &answer["line"]), (&json!("right"), &json!(rest)));
    }
    assert_eq!(attempt(&server, json!({"fen": KNIGHT_FORK}), "Nc7+")["outcome"], "right");
}

#[test]
fn a_smaller_gain_is_not_the_answer_but_is_not_called_wrong() {
    let puzzle = json!({"fen": "6k1/5ppp/8/8/7n/8/5PPP/R3R1K1 w - - 0 1", "line": ["Ra8#"]});
    let greedy = json!({"fen": "6k1/5ppp/8/n7/8/8/5PPP/R3R1K1 w - - 0 1", "line": ["Re8#"]});
    let server = Server::start(&[]);
    assert_eq!(attempt(&server, puzzle, "Re8#")["outcome"], "right");
    let answer = attempt(&server, greedy, "Rxa5");
    assert_eq!((&answer["outcome"], &answer["line"]), (&json!("short"), &json!([])));
}

#[test]
fn winning_a_pawn_does_not_match_an_answer_whose_point_is_not_material() {
    // Lichess puzzle 002xh.
    let (fen, line) =
        ("2nk4/8/2PBp1n1/1pK1P1p1/1P4P1/8/8/8 b - - 2 42", ["c5b5", "h4g2", "b5a6", "g2e3", "a6b7"]);
    let puzzle = json!({"fen": fen, "moves": ["g6h4"], "line": line, "nodes": 20_000});
    assert_eq!(attempt(&Server::start(&[]), puzzle, "c7+")["outcome"], "wrong");
}

#[test]
fn another_way_to_take_back_is_as_good() {
    let fen = "3r2k1/5pp1/7p/8/8/7P/5PP1/R2NR1K1 b - - 0 1";
    let puzzle = json!({"fen": fen, "moves": ["Rxd1"], "line": ["Raxd1"]});
    assert_eq!(attempt(&Server::start(&[]), puzzle, "Rexd1")["outcome"], "right");
}

#[test]
fn a_wrong_move_is_refuted_without_giving_the_answer_away() {
    let puzzle = json!({"fen": WAC_001, "line": ["Qg6", "fxg6", "Nxg6#"], "view": true});
    let answer = attempt(&Server::start(&[]), puzzle, "Qg7+");
    assert_eq!(answer["outcome"], "wrong");
    assert_contains(answer["explanation"].as_str().unwrap(), "Kxg7");
    assert!(!answer.to_string().contains("Qg6"), "{answer}");
}

#[test]
fn where_the_task_is_to_avoid_a_move_any_good_one_will_do() {
    let moves = ["e4", "e5", "Bc4", "Nc6", "Qh5"];
    let (server, puzzle) =
        (Server::start(&[]), json!({"fen": START, "moves": moves, "line": ["g6"], "am": ["Nf6"]}));
    let outcomes =
        ["g6", "Qe7", "Nf6", "a6"].map(|play| attempt(&server, puzzle.clone(), play)["outcome"].take());
    assert_eq!(outcomes, ["right", "right", "wrong", "wrong"]);
    let avoid = json!({"fen": START, "moves": moves, "am": ["Nf6"]});
    assert_eq!(attempt(&server, avoid, "Qe7")["outcome"], "unrefuted");
}

#[test]
fn every_sample_puzzle_has_a_rating_and_can_be_played_through() {
    let server = Server::start(&[]);
    let puzzles = server.answer("puzzles", &json!({}))["puzzles"].take();
    assert!(puzzles.as_array().unwrap().len() > 90);
    for puzzle in puzzles.as_array().unwrap() {
        let request = json!({"fen": puzzle["fen"], "moves": puzzle["moves"], "line": puzzle["line"]});
        let answer = attempt(&server, request, puzzle["line"][0].as_str().unwrap());
        assert_eq!(answer["line"].as_array().unwrap()[..], puzzle["line"].as_array().unwrap()[1..]);
        assert!(puzzle["rating"].is_u64(), "{puzzle}");
    }
}
