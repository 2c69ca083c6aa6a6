//! The reasoner finds its moves by patterns, in the same way for either colour.

use shakmaty::Chess;
use wherefore::{Options, Patterns, Reasoner};

use crate::oracle::{analyse, chess, exchanged, random_positions};
use crate::support::{KNIGHT_FORK, Scratch, WAC_001, assert_contains, solved};

fn assert_edwards_reasoning(position: &Chess, translate: fn(&str) -> String) {
    let analysis = analyse(&mut Reasoner::new(&Patterns::built_in()), position, &Options::default());
    let solution = analysis.solution().unwrap();
    assert_eq!(solution.san(), translate("Qg6"));
    assert_eq!(solution.claim().unwrap().to_string(), "mate in 2");
    assert!(solution.groups().contains(&"KingHunt".to_owned()), "{:?}", solution.groups());
    for class in ["(Play Qg6)", "((fxg6) (TryToMate Nxg6))", "((Bf5) (TryToMate Nxf7))", "(TryToMate Qh7)"] {
        assert_contains(solution.plan(), &translate(class));
    }
    for instance in [
        "(AlmostMate (Move Ng6+) (ManSq (BlackPawn SqF7)))",
        "(ThreatenMateInOne (Move Qg6))",
        "(ForcedReply (Move Qg6) (Move fxg6))",
    ] {
        assert!(
            solution.instances().contains(&translate(instance)),
            "{instance}: {:#?}",
            solution.instances()
        );
    }
    assert!(analysis.expanded() <= 10, "{} nodes were expanded", analysis.expanded());
}

#[test]
fn wac_001_is_solved_as_edwards_described() {
    assert_edwards_reasoning(&chess(WAC_001), str::to_owned);
}

#[test]
fn wac_001_is_solved_alike_with_the_colours_exchanged() {
    assert_edwards_reasoning(&exchanged(&chess(WAC_001)), in_other_colours);
}

/// Notation as it reads with the colours exchanged. A digit that follows a letter is a rank.
fn in_other_colours(notation: &str) -> String {
    let flip = |(before, this): (char, char)| match this {
        '1'..='8' if before.is_ascii_alphabetic() => char::from(b'1' + b'8' - this as u8),
        _ => this,
    };
    let flipped: String = " ".chars().chain(notation.chars()).zip(notation.chars()).map(flip).collect();
    flipped.split("(White").map(|part| part.replace("(Black", "(White")).collect::<Vec<_>>().join("(Black")
}

/// Every instance at the root, with the instances and each set of squares in a fixed order.
fn all_instances(reasoner: &mut Reasoner, position: &Chess, translate: fn(&str) -> String) -> Vec<String> {
    let in_order = |argument: &str| {
        let mut words: Vec<_> = argument.split_whitespace().collect();
        if words.first() == Some(&"(Squares") {
            words.sort_unstable();
        }
        words.join(" ")
    };
    let analysis = analyse(reasoner, position, &Options::default().nodes(1).trace(true).verbose(true));
    let lines = analysis.trace().iter().filter(|line| line.trim_start().starts_with('('));
    let mut instances: Vec<String> = lines
        .map(|line| {
            translate(line).replace(')', " )").replace(" (", "|(").split(['|', ')']).map(in_order).collect()
        })
        .collect();
    instances.sort_unstable();
    instances
}

#[test]
fn exchanging_the_colours_changes_no_instance() {
    let (mut reasoner, mut compared) = (Reasoner::new(&Patterns::built_in()), 0);
    for position in random_positions(20, 11) {
        let ours = all_instances(&mut reasoner, &position, in_other_colours);
        let theirs = all_instances(&mut reasoner, &exchanged(&position), str::to_owned);
        assert_eq!(ours, theirs, "{}", crate::oracle::fen(&position));
        compared += ours.len();
    }
    assert!(compared > 1000, "only {compared} instances were compared");
}

#[test]
fn exchanging_the_colours_changes_no_claim_of_the_plans() {
    let (mut reasoner, options) =
        (Reasoner::new(&Patterns::built_in()), Options::default().nodes(300).critic(false));
    let mut brief = |position: &Chess, translate: fn(&str) -> String| {
        let analysis = analyse(&mut reasoner, position, &options);
        analysis.solution().map(|solution| (translate(&solution.san()), solution.claim()))
    };
    for position in random_positions(10, 13) {
        let (ours, theirs) =
            (brief(&position, in_other_colours), brief(&exchanged(&position), str::to_owned));
        assert_eq!(ours, theirs, "{}", crate::oracle::fen(&position));
    }
}

#[test]
fn a_users_pattern_file_solves_what_was_unknown() {
    let scratch = Scratch::new();
    let file = scratch.file(
        "ambush.pat",
        "group KingHunt\n\
         plan Ambush cost 5 {\n\
             retreat in moves from bishops to empty\n\
             retreat.to in behind(rank(retreat.from.rank))\n\
             play retreat\n\
         }\n",
    );
    // From the ChestUCI collection. Ba3 threatens nothing, so only two built-in rules have a reason for it.
    let problem = "n1N3br/2p1Bpkr/1pP2R1b/pP3Pp1/P5P1/1P1p4/p2P4/K7 w - - 0 1";
    let flags = ["--goal", "mate", "--without", "Fallback", "--without", "ProblemKey", "--nodes", "20000"];
    assert_eq!(solved(problem, &flags)["status"], "unknown");
    let result = solved(problem, &[&flags[..], &["--patterns", &file]].concat());
    assert_eq!((&result["san"], &result["claim"]["moves"]), (&"Ba3".into(), &2.into()));
}

#[test]
fn without_knowledge_or_advice_nothing_is_found() {
    let scratch = Scratch::new();
    let file = scratch.file("empty.pat", "group bootstrap\n");
    assert_eq!(solved(KNIGHT_FORK, &[])["san"], "Nc7+");
    let result = solved(KNIGHT_FORK, &["--no-built-in", "--patterns", &file, "--no-critic"]);
    assert_eq!((&result["status"], &result["stop"]), (&"unknown".into(), &"plans".into()));
}
