//! A selective search that guesses how a position stands, where no engine is at hand.
//!
//! Unlike the drivers, it prunes whatever looks hopeless, so it sees further and is sometimes wrong. It grades
//! moves and suggests them, and nothing that it finds is called proved.

pub(crate) mod fit;
mod guess;
mod terms;

use std::sync::LazyLock;

use shakmaty::{Bitboard, Role};

pub(crate) use self::guess::{CLEAR_WIN, Guess};
use self::terms::{WEIGHTS, Weights, evaluate};
use super::engine::{Evaluation, Opinion, chance};
use crate::board::{Board, Key, Move, Position};

type Centipawns = i32;

const MATE: Centipawns = 30_000;
/// Any score beyond this is a mate.
const WON: Centipawns = MATE - MAX_PLY as Centipawns;
const MAX_PLY: usize = 96;
/// What the first ply may take, whatever the limit.
const FIRST_PLY_NODES: u64 = 20_000;
const EVALUATION_BITS: u32 = 14;
const MAX_DEPTH: i32 = 40;
/// A point of material, generously, for the margins.
const POINT: Centipawns = 170;
/// What a ply of search may be expected to change.
const MARGIN: Centipawns = 130;
/// A strong engine scores a clear advantage higher than this search does, and a huge one lower. These bend our
/// scores to its scale.
const STRETCH: f64 = 400.0;
const KNEE: f64 = 270.0;
const ASPIRATION: Centipawns = 60;
const MOST_HISTORY: i32 = 1 << 13;
/// The ranks of the classes of move; quiet ones lie around zero, by their history.
const STORED: i32 = 1 << 24;
const GOOD_CAPTURE: i32 = 1 << 22;
const KILLER: i32 = 1 << 20;
const BAD_CAPTURE: i32 = -(1 << 20);

/// How many plies less a late quiet move gets, by the depth and its place.
static REDUCTIONS: LazyLock<[[u8; 32]; 32]> = LazyLock::new(|| {
    let log = |count: usize| (count.max(1) as f64).ln();
    std::array::from_fn(|depth| std::array::from_fn(|place| (0.6 + log(depth) * log(place) / 2.2) as u8))
});

#[derive(Clone, Copy, Default)]
struct Entry {
    key: u64,
    best: Move,
    score: i16,
    depth: i8,
    /// Whether the score is at least, and at most, the true one.
    is_upper: bool,
    is_lower: bool,
}

/// The nodes ran out.
struct Spent;

/// It remembers what it has searched, so the same questions in the same order get the same answers.
pub(crate) struct Estimator {
    weights: &'static Weights,
    table: Vec<Entry>,
    /// Recent evaluations, each in the low bits of its position's key. Deepening asks for most of them again.
    evaluations: Vec<u64>,
    /// How often a man's move to a square has refuted something.
    history: Vec<i32>,
    killers: [[Move; 2]; MAX_PLY],
    /// The positions before the present one, from the game's.
    path: Vec<Key>,
    /// The ranked moves of every node on the path.
    moves: Vec<(i32, Move)>,
    nodes: u64,
    limit: u64,
}

impl Estimator {
    /// With a table of `2^bits` positions.
    pub(crate) fn new(bits: u32) -> Self {
        Self {
            weights: &WEIGHTS,
            table: vec![Entry::default(); 1 << bits],
            evaluations: vec![0; 1 << bits.min(EVALUATION_BITS)],
            history: vec![0; 2 * 8 * 64],
            killers: [[Move::NONE; 2]; MAX_PLY],
            path: Vec::new(),
            moves: Vec::new(),
            nodes: 0,
            limit: 0,
        }
    }

