//! The parser that pest makes from the grammar.

#[derive(pest_derive::Parser)]
#[grammar = "lang/grammar.pest"]
pub(super) struct Grammar;

pub(super) type Token = Rule;
