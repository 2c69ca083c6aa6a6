//! What tells a search to end, on one thread or several.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

/// How many nodes pass between two questions to the caller's stop callback, on one thread.
const POLL_INTERVAL: u64 = 1024;
/// The same on several, where it is also how long a thread may work on after another's cutoff.
const SHARED_POLL_INTERVAL: u64 = 32;

/// Threads that the caller lends to a search, since the library starts none.
pub trait Crew: Sync {
    /// Calls `own` on this thread and `help` on any, and returns when both have returned.
    ///
    /// `help` is of use only while `own` runs. It returns at once if it is called later.
    fn share(&self, own: &mut dyn FnMut(), help: &(dyn Fn() + Sync));
}

/// The search ran into its node limit, the caller stopped it, or another thread has made this line needless.
pub(super) struct Stopped;

/// What all the threads of one search share.
pub(super) struct Team<'a> {
    pub(super) crew: &'a dyn Crew,
    stop: &'a (dyn Fn() -> bool + Sync),
    nodes: AtomicU64,
}

impl<'a> Team<'a> {
    pub(super) fn new(crew: &'a dyn Crew, stop: &'a (dyn Fn() -> bool + Sync)) -> Self {
        Self { crew, stop, nodes: AtomicU64::new(0) }
    }
}

/// Calls off the work under one node, or the whole search where it has no outer one.
#[derive(Default)]
pub(super) struct Alarm {
    is_raised: AtomicBool,
    outer: Option<Arc<Alarm>>,
}

impl Alarm {
    pub(super) fn within(outer: &Arc<Self>) -> Arc<Self> {
        Arc::new(Self { is_raised: false.into(), outer: Some(outer.clone()) })
    }

    pub(super) fn raise(&self) {
        self.is_raised.store(true, Relaxed);
    }

    pub(super) fn is_heard(&self) -> bool {
        self.outwards().any(|alarm| alarm.is_raised.load(Relaxed))
    }

    fn outwards(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |alarm| alarm.outer.as_deref())
    }
}

/// One thread's place in a team.
pub(super) struct Member<'a> {
    pub(super) team: &'a Team<'a>,
    /// That of the innermost shared node that it works under.
    pub(super) alarm: Arc<Alarm>,
    /// The nodes that it has yet to add to the team's.
    unreported: u64,
}

impl<'a> Member<'a> {
    pub(super) fn new(team: &'a Team<'a>, alarm: Arc<Alarm>) -> Self {
        Self { team, alarm, unreported: 0 }
    }

    /// Gives the team's nodes, with its own among them.
    fn report(&mut self) -> u64 {
        let own = std::mem::take(&mut self.unreported);
        self.team.nodes.fetch_add(own, Relaxed) + own
    }
}

impl Drop for Member<'_> {
    fn drop(&mut self) {
        self.report();
    }
}

pub(super) enum Watch<'a> {
    Alone(&'a mut dyn FnMut() -> bool),
    Together(Member<'a>),
}

impl Watch<'_> {
    /// Whether one more node may be visited, after this thread's `nodes`.
    pub(super) fn allows_node(&mut self, nodes: u64, limit: Option<u64>) -> bool {
        match self {
            Self::Alone(stop) => {
                limit != Some(nodes) && !(nodes % POLL_INTERVAL == POLL_INTERVAL - 1 && stop())
            }
            Self::Together(member) => {
                member.unreported += 1;
                if member.unreported < SHARED_POLL_INTERVAL {
                    return true;
                }
                let spent = member.report();
                if limit.is_some_and(|limit| spent >= limit) || (member.team.stop)() {
                    member.alarm.outwards().for_each(Alarm::raise);
                }
                !member.alarm.is_heard()
            }
        }
    }
}