    /// The best of `moves`, which are legal and not empty.
    pub(crate) fn assess(&mut self, position: &Position, moves: &[shakmaty::Move], nodes: u64) -> Opinion {
        let board = Board::from(position.chess());
        let stored = self.probe(board.key()).map_or(Move::NONE, |entry| entry.best);
        let mut moves: Vec<_> = moves.iter().map(|&play| Move::from_chess(board.turn(), play)).collect();
        moves.sort_by_cached_key(|&play| (-self.rank(&board, play, stored, 0), play.tie_break()));
        self.start(position, &board);
        let (mut score, mut finished) = (0, 0);
        for depth in 1..=MAX_DEPTH {
            self.limit = if depth == 1 { nodes.max(FIRST_PLY_NODES) } else { nodes };
            let Ok(()) = self.deepen(&board, &mut moves, depth, &mut score) else { break };
            finished = depth;
            if self.nodes > nodes * 2 / 3 || MATE - score.abs() < depth / 2 {
                break;
            }
        }
        if moves.len() == board.legal_moves().len() {
            self.store(board.key(), moves[0], score, (-MATE, MATE), finished, 0);
        }
        let evaluation = match score {
            WON.. => Evaluation::Mate((MATE - score + 1) / 2),
            _ if score <= -WON => Evaluation::Mate(-(MATE + score) / 2),
            _ => Evaluation::Centipawns((STRETCH * (f64::from(score) / KNEE).asinh()).round() as i32),
        };
        Opinion { evaluation, line: self.line(board, moves[0]) }
    }

    /// Each legal move, with the mover's chance once the captures after it are played out.
    pub(crate) fn glance(&mut self, position: &Position) -> Vec<(Move, f64)> {
        let board = Board::from(position.chess());
        self.start(position, &board);
        self.limit = FIRST_PLY_NODES;
        let scored = |play| {
            let next = board.play_unchecked(play);
            let score =
                self.quiesce(&next, -MATE, MATE, 1).unwrap_or_else(|Spent| evaluate(&next, self.weights));
            (play, chance((-score).into()))
        };
        board.legal_moves().into_iter().map(scored).collect()
    }

    fn start(&mut self, position: &Position, board: &Board) {
        self.path.clear();
        // To come back to a position of the game draws only if it has been there twice.
        let past: Vec<_> = position.history().iter().map(|past| Board::from(past).key()).collect();
        let recurring =
            |&key: &Key| if past.iter().filter(|&&it| it == key).count() > 1 { key } else { Key(0) };
        self.path.extend(past.iter().map(recurring).chain([board.key()]));
        self.moves.clear();
        self.nodes = 0;
    }

    /// Searches the root to a depth. Whatever happens, the best move so far stands first, with its `score`.
    fn deepen(
        &mut self,
        board: &Board,
        moves: &mut [Move],
        depth: i32,
        score: &mut Centipawns,
    ) -> Result<(), Spent> {
        let mut margin = if depth < 4 { 2 * MATE } else { ASPIRATION + score.abs() / 8 };
        loop {
            let (floor, beta) = ((*score - margin).max(-MATE), (*score + margin).min(MATE));
            let (mut alpha, mut best) = (floor, -MATE);
            for place in 0..moves.len() {
                let next = board.play_unchecked(moves[place]);
                let is_late = place > 2 && depth > 2 && moves[place].gain() == 0 && !next.in_check();
                let found =
                    self.try_move(&next, (alpha, beta), depth - 1, 1, (place > 0).then_some(is_late.into()))?;
                best = best.max(found);
                if found > alpha {
                    (alpha, *score) = (found, found);
                    moves[..=place].rotate_right(1);
                }
                if found >= beta {
                    break;
                }
            }
            *score = best;
            if best > floor && best < beta {
                return Ok(());
            }
            margin *= 3;
        }
    }

    /// Every move but a node's first is scouted, and may be `reduced` for that.
    fn try_move(
        &mut self,
        next: &Board,
        (alpha, beta): (Centipawns, Centipawns),
        depth: i32,
        ply: usize,
        reduced: Option<i32>,
    ) -> Result<Centipawns, Spent> {
        if let Some(reduced) = reduced {
            let mut score = -self.search(next, -alpha - 1, -alpha, depth - reduced, ply)?;
            if score > alpha && reduced > 0 {
                score = -self.search(next, -alpha - 1, -alpha, depth, ply)?;
            }
            if score <= alpha || score >= beta {
                return Ok(score);
            }
        }
        Ok(-self.search(next, -beta, -alpha, depth, ply)?)
    }

