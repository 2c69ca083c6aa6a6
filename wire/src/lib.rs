//! Speaks HTTP and the Model Context Protocol for the wherefore program.
//!
//! Generic code is compiled in the crate that uses it. That of hyper and rmcp is slow to optimise, and no search
//! waits for it, so it is used only here, in a crate that is not optimised. Nothing public may be generic or `async`.

#[cfg(feature = "http")]
pub mod http;
#[cfg(feature = "mcp")]
pub mod mcp;
