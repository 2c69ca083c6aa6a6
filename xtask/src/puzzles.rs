//! `cargo xtask puzzles`: mines the app's built-in puzzles, from real games and from weak play out of their positions.

use std::collections::{BTreeMap, HashSet};
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, ensure};
use fastrand::Rng;
use shakmaty::san::San;
use shakmaty::{Chess, Move, Position as _};
use wherefore::collection::{Miner, Puzzle};
use wherefore::input::{Game, Reader};
use wherefore::search::{Iteration, Searcher, Table};
use wherefore::{Options, Patterns, Position, Reasoner};

const GAMES: [&str; 4] = ["lichess.pgn", "lichess-league.pgn", "isle-of-man-2019.pgn", "morphy.pgn"];
/// As for `wherefore mine`.
const MINE_NODES: u64 = 4_000;

/// Self-play starts after this move of a real game, and lasts at most so many plies.
const OPENING_MOVES: u32 = 7;
const PLIES: usize = 6;
/// In centipawns: the most that a side leads by in an open game, and the least after the other has slipped.
const OPEN: i16 = 200;
const SLIP: i16 = 400;
/// The nodes of a glance at each move, from game to game, and of the closer look at one that seems a slip.
const GLANCES: [u64; 3] = [150, 150, 600];
const LOOK: u64 = 2_500;
/// What a combination wins at least, in points.
const GAIN: i32 = 2;

/// The width of a band of ratings.
const BAND: u16 = 200;

#[derive(clap::Args)]
pub struct Args {
    /// The folder with games/
    data: PathBuf,
    /// How many times to play on from a position
    #[arg(long, default_value_t = 60_000)]
    self_play: u64,
    /// How many puzzles to keep
    #[arg(long, default_value_t = 2_400)]
    keep: usize,
    /// Where to write them
    #[arg(long, default_value = "web/app/puzzles.csv")]
    output: PathBuf,
}

/// What is kept of a puzzle.
struct Row {
    id: String,
    rating: u16,
    /// The main one is first.
    themes: Vec<String>,
    /// The FEN and the moves, as Lichess's columns have them.
    play: String,
}

impl Row {
    fn of(puzzle: &Puzzle) -> Self {
        let play = puzzle.csv().split(',').skip(1).take(2).collect::<Vec<_>>().join(",");
        Self { id: puzzle.id(), rating: puzzle.rating(), themes: puzzle.solution().themes().to_vec(), play }
    }
}

pub fn run(args: &Args) -> Result<()> {
    let (mut reasoner, options) =
        (Reasoner::new(&Patterns::built_in()), Options::default().nodes(MINE_NODES));
    let (games, mut rows) = (real_games(&args.data)?, Vec::new());
    let starts: Vec<_> = games.iter().flat_map(positions).collect();
    ensure!(!starts.is_empty(), "the games are too short to play on from");
    let mut table = Table::with_mebibytes(1);
    let played = (0..args.self_play).filter_map(|seed| self_play(&starts, seed, &mut table).transpose());
    for (done, game) in (1..).zip(games.into_iter().map(Ok).chain(played)) {
        let puzzles = Miner::default().mine(&mut reasoner, &game?, &options)?;
        rows.extend(puzzles.iter().map(Row::of));
        if done % 500 == 0 {
            eprintln!("{done} games: {} puzzles", rows.len());
        }
    }
    let (found, kept) = (rows.len(), spread(rows, args.keep));
    eprintln!("{} puzzles kept of {found}", kept.len());
    fs::write(&args.output, written(&kept)).with_context(|| format!("cannot write {}", args.output.display()))
}

fn real_games(data: &Path) -> Result<Vec<Game>> {
    let mut games = Vec::new();
    for name in GAMES {
        let path = data.join("games").join(name);
        let file = File::open(&path).with_context(|| format!("cannot read {}", path.display()))?;
        games.extend(Reader::new(name, file).games().flatten());
    }
    Ok(games)
}

/// The positions of a game after its opening.
fn positions(game: &Game) -> impl Iterator<Item = Chess> {
    let moves = game.main_line.plies.iter().map_while(|ply| ply.played);
    let play = |chess: &mut Chess, play| {
        chess.play_unchecked(play);
        Some(chess.clone())
    };
    moves.scan(game.start.clone(), play).filter(|chess| chess.fullmoves().get() > OPENING_MOVES)
}