    fn search(
        &mut self,
        board: &Board,
        mut alpha: Centipawns,
        beta: Centipawns,
        depth: i32,
        ply: usize,
    ) -> Result<Centipawns, Spent> {
        // 1. The rules, then the table.
        let (key, in_check) = (board.key(), board.in_check());
        let mut recent = self.path.iter().rev().take(board.clock().into());
        if recent.any(|&past| past == key) || board.is_bare() || board.clock() >= 100 && !board.is_checkmate()
        {
            self.count_node()?;
            return Ok(0);
        }
        let mut depth = depth + i32::from(in_check);
        if depth <= 0 || ply >= MAX_PLY / 2 {
            return self.quiesce(board, alpha, beta, ply);
        }
        self.count_node()?;
        let (entry, is_scout, floor) = (self.probe(key), beta - alpha == 1, alpha);
        if let Some(score) =
            entry.filter(|it| i32::from(it.depth) >= depth).and_then(|it| it.answer(alpha, beta, ply))
        {
            return Ok(score);
        }
        let stored = entry.map_or(Move::NONE, |entry| entry.best);
        depth -= i32::from(depth > 3 && !stored.is_some());

        // 2. A side that is far ahead, even after a pass, need not look.
        let standing = if in_check { -MATE } else { self.evaluate(board) };
        self.path.push(key);
        if is_scout
            && standing >= beta
            && beta.abs() < WON
            && let Some(score) = self.rest(board, standing, beta, depth, ply)?
        {
            self.path.pop();
            return Ok(score);
        }

        // 3. The moves, of which the late and quiet get less depth, or none.
        let start = self.list(board, Bitboard::FULL, stored, ply);
        let (end, mut best, mut best_move) = (self.moves.len(), -MATE + ply as i32, Move::NONE);
        for index in start..end {
            let ((rank, play), place) = (self.pick(index), (index - start) as i32);
            let (is_quiet, checks) = (play.gain() == 0, board.gives_check(play));
            if best > -WON && !in_check && rank < KILLER && depth <= 5 {
                let is_idle = place > 3 + 2 * depth * depth || standing + MARGIN * (depth + 1) <= alpha;
                let allowance = if is_quiet && !checks { depth - 1 } else { 3 * depth - 1 };
                if is_quiet && !checks && is_idle || i32::from(board.profit(play)) < -allowance {
                    continue;
                }
            }
            let reduced = (place > 0).then(|| match depth > 2 && rank < KILLER && !in_check {
                true => {
                    let usual = i32::from(REDUCTIONS[depth.min(31) as usize][place.min(31) as usize]);
                    let interest =
                        i32::from(!is_scout) + i32::from(checks || !is_quiet || rank > MOST_HISTORY / 4);
                    (usual - interest).clamp(0, depth - 2)
                }
                false => 0,
            });
            let score =
                self.try_move(&board.play_unchecked(play), (alpha, beta), depth - 1, ply + 1, reduced)?;
            best = best.max(score);
            if score > alpha {
                (alpha, best_move) = (score, play);
            }
            if score >= beta {
                self.reward(start, index, depth, ply);
                break;
            }
        }
        self.moves.truncate(start);
        self.path.pop();
        if start == end && !in_check {
            best = 0;
        }
        self.store(
            key,
            if best_move.is_some() { best_move } else { stored },
            best,
            (floor, beta),
            depth,
            ply,
        );
        Ok(best)
    }

