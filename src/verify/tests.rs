use shakmaty::san::San;

use super::table::Branch;
use super::uct::{Capacity, Tree};
use super::*;
use crate::board::testing::position;
use crate::lang::code::ReplyClass;
use crate::lang::rules::Aim;
use crate::matcher::FollowUp;
use crate::plan::Origin;
use crate::plan::notation;
use crate::tree::Claim;

/// Win at Chess, 1.
const WAC_001: &str = "2rr3k/pp3pp1/1nnqbN1p/3pN3/2pP4/2P3Q1/PPB4P/R4RK1 w - - 0 1";
/// Edward Lasker against Thomas, London 1912.
const KING_WALK: &str = "rn3rk1/pbppq1pp/1p2pb2/4N2Q/3PN3/3B4/PPP2PPP/R3K2R w KQ - 0 11";

fn verifier<'a>(work: &'a mut Workspace, position: &Position) -> Verifier<'a> {
    Verifier::new(work, position, &[], Allowance { nodes: 200_000, bytes: usize::MAX, interrupt: &|| false })
}

/// The last move of a line from a position.
fn last_of(start: &Position, line: &str) -> Move {
    let mut position = start.clone();
    line.split(' ').for_each(|san| position.play(san).unwrap());
    Scene::from(&position).last
}

#[test]
fn repairs_the_hole_in_edwardss_plan() {
    let start = position(WAC_001);
    let mut work = Workspace::new(&Patterns::built_in());
    let mut verifier = verifier(&mut work, &start);
    // ((Play Qg6) (Replies ((fxg6) (TryToMate Ng6)) ((Other (fxg6)) (TryToMate Qh7))))
    let taken = ReplyClass::Move(last_of(&start, "Qg6 fxg6").bits());
    verifier.work.table.follow_ups.extend([
        FollowUp { replies: taken, aim: Aim::Mate, play: last_of(&start, "Ng6") },
        FollowUp { replies: ReplyClass::Other, aim: Aim::Mate, play: last_of(&start, "Qg6 a6 Qh7") },
    ]);
    let plan =
        Branch { follow_ups: 0..2, ..Branch::new(last_of(&start, "Qg6"), Cost::FREE, Origin::Suggestion) };
    let (root, ask) = (
        verifier.go_to_root(),
        Ask { goal: Goal::mate_within(2), budget: Cost::FREE, counterplay: Cost::FREE },
    );
    let step = verifier.try_move(&root, &plan, ask, StepId::NONE).unwrap().unwrap();

    let repairs = work
        .steps
        .answers(step)
        .iter()
        .filter(|(_, answer)| matches!(work.steps[*answer].origin, Origin::Plan(_)));
    let repairs: Vec<_> = repairs.map(|&(reply, answer)| (reply, work.steps[answer].play)).collect();
    assert_eq!(repairs, [(last_of(&start, "Qg6 Bf5"), last_of(&start, "Qg6 Bf5 Nxf7"))]);
    let claim = Claim::Mate { moves: 2 };
    let proof = work.steps.export(step, claim, shakmaty::CastlingMode::Standard);
    assert_eq!(proof.check(&start, claim), Ok(()));
    assert_eq!(
        notation(start.chess(), claim, &proof),
        "((Play Qg6) (Replies ((fxg6) (TryToMate Nxg6)) ((Bf5) (TryToMate Nxf7)) ((Other (fxg6 Bf5)) (TryToMate Qh7))))"
    );
}

#[test]
fn uct_proves_a_long_mate_with_room_or_with_a_full_table_or_arena() {
    let start = position(KING_WALK);
    let mut work = Workspace::new(&Patterns::built_in());
    for (slots, arms) in [(4096, 65_536), (1, 65_536), (4096, 2), (1, 0)] {
        let (mut verifier, mut tree) = (verifier(&mut work, &start), Tree::new(Capacity { slots, arms }));
        let ask = |round: i16| Ask { goal: Goal::Mate, budget: Cost(10 * round), counterplay: Cost::FREE };
        let step = (1..40).find_map(|round| tree.search(&mut verifier, ask(round)).unwrap().ok()).unwrap();
        let claim = Claim::Mate { moves: work.steps[step].mate_in.unwrap().into() };
        assert_eq!(San::from_move(start.chess(), work.steps[step].play.to_chess()).to_string(), "Qxh7");
        let proof = work.steps.export(step, claim, shakmaty::CastlingMode::Standard);
        assert_eq!(proof.check(&start, claim), Ok(()));
    }
}
