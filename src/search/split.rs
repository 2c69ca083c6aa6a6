//! Shares the rest of a node's moves between threads.
//!
//! Each thread takes the next move with the window as it then stands. A window that has since narrowed only makes
//! a search dearer, never wrong, so the node's score is one that a single thread could have found.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::alphabeta::{Node, NodeType, Progress, Tree};
use super::path::Path;
use super::score::Depth;
use super::watch::{Alarm, Member, Stopped, Team, Watch};
use super::{Counts, Driver, Searcher, Table};
use crate::board::Move;

/// Nearer the horizon, a move takes less time to search than to hand over. A selective search's takes least.
const LEAST_EXACT_PLIES: u32 = 3;
const LEAST_SELECTIVE_PLIES: u32 = 6;

/// A shared node, with all that another thread needs to work on it.
struct Split<'s, 'a> {
    node: &'s Node<'s>,
    moves: &'s [Move],
    /// How many of the node's moves came before those.
    tried: usize,
    state: Mutex<State>,
    alarm: Arc<Alarm>,
    team: &'a Team<'a>,
    settings: &'a Searcher,
    table: &'a Table,
    path: Path,
    root_depth: Depth,
}

struct State {
    progress: Progress,
    /// The index of the next move to take.
    next: usize,
    /// How many moves, taken or not, have no score yet.
    open: usize,
    /// The work of the threads that helped.
    helped: Counts,
}

impl Tree<'_> {
    /// Whether there are other threads, and a node's moves from `index` on are worth sharing with them.
    #[inline]
    pub(super) fn may_share(&self, node: &Node<'_>, index: usize, progress: &Progress) -> bool {
        if matches!(self.watch, Watch::Alone(_)) {
            return false;
        }
        // At an OPEN node the window is about to narrow, and at a CUT node one move is about to cut. The drivers
        // without types take a node for ALL once its first move has not cut.
        let is_all =
            index > 0 && (self.settings.driver != Driver::PvsOpen || progress.node_type == NodeType::All);
        let least = if self.settings.exact { LEAST_EXACT_PLIES } else { LEAST_SELECTIVE_PLIES };
        node.depth.plies() >= least && (is_all || self.settings.splits_anywhere)
    }

    /// Searches the rest of a node's moves together with any idle threads.
    pub(super) fn share_moves(
        &mut self,
        node: &Node<'_>,
        moves: &[Move],
        tried: usize,
        progress: Progress,
    ) -> Result<Progress, Stopped> {
        let Watch::Together(member) = &self.watch else {
            unreachable!("a thread that is alone shares nothing")
        };
        let split = Split {
            node,
            moves,
            tried,
            state: Mutex::new(State { progress, next: 0, open: moves.len(), helped: Counts::default() }),
            alarm: Alarm::within(&member.alarm),
            team: member.team,
            settings: self.settings,
            table: self.table,
            path: self.path.clone(),
            root_depth: self.root_depth,
        };
        let (outer, listed) = (member.alarm.clone(), self.list.len());
        self.listen_to(split.alarm.clone());
        split.work(self);
        self.listen_to(outer);
        // A line that was called off has left its moves behind.
        self.list.truncate(listed);

        let state = split.state();
        self.counts += state.helped;
        if state.progress.is_cut() || state.open == 0 { Ok(state.progress) } else { Err(Stopped) }
    }

    fn listen_to(&mut self, alarm: Arc<Alarm>) {
        if let Watch::Together(member) = &mut self.watch {
            member.alarm = alarm;
        }
    }
}

impl Split<'_, '_> {
    /// Searches moves until none is left, and lets one more thread join in, which does the same.
    fn work(&self, tree: &mut Tree<'_>) {
        self.team.crew.share(&mut || while self.search_next(tree).is_some() {}, &|| self.help());
    }

    fn help(&self) {
        if self.state().next == self.moves.len() || self.alarm.is_heard() {
            return;
        }
        let watch = Watch::Together(Member::new(self.team, self.alarm.clone()));
        let mut tree = Tree::new(self.settings, self.path.clone(), self.table, watch);
        tree.root_depth = self.root_depth;
        self.work(&mut tree);
        self.state().helped += tree.counts;
    }

    /// None once there is nothing more to do here.
    fn search_next(&self, tree: &mut Tree<'_>) -> Option<()> {
        let mut state = self.state();
        let (index, before) = (state.next, state.progress);
        let candidate = *self.moves.get(index).filter(|_| !before.is_cut() && !self.alarm.is_heard())?;
        state.next += 1;
        drop(state);

        let mut after = before;
        let score = tree.search_move(self.node, candidate, self.tried + index, &mut after).ok()?;

        let mut state = self.state();
        state.open -= 1;
        if let Some(score) = score {
            state.progress.add(candidate, score);
        }
        if after.node_type != before.node_type {
            state.progress.node_type = after.node_type;
        }
        if state.progress.is_cut() {
            self.alarm.raise();
        }
        Some(())
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
