//! The entry points of the targets in fuzz/. None may panic, hang or overflow the stack, whatever the bytes.

use std::fs;

use shakmaty::{Chess, Position as _};

use super::uci;
use crate::collection::Saved;
use crate::input::{Game, Item, Reader, Record};
use crate::recall::{Book, Memory, Statistics};
use crate::{Options, PatternsBuilder, Position, Reasoner};

fn items<I: Item>(bytes: &[u8]) -> impl Iterator<Item = I> {
    let raws = Reader::new("fuzz", bytes).map_while(Result::ok);
    raws.filter_map(|raw| I::parse(raw).map_err(|refusal| refusal.to_string()).ok())
}

/// Reads EPD, FEN lists, puzzle CSV and PGN puzzles. What is read must survive being written as a FEN.
pub fn records(bytes: &[u8]) {
    for Record { position, .. } in items(bytes) {
        let fen = position.to_string();
        assert_eq!(fen.parse::<Position>().map(|again| again.to_string()), Ok(fen));
    }
}

/// Reads whole games.
pub fn games(bytes: &[u8]) {
    items::<Game>(bytes).for_each(drop);
}

/// Compiles a pattern file, and reasons with it.
pub fn patterns(text: &str) {
    let Ok(patterns) =
        PatternsBuilder::default().file("fuzz.pat", text).build().map_err(|error| error.to_string())
    else {
        return;
    };
    let position =
        "r3k2r/1P3ppp/2n5/3pP1N1/1b5q/2N5/P1Q2PPP/R3K2R w KQkq d6 0 20".parse().expect("a legal FEN");
    let _ = Reasoner::new(&patterns).solve(&position, &Options::default().nodes(30).trace(true));
}

/// Reads what a GUI sends.
pub fn uci(text: &str) {
    text.lines().for_each(uci::rehearse);
}

/// Answers a request to the server: a line each for its path, Host and Origin, and then its body.
pub fn request(bytes: &[u8]) {
    super::serve::rehearse(bytes);
}

/// Replays saved results.
pub fn proofs(bytes: &[u8]) {
    for result in String::from_utf8_lossy(bytes).lines().map(Saved::new) {
        let _ = (result.check().map_err(|error| error.to_string()), result.standing());
    }
}

/// Opens a memory file, which may only ever suggest a legal move.
pub fn mementos(bytes: &[u8]) {
    let (path, start) =
        (std::env::temp_dir().join(format!("wherefore-fuzz-{}", std::process::id())), Chess::default());
    fs::write(&path, bytes).expect("a writable temporary folder");
    assert!(
        Memory::open(&path)
            .ok()
            .and_then(|memory| memory.recall(&start))
            .is_none_or(|play| start.is_legal(play))
    );
    let _ = (Statistics::of(&path), fs::remove_file(&path));
}

/// Opens a book, which may only ever give a legal move.
pub fn book(bytes: &[u8]) {
    let (book, start) = (Book::new("fuzz.bin", bytes.to_vec()), Chess::default());
    assert!(book.ok().and_then(|book| book.best_move(&start)).is_none_or(|play| start.is_legal(play)));
}
