//! Every integration test, in one binary so that it is linked once.

mod audit;
mod authoring;
mod bench;
mod check;
mod checker;
mod compare;
mod explain;
mod formats;
mod games;
mod language;
mod limits;
mod oracle;
mod plans;
mod position;
mod reasoning;
mod recall;
mod search;
mod shell;
mod solve;
mod soundness;
mod support;
mod themes;
mod uci;