    /// A score of at least `beta`, where the side to move seems to have it without moving.
    fn rest(
        &mut self,
        board: &Board,
        standing: Centipawns,
        beta: Centipawns,
        depth: i32,
        ply: usize,
    ) -> Result<Option<Centipawns>, Spent> {
        if depth <= 4 && standing - MARGIN * depth >= beta {
            return Ok(Some(standing));
        }
        // With only pawns to move, a pass is too often what a side would like best.
        let has_piece = (board.men(board.turn()) & !board.all(Role::Pawn)).more_than_one();
        let Some(passed) = board.pass().filter(|_| depth > 1 && has_piece) else { return Ok(None) };
        let score = -self.search(&passed, -beta, 1 - beta, depth - 3 - depth / 4, ply + 1)?;
        Ok((score >= beta).then_some(score.min(WON - 1)))
    }

    /// Plays out captures, promotions and answers to check.
    fn quiesce(
        &mut self,
        board: &Board,
        mut alpha: Centipawns,
        beta: Centipawns,
        ply: usize,
    ) -> Result<Centipawns, Spent> {
        self.count_node()?;
        let (key, in_check, floor) = (board.key(), board.in_check(), alpha);
        let entry = self.probe(key);
        if let Some(score) = entry.and_then(|entry| entry.answer(alpha, beta, ply)) {
            return Ok(score);
        }
        let is_last = ply + 1 >= MAX_PLY;
        let standing = if in_check && !is_last { -MATE + ply as i32 } else { self.evaluate(board) };
        if standing >= beta || is_last {
            return Ok(standing);
        }
        alpha = alpha.max(standing);
        let can_promote = (board.all(Role::Pawn) & board.men(board.turn()))
            .intersects((!board.turn()).relative_rank(shakmaty::Rank::Second));
        let last_rank = if can_promote { Bitboard::BACKRANKS } else { Bitboard::EMPTY };
        let targets = if in_check { Bitboard::FULL } else { board.capturing_squares() | last_rank };
        let start = self.list(board, targets, Move::NONE, ply);
        let (mut best, mut best_move) = (standing, Move::NONE);
        for index in start..self.moves.len() {
            let (rank, play) = self.pick(index);
            if best > -WON && rank < GOOD_CAPTURE {
                break;
            }
            let hope = standing + POINT * i32::from(play.gain()) + 2 * MARGIN;
            if !in_check && hope <= alpha && !board.gives_check(play) {
                best = best.max(hope);
                continue;
            }
            let score = -self.quiesce(&board.play_unchecked(play), -beta, -alpha, ply + 1)?;
            best = best.max(score);
            if score > alpha {
                (alpha, best_move) = (score, play);
            }
            if score >= beta {
                break;
            }
        }
        self.moves.truncate(start);
        self.store(key, best_move, best, (floor, beta), 0, ply);
        Ok(best)
    }

    fn evaluate(&mut self, board: &Board) -> Centipawns {
        let (key, size) = (board.key().0, self.evaluations.len());
        let known = &mut self.evaluations[key as usize & (size - 1)];
        if *known >> 16 != key >> 16 {
            *known = key >> 16 << 16 | u64::from(evaluate(board, self.weights) as u16);
        }
        (*known as i16).into()
    }

    fn count_node(&mut self) -> Result<(), Spent> {
        self.nodes += 1;
        if self.nodes > self.limit { Err(Spent) } else { Ok(()) }
    }

    /// Adds a node's moves to the stack, and tells where they start.
    fn list(&mut self, board: &Board, targets: Bitboard, stored: Move, ply: usize) -> usize {
        let start = self.moves.len();
        board.each_move(Bitboard::FULL, targets, |play| {
            let rank = self.rank(board, play, stored, ply);
            self.moves.push((rank, play));
        });
        start
    }

    fn rank(&self, board: &Board, play: Move, stored: Move, ply: usize) -> i32 {
        let prize = 8 * i32::from(play.gain()) - play.role() as i32;
        match play.gain() {
            _ if play == stored => STORED,
            0 if self.killers[ply].contains(&play) => KILLER + i32::from(self.killers[ply][0] == play),
            0 => self.history[slot(play)],
            _ if play.promotion().is_some_and(|role| role != Role::Queen) => BAD_CAPTURE,
            _ if play.victim() >= play.mover() || board.profit(play) >= 0 => GOOD_CAPTURE + prize,
            _ => BAD_CAPTURE + prize,
        }
    }

