//! Step 8: the critic agrees, objects or advises, and has an opinion where nothing is proved.

use serde_json::{Value, json};
use wherefore::input::Record;
use wherefore::report::Report;
use wherefore::{Options, Patterns, Reasoner};

use crate::support::{
    KNIGHT_FORK, START, WAC_001, after, assert_contains, solved, stderr, stdout, wherefore,
};

const SCHOLARS_THREAT: &str = "r1bqkbnr/pppp1ppp/2n5/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR b KQkq -";

fn count(result: &Value, field: &str) -> u64 {
    result[field].as_u64().unwrap()
}

#[test]
fn a_quiet_position_has_an_opinion_and_no_claim() {
    let result = solved(START, &["--nodes=2000"]);
    assert_eq!(json!([result["status"], result["move"], result["claim"]]), json!(["unknown", null, null]));
    let opinion = &result["opinion"];
    assert!(["e2e4", "d2d4", "g1f3", "c2c4"].contains(&opinion["move"].as_str().unwrap()), "{opinion}");
    assert_eq!(opinion["pv"][0], opinion["move"]);
    assert!(opinion["chance"].as_f64().unwrap().abs() < 0.15, "{opinion}");
}

#[test]
fn every_format_calls_an_opinion_one_and_epd_gives_it_no_key() {
    for format in ["text", "json", "epd", "pgn", "csv", "dot", "html"] {
        let written =
            stdout(&wherefore(&["solve", START, "--nodes=300", "--format", format]).assert().success());
        assert_contains(&written, "opinion");
        assert!(format != "epd" || !written.contains(" bm "), "{written}");
    }
}

#[test]
fn a_score_counts_opinions_apart() {
    let quiet = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -";
    let suite = format!("{quiet} am f3;\n{quiet} bm f3;\n6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Ra8;\n");
    let score = stderr(&wherefore(&["solve", "--nodes=300"]).write_stdin(suite).assert());
    assert_contains(&score, "1 right (33.3%), 0 wrong (0.0%), 2 unknown (66.7%)");
    assert_contains(&score, "unproved opinions: 1 right, 1 wrong");
}

#[test]
fn an_opinion_comes_with_the_threat() {
    assert_contains(solved(SCHOLARS_THREAT, &[])["explanation"].as_str().unwrap(), "White threatens Qxf7#.");
    let hint =
        |level| stdout(&wherefore(&["hint", SCHOLARS_THREAT, "--nodes=5000", "--level", level]).assert());
    let hints = std::collections::HashSet::from(["1", "2", "3", "4"].map(hint));
    assert_eq!(hints.len(), 4, "{hints:?}");
}

#[test]
fn both_counts_of_nodes_keep_to_the_limit_and_no_proof_is_rejected() {
    // In the last, a quiet reply stalemates the side that has just taken a rook.
    for fen in [START, KNIGHT_FORK, SCHOLARS_THREAT, "8/3R1N2/5R2/6kR/8/8/2P5/7K b - -"] {
        for nodes in [1, 30, 2_000, 20_000] {
            let result = solved(fen, &["--nodes", &nodes.to_string()]);
            assert!(
                count(&result, "nodes") <= nodes && count(&result, "critic_nodes") <= 10 * nodes,
                "{result}"
            );
            assert!(
                result["rejections"].is_null() && !(result["move"].is_null() && result["opinion"].is_null()),
                "{result}"
            );
        }
    }
}

#[test]
fn a_mate_needs_no_look_and_the_plans_can_work_alone() {
    assert_eq!(solved(WAC_001, &[])["critic_nodes"], 0);
    let alone = solved(KNIGHT_FORK, &["--no-critic"]);
    assert_eq!(json!([alone["san"], alone["critic_nodes"], alone["opinion"]]), json!(["Nc7+", 0, null]));
    assert!(count(&solved(KNIGHT_FORK, &[]), "critic_nodes") > 0);
}

#[test]
fn without_an_explanation_the_claim_and_its_proof_remain() {
    let (bare, whole) = (solved(KNIGHT_FORK, &["--no-explanation", "--proof"]), solved(KNIGHT_FORK, &[]));
    assert_eq!(
        json!([bare["move"], bare["claim"], bare["explanation"]]),
        json!([whole["move"], whole["claim"], ""])
    );
    wherefore(&["check", "-"]).write_stdin(bare.to_string()).assert().success();
}

#[test]
fn a_move_that_no_plan_puts_forward_is_proved_on_advice_and_says_so() {
    let groups = ["Material", "KingHunt", "Fallback", "ForcedReplies", "Combination"];
    let flags: Vec<_> =
        groups.iter().flat_map(|group| ["--without", group]).chain(["--nodes=5000"]).collect();
    let result = solved(KNIGHT_FORK, &flags);
    assert_eq!(json!([result["san"], result["source"]]), json!(["Nc7+", "advice"]));
    assert_eq!(solved(KNIGHT_FORK, &[])["source"], "plan");
}

#[test]
fn a_gain_that_the_critic_holds_to_be_a_mistake_is_not_claimed() {
    // Win at Chess, 2: c3 wins a pawn, and gives most of the advantage away.
    let result = solved("8/7p/5k2/5p2/p1p2P2/Pr1pPK2/1P1R3P/8 b - -", &[]);
    let answer = if result["san"].is_null() { &result["opinion"]["san"] } else { &result["san"] };
    assert!(["Rxb2", "Rb6", "Rb7", "Rb8"].contains(&answer.as_str().unwrap()), "{answer}");
}

#[test]
fn no_move_is_said_to_hold_a_lost_game() {
    let result = solved("r7/pbp1b3/1p1pk3/6q1/3R1R2/2P3PQ/PP5P/6K1 b - -", &["--nodes=20000"]);
    assert_eq!(result["status"], "unknown");
    assert_contains(result["explanation"].as_str().unwrap(), "White is winning");
}

#[test]
fn the_line_that_is_quoted_does_not_lose() {
    // Kasparov against Topalov, Wijk aan Zee 1999. After 29.Ra7 Bb7, 30.Qxf6 loses.
    let result = solved("b2r3r/4Rp1p/p4np1/1p1q4/kP6/P1Q2PPB/2P4P/1K6 w - - 0 29", &["--proof"]);
    assert!(!result["explanation"].as_str().unwrap().contains("Bb7, then 30.Qxf6"), "{result}");
    assert_ne!(result["proof"]["replies"]["a8b7"]["play"], "c3f6");
}

#[test]
fn taking_back_is_not_winning() {
    let record = Record::from(after("e4 e5 Nf3 Nc6 Bb5 a6 Bxc6"));
    let analysis =
        Reasoner::new(&Patterns::built_in()).solve(&record.position, &Options::default().nodes(5_000));
    let analysis = analysis.unwrap();
    for written in [Report::new(&record, &analysis).text(), Report::new(&record, &analysis).html("")] {
        assert!(written.contains("takes back") && !written.contains("wins 3 points"), "{written}");
    }
}

#[test]
fn a_pawn_is_not_claimed_in_a_hopeless_game_or_where_taking_it_loses_a_piece() {
    // Two positions from games.
    let hopeless = solved("6k1/4Q1p1/2pPK2p/3p2r1/PP3r2/2N5/1BP5/R4R2 b - -", &[]);
    assert_eq!(hopeless["status"], "unknown");
    assert_ne!(solved("r2q1rk1/p2nbppp/np2p3/3pP3/3N4/2P3N1/PP3PPP/R1BQ1RK1 b - -", &[])["san"], "Nxe5");
}
