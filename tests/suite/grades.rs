//! One assessment: the grade of a move, and the commands that are views of it.

use serde_json::{Value, json};
use wherefore::collection::Annotator;
use wherefore::input::{Game, Reader};
use wherefore::shakmaty::Position as _;
use wherefore::{Grade, Judgement, Options, Patterns, Position, Reasoner, Verdict};

use crate::support::{after, assert_contains, objects, shared, stderr, stdout, wherefore};

const NODES: u64 = 20_000;

fn reasoner() -> Reasoner {
    Reasoner::new(&Patterns::built_in())
}

fn options() -> Options {
    Options::default().nodes(NODES)
}

fn why(position: &Position, play: &str) -> Judgement {
    reasoner().why(position, play, &options()).unwrap()
}

fn at(fen: &str) -> Position {
    fen.parse().unwrap()
}

fn defences(position: &Position) -> Vec<String> {
    let threat = reasoner().threat(position, &options()).unwrap();
    assert!(threat.solution().is_some(), "{position}");
    threat
        .defences()
        .iter()
        .map(|play| play.to_uci(wherefore::shakmaty::CastlingMode::Standard).to_string())
        .collect()
}

fn review(pgn: &str) -> Value {
    objects(&wherefore(&["annotate", "--format=json"]).write_stdin(pgn).assert().success()).remove(0)
}

/// Each error's move and grade.
fn errors(pgn: &str) -> Value {
    review(pgn)["errors"].as_array().unwrap().iter().map(|it| json!([it["san"], it["grade"]])).collect()
}

fn game(pgn: &str) -> Game {
    Reader::new("game", pgn.as_bytes()).games().next().unwrap().unwrap()
}

#[test]
fn a_move_that_leaves_the_queen_to_be_taken_meets_no_threat() {
    let position = after("e4 e5 Nf3 d6 d4 Bg4 dxe5 Bxf3");
    let judgement = why(&position, "a3");
    assert_eq!((judgement.grade(), judgement.verdict()), (Grade::Blunder, Verdict::Fails));
    assert_contains(judgement.explanation(), "5.a3?? ignores the threat");
    let found = defences(&position);
    assert!(found.contains(&"d1f3".into()) && found.iter().all(|play| play.ends_with("f3")), "{found:?}");
    assert_eq!(why(&position, "Qxf3").statements()[0].text(), "5.Qxf3 takes back.");
}

#[test]
fn a_defence_is_a_move_that_holds() {
    assert!(
        !defences(&at("rn1q3r/pbp1bk1p/1p5p/3pPP2/8/2NP4/PPP4P/R2QKB1R b KQ -")).contains(&"d8e8".into())
    );
    for fen in ["5K2/3q4/8/8/1k6/8/8/8 w - -", "8/8/6K1/8/8/2k5/2r5/8 b - - 99 90"] {
        assert_eq!(defences(&at(fen)), [""; 0], "{fen}");
    }
}

#[test]
fn a_blunder_and_a_missed_win_are_graded_with_a_better_move() {
    assert_eq!(why(&after("e4 e5 Nf3 Nc6 Bc4 Nf6 Ng5 d5 exd5 Nxd5"), "Ba6").grade(), Grade::Blunder);
    let missed = why(&at("3r2k1/p4ppp/1q6/8/8/2R1P3/P3QPPP/6K1 b - -"), "h6");
    assert_eq!((missed.grade(), missed.better().map(|it| it.san())), (Grade::Blunder, Some("Qb2".into())));
    assert!(missed.chances()[0] > 0.4 && missed.chances()[1] < 0.1, "{:?}", missed.chances());
}

#[test]
fn the_best_move_gets_no_mark_even_where_it_is_mated() {
    let judgement = why(&at("7k/5K2/8/8/8/8/8/R7 b - -"), "Kh7");
    assert_eq!((judgement.grade(), judgement.verdict()), (Grade::Best, Verdict::Fails));
    assert!(!judgement.explanation().contains('?'), "{}", judgement.explanation());
    assert_contains(why(&at("8/8/8/8/8/1K6/7k/7n b - - 94 90"), "Kg1").explanation(), "The game is over");
}

#[test]
fn king_and_pawn_is_judged_exactly() {
    let position = at("8/8/2k5/8/2K5/8/2P5/8 w - - 0 60");
    assert_contains(why(&position, "Kb3").explanation(), "60.Kb3?? turns a win into a draw.");
    assert!(!why(&position, "c3").grade().is_error());
}

