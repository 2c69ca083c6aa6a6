//! `annotate`, `mine` and `find`.

use assert_cmd::assert::Assert;
use serde_json::{Value, json};

use crate::support::{KNIGHT_FORK, START, Scratch, assert_contains, objects, stderr, stdout, wherefore};

/// 3...Nf6 allows mate, and White plays it.
const SCHOLAR: &str = "[White \"Ann\"]\n[Black \"Ben\"]\n[Site \"https://lichess.org/abcdefgh\"]\n\
    [Opening \"Bishop's Opening: Boi Variation, Main Line\"]\n\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0\n\n";
/// The same mistake, but White overlooks the mate and then the attack on the queen.
const OVERSIGHT: &str =
    "[White \"Ben\"]\n[Black \"Ann\"]\n\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. d3 Nxh5 0-1\n\n";
/// 1...Qb7 walks into a knight's check.
const FORKED: &str = "[FEN \"q3k3/p6p/8/5N2/6P1/6KP/5P2/8 b - - 0 1\"]\n\n1... Qb7 2. Nd6+ Kd7 3. Nxb7 *\n\n";
const EXCHANGES: &str =
    "[Event \"Trades\"]\n\n1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Bxc6 dxc6 5. d4 exd4 6. Qxd4 Qxd4 7. Nxd4 *\n\n";
const ILLEGAL: &str = "[Event \"Bad\"]\n\n1. e4 e5\n2. Ke3 *\n\n";

fn call(arguments: &str, input: &str) -> Assert {
    wherefore(&arguments.split(' ').collect::<Vec<_>>()).write_stdin(input).assert()
}

fn fields(objects: &[Value], names: &[&str]) -> Value {
    objects.iter().map(|object| names.iter().map(|name| object[name].clone()).collect::<Value>()).collect()
}

fn tactics(game: &str) -> Value {
    let result = objects(&call("annotate --format json", game).success()).remove(0);
    fields(result["tactics"].as_array().unwrap(), &["ply", "status", "san", "allowed_by"])
}

#[test]
fn annotate_tells_played_from_missed_and_names_the_move_that_allowed_it() {
    assert_eq!(tactics(SCHOLAR), json!([[6, "played", "Qxf7#", "g8f6"]]));
    assert_eq!(tactics(OVERSIGHT), json!([[6, "missed", "Qxf7#", "g8f6"], [7, "played", "Nxh5", "d2d3"]]));
    assert_eq!(tactics("1. f3 e5 2. g4 0-1"), json!([[3, "open", "Qh4#", "g2g4"]]));
}

#[test]
fn neither_an_exchange_nor_the_rest_of_a_combination_is_a_tactic() {
    assert_eq!(tactics(EXCHANGES), json!([]));
    assert_eq!(tactics(FORKED), json!([[1, "played", "Nd6+", "a8b7"]]));
}

#[test]
fn another_mate_is_not_a_miss() {
    for mate in ["Ra8#", "Rb8#"] {
        let game = format!("[FEN \"6k1/5ppp/8/8/8/8/8/RR4K1 w - - 0 1\"]\n\n1. {mate} 1-0\n");
        assert_eq!(tactics(&game), json!([[0, "played", mate, null]]));
    }
}

#[test]
fn a_game_without_tactics_is_written_back_whole() {
    let game = "[Event \"A \\\"b\\\" \\\\\"]\n[Odd \"é\"]\n\n\
        {first} 1. e4 $1 { [%clk 0:05:00] } ( 1. d4 {two\nlines} ( 1. c4 ) 1... d5 ) 1... -- 2. d4 ; a } brace\n\
        2... e6 1/2-1/2\n\n";
    let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let written = stdout(&call("annotate --format pgn", game).success());
    let (head, rest) = written.split_once("{ No error was found.").unwrap();
    assert_eq!(words(&(head.to_owned() + rest.split_once('}').unwrap().1)), words(game));
    assert_contains(&written, "{two\nlines}");
    assert_contains(&written, "; a } brace\n");
    assert_eq!(words(&stdout(&call("annotate --format pgn", &written).success())), words(&written));
}

