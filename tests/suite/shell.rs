//! The command as a citizen of the shell: pipes, devices, signals, colours, help and manual pages.

use std::process::{Command, Stdio};

use crate::support::{MATE_IN_ONE, Process, Scratch, assert_contains, stderr, stdout, utf8, wherefore};

/// Commands that write to standard output with no further input.
const WRITERS: [&[&str]; 7] = [
    &["--help"],
    &["solve", MATE_IN_ONE],
    &["solve", MATE_IN_ONE, MATE_IN_ONE, "--jobs=2", "--format=json"],
    &["check", "tests/fixtures/results-format-1.jsonl"],
    &["bench", "--nodes=1"],
    &["completions", "bash"],
    &["man"],
];

fn run_into(arguments: &[&str], sink: impl Into<Stdio>) -> (Option<i32>, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_wherefore")).args(arguments).stdout(sink).output().unwrap();
    (output.status.code(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn a_closed_pipe_ends_quietly() {
    for arguments in WRITERS {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let (status, complaint) = run_into(arguments, writer);
        // A process that another test is just starting may hold the reading end, and then the summary is printed.
        assert!(status == Some(0) && !complaint.contains("error"), "{arguments:?}: {status:?} {complaint}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    for arguments in WRITERS {
        let (status, complaint) = run_into(arguments, std::fs::File::create("/dev/full").unwrap());
        assert_eq!(status, Some(2), "{arguments:?}");
        assert_contains(&complaint, "cannot write standard output");
    }
}

#[test]
fn a_slow_pipe_gets_each_result_before_the_next_record() {
    for flags in [["--jobs=1", "--format=text"], ["--jobs=2", "--format=text"], ["--jobs=2", "--format=json"]]
    {
        let mut process = Process::start(&[&["solve"], &flags[..]].concat());
        for _ in 0..3 {
            process.send(MATE_IN_ONE);
            assert_contains(&process.line(), "Ra8#");
        }
    }
}

#[test]
#[cfg(unix)]
fn a_signal_ends_a_run_that_waits_for_its_pipe() {
    for (signal, jobs) in [("INT", "--jobs=1"), ("TERM", "--jobs=2")] {
        let mut process = Process::start(&["solve", "--format=json", jobs]);
        process.send(MATE_IN_ONE);
        process.line();
        process.signal(signal);
        assert_eq!(process.exit_status(), Some(130));
    }
}

#[test]
fn one_position_on_standard_input_gets_the_page() {
    let scratch = Scratch::new();
    let page_of = |content: String| {
        let input = std::fs::File::open(scratch.file("input", content)).unwrap();
        let output =
            Command::new(env!("CARGO_BIN_EXE_wherefore")).arg("solve").stdin(input).output().unwrap();
        String::from_utf8(output.stdout).unwrap()
    };
    assert_contains(&page_of(format!("{MATE_IN_ONE}\n")), "White to move");
    assert_eq!(page_of(format!("{MATE_IN_ONE}\n").repeat(1000)).lines().count(), 1000);
}

#[test]
fn no_color_is_respected() {
    for arguments in [&["solve", "absent.epd"][..], &["solve", "--nonsense"]] {
        let complaint = |no_color| {
            stderr(
                &wherefore(arguments).env("CLICOLOR_FORCE", "1").env("NO_COLOR", no_color).assert().code(2),
            )
        };
        assert!(complaint("").contains('\x1b') && !complaint("1").contains('\x1b'));
    }
}

#[test]
fn every_command_has_an_example_a_manual_page_and_a_completion() {
    let scratch = Scratch::new();
    wherefore(&["man", &utf8(&scratch.path("man1"))]).assert().success();
    let help = stdout(&wherefore(&["--help"]).assert().success());
    let listed = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .map_while(|line| line.split_whitespace().next());
    let commands: Vec<_> = listed.filter(|command| *command != "help").collect();
    assert!(commands.contains(&"solve") && commands.contains(&"uci"), "{help}");
    let scripts =
        ["bash", "zsh", "fish"].map(|shell| stdout(&wherefore(&["completions", shell]).assert().success()));
    for command in commands {
        let help = stdout(&wherefore(&[command, "--help"]).assert().success());
        assert_contains(help.split_once("Example").expect(command).1, &format!("wherefore {command}"));
        assert!(scratch.path(&format!("man1/wherefore-{command}.1")).is_file(), "{command}");
        scripts.iter().for_each(|script| assert_contains(script, command));
    }
}

#[test]
#[cfg(unix)]
fn a_device_with_no_end_is_refused_by_a_limit() {
    for (arguments, limit) in [
        (&["solve", "/dev/zero"][..], "over 1 MiB of NUL"),
        (&["check", "/dev/zero"], "over 1 MiB of NUL"),
        (&["solve", MATE_IN_ONE, "--book=/dev/zero"], "past 256 MiB"),
    ] {
        assert_contains(&stderr(&wherefore(arguments).assert().code(2)), limit);
    }
}
