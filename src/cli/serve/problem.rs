//! Why a request is refused.

use std::fmt::Display;
use std::time::Duration;

use hyper::{Method, StatusCode};
use serde::Serialize;

use super::limits;
use crate::board::text::Excerpt;
use crate::reasoner::Resolution;
use crate::report::json::{self, Version};

#[derive(Debug, thiserror::Error)]
pub(super) enum Problem {
    #[error("this server does not answer to the name {0}; use its address, or start it with --allow-host")]
    ForeignHost(Excerpt),
    #[error("pages from {0} may not call this server; to let them, start it with --allow-origin")]
    ForeignOrigin(Excerpt),
    #[error("there is nothing at {0}; the app is at `/`, and the API at addresses such as `/api/solve`")]
    NotFound(Excerpt),
    #[error("this address takes only {0} requests")]
    Method(Method),
    #[error("the request is over {} MiB; send less at a time", limits::BODY_BYTES >> 20)]
    TooLarge,
    #[error("the request did not arrive whole within {:?}; send it again", limits::ARRIVAL)]
    Incomplete,
    #[error("the request is not JSON of the right shape: {0}")]
    Json(#[from] serde_json::Error),
    #[error("the request has no `{0}`; add it")]
    Missing(&'static str),
    #[error("`{field}` is out of range; give {least} to {most}")]
    Range { field: &'static str, least: u64, most: u64 },
    /// The position, a move, the game or the rules, in the words of what read them.
    #[error("{0}")]
    Unusable(String),
    #[error("the server has {0} requests already; try again in a moment")]
    Busy(u8),
    #[error(
        "the work took over {0:?} and was stopped; ask for fewer nodes, or raise the server's --max-time"
    )]
    TimeUp(Duration),
    #[error("wherefore failed on this request, which is a bug; please report it with the request")]
    Bug,
}

impl Problem {
    pub(super) fn unusable(cause: impl Display) -> Self {
        Self::Unusable(cause.to_string())
    }

    pub(super) fn status(&self) -> StatusCode {
        match self {
            Self::ForeignHost(_) | Self::ForeignOrigin(_) => StatusCode::FORBIDDEN,
            Self::NotFound(_) => StatusCode::NOT_FOUND,
            Self::Method(_) => StatusCode::METHOD_NOT_ALLOWED,
            Self::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Self::Incomplete => StatusCode::REQUEST_TIMEOUT,
            Self::Json(_) | Self::Missing(_) | Self::Range { .. } | Self::Unusable(_) => {
                StatusCode::BAD_REQUEST
            }
            Self::TimeUp(_) => StatusCode::UNPROCESSABLE_ENTITY,
            Self::Busy(_) => StatusCode::SERVICE_UNAVAILABLE,
            Self::Bug => StatusCode::INTERNAL_SERVER_ERROR,
        }
    }

    /// In the shape of a record that the command line refuses.
    pub(super) fn json(&self) -> Vec<u8> {
        #[derive(Serialize)]
        struct Fields {
            format: Version,
            status: Resolution,
            error: String,
        }
        let mut out = Vec::new();
        json::line(&mut out, &Fields { format: Version, status: Resolution::Error, error: self.to_string() });
        out
    }
}
