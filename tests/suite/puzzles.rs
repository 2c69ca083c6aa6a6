//! The lines that `mine` writes, ratings, and choosing puzzles.

use serde_json::{Value, json};

use crate::support::{assert_contains, objects, shared, stderr, stdout, wherefore};

const SCHOLAR: &str = "[White \"Ann\"]\n[Black \"Ben\"]\n\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0\n\n";
const FORKED: &str = "[White \"Cy\"]\n[Black \"Ben\"]\n[FEN \"q3k3/p6p/8/5N2/6P1/6KP/5P2/8 b - - 0 1\"]\n\n1... Qb7 2. h4 *\n\n";
/// A mate in one, a fork, and a mate in two that starts with a quiet offer of the queen.
const PUZZLES: &str = "PuzzleId,FEN,Moves,Rating,Themes\n\
    easy,6k1/5ppp/8/7q/8/8/5PPP/R5K1 b - - 0 1,h5h6 a1a8,600,mateIn1 master\n\
    fork,q3k3/p6p/8/5N2/6P1/6KP/5P2/8 b - - 0 1,a8b7 f5d6 e8e7 d6b7,,\n\
    hard,2r1r2k/pp3pp1/1nnqbN1p/3pN3/2pP4/2P3Q1/PPB4P/R4RK1 b - - 0 1,e8d8 g3g6 f7g6 e5g6,2100,mateIn2\n";

fn results(arguments: &str, input: &str) -> Vec<Value> {
    objects(
        &wherefore(&arguments.split(' ').collect::<Vec<_>>())
            .arg("--format=json")
            .write_stdin(input)
            .assert(),
    )
}

fn column(results: &[Value], name: &str) -> Value {
    results.iter().map(|result| result[name].clone()).collect()
}

fn mined(fen: &str, moves: &str) -> Vec<Value> {
    results("mine", &format!("[FEN \"{fen}\"]\n\n{moves} *\n"))
}

#[test]
fn no_line_runs_on_to_a_move_that_loses_and_the_audit_sees_one_that_does() {
    let fen = "6k1/2b2pp1/7p/1pq2p1B/r1p5/2P2Q1P/2P3P1/4R2K b - - 0 28";
    // The gain comes with 30.Rxf8+, but 30.Bxf7+ wins too, so there is no puzzle.
    assert_eq!(mined(fen, "28... Qd6"), [] as [Value; 0]);
    let audited = |moves| results("audit", &format!("PuzzleId,FEN,Moves\np,{fen},c5d6 e1e8 d6f8 {moves}\n"));
    assert_eq!(audited("e8f8")[0]["status"], "passed");
    let fault = &audited("e8f8 g8f8 f3f5")[0]["faults"][0];
    assert_eq!((&fault["kind"], &fault["claim"]["kind"]), (&json!("refuted-key"), &json!("mate")));
}

#[test]
fn a_position_with_a_second_winning_move_is_no_puzzle() {
    // 23.Bb5 wins as well as 23.Qxa8+.
    let puzzles = mined("r3kb1r/3qppp1/pp1P3p/8/4QB2/3B4/PP4PP/R5K1 b kq - 0 22", "22... e6");
    assert_eq!(column(&puzzles, "pv"), json!([]));
}

#[test]
fn opening_tags_are_spelled_as_on_lichess() {
    let tags = |opening: &str, number: u32| {
        let fen = format!("6k1/5ppp/8/7q/8/8/5PPP/R5K1 b - - 0 {number}");
        let game = format!("[Opening \"{opening}\"]\n[FEN \"{fen}\"]\n\n{number}... Qh6 *\n");
        let csv = stdout(&wherefore(&["mine"]).write_stdin(game).assert().success());
        csv.lines().nth(1).unwrap().rsplit(',').next().unwrap().to_owned()
    };
    assert_eq!(tags("Scotch Game: Göring Gambit, Main Line", 19), "Scotch_Game Scotch_Game_Goring_Gambit");
    assert_eq!(tags("Van't Kruijs Opening", 9), "Vant_Kruijs_Opening Vant_Kruijs_Opening_Other_variations");
    assert_eq!((tags("Scotch Game", 20), tags("?", 9)), (String::new(), String::new()));
}

#[test]
fn mine_chooses_by_player_theme_and_rating() {
    let games = [SCHOLAR, FORKED].concat();
    let chosen = |flags: &str| column(&results(&format!("mine {flags}"), &games), "san");
    assert_eq!(chosen("--player ben"), json!(["Qxf7#", "Nd6+"]));
    assert_eq!(chosen("--player ann"), json!(["Qxf7#"]));
    assert_eq!(chosen("--missed"), json!(["Nd6+"]));
    assert_eq!(chosen("--missed --player ben"), json!([]));
    assert_eq!(chosen("--theme fork"), json!(["Nd6+"]));
    assert_eq!((chosen("--rating 2200-"), chosen("--rating -1600")), (json!([]), json!(["Qxf7#", "Nd6+"])));
}

