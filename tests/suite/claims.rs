//! Verdicts, threats, saves, and gains that win nothing.

use serde_json::{Value, json};
use wherefore::{Claim, Options, Patterns, Position, Proof, Reasoner};

use crate::support::{START, Scratch, assert_contains, objects, shared, solved, stderr, stdout, wherefore};

const SCHOLARS_MATE: &str = "r1bqkbnr/pppp1ppp/2n5/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR b KQkq -";
const ONLY_QXE6: &str = "8/1p2R2p/3kR3/1p1q4/P7/5P2/6K1/8 b - - 3 42";
/// The Englund Gambit: Black threatens to take the rook, and Bc3 loses to a pin.
const ONLY_NC3: &str = "r1b1kbnr/pppp1ppp/2n5/4P3/8/5N2/PqPBPPPP/RN1QKB1R w KQkq - 0 6";
const EXCHANGE_SPANISH: &str = "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Bxc6 dxc6 *";

fn answer(arguments: &[&str]) -> Value {
    objects(&wherefore(arguments).args(["--format", "json"]).assert().success()).remove(0)
}

fn words(result: &Value) -> &str {
    result["explanation"].as_str().or(result["hint"].as_str()).unwrap()
}

#[test]
fn a_good_sacrifice_never_fails_whatever_the_nodes() {
    let sacrifices = [
        ("rk5r/1b3R2/pp2p2q/4P2p/B6B/4p2P/PP4P1/5Q1K w - -", "Rxb7+"),
        ("r3rnk1/pb3pp1/3pp2p/1q4BQ/1P1P4/4N1R1/P4PPP/4R1K1 w - -", "Bf6"),
    ];
    for (fen, key) in sacrifices {
        for nodes in ["50", "250", "1000", "8000"] {
            let judged = answer(&["why", fen, key, "--nodes", nodes]);
            assert_ne!(judged["verdict"], "fails", "{judged}");
        }
    }
    let short = answer(&["why", sacrifices[1].0, "Bf6", "--nodes", "250"]);
    assert_contains(words(&short), "That is an opinion");
}

#[test]
fn a_gambit_is_no_failure() {
    let gambit = answer(&["why", "1. e4 e5 2. f4", "--at", "2"]);
    assert_eq!((&gambit["verdict"], &gambit["grade"]), (&json!("unknown"), &json!("good")));
    assert_contains(words(&gambit), "though it gives up a pawn after 2...exf4");
}

#[test]
fn taking_back_is_no_win() {
    let folder = Scratch::new();
    let game = folder.file("game.pgn", EXCHANGE_SPANISH);
    for place in [&["4...dxc6"][..], &["--at", "4..."], &["dxc6", "--at", "4b"]] {
        let judged = answer(&[&["why", &game, "--nodes", "3000"], place].concat());
        assert_eq!(judged["verdict"], "unknown");
        assert!(words(&judged).starts_with("4...dxc6 takes back. "), "{judged}");
    }
    assert_contains(
        words(&answer(&["hint", &game, "--at", "4...", "--level", "2", "--nodes", "3000"])),
        "take it back",
    );
    let beyond = wherefore(&["threat", &game, "--at", "9"]).assert().code(2);
    assert_contains(&stderr(&beyond), "no move 9; its positions run from move 1 to move 5");
    assert_contains(&stderr(&wherefore(&["why", &game, "--at", "end"]).assert().code(2)), "give one as MOVE");
    assert_contains(
        &stderr(&wherefore(&["hint", &game, "--at", "soon"]).assert().code(2)),
        "12... for Black's",
    );
}

#[test]
fn a_gain_that_the_position_refutes_is_not_claimed() {
    let desperado = answer(&["why", "8/8/8/8/1k6/2p2pq1/R1R5/7K b - - 9 108", "Kc4", "--nodes", "20000"]);
    assert_ne!(desperado["verdict"], "wins", "{desperado}");
    for (fen, wrong) in [
        ("6k1/R6p/5p2/2p1pP2/1q2PnP1/2pP3P/7K/Q7 b - -", "Nxd3"),
        ("8/8/3k4/8/8/7K/6pP/4b3 b - - 1 4", "g1=B"),
        ("7k/8/6B1/7n/6P1/8/8/6K1 w - - 0 1", "gxh5"),
        ("1r1k4/p4ppp/8/8/8/8/PP3PPP/R3K3 b Q - 0 1", "Rxb2"),
    ] {
        assert_ne!(solved(fen, &[])["san"], wrong, "{fen}");
    }
    // It is the patterns that know.
    let ignorant = solved(
        "8/8/3k4/8/8/7K/6pP/4b3 b - - 1 4",
        &["--without", "Unbeatable", "--nodes", "5000", "--no-critic"],
    );
    assert_eq!(ignorant["san"], "g1=B");
}

#[test]
fn a_gain_that_only_draws_says_so() {
    assert_contains(words(&solved("6k1/8/8/7P/8/8/r1B5/5K2 w - - 1 51", &[])), "the wrong bishop");
}

