use super::testing::{game, legal, random_positions, san};
use shakmaty::{Chess, Position as _};

use super::*;

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

fn to_depth(plies: u32) -> Searcher {
    Searcher { depth: Some(Depth::new(plies)), ..Searcher::default() }
}

fn run(search: &Searcher, position: &Position) -> Iteration {
    search.run(position, &mut Table::with_bytes(1 << 18), || false, |_| {})
}

/// Every driver, with and without aspiration where it has the choice.
fn variants(base: &Searcher) -> Vec<Searcher> {
    let all = [Driver::AlphaBeta, Driver::Pvs, Driver::PvsOpen, Driver::Mtdf, Driver::Sss, Driver::Dual]
        .iter()
        .flat_map(|&driver| [(driver, false), (driver, true)]);
    all.filter(|&(driver, aspiration)| driver.can_aspire() || !aspiration)
        .map(|(driver, aspiration)| Searcher { driver, aspiration, ..base.clone() })
        .collect()
}

fn assert_drivers_agree(position: &Position, plies: u32) {
    let exact = Searcher { exact: true, ..to_depth(plies) };
    // With one bucket the table is all but absent, so a fault in it cannot hide in the reference.
    let plain = Searcher { driver: Driver::AlphaBeta, ..exact };
    let reference = |search: &Searcher| search.run(position, &mut Table::with_bytes(0), || false, |_| {});
    let expected = reference(&plain).score;
    for search in variants(&plain) {
        let found = run(&search, position);
        assert_eq!(found.score, expected, "{search:?} on {position}");
        let only_its_move = Searcher { moves: vec![found.pv[0]], ..plain.clone() };
        assert_eq!(run(&only_its_move, position).score, expected, "the move of {search:?} on {position}");
    }
}

#[test]
fn exact_drivers_agree_on_a_hundred_positions() {
    random_positions().take(100).for_each(|position| assert_drivers_agree(&position, 3));
}

#[test]
fn exact_drivers_agree_where_lines_repeat_and_transpose() {
    assert_drivers_agree(&game("8/8/4k3/8/2p5/2P5/4K3/8 w - - 0 1", "Ke3 Ke5 Ke2 Ke6"), 8);
    assert_drivers_agree(&game("8/8/4k3/8/2p5/2P5/1P2K3/8 w - - 94 80", ""), 8);
    assert_drivers_agree(&game("6k1/6p1/8/7Q/8/8/rr6/7K w - - 0 1", ""), 5);
}

#[test]
fn every_driver_finds_a_mate_by_zugzwang() {
    let position = game("kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1", "");
    for search in variants(&Searcher::default()) {
        let found = run(&search, &position);
        assert_eq!(san(position.chess(), found.pv[0]), "Ra6");
        assert_eq!((found.score.mate_in_moves(), found.pv.len()), (Some(2), 3), "{search:?}");
    }
}

#[test]
fn a_finished_game_has_a_score_and_no_move() {
    let mated = run(&to_depth(5), &game("R5k1/5ppp/8/8/8/8/8/4K3 b - - 0 1", ""));
    assert_eq!((mated.score.mate_in_moves(), mated.pv), (Some(0), vec![]));
    let stalemated = run(&to_depth(5), &game("7k/5Q2/8/8/8/8/8/K7 b - - 0 1", ""));
    assert_eq!((stalemated.score, stalemated.pv), (Score::DRAW, vec![]));
}

#[test]
fn the_losing_side_takes_a_third_repetition_but_a_second_is_no_draw() {
    let fen = "4r1k1/3p4/8/4P3/8/8/8/4K1N1 b - - 0 1";
    let third = game(fen, "d5 Nf3 Kh8 Ng1 Kg8 Nf3 Kh8 Ng1");
    let repeat = |position: &Position| {
        run(&Searcher { moves: vec![legal(position.chess(), "Kg8")], ..to_depth(2) }, position).score
    };
    assert_eq!(repeat(&third), Score::DRAW, "an unplayable en passant square must not hide it");
    assert!(repeat(&game(fen, "d5 Nf3 Kh8 Ng1")) > Score::DRAW);

    let lost = game("6k1/8/8/8/8/8/q7/6NK b - - 0 1", "Kh8 Nf3 Kg8 Ng1 Kh8 Nf3 Kg8");
    let found = run(&to_depth(3), &lost);
    assert_eq!((san(lost.chess(), found.pv[0]).as_str(), found.score), ("Ng1", Score::DRAW));
}

