//! Answers that are looked up: the opening book, the tablebases, and mementos of earlier runs.

pub(crate) mod book;
pub(crate) mod memory;
pub(crate) mod tablebase;