/// Two weak players go on from a real position until one can walk into a combination, and does.
/// The game is that last move. It is the same for the same seed.
fn self_play(starts: &[Chess], seed: u64, table: &mut Table) -> Result<Option<Game>> {
    let mut random = Rng::with_seed(seed);
    let mut chess = starts[random.usize(..starts.len())].clone();
    let glance = GLANCES[random.usize(..GLANCES.len())];
    let mut search = |chess: &Chess, nodes| {
        Searcher::default().nodes(nodes).run(&Position::from(chess.clone()), table, || false, |_| {})
    };
    for _ in 0..PLIES {
        let best = search(&chess, glance);
        if chess.is_game_over() || best.score().abs() > OPEN {
            break;
        }
        let mut moves = chess.legal_moves();
        random.shuffle(&mut moves);
        for play in moves {
            let next = after(&chess, &[play]);
            if [glance, LOOK].into_iter().all(|nodes| is_combination(&search(&next, nodes))) {
                let (fen, san) = (Position::from(chess.clone()), San::from_move(&chess, play));
                let pgn = format!("[FEN \"{fen}\"]\n\n{san} *");
                return Ok(Reader::new("self-play", pgn.as_bytes()).games().next().transpose()?);
            }
        }
        chess.play_unchecked(best.moves()[0]);
    }
    Ok(None)
}

fn after(chess: &Chess, line: &[Move]) -> Chess {
    let mut end = chess.clone();
    line.iter().for_each(|&play| end.play_unchecked(play));
    end
}

/// What the first so many plies of a line win for the side that starts it.
fn gain(line: &[Move], plies: usize) -> i32 {
    let taken = |play: &Move| play.capture().map_or(0, |role| [1, 3, 3, 5, 9, 0][role as usize - 1]);
    line.iter().take(plies).zip([1, -1].iter().cycle()).map(|(play, sign)| sign * taken(play)).sum()
}

/// Whether a search has found a mate or a win of material that takes more than one move.
fn is_combination(found: &Iteration) -> bool {
    let line = found.moves();
    let wins_later = gain(line, 2) < GAIN && gain(line, line.len()) >= GAIN;
    found.score() >= SLIP && line.len() > 2 && (wins_later || found.mate_in().is_some())
}

/// So many distinct puzzles, taken in turn from each main theme in each band of ratings. The easiest come first.
fn spread(mut rows: Vec<Row>, count: usize) -> Vec<Row> {
    let (mut seen, mut taken) = (HashSet::new(), BTreeMap::<_, usize>::new());
    rows.retain(|row| seen.insert(row.id.clone()));
    let turn = |row: Row| {
        let earlier = taken.entry((row.themes.first().cloned(), row.rating / BAND)).or_default();
        *earlier += 1;
        (*earlier, row)
    };
    let mut turns: Vec<_> = rows.into_iter().map(turn).collect();
    turns.sort_by_key(|&(turn, _)| turn);
    let mut kept: Vec<_> = turns.into_iter().take(count).map(|(_, row)| row).collect();
    kept.sort_by_key(|row| row.rating);
    kept
}

/// A puzzle's id is its number.
fn written(rows: &[Row]) -> String {
    let line = |(number, Row { rating, themes, play, .. }): (usize, &Row)| {
        format!("{number},{play},{rating},{}\n", themes.join(" "))
    };
    ["PuzzleId,FEN,Moves,Rating,Themes\n".to_owned()].into_iter().chain((1..).zip(rows).map(line)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rare_theme_or_rating_is_kept_before_a_second_of_a_common_one() {
        let found = [
            ("a", 900, "fork"),
            ("b", 950, "fork"),
            ("a", 900, "pin"),
            ("c", 1900, "fork"),
            ("d", 800, "pin"),
        ];
        let row = |(id, rating, theme): (&str, _, &str)| Row {
            id: id.to_owned(),
            rating,
            themes: vec![theme.to_owned()],
            play: String::new(),
        };
        let kept = spread(found.map(row).into(), 3);
        assert_eq!(Vec::from_iter(kept.iter().map(|row| &row.id)), ["d", "a", "c"]);
    }
}
