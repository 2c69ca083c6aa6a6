//! Shares the rest of a node's moves between threads.
//!
//! Each thread takes the next move with the window as it then stands. A window that has since narrowed only makes
//! a search dearer, never wrong, so the node's score is one that a single thread could have found.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use shakmaty::{Chess, Move};

use super::alphabeta::{NodeType, Progress, Tree};
use super::ordering::Ordering;
use super::path::Path;
use super::score::Depth;
use super::watch::{Alarm, Member, Stopped, Team, Watch};
use super::{Counts, Driver, Searcher, Table};

/// Nearer the horizon, a move takes less time to search than to hand over.
const LEAST_PLIES: u32 = 3;

/// A shared node, with all that another thread needs to work on it.
struct Split<'s, 'a> {
    chess: &'s Chess,
    moves: &'s [Move],
    depth: Depth,
    state: Mutex<State>,
    alarm: Arc<Alarm>,
    team: &'a Team<'a>,
    settings: &'a Searcher,
    root: &'a Chess,
    table: &'a Table,
    path: Path,
    ordering: Ordering,
}

struct State {
    node: Progress,
    /// The index of the next move to take.
    next: usize,
    /// How many moves, taken or not, have no score yet.
    open: usize,
    /// The work of the threads that helped.
    helped: Counts,
}

impl Tree<'_> {
    /// Searches the moves from `index` on together with any idle threads; none if this is no place for that.
    #[inline]
    pub(super) fn share_moves(
        &mut self,
        chess: &Chess,
        moves: &[Move],
        index: usize,
        depth: Depth,
        node: &Progress,
    ) -> Option<Result<Progress, Stopped>> {
        let Watch::Together(member) = &self.watch else { return None };
        // At an OPEN node the window is about to narrow, and at a CUT node one move is about to cut. The drivers
        // without types take a node for ALL once its first move has not cut.
        let is_all =
            index > 0 && (self.settings.driver != Driver::PvsOpen || node.node_type == NodeType::All);
        let open = moves.len() - index;
        if depth.plies() < LEAST_PLIES || open < 2 || !(is_all || self.settings.splits_anywhere) {
            return None;
        }
        let split = Split {
            chess,
            moves,
            depth,
            state: Mutex::new(State { node: *node, next: index, open, helped: Counts::default() }),
            alarm: Alarm::within(&member.alarm),
            team: member.team,
            settings: self.settings,
            root: self.root,
            table: self.table,
            path: self.path.clone(),
            ordering: self.ordering.clone(),
        };
        let outer = member.alarm.clone();
        self.listen_to(split.alarm.clone());
        split.work(self);
        self.listen_to(outer);

        let state = split.state();
        self.counts += state.helped;
        Some(if state.node.is_cut() || state.open == 0 { Ok(state.node) } else { Err(Stopped) })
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
        let mut tree = Tree {
            settings: self.settings,
            counts: Counts::default(),
            root: self.root,
            root_moves: Vec::new(),
            passed_over: 0,
            table: self.table,
            watch: Watch::Together(Member::new(self.team, self.alarm.clone())),
            path: self.path.clone(),
            ordering: self.ordering.clone(),
        };
        self.work(&mut tree);
        self.state().helped += tree.counts;
    }

    /// None once there is nothing more to do here.
    fn search_next(&self, tree: &mut Tree<'_>) -> Option<()> {
        let mut state = self.state();
        let (index, before) = (state.next, state.node);
        let candidate = *self.moves.get(index).filter(|_| !before.is_cut() && !self.alarm.is_heard())?;
        state.next += 1;
        drop(state);

        let mut after = before;
        let score = tree.search_move(self.chess, candidate, index, self.depth, &mut after).ok()?;

        let mut state = self.state();
        state.open -= 1;
        state.node.add(candidate, score);
        if after.node_type != before.node_type {
            state.node.node_type = after.node_type;
        }
        if state.node.is_cut() {
            self.alarm.raise();
        }
        Some(())
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
