use super::attack::NO_HINTS;
use super::tree::{IndexRange, Try};
use super::verifier::Query;
use super::*;
use crate::board::testing::{chess, playout, position};
use crate::board::{Move, Position};
use crate::lang::code::ReplyClass;
use crate::lang::rules::Aim;
use crate::matcher::{FollowUp, Patterns, Scene};
use crate::plan::{Origin, notation};
use crate::tree::{Claim, Cost, Goal};

/// Win at Chess, 1.
const WAC_001: &str = "2rr3k/pp3pp1/1nnqbN1p/3pN3/2pP4/2P3Q1/PPB4P/R4RK1 w - - 0 1";
/// Edward Lasker against Thomas, London 1912.
const KING_WALK: &str = "rn3rk1/pbppq1pp/1p2pb2/4N2Q/3PN3/3B4/PPP2PPP/R3K2R w KQ - 0 11";

fn verifier<'a>(work: &'a mut Workspace, position: &Position, nodes: u64, bytes: usize) -> Verifier<'a> {
    Verifier::new(work, position, &[], Allowance { nodes, bytes, interrupt: &|| false })
}

/// The last move of a line from a position.
fn last_of(start: &Position, line: &str) -> Move {
    let mut position = start.clone();
    line.split(' ').for_each(|san| position.play(san).unwrap());
    Scene::from(&position).last
}

#[test]
fn repairs_the_hole_in_edwardss_plan() {
    let (start, patterns) = (position(WAC_001), Patterns::built_in());
    let mut work = Workspace::new(&patterns);
    let mut verifier = verifier(&mut work, &start, 1000, usize::MAX);
    // ((Play Qg6) (Replies ((fxg6) (TryToMate Ng6)) ((Other (fxg6)) (TryToMate Qh7))))
    let (rule, owner) = patterns.0.book.rules().find(|(_, rule)| rule.name == "DeflectGuard").unwrap();
    let follow_up = |replies, play| FollowUp {
        replies,
        aim: Aim::Mate,
        play,
        plans: None,
        rule,
        price: owner.follow_ups[0].price,
        doubt: Cost::FREE,
        depth: 0,
    };
    verifier.work.tree.follow_ups.extend([
        follow_up(ReplyClass::Move(last_of(&start, "Qg6 fxg6").bits()), last_of(&start, "Ng6")),
        follow_up(ReplyClass::Other, last_of(&start, "Qg6 a6 Qh7")),
    ]);
    let plan = Try::new(last_of(&start, "Qg6"), Cost::FREE, Origin::Suggestion);
    let query = Query { goal: Goal::mate_within(2), budget: Cost::FREE, counterplay: Cost::FREE };
    let step = verifier.at_root(query.goal, |verifier, root| {
        let index = verifier.work.tree.try_for(root, Try { follow_ups: IndexRange::new(0, 2), ..plan });
        verifier.pursue(root, index, query)
    });
    let step = step.unwrap().unwrap();

    let answer = |line| {
        let (_, answer) = work.steps.answers(step).iter().find(|it| it.0 == last_of(&start, line)).unwrap();
        work.steps[*answer].play
    };
    assert_eq!(answer("Qg6 fxg6"), last_of(&start, "Qg6 fxg6 Nxg6"));
    assert_eq!(answer("Qg6 Bf5"), last_of(&start, "Qg6 Bf5 Nxf7"));
    let claim = Claim::Mate { moves: 2 };
    let proof = work.steps.export(step, claim, shakmaty::CastlingMode::Standard);
    assert_eq!(proof.check(&start, claim), Ok(()));
    assert_eq!(
        notation(start.chess(), claim, &proof),
        "((Play Qg6) (Replies ((fxg6) (TryToMate Nxg6)) ((Bf5) (TryToMate Nxf7)) ((Other (fxg6 Bf5)) (TryToMate Qh7))))"
    );
}

#[test]
fn answering_by_class_saves_nodes() {
    let (start, mut work) = (position(WAC_001), Workspace::new(&Patterns::built_in()));
    let mut nodes = |trusts_classes| {
        let mut verifier = Verifier { trusts_classes, ..verifier(&mut work, &start, 1000, usize::MAX) };
        let query = Query { goal: Goal::Mate, budget: Cost(5), counterplay: Cost::FREE };
        verifier
            .at_root(query.goal, |verifier, root| verifier.attack(root, query, NO_HINTS))
            .unwrap()
            .unwrap();
        verifier.nodes
    };
    let (by_class, one_by_one) = (nodes(true), nodes(false));
    assert!(2 * by_class < one_by_one, "{by_class} against {one_by_one}");
}

