//! The book, the tablebases and the memory file, through `solve` and UCI.

use serde_json::{Value, json};

use crate::oracle::{fen, random_positions};
use crate::support::{
    MATE_IN_ONE, Process, START, Scratch, assert_contains, objects, shared, solved, stderr, stdout, utf8,
    wherefore,
};
use crate::uci::{best_move, session};

/// Ke1-d1, after d5 in a position where taking en passant would be illegal.
const AFTER_D5: (u64, u16) = (0xa2c0_9172_c783_e34a, 4 << 6 | 3);
/// a2-a3, in the starting position.
const AT_START: (u64, u16) = (0x463b_9618_1691_fc9c, 8 << 6 | 16);

/// A mate in two that takes enough work to be remembered.
const PROBLEM: &str = "n1N3br/2p1Bpkr/1pP2R1b/pP3Pp1/P5P1/1P1p4/p2P4/K7 w - - 0 1";

#[track_caller]
fn assert_has_mementos(file: &str) {
    let statistics = objects(&wherefore(&["memory", "stats", file, "--format=json"]).assert().success());
    assert_ne!(statistics[0]["taken"], 0);
}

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
            if result["status"] == "solved" { result["proved_at"].as_u64().unwrap() } else { 3000 }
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
    session(&format!("setoption name MemoryFile value {file}\nposition fen {PROBLEM}\ngo mate 2\n"));
    assert_has_mementos(&file);
}

#[test]
#[ignore = "needs ../shared/data/syzygy"]
fn the_tablebases_respect_castling_rights_and_the_clock() {
    let tables = shared("syzygy");
    let verdict = |fen: &str| {
        let result = solved(fen, &["--syzygy", &tables, "--nodes=1000"]);
        if result["claim"]["kind"] == "mate" { "win".into() } else { result["claim"]["result"].clone() }
    };
    assert_eq!(verdict("3k4/8/8/8/8/8/1r6/R3K3 w Q - 0 1"), "win");
    assert_eq!(verdict("3k4/8/8/8/8/8/1r6/R3K3 w - - 0 1"), "draw");
    assert_eq!(verdict("8/8/8/3k4/8/8/8/KQ6 w - - 97 90"), "draw");
    assert_eq!(verdict("8/8/8/3k4/8/8/8/KQ6 w - - 0 90"), "win");
    assert_eq!(verdict("8/8/8/3k4/8/8/8/KQ6 b - - 0 90"), "loss");
    let answer = session(&format!(
        "setoption name SyzygyPath value {tables}\nposition fen 3k4/8/8/8/8/8/1r6/R3K3 w Q - 0 1\ngo depth 1\n"
    ));
    assert_contains(&answer, "score mate ");
    assert_eq!(best_move(&answer), "e1c1");
}

#[test]
#[ignore = "needs ../shared/data/syzygy"]
fn a_mate_is_a_mate_with_the_tablebases_too() {
    let suite = "6k1/8/6K1/8/8/8/8/R7 w - - dm 1;\nk7/8/2K5/8/8/8/8/1R6 w - - dm 2;\n\
        8/8/8/3k4/8/8/8/KBN5 w - - dm 33;\n";
    let arguments = ["solve", "--format=json", "--nodes=20000", "--syzygy", &shared("syzygy")];
    let run = wherefore(&arguments).write_stdin(suite).assert().success();
    let kinds: Value = objects(&run).iter().map(|result| result["claim"]["kind"].clone()).collect();
    assert_eq!(kinds, json!(["mate", "mate", "tablebase"]));
    assert_contains(&stderr(&run), "2 right (66.7%), 0 wrong");
}

#[test]
#[ignore = "needs ../shared/data/syzygy"]
fn tables_may_be_in_several_folders_and_a_missing_one_is_a_warning() {
    let scratch = Scratch::new();
    let [wdl, dtz] = ["rtbw", "rtbz"].map(|kind| {
        std::fs::create_dir(scratch.path(kind)).unwrap();
        let table = std::fs::read(shared(&format!("syzygy/KQvK.{kind}"))).unwrap();
        scratch.file(&format!("{kind}/KQvK.{kind}"), table);
        utf8(&scratch.path(kind))
    });
    let listed = std::env::join_paths([&wdl, &dtz]).unwrap().into_string().unwrap();
    let (rook, queen) = ("6k1/8/6K1/8/8/8/8/R7 w - -", "8/8/8/3k4/8/8/8/KQ6 b - -");
    for flags in [&["--syzygy", &wdl, "--syzygy", &dtz][..], &["--syzygy", &listed]] {
        let run = wherefore(&["solve", rook, rook, queen, "--format=json"]).args(flags).assert().success();
        let sources: Value = objects(&run).iter().map(|result| result["source"].clone()).collect();
        assert_eq!(sources, json!(["mate-in-1", "mate-in-1", "tablebase"]));
        assert_eq!(stderr(&run).matches("warning: the Syzygy table KRvK.rtbw is missing").count(), 1);
    }
    for value in [listed, format!("{wdl};{dtz}")] {
        let script = format!("setoption name SyzygyPath value {value}\nposition fen {queen}\ngo depth 1\n");
        assert_contains(&session(&script), "by the tablebases");
    }
    let table = format!("{dtz}/KQvK.rtbz");
    wherefore(&["solve", queen, "--syzygy", &dtz, "-o", &table]).assert().code(2);
}

