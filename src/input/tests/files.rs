//! Encodings, compression, arguments and the limits on them.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::input::{Entry, Game, limits};

fn failure(bytes: impl AsRef<[u8]>) -> String {
    try_read::<Record>(bytes).unwrap_err().to_string()
}

#[cfg(feature = "zstd")]
fn compress(bytes: &[u8], window_log: u32) -> Vec<u8> {
    use std::io::Write as _;

    let mut encoder = zstd::Encoder::new(Vec::new(), 1).unwrap();
    encoder.window_log(window_log).unwrap();
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn little(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

fn big(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_be_bytes).collect()
}

#[test]
fn utf16_without_its_mark_is_latin1_padded_with_nul() {
    let text = format!("{R} id \"Réti\";\r\nnonsense\r\n");
    assert!(summaries(&text)[0].starts_with("Réti|") && summaries(&text)[1].starts_with("2: "));
    assert_eq!([summaries(little(&text)), summaries(big(&text))], [summaries(&text), summaries(&text)]);
}

#[test]
fn every_format_reads_the_same_in_every_encoding_and_line_end() {
    for clean in [
        format!("{R} bm Ra8; id \"Réti’s\";\n\nnonsense\n"),
        format!("PuzzleId,FEN,Moves\nRéti’s,{R},a1a2 h7h6\nnonsense\n"),
        format!("[Event \"Réti’s\"]\n[FEN \"{R}\"]\n\n1. Ra8# 1-0\n\n[FEN \"nonsense\"]\n"),
    ] {
        let expected = summaries(&clean);
        assert!(expected.len() == 2 && expected[0].starts_with("Réti’s|"), "{expected:?}");
        for text in ["\n", "\r\n", "\r", "\0\n"].map(|end| clean.replace('\n', end)) {
            let marked = format!("\u{feff}{text}");
            let windows = encoding_rs::WINDOWS_1252.encode(&text).0.into_owned();
            let unended = text.trim_end().into();
            for bytes in [little(&marked), big(&marked), windows, unended, marked.into()] {
                assert_eq!(summaries(&bytes), expected, "{text:?}");
                #[cfg(feature = "zstd")]
                assert_eq!(summaries(compress(&bytes, 10)), expected, "{text:?}");
            }
        }
    }
}

#[test]
fn an_older_encoding_is_guessed_and_named_unless_it_is_plainly_latin1() {
    use encoding_rs::{WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};

    let read_back = |encoding: &'static encoding_rs::Encoding, names: &[&str]| {
        let pgn: String = names.iter().map(|name| format!("[White \"{name}\"]\n\n1. e4 *\n\n")).collect();
        let games: Vec<Game> = read(encoding.encode(&pgn).0).into_iter().map(Result::unwrap).collect();
        let warnings = Vec::from_iter(games.iter().flat_map(|game| &game.warnings).map(ToString::to_string));
        (games.iter().map(|game| game.header("White").unwrap()).eq(names.iter().copied()), warnings)
    };
    assert_eq!(read_back(WINDOWS_1252, &["Polgár", "Hübner"]), (true, Vec::new()));
    assert!(["Tromsø", "Loïc", "±"].iter().all(|name| read_back(WINDOWS_1252, &[name]).0));
    // The first name is too short to tell by itself.
    let (is_right, warnings) = read_back(WINDOWS_1251, &["Ли", "Каспаров, Гарри", "Таль"]);
    assert!(is_right && warnings.len() == 1, "{warnings:?}");
    assert_has(&warnings[0], "read as windows-1251");
    assert_has(&read_back(WINDOWS_1250, &["Dvořák"]).1[0], "save it as UTF-8");
}

#[test]
fn a_line_of_utf8_is_read_as_that_among_others() {
    let line = format!("{R} id \"Réti\";\n");
    let joined = [&encoding_rs::WINDOWS_1252.encode(&line).0, line.as_bytes()].concat();
    assert_eq!(summaries(joined), summaries(line.repeat(2)));
}

#[test]
fn lines_are_whole_and_counted_across_blocks() {
    let records = read::<Record>(format!("{R} id \"é\";\r\n").repeat(70_000));
    assert_eq!(records.len(), 70_000);
    for (record, line) in records.into_iter().map(Result::unwrap).zip(1..) {
        assert_eq!((record.origin.line, record.id.as_deref()), (line, Some("é")));
    }
}

