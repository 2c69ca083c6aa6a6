//! What quiet moves are for, the named endings, and a review's story, praise and accuracy.

use serde_json::{Value, json};

use crate::support::{assert_contains, objects, solved, wherefore};

const OPERA: &str = "1. e4 e5 2. Nf3 d6 3. d4 Bg4 4. dxe5 Bxf3 5. Qxf3 dxe5 6. Bc4 Nf6 7. Qb3 Qe7 8. Nc3 c6 \
    9. Bg5 b5 10. Nxb5 cxb5 11. Bxb5+ Nbd7 12. O-O-O Rd8 13. Rxd7 Rxd7 14. Rd1 Qe6 15. Bxd7+ Nxd7 \
    16. Qb8+ Nxb8 17. Rd8# 1-0";

fn why(position: &str, play: &str) -> String {
    let run = wherefore(&["why", position, play, "--nodes=10000", "--format=json"]).assert().success();
    objects(&run)[0]["explanation"].as_str().unwrap().to_owned()
}

#[test]
fn a_quiet_move_has_its_purpose() {
    let italian = "r1bqk1nr/pppp1ppp/2n5/2b1p3/2B1P3/5N2/PPPP1PPP/RNBQK2R w KQkq - 4 4";
    assert_contains(&why(italian, "O-O"), "gets the king out of the middle");
    assert_contains(&why(italian, "Nc3"), "develops the knight");
}

#[test]
fn the_named_endings_are_taught_by_name() {
    for (position, play, words) in [
        ("1K1k4/1P6/8/8/8/8/r7/2R5 w - -", "Rd1+", "Lucena position"),
        ("8/R7/8/8/3kp3/8/7r/4K3 w - -", "Ra3", "Philidor's defence"),
        ("K7/8/8/8/3Q4/8/3p4/4k3 w - -", "Qe3+", "drive the king in front of its pawn"),
        ("8/8/3b4/8/5k1p/8/4K3/8 w - -", "Kf2", "the wrong bishop"),
        ("8/8/4k3/8/8/3K4/4P3/8 w - -", "Ke4", "the opposition"),
        ("7k/8/8/p4K2/8/8/8/8 w - -", "Ke4", "the square of the pawn"),
    ] {
        assert_contains(&why(position, play), words);
    }
    let basic = solved("8/8/8/4k3/8/8/8/R3K3 w - -", &[])["explanation"].take();
    assert_contains(basic.as_str().unwrap(), "shrinks the box");
    assert!(basic.as_str().unwrap().split(' ').count() < 70, "{basic}");
}

#[test]
fn a_queen_that_is_left_to_be_taken_is_a_sacrifice() {
    // Byrne - Fischer, New York 1956.
    let game =
        "[FEN \"r3r1k1/pp3pbp/1qp3p1/2B5/2BP2b1/Q1n2N2/P4PPP/3R1K1R b - - 3 17\"]\n\n17... Be6 18. Bxb6 *";
    let run = wherefore(&["annotate", "--format=json"]).write_stdin(game).assert().success();
    let praised = objects(&run)[0]["praised"][0]["explanation"].take();
    assert_contains(praised.as_str().unwrap(), "17...Be6! looks a sound sacrifice.");
    assert_contains(praised.as_str().unwrap(), "If 18.Bxb6 takes the queen, then 18...Bxc4+");
}

#[test]
fn a_review_tells_the_story_and_praises_sacrifices_but_no_recapture() {
    let run = wherefore(&["annotate", "--format=json"]).write_stdin(OPERA).assert().success();
    let review = objects(&run).remove(0);
    let story = review["story"].as_str().unwrap();
    assert!(story.contains("turning point is 6...Nf6") && story.ends_with("mates with 17.Rd8#."), "{story}");
    let praise = |ply: usize| &review["moves"][ply]["praise"];
    assert_eq!([18, 24, 30].map(praise), [&json!("sacrifice"); 3]);
    assert_eq!([8, 9, 25].map(praise), [&Value::Null; 3]);
    let [white, black] = ["white", "black"].map(|side| review["accuracy"][side].as_f64().unwrap());
    assert!(100.0 >= white && white > 90.0 && white > black, "{white} {black}");
    assert!(!review.to_string().contains("8.Qxb7"), "after 7.Qb3 Nxe4, 8.Bxf7+ mates");
}

#[test]
fn a_drawn_ending_is_held_by_its_method() {
    for (fen, method, words) in [
        ("8/R7/8/8/3kp3/8/7r/4K3 w - -", "a7a3", "Philidor's defence"),
        ("8/8/3b4/8/5k1p/8/4K3/8 w - -", "e2f2", "the wrong bishop"),
    ] {
        let result = objects(&wherefore(&["solve", fen, "--format=json"]).assert().success()).remove(0);
        assert_eq!(result["opinion"]["move"], method, "{result}");
        assert!(result["explanation"].as_str().unwrap().contains(words), "{result}");
    }
}

#[test]
fn an_idea_of_several_moves_is_an_unproved_plan() {
    // Strategic Test Suite.
    let result = solved("r4rk1/1p2pp1p/3p1np1/q2P1P2/2P3BQ/pP5R/P1R3PP/7K w - -", &[]);
    assert_contains(
        result["explanation"].as_str().unwrap(),
        "The plan is Rhe3, with both rooks on the e-file.",
    );
    assert_eq!(result["unproved_plan"], "(Unproved (Play Re2) (Replies ((Other ()) ((Play Rhe3)))))");
}

