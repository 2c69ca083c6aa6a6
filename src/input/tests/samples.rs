//! Files that other people wrote, which are kept outside the project.

use std::fs;
use std::path::{Path, PathBuf};

use shakmaty::fen::Epd;
use shakmaty::{EnPassantMode, Position as _};

use super::*;
use crate::input::game::Game;

fn data(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data").join(path)
}

#[test]
#[ignore = "needs ../shared"]
fn wild_records_read_as_expected() {
    let table = fs::read_to_string(data("wild/expected.tsv")).unwrap();
    let rows: Vec<Vec<&str>> = table.lines().skip(1).map(|row| row.split('\t').collect()).collect();
    assert!(!rows.is_empty());
    for rows in rows.chunk_by(|one, other| one[0] == other[0]) {
        let records = read::<Record>(fs::read(data("wild").join(rows[0][0])).unwrap());
        assert_eq!(records.len(), rows.len(), "{}", rows[0][0]);
        for (row, record) in rows.iter().zip(records) {
            let status = row[2].split(':').next().unwrap();
            let Ok(Record { origin, id, position, key, warnings, .. }) = record else {
                assert_eq!(status, "error", "{row:?}: {record:?}");
                continue;
            };
            let (fen, found) = if position.chess().castles().mode().is_chess960() {
                (position.to_string().split(' ').take(4).collect::<Vec<_>>().join(" "), "chess960")
            } else {
                let epd = Epd::from_position(position.chess(), EnPassantMode::Always);
                (epd.to_string(), if warnings.is_empty() { "ok" } else { "warn" })
            };
            let mate = key.mate.map(|moves| moves.to_string()).unwrap_or_default();
            assert_eq!((&*origin.line.to_string(), found), (row[1], status), "{row:?}: {warnings:?}");
            assert_eq!([fen, uci(&key.best), uci(&key.avoid), mate, id.unwrap_or_default()], row[3..]);
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn games_read_whole() {
    let files = ["games", "games/odd"].into_iter().flat_map(|folder| fs::read_dir(data(folder)).unwrap());
    for path in files.map(|file| file.unwrap().path()).filter(|path| path.is_file()) {
        let bytes = fs::read(&path).unwrap();
        let text = String::from_utf8_lossy(&bytes);
        let games: Vec<Game> = read(&bytes).into_iter().map(|game| game.unwrap()).collect();
        assert_eq!(games.len(), text.matches("[Event ").count(), "{path:?}");
        let headers = text.lines().filter(|line| line.trim_end().ends_with("\"]")).count();
        assert_eq!(games.iter().map(|game| game.headers.len()).sum::<usize>(), headers, "{path:?}");
        let comments: usize =
            games.iter().map(|game| format!("{:?}", game.main_line).matches("Comment(").count()).sum();
        assert_eq!(comments, text.matches('}').count(), "{path:?}");
        assert!(games.iter().all(|game| game.outcome.is_some()), "{path:?}");
    }
}
