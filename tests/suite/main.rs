//! Every integration test, in one binary so that it is linked once.

mod check;
mod checker;
mod limits;
mod oracle;
mod position;
mod reasoning;
mod search;
mod solve;
mod soundness;
mod support;
