//! EPD lines and puzzle rows.

use super::*;
use crate::board::text::read_move;
use crate::input::record::Original;

#[test]
fn operations_are_read_as_they_were_meant() {
    for (operations, expected) in [
        ("bm a1a8;", "|a1a8|||"),
        ("bm Ra7 Rb1; pv Ra7 h6 Rb7;", "|a1a7 a1b1|||a1a7 h7h6 a7b7"),
        ("pv 1. Ra7 h6 2.Rb7", "||||a1a7 h7h6 a7b7"),
        ("bm Ra7+- Ra6±; pv Ra7 h6= Rb7 +/-", "|a1a7 a1a6|||a1a7 h7h6 a7b7"),
        ("am Ra7?;", "||a1a7||"),
        ("0 1 bm Ra8 + ! dm 1", "|a1a8||1|"),
        ("; BM Ra7, Ra6; Ra5; draw; Ra4", "|a1a7 a1a6 a1a5|||"),
        ("bm bm Ra1-a8+; ce +M1;", "|a1a8||1|"),
        ("bm #-2; 00:00;", "|||-2|"),
        ("ce 32766;", "|||1|"),
        ("ce +32764;", "|||2|"),
        ("ce -32765;", "|||-1|"),
        ("ce 32558; dm 7;", "|||7|"),
        ("dm 7; ce 32558;", "|||7|"),
        ("ce 32000;", "||||"),
        ("ce 32765;", "||||"),
        ("ce -32767;", "||||"),
        ("ce -32768;", "||||"),
        ("bm #1; PV: a1a8;", "|||1|a1a8"),
        ("BM:Ra8; Dm: 1", "|a1a8||1|"),
        ("bm Ra8# c0 \"am Ra7\"", "|a1a8|||"),
        ("c0 this is no bm Ra7; D1 20", "||||"),
        ("0 1|Back rank|1. Ra8# {mate} 1-0", "|a1a8||1|a1a8"),
    ] {
        let line = format!("{R} {operations}");
        assert_eq!(summaries(&line), [format!("|{R} 0 1{expected}")], "{operations}");
        assert_eq!(only::<Record>(&line).warnings, [], "{operations}");
    }
}