#[test]
fn the_fifty_move_rule_draws_unless_the_last_move_mates() {
    let score = |fen| run(&to_depth(4), &game(fen, "")).score;
    assert_eq!(score("8/8/8/3k4/8/8/8/KQ6 w - - 97 90"), Score::DRAW);
    assert!(score("8/8/8/3k4/8/8/8/KQ6 w - - 0 90") > Score(400));
    assert_eq!(score("6k1/5ppp/8/8/8/8/8/R3K3 w - - 99 90").mate_in_moves(), Some(1));
}

#[test]
fn it_sees_mates_for_both_sides_and_a_perpetual_check() {
    let best = |fen| {
        let (position, search) = (game(fen, ""), Searcher::default().aspiration(true).nodes(100_000));
        let found = run(&search, &position);
        (san(position.chess(), found.pv[0]), found.score)
    };
    assert_eq!(best("r5k1/5ppp/8/8/8/8/4RPPP/4R1K1 w - - 0 1"), ("Re8".into(), Score::mating_in(2)));
    assert_eq!(best("7k/5K2/8/8/8/8/8/R7 b - - 0 1").1, Score::mating_in(-1));
    assert_eq!(best("6k1/6p1/8/7Q/8/8/qr6/6K1 w - - 0 1"), ("Qe8".into(), Score::DRAW));
}

#[test]
fn a_side_that_is_mated_is_given_the_line_to_its_end() {
    let found = run(&to_depth(1), &game("7k/5K2/8/8/8/8/8/R7 b - - 0 1", ""));
    let deeper = run(&Searcher::default(), &game("7k/5K2/8/8/8/8/8/R7 b - - 0 1", ""));
    assert!(found.mate_in().is_none() || found.pv.len() == 2);
    assert_eq!((deeper.mate_in(), deeper.pv.len()), (Some(-1), 2));
}

#[test]
fn a_cleared_table_gives_what_a_new_one_does() {
    let (search, mut table) = (Searcher::default().nodes(300), Table::with_bytes(1 << 12));
    // More than the table has generations.
    for position in random_positions().take(300) {
        table.clear();
        let fresh = search.run(&position, &mut Table::with_bytes(1 << 12), || false, |_| {});
        assert_eq!(search.run(&position, &mut table, || false, |_| {}), fresh, "{position}");
    }
}

#[test]
fn quiescence_sees_the_recapture() {
    let position = game("6k1/8/4p3/3p4/8/8/8/3Q2K1 w - - 0 1", "");
    assert_ne!(san(position.chess(), run(&to_depth(1), &position).pv[0]), "Qxd5");
}

#[test]
fn any_node_limit_is_kept_and_leaves_a_legal_line() {
    for (position, nodes) in random_positions().zip([0, 1, 2, 30, 500, 5000]) {
        for search in variants(&Searcher { nodes: Some(nodes), ..Searcher::default() }) {
            let found = run(&search, &position);
            assert!(found.counts.nodes <= nodes && !found.pv.is_empty());
            assert!(found.pv.iter().try_fold(position.chess().clone(), |at, &m| at.play(m).ok()).is_some());
        }
    }
}

#[test]
fn a_stopped_search_returns_the_last_depth_it_reported() {
    let mut reports = Vec::new();
    let report = |iteration: &Iteration| reports.push(iteration.clone());
    let found = Searcher::default().run(&game(START, ""), &mut Table::with_bytes(2048), || true, report);
    assert!(reports.iter().map(|report| report.depth.plies()).eq(1..=found.depth.plies()));
    assert_eq!(reports.last().map(|report| &report.pv), Some(&found.pv));
    assert!(found.counts.nodes < 1024);
}

