//! What passes between the thread that reads commands and a search.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Instant;

use super::command::Go;

/// How the thread that reads commands speaks to one search.
pub(super) struct Signals {
    /// When `go` arrived.
    pub(super) received: Instant,
    pub(super) stop: AtomicBool,
    /// The move must not be sent yet, even if it is chosen.
    pub(super) hold: AtomicBool,
    /// When our clock started: at once, or at `ponderhit`.
    pub(super) on_clock: OnceLock<Instant>,
    pub(super) is_answered: AtomicBool,
}

impl Signals {
    pub(super) fn new(go: &Go) -> Arc<Self> {
        let hold = AtomicBool::new(go.infinite || go.ponder);
        let received = Instant::now();
        let on_clock = if go.ponder { OnceLock::new() } else { received.into() };
        Arc::new(Self { received, stop: false.into(), hold, on_clock, is_answered: false.into() })
    }

    /// The opponent has played the move that was pondered on.
    pub(super) fn hit(&self) {
        self.on_clock.get_or_init(Instant::now);
        self.hold.store(false, Ordering::SeqCst);
    }

    /// Waits until the move may be sent. Whoever sets a signal unparks the thread.
    pub(super) fn wait_for_release(&self) {
        while self.hold.load(Ordering::SeqCst) && !self.is_stopped() {
            std::thread::park();
        }
    }

    pub(super) fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::SeqCst)
    }
}
