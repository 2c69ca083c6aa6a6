//! Why a request is refused.

use hyper::{Method, StatusCode};

use super::limits;
use crate::api;
use crate::board::text::Excerpt;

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
    #[error("the request did not arrive whole within {:?}; send it again", limits::ARRIVAL)]
    Incomplete,
    #[error("{0}{advice}", advice = if matches!(.0, api::Problem::TimeUp(_)) { ", or raise the server's --max-time" } else { "" })]
    Api(#[from] api::Problem),
    #[error("the server has {0} requests already; try again in a moment")]
    Busy(u8),
    #[error("wherefore failed on this request, which is a bug; please report it with the request")]
    Bug,
}

impl Problem {
    pub(super) fn status(&self) -> StatusCode {
        match self {
            Self::ForeignHost(_) | Self::ForeignOrigin(_) => StatusCode::FORBIDDEN,
            Self::NotFound(_) => StatusCode::NOT_FOUND,
            Self::Method(_) => StatusCode::METHOD_NOT_ALLOWED,
            Self::Api(api::Problem::TooLarge) => StatusCode::PAYLOAD_TOO_LARGE,
            Self::Incomplete => StatusCode::REQUEST_TIMEOUT,
            Self::Api(api::Problem::TimeUp(_)) => StatusCode::UNPROCESSABLE_ENTITY,
            Self::Api(_) => StatusCode::BAD_REQUEST,
            Self::Busy(_) => StatusCode::SERVICE_UNAVAILABLE,
            Self::Bug => StatusCode::INTERNAL_SERVER_ERROR,
        }
    }

    /// In the shape of a record that the command line refuses.
    pub(super) fn json(&self) -> String {
        api::refusal(self) + "\n"
    }
}
