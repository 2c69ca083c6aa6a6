//! Spreads tasks over threads, and hands their results back in order.
//!
//! Each worker takes its next few tasks from the reader itself, so none waits for another.
//! Results that are ahead of a slow task wait in a backlog, whose bound keeps memory flat.

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use super::selection::{Task, Tasks};
use super::{Done, Flow, Writer};
use crate::cli::failure::Failure;

/// The stack that work runs on, whatever the number of jobs.
pub(crate) const STACK_BYTES: usize = 64 << 20;
/// A chunk of tasks should take about this long: enough to hide the cost of handing it over.
const CHUNK_TIME: Duration = Duration::from_millis(2);
const CHUNK_TASKS: usize = 256;
/// How far workers may run ahead of the slowest, in bytes of results.
const BACKLOG_BYTES: usize = 64 << 20;

/// Runs on the calling thread.
pub(super) fn run_alone<T>(
    tasks: &mut Tasks,
    writer: &mut Writer<'_, T>,
    mut work: impl FnMut(Task) -> Done<T>,
) -> Result<(), Failure> {
    stacker::grow(STACK_BYTES, || {
        loop {
            let ready = tasks.next_ready();
            if ready.is_none() {
                writer.flush()?;
            }
            let Some(task) = ready.or_else(|| tasks.next()) else { return Ok(()) };
            if writer.accept(work(task))? == Flow::Stop {
                return Ok(());
            }
        }
    })
}

/// Runs on `jobs` new threads, each with its own worker, while the calling thread writes.
pub(super) fn run_together<T: Send, W: FnMut(Task) -> Done<T>>(
    jobs: usize,
    tasks: &mut Tasks,
    writer: &mut Writer<'_, T>,
    new_worker: impl Fn() -> W + Sync,
) -> Result<(), Failure> {
    let pool = Pool {
        source: Mutex::new(Source { tasks, chunks: 0 }),
        backlog: Mutex::default(),
        room: Condvar::new(),
    };
    thread::scope(|scope| {
        let _closer = Closer(&pool);
        let (sender, receiver) = mpsc::channel();
        for _ in 0..jobs {
            let (pool, new_worker, sender) = (&pool, &new_worker, sender.clone());
            let builder = thread::Builder::new().stack_size(STACK_BYTES);
            builder.spawn_scoped(scope, move || pool.work(new_worker, &sender)).map_err(Failure::Spawn)?;
        }
        drop(sender);
        pool.write_in_order(&receiver, writer)
    })
}

struct Pool<'t> {
    source: Mutex<Source<'t>>,
    backlog: Mutex<Backlog>,
    room: Condvar,
}

struct Source<'t> {
    tasks: &'t mut Tasks,
    chunks: u64,
}

#[derive(Default)]
struct Backlog {
    bytes: usize,
    closed: bool,
}

struct Chunk<T> {
    number: u64,
    results: Vec<Done<T>>,
    bytes: usize,
}

/// Stops further chunks when a thread leaves for any reason, a panic included, so that none waits for ever.
struct Closer<'p, 't>(&'p Pool<'t>);

impl Drop for Closer<'_, '_> {
    fn drop(&mut self) {
        lock(&self.0.backlog).closed = true;
        self.0.room.notify_all();
    }
}

/// A panic is passed on when the threads are joined; until then the others only need to get out.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Pool<'_> {
    fn work<T, W: FnMut(Task) -> Done<T>>(
        &self,
        new_worker: impl Fn() -> W,
        sender: &mpsc::Sender<Chunk<T>>,
    ) {
        let _closer = Closer(self);
        let mut worker = None;
        let mut size = 1;
        while let Some((number, tasks)) = self.take(size) {
            // A thread that never gets a task never pays for a worker's tables.
            let worker = worker.get_or_insert_with(&new_worker);
            let started = Instant::now();
            let results: Vec<_> = tasks.into_iter().map(worker).collect();
            size =
                if started.elapsed() < CHUNK_TIME { (size * 2).min(CHUNK_TASKS) } else { size.div_ceil(4) };
            let bytes = results.iter().map(Done::weight).sum();
            lock(&self.backlog).bytes += bytes;
            if sender.send(Chunk { number, results, bytes }).is_err() {
                return;
            }
        }
    }

    /// Up to `size` tasks: waits for the first, but never for more, so a slow pipe holds nothing back.
    fn take(&self, size: usize) -> Option<(u64, Vec<Task>)> {
        let is_full = |backlog: &mut Backlog| !backlog.closed && backlog.bytes > BACKLOG_BYTES;
        if self.room.wait_while(lock(&self.backlog), is_full).ok()?.closed {
            return None;
        }
        let mut source = lock(&self.source);
        let mut tasks = vec![source.tasks.next()?];
        tasks.extend(std::iter::from_fn(|| source.tasks.next_ready()).take(size - 1));
        source.chunks += 1;
        Some((source.chunks - 1, tasks))
    }

    fn write_in_order<T>(
        &self,
        receiver: &mpsc::Receiver<Chunk<T>>,
        writer: &mut Writer<'_, T>,
    ) -> Result<(), Failure> {
        let mut early = BTreeMap::new();
        let mut next = 0;
        for chunk in receiver {
            early.insert(chunk.number, chunk);
            while let Some(chunk) = early.remove(&next) {
                next += 1;
                for done in chunk.results {
                    if writer.accept(done)? == Flow::Stop {
                        return Ok(());
                    }
                }
                lock(&self.backlog).bytes -= chunk.bytes;
                self.room.notify_all();
            }
            writer.flush()?;
        }
        Ok(())
    }
}