    /// Brings the best of the moves from `index` on to that place.
    fn pick(&mut self, index: usize) -> (i32, Move) {
        let rest = &mut self.moves[index..];
        let best =
            (1..rest.len()).fold(0, |best, other| if rest[other].0 > rest[best].0 { other } else { best });
        rest.swap(0, best);
        rest[0]
    }

    /// The move at `index` has refuted, and those from `start` before it did not.
    fn reward(&mut self, start: usize, index: usize, depth: i32, ply: usize) {
        let refuter = self.moves[index].1;
        if refuter.gain() > 0 {
            return;
        }
        if self.killers[ply][0] != refuter {
            self.killers[ply] = [refuter, self.killers[ply][0]];
        }
        let bonus = (32 * depth * depth).min(MOST_HISTORY / 4);
        for &(_, play) in self.moves[start..=index].iter().filter(|(_, play)| play.gain() == 0) {
            let history = &mut self.history[slot(play)];
            *history += if play == refuter { bonus } else { -bonus } - *history * bonus / MOST_HISTORY;
        }
    }

    fn probe(&self, key: Key) -> Option<Entry> {
        Some(self.table[key.0 as usize & (self.table.len() - 1)]).filter(|entry| entry.key == key.0)
    }

    fn store(
        &mut self,
        key: Key,
        best: Move,
        score: Centipawns,
        (alpha, beta): (Centipawns, Centipawns),
        depth: i32,
        ply: usize,
    ) {
        let index = key.0 as usize & (self.table.len() - 1);
        let entry = &mut self.table[index];
        if depth + if entry.key == key.0 { 2 } else { 4 } >= entry.depth.into() {
            // A mate is stored as counted from its node.
            let counted = if score.abs() >= WON { score + score.signum() * ply as i32 } else { score };
            let (is_upper, is_lower) = (score < beta, score > alpha);
            *entry =
                Entry { key: key.0, best, score: counted as i16, depth: depth as i8, is_upper, is_lower };
        }
    }

    /// The best move, and then the table's moves.
    fn line(&self, mut board: Board, first: Move) -> Vec<shakmaty::Move> {
        let (mut line, mut next) = (Vec::new(), Some(first));
        while let Some(play) = next.filter(|_| line.len() < 12) {
            line.push(play.to_chess());
            board = board.play_unchecked(play);
            next = self.probe(board.key()).and_then(|entry| board.adopt(entry.best));
        }
        line
    }
}

impl Entry {
    fn answer(self, alpha: Centipawns, beta: Centipawns, ply: usize) -> Option<Centipawns> {
        let score = Centipawns::from(self.score);
        let score = if score.abs() >= WON { score - score.signum() * ply as i32 } else { score };
        ((self.is_lower || score <= alpha) && (self.is_upper || score >= beta)).then_some(score)
    }
}

fn slot(play: Move) -> usize {
    (play.side() as usize * 8 + play.role() as usize) * 64 + play.to() as usize
}

#[cfg(test)]
mod tests {
    use shakmaty::Position as _;

    use super::*;

    fn assess(fen: &str) -> (String, Evaluation) {
        let position: Position = fen.parse().unwrap();
        let opinion = Estimator::new(16).assess(&position, &position.chess().legal_moves(), 200_000);
        (opinion.line[0].to_uci(shakmaty::CastlingMode::Standard).to_string(), opinion.evaluation)
    }

    #[test]
    fn sees_mates_for_both_sides_and_a_perpetual_check() {
        assert_eq!(assess("r5k1/5ppp/8/8/8/8/4RPPP/4R1K1 w - -"), ("e2e8".into(), Evaluation::Mate(2)));
        assert_eq!(assess("7k/5K2/8/8/8/8/8/R7 b - -").1, Evaluation::Mate(-1));
        assert_eq!(assess("6k1/6p1/8/7Q/8/8/qr6/6K1 w - -"), ("h5e8".into(), Evaluation::Centipawns(0)));
    }
}
