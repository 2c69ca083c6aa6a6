//! `wherefore explain`, and the lines and motifs that an explanation may quote.

use serde_json::{Value, json};

use crate::support::{START, Scratch, WAC_001, assert_contains, objects, solved, stdout, wherefore};

const HEADER: &str = "PuzzleId,FEN,Moves,Rating,Themes";
const FORK: &str = "fork,r2k4/7p/8/3N4/8/8/7P/4K3 b - - 0 1,d8e8 d5c7 e8f8 c7a8,900,fork";

fn words(result: &Value) -> &str {
    result["explanation"].as_str().unwrap()
}

#[test]
fn the_given_defence_is_the_one_that_is_told() {
    for (reply, mate) in [("gxf6", "Qh7#"), ("Bf5", "Nxf7#")] {
        let record = format!("{} pv Qg6 {reply} {mate};", WAC_001.trim_end_matches("0 1"));
        let result =
            objects(&wherefore(&["explain", &record, "--format", "json"]).assert().success()).remove(0);
        assert_eq!((&result["status"], result["pv"].as_array().unwrap().len()), (&json!("solved"), 3));
        assert_eq!(result["pv"][1], if reply == "Bf5" { "e6f5" } else { "g7f6" });
        assert_contains(words(&result), mate);
    }
}

#[test]
fn a_line_that_cannot_be_proved_is_only_described() {
    let record = format!("{} pv e4 e5 Nf3;", START.trim_end_matches("0 1"));
    let run =
        wherefore(&["explain", &record, "--format", "json", "--proof", "--nodes", "500"]).assert().success();
    let result = &objects(&run)[0];
    assert!(result["status"] == "described" && result.get("claim").is_none(), "{result}");
    assert_contains(words(result), "unproved");
    assert_contains(
        &stdout(&wherefore(&["check", "-"]).write_stdin(stdout(&run)).assert().success()),
        "0 faulty",
    );
    for format in ["text", "epd", "pgn", "html", "csv", "dot"] {
        let run = wherefore(&["explain", &record, "--format", format, "--nodes", "500"]).assert().success();
        assert_contains(&stdout(&run), "unproved");
    }
}

#[test]
fn csv_gains_a_column_and_loses_no_row() {
    let folder = Scratch::new();
    let file = folder.file("in.csv", format!("{HEADER}\n{FORK}\nbad,8/8 w,e2e4,1,x\n"));
    let text = stdout(&wherefore(&["explain", &file, "--format", "csv"]).assert().code(1));
    let lines: Vec<_> = text.lines().collect();
    assert_eq!((lines[0], lines[2]), (&*format!("{HEADER},Explanation"), "bad,8/8 w,e2e4,1,x,"));
    assert!(lines[1].starts_with(FORK) && lines[1].contains("2.Nc7+! wins a rook."), "{text}");
}

#[test]
fn the_reason_that_is_given_is_the_real_one() {
    let cases: [(&str, &[&str], &[&str]); 6] = [
        ("2r4r/pp1k3p/3p1R1b/3Np3/4P3/3PP3/PP4PP/3K4 w - - 5 22", &["is undefended"], &["clears"]),
        ("r6k/ppp1R1pp/1b6/8/8/2P2q1P/PP1Q1P2/5RK1 b - - 1 25", &["f2 is pinned", "forks the king"], &[]),
        (
            "3r3k/pp5p/3B2p1/5p2/2r1p3/2b1PP2/P1R3PP/R5K1 w - - 2 26",
            &["lures the rook", "27.Be5+ forks"],
            &[],
        ),
        ("5qk1/2Nr3p/1p3ppb/pP2p3/2PnP3/1P4BP/Q4PP1/3R2K1 b - - 0 31", &["uncovers"], &["Qxb3"]),
        ("5rk1/1b3p2/pp1rpbpp/2pq4/P4PB1/2P1Q2P/1P1N1RP1/R5K1 w - - 7 26", &["wins a bishop"], &["traps"]),
        ("8/6pp/k4p2/4n3/P3PB2/2K3P1/8/8 w - - 3 42", &["pawn ending"], &["Kxh5"]),
    ];
    for (fen, said, unsaid) in cases {
        let result = solved(fen, &[]);
        let text = words(&result);
        assert!(
            said.iter().all(|it| text.contains(it)) && !unsaid.iter().any(|it| text.contains(it)),
            "{text}"
        );
    }
    let hurried = solved(WAC_001, &["--nodes", "100"]);
    assert_eq!(words(&hurried).matches("threatens").count(), 1, "{hurried}");
}
