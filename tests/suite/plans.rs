//! `wherefore plans`, and the project's own snapshots.

use std::fs;
use std::path::Path;

use crate::authoring::call;

const MATE: &str = "6k1/5ppp/8/8/8/8/8/R3K3 w - - id \"back rank\";\n";
const QUIET: &str = "4k3/4p3/8/8/8/8/4P3/4K3 w - - id \"quiet\";\n";

fn without_header(snapshot: &Path) -> String {
    fs::read_to_string(snapshot).unwrap().splitn(3, "---\n").last().unwrap().to_owned()
}

#[test]
fn the_known_puzzles_keep_their_plans_and_cover_every_plan_rule() {
    let (folder, mut all) = (tempfile::tempdir().unwrap(), String::new());
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path("../../plans");
    settings.set_prepend_module_to_snapshot(false);
    for name in ["lichess.csv", "composed.epd"] {
        fs::copy(Path::new("plans").join(name), folder.path().join(name)).unwrap();
        let (code, said) = call(&folder, &["plans", "update", name]);
        assert!(code == 0 && !said.contains("is not its key"), "{said}");
        let plans = without_header(&folder.path().join(format!("{name}.snap")));
        settings.bind(|| insta::assert_snapshot!(name, plans));
        all += &plans;
    }
    assert!(all.matches("\npuzzle ").count() >= 100 && !all.contains("unknown"));
    let used: Vec<_> =
        all.lines().filter(|line| line.starts_with("rules ")).flat_map(str::split_whitespace).collect();
    let (_, list) = call(".", &["patterns", "list"]);
    let plans = list.lines().filter_map(|line| line.strip_prefix("  plan ")?.split('(').next());
    // A snapshot holds the plans from before the search, when nothing has failed yet and a gain is sought.
    let plans = plans
        .filter(|plan| !["Retry", "Confine", "ProblemKey", "HoldThirdRank", "RunToCorner"].contains(plan));
    assert_eq!(
        plans.filter(|plan| !used.contains(plan)).collect::<Vec<_>>(),
        [""; 0],
        "no puzzle needs these"
    );
}

#[test]
fn a_change_fails_the_test_until_it_is_stored() {
    let folder = tempfile::tempdir().unwrap();
    let run = |command| call(&folder, &["plans", command, ".", "--nodes", "500"]);
    let write = |text: &str| fs::write(folder.path().join("mine.epd"), text).unwrap();
    assert_eq!(run("test").0, 2);
    write(&[MATE, QUIET].concat());
    assert_eq!([run("test").0, run("update").0], [1, 0]);
    write(&[QUIET, MATE].concat());
    assert_eq!(run("test"), (0, "2 puzzles: 0 changes\n".to_owned()));

    write(&MATE.replace("R3K3", "1R2K3"));
    let (code, said) = run("test");
    assert_eq!(code, 1);
    assert!(said.contains("back rank has changed") && said.contains("quiet is gone"), "{said}");
    assert!(said.contains("  - move     Ra8#\n  + move     Rb8#\n") && !said.contains("claim"), "{said}");
    assert_eq!([run("update").0, run("test").0], [0, 0]);
}

#[test]
fn a_snapshot_is_kept_when_it_or_a_record_cannot_be_read() {
    let folder = tempfile::tempdir().unwrap();
    let [puzzles, snapshot] = ["mine.epd", "mine.epd.snap"].map(|name| folder.path().join(name));
    fs::write(&puzzles, MATE).unwrap();
    call(&folder, &["plans", "update", "."]);
    let stored = fs::read_to_string(&snapshot).unwrap();
    for (text, kept, status) in [
        (MATE.replace("K3", "4") + QUIET, stored.clone(), 1),
        (MATE.to_owned(), stored.replace("format 3", "format 4"), 2),
        (MATE.to_owned(), stored.replace("nodes 100000", "nodes many"), 2),
        (MATE.to_owned(), "my notes".to_owned(), 2),
    ] {
        fs::write(&puzzles, text).unwrap();
        fs::write(&snapshot, &kept).unwrap();
        assert_eq!(call(&folder, &["plans", "update", "."]).0, status);
        assert_eq!(fs::read_to_string(&snapshot).unwrap(), kept);
    }
}

#[test]
fn a_snapshot_remembers_its_flags_from_any_folder() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    fs::create_dir(path("puzzles")).unwrap();
    fs::write(path("puzzles/one.epd"), "6k1/6pp/8/p7/8/8/6PP/R5K1 w - - id \"pawn\";\n").unwrap();
    fs::write(path("my own.pat"), "group bootstrap\nplan Nibble cost 1 { m in captures, play m }").unwrap();
    let flags = ["--no-built-in", "--patterns", "my own.pat", "--nodes", "700"];
    assert_eq!(call(&folder, &[&["plans", "update", "puzzles"], &flags[..]].concat()).0, 0);
    let stored = without_header(&path("puzzles/one.epd.snap"));
    assert!(stored.starts_with("format 3\nnodes 700\npatterns ../my own.pat\nno-built-in\n\n"), "{stored}");

    let unchanged = (0, "1 puzzle: 0 changes\n".to_owned());
    assert_eq!(call(&folder, &["plans", "test", "puzzles"]), unchanged);
    assert_eq!(call(path("puzzles"), &["plans", "update", "one.epd"]), unchanged);
    assert_eq!(without_header(&path("puzzles/one.epd.snap")), stored);

    let (code, said) = call(&folder, &["plans", "test", "puzzles", "--without", "Nibble"]);
    assert!(code == 1 && said.contains("was made with `--nodes 700 --patterns"), "{said}");
    fs::remove_file(path("my own.pat")).unwrap();
    let (code, said) = call(&folder, &["plans", "test", "puzzles"]);
    assert!(code == 2 && said.contains("names the patterns ../my own.pat, which are gone"), "{said}");
}

#[test]
fn a_snapshot_of_format_1_still_opens() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("mine.epd"), QUIET).unwrap();
    let old = "---\nsource: wherefore plans update\n---\nformat 1\n\n\
        puzzle   quiet\nposition 4k3/4p3/8/8/8/8/4P3/4K3 w - - 0 1\nclaim    unknown\n";
    fs::write(folder.path().join("mine.epd.snap"), old).unwrap();
    assert_eq!(call(&folder, &["plans", "test", ".", "--nodes=99"]), (0, "1 puzzle: 0 changes\n".to_owned()));
}
