//! Depth-first proof-number search: it works where the least is left to prove. Only its "yes" is exact.

use std::ops::Range;

use shakmaty::Bitboard;

use super::{ByKey, Mates};
use crate::board::{Board, Move};
use crate::verify::verifier::{Halt, Verifier};

/// A number that stands for "cannot be done".
const NEVER: u32 = 1 << 28;
const NO_MATE: u8 = u8::MAX;
/// The work that a position seems to need before it is looked into: with us to move, and with them to move for
/// each step of their king and for each other reply.
const UNSEEN: u32 = 12;
const PER_FLIGHT: u32 = 6;
const PER_REPLY: u32 = 1;
/// What a position takes, with its edge and its place in the index.
const VERTEX_BYTES: usize = 96;

/// The work that it seems to take for the side to move to have its way, and for the other.
#[derive(Clone, Copy)]
struct Numbers {
    own: u32,
    other: u32,
}

impl Numbers {
    const WON: Self = Self { own: 0, other: NEVER };
    const LOST: Self = Self { own: NEVER, other: 0 };
}

struct Vertex {
    /// A guess, which is never zero.
    numbers: Numbers,
    /// We mate with so many more moves.
    mate: u8,
    /// We were not able to with fewer than so many.
    least: u8,
    is_on_path: bool,
    /// Empty until it is expanded.
    edges: Range<u32>,
}

impl Vertex {
    fn numbers(&self, is_ours: bool, left: u8) -> Numbers {
        match (self.mate <= left, self.least > left || self.is_on_path) {
            (false, false) => self.numbers,
            (mates, _) if mates == is_ours => Numbers::WON,
            _ => Numbers::LOST,
        }
    }
}

#[derive(Default)]
pub(super) struct Graph {
    index: ByKey<u32>,
    vertices: Vec<Vertex>,
    edges: Vec<(Move, u32)>,
}

impl Mates {
    /// A first move that mates within so many moves. None where it has given up, which proves nothing.
    pub(crate) fn hunt(&mut self, verifier: &mut Verifier<'_>, moves: u8) -> Result<Option<Move>, Halt> {
        let board = verifier.root.board.clone();
        loop {
            let root = self.vertex(verifier, &board, true)?;
            let limits = Numbers { own: NEVER, other: NEVER };
            match self.descend(verifier, &board, root, moves, limits) {
                Err(Halt::Memory) if self.graph.vertices.len() > 1 => self.graph = Graph::default(),
                Err(halt) => return Err(halt),
                Ok(()) => {
                    return Ok(self
                        .wins
                        .get(&self.key_of(&board))
                        .filter(|win| win.1 <= moves)
                        .map(|win| win.0));
                }
            }
        }
    }

    fn vertex(&mut self, verifier: &mut Verifier<'_>, board: &Board, is_ours: bool) -> Result<u32, Halt> {
        let key = self.key_of(board);
        if let Some(&known) = self.graph.index.get(&key) {
            return Ok(known);
        }
        let mut vertex = Vertex {
            numbers: Numbers { own: 1, other: 1 },
            mate: NO_MATE,
            least: 1,
            is_on_path: false,
            edges: 0..0,
        };
        let ways = |men: Bitboard| {
            men.into_iter().map(|man| board.destinations(man, Bitboard::FULL).count() as u32).sum::<u32>()
        };
        if self.is_drawn(board) && !board.is_checkmate() {
            vertex.least = NO_MATE;
        } else if is_ours {
            let is_root = self.graph.vertices.is_empty();
            let at_once = if is_root { None } else { Self::mate_in_one(verifier, board)? };
            let known = self.wins.get(&key).filter(|_| !is_root).map(|win| win.1);
            (vertex.mate, vertex.least) = (at_once.map(|_| 1).or(known).unwrap_or(NO_MATE), 2);
            vertex.numbers.own = UNSEEN;
        } else {
            let king = Bitboard::from(board.king(board.turn()));
            let (flights, others) = (ways(king), ways(board.men(board.turn()) & !king));
            match flights + others {
                0 if board.in_check() => vertex.mate = 0,
                0 => vertex.least = NO_MATE,
                _ => vertex.numbers.other = PER_FLIGHT * flights + PER_REPLY * others,
            }
        }
        self.graph.vertices.push(vertex);
        self.graph.index.insert(key, self.graph.vertices.len() as u32 - 1);
        Ok(self.graph.vertices.len() as u32 - 1)
    }

