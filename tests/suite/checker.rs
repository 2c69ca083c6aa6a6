//! The proof checker: each cause of a flaw, its limits, and proofs that were tampered with.

use serde_json::{Value, json};
use shakmaty::{Chess, Position as _, Rank, Role};
use wherefore::{Claim, Options, Patterns, Position, Proof, Reasoner};

use crate::oracle::{after, analyse, chess, fen, forces, legal, random_positions, uci};
use crate::support::{KNIGHT_FORK, MATE_IN_ONE, WAC_001, assert_contains};

const SOUND: &str = "sound";

fn check_in(position: &Position, claim: &Value, proof: &Value) -> String {
    let proof: Proof = serde_json::from_str(&proof.to_string()).unwrap();
    let checked = proof.check(position, serde_json::from_value(claim.clone()).unwrap());
    checked.map_or_else(|flaw| flaw.to_string(), |()| SOUND.to_owned())
}

fn check(fen: &str, claim: &Value, proof: &Value) -> String {
    check_in(&fen.parse().unwrap(), claim, proof)
}

fn mate(moves: u16) -> Value {
    json!({"kind": "mate", "moves": moves})
}

fn gain(points: i16) -> Value {
    json!({"kind": "material", "gain": points})
}

fn play(uci: &str) -> Value {
    json!({"play": uci})
}

fn wac_001() -> Value {
    json!({"play": "g3g6", "replies": {"f7g6": play("e5g6"), "e6f5": play("e5f7")}, "otherwise": play("g6h7")})
}

#[test]
fn a_mate_holds_only_within_the_claimed_number_of_moves() {
    assert_eq!(check(WAC_001, &mate(2), &wac_001()), SOUND);
    assert_eq!(check(WAC_001, &mate(3), &wac_001()), SOUND);
    let too_slow = "there is no mate within the claimed number of moves";
    assert_eq!(check(WAC_001, &mate(1), &wac_001()), format!("after Qg6: {too_slow}"));
    assert_eq!(check(MATE_IN_ONE, &mate(0), &play("a1a8")), format!("after Ra8#: {too_slow}"));
}

#[test]
fn the_hole_in_edwards_plan_is_named() {
    let proof = json!({"play": "g3g6", "replies": {"f7g6": play("e5g6")}, "otherwise": play("g6h7")});
    assert!(check(WAC_001, &mate(2), &proof).starts_with("after Qg6 Bf5 Qh7+: "));
}

#[test]
fn a_gain_holds_only_up_to_what_is_won() {
    let proof = json!({"play": "d5c7", "otherwise": play("c7a8")});
    assert_eq!(check(KNIGHT_FORK, &gain(5), &proof), SOUND);
    assert_contains(&check(KNIGHT_FORK, &gain(6), &proof), "the proof stops before the claim is met");
    assert_eq!(check(KNIGHT_FORK, &gain(0), &proof), "at the start: the claim gains nothing");
}

#[test]
fn a_gain_that_is_taken_straight_back_is_none() {
    let flaw = check("4k3/4p3/3p4/8/8/8/8/3RK3 w - - 0 1", &gain(1), &play("d1d6"));
    assert_eq!(flaw, "after Rxd6 exd6: the proof stops before the claim is met");
}

#[test]
fn an_empty_proof_and_a_tablebase_claim_prove_nothing() {
    assert_eq!(
        check(MATE_IN_ONE, &mate(1), &json!({})),
        "at the start: the proof stops before the claim is met"
    );
    let claim = json!({"kind": "tablebase", "result": "win"});
    assert_contains(&check(MATE_IN_ONE, &claim, &play("a1a8")), "has no proof to replay");
}

#[test]
fn illegal_moves_and_replies_are_flaws() {
    assert_eq!(check(MATE_IN_ONE, &mate(1), &play("a1b8")), "at the start: a1b8 is not legal");
    assert_eq!(check(MATE_IN_ONE, &mate(1), &play("0000")), "at the start: 0000 is not legal");
    let mut proof = wac_001();
    proof["replies"]["h8h7"] = play("g6h7");
    assert_eq!(check(WAC_001, &mate(2), &proof), "after Qg6: h8h7 is not legal");
}

#[test]
fn being_mated_is_a_flaw_whatever_was_won() {
    let flaw = check("3r2k1/5ppp/8/8/q7/8/5PPP/R2R2K1 w - - 0 1", &gain(1), &play("a1a4"));
    assert_eq!(flaw, "after Rxa4 Rxd1#: the claiming side is mated");
}

#[test]
fn each_kind_of_draw_spoils_a_win_and_proves_a_draw() {
    let stalemate = ("7k/5K2/6n1/8/8/8/8/6Q1 w - - 0 1", "g1g6");
    let bare_material = ("7k/8/8/3p4/8/8/6B1/6K1 w - - 0 1", "g2d5");
    let fifty_moves = ("7k/8/5K2/8/8/8/8/6R1 w - - 99 120", "f6f7");
    for (fen, first) in [stalemate, bare_material, fifty_moves] {
        assert_contains(&check(fen, &gain(1), &play(first)), "the game is drawn");
        assert_eq!(check(fen, &json!({"kind": "draw"}), &play(first)), SOUND);
    }
}

#[test]
fn the_third_repetition_spoils_a_mate_and_the_second_does_not() {
    let proof = json!({"play": "f6f7", "otherwise": play("g1h1")});
    let mut position: Position = "7k/8/5K2/8/8/8/8/6R1 w - - 0 1".parse().unwrap();
    for expected in [SOUND, "after Kf7: the game is drawn"] {
        ["Kf7", "Kh7", "Kf6", "Kh8"].iter().for_each(|san| position.play(san).unwrap());
        assert_eq!(check_in(&position, &mate(2), &proof), expected);
    }
}