#[test]
fn main_lines_and_sound_gambits_get_no_mark() {
    for pgn in [
        "1. e4 e5 2. Nf3 Nc6 3. Bc4 Nf6 4. d3 Bc5 5. c3 d6 *",
        "1. e4 e5 2. f4 *",
        "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 *",
    ] {
        assert_eq!(errors(pgn), json!([]), "{pgn}");
    }
    // Kasparov against Topalov, Wijk aan Zee 1999.
    assert_eq!(
        errors("[FEN \"3r3r/1R3p1p/Q5p1/1p6/1kq5/5PPB/2P4P/1K6 w - - 0 33\"]\n\n33. c3+ *"),
        json!([])
    );
}

#[test]
fn a_review_grades_every_ply_as_its_errors_have_it() {
    let found = review("1. e4 e5 2. Nf3 Qg5 3. Nxg5 1-0");
    let moves = found["moves"].as_array().unwrap();
    assert!(moves.iter().map(|it| it["ply"].as_u64().unwrap()).eq(0..5));
    assert_eq!(json!([moves[3]["grade"], moves[4]["grade"]]), json!(["blunder", "best"]));
    assert_eq!(found["errors"][0]["chances"][1], moves[3]["chance"]);
}

#[test]
fn draws_by_the_rules_are_told_as_such() {
    let start = "[FEN \"6k1/5pp1/7p/8/8/7P/r4PP1/3Q2K1 w - - 0 30\"]\n\n";
    let found =
        review(&format!("{start}30. Qd8+ Kh7 31. Qd3+ Kg8 32. Qd8+ Kh7 33. Qd3+ Kg8 34. Qd8+ 1/2-1/2"));
    let last = found["errors"].as_array().unwrap().last().unwrap();
    assert_contains(
        last["explanation"].as_str().unwrap(),
        "34.Qd8+?? lets Black off with a draw by repetition.",
    );
    let unclaimed =
        "[FEN \"8/4k3/8/r7/8/8/4K3/1R6 w - - 98 80\"]\n\n80. Rb2 Kf6 81. Kf3 Rg5 82. Rb5 Rxb5 0-1";
    assert_eq!(errors(unclaimed), json!([["Rb5", "blunder"]]));
}

#[test]
fn stored_scores_are_read_in_their_units_and_never_condemn_the_best_move() {
    let doomed = "[FEN \"5rk1/pp3p1p/5Pp1/8/8/4Q2P/Pr4P1/5R1K w - - 0 30\"]\n\n30. Qh6 {[%eval 2.9]} a5 {[%eval #1]} 31. Qg7# 1-0";
    assert_eq!(errors(doomed), json!([]));
    let recapture = "1. e4 e5 2. Nf3 Nc6 3. d4 exd4 4. Nxd4 Nxd4 {[%eval 1.9]} 5. Qxd4 {[%eval 0.6]} *";
    assert!(errors(recapture).as_array().unwrap().iter().all(|it| it[0] != "Qxd4"));
    let chessbase = "1. e4 {[%eval 31,20]} e5 {[%eval 18,21]} 2. Nf3 {[%eval 25,20]} Qg5 {[%eval 912,22]} *";
    assert_eq!(errors(chessbase), json!([["Qg5", "blunder"]]));
    for (lead, grade) in [("6.0", "blunder"), ("8.5", "mistake"), ("12.0", "inaccuracy")] {
        let pgn = format!("1. e4 {{[%eval {lead}]}} e5 {{[%eval #5]}} 2. Nf3 {{[%eval {lead}]}} *");
        assert_eq!(errors(&pgn), json!([["e5", grade], ["Nf3", grade]]));
    }
}

#[test]
fn a_boards_last_move_and_a_game_at_odds_are_read() {
    let run =
        wherefore(&["annotate"]).write_stdin("1. e4 e5 2. Nf3 Qg5 3. Nxg5 h6 4. Ke4 1-0").assert().success();
    assert_contains(&stderr(&run), "it is the last move of a finished game, and is left out");
    assert_contains(&stdout(&run), "2...Qg5??");
    // Anywhere else an illegal move may be a slip of the pen, which would change the rest.
    wherefore(&["annotate"]).write_stdin("1. e4 e5 2. Ke4 Nc6 1-0").assert().code(1);
    let odds = "[Variant \"Odds Chess\"]\n[FEN \"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/R1BQKBNR w KQkq - 0 1\"]\n\n1. e4 *";
    assert_eq!(review(odds)["moves"].as_array().unwrap().len(), 1);
}

