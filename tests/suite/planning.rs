//! Plans are made before the search, composed backwards, and say when to stop.

use serde_json::{Value, json};
use wherefore::{Options, Patterns, PatternsBuilder, Position, Reasoner, Stop};

use crate::support::{
    KNIGHT_FORK, START, WAC_001, assert_contains, objects, shared, solved, stdout, wherefore,
};

/// Nf7+ starts Philidor's legacy.
const PHILIDOR: &str = "2r4k/6pp/8/6N1/8/1Q6/5PPP/6K1 w - - 0 1";
/// Torre against Lasker, Moscow 1925, after 25...Qxh5.
const WINDMILL: &str = "r3rnk1/pb3pp1/3ppB1p/7q/1P1P4/4N1R1/P4PPP/4R1K1 w - - 0 26";
/// Wilkins's longest mate.
const LONG_MATE: &str = "2qrr1n1/3b1kp1/2pBpn1p/1p2PP2/p2P4/1BP5/P3Q1PP/4RRK1 w - - 0 1";

fn shown(fen: &str, flags: &[&str]) -> Vec<Value> {
    let run = wherefore(&["plans", "show", fen, "--format", "json"]).args(flags).assert().success();
    objects(&run)[0]["plans"].as_array().unwrap().clone()
}

fn plans(patterns: PatternsBuilder, fen: &str) -> Vec<String> {
    let plans = Reasoner::new(&patterns.build().unwrap()).plans(&fen.parse().unwrap(), &Options::default());
    plans.unwrap().iter().map(ToString::to_string).collect()
}

#[test]
fn the_proposed_plan_is_the_one_that_is_shown_with_no_search() {
    let plans = shown(WAC_001, &[]);
    assert!(plans.is_sorted_by_key(|plan| plan["cost"].as_i64()));
    assert_eq!(solved(WAC_001, &[])["proposed"], plans[0]);
    let classes = plans[0]["replies"].as_array().unwrap();
    let answer = |on: Value| &classes.iter().find(|class| class["on"] == on).unwrap()["plan"]["play"];
    assert_eq!([answer(json!(["f7g6"])), answer(json!("other"))], ["e5g6", "g6h7"]);
    assert_contains(
        &stdout(&wherefore(&["plans", "show", WAC_001]).assert().success()),
        "((Play Qg6) (Replies",
    );
}

#[test]
fn a_plan_is_not_read_off_the_proof() {
    let flags =
        ["--without=KingHunt", "--without=ForcedReplies", "--without=Combination", "--without=Material"];
    let result = solved(WAC_001, &[&flags[..], &["--goal=mate"]].concat());
    assert_contains(result["plan"].as_str().unwrap(), "(TryToMate Qh7)");
    assert_eq!((&result["proposed"]["play"], &result["proposed"]["replies"]), (&"g3g6".into(), &Value::Null));
}

#[test]
fn the_trace_tells_what_was_foreseen_and_what_was_repaired() {
    let position = "r4rk1/pp3ppp/2p5/q2bB3/4R3/bPP2QPP/P4PB1/R5K1 w - -";
    let run =
        wherefore(&["solve", position, "--trace", "--verbose", "--format=json", "--without=ForcedReplies"])
            .assert()
            .success();
    let trace: Vec<String> = serde_json::from_value(objects(&run)[0]["trace"].take()).unwrap();
    let line = |lead: &str| trace.iter().find(|line| line.trim().starts_with(lead)).unwrap().to_owned();
    assert!(line("The plan foresaw").contains("Bxe4") && !line("The plan foresaw").contains("gxf6"));
    assert_contains(&line("A new plan"), "gxf6");
}

#[test]
fn a_named_reply_may_take_a_man_that_was_not_there_yet() {
    let text = "group bootstrap
        plan Lure cost 1 {
            m in checks from queens
            play m
            on move(only(them & rooks), m.to): TryToMate(move(only(us & rooks), m.to))
        }";
    let found = plans(PatternsBuilder::default().file("a.pat", text), "3r2k1/5ppp/8/8/8/8/4QPPP/4R1K1 w - -");
    assert_eq!(found, ["((Play Qe8) (Replies ((Rxe8) (TryToMate Rxe8))))"]);
}

#[test]
fn one_rule_names_a_whole_combination() {
    let depth = |plan: &Value| std::iter::successors(Some(plan), |it| it["replies"][0].get("plan")).count();
    let opening = |flags| shown(PHILIDOR, flags).into_iter().find(|plan| plan["play"] == "g5f7").unwrap();
    assert_eq!(
        [&[][..], &["--plan-depth=2"], &["--plan-depth=1"]].map(|flags| depth(&opening(flags))),
        [4, 2, 1]
    );
    let alone = Patterns::builder().without("ForcedReplies");
    assert!(plans(alone, WINDMILL).iter().any(|plan| plan.contains("((Kh8) (TryToWin DiscoverCheck))")));
}