#[test]
fn an_id_may_be_bare_unclosed_or_full_of_punctuation() {
    for (operation, id) in [
        ("id\t\"a; b\"; bm Ra8", "a; b"),
        ("id A 1 - Endspiel; bm Ra8", "A 1 - Endspiel"),
        ("bm Ra8 id \"open", "open"),
        (r#"id "a \"b\"; \\" bm Ra8"#, r#"a "b"; \"#),
        ("id \"the \"best\" one\"; bm Ra8", "the \"best\" one"),
        ("id “curly”; bm Ra8", "curly"),
    ] {
        assert_eq!(summaries(format!("{R} {operation}")), [format!("{id}|{R} 0 1|a1a8|||")]);
    }
    assert_eq!(summaries(format!("\"{R} bm Ra8; id \"\"cell\"\";\"")), [format!("cell|{R} 0 1|a1a8|||")]);
}

#[test]
fn a_semicolon_in_quotes_splits_nothing() {
    let record: Record = only(&format!("{R} bm Ra8#; c0 \"easy; back rank\"; id \"x\";"));
    let Original::Operations(others) = record.original else { panic!("not EPD") };
    assert_eq!(others, [("c0".into(), "easy; back rank".into())]);
    assert_eq!(record.id.as_deref(), Some("x"));
}

#[test]
fn clocks_and_leading_moves_change_the_position() {
    for clocks in [" 37 60", "37 60", " hmvc 37; fmvn 60;"] {
        assert_eq!(only::<Record>(&format!("{R}{clocks}")).position.to_string(), format!("{R} 37 60"));
    }
    assert_has(only::<Record>("position startpos moves e2e4").position, "4P3/8/PPPP1PPP/RNBQKBNR b");
}

#[test]
fn a_bad_key_or_field_is_a_warning() {
    for (line, warning) in [
        (format!("{R} bm Rb8;"), "in bm, `Rb8` is not a legal move"),
        (format!("{R} bm 1;"), "`1` is not a move"),
        (format!("{R} bm ;"), "bm names no move"),
        (format!("{R} dm soon;"), "dm needs a number"),
        (format!("{R} pv Ra7 Ra8;"), "in pv, `Ra8`"),
        ("6k1/5ppp/8/8/8/8/8/R3K3 w - bm Ra8".into(), "no en passant field"),
        ("6k1/5ppp/8/8/8/8/8/R3K3 w - e6".into(), "e6 is dropped"),
        ("r3k3/8/8/8/8/8/8/R3K3 w HAa -".into(), "`H` is dropped"),
        ("r3k3/8/8/8/8/8/8/R3K3 w Qqq -".into(), "`q` is given twice"),
        (format!("My suite\n{R}"), "`My suite` on, is skipped as a title"),
    ] {
        let record: Record = only(&line);
        assert_eq!(record.warnings.len(), 1, "{line}");
        assert_has(&record.warnings[0], warning);
    }
}

#[test]
fn a_refusal_has_its_line_and_id_and_the_rest_go_on() {
    let records = read::<Record>(format!("# suite\n6k1/8/8/8/8/8/8/R7 w - - id \"x\";\n\nnonsense\n{R}"));
    let [Err(kingless), Err(nonsense), Ok(good)] = &records[..] else { panic!("{records:?}") };
    assert_eq!((kingless.origin.line, nonsense.origin.line, good.origin.line), (2, 4, 5));
    assert_eq!(kingless.id.as_deref(), Some("x"));
    assert_has(kingless, ":2: impossible position: White's king is missing");
}

#[test]
fn a_key_judges_by_bm_and_am_and_takes_any_mate() {
    let verdict = |operations: &str, played| {
        let record: Record = only(&format!("6k1/5ppp/8/8/8/8/8/RR2K3 w - - {operations}"));
        record.key.accepts(record.position.chess(), read_move(record.position.chess(), played).unwrap())
    };
    assert_eq!([verdict("am Ra7", "Ra7"), verdict("am Ra7", "Ra6")], [Some(false), Some(true)]);
    assert_eq!([verdict("bm Ra8", "Rb8"), verdict("bm Ra8", "Rb7")], [Some(true), Some(false)]);
    assert_eq!(verdict("dm 1", "Ra8"), None);
}

const BEFORE: &str = "6k1/5ppp/8/8/8/8/r4PPP/3RR1K1 b - - 0 1";
const PUZZLE: &str = "p1|6k1/5ppp/8/8/8/8/1r3PPP/3RR1K1 w - - 1 2|d1d8 e1e8||1|d1d8";

#[test]
fn a_puzzle_row_is_read_however_it_was_saved() {
    for file in [
        "PuzzleId,FEN,Moves,Rating\np1,@,a2b2 d1d8,600\n",
        "p1,@,a2b2 d1d8,600,80,90,10,mate,https://lichess.org/x/black#1,",
        "p1\t@\ta2b2 d1d8",
        "sep=;\npuzzle_id;fen;MOVES\np1;@;a2b2 d1d8\n;;\n",
        "Puzzles,,\n,,\nMoves, FEN, Puzzle Id\nRb2 Rd8#, @, p1",
        "Rating;PuzzleId;FEN;Moves\n;p1;@;a2b2 d1d8",
        "\"PuzzleId\",\"Note\",\"FEN\",\"Moves\"\n\"p1\",\"a, \"\"b\"\"\n\nc\",\"@\",\"a2b2 d1d8\"",
        "FEN,Moves\nPuzzleId,FEN,Moves\np1,@,a2b2 d1d8",
    ] {
        assert_eq!(summaries(file.replace('@', BEFORE)), [PUZZLE], "{file}");
    }
}

#[test]
fn a_first_cell_may_start_as_a_comment_does() {
    for file in [
        "Name,PuzzleId,FEN,Moves\n#1,p1,@,a2b2 d1d8\n# a comment, of some, length",
        "Name,PuzzleId,FEN,Moves\n% 1,p1,@,a2b2 d1d8",
        "#,Moves,FEN,PuzzleId\n1,a2b2 d1d8,@,p1",
        ";Moves;FEN;PuzzleId\n0;a2b2 d1d8;@;p1",
        "FEN,Moves,PuzzleId\n#@,a2b2 d1d8,off\n@,a2b2 d1d8,p1",
        "White/Black,PuzzleId,FEN,Moves\nx,p1,@,a2b2 d1d8",
    ] {
        assert_eq!(summaries(file.replace('@', BEFORE)), [PUZZLE], "{file}");
    }
    assert_eq!(summaries(format!("#1,{BEFORE},a2b2 d1d8")), [PUZZLE.replace("p1", "#1")]);
    assert_eq!(summaries(format!("# id, FEN, Moves\n#{R}\n{R}")), summaries(R));
}

#[test]
fn cells_with_line_ends_stay_in_one_row() {
    for (title, notes) in
        [("Back rank\nweek 3", "see\nbook"), ("\nweek \"3\"", "from\n@\nor\n@"), ("a\n", "# b\n\n")]
    {
        let cells = [title, "p1", BEFORE, "a2b2 d1d8", &notes.replace('@', R)].map(str::to_owned);
        let row = cells.clone().map(|cell| match cell.contains('\n') {
            true => format!("\"{}\"", cell.replace('"', "\"\"")),
            false => cell,
        });
        let record: Record = only(&format!("Title,PuzzleId,FEN,Moves,Notes\n{}\n", row.join(",")));
        let Original::Row(row) = record.original else { panic!("not a row") };
        assert_eq!(row.fields, cells.to_vec());
    }
}

#[test]
fn a_rating_is_read_however_a_spreadsheet_formats_it() {
    let rating = |cell: &str| only::<Record>(&format!("FEN,Rating\n{R},{cell}")).rating();
    for cell in
        ["1084", "1084.0", "1083.50", "\"1,084\"", "1.084", "1 084", "1'084", "\"1.084,00\"", "1084.499"]
    {
        assert_eq!(rating(cell), Ok(Some(1084)), "{cell}");
    }
    assert_eq!([rating("984.000"), rating("")], [Ok(Some(984)), Ok(None)]);
    for cell in ["hard", "1000-1200", "1000 1200", "-5", "70000"] {
        assert_has(rating(cell).unwrap_err(), &format!("Rating needs a number, not `{cell}`"));
    }
    assert_has(rating("1,084").unwrap_err(), "put a number with a comma in quotes");
}

#[test]
fn a_puzzle_keeps_its_row_and_the_position_before() {
    let record: Record = only(&format!("PuzzleId;FEN;Moves;themes\np1;{BEFORE};a2b2 d1d8;\"a;\"\"b\"\"\""));
    let Original::Row(row) = &record.original else { panic!("not a row") };
    assert_eq!((&row.header()[3], &row.fields[row.column("Themes").unwrap()]), ("themes", "a;\"b\""));
    assert_eq!(crate::Position::new(record.position.before().unwrap().clone()).to_string(), BEFORE);
    assert_eq!(uci(record.position.last_move().as_slice()), "a2b2");
}

#[test]
fn a_bad_row_costs_only_itself() {
    let rows = "PuzzleId,FEN,Moves\na,@,a2b3 d1d8\nb,,\nc,@\n\"d,@,a2b2 d1d8\ne,@,a2b2 d1c8\np1,@,a2b2 d1d8";
    let read = summaries(rows.replace('@', BEFORE));
    let expected = [
        "2: a move that leads",
        "3: the row has no FEN",
        "4: the row has no Moves",
        "5: ",
        "w - - 1 2||||",
        PUZZLE,
    ];
    assert_eq!(read.len(), expected.len());
    read.iter().zip(expected).for_each(|(summary, part)| assert_has(summary, part));
}

#[test]
fn it_is_not_guessed_whose_move_a_line_starts_with() {
    assert_has(&summaries(format!("FEN,Moves\n{R},a1a8"))[0], "odd number of moves");
    assert_eq!(summaries(format!("Id,FEN\nx,{R}")), [format!("x|{R} 0 1||||")]);
}

#[test]
fn a_line_that_wins_for_the_second_side_starts_with_the_opponents_move() {
    const FORK: &str = "6k1/8/r7/7P/8/8/2B5/5K2 b - - 0 50";
    let mate = "|6k1/5ppp/8/8/8/8/1r3PPP/3RR1K1 w - - 1 2|d1d8 e1e8||1|d1d8";
    let fork = "|6k1/8/8/7P/8/8/r1B5/5K2 w - - 1 51|c2b3|||c2b3";
    for (file, expected) in [
        (format!("[FEN \"{BEFORE}\"]\n1... Rb2 2. Rd8# *"), mate.to_owned()),
        (format!("{BEFORE}|Lucas|1... Rb2 2. Rd8#"), mate.to_owned()),
        (format!("{BEFORE} pv Rb2 Rd8#;"), mate.to_owned()),
        (format!("[FEN \"{FORK}\"]\n50... Ra2 51. Bb3+ 1-0"), fork.to_owned()),
        (format!("[FEN \"{FORK}\"]\n[Result \"1-0\"]\nRa2 Bb3+ Kg7 Bxa2"), format!("{fork} g8g7 b3a2")),
    ] {
        assert_eq!(summaries(&file), [expected]);
        assert_has(&only::<Record>(&file).warnings[0], "wins for White, so its first move is taken as");
    }
    let game = "Ra7 Bd1 Ra6 Bc2 ".repeat(10) + "Ra2 Bb3+ 1-0";
    for (moves, warnings) in
        [(&*game, 0), ("Ra2 Bb3+ Kg7 Bxa2 *", 1), ("Ra2 Bb3+ Kg7 Bxa2 0-1", 0), ("Ra2 Bb3+ *", 0)]
    {
        let record: Record = only(&format!("[FEN \"{FORK}\"]\n{moves}"));
        assert_eq!((&*record.position.to_string(), record.warnings.len()), (FORK, warnings), "{moves}");
        record.warnings.iter().for_each(|warning| assert_has(warning, "or in PGN the result `1-0`"));
    }
}

#[test]
fn a_key_that_says_who_is_mated_keeps_its_position() {
    let record: Record = only("7k/5K2/8/8/8/8/8/R7 b - - bm #-1; PV: h8h7 a1h1;");
    assert_eq!((record.key.mate, &*uci(&record.key.line), record.warnings.len()), (Some(-1), "h8h7 a1h1", 0));
    let puzzle = record.for_winner();
    assert_eq!(puzzle.position.to_string(), "8/5K1k/8/8/8/8/8/R7 w - - 1 2");
    assert_eq!((puzzle.key.mate, &*uci(&puzzle.key.line)), (Some(1), "a1h1"));
}