#[test]
fn search_moves_restrict_the_root_unless_none_is_legal() {
    let position = game("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", "");
    let best =
        |only| san(position.chess(), run(&Searcher { moves: vec![only], ..to_depth(2) }, &position).pv[0]);
    assert_eq!(best(legal(position.chess(), "Ra7")), "Ra7");
    assert_eq!(best(legal(&Chess::default(), "e4")), "Ra8");
}

/// Starts a thread whenever one of its places is free, so that many nodes are really shared.
struct Eager(std::sync::Mutex<usize>);

impl Crew for Eager {
    fn share(&self, own: &mut dyn FnMut(), help: &(dyn Fn() + Sync)) {
        let mut free = self.0.lock().unwrap();
        let is_hired = *free > 0;
        *free -= usize::from(is_hired);
        drop(free);
        std::thread::scope(|scope| {
            if is_hired {
                scope.spawn(|| {
                    help();
                    *self.0.lock().unwrap() += 1;
                });
            }
            own();
        });
    }
}

fn run_on(threads: usize, search: &Searcher, position: &Position) -> Iteration {
    let crew = Eager((threads - 1).into());
    search.run_together(position, &mut Table::with_bytes(1 << 18), &crew, || false, |_| {})
}

#[test]
fn every_number_of_threads_gives_the_exact_score_on_a_hundred_positions() {
    let searches = variants(&Searcher { exact: true, ..to_depth(4) });
    for (index, position) in random_positions().take(100).enumerate() {
        let search = Searcher { splits_anywhere: index % 2 == 0, ..searches[index % searches.len()].clone() };
        let expected = run(&search, &position).score;
        let found = run_on(2 + index / 2 % 4, &search, &position);
        assert_eq!(found.score, expected, "{search:?} on {position}");
        let only_its_move = Searcher { moves: vec![found.pv[0]], ..search };
        assert_eq!(run(&only_its_move, &position).score, expected, "the move on {position}");
    }
}

#[test]
fn threads_give_the_exact_score_where_shared_nodes_nest_deeply() {
    let position = game("8/8/4k3/8/2p5/2P5/1P2K3/8 w - - 0 1", "Ke3 Ke5 Ke2 Ke6");
    for search in variants(&Searcher { exact: true, ..to_depth(8) }) {
        assert_eq!(run_on(4, &search, &position).score, run(&search, &position).score, "{search:?}");
    }
}

#[test]
fn a_crew_with_no_idle_thread_changes_nothing() {
    for search in variants(&to_depth(4)) {
        assert_eq!(run_on(1, &search, &game(START, "e4 d5")), run(&search, &game(START, "e4 d5")));
    }
}

#[test]
fn threads_keep_to_a_node_limit_together() {
    let found = run_on(3, &Searcher { nodes: Some(50_000), ..Searcher::default() }, &game(START, ""));
    assert!((49_000..51_000).contains(&found.counts.nodes), "{found:?}");
}

#[test]
fn each_runner_up_has_the_score_of_its_own_move() {
    for position in random_positions().take(10) {
        let exact = Searcher { exact: true, aspiration: true, ..to_depth(2) };
        let alone = |play| run(&Searcher { moves: vec![play], ..exact.clone() }, &position).score;
        let mut scores: Vec<_> = position.chess().legal_moves().into_iter().map(alone).collect();
        scores.sort_by_key(|&score| Reverse(score));
        scores.truncate(3);
        let found = run(&Searcher { runners_up: 2, ..exact.clone() }, &position);
        assert_eq!(found.lines().map(|(score, _)| score).collect::<Vec<_>>(), scores, "{position}");
        assert!(found.lines().all(|(score, pv)| alone(pv[0]) == score), "{position}");
    }
}
