//! PGN.

use super::*;
use crate::input::game::{Game, Note, Variation};
use crate::input::limits;

fn outline(line: &Variation) -> String {
    let note = |note: &Note| match note {
        Note::Glyph(glyph) => format!("${glyph}"),
        Note::Comment(text) => format!("{{{text}}}"),
        Note::Variation(other) => format!("({})", outline(other)),
    };
    let mut words: Vec<String> = line.opening_notes.iter().map(note).collect();
    for ply in &line.plies {
        words.push(ply.played.map_or("--".into(), |played| uci(&[played])));
        words.extend(ply.notes.iter().map(note));
    }
    words.join(" ")
}

fn outlines(text: &str) -> Vec<String> {
    let describe = |game: Result<Game, Refusal>| {
        game.map_or_else(|refusal| refusal.to_string(), |game| outline(&game.main_line))
    };
    read(text).into_iter().map(describe).collect()
}

#[test]
fn everything_in_the_moves_is_kept() {
    for (moves, expected) in [
        ("1. e4 Z0 2. d4 -- 3. Nf3 *", "e2e4 -- d2d4 -- g1f3"),
        ("1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5 4. 0-0 0-0 *", "e2e4 e7e5 g1f3 g8f6 f1c4 f8c5 e1g1 e8g8"),
        ("e2e4 e7-e5 ♘f3 ½-½", "e2e4 e7e5 g1f3"),
        (
            "{a} 1.e4!? $14{b}(1.d4 (1 c4) d5 ±)1...e5 ; c {\n2. Nf3 1-0 {d}",
            "{a} e2e4 $5 $14 {b} (d2d4 (c2c4) d7d5 $16) e7e5 { c {} g1f3 {d}",
        ),
        (
            "1. e4 {a\n\n[%clk 0:01]\n[White \"b\"] 1-0}\n\n% note\n1... e5",
            "e2e4 {a\n\n[%clk 0:01]\n[White \"b\"] 1-0} e7e5",
        ),
    ] {
        assert_eq!(outlines(&format!("\u{feff}[Event \"a\"]\n\n{moves}")), [expected]);
    }
}

#[test]
fn a_sign_may_be_joined_to_its_move() {
    for (signs, glyphs) in [
        ("+-", "$18"),
        ("++-", "$18"),
        ("-+", "$19"),
        ("+/-", "$16"),
        ("+/=", "$14"),
        ("=", "$10"),
        ("+∞", "$13"),
        ("‼±", "$3 $16"),
        ("+!?=+", "$5 $15"),
    ] {
        assert_eq!(
            outlines(&format!("1.e4 c5 2.Nf3 Nc6 3.Bb5{signs} a6 *")),
            [format!("e2e4 c7c5 g1f3 b8c6 f1b5 {glyphs} a7a6")]
        );
    }
}

#[test]
fn headers_keep_their_order_and_text() {
    let game: Game = only(
        "[Event \"Cup \\\"]\n\n[White \"A \\\"B\\\" \\\\\"] [Black \"C \"D\" {\"]\n[Site \"open\n1. e4 0-1",
    );
    let values: Vec<_> = game.headers.iter().map(|(_, value)| value).collect();
    assert_eq!(values, ["Cup \\", "A \"B\" \\", "C \"D\" {", "open"]);
    assert_eq!((game.header("site"), game.outcome.unwrap().as_str()), (Some("open"), "0-1"));
}

#[test]
fn games_are_told_apart_without_results_blank_lines_or_headers() {
    for text in [
        "[Event \"a\"]\n\n1. e4 e5\n\n[Event \"b\"]\n\n1. d4 *",
        "[Event \"a\"]\n1. e4 e5 1-0\n[Event \"b\"]\n1. d4",
        "[Event \"a\"] 1. e4 e5 1-0[Event \"b\"] 1. d4 *",
        "My games\n1. e4 e5 1-0\n1. d4 *",
        "1. e4 e5\n\n1. d4",
        "1 e4 e5\n1 d4",
        "e4 e5\n1.d4",
    ] {
        assert_eq!(outlines(text), ["e2e4 e7e5", "d2d4"], "{text}");
    }
    for black in ["1...a4", "1. ... a4", "1. ...a4"] {
        assert_eq!(outlines(&format!("[FEN \"k7/8/8/p7/8/8/8/K7 w - -\"]\n1. Kb1\n{black}")), ["a1b1 a5a4"]);
    }
    assert_eq!(outlines("[Event \"a\"]\n\n[Event \"b\"]\n\n1. d4 *"), ["", "d2d4"]);
}

#[test]
fn a_result_in_a_variation_does_not_end_the_game() {
    for (end, notes) in [
        ("1-0\n)", "{1-0}"),
        ("*\n\n)", "{*}"),
        ("1-0 {a (}\n$18 )", "{1-0} {a (} $18"),
        ("1/2-1/2\n(2... d5 0-1\n))", "{1/2-1/2} (d7d5 {0-1})"),
    ] {
        assert_eq!(
            outlines(&format!("1. e4 e5 2. Nf3 (2. f4 exf4 {end} Nc6 *\n1. d4 *")),
            [format!("e2e4 e7e5 g1f3 (f2f4 e5f4 {notes}) b8c6"), "d2d4".into()]
        );
    }
    assert_eq!(outlines("1. e4 (1. c4)1-0\n1. d4 *"), ["e2e4 (c2c4)", "d2d4"]);
    let unclosed = outlines("1. e4 (1. c4 1-0\n\n1. d4 *");
    assert_has(&unclosed[0], "a variation is never closed");
    assert_eq!(unclosed[1], "d2d4");
}

