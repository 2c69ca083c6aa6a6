//! Fits the costs of plans, tolls and defences to solved puzzles.
//!
//! A move's cost stands for the odds that it works. The fit searches each puzzle, and finds by gradient descent
//! the costs under which the moves of its line and its proofs are likeliest, and those of its dead ends least
//! likely. The same input gives the same numbers.

mod descent;
mod sample;

use std::fmt::Write as _;

pub(crate) use descent::{Fit, fit};
pub(crate) use sample::samples;

use crate::lang::rules::Feature;
use crate::lang::weights::without_weights;
use crate::matcher::Compiled;

const WEIGHTS_HEADER: &str = "// Written by `wherefore fit`. Ten more is half as likely.\n";

/// The text of each source with the fitted costs in place of the written ones.
pub(crate) fn rewritten(patterns: &Compiled, fit: &Fit) -> Vec<String> {
    let mut texts: Vec<_> = patterns.sources.iter().map(|source| source.text.to_string()).collect();
    let generated = descent::generated(patterns);
    let (mut blocks, mut changes) = (vec![Vec::new(); texts.len()], Vec::new());
    for (price, &cost) in patterns.book.prices.iter().zip(&fit.costs) {
        let is_written = texts[price.span.source][price.span.range()].parse::<i32>().is_ok();
        match (&price.feature, generated) {
            _ if patterns.sources[price.span.source].is_built_in => {}
            (Some(feature), Some(file)) if !is_written || price.span.source == file => {
                blocks[file].push((feature, cost))
            }
            (Some(feature), None) if !is_written => blocks[price.span.source].push((feature, cost)),
            _ if cost != price.amount => changes.push((price.span, cost)),
            _ => {}
        }
    }
    // From the end of each file, so that the earlier spans stay true.
    changes.sort_by_key(|(span, _)| std::cmp::Reverse(span.start));
    for (span, cost) in changes {
        let text = &mut texts[span.source];
        let is_heading = text[span.end..].trim_start().starts_with('{');
        text.replace_range(span.range(), &if is_heading { cost.to_string() } else { format!("{cost:+}") });
    }
    if let Some(file) = generated {
        let kept = without_weights(&texts[file]);
        texts[file] = if kept.is_empty() { WEIGHTS_HEADER.to_owned() } else { kept };
    }
    texts.iter_mut().zip(blocks).for_each(|(text, weights)| write_blocks(text, weights));
    texts
}

fn write_blocks(text: &mut String, mut weights: Vec<(&Feature, i32)>) {
    weights.sort_by_key(|(feature, _)| &feature.rule);
    for block in weights.chunk_by(|a, b| a.0.rule == b.0.rule) {
        let _ = writeln!(text, "\nweights {} {{", block[0].0.rule);
        for (feature, cost) in block {
            let _ = writeln!(text, "    {} {cost:+}", feature.name);
        }
        *text += "}\n";
    }
}
