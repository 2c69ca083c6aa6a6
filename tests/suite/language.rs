//! The limits of pattern files, each from both sides, and what a user's names may hide.

use wherefore::{Options, Patterns, PatternsBuilder, Position, Reasoner};

const BACK_RANK: &str = "3r2k1/5ppp/8/8/8/8/4QPPP/4R1K1 w - -";

/// Compiles a file alone and uses it, on a thread with the smallest usual stack.
fn run(text: String) -> Result<(), String> {
    let work = move || {
        let patterns =
            PatternsBuilder::default().file("a.pat", text).build().map_err(|error| error.to_string())?;
        let position: Position = BACK_RANK.parse().unwrap();
        let analysis = Reasoner::new(&patterns).solve(&position, &Options::default().nodes(20));
        analysis.map(drop).map_err(|error| error.to_string())
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(work).unwrap().join().unwrap()
}

#[track_caller]
fn limit(most: usize, complaint: &str, file: impl Fn(usize) -> String) {
    assert_eq!(run(file(most)), Ok(()));
    let error = run(file(most + 1)).unwrap_err();
    assert!(error.contains(complaint), "{error}");
}

fn plan(conditions: &str) -> String {
    format!("group bootstrap\nplan Try cost 1 {{\n{conditions}\nplay last\n}}\n")
}

fn numbered(count: usize, line: impl Fn(usize) -> String) -> String {
    (1..=count).map(line).collect()
}

#[test]
fn sizes() {
    limit(1 << 20, "larger than 1 MiB", |bytes| format!("//{}", "x".repeat(bytes - 2)));
    limit(4000, "more than 4000 declarations", |count| {
        numbered(count, |n| format!("define d{n}(a: Move) = a\n"))
    });
    limit(64, "more than 64 groups", |count| numbered(count - 1, |n| format!("group G{n}\n")));
    limit(8, "more than 8 parameters", |count| {
        format!("define d({}a: Move) = a", numbered(count - 1, |n| format!("a{n}: Move, ")))
    });
    limit(100, "at most 100 statements", |count| plan(&"any(us)\n".repeat(count)));
    limit(32767, "number is too large", |number| plan(&format!("need < {number}")));
    limit(400, "too long", |words| {
        let (nots, brackets) = ("not ".repeat((words - 1) % 2), (words - 1) / 2);
        plan(&format!("{nots}{}true{}", "(".repeat(brackets), ")".repeat(brackets)))
    });
}

#[test]
fn depths() {
    limit(128, "more than 128 deep", |depth| plan(&("not ".repeat(depth - 1) + "true")));
    limit(128, "more than 128 deep", |depth| {
        plan(&format!("{}true{}", "some {".repeat(depth - 1), "}".repeat(depth - 1)))
    });
    limit(128, "more than 128 deep", |depth| {
        format!("define d = {}true\n", "not ".repeat(63)) + &plan(&("not ".repeat(depth - 65) + "d"))
    });
    limit(6, "more than 6 positions ahead", |depth| {
        plan(&format!("{}true{}", "pass {".repeat(depth), "}".repeat(depth)))
    });
    limit(24, "chain of more than 24", |length| {
        let chain =
            numbered(length - 1, |n| format!("pattern P{n} {{ {}P{}() }}\n", "not ".repeat(100), n - 1));
        plan(&format!("P{}()", length - 1)) + "pattern P0 { true }\n" + &chain
    });
}

#[test]
fn what_is_far_past_a_limit_is_refused_too() {
    let openers =
        ["(", "not ", "- ", "some { ", "if ", "after ", "moves from ", "f(", "1 + ", "moves to us | "];
    for opener in openers.into_iter().chain(["if a then b else if a then b else a + ("]) {
        for count in [15, 190, 390, 20_000] {
            let closers =
                opener.matches('(').map(|_| ")").chain(opener.matches('{').map(|_| "}")).collect::<String>();
            assert!(run(plan(&format!("{}?", opener.repeat(count)))).is_err(), "{opener}");
            assert!(
                run(plan(&format!("{}x{}", opener.repeat(count), closers.repeat(count)))).is_err(),
                "{opener}"
            );
        }
    }
    let chain = numbered(3000, |n| format!("define d{n} = not d{}\n", n + 1)) + "define d3001 = true";
    assert!(run(chain).unwrap_err().contains("more than 128 deep"));
    let many = run(numbered(150, |n| format!("define d{n} = unheard_of\n"))).unwrap_err();
    assert!(many.matches("error: ").count() == 100 && many.ends_with("and 50 more"));
}

#[test]
fn a_rule_that_blows_up_is_named() {
    let doubling = |levels| {
        let levels =
            numbered(levels, |n| format!("define d{n}(x: Number) = d{0}(x) + d{0}(x + {n})\n", n - 1));
        "define d0(x: Number) = x\n".to_owned() + &levels
    };
    assert_eq!(run(doubling(8) + &plan("d8(need) > 0")), Ok(()));
    assert!(run(doubling(20) + &plan("d20(need) > 0")).unwrap_err().contains("too much code"));
    assert_eq!(run(plan("a in 1..900, b in 1..900, a + b < 0")), Ok(()));
    assert!(run(plan("a in 1..1100, b in 1..1100, a + b < 0")).unwrap_err().contains("`Try` (a.pat:2)"));
    let endless =
        "pattern Up(n: Number) { let n = 0 }\nextend pattern Up(n: Number) { Up(m), let n = m + 1 }";
    assert!(run(plan("Up(_)") + endless).unwrap_err().contains("`Up`"));
}

fn explain(file: &str, fen: &str) -> Option<String> {
    let patterns =
        Patterns::builder().file("mine.pat", file).build().unwrap_or_else(|error| panic!("{error}"));
    let analysis = Reasoner::new(&patterns).solve(&fen.parse().unwrap(), &Options::default()).unwrap();
    analysis.solution().map(|solution| solution.explanation().to_owned())
}

#[test]
fn a_users_names_change_no_built_in_rule() {
    let namesakes = "group Material
        define ring = 3
        define attacks(n: Number) = n + ring
        define us = true
        pattern MateInOne(knight: Number, flights: Number) { us, knight in 1..2, let flights = attacks(knight) }
        plan Mate cost 200 { MateInOne(_, 9), play last }";
    assert!(explain("", BACK_RANK).is_some());
    assert_eq!(explain(namesakes, BACK_RANK), explain("", BACK_RANK));
}

#[test]
fn a_replacement_does_change_it() {
    const MATE_IN_ONE: &str = "6k1/5ppp/8/8/8/8/8/R3K3 w - -";
    let remark = "pattern Remark(weight: Number) { let weight = 1, say \"It is a gift\" }";
    let idea = "idea backRankMate weight 1 { mates(played(0)), say \"It is a gift\" }";
    let text = |rule: String| explain(&format!("group Commentary\n{rule}"), MATE_IN_ONE).unwrap();
    assert!(!text(format!("replace {idea}")).contains("back rank"));
    assert!(text(format!("extend {idea}")).contains("back rank"));
    assert!(text(format!("extend {}", remark.replace("= 1,", "= 99,"))).contains("gift"));
    assert!(!text(format!("extend {remark}")).contains("gift"));
}

#[test]
fn a_range_of_ranks_or_files_is_their_union() {
    let file = "group bootstrap
        pattern Band(set: Squares) {
            let set = us & rank(2..3) & file(0..2) | them & rank(their_king.rank - 1..99) & file(our_king.file..8)
            none(rank(6..5) | file(need + 1..need))
            example \"4k3/p4p2/6p1/8/P7/1P6/P1P5/4K3 w - -\" matches (a2 b3 f7 e8)
        }";
    let patterns = PatternsBuilder::default().file("a.pat", file).build().unwrap();
    let tested = wherefore::authoring::test(&patterns, &[], &|| false).unwrap();
    assert!(tested.to_string().starts_with("1 example in 1 rule: 0 failed"), "{tested}");
    assert!(run(plan("any(rank(us..2))")).unwrap_err().contains("a number is needed"));
    assert!(
        run("define rank(n: Number) = n\n".to_owned() + &plan("rank(1..2) > 0"))
            .unwrap_err()
            .contains("a range")
    );
}

#[test]
fn a_pattern_that_is_only_for_find_draws_no_warning() {
    let warnings = |rest: &str| {
        let file = format!(
            "group Queries\npattern Outpost(man: ManSq) {{ man in us & knights & rank(5..6) }}\n{rest}"
        );
        wherefore::authoring::check(&Patterns::builder().file("a.pat", file), &["a.pat"]).warnings()
    };
    assert_eq!(warnings(""), 0);
    assert_eq!(warnings("group Material\nplan Leap cost 9 { Outpost(man), m in moves from man, play m }"), 1);
}
