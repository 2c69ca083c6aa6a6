//! Runs work on threads with deep stacks, while the caller lets go of the interpreter and listens for Ctrl-C.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{panic, thread};

use pyo3::prelude::*;

/// Deep lines recurse, and a Python thread's own stack may be tiny.
const STACK_BYTES: usize = 64 << 20;
const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

/// Turns true, and stays so, when the caller wants no more.
#[derive(Clone, Default)]
pub(crate) struct Halt(Arc<AtomicBool>);

impl Halt {
    pub(crate) fn is_set(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    fn set(&self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

/// The result of `work` for each item, in order. Each thread has one tool, which `equip` makes.
///
/// The threads end with the call, so that a process can fork between calls.
pub(crate) fn map<Item: Sync, Tool, Out: Send>(
    py: Python<'_>,
    items: &[Item],
    jobs: usize,
    halt: &Halt,
    equip: impl Fn() -> Tool + Sync,
    work: impl Fn(&mut Tool, &Item) -> Out + Sync,
) -> PyResult<Vec<Out>> {
    let next = AtomicUsize::new(0);
    let take_turns = || {
        let (mut tool, mut done) = (equip(), Vec::new());
        while !halt.is_set() {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(item) = items.get(index) else { break };
            done.push((index, work(&mut tool, item)));
        }
        done
    };
    py.detach(|| {
        thread::scope(|scope| {
            // Nothing is sent: the channel closes when the last thread drops its end.
            let (working, all_done) = mpsc::channel::<()>();
            let spawn = |working| {
                let take_turns = &take_turns;
                thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || {
                    let _working = working;
                    take_turns()
                })
            };
            let threads: Result<Vec<_>, _> =
                std::iter::repeat_n(working, jobs.min(items.len())).map(spawn).collect();
            let threads = threads.inspect_err(|_| halt.set())?;
            while all_done.recv_timeout(SIGNAL_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                // An interpreter that is shutting down has no signals to tell of.
                Python::try_attach(|py| py.check_signals()).transpose().inspect_err(|_| halt.set())?;
            }
            let joined = threads.into_iter().map(|thread| thread.join());
            let mut done: Vec<_> =
                joined.flat_map(|done| done.unwrap_or_else(|cause| panic::resume_unwind(cause))).collect();
            done.sort_unstable_by_key(|&(index, _)| index);
            Ok(done.into_iter().map(|(_, out)| out).collect())
        })
    })
}
