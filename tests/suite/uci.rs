//! `wherefore uci`.

use crate::oracle::{chess, legal};
use crate::support::{
    CHECKMATED, KNIGHT_FORK, MATE_IN_ONE, Process, START, Scratch, WAC_001, assert_contains, shared, stderr,
    stdout, wherefore,
};

/// All that the engine says to a script that ends without `quit`.
pub fn session(script: &str) -> String {
    stdout(&wherefore(&["uci"]).write_stdin(script).assert().success().stderr(""))
}

fn search(fen: &str, limits: &str) -> String {
    session(&format!("position fen {fen}\ngo {limits}\n"))
}

pub fn best_move(answer: &str) -> &str {
    answer.lines().last().and_then(|line| line.strip_prefix("bestmove ")).expect(answer)
}

fn last_number(answer: &str, name: &str) -> u64 {
    let line = answer.lines().rfind(|line| line.starts_with("info depth")).unwrap();
    line.split(' ').skip_while(|word| *word != name).nth(1).unwrap().parse().unwrap()
}

#[test]
fn with_no_arguments_it_speaks_uci_only_when_greeted() {
    let answer = stdout(&wherefore(&[]).write_stdin("uci\r\nisready\r\nquit\r\n").assert().success());
    assert!(answer.starts_with("id name wherefore ") && answer.ends_with("uciok\nreadyok\n"), "{answer}");
    for option in
        ["Hash type spin", "UCI_Chess960 type check", "Patterns", "BookFile", "SyzygyPath", "MemoryFile"]
    {
        assert_contains(&answer, &format!("option name {option}"));
    }
    for input in ["", "hello\n"] {
        assert_contains(&stderr(&wherefore(&[]).write_stdin(input).assert().code(2)), "Usage:");
    }
}

#[test]
fn a_proved_mate_is_announced_and_explained() {
    let answer = search(WAC_001, "depth 3");
    assert_contains(&answer, "score mate 2 ");
    assert!(answer.lines().any(|line| line.starts_with("info string") && line.contains("Qg6")), "{answer}");
    assert_eq!(best_move(&answer), "g3g6");
    assert_eq!(best_move(&search(WAC_001, "mate 2")), "g3g6");
}

#[test]
fn a_mate_that_only_the_search_sees_is_played_but_not_announced() {
    let scratch = Scratch::new();
    let mut engine =
        wherefore(&["uci", "--no-built-in", "--patterns", &scratch.file("none.pat", "group bootstrap")]);
    let answer =
        stdout(&engine.write_stdin("position fen 7k/8/5K2/8/8/8/8/6R1 w - - 0 1\ngo depth 4\n").assert());
    assert!(!answer.contains("score mate") && answer.contains("is not proved"), "{answer}");
    assert_eq!(best_move(&answer), "f6f7");
}

#[test]
fn the_search_overrules_a_small_gain_when_it_sees_a_large_one() {
    let scratch = Scratch::new();
    let modest =
        scratch.file("modest.pat", "group bootstrap\nplan Nibble cost 1 { m in captures to pawns, play m }");
    let answer = |fen: &str| {
        let mut engine = wherefore(&["uci", "--no-built-in", "--patterns", &modest]);
        stdout(&engine.write_stdin(format!("position fen {fen}\ngo depth 3\n")).assert())
    };
    let pawn_only = answer("6k1/6pp/8/p7/8/8/6PP/R5K1 w - - 0 1");
    assert!(best_move(&pawn_only) == "a1a5" && !pawn_only.contains("is not proved"), "{pawn_only}");
    let knight_too = answer("6k1/6pp/8/p7/8/8/6PP/R1n3K1 w - - 0 1");
    assert!(knight_too.contains("pv a1a5") && best_move(&knight_too) == "a1c1", "{knight_too}");
}