#[test]
fn an_error_is_not_blamed_for_what_follows_the_better_move_too() {
    // Both from the Lichess 45+45 league. The knight on f7 falls after 22.Qf1 too, and Nxd5 follows 22...Re8 too.
    let knight = why("3r2k1/1b3Npp/p1q1pn2/1p6/8/1BP5/PP2QPPP/4R1K1 w - - 0 22", "f3");
    assert!(knight.starts_with("22.f3?") && !knight.contains("wins a knight"), "{knight}");
    let outpost = why("r5k1/4brpp/pNq5/3pn3/1p4PP/1P2B3/1PPQ4/2KR3R b - - 1 22", "Rb8");
    assert!(outpost.starts_with("22...Rb8") && !outpost.contains("outpost"), "{outpost}");
}

#[test]
fn what_is_only_taken_back_is_not_counted_as_won() {
    let game = "[FEN \"r2r2k1/1b3Npp/p1q1pn2/1p6/8/1BP5/PP2QPPP/3RR1K1 w - - 0 21\"]\n\n21. Rxd8+ *";
    let run =
        wherefore(&["why", "-", "Rxd8", "--at=end", "--format=json"]).write_stdin(game).assert().success();
    assert_contains(objects(&run)[0]["explanation"].as_str().unwrap(), "takes back and wins a knight");
}

#[test]
fn the_lucena_position_is_won_by_its_plan() {
    let result = solved("1K1k4/1P6/8/8/8/8/r7/2R5 w - -", &[]);
    assert_eq!([&result["san"], &result["source"]], ["Rd1+", "plan"], "{result}");
}

#[test]
fn a_line_is_vetted_though_the_search_has_used_most_of_the_nodes() {
    // Lichess puzzles pUhXV and pmcpb. The proofs play 37.Kh5 and 29.Qxc6, which win a pawn and spoil the game.
    for (fen, bad) in [
        ("8/5p2/5k1p/1p1p2p1/2pP2KP/2P5/1P3PP1/8 w - - 0 36", "37.Kh5"),
        ("r1b4r/pk1p2Rp/1pp5/8/1P3pR1/8/1PPQ1P1q/1K6 w - - 2 27", "29.Qxc6"),
    ] {
        let result = solved(fen, &[]);
        let text = result["explanation"].as_str().unwrap();
        assert!(result["claim"].is_object() && !text.contains(bad), "{text}");
    }
}

#[test]
fn the_reason_behind_a_line_is_told() {
    // Lichess puzzles mV71K, mMuFl, mJZo2 and mKnSW.
    for (fen, words) in [
        ("8/4k3/8/4P1p1/4B3/2r1n1PK/3R3P/8 b - - 1 62", "It threatens 63...Rh8+ 64.Bh7 Rxh7#"),
        ("5k2/pp4p1/2pN2rp/3nP3/5q2/1P1Q3P/P5P1/R5K1 b - - 1 30", "White gives up the queen because 32.K"),
        ("8/2p5/8/2KPk3/2P5/4p1Nn/8/8 b - - 1 41", "42.Ne2+, which 41...Ng1 prevents"),
        ("8/8/P5p1/1pk3Pp/4K2P/8/8/8 b - - 0 52", "the king is too far away to catch it"),
    ] {
        assert_contains(solved(fen, &[])["explanation"].as_str().unwrap(), words);
    }
}

#[test]
fn a_reason_that_the_board_belies_is_not_told() {
    // Lichess puzzles xpAx8, y2jYo, xxXBR and xxoMP.
    for (fen, words) in [
        ("8/1p6/p1pp3p/P2Pk1p1/1PP2p2/3K1P1P/8/8 w - - 0 36", "The h-pawn"),
        ("3r1k1r/4bpp1/p4n2/1p2p3/7p/P1PQBB2/qP6/2KR3R w - - 6 29", "cannot leave"),
        ("7k/5p1p/5p2/1Pp3r1/r1B4Q/7P/P3q1P1/3R3K w - - 5 31", "Qxg5+ can wait"),
        ("3q4/kp6/p2P4/5P2/8/PK1QP3/1B4r1/R7 b - - 2 40", "42.Kb3 Qb6+"),
    ] {
        let result = solved(fen, &[]);
        assert!(!result["explanation"].as_str().unwrap().contains(words), "{}", result["explanation"]);
    }
}

#[test]
fn an_exchange_that_is_put_off_is_neither_a_sacrifice_nor_a_gain() {
    let game = "1. e4 e5 2. Nf3 Nc6 3. d4 exd4 4. Nxd4 Qf6 5. Nxc6 Bc5 6. Qf3 Qxf3 7. gxf3 dxc6 *";
    let run = wherefore(&["annotate", "--format=json"]).write_stdin(game).assert().success();
    let review = &objects(&run)[0];
    assert_ne!(review["moves"][10]["praise"], "sacrifice");
    assert!(review["tactics"].as_array().unwrap().iter().all(|it| it["ply"] != 11), "{}", review["tactics"]);
}

#[test]
fn an_only_move_that_pins_the_attacker_says_so() {
    let fen = "r1bqk2r/pppp1ppp/3b1n2/4P3/3Q4/2N5/PPP2PPP/R1B1KB1R b KQkq - 0 7";
    assert_contains(&why(fen, "Qe7"), "The move pins the pawn on e5");
}

#[test]
fn a_piece_that_is_simply_taken_is_not_made_into_more() {
    let puzzle = "PuzzleId,FEN,Moves\n1,1br5/5kpb/p1p2p2/P2p4/3P1NPP/2n1BN2/5P2/2R3K1 b - - 3 34,h7c2 c1c2\n";
    let run = wherefore(&["explain", "--format=json"]).write_stdin(puzzle).assert().success();
    assert_contains(objects(&run)[0]["explanation"].as_str().unwrap(), "35.Rxc2 wins a bishop. ");
}
