//! Every integration test, in one binary so that it is linked once.

mod audit;
mod authoring;
mod bench;
mod check;
mod checker;
mod claims;
mod compare;
mod diagnose;
mod explain;
mod fit;
mod formats;
mod games;
mod given;
mod language;
mod layout;
mod library;
mod limits;
mod lsp;
mod mates;
mod oracle;
mod planning;
mod plans;
mod position;
mod reasoning;
mod recall;
mod release;
mod search;
#[cfg(feature = "serve")]
mod serve;
mod shell;
mod solve;
mod soundness;
mod support;
mod themes;
mod uci;
mod weigh;
