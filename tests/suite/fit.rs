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

    // The file holds what was fitted: a second run starts where the first ended.
    assert_eq!(number_after(&fit(&[]), "key move: "), number_after(&trial, "before, "));
}

#[test]
fn positions_without_a_line_change_nothing() {
    let scratch = Scratch::new();
    let file = scratch.file("mine.pat", MINE);
    let run = wherefore(&["fit", WAC_001, "--patterns", &file, "--write"]).assert().code(2);
    assert_contains(&stderr(&run), "no record has a solution to learn from");
    assert_eq!(fs::read_to_string(&file).unwrap(), MINE);
}
