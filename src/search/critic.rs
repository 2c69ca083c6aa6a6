//! The critic: the search as a measuring instrument. It says how good a move is, and never why.

use shakmaty::Position as _;

use super::alphabeta::{NodeType, Tree};
use super::engine::{Engine, EngineError, Opinion};
use super::path::Path;
use super::root::Root;
use super::score::{Bounds, Depth, Score, Window};
use super::table::Entry;
use super::watch::Watch;
use super::{Searcher, SharedTables, Table};
use crate::board::{Board, Key, Move, Position};

/// The table has so many bytes for each node of the limit, within these bounds.
const BYTES_A_NODE: u64 = 4;
const TABLE_BYTES: std::ops::RangeInclusive<u64> = 1 << 16..=1 << 24;

const KEPT_NODES: u64 = 200_000;

/// The best of some moves, and how it leaves the side that plays it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Look {
    pub(crate) score: Score,
    /// Legal, and never empty.
    pub(crate) line: Vec<Move>,
}

impl Look {
    pub(crate) fn play(&self) -> Move {
        self.line[0]
    }

    pub(crate) fn chance(&self) -> f64 {
        self.score.chance()
    }

    /// The same look for the opponent, once its move is made.
    pub(crate) fn reply(&self) -> Option<Self> {
        (self.line.len() > 1).then(|| Self { score: -self.score, line: self.line[1..].to_vec() })
    }

    pub(crate) fn opinion(&self) -> Opinion {
        Opinion::new(self.score.into(), self.moves())
    }

    /// The line, as shakmaty has its moves.
    pub(crate) fn moves(&self) -> Vec<shakmaty::Move> {
        self.line.iter().map(|play| play.to_chess()).collect()
    }
}

/// What the looks at one position, game or record share. The same questions in the same order get the same answers.
pub(crate) struct Bench<'a> {
    table: &'a mut Table,
    /// It stands in for every look but those inside the verifier, until it fails.
    engine: Option<&'a mut dyn Engine>,
    tables: Option<SharedTables>,
    failure: Option<EngineError>,
}

impl<'a> Bench<'a> {
    /// Forgets earlier work. `table` is made to suit looks of up to `nodes`, within `most_bytes`.
    pub(crate) fn new(
        table: &'a mut Option<Table>,
        (nodes, most_bytes): (u64, usize),
        mut engine: Option<&'a mut (dyn Engine + '_)>,
        tables: Option<SharedTables>,
    ) -> Self {
        let bytes = nodes.saturating_mul(BYTES_A_NODE).clamp(*TABLE_BYTES.start(), *TABLE_BYTES.end());
        let bytes = (bytes as usize).min(most_bytes).next_power_of_two();
        table.take_if(|table| table.bytes() != bytes);
        let table = table.get_or_insert_with(|| Table::with_bytes(bytes));
        table.clear();
        if let Some(engine) = &mut engine {
            engine.forget();
        }
        Self { table, engine: engine.map(|engine| engine as _), tables, failure: None }
    }

    /// A critic that may spend so many nodes.
    pub(crate) fn critic<'b>(&'b mut self, limit: u64, interrupt: &'b dyn Fn() -> bool) -> Critic<'b> {
        let Self { table, engine, tables, failure } = self;
        let engine = engine.as_mut().map(|engine| &mut **engine as _);
        Critic { table, engine, tables: tables.clone(), failure, interrupt, limit, nodes: 0 }
    }

    /// Fails if the engine has, since the answers so far are then not all its own.
    pub(crate) fn check(&self) -> Result<(), EngineError> {
        self.failure.clone().map_or(Ok(()), Err)
    }
}

pub(crate) struct Critic<'a> {
    table: &'a mut Table,
    engine: Option<&'a mut dyn Engine>,
    tables: Option<SharedTables>,
    failure: &'a mut Option<EngineError>,
    interrupt: &'a dyn Fn() -> bool,
    limit: u64,
    pub(crate) nodes: u64,
}

