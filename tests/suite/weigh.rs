//! `wherefore patterns weigh`.

use assert_cmd::assert::Assert;
use serde_json::{Value, json};

use crate::support::{KNIGHT_FORK, Scratch, assert_contains, objects, stderr, stdout, wherefore};

const BASE: &str = "group bootstrap
define spoils = them - kings
plan Mate free { m in checks, mates(m), play m }
";
const TAKE: &str = "group bootstrap
pattern Prey(man: ManSq) { man in spoils }
plan Take cost 5 { Prey(man), m in captures to man, play m }
plan Castle cost 5 { m in moves, m.castles, play m }
";

/// A folder with `base.pat`, `take.pat`, and so many puzzles in which a rook takes a loose knight.
fn folder(puzzles: usize) -> Scratch {
    let ranks = ["n6R", "1n5R", "2n4R", "3n3R", "4n2R", "5n1R"].into_iter().zip('a'..).take(puzzles);
    let line = |(rank, file)| format!("8/kp6/8/8/{rank}/8/6PP/7K w - - bm Rx{file}4; id \"{file}\";\n");
    let scratch = Scratch::new();
    scratch.file("a.epd", ranks.map(line).collect::<String>());
    scratch.file("base.pat", BASE);
    scratch.file("take.pat", TAKE);
    scratch
}

fn weigh(scratch: &Scratch, subject: &str, flags: &[&str]) -> Assert {
    let arguments =
        ["patterns", "weigh", subject, "a.epd", "--nodes=200", "--no-built-in", "--patterns=base.pat"];
    wherefore(&arguments).args(flags).current_dir(scratch.path("")).assert()
}

fn summary(scratch: &Scratch, subject: &str, flags: &[&str]) -> Value {
    let run = weigh(scratch, subject, &[flags, &["--format=json"]].concat()).success();
    objects(&run).pop().unwrap()["summary"].take()
}

#[test]
fn six_gains_are_more_than_noise_and_five_are_not() {
    let page = stdout(&weigh(&folder(6), "take.pat", &[]).success());
    for wanted in
        ["gained  c            unknown -> Rxc4, wins 3 points", "6 gained, 0 lost", "the rules help", "3.1%"]
    {
        assert_contains(&page, wanted);
    }
    assert_contains(&stdout(&weigh(&folder(5), "take.pat", &[]).success()), "Verdict: within noise");
}

#[test]
fn each_rule_has_its_counts_and_its_own_effect() {
    let found = summary(&folder(6), "take.pat", &["--each"]);
    let [prey, take, castle] = [0, 1, 2].map(|index| &found["rules"][index]);
    assert_eq!((&prey["moves"]["right"], &prey["change"]), (&json!(6), &Value::Null));
    assert_eq!(
        (&take["moves"], &take["change"]["effect"]),
        (&json!({"fired": 6, "right": 6, "only": 6}), &json!("helps"))
    );
    assert_eq!((&castle["moves"]["fired"], &castle["change"]["effect"]), (&json!(0), &json!("nothing")));
}

#[test]
fn a_replacement_is_held_against_what_it_replaced() {
    let scratch = folder(6);
    scratch.file("timid.pat", "group bootstrap\nreplace pattern Prey(man: ManSq) { man in spoils & queens }");
    let change = &summary(&scratch, "timid.pat", &["--patterns=take.pat"])["change"];
    assert_eq!((&change["lost"], &change["effect"]), (&json!(6), &json!("hurts")));
}

#[test]
fn rules_are_switched_off_by_name_or_where_their_file_is_needed() {
    let scratch = folder(2);
    let gained = |subject| summary(&scratch, subject, &["--patterns=./take.pat"])["change"]["gained"].take();
    assert_eq!(["take.pat", "Take", "Castle,Prey", "Castle", "base.pat"].map(gained), [2, 2, 2, 0, 0]);
    assert_contains(
        &stderr(&weigh(&scratch, "Taek", &["--patterns=take.pat"]).code(2)),
        "did you mean `Take`?",
    );
    assert_contains(&stderr(&weigh(&scratch, "gone.pat", &[]).code(2)), "cannot read gone.pat");
}

#[test]
fn a_built_in_file_can_be_weighed() {
    let run =
        wherefore(&["patterns", "weigh", "patterns/material/fork.pat", &format!("{KNIGHT_FORK} bm Nc7+;")])
            .args(["--nodes=200", "--format=json"])
            .assert()
            .success();
    let found = objects(&run).pop().unwrap();
    let fork =
        found["summary"]["rules"].as_array().unwrap().iter().find(|rule| rule["name"] == "Fork").unwrap();
    assert_eq!(fork["moves"]["right"], 1);
}
