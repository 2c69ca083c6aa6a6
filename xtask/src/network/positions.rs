//! The positions to learn from: those around quick games that the search plays against itself.
//!
//! Most of what a search evaluates follows an arbitrary move, so short random walks leave each game at every ply.

use std::collections::HashSet;
use std::fs::File;
use std::path::Path;

use anyhow::{Context as _, Result};
use fastrand::Rng;
use shakmaty::{Board, CastlingMode, Chess, Color, Move, Position as _, Role, Setup, Square};
use wherefore::Position;
use wherefore::input::Reader;
use wherefore::search::{Searcher, Table};

use super::sample::Sample;
use super::teacher::{Lesson, Teacher};

/// The files that games start from, each with the number of its first records that are measured and so left out.
const GAMES: [(&str, usize); 4] = [
    ("games/lichess-league.pgn", 100),
    ("games/lichess.pgn", 200),
    ("games/morphy.pgn", 200),
    ("games/isle-of-man-2019.pgn", 0),
];
const PUZZLES: [(&str, usize); 2] =
    [("puzzles/lichess-harder.csv", 1_000), ("puzzles/lichess-rare-themes.csv", 0)];
/// A game or a puzzle that holds a position of these is left out too.
const MEASURED: [&str; 2] = ["suites/ordinary.epd", "puzzles/lichess.csv"];

const GAME_PLIES: usize = 40;
const MOVE_NODES: u64 = 90;
const WALKS: usize = 3;
const WALK_PLIES: usize = 7;
/// A game ends soon once a side leads by this much, in the teacher's units.
const DECIDED: i16 = 1_800;
/// How many random positions of three or four pieces go with each game.
const ENDINGS: usize = 10;

pub fn reader(data: &Path, name: &str) -> Result<Reader<'static>> {
    let path = data.join(name);
    Ok(Reader::new(name, File::open(&path).with_context(|| format!("cannot read {}", path.display()))?))
}

/// The positions that games start from.
pub fn starts(data: &Path) -> Result<Vec<Chess>> {
    let (mut measured, mut starts) = (HashSet::new(), Vec::new());
    for name in MEASURED {
        measured
            .extend(reader(data, name)?.records().flatten().map(|it| it.position.chess().board().clone()));
    }
    let mut add = |start: &Chess, moves: &mut dyn Iterator<Item = Move>| {
        let play = |chess: &mut Chess, play| {
            chess.play_unchecked(play);
            Some(chess.clone())
        };
        let line: Vec<_> = std::iter::once(start.clone()).chain(moves.scan(start.clone(), play)).collect();
        // Every game shares its first moves with some other.
        let is_measured = |chess: &Chess| chess.fullmoves().get() > 5 && measured.contains(chess.board());
        if !line.iter().any(is_measured) {
            starts.extend(line);
        }
    };
    for (name, skipped) in GAMES {
        for game in reader(data, name)?.games().skip(skipped).flatten() {
            add(&game.start, &mut game.main_line.plies.iter().map_while(|ply| ply.played));
        }
    }
    for (name, skipped) in PUZZLES {
        for record in reader(data, name)?.records().skip(skipped).flatten() {
            add(record.position.chess(), &mut record.key.line.iter().copied().take(1));
        }
    }
    Ok(starts)
}

/// So many samples, the same for the same seed.
pub fn samples(teacher: &Teacher, starts: &[Chess], count: usize, seed: u64) -> Vec<Sample> {
    let (mut random, mut samples) = (Rng::with_seed(seed), Vec::with_capacity(count + 10_000));
    let (searcher, mut table) = (Searcher::default().nodes(MOVE_NODES), Table::with_mebibytes(1));
    while samples.len() < count {
        let mut lesson = teacher.look_at(starts[random.usize(..starts.len())].clone());
        let mut spare = [lesson.clone(), lesson.clone()];
        for ply in 0..GAME_PLIES {
            let moves = lesson.chess.legal_moves();
            if lesson.chess.is_game_over() || teacher.score(&lesson).abs() > DECIDED && random.u8(..4) == 0 {
                break;
            }
            for _ in 0..WALKS {
                walk(teacher, &lesson, &mut spare, &mut random, &mut samples);
            }
            let play = if random.u8(..if ply < 4 { 2 } else { 12 }) == 0 {
                calm_move(&lesson.chess, &moves, &mut random)
            } else {
                let position = Position::from(lesson.chess.clone());
                searcher.run(&position, &mut table, || false, |_| {}).moves()[0]
            };
            teacher.look_on(&lesson, after(&lesson.chess, play), &mut spare[0]);
            std::mem::swap(&mut lesson, &mut spare[0]);
        }
        for ending in std::iter::repeat_with(|| ending(&mut random)).flatten().take(ENDINGS) {
            let lesson = teacher.look_at(ending);
            samples.push(Sample::new(&lesson.chess, teacher.score(&lesson)));
        }
    }
    samples.truncate(count);
    samples
}

