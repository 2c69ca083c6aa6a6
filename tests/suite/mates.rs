//! The shortest mate, and mate in a given number of moves.

use serde_json::json;
use shakmaty::fen::Fen;
use shakmaty::{CastlingMode, Chess, EnPassantMode, Move, Position as _};
use wherefore::{Options, Patterns, Reasoner};

use crate::support::{START, WAC_001, assert_contains, objects, shared, solved, wherefore};

const MORPHY: &str = "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1";

fn mates_within(position: &Chess, play: Move, moves: u8) -> bool {
    let after = position.clone().play(play).unwrap();
    let is_lost = |&reply: &Move| {
        let next = after.clone().play(reply).unwrap();
        next.legal_moves().into_iter().any(|play| mates_within(&next, play, moves - 1))
    };
    after.is_checkmate() || moves > 1 && !after.is_stalemate() && after.legal_moves().iter().all(is_lost)
}

#[test]
fn the_keys_are_those_of_brute_force() {
    let starts = [
        MORPHY,
        "7k/8/5K2/8/8/8/1p6/R7 w - - 0 1",
        "4k3/2P5/4K3/5pP1/8/8/8/n7 w - f6 0 1",
        "8/8/8/8/8/5k2/6p1/4K2R b K - 0 1",
        "6k1/5p1p/8/6N1/8/8/8/4K2R w K - 0 1",
    ];
    let (mut reasoner, mut seed, mut with_keys) = (Reasoner::new(&Patterns::built_in()), 7_u64, 0);
    for start in starts.into_iter().cycle().take(15) {
        let mut position: Chess =
            start.parse::<Fen>().unwrap().into_position(CastlingMode::Standard).unwrap();
        for ply in 0..8 {
            let (legal, moves) = (position.legal_moves(), if ply % 4 == 0 { 3 } else { 2 });
            if position.is_game_over() {
                break;
            }
            let fen = Fen::from_position(&position, EnPassantMode::Legal).to_string();
            let analysis = reasoner
                .solve(&fen.parse().unwrap(), &Options::default().nodes(1 << 30).mate_in(moves))
                .unwrap();
            let wanted: Vec<_> = legal.iter().filter(|&&play| mates_within(&position, play, moves)).collect();
            let keys = analysis.keys().unwrap();
            assert!(keys.len() == wanted.len() && wanted.iter().all(|key| keys.contains(key)), "{fen}");
            assert_eq!(
                analysis.solution().map(|it| it.is_shortest()),
                (!keys.is_empty()).then_some(true),
                "{fen}"
            );
            with_keys += usize::from(!keys.is_empty());
            seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            position.play_unchecked(legal[(seed >> 33) as usize % legal.len()]);
        }
    }
    assert!(with_keys >= 8, "{with_keys}");
}

#[test]
fn keys_are_empty_where_there_is_no_mate_and_absent_where_the_limit_comes_first() {
    assert_eq!(solved(MORPHY, &["--mate-in", "2"])["keys"], json!(["a1a6"]));
    assert_eq!(solved(MORPHY, &["--mate-in", "1"])["keys"], json!([]));
    assert!(solved(START, &["--mate-in", "5", "--nodes", "500"]).get("keys").is_none());
    // No rule is needed for that.
    assert_eq!(
        solved(MORPHY, &["--mate-in", "2", "--without", "Fallback", "--without", "KingHunt"])["san"],
        "Ra6"
    );
}

#[test]
fn a_mate_is_shortest_only_once_the_shorter_ones_are_ruled_out() {
    let shortest = solved(WAC_001, &["--goal", "shortest-mate"]);
    assert_eq!(shortest["claim"], json!({"kind": "mate", "moves": 2, "shortest": true}));
    let long =
        solved("2qrr1n1/3b1kp1/2pBpn1p/1p2PP2/p2P4/1BP5/P3Q1PP/4RRK1 w - -", &["--goal", "shortest-mate"]);
    assert_eq!(long["claim"], json!({"kind": "mate", "moves": 10}));
}

#[test]
fn the_fifty_move_rule_cuts_a_mate_short() {
    let keys = |clock: u8| {
        solved(&format!("7k/8/5K2/8/8/8/8/R7 w - - {clock} 90"), &["--mate-in", "2"])["keys"].clone()
    };
    assert_eq!((keys(97).as_array().unwrap().len(), keys(98)), (2, json!([])));
}

#[test]
fn a_problem_is_told_with_its_zugzwang_and_its_tries() {
    let result = solved(MORPHY, &["--mate-in", "2"]);
    let text = result["explanation"].as_str().unwrap();
    assert_contains(text, "zugzwang");
    assert_contains(text, "? fails only to 1...a6.");
}

#[test]
fn audit_finds_a_quiet_cook_and_a_short_mate() {
    let faults = |record: &str| crate::support::stdout(&wherefore(&["audit", record]).assert().code(1));
    assert_contains(&faults("7k/8/5K2/8/8/8/8/R7 w - - bm Kg6; dm 2;"), "Kf7");
    assert_contains(&faults("kbK5/pp6/1P6/8/8/8/8/R7 w - - bm Ra6; dm 3;"), "shorter mate");
}

#[test]
fn a_long_way_round_is_shortened_without_any_flag() {
    assert_eq!(solved("8/8/2p5/2P4Q/p1k2P1P/P4N2/1PK1R3/7R w - - 0 31", &[])["claim"]["moves"], 4);
}

#[test]
#[ignore = "needs the suites"]
fn composed_problems_get_their_stated_length() {
    let flags = ["--goal", "shortest-mate", "--nodes", "6000000", "--first", "60", "--format", "json"];
    for result in
        objects(&wherefore(&["solve", &shared("suites/problems.epd")]).args(flags).assert().success())
    {
        assert_eq!(
            result["claim"],
            json!({"kind": "mate", "moves": result["expected"]["dm"], "shortest": true})
        );
    }
}