#[test]
fn annotated_pgn_keeps_the_authors_marks_and_adds_the_missed_line() {
    let game = OVERSIGHT.replace("Nf6", "Nf6!? {mine} (3... g6)");
    let annotated = stdout(&call("annotate --format pgn", &game).success());
    let text = annotated.split_whitespace().collect::<Vec<_>>().join(" ");
    assert_contains(&text, "Nf6 $5 {mine} { 3...Nf6?? ignores the threat of 4.Qxf7#");
    assert_contains(&text, "4. d3 $4 { 4.d3?? misses 4.Qxf7#");
    assert_contains(&text, "} ( 3... g6 ) (");
    assert_contains(&text, "{ [%cal Gh5f7,Rf6h5] } ( 4. Qxf7# ) ( 4. d3 Nxh5");
    assert_eq!(tactics(&annotated), tactics(OVERSIGHT));
}

#[test]
fn a_players_summary_counts_only_their_side_of_their_games() {
    let games = [SCHOLAR, OVERSIGHT, FORKED].concat();
    let summary = |name: &str| {
        let mut results =
            objects(&call(&format!("annotate --format json --player {name}"), &games).success());
        assert_eq!(results.len(), 3);
        results.remove(2)["summary"].take()
    };
    let counts = fields(&[summary("ann"), summary("Ben")], &["games", "played", "missed", "allowed"]);
    assert_eq!(counts, json!([[2, 2, 0, 1], [2, 0, 1, 2]]));
    assert_eq!(summary("Ben")["themes"]["mateIn1"], json!({"played": 0, "missed": 1, "allowed": 1}));
    assert_contains(&stderr(&call("annotate --player Nobody", &games).stdout("")), "no game has `Nobody`");
}

#[test]
fn the_page_has_a_card_for_each_error_and_tactic_and_escapes_the_headers() {
    let page = stdout(&call("annotate --format html", &OVERSIGHT.replace("Ben", "<b>Ben")).success());
    assert_eq!(page.matches("<section").count(), 3);
    assert_contains(&page, "&lt;b&gt;Ben - Ann)</h2>");
    assert_contains(&page, "4.d3?? instead of 4.Qxf7#");
    assert!(page.ends_with("</html>\n"));
}

#[test]
fn a_bad_game_is_named_and_the_rest_go_on() {
    for command in ["annotate", "mine --format epd", "find MateInOne"] {
        let run = call(command, &[ILLEGAL, SCHOLAR].concat()).code(1);
        assert_contains(&stderr(&run), "<stdin>:4 (game 1): at move 2, `Ke3`");
        assert_contains(&stdout(&run), "Qxf7#");
    }
}

#[test]
fn mine_writes_lichess_rows_without_duplicates_or_recaptures() {
    let run = call("mine --nodes 20000", &[SCHOLAR, EXCHANGES, SCHOLAR, FORKED].concat()).success();
    assert_contains(&stderr(&run), "4 games: 2 puzzles, 1 duplicate dropped");
    let csv = stdout(&run);
    let rows: Vec<Vec<_>> = csv.lines().map(|row| row.split(',').collect()).collect();
    assert_eq!(
        [rows[0][2], rows[1][2], rows[2][2]],
        ["Moves", "g8f6 h5f7", &format!("a8b7 f5d6 {} d6b7", &rows[2][2][10..14])]
    );
    assert_eq!(
        rows[1][8..],
        ["https://lichess.org/abcdefgh/black#6", "Bishops_Opening Bishops_Opening_Boi_Variation"]
    );
    assert_contains(rows[2][7], "fork");
}

#[test]
fn mine_drops_a_position_with_two_solutions() {
    let game = |rooks: &str| format!("[FEN \"6k1/5ppp/8/7q/8/8/5PPP/{rooks}K1 b - - 0 1\"]\n\n1... Qh6 *\n");
    let mined = |rooks| fields(&objects(&call("mine --format json", &game(rooks)).success()), &["san"]);
    assert_eq!(mined("R5"), json!([["Ra8#"]]));
    assert_eq!(mined("RR4"), json!([]));
}

#[test]
fn mined_puzzles_read_back_in_every_format_and_pass_the_audit() {
    for format in ["csv", "epd", "pgn"] {
        let puzzles = stdout(
            &call(&format!("mine --nodes 20000 --format {format}"), &[SCHOLAR, FORKED].concat()).success(),
        );
        assert_contains(&stderr(&call("solve", &puzzles).success()), "2 right");
        call("audit", &puzzles).success().stderr("2 records: 0 faulty\n");
    }
    let long = objects(&call("mine --nodes 20000 --format json --min-moves 2", &[SCHOLAR, FORKED].concat()));
    assert_eq!(fields(&long, &["game", "ply", "san", "last_move"]), json!([[2, 1, "Nd6+", "a8b7"]]));
}

