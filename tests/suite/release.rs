//! What users may hold from the first release must work in every later one.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use assert_cmd::assert::OutputAssertExt as _;
use serde_json::Value;
use wherefore::{Patterns, authoring};

use crate::support::{Scratch, assert_contains, objects, stderr, stdout, utf8, wherefore};

const PROJECT: &str = env!("CARGO_MANIFEST_DIR");

fn held(name: &str) -> String {
    utf8(&Path::new(PROJECT).join("../shared/release-1").join(name))
}

fn read(name: &str) -> String {
    fs::read_to_string(held(name)).unwrap()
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
#[ignore = "needs ../shared/release-1"]
fn programs_outside_the_project_build_and_run() {
    let scratch = Scratch::new();
    for features in ["default-features = false", "default-features = true"] {
        outside(&scratch, &read("program.rs"), features).assert().success().stdout("works\n");
    }

    let game = scratch.file("game.pgn", "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. d3 Nxh5 0-1");
    let (program, features) =
        (include_str!("../../examples/review.rs"), "default-features = false, features = ['html']");
    let run = outside(&scratch, program, features).args([&game, "game.html"]).assert().success();
    assert_contains(&stdout(&run), "Hint: There is a mate in 1.");
    assert_contains(&fs::read_to_string(scratch.path("game.html")).unwrap(), "instead of 4.Qxf7#");
}

#[test]
#[ignore = "needs ../shared/release-1"]
fn each_command_takes_each_flag() {
    let commands: std::collections::BTreeMap<String, Vec<String>> =
        serde_json::from_str(&read("flags.json")).unwrap();
    assert!(commands.contains_key("solve"));
    for (command, flags) in commands {
        let words: Vec<_> = command.split_whitespace().collect();
        let help = stdout(&wherefore(&words).arg("--help").assert().success());
        // A flag is declared at the start of a line, after any short form.
        let declared: Vec<_> = help.lines().flat_map(|line| line.split_whitespace().take(2)).collect();
        for flag in flags {
            assert!(declared.contains(&flag.as_str()), "`{command}` has no {flag}");
        }
    }
}

#[test]
#[ignore = "needs ../shared/release-1"]
fn pattern_files_pass_their_checks_and_examples() {
    let run = |command| stdout(&wherefore(&["patterns", command, &held("patterns")]).assert().success());
    assert_contains(&run("check"), "in 4 files: 0 errors");
    assert_contains(&run("test"), ": 0 failed");
}

/// A declaration that uses a built-in name, with the types that its line of names.txt gives.
fn user_of(number: usize, kind: &str, signature: &str) -> String {
    let name = signature.split(['(', ':']).next().unwrap();
    let parameters = signature.split_once('(').map_or("", |(_, rest)| rest.split(')').next().unwrap());
    let arguments: Vec<_> = parameters.split(", ").filter_map(|it| Some(it.split_once(':')?.0)).collect();
    let (declared, call) = match arguments[..] {
        [] => (String::new(), name.to_owned()),
        _ => (format!("({parameters})"), format!("{name}({})", arguments.join(", "))),
    };
    match kind {
        "define" => {
            let result = signature.rsplit(": ").next().unwrap();
            format!(
                "define takes{number}(it: {result}) = true\ndefine gives{number}{declared} = takes{number}({call})"
            )
        }
        "pattern" => format!("pattern Uses{number}({parameters}) {{ {name}({}) }}", arguments.join(", ")),
        "group" => format!("extend pattern Surveyor(group: Group) {{ let group = {name} }}"),
        "theme" => format!("extend theme {name} {{ plies > 99 }}"),
        "toll" => format!("extend toll {name}(m: Move) {{ cost +1 if m.castles }}"),
        _ => format!("extend {kind} {name} cost 90 {{ m in checks, play m }}"),
    }
}

#[test]
#[ignore = "needs ../shared/release-1"]
fn each_built_in_name_serves_in_a_file_and_can_be_switched_off() {
    let names = read("names.txt");
    let names: Vec<_> = names.lines().map(|line| line.split_once(' ').unwrap()).collect();
    let users =
        names.iter().enumerate().map(|(number, (kind, signature))| user_of(number, kind, signature) + "\n");
    let builder =
        Patterns::builder().file("mine.pat", "group bootstrap\n".to_owned() + &users.collect::<String>());
    let checked = authoring::check(&builder, &["mine.pat"]);
    assert_eq!(checked.errors(), 0, "{checked}");

    let rules = names.iter().filter(|(kind, _)| *kind != "define");
    let builder = rules
        .fold(Patterns::builder(), |builder, (_, name)| builder.without(name.split('(').next().unwrap()));
    assert_eq!(builder.build().err().map(|error| error.to_string()), None);
}

#[test]
#[ignore = "needs ../shared/release-1"]
fn saved_results_are_checked_and_compared() {
    let (results, count) = (held("results.jsonl"), read("results.jsonl").lines().count());
    let checked = stdout(&wherefore(&["check", &results]).assert().success());
    assert!(checked.contains(" sound, 0 faulty") && !checked.starts_with("0 sound"), "{checked}");
    let compared =
        objects(&wherefore(&["compare", &results, &results, "--format", "json"]).assert().success());
    assert_eq!(compared[0]["summary"]["records"], count);
}

#[test]
#[ignore = "needs ../shared/release-1"]
fn plan_snapshots_are_read_whole() {
    let run = wherefore(&["plans", "test", &held("plans")]).assert();
    assert!(!stderr(&run).contains("error"), "{}", stderr(&run));
    let (told, count) = (stdout(&run), read("plans/puzzles.epd").lines().count());
    assert_contains(&told, &format!("{count} puzzles: "));
    assert!(!told.contains(" is new") && !told.contains(" is gone"), "{told}");
}

#[test]
#[ignore = "needs ../shared/release-1, and xz"]
fn a_memory_file_opens_with_its_entries() {
    let unpacked =
        Command::new("xz").args(["--decompress", "--stdout", &held("memory.bin.xz")]).assert().success();
    let scratch = Scratch::new();
    let memory = scratch.file("memory.bin", &unpacked.get_output().stdout);
    let found = objects(&wherefore(&["memory", "stats", &memory, "--format", "json"]).assert().success());
    let stored: Value = serde_json::from_str(&read("memory-stats.json")).unwrap();
    for field in ["taken", "levels", "depths"] {
        assert_eq!(found[0][field], stored[field], "{field}");
    }
}
