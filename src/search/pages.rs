//! Huge pages for the table, on Linux. With small ones, a fifth of a search's time goes to finding the page.

#![cfg_attr(target_os = "linux", expect(unsafe_code, reason = "some other advice would discard the memory"))]

use std::mem::MaybeUninit;

const HUGE_PAGE: usize = 2 << 20;

/// The bytes to allocate, so that `bytes` of them can start a huge page.
pub(super) fn room_for(bytes: usize) -> usize {
    if cfg!(target_os = "linux") && bytes >= HUGE_PAGE { bytes + HUGE_PAGE } else { bytes }
}

/// Asks for huge pages within some memory of that size. Gives the place of the first, or else zero.
pub(super) fn make_huge<T>(room: &mut [MaybeUninit<T>], bytes: usize) -> usize {
    let start = if room_for(bytes) > bytes { room.as_ptr().align_offset(HUGE_PAGE) } else { return 0 };
    #[cfg(target_os = "linux")]
    if let Some(pages) = room.get_mut(start..).and_then(|rest| rest.get_mut(..bytes / size_of::<T>())) {
        use rustix::mm::{Advice, madvise};
        // SAFETY: the memory is ours, and this advice changes none of its contents. It may be declined.
        let _ = unsafe { madvise(pages.as_mut_ptr().cast(), size_of_val(pages), Advice::LinuxHugepage) };
        return start;
    }
    let _ = start;
    0
}