impl Critic<'_> {
    /// The nodes that are left.
    pub(crate) fn spare(&self) -> u64 {
        self.limit.saturating_sub(self.nodes)
    }

    /// Raises the limit, and gives the nodes that are then left.
    pub(crate) fn extend(&mut self, nodes: u64) -> u64 {
        self.limit = self.limit.saturating_add(nodes);
        self.spare()
    }

    /// Those of them that looks inside a proof may take. The rest are kept for the choice of a move.
    pub(crate) fn spare_for_proofs(&self) -> u64 {
        self.spare().saturating_sub(KEPT_NODES.min(self.limit * 3 / 5))
    }

    pub(crate) fn is_interrupted(&self) -> bool {
        (self.interrupt)()
    }

    /// The best of some legal moves, or of all if none is named, by at most `nodes`. With too few for a search it
    /// is the move that would be tried first. None only where there is no legal move.
    pub(crate) fn look(&mut self, position: &Position, moves: &[Move], nodes: u64) -> Option<Look> {
        let (board, nodes) = (Board::from(position.chess()), nodes.min(self.spare()));
        if nodes > 0 && board.can_move() && self.failure.is_none() && !(self.interrupt)() {
            match self.engine.as_mut().map(|engine| ask(&mut **engine, position, moves, nodes)) {
                Some(Ok(look)) => {
                    self.nodes += nodes;
                    return Some(look);
                }
                Some(Err(error)) => *self.failure = Some(error),
                None => {}
            }
        }
        self.search(&board, &position.past(), moves, nodes)
    }

    /// The same by our own search, for a position that came after those with the keys `past`.
    pub(crate) fn search(&mut self, board: &Board, past: &[Key], moves: &[Move], nodes: u64) -> Option<Look> {
        let moves = moves.iter().map(|play| play.to_chess()).collect();
        let settings = Searcher { moves, aspiration: true, takes_late_news: true, ..self.settings(nodes) };
        let found =
            settings.deepen(board, past, self.table, Watch::Alone(&mut || (self.interrupt)()), |_| {});
        self.nodes += found.counts.nodes;
        let sides = [board.turn(), !board.turn()].into_iter().cycle();
        let line: Vec<_> = sides.zip(found.pv).map(|(side, play)| Move::from_chess(side, play)).collect();
        (!line.is_empty()).then_some(Look { score: found.score, line })
    }

    /// One of some legal moves that scores more than `bar` at each of the `depths` in turn, if the nodes
    /// suffice to show one.
    pub(crate) fn beats(
        &mut self,
        (board, past): (&Board, &[Key]),
        moves: &[Move],
        bar: Score,
        depths: [u32; 2],
        nodes: u64,
    ) -> Option<Move> {
        let (settings, stop) = (self.settings(nodes), &mut || (self.interrupt)());
        let tree = Tree::new(&settings, Path::new(past, board), self.table, Watch::Alone(stop));
        let mut root = Root::new(tree, board, moves);
        let beats = (depths[0]..=depths[1]).step_by(2).map(Depth::new).all(|depth| {
            root.tree.root_depth = depth;
            root.search(depth, Window::just_above(bar)).is_ok_and(|score| score > bar)
        });
        self.nodes += root.tree.counts.nodes;
        beats.then(|| root.moves[0])
    }

    /// Each legal move, with its score once the captures after it are played out.
    pub(crate) fn at_sight(&mut self, board: &Board, past: &[Key]) -> Vec<(Move, Score)> {
        let (settings, stop) = (self.settings(u64::MAX), &mut || false);
        let mut tree = Tree::new(&settings, Path::new(past, board), self.table, Watch::Alone(stop));
        let scored = |play| {
            let child = (play, &board.play_unchecked(play));
            Some((play, tree.search_child(child, Depth::HORIZON, Window::FULL, NodeType::Open).ok()?))
        };
        let scores = board.legal_moves().into_iter().map_while(scored).collect();
        self.nodes += tree.counts.nodes;
        scores
    }

    /// The move that earlier looks found best in a position, if they came by it.
    pub(crate) fn remembered(&self, board: &Board) -> Option<Move> {
        Some(board.expand(self.table.probe(board.key())?.best)).filter(|play| play.is_some())
    }

    /// Forgets the score of a position, and tries `play` first there if that is a move.
    pub(crate) fn suggest(&mut self, key: Key, play: Move) {
        self.table.start_once();
        let depth = self.table.probe(key).map_or(Depth::HORIZON, |known| Depth(known.depth.0 + 1));
        self.table
            .store(key, Entry { bounds: Bounds::UNKNOWN, best: play.brief(), depth, static_eval: None });
    }

    fn settings(&mut self, nodes: u64) -> Searcher {
        self.table.start_once();
        Searcher { nodes: Some(nodes.min(self.spare())), tables: self.tables.clone(), ..Searcher::default() }
    }
}

/// An engine's look, with its line cut where it stops being legal.
fn ask(
    engine: &mut dyn Engine,
    position: &Position,
    moves: &[Move],
    nodes: u64,
) -> Result<Look, EngineError> {
    let mut chess = position.chess().clone();
    let moves: Vec<_> = match moves {
        [] => chess.legal_moves().to_vec(),
        _ => moves.iter().map(|play| play.to_chess()).collect(),
    };
    let Opinion { evaluation, line } = engine.assess(position, &moves, nodes)?;
    if line.first().is_none_or(|first| !moves.contains(first)) {
        let message = format!("the engine named none of the moves that it was asked about in {position}");
        return Err(EngineError::new(message));
    }
    let line = line.into_iter().map_while(|play| {
        let own = chess.is_legal(play).then(|| Move::from_chess(chess.turn(), play))?;
        chess.play_unchecked(play);
        Some(own)
    });
    Ok(Look { score: evaluation.into(), line: line.collect() })
}
