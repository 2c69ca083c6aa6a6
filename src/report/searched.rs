//! The result of a conventional search.

use std::time::Duration;

use serde::{Serialize, Serializer};
use shakmaty::Position as _;
use shakmaty::san::SanPlus;

use super::json::{Version, uci};
use super::text;
use crate::input::Record;
use crate::search::{Counts, Iteration};

/// One record, and what a conventional search made of it.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct SearchReport<'a> {
    record: &'a Record,
    found: &'a Iteration,
    elapsed: Duration,
}

impl<'a> SearchReport<'a> {
    /// The report of a search of the record's position.
    pub fn new(record: &'a Record, found: &'a Iteration) -> Self {
        Self { record, found, elapsed: Duration::ZERO }
    }

    /// The time that the search took, which JSON gives as `micros`.
    pub fn elapsed(self, elapsed: Duration) -> Self {
        Self { elapsed, ..self }
    }

    /// One line of text: the id, the move, its score and the work done.
    pub fn row(&self) -> String {
        let Iteration { score, depth, counts: Counts { nodes, leaves }, .. } = self.found;
        let outcome = match self.san() {
            Some(san) => {
                format!("{san}, score {score}, depth {}, {nodes} nodes, {leaves} leaves", depth.plies())
            }
            None if self.record.position.chess().is_check() => "checkmate".into(),
            None => "stalemate".into(),
        };
        format!("{}: {outcome}\n", text::name(self.record))
    }

    fn san(&self) -> Option<String> {
        let chess = self.record.position.chess();
        let best = self.found.pv.first().filter(|&&best| chess.is_legal(best))?;
        Some(SanPlus::from_move(chess.clone(), *best).to_string())
    }
}

impl Serialize for SearchReport<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<'r> {
            format: Version,
            id: Option<&'r str>,
            line: u64,
            status: &'static str,
            fen: String,
            r#move: Option<&'r String>,
            san: Option<String>,
            score: i16,
            mate: Option<i16>,
            depth: u32,
            pv: &'r [String],
            nodes: u64,
            leaves: u64,
            micros: u128,
            warnings: Vec<String>,
        }
        let &Self { record, found, elapsed } = self;
        let pv: Vec<_> = found.pv.iter().map(|&play| uci(record.position.chess(), play)).collect();
        let fields = Fields {
            format: Version,
            id: record.id.as_deref(),
            line: record.origin.line,
            status: if pv.is_empty() { "game-over" } else { "searched" },
            fen: record.position.to_string(),
            r#move: pv.first(),
            san: self.san(),
            score: found.score(),
            mate: found.mate_in(),
            depth: found.depth(),
            pv: &pv,
            nodes: found.counts.nodes,
            leaves: found.counts.leaves,
            micros: elapsed.as_micros(),
            warnings: record.warnings.iter().map(ToString::to_string).collect(),
        };
        fields.serialize(serializer)
    }
}