#[test]
fn shards_and_jobs_change_no_result() {
    let games = [SCHOLAR, FORKED, EXCHANGES, "1. f3 e5 2. g4 0-1\n\n"].concat();
    let mined = |flags: &str| stdout(&call(&format!("mine --format epd {flags}"), &games).success());
    let whole = mined("--jobs 1");
    assert_eq!(whole.lines().count(), 3);
    assert_eq!(mined("--jobs 3"), whole);
    assert_eq!(mined("--shard 1/2") + &mined("--shard 2/2"), whole);
    assert_eq!(mined("--first 1") + &mined("--skip 1"), whole);
}

#[test]
fn find_matches_a_users_pattern_in_games_and_in_suites() {
    let scratch = Scratch::new();
    let file =
        scratch.file("mine.pat", "group Mine\npattern Raid(m: Move) { m in checks, m.role == knight }");
    let find = |format: &str, input: &str| {
        wherefore(&["find", "Raid", "--patterns", &file, "--format", format])
            .write_stdin(input)
            .assert()
            .success()
    };
    let hits = objects(&find("json", &[EXCHANGES, FORKED].concat()));
    assert_eq!(fields(&hits, &["game", "ply"]), json!([[2, 1]]));
    assert_contains(&hits[0]["instances"].to_string(), "(Raid (Move Nd6+))");

    let pgn = stdout(&find("pgn", &[EXCHANGES, FORKED].concat()));
    assert_contains(&pgn, "1... Qb7 { (Raid");
    assert!(!pgn.contains("Trades"));

    let suite = format!("{START}\n{KNIGHT_FORK} bm Nc7+; id \"two\";\n");
    let epd = stdout(&find("epd", &suite));
    assert!(epd.starts_with("r3k3/7p/8/3N4/8/8/7P/4K3 w - - bm Nc7+; id \"two\"; c0 \"(Raid"), "{epd}");
}

#[test]
fn find_reads_a_theme_from_the_line_played_and_solves_only_without_one() {
    let found = |theme: &str, input: &str| {
        fields(&objects(&call(&format!("find {theme} --format json"), input).success()), &["ply", "moves"])
    };
    assert_eq!(found("fork", &[SCHOLAR, FORKED].concat()), json!([[1, ["f5d6", "e8d7", "d6b7"]]]));
    assert_eq!(found("mateIn1", OVERSIGHT), json!([]));
    assert_eq!(found("fork", KNIGHT_FORK)[0][1][0], "d5c7");
    assert_eq!(found("fork", &format!("{KNIGHT_FORK} pv h3;")), json!([]));
}

#[test]
fn find_refuses_an_unknown_name_with_advice() {
    assert_contains(&stderr(&call("find smotheredmat", SCHOLAR).code(2)), "did you mean `smotheredMate`?");
}

#[test]
fn a_theme_of_ones_own_is_sought_in_any_stretch_of_the_length_asked_for() {
    let scratch = Scratch::new();
    let themes = "group Themes\ntheme marathon { plies >= 13 }\n\
        theme noMoveLeft { at plies { not in_check, not some { _m in moves } } }";
    let file = scratch.file("mine.pat", themes);
    let loyd = "1. e3 a5 2. Qh5 Ra6 3. Qxa5 h5 4. Qxc7 Rah6 5. h4 f6 6. Qxd7+ Kf7 7. Qxb7 Qd3 \
        8. Qxb8 Qh7 9. Qxc8 Kg6 10. Qe6 1/2-1/2";
    let find = |flags: &str| {
        let mut find = wherefore(&["find", "--patterns", &file, "--format=json"]);
        find.args(flags.split(' ')).write_stdin(loyd).assert()
    };
    let starts =
        |flags| objects(&find(flags).success()).iter().map(|hit| hit["ply"].clone()).collect::<Value>();
    assert_eq!(starts("noMoveLeft"), json!([18]));
    assert_eq!(starts("noMoveLeft --plies 5-7"), json!([14]));
    assert_eq!(starts("noMoveLeft --ending win"), json!([]));
    assert_eq!(starts("marathon"), json!([0, 1, 2, 3, 4, 5, 6]));
    assert_eq!(starts("marathon --once"), json!([0]));
    assert_eq!(starts("marathon --plies 12"), json!([]));
    assert_contains(&stderr(&find("fork")), "1 to 9 plies that end in mate or a gain");
    for flags in ["marathon --plies 0", "marathon --plies 4-4", "marathon --plies 9-3", "MateInOne --plies 3"]
    {
        find(flags).code(2);
    }
}