/// Takes a few arbitrary steps. What is left hanging is mostly taken, and is seldom sampled before that.
fn walk(teacher: &Teacher, start: &Lesson, spare: &mut [Lesson; 2], random: &mut Rng, out: &mut Vec<Sample>) {
    let (mut chess, mut moves, mut has_looked) = (start.chess.clone(), start.chess.legal_moves(), false);
    let mut prize = winning_capture(&chess, &moves);
    for _ in 0..WALK_PLIES {
        let play = match prize {
            Some(capture) if random.u8(..5) > 0 => capture,
            _ if random.u8(..4) > 0 => calm_move(&chess, &moves, random),
            _ => moves[random.usize(..moves.len())],
        };
        chess.play_unchecked(play);
        moves = chess.legal_moves();
        if moves.is_empty() || chess.is_insufficient_material() {
            return;
        }
        prize = winning_capture(&chess, &moves);
        if !chess.is_check() && random.u8(..if prize.is_none() { 3 } else { 30 }) < 2 {
            spare.swap(0, 1);
            let [next, last] = spare;
            teacher.look_on(if has_looked { last } else { start }, chess.clone(), next);
            has_looked = true;
            out.push(Sample::new(&chess, teacher.score(next)));
        }
    }
}

fn after(chess: &Chess, legal: Move) -> Chess {
    let mut next = chess.clone();
    next.play_unchecked(legal);
    next
}

fn is_guarded(chess: &Chess, play: Move) -> bool {
    let occupied = chess.board().occupied().without(play.from().expect("no piece is dropped"));
    chess.board().attacks_to(play.to(), !chess.turn(), occupied).any()
}

/// The capture of the dearest piece that is loose, or worth more than its taker.
fn winning_capture(chess: &Chess, moves: &[Move]) -> Option<Move> {
    let worth = |role: Role| [1, 3, 3, 5, 9, 20][role as usize - 1];
    let wins = |play: &Move| {
        play.capture().is_some_and(|victim| worth(victim) > worth(play.role()) || !is_guarded(chess, *play))
    };
    moves.iter().copied().filter(wins).max_by_key(|play| play.capture())
}

/// A random move that, if one is soon found, puts no piece where it can be taken for nothing.
fn calm_move(chess: &Chess, moves: &[Move], random: &mut Rng) -> Move {
    let is_calm = |play: &Move| {
        play.role() == Role::Pawn || play.capture() >= Some(play.role()) || !is_guarded(chess, *play)
    };
    let tries: [Move; 4] = std::array::from_fn(|_| moves[random.usize(..moves.len())]);
    tries.into_iter().find(is_calm).unwrap_or(tries[0])
}

/// The kings and one or two pieces on random squares, if that is legal and quiet.
fn ending(random: &mut Rng) -> Option<Chess> {
    use Role::{Bishop, Knight, Pawn, Queen, Rook};
    let mut board = Board::empty();
    for index in 0..if random.u8(..10) == 0 { 3 } else { 4 } {
        let role = random.choice([Pawn, Pawn, Pawn, Pawn, Knight, Bishop, Rook, Queen])?;
        let piece = Color::ALL.get(index).map_or(role.of(Color::from_white(random.bool())), |it| it.king());
        board.set_piece_at(Square::new(random.u32(..64)), piece);
    }
    let chess: Chess = Setup { board, ..Setup::empty() }.position(CastlingMode::Standard).ok()?;
    let is_quiet = !chess.is_check() && winning_capture(&chess, &chess.legal_moves()).is_none();
    (is_quiet && !chess.is_game_over()).then_some(chess)
}