#[test]
fn subgoals_compose_backwards_to_any_depth_and_are_priced_as_a_whole() {
    // The rook wants the far end of its file. Whatever is in the way must step aside, and so on.
    let text = "group bootstrap
        subgoal Vacate(man: ManSq)
        plan Arrive cost 5 {
            man in us & rooks, let goal = only(ahead(man) & rank(8)), blocker in between(man, goal) & us
            play move(man, goal)
            needs Vacate(blocker)
        }
        plan Squeeze cost 7 {
            achieves Vacate(man)
            let side = only(beside(man) - file(man.file - 1)), side in us
            play move(man, side)
            otherwise: resume
            needs Vacate(side)
        }
        plan Step cost 11 {
            achieves Vacate(man)
            m in moves from man to beside(man) - file(man.file - 1)
            play m
            otherwise: resume
        }";
    let (patterns, fen) =
        (PatternsBuilder::default().file("chain.pat", text), "8/7k/8/8/QQQ5/8/8/R6K w - - 0 1");
    let mut reasoner = Reasoner::new(&patterns.build().unwrap());
    let plans = reasoner.plans(&fen.parse().unwrap(), &Options::default()).unwrap();
    let line = std::iter::successors(plans.first(), |plan| plan.branches().iter().find_map(|it| it.plan()));
    let line: Vec<_> = line.map(|plan| plan.play().to_string()).collect();
    assert_eq!(line, ["Qc4-d4", "Qb4-c4", "Qa4-b4", "Ra1-a8"]);
    // 5 + 7 + 7 + 11, and a little more as a share.
    assert_eq!(plans[0].cost(), Some(32));
}

#[test]
fn a_rule_can_read_why_a_plan_failed() {
    // Re8+ fails to Rxe8, and only that tells the second rule which man to draw away.
    let text = "group bootstrap
        plan Finish free { mate in checks, mates(mate), play mate }
        plan Invade cost 1 { check in checks from rooks, play check }
        plan Lure cost 50 {
            let reply = refutation(failed(1))
            lure in checks from queens to attacks(reply.from)
            play lure
        }
        plan Press cost 10 { take in captures from rooks, failed(1).role == rook, play take }";
    let mut reasoner = Reasoner::new(&PatternsBuilder::default().file("learn.pat", text).build().unwrap());
    let position: Position = "r5k1/5ppp/8/8/8/8/1Q3PPP/4R1K1 w - - 0 1".parse().unwrap();
    let mut tried = |depth| {
        let options = Options::default().mate_only(true).plan_depth(depth);
        reasoner.solve(&position, &options).unwrap().nodes()
    };
    assert!(tried(2) > tried(1), "Qb8+ is tried only once Re8+ has failed");
}

#[test]
fn named_weights_come_from_a_block_that_a_user_may_override() {
    let rule = "group bootstrap\nplan Any { m in moves from kings, likelier up if m.to.rank > 1, play m }\n";
    let costs = |weights: &str| {
        let patterns = PatternsBuilder::default().file("rule.pat", rule).file("weights.pat", weights).build();
        let plans =
            Reasoner::new(&patterns.unwrap()).plans(&KNIGHT_FORK.parse().unwrap(), &Options::default());
        let plans = plans.unwrap();
        [plans[0].cost().unwrap(), plans[plans.len() - 1].cost().unwrap()]
    };
    assert_eq!(costs(""), [32, 41]);
    assert_eq!(costs("weights Any { cost 90, up -20 }"), [70, 90]);
    let cheap = Patterns::builder().file("mine.pat", "weights AnyMove { cost -200 }");
    let least = |patterns: PatternsBuilder| {
        let mut reasoner = Reasoner::new(&patterns.build().unwrap());
        reasoner.plans(&START.parse().unwrap(), &Options::default()).unwrap()[0].cost()
    };
    assert!(least(cheap) < least(Patterns::builder()));
}

#[test]
fn the_new_words_are_still_free_as_names() {
    let text = "group bootstrap
        define weights = 1
        plan Old cost 1 {
            needs in moves, let expects = 3, let likelier = true, let resume = needs, let subgoal = weights
            expects - 3 < subgoal, likelier
            play needs
            otherwise: TryToWin(resume)
        }";
    assert_eq!(plans(PatternsBuilder::default().file("old.pat", text), START).len(), 20);
}

#[test]
fn the_long_mate_takes_few_expansions() {
    let result = solved(LONG_MATE, &[]);
    assert_eq!(result["claim"], json!({"kind": "mate", "moves": 10}));
    assert!(result["expanded"].as_u64() <= Some(3000), "{result}");
}

#[test]
fn a_larger_limit_costs_nothing_on_an_easy_position() {
    let mut reasoner = Reasoner::new(&Patterns::built_in());
    let mut solve = |nodes| {
        let position = "r3k2r/ppp2ppp/8/3N4/8/8/PPP2PPP/R2R2K1 w - - 0 1".parse().unwrap();
        let analysis = reasoner.solve(&position, &Options::default().nodes(nodes)).unwrap();
        let solution = analysis.solution().unwrap();
        assert!(analysis.stop() == Stop::Settled && solution.proved_at() < 100);
        (solution.claim(), analysis.nodes())
    };
    assert_eq!(solve(20_000), solve(5_000_000));
}

#[test]
fn a_built_in_rule_never_refuses_a_legal_position() {
    let result = solved("8/2K5/q7/5Q2/5Q2/2Q2Q2/q7/3q2k1 w - - 0 90", &[]);
    assert_eq!(result["claim"], json!({"kind": "mate", "moves": 2}));
}

#[test]
#[ignore = "needs ../shared"]
fn the_checker_rejects_no_proof_over_a_suite() {
    let file = shared("puzzles/lichess-harder.csv");
    let run = wherefore(&["solve", &file, "--first=600", "--nodes=1500", "--format=json"]).assert();
    let results = objects(&run);
    assert!(results.iter().filter(|result| result["status"] == "solved").count() > 500);
    assert_eq!(results.iter().find(|result| result.get("rejections").is_some()), None);
}
