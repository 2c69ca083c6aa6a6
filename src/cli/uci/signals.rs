//! What passes between the thread that reads commands and a search.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use super::command::Go;

/// How the thread that reads commands speaks to one search.
pub(super) struct Signals {
    /// When `go` arrived.
    pub(super) received: Instant,
    pub(super) stop: AtomicBool,
    /// The move must not be sent yet, even if it is chosen.
    pub(super) hold: AtomicBool,
    pub(super) is_answered: AtomicBool,
}

impl Signals {
    pub(super) fn new(go: &Go) -> Arc<Self> {
        let hold = AtomicBool::new(go.infinite || go.ponder);
        Arc::new(Self { received: Instant::now(), stop: false.into(), hold, is_answered: false.into() })
    }

    pub(super) fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::SeqCst)
    }
}
