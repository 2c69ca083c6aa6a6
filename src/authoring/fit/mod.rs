//! Fits the costs of plans and tolls to solved puzzles.
//!
//! A move's cost stands for the odds that it is the solver's move. The fit finds the costs under which
//! the puzzles' own moves are likeliest, by gradient descent. The same input gives the same numbers.

mod descent;
mod sample;

pub(crate) use descent::{Fit, fit};
pub(crate) use sample::samples;

use crate::matcher::Compiled;

/// The text of each source with the fitted costs in place of the written ones.
pub(crate) fn rewritten(patterns: &Compiled, fit: &Fit) -> Vec<String> {
    let mut texts: Vec<_> = patterns.sources.iter().map(|source| source.text.to_string()).collect();
    let mut changes: Vec<_> =
        patterns.book.prices.iter().zip(&fit.costs).filter(|(price, cost)| price.amount != **cost).collect();
    // From the end of each file, so that the earlier spans stay true.
    changes.sort_by_key(|(price, _)| std::cmp::Reverse(price.span.start));
    for (price, cost) in changes {
        let text = &mut texts[price.span.source];
        let is_heading = text[price.span.end..].trim_start().starts_with('{');
        text.replace_range(
            price.span.range(),
            &if is_heading { cost.to_string() } else { format!("{cost:+}") },
        );
    }
    texts
}