#[test]
fn find_chooses_games_by_their_headers() {
    let game = |white, black, ratings: [&str; 2], result| {
        let [white_elo, black_elo] = ratings;
        format!(
            "[White \"{white}\"]\n[Black \"{black}\"]\n[WhiteElo \"{white_elo}\"]\n[BlackElo \"{black_elo}\"]\n\n\
            1. f3 e5 2. g4 {result}\n\n"
        )
    };
    let games = [
        game("Ann Lee", "Ben", ["2100", "1900"], "0-1"),
        game("Ben", "Ann Lee", ["2050", "2200"], "0-1"),
        game("Cy", "Ben", ["?", "2000"], "1/2-1/2"),
        game("Cy", "Ann Lee", ["1500", "1600"], "*"),
    ];
    let find = |flags: &str| call(&format!("find MateInOne --format json {flags}"), &games.concat());
    for (flags, chosen) in [
        ("--player ann", json!([1, 2, 4])),
        ("--player ann --colour black", json!([2, 4])),
        ("--player ann --result win", json!([2])),
        ("--player ann --result loss", json!([1])),
        ("--result 1-0 --result draw", json!([3])),
        ("--elo 2000-", json!([2])),
        ("--elo -1700", json!([4])),
        ("--elo 2000-2100 --player Ben", json!([2, 3])),
        ("--header white=CY --header Black=lee", json!([4])),
    ] {
        let hits = objects(&find(flags).success());
        assert_eq!(hits.iter().map(|hit| hit["game"].clone()).collect::<Value>(), chosen, "{flags}");
    }
    assert_contains(&stderr(&find("--player nobody")), "0 of 4 records, of which the headers chose 0");
    for flags in ["--color white", "--result win", "--elo 2000", "--elo 9-1", "--header ECO"] {
        find(flags).code(2);
    }
}

#[test]
fn a_pattern_for_find_alone_has_its_words_written_and_draws_no_warning() {
    let scratch = Scratch::new();
    let rules = "group Mine\n\
        pattern Raid(m: Move) { m in checks, m.role == knight\n say \"{us} can check with {m}\" }\n\
        pattern Riposte(man: ManSq) { man in us & knights, let wish = move(man, their_king)\n\
        say \"The {man} dreams of {wish}\"\n say minor \"The {man} waits\" }\n";
    let file = scratch.file("mine.pat", rules);
    let find =
        |name, flag| wherefore(&["find", name, "--patterns", &file, flag]).write_stdin(FORKED).assert();
    assert_eq!(objects(&find("Raid", "--format=json"))[0]["words"][0], "White can check with Nd6+.");
    let once = stdout(&find("Riposte", "--once").success());
    assert!(once.lines().count() == 1 && once.ends_with(") The knight on f5 waits.\n"), "{once}");

    let warnings = |file: &str| stdout(&wherefore(&["patterns", "check", file]).assert().success());
    assert_contains(&warnings(&file), "0 warnings");
    let used = format!("{rules}group bootstrap\nplan Pounce cost 9 {{ Raid(m), play m }}\n");
    assert_contains(&warnings(&scratch.file("used.pat", used)), "1 warning");
}

#[test]
#[cfg(target_os = "linux")]
fn finds_memory_is_in_proportion_to_the_game() {
    let scratch = Scratch::new();
    let file = scratch.file("mine.pat", "group Mine\npattern Anywhere(man: ManSq) { man in our_king }");
    let mut find = crate::support::Process::start(&["find", "Anywhere", "--patterns", &file, "--jobs=1"]);
    let plies = 16_000;
    find.send(&format!(
        "[Event \"Long\"]\n\n{}*\n\n[Event \"Next\"]\n",
        "Nf3 Nf6 Ng1 Ng8\n".repeat(plies / 4)
    ));
    (0..=plies).for_each(|_| drop(find.line()));
    assert!(find.peak_mebibytes() < 100, "{} MiB", find.peak_mebibytes());
}