#[test]
fn no_file_that_a_run_reads_may_be_its_output() {
    let scratch = Scratch::new();
    let (rules, book) = (scratch.file("mine.pat", "group Mine"), book(&scratch));
    let (folder, memory) = (utf8(&scratch.path("")), utf8(&scratch.path("memory")));
    let refuses = |command: &[&str], flag: &str, value: &str, output: &str| {
        let run = wherefore(command).args([MATE_IN_ONE, flag, value, "-o", output]).assert().code(2);
        assert_contains(&stderr(&run), "is also an input");
    };
    for command in
        [&["solve"][..], &["tag"], &["audit"], &["annotate"], &["mine"], &["fit"], &["find", "Fork"]]
    {
        refuses(command, "--patterns", &rules, &rules);
    }
    refuses(&["solve"], "--patterns", &folder, &rules);
    refuses(&["solve"], "--book", &book, &book);
    // Before the memory exists, and after.
    for _ in 0..2 {
        refuses(&["solve"], "--memory", &memory, &format!("{folder}/./memory"));
        wherefore(&["solve", MATE_IN_ONE, "--memory", &memory]).assert().success();
    }
    let mut appending = std::process::Command::new(env!("CARGO_BIN_EXE_wherefore"));
    appending.args(["solve", MATE_IN_ONE, "--patterns", &rules]);
    appending.stdout(std::fs::File::options().append(true).open(&rules).unwrap());
    assert_eq!(appending.output().unwrap().status.code(), Some(2));
    assert_eq!(std::fs::read_to_string(&rules).unwrap(), "group Mine");
}

#[test]
fn a_memory_that_cannot_be_saved_is_refused_before_any_work() {
    let scratch = Scratch::new();
    let read_only = scratch.file("read-only", include_bytes!("../fixtures/memory-format-1.bin"));
    let mut permissions = std::fs::metadata(&read_only).unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(&read_only, permissions).unwrap();
    // Unlike a read-only folder, this stops the superuser too.
    std::fs::create_dir(scratch.path("blocked.saving")).unwrap();
    for memory in [read_only, utf8(&scratch.path("blocked"))] {
        let run = wherefore(&["solve", MATE_IN_ONE, "--memory", &memory]).assert().code(2).stdout("");
        assert_contains(&stderr(&run), "cannot be saved");
    }
}

#[test]
fn the_memory_is_saved_when_the_output_is_closed() {
    let scratch = Scratch::new();
    let (memory, (reader, writer)) = (utf8(&scratch.path("memory")), std::io::pipe().unwrap());
    drop(reader);
    let mut solve = std::process::Command::new(env!("CARGO_BIN_EXE_wherefore"));
    solve.args(["solve", PROBLEM, PROBLEM, "--goal=mate", "--memory", &memory]).stdout(writer);
    assert!(solve.output().unwrap().status.success());
    assert_has_mementos(&memory);
}

#[test]
#[cfg(target_os = "linux")]
fn the_memory_is_saved_at_a_hangup_unless_that_is_ignored() {
    let scratch = Scratch::new();
    let memory = utf8(&scratch.path("memory"));
    let hang_up = |disposition: &str| {
        let arguments = ["solve", "--goal=mate", "--memory", &memory];
        let mut command = std::process::Command::new("env");
        command.args([disposition, env!("CARGO_BIN_EXE_wherefore")]).args(arguments);
        let mut process = Process::spawn(command);
        process.send(PROBLEM);
        process.line();
        process.signal("HUP");
        process
    };
    assert_eq!(hang_up("--default-signal=HUP").exit_status(), Some(130));
    assert_has_mementos(&memory);
    let mut under_nohup = hang_up("--ignore-signal=HUP");
    under_nohup.send(MATE_IN_ONE);
    assert_contains(&under_nohup.line(), "Ra8#");
}

#[test]
#[cfg(unix)]
#[ignore = "needs ../shared"]
fn more_tables_are_used_than_may_be_open_at_once() {
    let limited = ["-c", "ulimit -n 40 && exec \"$@\"", "sh", env!("CARGO_BIN_EXE_wherefore"), "solve"];
    let (endings, tables) = (shared("../cases/endings.epd"), shared("syzygy"));
    let flags = [&endings, "--syzygy", &tables, "--nodes=50", "--jobs=2", "--format=json"];
    let run = assert_cmd::Command::new("sh").args(limited).args(flags).assert().success();
    assert_eq!(objects(&run).len(), std::fs::read_to_string(&endings).unwrap().lines().count());
    assert_contains(&stderr(&run), " 0 unknown");
    assert_eq!(stderr(&run).lines().count(), 1, "{}", stderr(&run));
}
