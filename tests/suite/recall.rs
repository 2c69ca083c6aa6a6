//! The book, the tablebases and the memory file, through `solve` and UCI.

use serde_json::{Value, json};

use crate::oracle::{fen, random_positions};
use crate::support::{
    MATE_IN_ONE, START, Scratch, assert_contains, objects, shared, solved, stderr, stdout, utf8, wherefore,
};
use crate::uci::{best_move, session};

/// Ke1-d1, after d5 in a position where taking en passant would be illegal.
const AFTER_D5: (u64, u16) = (0xa2c0_9172_c783_e34a, 4 << 6 | 3);
/// a2-a3, in the starting position.
const AT_START: (u64, u16) = (0x463b_9618_1691_fc9c, 8 << 6 | 16);

fn book(scratch: &Scratch) -> String {
    let entry =
        |(key, play): (u64, u16)| [&key.to_be_bytes()[..], &play.to_be_bytes(), &[0, 1, 0, 0, 0, 0]].concat();
    scratch.file("my book.bin", [AT_START, AFTER_D5].map(entry).concat())
}

#[test]
fn a_book_move_comes_first_and_claims_nothing() {
    let scratch = Scratch::new();
    let flags = ["--book", &book(&scratch), "--nodes=100"];
    let result = solved(START, &flags);
    assert_eq!(json!([result["source"], result["san"], result["nodes"]]), json!(["book", "a3", 0]));
    assert_eq!(result.get("claim"), None);
    wherefore(&["check", "-"]).write_stdin(result.to_string()).assert().success();
    assert_eq!(solved(MATE_IN_ONE, &flags)["source"], "mate-in-1");
    assert_eq!(solved(START, &[&flags[..], &["--goal=mate"]].concat())["status"], "unknown");
}

#[test]
fn every_format_can_show_a_book_move() {
    let scratch = Scratch::new();
    for format in ["text", "epd", "pgn", "html", "csv", "dot"] {
        let arguments = ["solve", START, "--book", &book(&scratch), "--format", format];
        assert_contains(&stdout(&wherefore(&arguments).assert().success()), "a3");
    }
}

#[test]
fn the_books_key_counts_an_unplayable_en_passant() {
    let scratch = Scratch::new();
    let with_book =
        |script: &str| session(&format!("setoption name BookFile value {}\n{script}\n", book(&scratch)));
    let answer = with_book("position fen 4r1k1/3p4/8/4P3/8/8/8/4K1N1 b - - 0 1 moves d7d5\ngo nodes 9");
    assert_contains(&answer, "opening book");
    assert_eq!(best_move(&answer), "e1d1");
    assert!(
        !with_book("position fen 4r1k1/8/8/3pP3/8/8/8/4K1N1 w - - 0 2\ngo nodes 9").contains("opening book")
    );
    assert_eq!(best_move(&with_book("go nodes 9 searchmoves e2e4")), "e2e4");
    assert!(!with_book("setoption name BookFile value <empty>\ngo nodes 9").contains("opening book"));
}

#[test]
fn a_missing_or_wrong_file_makes_the_call_unusable() {
    for (flag, path, cause) in [
        ("--book", "absent.bin", "cannot read the book absent.bin"),
        ("--book", "Cargo.toml", "not a Polyglot book"),
        ("--syzygy", "absent", "cannot read the tablebases at absent"),
        ("--memory", "Cargo.toml", "left untouched"),
        ("--memory", "absent/memory.bin", "create the folder first"),
    ] {
        for command in [&["solve", START][..], &["uci"]] {
            assert_contains(
                &stderr(&wherefore(command).args([flag, path]).assert().code(2).stdout("")),
                cause,
            );
        }
    }
}

#[test]
fn mementos_save_nodes_in_the_next_run_whatever_the_jobs() {
    let scratch = Scratch::new();
    let suite: String = random_positions(6, 9).iter().map(|position| fen(position) + "\n").collect();
    let nodes_of_mates = |file: &str, jobs: &str| {
        let arguments =
            ["solve", "--format=json", "--goal=mate", "--nodes=3000", "--jobs", jobs, "--memory", file];
        let results = objects(&wherefore(&arguments).write_stdin(suite.clone()).assert().success());
        let nodes = |result: &Value| {
            if result["status"] == "solved" { result["nodes"].as_u64().unwrap() } else { 3000 }
        };
        results.iter().map(nodes).sum::<u64>()
    };
    let [alone, together] = ["alone", "together"].map(|name| utf8(&scratch.path(name)));
    let first = nodes_of_mates(&alone, "1");
    assert_eq!(nodes_of_mates(&together, "3"), first);
    assert!(std::fs::read(&alone).unwrap() == std::fs::read(&together).unwrap());
    assert!(nodes_of_mates(&alone, "2") < first);
}

#[test]
fn a_uci_session_saves_its_mementos() {
    let scratch = Scratch::new();
    let file = utf8(&scratch.path("memory"));
    let problem = "n1N3br/2p1Bpkr/1pP2R1b/pP3Pp1/P5P1/1P1p4/p2P4/K7 w - - 0 1";
    session(&format!("setoption name MemoryFile value {file}\nposition fen {problem}\ngo mate 2\n"));
    let statistics = objects(&wherefore(&["memory", "stats", &file, "--format=json"]).assert().success());
    assert_ne!(statistics[0]["taken"], 0);
}

#[test]
#[ignore = "needs ../shared/data/syzygy"]
fn the_tablebases_respect_castling_rights_and_the_clock() {
    let tables = shared("syzygy");
    let verdict = |fen: &str| {
        let result = solved(fen, &["--syzygy", &tables]);
        assert_eq!((&result["source"], &result["claim"]["kind"]), (&"tablebase".into(), &"tablebase".into()));
        result["claim"]["result"].clone()
    };
    assert_eq!(verdict("3k4/8/8/8/8/8/1r6/R3K3 w Q - 0 1"), "win");
    assert_eq!(verdict("3k4/8/8/8/8/8/1r6/R3K3 w - - 0 1"), "draw");
    assert_eq!(verdict("8/8/8/3k4/8/8/8/KQ6 w - - 97 90"), "draw");
    assert_eq!(verdict("8/8/8/3k4/8/8/8/KQ6 w - - 0 90"), "win");
    assert_eq!(verdict("8/8/8/3k4/8/8/8/KQ6 b - - 0 90"), "loss");
    let answer = session(&format!(
        "setoption name SyzygyPath value {tables}\nposition fen 3k4/8/8/8/8/8/1r6/R3K3 w Q - 0 1\ngo depth 1\n"
    ));
    assert_contains(&answer, "score cp 10000 ");
    assert_eq!(best_move(&answer), "e1c1");
}

#[test]
#[ignore = "needs ../shared/data/syzygy"]
fn a_missing_table_is_named_and_the_rest_still_run() {
    let scratch = Scratch::new();
    for name in ["KQvK.rtbw", "KQvK.rtbz"] {
        scratch.file(name, std::fs::read(shared(&format!("syzygy/{name}"))).unwrap());
    }
    let (rook, queen) = ("8/8/8/3k4/8/8/8/KR6 w - -", "8/8/8/3k4/8/8/8/KQ6 w - -");
    let run =
        wherefore(&["solve", rook, queen, "--format=json", "--syzygy", &utf8(&scratch.path(""))]).assert();
    let statuses: Value = objects(&run).iter().map(|result| result["status"].clone()).collect();
    assert_eq!(statuses, json!(["error", "solved"]));
    assert_contains(&stderr(&run.code(2)), "KRvK.rtbw is missing");
}
