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
    answer.lines().last().and_then(|line| line.strip_prefix("bestmove ")?.split(' ').next()).expect(answer)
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
    let options = ["", "setoption name Threads value 3\n", "setoption name MultiPV value 3\n"];
    let drawn_by_rule = ["8/8/8/3k4/8/8/8/KN6 w - - 0 1", "8/8/8/3k4/8/8/8/KQ6 w - - 120 99"];
    for (fen, option) in drawn_by_rule.into_iter().chain([START]).flat_map(|fen| options.map(|it| (fen, it)))
    {
        let gos: String = limits.iter().map(|limit| format!("go {limit}\n")).collect();
        let answer = session(&format!("{option}position fen {fen}\n{gos}"));
        let moves = answer.lines().filter_map(|line| line.strip_prefix("bestmove ")?.split(' ').next());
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
        let rest = engine.until("bestmove");
        assert_eq!(best_move(&rest), "a1a8");
        assert!(rest.contains("score mate 1 ") || release == "stop", "{rest}");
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
        ("setoption name Threads value 0", "from 1 to 256"),
        ("setoption name MultiPV value 0", "from 1 to 256"),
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

/// The last `info` line of each rank, in order.
fn last_lines(answer: &str, count: usize) -> Vec<&str> {
    let infos: Vec<_> = answer.lines().filter(|line| line.starts_with("info depth")).collect();
    infos[infos.len() - count..].to_vec()
}

fn word_after<'a>(line: &'a str, name: &str) -> &'a str {
    line.split(' ').skip_while(|word| *word != name).nth(1).expect(line)
}

#[test]
fn lichess_bots_options_are_accepted_and_chances_are_shown() {
    let options = ["Threads value 4", "Hash value 16", "UCI_ShowWDL value true", "Ponder value true"];
    let script: String = options.iter().map(|option| format!("setoption name {option}\n")).collect();
    let answer = session(&format!("uci\n{script}position fen {WAC_001}\ngo depth 4\n"));
    for option in
        ["Threads type spin default 1", "MultiPV type spin", "Ponder type check", "UCI_ShowWDL type check"]
    {
        assert_contains(&answer, &format!("option name {option}"));
    }
    assert!(!answer.contains("error"), "{answer}");
    assert_contains(&answer, "score mate 2 wdl 1000 0 0 ");
    assert_contains(&answer, "bestmove g3g6 ponder ");
}

#[test]
fn multipv_gives_that_many_different_moves_at_one_depth_the_best_first() {
    let cornered = "7k/8/8/8/8/8/8/K5R1 b - - 0 1";
    for threads in [1, 2] {
        for (fen, count) in [(START, 3), (WAC_001, 3), (KNIGHT_FORK, 3), (cornered, 1)] {
            let options = format!("setoption name MultiPV value 3\nsetoption name Threads value {threads}");
            let answer = session(&format!("{options}\nposition fen {fen}\ngo depth 3 nodes 60000\n"));
            let lines = last_lines(&answer, count);
            let all = |name| lines.iter().map(|line| word_after(line, name)).collect::<Vec<_>>();
            assert_eq!(all("multipv"), ["1", "2", "3"][..count], "{answer}");
            assert!(all("depth").iter().all(|depth| *depth == all("depth")[0]), "{answer}");
            assert_eq!(std::collections::BTreeSet::from_iter(all("pv")).len(), count, "{answer}");
            assert_eq!(all("pv")[0], best_move(&answer));
            let worth = |line: &&str| match word_after(line, "score") {
                "mate" => i32::MAX,
                unit => word_after(line, unit).parse().unwrap(),
            };
            assert!(lines.iter().rev().map(worth).is_sorted(), "{answer}");
        }
    }
    let two_mates =
        "setoption name MultiPV value 2\nposition fen 6k1/5ppp/8/8/8/8/8/RR4K1 w - -\ngo depth 2\n";
    assert!(last_lines(&session(two_mates), 2).iter().all(|line| line.contains("score mate 1 ")));
}

#[test]
fn being_mated_is_admitted() {
    let answer = search("8/8/3K1p1p/2N2pbr/2B1k2p/2P2p1P/2P2P2/8 b - -", "nodes 20000");
    assert_contains(last_lines(&answer, 1)[0], "score mate -2 ");
}

