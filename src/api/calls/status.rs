//! The version, and the limits in force.

use serde::Serialize;

use crate::api::{Api, Limits};
use crate::report::json::Version;

/// The answer of [`Api::status`].
#[derive(Debug, Serialize)]
pub struct Status {
    format: Version,
    /// Of wherefore.
    pub version: &'static str,
    limits: Stated,
}

#[derive(Debug, Serialize)]
struct Stated {
    bytes: usize,
    nodes: u64,
    millis: u64,
}

impl Api {
    /// The version, and the limits in force.
    pub fn status(&self) -> Status {
        let limits =
            Stated { bytes: Limits::BODY_BYTES, nodes: self.limits.nodes, millis: self.limits.millis() };
        Status { format: Version, version: env!("CARGO_PKG_VERSION"), limits }
    }
}
