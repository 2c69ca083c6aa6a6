//! `cargo xtask calibrate`: scales the built-in network, so that a search's chances agree with Lichess's analysis.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};
use shakmaty::Position as _;
use wherefore::Position;
use wherefore::input::Note;
use wherefore::search::{Evaluation, Searcher, Table};

use super::layout::{FILE_BYTES, OUTPUTS, output};
use super::positions::reader;

const GAMES: &str = "games/lichess-league.pgn";
/// The first games are measured, and so left out.
const MEASURED: usize = 100;
/// One position in so many is searched, with so many nodes.
const EVERY: usize = 3;
const NODES: u64 = 25_000;

/// Our score of a position and Lichess's chance, both White's.
struct Point {
    centipawns: f64,
    chance: f64,
    /// From zero with the fewest pieces to one with the most.
    fullness: f64,
}

/// The factors for an empty and for a full board. The outputs between get theirs in proportion, so that no
/// exchange looks good just for leading to another.
type Factors = [f64; 2];

fn factor([empty, full]: Factors, fullness: f64) -> f64 {
    empty + (full - empty) * fullness
}

/// `file` is the network that this program was built with.
pub fn run(data: &Path, file: &Path) -> Result<()> {
    let (points, mut bytes) = (points(data)?, fs::read(file)?);
    ensure!(
        !points.is_empty() && bytes.len() == FILE_BYTES,
        "{GAMES} has no scores, or that is not a network"
    );
    let error = |factors: Factors| {
        let chance = |it: &Point| {
            Evaluation::Centipawns((it.centipawns * factor(factors, it.fullness)) as i32).chance()
        };
        (points.iter().map(|it| (chance(it) - it.chance).powi(2)).sum::<f64>() / points.len() as f64).sqrt()
    };
    let steps = || (40..=200).step_by(2).map(|hundredths| f64::from(hundredths) / 100.0);
    let grid = steps().flat_map(|empty| steps().map(move |full| [empty, full])).map(|it| (error(it), it));
    let (least, best) = grid.min_by(|a, b| a.0.total_cmp(&b.0)).expect("the grid is not empty");
    eprintln!(
        "{} positions: an error of {:.4} falls to {least:.4}, by factors of {best:?}",
        points.len(),
        error([1.0; 2])
    );
    for (index, scale) in bytes[FILE_BYTES - 4 * OUTPUTS..].as_chunks_mut().0.iter_mut().enumerate() {
        let scaled = f64::from(i32::from_le_bytes(*scale)) * factor(best, fullness(index));
        *scale = (scaled.round() as i32).to_le_bytes();
    }
    Ok(fs::write(file, bytes)?)
}

fn fullness(output: usize) -> f64 {
    output as f64 / (OUTPUTS - 1) as f64
}

fn points(data: &Path) -> Result<Vec<Point>> {
    let (searcher, mut table) = (Searcher::default().aspiration(true).nodes(NODES), Table::with_mebibytes(1));
    let mut points = Vec::new();
    for game in reader(data, GAMES)?.games().skip(MEASURED).flatten() {
        let mut chess = game.start.clone();
        for (index, ply) in game.main_line.plies.iter().enumerate() {
            let Some(played) = ply.played else { break };
            chess.play_unchecked(played);
            if let Some(pawns) = ply.notes.iter().find_map(pawns).filter(|_| index % EVERY == 0) {
                let found = searcher.run(&Position::from(chess.clone()), &mut table, || false, |_| {});
                points.push(Point {
                    centipawns: f64::from(found.score()) * chess.turn().fold_wb(1.0, -1.0),
                    chance: Evaluation::Centipawns((100.0 * pawns) as i32).chance(),
                    fullness: fullness(output(chess.board().occupied().count())),
                });
            }
        }
    }
    Ok(points)
}

/// The score in a comment, unless it is a mate.
fn pawns(note: &Note) -> Option<f64> {
    let Note::Comment(text) = note else { return None };
    text.split_once("[%eval ")?.1.split([']', ',']).next()?.parse().ok()
}
