//! How a caller follows a request, and stops it.

use std::sync::Arc;

/// How a caller follows a request, and stops it. The default does neither.
#[derive(Clone)]
#[must_use]
pub struct Watch {
    pub(super) is_interrupted: Arc<dyn Fn() -> bool + Send + Sync>,
    pub(super) tell_progress: Arc<dyn Fn(usize, usize) + Send + Sync>,
}

impl Default for Watch {
    fn default() -> Self {
        Self { is_interrupted: Arc::new(|| false), tell_progress: Arc::new(|_, _| {}) }
    }
}

impl Watch {
    /// Ends the work soon after `is_interrupted` turns true. It must then stay true.
    pub fn interrupt(self, is_interrupted: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { is_interrupted: Arc::new(is_interrupted), ..self }
    }

    /// Tells how many steps of a long call are done, and how many there are.
    pub fn progress(self, tell: impl Fn(usize, usize) + Send + Sync + 'static) -> Self {
        Self { tell_progress: Arc::new(tell), ..self }
    }
}
