//! `wherefore fit`, which rewrites the costs in a user's files.

use std::fs;

use crate::support::{Scratch, WAC_001, assert_contains, stderr, stdout, wherefore};

const PUZZLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/plans/lichess.csv");
const MINE: &str = "\
group bootstrap

// Réti's note: this comment, and the odd   spacing, must stay.
plan EveryMove cost 0 {
    m in   moves
    cost +9 if gives_check(m)
    play m
}

plan NeverSeen cost 77 {
    m in moves, count(queens) > 9
    play m
}
";

fn number_after(text: &str, lead: &str) -> f64 {
    text.split_once(lead).unwrap().1.split(' ').next().unwrap().parse().unwrap()
}

#[test]
fn only_the_numbers_that_the_puzzles_bear_on_are_rewritten() {
    let scratch = Scratch::new();
    let file = scratch.file("mine.pat", MINE);
    let fit = |flags: &[&str]| {
        stdout(
            &wherefore(&["fit", PUZZLES, "--first", "12", "--patterns", &file])
                .args(flags)
                .assert()
                .success(),
        )
    };
    let trial = fit(&[]);
    assert!(number_after(&trial, "before, ") < number_after(&trial, "key move: "), "{trial}");
    assert_eq!(fs::read_to_string(&file).unwrap(), MINE);

    assert_eq!(fit(&["--write"]), trial);
    let fitted = fs::read_to_string(&file).unwrap();
    let (heading, charge) = (number_after(&fitted, "EveryMove cost "), number_after(&fitted, "    cost "));
    assert!(heading > 20.0, "most moves are not the key:\n{fitted}");
    assert_eq!(
        fitted,
        MINE.replace("cost 0", &format!("cost {heading}")).replace("+9", &format!("{charge:+}"))
    );
    assert_ne!(charge, 9.0);
    assert_eq!(fs::read_dir(scratch.path("")).unwrap().count(), 1);

    // The file holds what was fitted: a second run, whose searches differ a little, starts where the first ended.
    let (start, end) = (number_after(&trial, "key move: "), number_after(&trial, "before, "));
    assert!((number_after(&fit(&[]), "key move: ") - end).abs() < (start - end) / 10.0);
}

#[test]
fn positions_without_a_line_change_nothing() {
    let scratch = Scratch::new();
    let file = scratch.file("mine.pat", MINE);
    let run = wherefore(&["fit", WAC_001, "--patterns", &file, "--write"]).assert().code(2);
    assert_contains(&stderr(&run), "no record has a solution to learn from");
    assert_eq!(fs::read_to_string(&file).unwrap(), MINE);
}

#[test]
fn named_weights_go_to_the_weights_file_or_else_beside_their_rule() {
    let rule = "group bootstrap\n\nplan EveryMove {\n    m in moves\n    unlikelier quiet if m.gain == 0\n    cost +3\n    play m\n}\n";
    for has_weights_file in [true, false] {
        let scratch = Scratch::new();
        let file = scratch.file("mine.pat", rule);
        let weights = if has_weights_file { scratch.file("weights.pat", "// old\n") } else { file.clone() };
        let folder = crate::support::utf8(&scratch.path(""));
        wherefore(&["fit", PUZZLES, "--first", "12", "--patterns", &folder, "--write"]).assert().success();
        assert_contains(&fs::read_to_string(weights).unwrap(), "\nweights EveryMove {\n    cost +");
        assert_eq!(fs::read_to_string(&file).unwrap() == rule, has_weights_file);
        wherefore(&["patterns", "check", &folder]).assert().success();
    }
}

#[test]
fn rules_and_comments_in_the_weights_file_stay() {
    let (above, below) = MINE.split_at(MINE.find("plan NeverSeen").unwrap());
    let named = "plan Named {\n    m in checks\n    play m\n}\n";
    let scratch = Scratch::new();
    let file = scratch
        .file("weights.pat", format!("{above}/// Old.\nweights Named {{ cost +7 }}\n\n{below}{named}"));
    for _ in 0..2 {
        wherefore(&["fit", PUZZLES, "--first", "12", "--patterns", &file, "--write"]).assert().success();
        let fitted = fs::read_to_string(&file).unwrap();
        assert!(fitted.starts_with(&format!("{MINE}{named}\nweights Named {{\n    cost ")), "{fitted}");
        assert_eq!(fitted.matches("weights").count(), 1, "{fitted}");
    }
}
