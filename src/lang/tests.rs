//! Properties of the parser, the checker and the formatter.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::format::format;
use super::lexeme::{Class, lexemes};
use super::primitives::{CONSTANTS, PRIMITIVES};
use super::testing::Writer;
use crate::authoring::lint;
use crate::matcher::{Patterns, PatternsBuilder};

#[rustfmt::skip]
const WORDS: &[&str] = &[
    "group", "define", "pattern", "plan", "theme", "extend", "replace", "version", "cost", "example", "matches",
    "excludes", "say", "play", "on", "if", "then", "else", "after", "count", "in", "not", "moves", "from", "let",
    "us", "v1", "Pattern4", "word1", "Move", "_", "1", "99999", "(", ")", "{", "}", ",", ":", "=", "-", "..", ".",
    "\"", "\"{v1}\"", "//", "///", "\n", "\r", "\r\n", "\t", "é", "♘", "\0", "\u{feff}", "\u{a0}",
];

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

fn alone(text: &str) -> PatternsBuilder {
    PatternsBuilder::default().file("a.pat", text)
}

/// All that the compiled rules are, and every comment and example.
fn meaning(builder: PatternsBuilder) -> String {
    let compiled = builder.build().unwrap_or_else(|error| panic!("{error}")).0;
    let examples = compiled.book.rules.iter().flat_map(|rule| &rule.examples);
    let examples: Vec<_> =
        examples.map(|example| (&example.fen, &example.settings, &example.expected)).collect();
    let words = compiled.sources.iter().flat_map(|source| lexemes(&source.text));
    let prose = words.filter(|word| matches!(word.class, Class::Comment | Class::Text));
    let prose: Vec<_> = prose.map(|word| word.text.trim_end()).collect();
    let prices: Vec<_> = compiled.book.prices.iter().map(|price| price.amount).collect();
    format!("{:?}", (&compiled.program, prices, examples, prose))
}

/// Takes a text through every stage that it gets to, and renders what is said of it.
fn survive(text: &str) {
    let builder = alone(text);
    let (_, diagnostics) = lint::check(&builder);
    let faults =
        diagnostics.iter().filter(|found| found.render(&builder.sources).starts_with("error")).count();
    assert!(builder.build().is_ok() || faults > 0, "`check` passes what cannot be built");
    if let Ok(once) = format(text) {
        assert_eq!(format(&once).expect("formatted text parses"), once);
    }
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn no_text_panics(noise in ".*", words in prop::collection::vec(prop::sample::select(WORDS), 0..30)) {
        survive(&noise);
        survive(&words.join(" "));
        survive(&format!("group G\npattern P(v1: Move) {{ {} }}", words.concat()));
    }

    #[test]
    fn no_damage_to_a_good_file_panics(
        seed: u64,
        edits in prop::collection::vec((any::<prop::sample::Index>(), prop::sample::select(WORDS), 0..3_usize), 1..4),
    ) {
        let text = Writer::new(seed).file();
        let mut words: Vec<_> = lexemes(&text).map(|lexeme| lexeme.text).collect();
        for (place, word, removed) in edits {
            let start = place.index(words.len() - removed);
            words.splice(start..start + removed, [word]);
        }
        survive(&words.join(" ").replace(" . ", "."));
    }
}

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn formatting_keeps_the_meaning_and_is_idempotent(seed: u64) {
        let text = Writer::new(seed).file();
        prop_assume!(alone(&text).build().is_ok());
        let once = format(&text).unwrap();
        prop_assert_eq!(meaning(alone(&once)), meaning(alone(&text)));
        prop_assert_eq!(format(&once).unwrap(), once);
    }
}

#[test]
fn formatting_keeps_the_meaning_of_the_built_in_files() {
    let mut formatted = Patterns::builder();
    for source in &mut formatted.sources {
        source.text = format(&source.text).unwrap().into();
    }
    assert_eq!(meaning(formatted), meaning(Patterns::builder()));
}

#[test]
fn the_standard_style() {
    let untidy = "\n\ngroup  G // note  \n\n\n  ///  Doc.\n plan P cost -3\n{\n\tm in moves from(us&pawns)to - x,\
        count( us )in 1 .. 3\n  // why\ncost +1 per -2 if a or\nb\nafter m {\nx.to==y\n  }\n\
        on x:TryToWin ( m )\nexample \"F\"   need 3 matches(e8=Q+,a1 b2),( O-O,_ )\n}";
    let tidy = "group G // note\n\n\n///  Doc.\nplan P cost -3\n{\n    \
        m in moves from (us & pawns) to -x, count(us) in 1..3\n    // why\n    cost +1 per -2 if a or\n        b\n    \
        after m {\n        x.to == y\n    }\n    on x: TryToWin(m)\n    \
        example \"F\" need 3 matches (e8=Q+, a1 b2), (O-O, _)\n}\n";
    assert_eq!(format(untidy).unwrap(), tidy);
    assert_eq!(format(&untidy.replace('\n', "\r\n")).unwrap(), tidy.replace('\n', "\r\n"));
}

#[test]
fn a_line_wraps_past_110_columns() {
    let line = |width: usize| format!("define d = {} or f(a, b) or c\n", "x".repeat(width - 27));
    assert_eq!(format(&line(110)).unwrap(), line(110));
    assert_eq!(format(&line(111)).unwrap(), line(111).replace("or c", "or\n    c"));
}

#[test]
fn the_reference_has_every_built_in_word() {
    let reference = include_str!("../../docs/language.md");
    let names = PRIMITIVES.iter().map(|known| known.name).chain(CONSTANTS.iter().map(|constant| constant.0));
    let is_shown = |name: &&str| ["`", "("].iter().any(|end| reference.contains(&format!("`{name}{end}")));
    assert_eq!(names.filter(|name| !is_shown(name)).collect::<Vec<_>>(), [""; 0]);
}
