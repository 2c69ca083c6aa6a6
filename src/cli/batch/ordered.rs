//! Works on tasks in parallel, and gives their results in the tasks' order.

use std::cell::LazyCell;
use std::io;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use rayon::ThreadPoolBuilder;
use rayon::iter::{ParallelBridge as _, ParallelIterator as _};

use crate::cli::failure::Failure;

/// The stack that work runs on, whatever the number of jobs.
pub(crate) const STACK_BYTES: usize = 64 << 20;
/// How many results each job may be ahead of the slowest task, or of the output. This keeps memory flat.
pub(super) const AHEAD: usize = 512;
/// Quick results gather for this long: waking a thread for each would cost as much as finding it.
const PAUSE: Duration = Duration::from_micros(250);

/// Runs `consume` on the calling thread, while `jobs` others work. Once it returns, no more tasks are begun.
pub(super) fn map<Task: Send, T: Send, W: FnMut(Task) -> T>(
    jobs: usize,
    tasks: impl Iterator<Item = Task> + Send,
    new_worker: impl Fn() -> W + Sync,
    consume: impl FnOnce(Results<T>) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let pool = ThreadPoolBuilder::new().num_threads(jobs).stack_size(STACK_BYTES).build();
    let pool = pool.map_err(|error| Failure::Spawn(io::Error::other(error)))?;
    // `par_bridge` keeps no order, so each task reserves its result's place in a queue as it is taken.
    let (queue, places) = mpsc::sync_channel(AHEAD * pool.current_num_threads());
    let placed = tasks.map_while(move |task| {
        let (sender, place) = mpsc::sync_channel(1);
        queue.send(place).ok().map(|()| (task, sender))
    });
    pool.in_place_scope(|scope| {
        scope.spawn(|_| {
            // A thread that never gets a task never pays for a worker's tables.
            placed.par_bridge().for_each_init(
                || LazyCell::new(&new_worker),
                |worker, (task, sender)| drop(sender.send((**worker)(task))),
            );
        });
        consume(Results(places))
    })
}

pub(super) struct Results<T>(Receiver<Receiver<T>>);

impl<T> Results<T> {
    /// The next result. If it is slow to come, `before_waiting` is called first.
    ///
    /// They end early at a task that panics, and [`map`] then passes the panic on.
    pub(super) fn next(
        &self,
        mut before_waiting: impl FnMut() -> Result<(), Failure>,
    ) -> Result<Option<T>, Failure> {
        let Some(place) = receive(&self.0, &mut before_waiting)? else { return Ok(None) };
        receive(&place, before_waiting)
    }
}

fn receive<T>(
    receiver: &Receiver<T>,
    before_waiting: impl FnOnce() -> Result<(), Failure>,
) -> Result<Option<T>, Failure> {
    let soon = receiver.try_recv().or_else(|_| {
        thread::sleep(PAUSE);
        receiver.try_recv()
    });
    match soon {
        Ok(value) => Ok(Some(value)),
        Err(_) => before_waiting().map(|()| receiver.recv().ok()),
    }
}
