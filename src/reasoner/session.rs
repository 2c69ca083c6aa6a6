//! The reasoner at work on one position, record or game, with one critic for all its questions.

use super::options::CRITIC_SHARE;
use super::{Analysis, Error, Options};
use crate::board::{Move, Position};
use crate::matcher::Patterns;
use crate::recall::Recall;
use crate::search::{Bench, Engine, Look, Table};
use crate::verify::Workspace;

/// An answer may depend on the session's earlier questions, and on nothing before those.
pub(crate) struct Session<'a> {
    pub(crate) work: &'a mut Workspace,
    pub(crate) recall: &'a Recall,
    pub(crate) bench: Bench<'a>,
}

impl<'a> Session<'a> {
    pub(super) fn new(
        (work, recall, table): (&'a mut Workspace, &'a Recall, &'a mut Option<Table>),
        engine: Option<&'a mut (dyn Engine + '_)>,
        options: &Options,
    ) -> Self {
        let size = (options.nodes * CRITIC_SHARE, options.hash_mib.saturating_mul(1 << 18));
        Self { work, recall, bench: Bench::new(table, size, engine, recall.results()) }
    }

    pub(crate) fn patterns(&self) -> &Patterns {
        &self.work.planner.patterns
    }

    /// Fails once the caller has interrupted or the engine has failed, since the answers may then be wrong.
    pub(crate) fn check(&self, options: &Options) -> Result<(), Error> {
        Error::if_interrupted(options.is_interrupted())?;
        Ok(self.bench.check()?)
    }

    /// Solves without the book or the tablebases' moves, for work that needs a proof and its ideas.
    pub(crate) fn reason(&mut self, position: &Position, options: &Options) -> Result<Analysis, Error> {
        let analysis = self.reason_until(position, options, &|| false)?;
        self.check(options).map(|()| analysis)
    }

    /// The critic's best of some legal moves, or of all if none is named. None where there is no legal move.
    pub(crate) fn look(
        &mut self,
        position: &Position,
        moves: &[Move],
        nodes: u64,
        options: &Options,
    ) -> Result<Option<Look>, Error> {
        let is_spent = options.stopwatch();
        let look = self.bench.critic(nodes, &|| is_spent(1.0)).look(position, moves, nodes);
        self.check(options).map(|()| look)
    }

    /// The same by our own search, even where there is an engine.
    pub(crate) fn glance(
        &mut self,
        position: &Position,
        moves: &[Move],
        nodes: u64,
        options: &Options,
    ) -> Result<Option<Look>, Error> {
        let (is_spent, board) = (options.stopwatch(), position.chess().into());
        let look = self.bench.critic(nodes, &|| is_spent(1.0)).search(&board, &position.past(), moves, nodes);
        self.check(options).map(|()| look)
    }
}