#[test]
fn a_threat_comes_with_the_moves_that_meet_it() {
    let threat = answer(&["threat", SCHOLARS_MATE]);
    assert_eq!((&threat["threat"]["move"], &threat["threat"]["pv"]), (&json!("h5f7"), &json!(["h5f7"])));
    let defences: Vec<_> =
        threat["defences"].as_array().unwrap().iter().map(|it| it.as_str().unwrap()).collect();
    assert!(defences.contains(&"g7g6") && defences.contains(&"d8e7"), "{defences:?}");
    assert!(defences.iter().all(|it| ["d8e7", "d8f6", "g7g6"].contains(it)), "{defences:?}");
    assert_eq!(words(&answer(&["hint", SCHOLARS_MATE, "--nodes", "5000"])), "White threatens Qxf7#.");

    let ignored = answer(&["why", SCHOLARS_MATE, "Nf6", "--nodes", "5000"]);
    assert_eq!((&ignored["verdict"], &ignored["threat"]["met"]), (&json!("fails"), &json!(false)));
    assert_contains(words(&ignored), "ignores the threat");
    assert_contains(
        words(&answer(&["why", SCHOLARS_MATE, "g6", "--nodes", "5000"])),
        "meets the threat of Qxf7#",
    );

    let none = answer(&["threat", START, "--nodes", "2000"]);
    assert_eq!((&none["threat"], &none["defences"]), (&Value::Null, &json!([])));
    assert_contains(words(&answer(&["threat", ONLY_QXE6])), "in check");
}

#[test]
fn the_only_move_that_holds_is_a_save() {
    let save = solved(ONLY_NC3, &["--proof"]);
    assert_eq!((&save["san"], &save["claim"]["kind"]), (&json!("Nc3"), &json!("save")));
    assert_eq!(answer(&["why", ONLY_NC3, "Nc3"])["verdict"], "saves");
    assert_eq!(solved(ONLY_QXE6, &["--nodes", "10000"])["san"], "Qxe6");

    let check = |result: &Value| wherefore(&["check", "-"]).write_stdin(format!("{result}\n")).assert();
    assert_contains(&stdout(&check(&save).success()), "1 save");
    let tamper = |pointer: &str, value: Value| {
        let mut result = save.clone();
        *result.pointer_mut(pointer).unwrap() = value;
        stderr(&check(&result).code(1))
    };
    assert_contains(&tamper("/others", json!({})), "this other move is not refuted");
    assert_contains(
        &tamper("/others/d2c3/claim", json!({"kind": "material", "gain": 1})),
        "not two points worse",
    );
    assert_contains(&tamper("/others/d2c3/proof", json!({"play": "h7h6"})), "stops before the claim is met");
    assert_contains(&tamper("/claim/gain", json!(1)), "a save cannot gain");
}

#[test]
fn the_long_proof_of_a_rook_mate_shares_its_steps_and_reads_back() {
    let fen = "8/8/8/3k4/8/8/8/R5K1 w - - 0 1";
    let result = solved(fen, &["--proof"]);
    assert!(result["steps"].as_array().is_some_and(|steps| steps.len() > 10), "{}", result["claim"]);
    let check = |result: &Value| wherefore(&["check", "-"]).write_stdin(format!("{result}\n")).assert();
    check(&result).success();
    let (mut dangling, mut circle) = (result.clone(), result.clone());
    dangling["steps"] = json!([]);
    assert_contains(&stderr(&check(&dangling).code(1)), "`steps` has no such entry");
    circle["steps"][0] = json!({"see": 0});
    assert_contains(&stderr(&check(&circle).code(1)), "round in a circle");

    let position: Position = fen.parse().unwrap();
    let options = Options::default();
    let analysis = Reasoner::new(&Patterns::built_in()).solve(&position, &options).unwrap();
    let (proof, claim) = analysis.solution().map(|it| (it.proof().unwrap(), it.claim().unwrap())).unwrap();
    let read: Proof = serde_json::from_str(&serde_json::to_string(proof).unwrap()).unwrap();
    assert!(matches!(claim, Claim::Mate { .. }) && read.check(&position, claim).is_ok());
}

#[test]
fn trading_into_bare_kings_is_a_draw() {
    let result = solved("6QK/8/2k5/3r4/8/8/8/8 b - - 6 82", &[]);
    assert_eq!((&result["san"], &result["claim"]["kind"]), (&json!("Rh5+"), &json!("draw")));
}

#[test]
fn a_pawn_ending_is_played_to_queen() {
    let result = solved("8/8/1p1k4/7p/1PK5/7P/8/8 w - - 0 50", &["--no-critic"]);
    assert!(result["san"] == "Kb5" && result["claim"]["gain"].as_i64() >= Some(5), "{result}");
}

#[test]
#[ignore = "needs the tablebases"]
fn tablebases_advise_and_judge_below_the_root() {
    // Five men: taking the knight leaves a rook against a bishop, which the tables call a draw.
    let (fen, tables) = ("8/8/3k4/8/1n6/7b/8/1R2K3 w - - 0 1", shared("syzygy"));
    let flags = ["--nodes", "2000"];
    let behind = solved(fen, &[&flags[..], &["--syzygy", &tables]].concat());
    assert_eq!(behind["san"], "Rxb4", "a side that is behind still takes what draws");
    let fen = "8/8/3k4/8/1p6/7b/8/1R2K3 w - - 0 1";
    assert_eq!(solved(fen, &flags)["san"], "Rxb4");
    assert_ne!(solved(fen, &[&flags[..], &["--syzygy", &tables]].concat())["claim"]["kind"], "material");
}

#[test]
fn a_free_piece_is_not_taken_while_our_king_is_besieged() {
    // Lichess puzzle yXrjj: 34...Qxb7 loses to 35.Qg5.
    assert_eq!(solved("2r3k1/pR3ppp/5P2/3qN3/7Q/5P2/P5KP/8 b - - 0 34", &[])["san"], "Rc2+");
}
