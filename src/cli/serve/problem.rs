//! Why a request is refused.

use super::connections::ARRIVAL;
use axum::http::{Method, StatusCode, header};
use axum::response::{IntoResponse, Response};

use crate::api;
use crate::board::text::Excerpt;
use crate::cli::workers::Unanswered;

pub(super) const JSON: &str = "application/json";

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
    #[error("{}", api::Problem::TooLarge)]
    TooLarge,
    #[error("the request did not arrive whole within {ARRIVAL:?}; send it again")]
    Incomplete,
    #[error("the server has {0} requests already; try again in a moment")]
    Busy(u8),
    #[error(transparent)]
    Unanswered(#[from] Unanswered),
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let status = match self {
            Self::ForeignHost(_) | Self::ForeignOrigin(_) => StatusCode::FORBIDDEN,
            Self::NotFound(_) => StatusCode::NOT_FOUND,
            Self::Method(_) => StatusCode::METHOD_NOT_ALLOWED,
            Self::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Self::Incomplete => StatusCode::REQUEST_TIMEOUT,
            Self::Busy(_) => StatusCode::SERVICE_UNAVAILABLE,
            Self::Unanswered(Unanswered::Refused(_)) => StatusCode::BAD_REQUEST,
            Self::Unanswered(Unanswered::TimeUp(_)) => StatusCode::UNPROCESSABLE_ENTITY,
            Self::Unanswered(Unanswered::Bug) => StatusCode::INTERNAL_SERVER_ERROR,
        };
        let retry = matches!(self, Self::Busy(_)).then_some([(header::RETRY_AFTER, "1")]);
        (status, retry, [(header::CONTENT_TYPE, JSON)], api::refusal(&self) + "\n").into_response()
    }
}
