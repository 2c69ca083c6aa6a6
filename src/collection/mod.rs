//! Work on whole games, puzzle files and saved runs. Nothing here reads or writes a file.

pub(crate) mod annotate;
pub(crate) mod audit;
pub(crate) mod compare;
mod course;
pub(crate) mod find;
pub(crate) mod mine;
mod solver;

pub(crate) use course::Course;
pub(crate) use solver::Solver;