#[test]
fn an_unplayable_en_passant_does_not_hide_a_repetition() {
    let mut position: Position = "4r1k1/3p4/8/4P3/8/8/8/4K1N1 b - - 0 1".parse().unwrap();
    "d5 Nf3 Kh8 Ng1 Kg8 Nf3 Kh8 Ng1".split(' ').for_each(|san| position.play(san).unwrap());
    assert_eq!(check_in(&position, &gain(1), &play("h8g8")), "after Kg8: the game is drawn");
}

#[test]
fn en_passant_is_among_the_defences() {
    let flaw = check("8/8/6pp/6pk/7p/7P/6PK/8 w - - 0 1", &mate(2), &play("g2g4"));
    assert_eq!(flaw, "after g4+ hxg3+: the proof stops before the claim is met");
}

/// White takes a pawn, then makes waiting moves while Black's king has one move each time.
fn long_proof(start: &Chess, moves: usize) -> Value {
    let (mut position, mut seen, mut line) = (start.clone(), Vec::new(), Vec::new());
    while line.len() < moves {
        let role = if position.halfmoves() < 90 { Role::Rook } else { Role::Pawn };
        let is_fresh = |play| !seen.contains(&after(&position, play));
        let waits = position
            .legal_moves()
            .into_iter()
            .filter(|play| play.role() == role && play.to().rank() < Rank::Sixth);
        let play = waits.filter(|&play| is_fresh(play)).max_by_key(|play| play.is_capture()).unwrap();
        position.play_unchecked(play);
        seen.push(position.clone());
        position.play_unchecked(position.legal_moves()[0]);
        line.push(uci(play));
    }
    line.iter().rev().fold(json!({}), |rest, play| json!({"play": play, "otherwise": rest}))
}

#[test]
fn a_line_may_have_200_plies_and_no_more() {
    let fen = "k7/3K4/PP6/8/8/7p/6PR/8 w - - 0 1";
    let check = |moves| {
        let proof: Proof = serde_json::from_value(long_proof(&chess(fen), moves)).unwrap();
        proof.check(&fen.parse().unwrap(), serde_json::from_value(gain(1)).unwrap())
    };
    assert_eq!(check(100), Ok(()));
    assert_contains(&check(101).unwrap_err().to_string(), "over the limit of 200 plies");
}

/// The same proof with every reply listed, so that none is answered by default.
fn spelled_out(position: &Chess, proof: &Proof) -> Value {
    let first = proof.play().unwrap();
    let next = after(position, legal(position, &first));
    let answer = |reply| {
        let listed = proof.replies().find(|(listed, _)| *listed == uci(reply)).map(|(_, answer)| answer);
        (uci(reply), spelled_out(&after(&next, reply), listed.or(proof.otherwise()).unwrap()))
    };
    json!({"play": first, "replies": next.legal_moves().into_iter().map(answer).collect::<Value>()})
}

/// Each step of a spelled-out proof: its JSON pointer, its position, and the moves that it has left.
fn steps(pointer: String, position: Chess, step: &Value, moves: u16) -> Vec<(String, Chess, u16)> {
    let next = after(&position, legal(&position, step["play"].as_str().unwrap()));
    let below = step["replies"].as_object().unwrap().iter().flat_map(|(reply, answer)| {
        steps(format!("{pointer}/replies/{reply}"), after(&next, legal(&next, reply)), answer, moves - 1)
    });
    below.collect::<Vec<_>>().into_iter().chain([(pointer, position, moves)]).collect()
}

#[test]
fn a_proof_with_a_reply_removed_or_a_move_changed_is_rejected() {
    let (mut reasoner, options) = (Reasoner::new(&Patterns::built_in()), Options::default().nodes(200));
    let (options, mut tampered) = (options.mate_only(true), 0);
    for position in random_positions(40, 5).into_iter().chain([chess(WAC_001)]) {
        let analysis = analyse(&mut reasoner, &position, &options);
        let Some(solution) = analysis.solution() else { continue };
        let Some(Claim::Mate { moves: moves @ 2..=3, .. }) = solution.claim() else { continue };
        let (proof, fen) = (spelled_out(&position, solution.proof().unwrap()), fen(&position));
        assert_eq!(check(&fen, &mate(moves), &proof), SOUND);
        for (pointer, here, left) in steps(String::new(), position, &proof, moves).into_iter().rev().take(40)
        {
            let mut assert_rejected = |pointer: &str, tamper: &dyn Fn(&mut Value)| {
                let mut proof = proof.clone();
                tamper(proof.pointer_mut(pointer).unwrap());
                assert_ne!(check(&fen, &mate(moves), &proof), SOUND, "{fen} {proof}");
                tampered += 1;
            };
            if let Some((replies, reply)) = pointer.rsplit_once('/') {
                assert_rejected(replies, &|replies| drop(replies.as_object_mut().unwrap().remove(reply)));
            }
            if let Some(other) =
                here.legal_moves().into_iter().find(|&other| !forces(&here, other, left, None))
            {
                assert_rejected(&pointer, &|step| step["play"] = uci(other).into());
            }
        }
    }
    assert!(tampered >= 100, "only {tampered} proofs were tampered with");
}

#[test]
fn a_tree_is_read_and_then_written_with_its_inner_steps_in_a_list() {
    let inner = json!({"play": "a2a3", "otherwise": play("a3a4")});
    let proof: Proof = serde_json::from_value(json!({"play": "a1a2", "otherwise": inner})).unwrap();
    let written = serde_json::to_value(&proof).unwrap();
    assert_eq!(written, json!({"play": "a1a2", "otherwise": {"see": 0}, "steps": [inner]}));
    assert_eq!(serde_json::from_value::<Proof>(written).unwrap(), proof);
}
