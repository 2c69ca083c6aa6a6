//! The signals that ask a run to end.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

/// From now on the first signal sets the flag, and a second ends the process at once.
pub(super) fn catch(interrupted: &Arc<AtomicBool>) {
    // Where a handler cannot be set, the signal just ends the process as usual.
    for signal in [SIGINT, SIGTERM] {
        let _ = flag::register_conditional_default(signal, interrupted.clone())
            .and_then(|_| flag::register(signal, interrupted.clone()));
    }
    // A terminal that closes may send two of these, so a second is no sign of impatience.
    #[cfg(unix)]
    if !is_hangup_ignored() {
        let _ = flag::register(signal_hook::consts::SIGHUP, interrupted.clone());
    }
}

/// Whether we were started as by `nohup`, which a handler would undo.
///
/// Linux says so. Elsewhere the sign is that `nohup` takes standard error away from the terminal.
#[cfg(unix)]
fn is_hangup_ignored() -> bool {
    use std::io::IsTerminal as _;

    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    match ignored.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok()) {
        Some(mask) => mask & 1 << (signal_hook::consts::SIGHUP - 1) != 0,
        None => !std::io::stderr().is_terminal(),
    }
}