#[test]
fn a_hole_in_a_class_is_counted_and_repaired() {
    let (start, mut work) = (position(WAC_001), Workspace::new(&Patterns::built_in()));
    let mut search =
        RootSearch::new(verifier(&mut work, &start, 10_000, usize::MAX), false, true, Scheduler::Deepen);
    search.run().unwrap();
    // Put 1...Bf5 in the class Other, where 2.Qh7 is no mate.
    let (step, hole) = (search.findings.last().unwrap().step, last_of(&start, "Qg6 Bf5"));
    let steps = &mut search.verifier.work.steps;
    let steps::Step { from, play, origin, threat, zone, .. } = steps[step];
    let answers =
        steps.answers(step).iter().map(|&(reply, it)| (reply, if reply == hole { threat } else { it }));
    let answers: Vec<_> = answers.collect();
    let holed =
        steps.add(steps::Making { from, play, origin, in_hand: None, threat, zone }, answers.into_iter());
    search.findings.last_mut().unwrap().step = holed;

    let before = search.verifier.nodes;
    let super::Committed { finding, proof, .. } = search.commit_any(&start).unwrap();
    assert_eq!((finding.claim, search.rejections), (Claim::Mate { moves: 2 }, 0));
    assert!(finding.step != holed && search.verifier.nodes > before);
    assert_eq!(proof.check(&start, finding.claim), Ok(()));
}

#[test]
fn a_spent_slice_ends_only_its_own_work() {
    let (start, mut work) = (position(KING_WALK), Workspace::new(&Patterns::built_in()));
    let mut search =
        RootSearch::new(verifier(&mut work, &start, 25, usize::MAX), true, true, Scheduler::Deepen);
    assert_eq!(search.slice(10, RootSearch::run), Ok(None));
    assert_eq!(
        search.slice(10, |search| search.slice(30, RootSearch::run).map(|_| panic!("it goes on"))),
        Ok(None::<()>)
    );
    assert_eq!(search.verifier.nodes, 20);
    assert_eq!(search.slice(1_000, RootSearch::run), Err(Halt::Nodes));
}

#[test]
fn a_full_tree_is_thinned_and_the_search_goes_on() {
    let (start, mut work) = (position(KING_WALK), Workspace::new(&Patterns::built_in()));
    for scheduler in [Scheduler::Deepen, Scheduler::Uct] {
        for bytes in [usize::MAX, 40_000] {
            let mut search =
                RootSearch::new(verifier(&mut work, &start, 100_000, bytes), true, true, scheduler);
            assert_eq!(search.run(), Ok(()));
            let finding = search.commit_any(&start).unwrap().finding;
            assert!(matches!(finding.claim, Claim::Mate { .. }) && search.rejections == 0);
            let (nodes, kept) = (search.verifier.nodes, search.verifier.work.tree.entries().count() as u64);
            assert_eq!(work.steps[finding.step].play, last_of(&start, "Qxh7"));
            assert!(bytes == usize::MAX || 2 * kept < nodes, "{kept} of {nodes} nodes were kept");
        }
    }
}

#[test]
fn the_checker_rejects_no_proof_of_a_search_of_every_reply() {
    let (mut work, mut proofs) = (Workspace::new(&Patterns::built_in()), 0);
    for (seed, start) in (0..12).zip([WAC_001, KING_WALK].iter().cycle()) {
        for chess in playout(chess(start), seed, 60).into_iter().step_by(6) {
            let start = Position::new(chess);
            let verifier = Verifier { trusts_classes: false, ..verifier(&mut work, &start, 400, usize::MAX) };
            if verifier.root.board.can_move() {
                let mut search = RootSearch::new(verifier, false, true, Scheduler::Deepen);
                let _ = search.run();
                proofs += u32::from(search.commit_any(&start).is_some());
                assert_eq!(search.rejections, 0, "{start}");
            }
        }
    }
    assert!(proofs > 40, "only {proofs} proofs");
}