#[test]
fn a_game_that_is_over_has_no_move() {
    assert_eq!(search(CHECKMATED, "depth 5"), "info depth 0 score mate 0\nbestmove (none)\n");
    assert_eq!(
        search("7k/5K2/6Q1/8/8/8/8/8 b - - 0 1", "depth 5"),
        "info depth 0 score cp 0\nbestmove (none)\n"
    );
}

#[test]
fn every_limit_ends_with_a_legal_move() {
    let limits = [
        "",
        "depth 0",
        "nodes 0",
        "nodes 1",
        "mate 1 nodes 999",
        "movetime 0",
        "movetime 5",
        "wtime -9 btime -9",
        "wtime 100 btime 100 winc 1 binc 1 movestogo 1",
        "depth 99999999999999999999 nodes 500",
    ];
    let drawn_by_rule = ["8/8/8/3k4/8/8/8/KN6 w - - 0 1", "8/8/8/3k4/8/8/8/KQ6 w - - 120 99"];
    for fen in drawn_by_rule.into_iter().chain([START]) {
        let gos: String = limits.iter().map(|limit| format!("go {limit}\n")).collect();
        let answer = session(&format!("position fen {fen}\n{gos}"));
        let moves = answer.lines().filter_map(|line| line.strip_prefix("bestmove "));
        assert_eq!(
            moves.map(|play| legal(&chess(fen), play)).collect::<Vec<_>>().len(),
            limits.len(),
            "{answer}"
        );
        assert!(!answer.contains("error"), "{answer}");
    }
}

#[test]
fn limits_of_nodes_and_depth_are_kept() {
    assert!((10_000..=20_000).contains(&last_number(&search(START, "nodes 20000"), "nodes")));
    assert_eq!(last_number(&search("4k3/4p3/8/8/8/8/4P3/4K3 w - - 0 1", "depth 3"), "depth"), 3);
}

#[test]
fn searchmoves_bind_the_reasoner_and_the_search() {
    assert_eq!(best_move(&search(MATE_IN_ONE, "searchmoves e1e2 nodes 2000")), "e1e2");
    assert_eq!(best_move(&search(KNIGHT_FORK, "nodes 4000 searchmoves h2h3 d5c7")), "d5c7");
    assert_contains(&search(KNIGHT_FORK, "nodes 100 searchmoves d5d6"), "info string error: `d5d6`");
}

#[test]
fn an_endless_search_answers_isready_and_moves_only_when_told() {
    for (go, release) in [("go infinite", "stop"), ("go ponder movetime 9000", "ponderhit")] {
        let mut engine = Process::start(&["uci"]);
        engine.send(&format!("position fen {MATE_IN_ONE}\n{go}"));
        engine.until("info string");
        engine.send("isready");
        assert!(!engine.until("readyok").contains("bestmove"));
        engine.send(release);
        assert_eq!(engine.line(), "bestmove a1a8");
    }
}

#[test]
fn stop_quit_and_the_end_of_input_each_end_a_search() {
    for ending in ["go depth 60\nsetoption name Hash value 8\nstop\n", "go depth 60\nquit\n", "go infinite\n"]
    {
        legal(&chess(START), best_move(&session(ending)));
    }
}

#[test]
fn the_games_history_counts() {
    // A queen down, Black steers into the third repetition.
    let moves = "b1c1 d5e5 c1b1 e5d5 b1c1 d5e5 c1b1";
    let answer = search(&format!("8/8/8/3k4/8/8/8/KQ6 w - - 0 1 moves {moves}"), "nodes 4000");
    assert_contains(&answer, "score cp 0 ");
    assert_eq!(best_move(&answer), "e5d5");
}