#[test]
fn a_rating_comes_from_the_line_alone() {
    let ratings = |input: &str| -> Vec<u64> {
        serde_json::from_value(column(&results("tag --rate", input), "rating")).unwrap()
    };
    let [easy, fork, hard] = ratings(PUZZLES)[..] else { panic!("three puzzles") };
    assert!(easy < 1000 && fork < 1300 && hard > 1400, "{easy} {fork} {hard}");
    assert_eq!(ratings(&PUZZLES.replace("600,mateIn1", "2900,zugzwang")), [easy, fork, hard]);
    assert_eq!(results("tag", PUZZLES)[0].get("rating"), None);

    let run = wherefore(&["tag", "--rate", "--format=csv"])
        .write_stdin(format!("{PUZZLES}bad,8/8 w,a1a2,,\n"))
        .assert();
    let csv = stdout(&run.code(1));
    let rows: Vec<Vec<_>> = csv.lines().map(|row| row.split(',').collect()).collect();
    assert_eq!(
        (rows[0][5], rows[1][3], rows[1][5], rows[4][5]),
        ("EstimatedRating", "600", &*easy.to_string(), "")
    );
}

#[test]
fn puzzles_are_chosen_by_what_they_state_or_else_by_what_is_worked_out() {
    for command in ["solve --nodes=500", "tag", "audit --nodes=500"] {
        let chosen = |flags: &str| column(&results(&format!("{command} {flags}"), PUZZLES), "id");
        assert_eq!(chosen("--theme fork --first 1"), json!(["fork"]));
        assert_eq!(chosen("--theme master --theme mateIn2"), json!(["easy", "hard"]));
        assert_eq!(chosen("--rating 400-1500"), json!(["easy", "fork"]));
        assert_eq!(chosen("--rating 2100- --theme mateIn2"), json!(["hard"]));
    }
    let misspelt = stderr(&wherefore(&["tag", "--theme=frok"]).write_stdin(PUZZLES).assert().stdout(""));
    assert_contains(&misspelt, "did you mean `fork`?");
    wherefore(&["tag", "--rating=hard"]).write_stdin(PUZZLES).assert().code(2);
}

#[test]
fn a_worksheet_answers_with_one_line_and_says_where_the_proof_differs() {
    let sheet = |input: &str| {
        stdout(&wherefore(&["solve", "--worksheet", "--nodes=2000"]).write_stdin(input).assert())
    };
    let answers = sheet(PUZZLES);
    let (defence, words) = answers.split_once("<b>2.Nd6+ ").unwrap().1.split_once(" 3.Nxb7</b>").unwrap();
    assert_contains(words.lines().next().unwrap(), &format!("2...{defence}"));
    let wrong = sheet("6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Ra7;");
    assert_contains(&wrong, "<b>1.Ra7</b>");
    assert_contains(&wrong, "What was proved is another move: 1.Ra8#");
}

#[test]
#[ignore = "needs the test data"]
fn ratings_are_near_those_of_lichess() {
    let file = shared("puzzles/lichess.csv");
    let csv = stdout(&wherefore(&["tag", &file, "--first=500", "--rate", "--format=csv"]).assert().success());
    let miss = |row: &str| {
        let fields: Vec<_> = row.split(',').collect();
        (fields[3].parse::<f64>().unwrap() - fields[10].parse::<f64>().unwrap()).powi(2)
    };
    let error = (csv.lines().skip(1).map(miss).sum::<f64>() / 500.0).sqrt();
    assert!(error < 320.0, "{error}: `cargo xtask rating` fits the model to today's patterns");
}

#[test]
#[ignore = "needs the test data"]
fn what_is_mined_from_real_games_passes_the_audit() {
    let csv = stdout(&wherefore(&["mine", &shared("games/lichess.pgn"), "--first=30"]).assert().success());
    assert!(csv.lines().count() > 5 && csv.is_ascii(), "{csv}");
    wherefore(&["audit"]).write_stdin(csv).assert().success();
}

#[test]
fn a_formatted_rating_is_believed_and_an_unreadable_one_is_named() {
    let tag = |rating| {
        let call = ["tag", "--rating=2900-3000", "--format=json"];
        wherefore(&call).write_stdin(PUZZLES.replace(",600,", rating)).assert().success()
    };
    assert_eq!(objects(&tag(",2950.0,"))[0]["id"], "easy");
    assert_contains(&stderr(&tag(",hard,")), "<stdin>:2: Rating needs a number, not `hard`");
}
