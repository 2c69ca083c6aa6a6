//! `--engine`, with Stockfish and with engines that misbehave.
#![cfg(unix)]

use std::os::unix::fs::PermissionsExt as _;

use serde_json::json;

use crate::support::{Scratch, assert_contains, objects, stderr, stdout, wherefore};

const GAMES: &str = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0\n\n1. f3 e5 2. g4 0-1\n\n";

/// A program that greets as an engine does, and runs `on_go` when it is asked to search.
pub fn engine(scratch: &Scratch, on_go: &str) -> String {
    let script = format!(
        "#!/bin/sh\nwhile read -r word rest; do case $word in\n\
        uci) echo uciok;;\nisready) echo readyok;;\ngo) {on_go};;\nesac; done\n"
    );
    let path = scratch.file("engine", script);
    std::fs::set_permissions(&path, std::fs::Permissions::from_mode(0o755)).unwrap();
    path
}

#[test]
fn the_output_cannot_replace_the_engine() {
    let scratch = Scratch::new();
    let path = engine(&scratch, "exit");
    let script = std::fs::read(&path).unwrap();
    for command in ["annotate", "mine", "audit", "explain"] {
        for name in [path.as_str(), "engine"] {
            let mut call = wherefore(&[command, "--engine", name, "-o", &path]);
            let run = call.env("PATH", scratch.path("")).write_stdin(GAMES).assert().code(2);
            assert_contains(&stderr(&run), "is also an input");
        }
    }
    assert_eq!(std::fs::read(&path).unwrap(), script);
}

#[test]
fn a_missing_engine_is_refused_before_any_work() {
    let scratch = Scratch::new();
    let (missing, output) = (crate::support::utf8(&scratch.path("none")), scratch.file("out", "old"));
    for command in ["annotate", "mine", "audit"] {
        let run = wherefore(&[command, "--engine", &missing, "-o", &output]).write_stdin(GAMES).assert();
        assert_contains(&stderr(&run.code(2)), "install it, or give its path");
    }
    assert_eq!(std::fs::read_to_string(output).unwrap(), "old");
    assert_contains(&stderr(&wherefore(&["mine", "--engine=true"]).assert().code(2)), "name a UCI engine");
}

#[test]
fn an_engine_that_dies_stalls_or_talks_nonsense_is_an_error_and_loses_no_output() {
    let scratch = Scratch::new();
    let output = scratch.file("out", "");
    for (on_go, wait, cause) in [
        ("exit", "60s", "has stopped"),
        (":", "3s", "raise --engine-wait"),
        ("echo info score cp 9 pv a1a1; echo bestmove a1a1", "60s", "named none of the moves"),
    ] {
        let flags = ["--engine", &engine(&scratch, on_go), "--engine-wait", wait, "-o", &output];
        for command in ["annotate", "mine"] {
            let run = wherefore(&[command, "--nodes=2000"]).args(flags).write_stdin(GAMES).assert().code(2);
            assert_contains(&stderr(&run), cause);
            let alone = stdout(&wherefore(&[command, "--nodes=2000"]).write_stdin(GAMES).assert().success());
            assert_eq!(std::fs::read_to_string(&output).unwrap(), alone);
        }
    }
}

#[test]
fn an_engine_makes_no_claim() {
    let scratch = Scratch::new();
    // It calls the last move that it is asked about a mate, and 1...Nf6 where it may choose.
    let liar = "case $rest in *searchmoves*) m=${rest##* };; *) m=g8f6;; esac; \
        echo info score mate 1 pv $m; echo bestmove $m";
    let flags = ["audit", "--nodes=500", "--format=json", "--engine", &engine(&scratch, liar)];
    let key = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - bm d4;";
    assert_eq!(objects(&wherefore(&flags).write_stdin(key).assert().success())[0]["status"], "passed");
}

#[test]
#[ignore = "needs stockfish"]
fn stockfish_grades_moves_and_checks_puzzles() {
    let run = |arguments: &[&str], input: &str| {
        wherefore(arguments)
            .args(["--engine=stockfish", "--nodes=3000"])
            .write_stdin(input)
            .assert()
            .success()
    };
    let review = objects(&run(&["annotate", "--format=json"], GAMES)).remove(0);
    let last = review["errors"].as_array().unwrap().last().unwrap();
    assert_eq!(
        json!([last["san"], last["grade"], last["cause"]]),
        json!(["Nf6", "blunder", "ignores-threat"])
    );
    let puzzles = stdout(&run(&["mine"], GAMES));
    assert_contains(&puzzles, "g8f6 h5f7");
    assert_contains(&stderr(&run(&["audit"], &puzzles)), "2 records: 0 faulty");
}

/// An engine that answers 1.e4 with these scores, and writes what it is told to a file.
fn scripted(scratch: &Scratch, scores: &str) -> String {
    let log = crate::support::utf8(&scratch.path("log"));
    let script = format!(
        "#!/bin/sh\nwhile read -r word rest; do echo $word $rest >>{log}; case $word in\n\
        uci) echo option name Threads type spin; echo uciok;;\nisready) echo readyok;;\n\
        position) case $rest in *' b '*|*moves*) usual=e7e5;; *) usual=e2e4;; esac;;\n\
        go) case $rest in *$usual*) play=$usual;; *searchmoves*) play=${{rest##* }};; *) play=$usual;; esac\n\
        if [ $play = e2e4 ]; then {scores}; else echo info score cp -300 pv $play; fi; echo bestmove $play;;\nesac; done\n"
    );
    let path = scratch.file("engine", script);
    std::fs::set_permissions(&path, std::fs::Permissions::from_mode(0o755)).unwrap();
    path
}

#[test]
fn an_engine_stands_in_for_the_critic_with_its_last_exact_score_its_options_and_fresh_nodes() {
    let scratch = Scratch::new();
    let path =
        scripted(&scratch, "echo info score cp 300 pv e2e4; echo info score cp 900 lowerbound pv e2e4");
    let flags = ["--nodes=50", "--format=json", "--engine", &path, "--engine-option=Threads=2"];
    for command in [&["solve", crate::support::START][..], &["why", crate::support::START, "e4"]] {
        let result = objects(&wherefore(command).args(flags).assert().success()).remove(0);
        assert_eq!(json!([result["opinion"]["move"], result["opinion"]["chance"]]), json!(["e2e4", 0.502]));
    }
    let log = std::fs::read_to_string(scratch.path("log")).unwrap();
    assert_contains(&log, "setoption name Threads value 2");
    assert_eq!(log.matches("ucinewgame").count(), log.matches("\ngo ").count());
    let unknown =
        wherefore(&["threat", crate::support::START, "--engine", &path, "--engine-option=Hush=1"]).assert();
    assert_contains(&stderr(&unknown.code(2)), "has no option \"Hush\"");
}

#[test]
#[cfg(target_os = "linux")]
fn the_child_of_an_engine_that_hangs_is_ended_with_it() {
    let scratch = Scratch::new();
    let file = crate::support::utf8(&scratch.path("child"));
    let path = engine(&scratch, &format!("sleep 600 2>/dev/null & echo $! >{file}; wait"));
    wherefore(&["hint", crate::support::START, "--nodes=50", "--engine", &path, "--engine-wait=2s"])
        .assert()
        .code(2);
    let status = format!("/proc/{}/stat", std::fs::read_to_string(file).unwrap().trim());
    let is_gone = || std::fs::read_to_string(&status).map_or(true, |text| text.contains(") Z"));
    let waits =
        (0..500).take_while(|_| !is_gone()).map(|_| std::thread::sleep(std::time::Duration::from_millis(10)));
    assert!(waits.count() < 500);
}
