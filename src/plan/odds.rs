//! The arithmetic of costs that stand for odds.

use std::sync::LazyLock;

use crate::tree::Cost;

/// The cost of "one or the other": a little less than the cheaper.
pub(crate) fn combined(first: Cost, second: Cost) -> Cost {
    static SAVING: LazyLock<[i16; 64]> = LazyLock::new(|| {
        std::array::from_fn(|gap| (10.0 * (1.0 + (-(gap as f64) / 10.0).exp2()).log2()).round() as i16)
    });
    first.min(second) - Cost(SAVING.get(usize::from(first.0.abs_diff(second.0))).copied().unwrap_or(0))
}

/// From a cost that stands for odds, and may be negative, to one that stands for a share of one.
pub(super) fn as_share(odds: Cost) -> Cost {
    (odds - combined(odds, Cost::FREE)).max(Cost(1))
}

/// Ten for each doubling, like a cost.
pub(crate) fn magnitude(count: u64) -> Cost {
    let (count, doublings) = (count.clamp(1, 1 << 56), count.clamp(1, 1 << 56).ilog2());
    // Between powers of two, a straight line is near enough.
    Cost((10 * u64::from(doublings) + ((10 * count) >> doublings) - 10) as i16)
}
