//! What users may hold from an earlier release must work in every later one.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use assert_cmd::assert::OutputAssertExt as _;
use serde_json::Value;

use crate::support::{Scratch, assert_contains, objects, stderr, stdout, utf8, wherefore};

const PROJECT: &str = env!("CARGO_MANIFEST_DIR");

const FIRST: Release = Release("release-1");
const SECOND: Release = Release("release-2");

/// A folder of ../shared, with files that were made by or for one release.
#[derive(Clone, Copy, Debug)]
struct Release(&'static str);

impl Release {
    fn path(self, name: &str) -> String {
        utf8(&Path::new(PROJECT).join("../shared").join(self.0).join(name))
    }

    fn read(self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }
}

/// `cargo run` for a program in a crate of its own. All such crates share what they build.
fn outside(scratch: &Scratch, program: &str, features: &str) -> Command {
    let manifest = format!(
        "[package]\nname = 'outside'\nedition = '2024'\n[[bin]]\nname = 'outside'\npath = 'main.rs'\n\
         [dependencies]\nwherefore = {{ path = '{PROJECT}', {features} }}\n[profile.dev]\ndebug = false\n[workspace]\n"
    );
    scratch.file("Cargo.toml", manifest);
    scratch.file("main.rs", program);
    scratch.file("Cargo.lock", fs::read(Path::new(PROJECT).join("Cargo.lock")).unwrap());
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(scratch.path("")).args(["run", "--quiet", "--offline", "--target-dir"]);
    cargo.arg(PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("outside")).arg("--");
    cargo
}

/// One test, since the programs take turns at one build folder.
#[test]
#[ignore = "needs ../shared"]
fn programs_outside_the_project_build_and_run() {
    let scratch = Scratch::new();
    // The upgrade step of CHANGELOG.md. The program may have an `Error` of its own.
    let first = FIRST.read("program.rs").replacen("WhyError", "Error as WhyError", 1);
    for features in ["default-features = false", "default-features = true"] {
        outside(&scratch, &first, features).assert().success().stdout("works\n");
    }

    let game = scratch.file("game.pgn", "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. d3 Nxh5 0-1");
    for program in [&SECOND.read("program.rs"), include_str!("../../examples/review.rs")] {
        let mut cargo = outside(&scratch, program, "default-features = false, features = ['html']");
        let run = cargo.args([&game, "game.html"]).assert().success();
        assert_contains(&stdout(&run), "Hint: There is a mate in 1.");
        assert_contains(&fs::read_to_string(scratch.path("game.html")).unwrap(), "instead of 4.Qxf7#");
        fs::remove_file(scratch.path("game.html")).unwrap();
    }
}

#[test]
#[ignore = "needs ../shared"]
fn each_command_takes_each_flag() {
    for release in [FIRST, SECOND] {
        let commands: std::collections::BTreeMap<String, Vec<String>> =
            serde_json::from_str(&release.read("flags.json")).unwrap();
        assert!(commands.contains_key("solve"));
        // CHANGELOG.md sends those who trained a model to `cargo xtask`.
        for (command, flags) in commands.into_iter().filter(|(command, _)| !command.starts_with("train")) {
            let words: Vec<_> = command.split_whitespace().collect();
            let help = stdout(&wherefore(&words).arg("--help").assert().success());
            // A flag is declared at the start of a line, after any short form.
            let declared: Vec<_> = help.lines().flat_map(|line| line.split_whitespace().take(2)).collect();
            for flag in flags {
                assert!(declared.contains(&flag.as_str()), "`{command}` has no {flag} of {release:?}");
            }
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn pattern_files_pass_their_checks_and_examples() {
    for (release, files) in [(FIRST, "4 files"), (SECOND, "1 file")] {
        let run = |command| {
            stdout(&wherefore(&["patterns", command, &release.path("patterns")]).assert().success())
        };
        assert_contains(&run("check"), &format!("in {files}: 0 errors"));
        assert_contains(&run("test"), ": 0 failed");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn saved_results_are_checked_and_compared() {
    for release in [FIRST, SECOND] {
        let (results, count) = (release.path("results.jsonl"), release.read("results.jsonl").lines().count());
        let checked = stdout(&wherefore(&["check", &results]).assert().success());
        assert!(checked.contains(" sound, 0 faulty") && !checked.starts_with("0 sound"), "{checked}");
        let compared =
            objects(&wherefore(&["compare", &results, &results, "--format", "json"]).assert().success());
        assert_eq!(compared[0]["summary"]["records"], count);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn plan_snapshots_are_read_whole() {
    for release in [FIRST, SECOND] {
        let run = wherefore(&["plans", "test", &release.path("plans")]).assert();
        assert!(!stderr(&run).contains("error"), "{}", stderr(&run));
        let (told, count) = (stdout(&run), release.read("plans/puzzles.epd").lines().count());
        assert_contains(&told, &format!("{count} puzzles: "));
        assert!(!told.contains(" is new") && !told.contains(" is gone"), "{told}");
    }
}

#[test]
#[ignore = "needs ../shared, and xz"]
fn a_memory_file_opens_with_its_entries() {
    let unpacked = Command::new("xz")
        .args(["--decompress", "--stdout", &FIRST.path("memory.bin.xz")])
        .assert()
        .success();
    let scratch = Scratch::new();
    let memory = scratch.file("memory.bin", &unpacked.get_output().stdout);
    let found = objects(&wherefore(&["memory", "stats", &memory, "--format", "json"]).assert().success());
    let stored: Value = serde_json::from_str(&FIRST.read("memory-stats.json")).unwrap();
    for field in ["taken", "levels", "depths"] {
        assert_eq!(found[0][field], stored[field], "{field}");
    }
}