#[test]
fn an_unusable_file_is_named_for_what_it_is() {
    assert_has(failure([0x1f, 0x8b, 8, 0]), "gzip");
    assert_has(failure("Dear diary,\nno chess today."), "does not start like");
    assert!(summaries("\n# nothing yet\n").is_empty());
}

#[test]
#[cfg(feature = "zstd")]
fn zstd_that_is_cut_short_is_an_error() {
    let packed = compress(R.as_bytes(), 10);
    assert_has(failure(&packed[..packed.len() - 3]), "cut short");
}

#[test]
#[cfg(feature = "zstd")]
fn zstd_frames_may_be_several_or_skippable() {
    let frame = compress(format!("{R}\n").as_bytes(), 10);
    assert_eq!(
        summaries([&[0x50, 0x2a, 0x4d, 0x18, 1, 0, 0, 0, 9], &frame[..], &frame[..]].concat()).len(),
        2
    );
}

#[test]
#[cfg(feature = "zstd")]
fn the_zstd_window_is_limited() {
    assert_eq!(summaries(compress(R.as_bytes(), limits::ZSTD_WINDOW_LOG)).len(), 1);
    assert_has(failure(compress(R.as_bytes(), limits::ZSTD_WINDOW_LOG + 1)), "window is over 128 MiB");
}

#[test]
fn line_length_is_limited() {
    let file = |length: usize| format!("{R}\n{R}{}\n{R}", " ".repeat(length - R.len()));
    assert_eq!(summaries(file(limits::LINE_BYTES)), vec![format!("|{R} 0 1||||"); 3]);
    let over = summaries(file(limits::LINE_BYTES + 1));
    assert_has(&over[1], "2: the line is over 1 MiB");
    assert_eq!(over[2], over[0]);
}

#[test]
fn a_first_line_past_the_limit_costs_only_itself() {
    let long = "x".repeat(limits::LINE_BYTES + 1);
    let records = summaries(format!("{long}\n{R}"));
    assert_has(&records[0], "1: the line is over 1 MiB");
    assert_eq!(records[1..], summaries(R));
    let games = read::<Game>(format!("{long}\n1. e4 *"));
    let [Err(refusal), Ok(_)] = &games[..] else { panic!("{games:?}") };
    assert_has(refusal, "the line is over 1 MiB");
}

#[test]
fn padding_is_limited() {
    let padding = "\0".repeat(limits::PADDING_BYTES);
    assert_eq!(summaries(format!("{R}{padding}\n{R}{padding}")).len(), 2);
    assert_has(
        Reader::new("test", std::io::repeat(0)).next().unwrap().unwrap_err(),
        "over 1 MiB of NUL bytes",
    );
}

#[test]
fn title_length_is_limited() {
    assert_eq!(summaries("Title\n".repeat(limits::TITLE_LINES) + R).len(), 1);
    assert_has(failure("Title\n".repeat(limits::TITLE_LINES + 1) + R), "does not start like");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn damage_never_panics_or_hides_a_later_record(
        format in 0..3_usize,
        edits in prop::collection::vec((any::<prop::sample::Index>(), r#"[\]\[{}()"\\;,|$!*.#=/ \n0-9a-hKQ“é♘…-]{0,3}"#), 1..5),
    ) {
        let (start, sample) = [
            (format!("{R}\n"), format!("{R} 0 1 bm Ra8#; c0 \"a;b\"; pv Ra7 h6; hmvc 3; id \"last\";")),
            ("PuzzleId,FEN,Moves\n".into(), format!("last,\"{R}\",a1a2 h7h6")),
            ("1. e4 *\n\n".into(), format!("[Event \"last\"]\n[FEN \"{R}\"]\n\n1. Ra7! {{a}} (1. Ra8# $1) -- ; b\n*")),
        ][format].clone();
        let mut damaged: Vec<String> = sample.chars().map(String::from).collect();
        for (index, text) in edits {
            *index.get_mut(&mut damaged) = text;
        }
        let file = format!("{start}{}\n\n{sample}", damaged.concat());
        prop_assert!(read::<Entry>(&file).last().unwrap().is_ok());
        prop_assert_eq!(summaries(&file).pop(), summaries(start + &sample).pop());
    }
}
