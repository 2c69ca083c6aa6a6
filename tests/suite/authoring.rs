//! `wherefore patterns`, and the pages that describe it.

use std::fs;
use std::path::Path;

use assert_cmd::cargo::cargo_bin_cmd;

/// The exit status, and all that was written.
pub(crate) fn call(folder: impl AsRef<Path>, arguments: &[&str]) -> (i32, String) {
    let output = cargo_bin_cmd!("wherefore").current_dir(folder).args(arguments).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

/// Holds what a command says of each file in a folder to its snapshot.
fn snapshot_each(folder: &str, command: &str, status: i32) -> usize {
    let folder = Path::new("tests/patterns").join(folder);
    let names = fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let names: Vec<_> = names.filter(|name| name.ends_with(".pat")).collect();
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path(Path::new("../..").join(&folder));
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    for name in &names {
        let (code, said) = call(&folder, &["patterns", command, "--no-built-in", name]);
        assert_eq!(code, status, "{name}: {said}");
        settings.bind(|| insta::assert_snapshot!(name.trim_end_matches(".pat"), said));
    }
    names.len()
}

#[test]
fn each_broken_file_has_its_message() {
    assert!(snapshot_each("broken", "check", 1) >= 30);
}

#[test]
fn each_doubtful_file_has_its_warning() {
    assert!(snapshot_each("doubtful", "check", 0) > 0);
}

#[test]
fn each_failing_example_is_explained() {
    assert!(snapshot_each("failing", "test", 1) > 0);
}

#[test]
fn every_form_of_example_can_pass() {
    let (code, said) = call("tests/patterns", &["patterns", "test", "--no-built-in", "examples.pat"]);
    assert_eq!(code, 0, "{said}");
}

#[test]
fn the_built_in_rules_pass_their_examples() {
    let (code, said) = call(".", &["patterns", "test"]);
    assert_eq!(code, 0, "{said}");
    assert_eq!(call(".", &["patterns", "check", "patterns"]), call(".", &["patterns", "check"]));
}

#[test]
fn a_new_file_passes_and_is_never_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(call(&folder, &["patterns", "new", "greek gift", "--dir", "my/ideas"]).0, 0);
    let passed =
        |command: &[&str]| call(&folder, &[&["patterns"], command, &["my/ideas/greek-gift.pat"]].concat());
    assert_eq!(passed(&["test"]), (0, "4 examples in 2 rules: 0 failed\n".to_owned()));
    assert_eq!(passed(&["check"]), (0, "2 rules in 1 file: 0 errors, 0 warnings\n".to_owned()));
    assert_eq!(passed(&["fmt", "--check"]), (0, String::new()));
    for name in ["GreekGift", "../up", "9lives", "Surveyor"] {
        assert_eq!(call(&folder, &["patterns", "new", name, "--dir", "my/ideas"]).0, 2, "{name}");
    }
    assert_eq!(fs::read_dir(folder.path().join("my/ideas")).unwrap().count(), 1);
}

#[test]
fn fmt_mends_what_it_can_and_leaves_a_broken_file_alone() {
    let folder = tempfile::tempdir().unwrap();
    let [broken, untidy] = ["a.pat", "b.pat"].map(|name| folder.path().join(name));
    fs::write(&broken, "define  a = (").unwrap();
    fs::write(&untidy, "define  b=1").unwrap();
    assert_eq!(call(&folder, &["patterns", "fmt", "--check", "b.pat"]).0, 1);
    assert_eq!(fs::read_to_string(&untidy).unwrap(), "define  b=1");
    assert_eq!(call(&folder, &["patterns", "fmt", "."]).0, 1);
    assert_eq!(
        [broken, untidy].map(|file| fs::read_to_string(file).unwrap()),
        ["define  a = (", "define b = 1\n"]
    );
}

#[test]
fn a_namesake_of_a_built_in_rule_is_only_a_warning() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.pat"), "group Material\npattern MateInOne(n: Number) { let n = 1 }")
        .unwrap();
    let (code, said) = call(&folder, &["patterns", "check", "a.pat"]);
    assert!(
        code == 0 && said.starts_with("warning: a built-in pattern is also called `MateInOne`"),
        "{said}"
    );
}

#[test]
fn list_graph_and_match_show_a_users_rules() {
    let run = |command: &[&str]| {
        let (code, said) = call(
            "tests/patterns",
            &[&["patterns"], command, &["--no-built-in", "--patterns", "examples.pat"]].concat(),
        );
        format!("{command:?} ends with {code}\n{said}\n")
    };
    let fen = "3q3k/6pp/8/6N1/8/8/5PPP/6K1 w - -";
    let commands: [&[&str]; 6] = [
        &["list"],
        &["graph"],
        &["match", "Hit", fen],
        &["match", "Strike", fen, "--seeking", "mate"],
        &["match", "Strike", fen, "--last", "Nf7"],
        &["match", "Strik", fen],
    ];
    insta::assert_snapshot!(commands.map(run).concat());
}