#[test]
fn a_bad_game_has_its_number_and_line_and_the_rest_go_on() {
    for (bad, cause) in [
        ("\n1. e4\ne4 2. d4 *", ":6 (game 2): at move 1..., `e4` is not a legal move"),
        ("1. e4 e5 2. Xyz *", "`Xyz` is not a move"),
        ("1. e4 {open\ne5 *", ":4 (game 2): a comment is never closed"),
        ("1. e4 (1. d4 *", "a variation is never closed"),
        ("1. e4 ) *", "closes no variation"),
        ("(1. d4) 1. e4 *", "before any move"),
        ("1. e4 f5 2. Qh5+ -- *", "null move is played in check"),
        ("1. e4 1-0 e5", "follows the end"),
        ("[Variant \"Atomic\"]\n1. e4 *", "`Atomic` is not supported"),
        ("[FEN \"8/8/8/8/8/8/8/K7 w - -\"]\n*", "Black's king is missing"),
    ] {
        let games = outlines(&format!("1. c4 *\n\n[Event \"bad\"]\n{bad}\n\n[Event \"c\"]\n1. d4 *"));
        assert_eq!((games.len(), &*games[0], &*games[2]), (3, "c2c4", "d2d4"));
        assert_has(&games[1], cause);
    }
}

#[test]
fn a_piece_letter_of_another_language_is_named_as_the_cause() {
    for (moves, cause, advice) in [
        ("1. e4 e5 2. Sf3", "`Sf3` seems to have a German piece letter", "write `Nf3`"),
        ("1. Cf3", "a French, Spanish or Italian piece letter", "write `Nf3`"),
        ("1. e4 e5 2. Fc4", "a French piece letter", "write `Bc4`"),
        ("1. e4 d5 2. exd5 Dxd5", "a German, French or Spanish piece letter", "write `Qxd5`"),
        ("[FEN \"7k/P7/8/8/8/8/8/K7 w - -\"]\n1. a8=T+", "piece letter", "write `a8=R+`"),
        ("1. e4 e5 2. Re2", "`Re2` is not a legal move", "French, Spanish or Italian, write `Ke2`"),
        ("1. e4 e5 2. Ra3", "`Ra3` is not a legal move", "in this position"),
    ] {
        let error = &outlines(moves)[0];
        assert!(error.contains(cause) && error.ends_with(advice), "{error}");
    }
}

#[test]
fn the_variant_header_makes_castling_chess960() {
    let game: Game = only("[Variant \"Chess960\"]\n[FEN \"1r2k3/8/8/8/8/8/8/4K1R1 w Kq -\"]\n1. O-O O-O-O *");
    assert_eq!((game.main_line.plies.len(), game.warnings.len()), (2, 0));
}

#[test]
fn a_set_up_position_has_its_main_line_as_key() {
    let fen = "6k1/8/8/8/8/8/r4PPP/6K1 b - - 0 23";
    let puzzle = |moves| format!("[Event \"x\"]\n[FEN \"{fen}\"]\n\n{moves}");
    assert_eq!(summaries(puzzle("23... Ra1# (23... Rb2) 0-1")), [format!("x|{fen}|a2a1||1|a2a1")]);
    assert_has(&only::<Record>(&puzzle("23... Rb1")).warnings[0], "at move 23..., `Rb1`");
    assert_has(&summaries("1. e4 *")[0], "a whole game");
    assert_has(&outlines(R)[0], "not a game");
}

#[test]
fn variation_depth_is_limited() {
    let nested = |depth| format!("1. e4 {}{} *", "(1. d4 ".repeat(depth), ")".repeat(depth));
    assert_eq!(
        outlines(&nested(limits::VARIATION_DEPTH))[0].matches("d2d4").count(),
        limits::VARIATION_DEPTH
    );
    assert_has(&outlines(&nested(limits::VARIATION_DEPTH + 1))[0], "nested more than 100 deep");
}

#[test]
fn game_length_is_limited_in_moves() {
    let longest = format!("1. {}", "Nf3 Nf6 Ng1 Ng8\n".repeat(limits::PLIES / 4));
    assert_eq!(only::<Game>(&longest).main_line.plies.len(), limits::PLIES);
    assert_has(&outlines(&(longest + "e4"))[0], "more than 20000 half-moves");
}

#[test]
fn game_length_is_limited_in_bytes() {
    let games = |bytes: usize| {
        let comment: String =
            (0..bytes - "1. e4 {} *".len()).map(|at| if at % 80 == 0 { '\n' } else { 'a' }).collect();
        outlines(&format!("1. e4 {{{comment}}} *\n\n1. d4 *"))
    };
    assert!(games(limits::GAME_BYTES)[0].starts_with("e2e4"));
    let over = games(limits::GAME_BYTES + 1);
    assert_has(&over[0], "the game is over 4 MiB");
    assert_eq!(over[1], "d2d4");
}