#[test]
fn the_line_of_a_side_that_is_mated_ends_with_the_mate() {
    let answer = search("2q3kr/4r1Q1/1p2N3/5p2/1P1p4/6R1/7P/6K1 b - -", "nodes 2000");
    let line = last_lines(&answer, 1)[0];
    assert!(line.contains("score mate -1 ") && line.ends_with(" pv e7g7 g3g7"), "{answer}");
}

#[test]
fn an_endless_search_repeats_its_last_line() {
    let mut engine = Process::start(&["uci"]);
    engine.send("position fen 6k1/5ppp/8/8/8/8/8/R3K3 w - -\ngo infinite");
    engine.until("info string");
    assert_contains(&engine.line(), "score mate 1 ");
}

#[test]
#[cfg(target_os = "linux")]
fn a_table_that_does_not_fit_is_refused_and_play_goes_on() {
    let mut limited = assert_cmd::Command::new("sh");
    limited.args(["-c", "ulimit -v 1000000; exec \"$0\" uci", env!("CARGO_BIN_EXE_wherefore")]);
    let run =
        limited.write_stdin("setoption name Hash value 4096\nposition startpos\ngo nodes 500\n").assert();
    let answer = crate::support::stdout(&run.success());
    assert_contains(&answer, "info string error: there is not so much memory");
    assert_contains(&answer, "bestmove ");
}

#[test]
fn no_line_runs_past_the_third_repetition() {
    let game = "6k1/6p1/8/7Q/8/8/qr6/6K1 w - - 0 1 moves h5e8 g8h7 e8h5 h7g8 h5e8 g8h7";
    let answer = search(game, "nodes 30000");
    assert!(last_lines(&answer, 1)[0].ends_with(" pv e8h5 h7g8"), "{answer}");
    assert!(!answer.contains(" pv e8h5 h7g8 "), "{answer}");
}

#[test]
fn analysis_starts_with_the_search_deepens_and_makes_no_unaudited_claim() {
    for threads in [1, 2] {
        let mut engine = Process::start(&["uci"]);
        engine.send(&format!("setoption name Threads value {threads}"));
        engine.send("position startpos moves e2e4 e7e5 g1f3 b8c6 f1b5 a7a6 b5a4 g8f6\ngo infinite");
        let first = engine.line();
        assert!(first.starts_with("info depth 1 ") && last_number(&first, "nodes") < 100_000, "{first}");
        let mut answer = engine.until("info depth 6 ");
        engine.send("stop");
        answer += &engine.until("bestmove");
        let depths = answer.lines().filter(|line| line.starts_with("info depth"));
        assert!(depths.map(|line| last_number(line, "depth")).is_sorted(), "{answer}");
        assert!(!answer.contains("wins a pawn"), "{answer}");
    }
}

#[test]
fn analysis_explains_a_tactic_without_being_stopped() {
    let mut engine = Process::start(&["uci"]);
    engine.send(&format!("position fen {KNIGHT_FORK}\ngo infinite"));
    assert_contains(engine.until("info string").lines().last().unwrap(), "Nc7+");
}

#[test]
fn pondering_goes_on_past_the_moves_time_until_the_hit() {
    for threads in [1, 2] {
        let mut engine = Process::start(&["uci"]);
        engine.send(&format!(
            "setoption name Threads value {threads}\nposition startpos\ngo ponder movetime 1"
        ));
        assert!(!engine.until("info depth 6 ").contains("bestmove"));
        engine.send("ponderhit");
        assert_contains(engine.until("bestmove").lines().last().unwrap(), " ponder ");
    }
}

#[test]
#[cfg(unix)]
fn a_signal_ends_a_session_as_quit_does() {
    let scratch = Scratch::new();
    let mut engine = Process::start(&["uci", "--memory", &crate::support::utf8(&scratch.path("memory"))]);
    engine.send("go infinite");
    engine.line();
    engine.signal("TERM");
    engine.until("bestmove");
    assert_eq!(engine.exit_status(), Some(130));
    assert!(scratch.path("memory").is_file());
}

#[test]
#[ignore = "needs python-chess and Stockfish"]
fn python_chess_plays_it_against_stockfish() {
    let arguments = ["tests/play_games.py", env!("CARGO_BIN_EXE_wherefore"), "--games=5", "--ignore-clock"];
    for flags in [&[][..], &["--threads=2", "--ponder"]] {
        let run = assert_cmd::Command::new("python3").args(arguments).args(flags).assert().success();
        assert_contains(&stdout(&run), "5 games, no foul");
    }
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