    fn expand(
        &mut self,
        verifier: &mut Verifier<'_>,
        board: &Board,
        vertex: u32,
        is_ours: bool,
    ) -> Result<(), Halt> {
        if self.graph.vertices.len() * VERTEX_BYTES > verifier.allowance.bytes / 2 {
            return Err(Halt::Memory);
        }
        let start = self.graph.edges.len() as u32;
        for play in if vertex == 0 { verifier.first_moves() } else { board.legal_moves() } {
            verifier.count()?;
            let child = self.vertex(verifier, &board.play_unchecked(play), !is_ours)?;
            self.graph.edges.push((play, child));
        }
        self.graph.vertices[vertex as usize].edges = start..self.graph.edges.len() as u32;
        Ok(())
    }

    /// Works on a vertex, with `left` moves of ours to go, until it is settled or a number reaches its limit.
    fn descend(
        &mut self,
        verifier: &mut Verifier<'_>,
        board: &Board,
        vertex: u32,
        left: u8,
        limits: Numbers,
    ) -> Result<(), Halt> {
        let is_ours = board.turn() == verifier.side;
        if self.graph.vertices[vertex as usize].edges.is_empty() {
            self.expand(verifier, board, vertex, is_ours)?;
        }
        self.graph.vertices[vertex as usize].is_on_path = true;
        let outcome = self.work_on(verifier, board, vertex as usize, left, limits);
        self.graph.vertices[vertex as usize].is_on_path = false;
        outcome
    }

    fn work_on(
        &mut self,
        verifier: &mut Verifier<'_>,
        board: &Board,
        vertex: usize,
        left: u8,
        limits: Numbers,
    ) -> Result<(), Halt> {
        let is_ours = board.turn() == verifier.side;
        // Each move of ours adds a little, so that a short line comes before endless checks.
        let (below, toll) = (left - u8::from(is_ours), u32::from(is_ours));
        loop {
            let Graph { vertices, edges, .. } = &mut self.graph;
            let edges = &edges[vertices[vertex].edges.start as usize..vertices[vertex].edges.end as usize];
            let (mut best, mut least, mut second) = ((Move::NONE, 0), Numbers::WON, NEVER);
            let (mut sum, mut most, mut open) = (0_u32, 0, 0);
            for &edge in edges {
                let numbers = vertices[edge.1 as usize].numbers(!is_ours, below);
                if numbers.other < least.other {
                    (best, second, least) = (edge, least.other, numbers);
                } else {
                    second = second.min(numbers.other);
                }
                (sum, most, open) = (
                    sum.saturating_add(numbers.own),
                    most.max(numbers.own),
                    open + u32::from(numbers.own > 0),
                );
            }
            if least.other == 0 || least.other == NEVER {
                let mates = edges.iter().map(|&(play, child)| (play, vertices[child as usize].mate));
                match (is_ours, least.other == 0) {
                    (true, true) => {
                        let (play, moves) = mates.min_by_key(|it| it.1).expect("one move mates");
                        vertices[vertex].mate = moves + 1;
                        self.note_win(self.key_of(board), play, moves + 1);
                    }
                    (false, false) => vertices[vertex].mate = mates.map(|it| it.1).max().unwrap_or(NO_MATE),
                    _ => vertices[vertex].least = left + 1,
                }
                return Ok(());
            }
            // Many of our moves fail for one reason, so to refute them all is less work than their sum.
            let other = if is_ours { most } else { sum }.saturating_add(open - 1);
            let numbers = Numbers { own: (least.other + toll).min(NEVER - 1), other: other.min(NEVER - 1) };
            vertices[vertex].numbers = numbers;
            if numbers.own >= limits.own || numbers.other >= limits.other {
                return Ok(());
            }
            let own = (limits.other - numbers.other + least.own).min(NEVER);
            let limits = Numbers { own, other: (limits.own - toll).min(second + second / 4 + 1) };
            verifier.count()?;
            self.descend(verifier, &board.play_unchecked(best.0), best.1, below, limits)?;
        }
    }
}