#[test]
fn only_a_games_own_link_gets_a_side_and_a_ply() {
    let link = |site: &str| {
        let pgn = format!("[Site \"{site}\"]\n\n1. e4 e5 2. Nf3 Qh4 3. Nxh4 *");
        stdout(&wherefore(&["mine"]).write_stdin(pgn).assert().success())
    };
    assert_contains(&link("https://lichess.org/AAAAAAAA"), "AAAAAAAA/black#4,");
    assert_contains(&link("https://lichess.org/study/AAAAAAAA/BBBBBBBB"), "/BBBBBBBB,");
}

/// Holds `solve`, `why`, `threat` and a review to each other, at every so many plies of a game.
fn assert_commands_agree(game: &Game, every: usize) {
    let (mut reasoner, options) = (reasoner(), Options::default().nodes(10_000));
    let review = Annotator::default().annotate(&mut reasoner, game, &options).unwrap();
    let mut position = Position::from(game.start.clone());
    for (ply, played) in game.main_line.plies.iter().map_while(|ply| ply.played).enumerate() {
        if ply % every == 0 {
            let analysis = reasoner.solve(&position, &options).unwrap();
            let threat = reasoner.threat(&position, &options).unwrap();
            let mut judge = |play| reasoner.judge(&position, play, &options).unwrap();
            let answer =
                analysis.solution().map(|it| it.play()).or(analysis.opinion().map(|it| it.moves()[0]));
            for &play in answer.iter().chain(threat.defences().iter().take(2)) {
                let judgement = judge(play);
                assert!(judgement.grade() < Grade::Mistake, "{position}: {}", judgement.explanation());
            }
            // A review's looks are longer than those of `why` with the same limit.
            let alone = reasoner.judge(&position, played, &Options::default().nodes(60_000)).unwrap();
            let reviewed = review.moves()[ply].grade;
            let [less, more] = [alone.grade().min(reviewed), alone.grade().max(reviewed)];
            assert!(
                less.is_error() || more < Grade::Blunder,
                "{position}: {reviewed:?}, but {}",
                alone.explanation()
            );
            let is_marked = alone.explanation().split(' ').next().unwrap().contains('?');
            assert_eq!(is_marked, alone.grade().is_error(), "{}", alone.explanation());
        }
        position.play(&played.to_uci(position.chess().castles().mode()).to_string()).unwrap();
    }
}

#[test]
fn the_commands_agree_along_the_opera_game() {
    let opera = "1. e4 e5 2. Nf3 d6 3. d4 Bg4 4. dxe5 Bxf3 5. Qxf3 dxe5 6. Bc4 Nf6 7. Qb3 Qe7 8. Nc3 c6 9. Bg5 b5 \
        10. Nxb5 cxb5 11. Bxb5+ Nbd7 12. O-O-O Rd8 13. Rxd7 Rxd7 14. Rd1 Qe6 15. Bxd7+ Nxd7 16. Qb8+ Nxb8 17. Rd8# 1-0";
    assert_commands_agree(&game(opera), 3);
    assert_commands_agree(&game(opera), 5);
}

#[test]
#[ignore = "needs the test data"]
fn the_commands_agree_along_club_games() {
    let file = std::fs::File::open(shared("games/lichess.pgn")).unwrap();
    Reader::new("games", file)
        .games()
        .skip(300)
        .take(2)
        .for_each(|game| assert_commands_agree(&game.unwrap(), 11));
}

#[test]
#[ignore = "needs the test data"]
fn tablebases_serve_the_grade() {
    // With so few nodes, only the tables can make the chances certain.
    let flags = ["--nodes=100", "--format=json", "--syzygy", &shared("syzygy")];
    let run = wherefore(&["why", "8/8/8/8/3K4/1k6/1p6/7R w - -", "Ke4"]).args(flags).assert().success();
    let chances = objects(&run)[0]["chances"].clone();
    assert!(
        chances.as_array().unwrap().iter().all(|chance| [0.0, 1.0].contains(&chance.as_f64().unwrap().abs())),
        "{chances}"
    );
}

#[test]
fn a_slower_win_in_a_small_ending_is_no_error() {
    for (fen, play) in [("6k1/8/8/2P4K/8/8/8/8 w - -", "Kg6"), ("8/1P6/1k6/8/8/B7/8/4K3 w - -", "b8=R+")] {
        let run = wherefore(&["why", fen, play, "--format=json"]).assert().success();
        assert_eq!(objects(&run)[0]["grade"], "good", "{fen}");
    }
}
