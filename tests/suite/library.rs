//! The library as a program uses it: the command line's results, interruption, and bad values.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use serde::Serialize;
use serde_json::Value;
use wherefore::authoring::{self, Snapshot};
use wherefore::collection::{Annotator, Miner, Query, audit, tag};
use wherefore::input::{Entry, Game, Reader, Record};
use wherefore::recall::{Book, Recall};
use wherefore::report::{Answer, Report};
use wherefore::shakmaty::{Move, Role, Square};
use wherefore::{Error, HintLevel, Options, Patterns, Position, Reasoner, Source, Stop};

use crate::support::{KNIGHT_FORK, Scratch, WAC_001, objects, wherefore};

const GAME: &str = "1. e4 e5 2. Nf3 d6 3. Bc4 Bg4 4. Nc3 g6 5. Nxe5 Bxd1 6. Bxf7+ Ke7 7. Nd5# 1-0";
const QUIET: &str = "r1bq1rk1/pp2bppp/2n1pn2/2pp4/3P1B2/2PBPN2/PP1N1PPP/R2QK2R w KQ - 0 8";
const NC7: Move =
    Move::Normal { role: Role::Knight, from: Square::D5, capture: None, to: Square::C7, promotion: None };

fn reasoner() -> Reasoner {
    Reasoner::new(&Patterns::built_in())
}

fn record(fen: &str) -> Record {
    fen.parse::<Position>().unwrap().into()
}

fn game(name: &str) -> Game {
    Reader::new(name, GAME.as_bytes()).games().next().unwrap().unwrap()
}

#[track_caller]
fn assert_printed(result: &impl Serialize, arguments: &[&str]) {
    let run = wherefore(arguments).args(["--format", "json", "--nodes", "2000"]).assert().success();
    let mut printed = objects(&run).remove(0);
    printed.get_mut("micros").into_iter().for_each(|micros| *micros = Value::from(0));
    assert_eq!(serde_json::to_value(result).unwrap(), printed);
}

#[test]
fn results_serialise_as_the_command_line_prints_them() {
    let (reasoner, options, fork) = (&mut reasoner(), &Options::default().nodes(2000), record(KNIGHT_FORK));
    let analysis = reasoner.solve(&fork.position, options).unwrap();
    assert_eq!(analysis.solution().unwrap().play(), NC7);
    assert_printed(&Report::new(&fork, &analysis).with_proof(true), &["solve", KNIGHT_FORK, "--proof"]);
    let judgement = reasoner.judge(&fork.position, NC7, options).unwrap();
    assert_printed(&Answer::new(&fork, &judgement), &["why", KNIGHT_FORK, "Nc7"]);
    let hint = reasoner.hint(&fork.position, HintLevel::Idea, options).unwrap();
    assert_printed(&Answer::new(&fork, &hint), &["hint", KNIGHT_FORK, "--level", "2"]);
    assert_printed(&tag(reasoner, &fork, options).unwrap(), &["tag", KNIGHT_FORK]);

    let scratch = Scratch::new();
    let file = scratch.file("game.pgn", GAME);
    assert_printed(
        &Annotator::default().annotate(reasoner, &game(&file), options).unwrap(),
        &["annotate", &file],
    );
    assert_printed(&Miner::default().mine(reasoner, &game(&file), options).unwrap()[0], &["mine", &file]);
}

#[test]
fn every_long_call_can_be_interrupted() {
    let (reasoner, quiet, game) = (&mut reasoner(), record(QUIET), game("game.pgn"));
    // With no limit, only the interrupt ends a call. It comes once the work has begun.
    let options = || {
        let asked = AtomicU64::new(0);
        Options::default().nodes(u64::MAX).interrupt(move || asked.fetch_add(1, Ordering::Relaxed) > 0)
    };
    assert_eq!(reasoner.solve(&quiet.position, &options()).unwrap().stop(), Stop::Interrupted);
    let query = Query::named(reasoner.patterns(), "Fork").unwrap();
    let keyed =
        Reader::new("suite.epd", format!("{QUIET} bm h3;").as_bytes()).records().next().unwrap().unwrap();
    let errors = [
        reasoner.why(&quiet.position, "h3", &options()).err(),
        reasoner.hint(&quiet.position, HintLevel::Move, &options()).err(),
        tag(reasoner, &quiet, &options()).err(),
        audit(reasoner, &keyed, &options()).err(),
        Annotator::default().annotate(reasoner, &game, &options()).err(),
        Miner::default().mine(reasoner, &game, &options()).err(),
        query.find(reasoner, Entry::Game(game.into()), &options()).err(),
        Snapshot::take(reasoner, &quiet, &options()).err(),
        authoring::test(reasoner.patterns(), &[], &|| true).err(),
    ];
    assert!(errors.iter().all(|error| matches!(error, Some(Error::Interrupted))), "{errors:?}");

    let analysis = reasoner.solve(&record(WAC_001).position, &Options::default()).unwrap();
    assert_eq!(analysis.solution().unwrap().san(), "Qg6");
}

#[test]
fn time_is_told_by_the_callers_clock() {
    static TICKS: AtomicU64 = AtomicU64::new(1000);
    let clock = || Duration::from_secs(TICKS.fetch_add(1, Ordering::Relaxed));
    let options = Options::default().nodes(u64::MAX).time(Duration::from_secs(3), clock);
    assert_eq!(reasoner().solve(&record(QUIET).position, &options).unwrap().stop(), Stop::Interrupted);
    assert!(TICKS.load(Ordering::Relaxed) > 1003);
}

#[test]
fn an_illegal_move_from_the_caller_is_an_error() {
    let (reasoner, options) = (&mut reasoner(), &Options::default());
    let (mut record, mut game) = (record(WAC_001), game("game.pgn"));
    record.key.line = vec![NC7];
    game.main_line.plies.swap(0, 1);
    let query = Query::named(reasoner.patterns(), "fork").unwrap();
    let errors = [
        reasoner.judge(&record.position, NC7, options).err(),
        reasoner.themes(&record.position, &[NC7]).err(),
        tag(reasoner, &record, options).err(),
        audit(reasoner, &record, options).err(),
        query.find(reasoner, Entry::Record(record.into()), options).err(),
        Annotator::default().annotate(reasoner, &game, options).err(),
        Miner::default().mine(reasoner, &game, options).err(),
    ];
    assert!(errors.iter().all(|error| matches!(error, Some(Error::Move(_)))), "{errors:?}");
}

#[test]
fn a_book_move_is_no_tactic() {
    let entry = 0x463b_9618_1691_fc9c_031c_0001_0000_0000_u128.to_be_bytes();
    let recall = Recall::default().book(Book::new("e4.bin", entry.to_vec()).unwrap());
    let (reasoner, start, options) =
        (&mut reasoner().with_recall(&recall), Position::default(), Options::default().nodes(200));
    assert_eq!(reasoner.solve(&start, &options).unwrap().solution().unwrap().source(), Source::Book);
    assert!(reasoner.solve(&start, &options.clone().mate_only(true)).unwrap().solution().is_none());
    assert!(!reasoner.hint(&start, HintLevel::Move, &options).unwrap().has_tactic());
    assert!(reasoner.why(&start, "d4", &options).unwrap().better().is_none());
}
