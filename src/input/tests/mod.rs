//! Reads whole inputs as a command does.

mod files;
mod games;
mod records;
mod samples;

use shakmaty::{CastlingMode, Move};

use super::{InputError, Item, Reader, Record, Refusal};

/// Ra8 is mate.
const R: &str = "6k1/5ppp/8/8/8/8/8/R3K3 w - -";

fn try_read<I: Item>(bytes: impl AsRef<[u8]>) -> Result<Vec<Result<I, Refusal>>, InputError> {
    Reader::new("test", bytes.as_ref()).map(|raw| raw.map(I::parse)).collect()
}

fn read<I: Item>(bytes: impl AsRef<[u8]>) -> Vec<Result<I, Refusal>> {
    try_read(bytes).unwrap()
}

fn only<I: Item>(text: &str) -> I {
    let mut items = read(text);
    assert_eq!(items.len(), 1, "{text}");
    items.remove(0).unwrap()
}

fn uci(moves: &[Move]) -> String {
    moves.iter().map(|played| played.to_uci(CastlingMode::Standard).to_string()).collect::<Vec<_>>().join(" ")
}

/// Each record as `id|fen|bm|am|dm|line`, or as `line: cause`.
fn summaries(bytes: impl AsRef<[u8]>) -> Vec<String> {
    let summary = |record| match record {
        Ok(Record { id, position, key, .. }) => {
            let (id, mate) =
                (id.unwrap_or_default(), key.mate.map(|moves| moves.to_string()).unwrap_or_default());
            format!("{id}|{position}|{}|{}|{mate}|{}", uci(&key.best), uci(&key.avoid), uci(&key.line))
        }
        Err(Refusal { origin, cause, .. }) => format!("{}: {cause}", origin.line),
    };
    read(bytes).into_iter().map(summary).collect()
}

#[track_caller]
fn assert_has(text: impl ToString, part: &str) {
    assert!(text.to_string().contains(part), "{part:?} is not in {:?}", text.to_string());
}