#[test]
fn the_catalogue_is_current() {
    let (_, current) = call(".", &["patterns", "list", "--format", "markdown"]);
    let advice = "run: cargo run -- patterns list --format markdown > docs/catalogue.md";
    assert!(fs::read_to_string("docs/catalogue.md").unwrap().replace('\r', "") == current, "{advice}");
}

#[test]
fn the_tutorial_runs_as_written() {
    trycmd::TestCases::new().case("docs/tutorial.md");
}

fn listings(page: &str) -> Vec<String> {
    let text = fs::read_to_string(page).unwrap().replace('\r', "");
    text.split("```pat\n").skip(1).map(|rest| rest.split("```").next().unwrap().to_owned()).collect()
}

#[test]
fn the_tutorial_shows_its_files_whole() {
    let read = |name| fs::read_to_string(format!("docs/tutorial.in/{name}.pat")).unwrap().replace('\r', "");
    assert_eq!(listings("docs/tutorial.md").join("\n"), ["sketch", "snare", "names"].map(read).join("\n"));
    let [page, puzzle] =
        ["docs/tutorial.md", "docs/tutorial.in/puzzle.epd"].map(|file| fs::read_to_string(file).unwrap());
    assert!(page.contains(&puzzle));
}

#[test]
fn the_files_in_the_reference_work() {
    let folder = tempfile::tempdir().unwrap();
    for listing in listings("docs/language.md") {
        fs::write(folder.path().join("a.pat"), &listing).unwrap();
        assert!(
            call(&folder, &["patterns", "check", "a.pat"]).1.ends_with(" 0 errors, 0 warnings\n"),
            "{listing}"
        );
        assert_eq!(call(&folder, &["patterns", "test", "a.pat"]).0, 0, "{listing}");
    }
}

#[test]
fn the_built_in_files_are_tidy() {
    let said = [&["check"][..], &["test"], &["fmt", "--check", "patterns"]]
        .map(|command| call(".", &[&["patterns"], command].concat()).1);
    assert!(
        said[0].ends_with(" 0 errors, 0 warnings\n") && said[1].ends_with(" 0 failed\n"),
        "{}",
        said.concat()
    );
    assert_eq!(said[2], "");
}

#[test]
fn formatting_keeps_the_bytes_of_an_older_encoding() {
    // Windows-1251 that is too short to tell, Latin-1, and UTF-8 with one stray byte.
    for comment in [&b"\xd5\xee\xe4"[..], b"R\xe9ti", b"R\xc3\xa9ti \xe9"] {
        let folder = tempfile::tempdir().unwrap();
        let file = |rest: &str| [b"// ", comment, b" note\n", rest.as_bytes()].concat();
        fs::write(folder.path().join("old.pat"), file("define   prize = queens\n")).unwrap();
        assert_eq!(call(&folder, &["patterns", "fmt", "old.pat"]), (0, "formatted old.pat\n".into()));
        assert_eq!(fs::read(folder.path().join("old.pat")).unwrap(), file("define prize = queens\n"));
    }
}

#[test]
fn a_file_that_formatting_would_garble_is_left_and_the_rest_are_done() {
    let folder = tempfile::tempdir().unwrap();
    let mislabelled = b"\xef\xbb\xbf// R\xe9ti\ndefine   prize = queens\n";
    fs::write(folder.path().join("a.pat"), mislabelled).unwrap();
    fs::write(folder.path().join("b.pat"), "define   prize = queens\n").unwrap();
    let (status, told) = call(&folder, &["patterns", "fmt", "a.pat", "b.pat"]);
    assert!(status == 1 && told.contains("a.pat is not UTF-8") && told.contains("formatted b.pat"), "{told}");
    assert_eq!(fs::read(folder.path().join("a.pat")).unwrap(), mislabelled);
}

#[test]
fn the_examples_of_one_rule_can_be_interrupted_part_way() {
    let example = "example \"k7/8/8/8/8/8/8/K7 w - -\" matches nothing\n";
    let rules =
        format!("group bootstrap\npattern Crown(q: Square) {{\nq in queens\n{}}}", example.repeat(50));
    let patterns = wherefore::PatternsBuilder::default().file("mine.pat", rules).build().unwrap();
    let asked = std::cell::Cell::new(0);
    let tested = wherefore::authoring::test(&patterns, &[], &|| asked.replace(asked.get() + 1) >= 10);
    assert!(matches!(tested, Err(wherefore::Error::Interrupted)), "{tested:?}");
    assert_eq!(asked.get(), 11);
}