#[test]
fn chess960_castles_with_king_takes_rook() {
    let mate_by_castling = "position fen 8/8/8/8/8/8/R7/R3K1k1 w Q - 0 1\ngo depth 1\n";
    assert_eq!(best_move(&session(mate_by_castling)), "e1c1");
    let in_960 = |script: &str| session(&format!("setoption name UCI_Chess960 value true\n{script}"));
    assert_eq!(best_move(&in_960(mate_by_castling)), "e1a1");
    let answer = in_960("position fen 6k1/5ppp/8/8/8/8/8/1RK5 w B - 0 1 moves c1b1 g8h8\ngo depth 1\n");
    assert_eq!(best_move(&answer), "d1d8");
}

#[test]
fn bad_commands_are_reported_and_survived() {
    for (command, cause) in [
        ("dance", "`dance` is not a command"),
        ("\x1b[2J", "is not a command"),
        ("setoption name Colour value red", "`Colour` is not an option"),
        ("setoption name Hash value 0", "from 2 to 4096"),
        ("setoption name UCI_Chess960 value perhaps", "neither `true` nor `false`"),
        ("setoption name Patterns value absent.pat", "cannot read absent.pat"),
        ("setoption name Without value Nothing", "Nothing"),
        ("setoption name BookFile value Cargo.toml", "not a Polyglot book"),
        ("setoption name SyzygyPath value src", "holds no Syzygy tables"),
        ("setoption name MemoryFile value Cargo.toml", "not written by wherefore"),
        ("position fen 6k1/5ppp/8/8/8/8/8/R7 w - - 0 1", "king is missing"),
        ("position startpos moves e2e4 e2e4", "move 2 of the list"),
        ("position", "is not a position"),
    ] {
        let answer = session(&format!("{command}\nposition fen {MATE_IN_ONE}\ngo depth 1\n"));
        assert!(answer.starts_with("info string error: ") && !answer.contains('\x1b'), "{answer}");
        assert!(answer.lines().all(|line| line.starts_with("info ") || line == "bestmove a1a8"), "{answer}");
        assert_contains(&answer, cause);
        assert_eq!(best_move(&answer), "a1a8");
    }
}

#[test]
fn no_move_is_given_for_a_refused_position() {
    assert_eq!(best_move(&session("position startpos moves e2e5\ngo depth 1\n")), "(none)");
}

#[test]
fn a_line_may_have_one_mib_and_no_more() {
    let padded = |bytes: usize| format!("isready{}\nisready\n", " ".repeat(bytes - "isready".len()));
    assert_eq!(session(&padded(1 << 20)), "readyok\nreadyok\n");
    assert_eq!(
        session(&padded((1 << 20) + 1)),
        "info string error: a line of over 1 MiB was ignored\nreadyok\n"
    );
}

#[test]
#[ignore = "needs python-chess and Stockfish"]
fn python_chess_plays_it_against_stockfish() {
    let arguments = ["tests/play_games.py", env!("CARGO_BIN_EXE_wherefore"), "--games=5", "--ignore-clock"];
    let run = assert_cmd::Command::new("python3").args(arguments).assert().success();
    assert_contains(&stdout(&run), "5 games, no foul");
}

#[test]
#[ignore = "needs Polyglot and ../shared/data/suites"]
fn polyglot_runs_a_suite_through_it() {
    let (scratch, suite) = (Scratch::new(), std::fs::read_to_string(shared("suites/wac.epd")).unwrap());
    let suite = scratch.file(
        "suite.epd",
        suite.lines().step_by(3).take(2).map(|line| format!("{line}\n")).collect::<String>(),
    );
    let settings = format!("[PolyGlot]\nEngineCommand={}\n[Engine]\n", env!("CARGO_BIN_EXE_wherefore"));
    let settings = scratch.file("polyglot.ini", settings);
    let path = format!("{}:/usr/games", std::env::var("PATH").unwrap());
    let mut polyglot = assert_cmd::Command::new("polyglot");
    polyglot.env("PATH", path).args([
        &settings,
        "epd-test",
        "-epd",
        &suite,
        "-max-time",
        "20",
        "-max-depth",
        "4",
    ]);
    assert_contains(&stdout(&polyglot.assert().success()), "score=2/2");
}
