//! Reading positions and moves through the public API.

use wherefore::Position;

const BACK_RANK: &str = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1";

fn read(text: &str) -> String {
    text.parse::<Position>().map_or_else(|error| error.to_string(), |position| position.to_string())
}

fn after(fen: &str, moves: &[&str]) -> String {
    let mut position: Position = fen.parse().unwrap();
    let played = moves.iter().try_for_each(|text| position.play(text));
    played.map_or_else(|error| error.to_string(), |()| position.to_string())
}

#[test]
fn a_fen_is_read_however_it_was_pasted() {
    for text in [
        "6k1/5ppp/8/8/8/8/8/R3K3 w",
        "  \"6k1/5ppp/8/8/8/8/8/R3K3  w\t-  - 0 0\"\r\n",
        "“6k1/5ppp/8/8/8/8/8/R3K3\u{a0}W – – 0 1”",
        "FEN: 6k1/5ppp/8/8/8/8/8/R3K3/ w - -",
        "6k1/5ppp/8/8/8/8/8/R3K3_w_-_-_0_1",
        "https://lichess.org/analysis/6k1/5ppp/8/8/8/8/8/R3K3_w_-_-_0_1?color=white",
        "lichess.org/analysis/standard/6k1/5ppp/8/8/8/8/8/R3K3%20w%20-%20-%200%201#0",
        "https://lichess.org/editor?fen=6k1%2F5ppp%2F8%2F8%2F8%2F8%2F8%2FR3K3+w+-+-+0+1&color=white",
        "6k1/5ppp/8/8/8/8/8/R3K3 w k e6",
    ] {
        assert_eq!(read(text), BACK_RANK, "{text}");
    }
}

#[test]
fn an_error_says_what_is_wrong() {
    for (text, cause) in [
        ("hello", "`hello` is not a position"),
        ("6k1/8/8/8/8/8/R3K3 w - -", "has 7 ranks"),
        ("6k1/5pppp/8/8/8/8/8/R3K3 w - -", "rank 7 of the FEN, `5pppp`, has 9 squares"),
        ("6k1/8/8/8/8/8/8/T3K3 w - -", "`T` in the FEN is not a piece"),
        ("6k1/8/8/8/8/8/8/R3K3", "whose move"),
        ("6k1/8/8/8/8/8/8/R3K3 w XY - 0 1", "`XY` in the FEN"),
        ("6k1/8/8/8/8/8/8/R3K3 w - e9 0 1", "`e9` in the FEN"),
        ("6k1/5ppp/8/8/8/8/8/R7 w - - 0 1", "White's king is missing"),
        ("k5k1/8/8/8/8/8/8/4K3 w - -", "Black has more than one king"),
        (
            "R5k1/8/8/8/8/8/8/4K3 w - - 0 1",
            "Black is in check but not to move; should the side to move be `b`?",
        ),
        ("P5k1/8/8/8/8/8/8/4K3 w - -", "a pawn stands on a8"),
        ("6k1/8/8/8/8/P7/PPPPPPPP/4K3 w - -", "White has 9 pawns"),
        ("6k1/8/8/8/8/N7/NNNNNNNN/NNNNKNNN w - -", "White has 17 pieces"),
        ("6k1/8/8/8/8/3n1n2/8/4K3 w - -", "these checks to White"),
    ] {
        assert!(read(text).contains(cause), "{text}: {}", read(text));
    }
    let sixteen = "6k1/8/8/8/8/8/NNNNNNNN/NNNNKNNN w - - 0 1";
    assert_eq!(read(sixteen), sixteen);
}

#[test]
fn castling_rights_follow_the_board() {
    for (board, written, kept) in [
        ("4k3/8/8/8/8/8/8/R3K3", "KQk", "Q"),
        ("r3k2r/8/8/8/8/8/8/R3K2R", "HAha", "KQkq"),
        ("r3k2r/8/8/8/8/8/8/R3K3", "HAha", "Qkq"),
        ("1r2k2r/8/8/8/8/8/8/1R2K2R", "KQkq", "Kk"),
        ("r4rk1/8/8/8/8/8/8/R4RK1", "KQkq", "-"),
        ("1r2k2r/8/8/8/8/8/8/1R2K2R", "Bh", "Bh"),
        ("nbbrknrq/pppppppp/8/8/8/8/PPPPPPPP/NBBRKNRQ", "KQkq", "GDgd"),
    ] {
        assert_eq!(read(&format!("{board} w {written} -")), format!("{board} w {kept} - 0 1"));
    }
}

#[test]
fn a_move_is_read_in_any_notation() {
    let fen = "1n2k3/P7/8/3pP3/8/8/8/RN2K2R w K d6 0 1";
    for spellings in [
        &["Nc3", "Nbc3", "Nb1-c3", "Nb1c3", "b1c3", "B1C3", "b1–c3", "♘c3", "nc3", "1. Nc3!?"][..],
        &["O-O", "0-0", "o-o", "OO", "e1g1", "e1h1", "Ke1-g1", "O–O+"],
        &["axb8=N", "axb8N", "a7b8n", "a7xb8=♘", "ab8(N)", "a:b8/N"],
        &["exd6", "exd6 e.p.", "ed6ep", "e5d6", "Pe5xd6"],
    ] {
        let expected = after(fen, &spellings[..1]);
        assert!(expected.contains(" b "), "{expected}");
        for text in spellings {
            assert_eq!(after(fen, &[text]), expected, "{text}");
        }
    }
    for (text, cause) in [
        ("d6", "not a legal"),
        ("Bb1c3", "not a legal"),
        ("Zc3", "not a move"),
        ("Ncx3", "not a move"),
        ("", "not a move"),
        ("a8", "a8=Q or"),
    ] {
        assert!(after(fen, &[text]).contains(cause), "{text}: {}", after(fen, &[text]));
    }
}

#[test]
fn disambiguation_may_be_needless_but_must_be_enough() {
    assert!(after("4r1k1/8/8/8/8/1N6/4N3/4K3 w - -", &["Nbd4"]).starts_with("4r1k1/8/8/8/3N4/8/4N3/"));
    let twins = "6k1/8/8/1N6/8/8/8/1N2K3 w - -";
    assert_eq!(after(twins, &["Nbc3"]), "`Nbc3` is ambiguous; write N1c3 or N5c3");
    assert_eq!(after(twins, &["N1c3"]), after(twins, &["b1c3"]));
}

#[test]
fn en_passant_is_legal_only_when_it_leaves_the_king_safe() {
    assert!(after("8/8/6pp/6pk/7p/7P/6PK/8 w - -", &["g4+", "hxg3+"]).starts_with("8/8/6pp/6pk/8/6pP/7K/8"));
    assert!(after("6k1/2p5/8/KP5r/8/8/8/8 b - -", &["c5", "bxc6"]).contains("not a legal"));
}

#[test]
fn chess960_castling_survives_a_fen() {
    let fen = read("1r4kr/8/8/8/8/8/8/1R4KR w Bh -");
    assert!(after(&fen, &["g1b1", "O-O"]).starts_with("1r3rk1/8/8/8/8/8/8/2KR3R w - -"));
}
