//! The threads that work on one position.

use std::io;
use std::ops::RangeInclusive;

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::batch::STACK_BYTES;
use super::failure::Failure;
use crate::Position;
use crate::search::{Crew, Iteration, Searcher, Table};

/// How many there may be.
pub(super) const COUNTS: RangeInclusive<u16> = 1..=256;

/// One thread needs no pool: it is the caller's own.
pub(super) struct Threads(Option<ThreadPool>);

/// The pool that the calling thread is in. A thread that waits for its helper takes up others' work meanwhile.
struct OwnPool;

impl Crew for OwnPool {
    fn share(&self, own: &mut dyn FnMut(), help: &(dyn Fn() + Sync)) {
        rayon::in_place_scope(|scope| {
            scope.spawn(|_| help());
            own();
        });
    }
}

impl Threads {
    pub(super) fn new(count: u16) -> Result<Self, Failure> {
        let build = || ThreadPoolBuilder::new().num_threads(count.into()).stack_size(STACK_BYTES).build();
        let pool = (count > 1).then(build).transpose();
        pool.map(Self).map_err(|error| Failure::Spawn(io::Error::other(error)))
    }

    pub(super) fn are_several(&self) -> bool {
        self.0.is_some()
    }

    /// Searches on all of them that have nothing else to do.
    pub(super) fn search(
        &self,
        searcher: &Searcher,
        position: &Position,
        table: &mut Table,
        stop: impl Fn() -> bool + Send + Sync,
        on_iteration: impl FnMut(&Iteration) + Send,
    ) -> Iteration {
        match &self.0 {
            Some(pool) => {
                pool.install(|| searcher.run_together(position, table, &OwnPool, stop, on_iteration))
            }
            None => searcher.run(position, table, stop, on_iteration),
        }
    }

    /// Runs both at once, or in order on one thread.
    pub(super) fn join<A: Send, B: Send>(
        &self,
        first: impl FnOnce() -> A + Send,
        second: impl FnOnce() -> B + Send,
    ) -> (A, B) {
        match &self.0 {
            Some(pool) => pool.join(first, second),
            None => (first(), second()),
        }
    }
}
