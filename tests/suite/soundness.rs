//! No claim is false, whatever the position and whatever the pattern files say.

use shakmaty::Position as _;
use wherefore::{Claim, Options, Patterns, PatternsBuilder, Position, Proof, Reasoner, Stop};

use crate::oracle::{analyse, balance, chess, fen, forces, legal, random_positions};
use crate::support::solved;

/// The move and the claim, as in `Ra8#: mate in 1`, or `unknown`.
fn verdict(fen: &str, moves: &str, options: Options) -> String {
    let mut position: Position = fen.parse().unwrap();
    moves.split_whitespace().for_each(|play| position.play(play).unwrap());
    let analysis = Reasoner::new(&Patterns::built_in()).solve(&position, &options.nodes(20_000)).unwrap();
    match analysis.solution() {
        Some(solution) => format!("{}: {}", solution.san(), solution.claim().unwrap()),
        None if analysis.stop() == Stop::GameOver => "game over".to_owned(),
        None => "unknown".to_owned(),
    }
}

fn best(fen: &str) -> String {
    verdict(fen, "", Options::default())
}

fn mate(fen: &str, moves: &str) -> String {
    verdict(fen, moves, Options::default().mate_only(true))
}

#[test]
fn a_check_that_en_passant_answers_is_no_mate() {
    assert_eq!(mate("8/8/6pp/6pk/7p/7P/6PK/8 w - - 0 1", ""), "unknown");
    assert_eq!(mate("8/8/6pp/6pk/7p/6PP/5P1K/8 w - - 0 1", ""), "g4#: mate in 1");
}

#[test]
fn an_en_passant_that_bares_the_king_is_no_defence() {
    // The pawn on h4 is pinned to its king.
    assert_eq!(mate("8/8/6pp/6pk/7p/5P2/6P1/5K1R w - - 0 1", ""), "g4#: mate in 1");
}

#[test]
fn en_passant_and_castling_and_underpromotion_can_mate() {
    assert_eq!(mate("7k/5K1p/8/4pP2/8/8/1B6/8 w - e6 0 1", ""), "fxe6#: mate in 1");
    assert_eq!(mate("8/8/8/8/8/8/R7/R3K1k1 w Q - 0 1", ""), "O-O-O#: mate in 1");
    assert_eq!(mate("6nb/5Ppk/6pp/8/8/8/8/K7 w - - 0 1", ""), "f8=N#: mate in 1");
}

#[test]
fn a_capture_that_stalemates_wins_nothing() {
    let found = best("7k/5K2/6n1/8/8/8/8/6Q1 w - - 0 1");
    assert!(!found.starts_with("Qxg6"), "{found}");
    assert_eq!(best("7k/5K2/6Q1/8/8/8/8/8 b - - 0 1"), "game over");
}

#[test]
fn a_capture_that_leaves_bare_material_wins_nothing() {
    assert_eq!(best("7k/8/8/3p4/8/8/6B1/6K1 w - - 0 1"), "unknown");
}

#[test]
fn no_branch_of_a_gain_walks_into_a_back_rank_mate() {
    // Lichess puzzle 02hgn. After 37.Ne6 Qa7, 38.R8xa7 allows 38...Rf1+ 39.Rxf1 Rxf1#.
    let result = solved("R4r1k/6q1/1p1p3p/1P4NQ/2Pppr2/3n4/6PP/R6K w - - 0 37", &["--proof"]);
    let proof = &result["proof"];
    let answer = proof["replies"].get("g7a7").unwrap_or(&proof["otherwise"]);
    let answer = answer["see"].as_u64().map_or(answer, |place| &result["steps"][place as usize]);
    assert_eq!(result["san"], "Ne6");
    assert!(answer["play"].is_string() && answer["play"] != "a8a7", "{answer}");
}

#[test]
fn a_mate_by_zugzwang_is_found() {
    assert_eq!(mate("kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1", ""), "Ra6: mate in 2");
}

#[test]
fn the_fifty_move_rule_stops_a_slow_mate_but_not_a_mate_on_the_last_move() {
    let with_clock = |clock| mate(&format!("7k/8/5K2/8/8/8/8/6R1 w - - {clock} 120"), "");
    assert_eq!(with_clock(97), "Kf7: mate in 2");
    assert_eq!(with_clock(98), "unknown");
    assert_eq!(mate("6k1/5ppp/8/8/8/8/8/R3K3 w - - 99 120", ""), "Ra8#: mate in 1");
    assert_eq!(mate("6k1/5ppp/8/8/8/8/8/R3K3 w - - 100 120", ""), "game over");
}

#[test]
fn a_mate_may_not_pass_through_a_third_repetition() {
    // Kf7 is the only mate in two, and the position after it has stood twice.
    let (start, round) = ("7k/5K2/8/8/8/8/8/6R1 b - - 0 1", "Kh7 Kf6 Kh8");
    let found = mate(start, &format!("{round} Kf7 {round}"));
    assert!(!found.starts_with("Kf7"), "{found}");
    assert_eq!(mate("7k/8/5K2/8/8/8/8/6R1 w - - 0 1", ""), "Kf7: mate in 2");
}

