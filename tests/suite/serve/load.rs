//! Many clients at once.

use std::sync::Barrier;
use std::thread;

use serde_json::{Value, json};

use super::{Server, post, untimed};
use crate::support::{objects, shared, wherefore};

const CLIENTS: usize = 50;
const NODES: u32 = 500;

/// The command line's result for the position of each of the first puzzles of a file.
fn expected(file: &str, count: usize) -> Vec<Value> {
    let solve = |input: &str, text: String| {
        let flags = [format!("--nodes={NODES}"), format!("--first={count}")];
        objects(
            &wherefore(&["solve", input, "--format=json"]).args(flags).write_stdin(text).assert().success(),
        )
    };
    let fens =
        solve(file, String::new()).into_iter().map(|result| format!("{}\n", result["fen"].as_str().unwrap()));
    let alone = |mut result: Value| {
        result["line"] = 1.into();
        untimed(result)
    };
    solve("-", fens.collect()).into_iter().map(alone).collect()
}

/// Every client starts together, and asks about its share of the positions.
fn round(address: &str, expected: &[Value], each: usize) {
    let gate = &Barrier::new(CLIENTS);
    thread::scope(|scope| {
        for client in 0..CLIENTS {
            scope.spawn(move || {
                gate.wait();
                for wanted in expected.iter().cycle().skip(client * each).take(each) {
                    let response = post(address, "solve", &json!({"fen": wanted["fen"], "nodes": NODES}));
                    assert_eq!(&untimed(response.json()), wanted);
                }
            });
        }
    });
}

#[test]
fn fifty_clients_at_once_each_get_their_own_answer() {
    let expected = expected(concat!(env!("CARGO_MANIFEST_DIR"), "/plans/lichess.csv"), CLIENTS);
    round(&Server::start(&["--jobs=2"]).address, &expected, 2);
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs the test data"]
fn memory_stays_flat_under_load() {
    let (server, expected) = (Server::start(&["--jobs=2"]), expected(&shared("puzzles/lichess.csv"), 500));
    let peaks = [(); 10].map(|()| {
        round(&server.address, &expected, expected.len() / CLIENTS);
        server.process.peak_mebibytes()
    });
    println!("MiB after each 500 requests: {peaks:?}");
    assert!(peaks[9] <= peaks[1] + 2, "{peaks:?}");
}