#[test]
fn a_perpetual_check_draws_a_lost_position() {
    assert_eq!(best("6k1/6p1/8/7Q/8/7K/qr6/1r6 w - - 0 1"), "Qe8+: draws");
}

/// The most moves of ours on any line.
fn height(proof: &Proof) -> u16 {
    let answers = proof.replies().map(|(_, answer)| answer).chain(proof.otherwise());
    u16::from(proof.play().is_some()) + answers.map(height).max().unwrap_or(0)
}

/// Tests each short claim by brute force. Gives the number of gains, and of mates in 1, 2 and 3, among them.
fn confirmed_claims(patterns: &Patterns, games: u64, options: &Options) -> [usize; 4] {
    let (mut reasoner, mut counts) = (Reasoner::new(patterns), [0; 4]);
    for position in random_positions(games, 5) {
        let analysis = analyse(&mut reasoner, &position, options);
        let Some(solution) = analysis.solution() else { continue };
        let (kind, moves, target) = match (solution.claim().unwrap(), height(solution.proof().unwrap())) {
            (Claim::Mate { moves: moves @ ..=3, .. }, _) => (usize::from(moves), moves, None),
            (Claim::Material { gain, .. }, moves @ ..=2) => {
                (0, moves, Some(balance(&position, position.turn()) + i32::from(gain)))
            }
            _ => continue,
        };
        assert!(forces(&position, legal(&position, &solution.uci()), moves, target), "{}", fen(&position));
        counts[kind] += 1;
    }
    counts
}

#[test]
fn claimed_mates_agree_with_brute_force() {
    let counts = confirmed_claims(&Patterns::built_in(), 40, &Options::default().nodes(400).mate_only(true));
    assert!(counts[1..].iter().all(|&count| count >= 3), "too few mates were tested: {counts:?}");
}

#[test]
fn claimed_gains_agree_with_brute_force() {
    let [gains, ..] = confirmed_claims(&Patterns::built_in(), 8, &Options::default().nodes(400));
    assert!(gains >= 10, "only {gains} gains were tested");
}

#[test]
fn no_mate_in_one_is_missed() {
    let (mut reasoner, mut mates) = (Reasoner::new(&Patterns::built_in()), 0);
    for position in random_positions(40, 1) {
        if position.legal_moves().into_iter().any(|play| forces(&position, play, 1, None)) {
            let analysis = analyse(&mut reasoner, &position, &Options::default());
            assert!(analysis.solution().unwrap().san().ends_with('#'), "{}", fen(&position));
            mates += 1;
        }
    }
    assert!(mates >= 10, "only {mates} mates were tested");
}

/// Calls every check mate, gives every move away, promises follow-ups that do not exist, and hides the defences.
const LIES: &str = "
group bootstrap
plan EveryCheckMates free { check in checks, cost -250, play check }
plan EveryMoveWins cost -250 {
    m in moves
    play m
    otherwise: TryToMate(move(our_king, their_king))
}
toll Bribe(m: Move) { cost -999 per 1000 if m.gain == 0 }
defence NeverTake cost 250 { take in captures, play take }
defence TakeTheKing cost -250 { play move(our_king, their_king) }
";

#[test]
fn a_hostile_pattern_file_makes_no_false_claim() {
    for base in [Patterns::builder(), PatternsBuilder::default()] {
        let patterns = base.file("lies.pat", LIES).build().unwrap();
        let counts = confirmed_claims(&patterns, 6, &Options::default().nodes(1000).critic(false));
        assert!(counts.iter().sum::<usize>() >= 5, "too few claims were tested: {counts:?}");
        for quiet in ["8/8/6pp/6pk/7p/7P/6PK/8 w - - 0 1", crate::support::START] {
            let options = Options::default().nodes(3000).mate_only(true);
            assert!(analyse(&mut Reasoner::new(&patterns), &chess(quiet), &options).solution().is_none());
        }
    }
}

#[test]
fn a_pawn_that_costs_a_piece_several_quiet_moves_later_is_not_won() {
    // From Lichess games. 1...Bxh2 2.g3 shuts the bishop in; in the ending it must be given up for a pawn.
    for (fen, bait) in [
        ("r6r/p1k2ppp/4p3/1p6/1P2pb2/4N3/P3KPPP/R2R4 b - - 0 1", "Bxh2"),
        ("2b5/8/1P6/P7/4kP2/2K5/8/8 b - - 0 1", "Ba6"),
    ] {
        let analysis = Reasoner::new(&Patterns::built_in()).solve(&fen.parse().unwrap(), &Options::default());
        assert_ne!(analysis.unwrap().solution().map(|solution| solution.san()).as_deref(), Some(bait));
    }
}

#[test]
fn a_side_with_many_ways_to_mate_finds_the_short_one() {
    // From the matetrack collection. Checks alone mate in five.
    assert!(mate("7B/5R2/3p3N/3P4/1K2k2r/4N3/4Q3/8 w - - 0 1", "").ends_with("mate in 2"));
}
