//! From a posted call to its response.

use std::convert::Infallible;
use std::error::Error as _;
use std::sync::Arc;

use super::connections::ARRIVAL;
use axum::body::{Body, HttpBody as _, to_bytes};
use axum::extract::{Request, State};
use axum::http::header::{ACCEPT, CONTENT_TYPE};
use axum::response::{IntoResponse as _, Response};
use futures_util::stream;
use http_body_util::LengthLimitError;
use serde_json::json;
use tokio::sync::Semaphore;
use tokio::time::timeout;

use super::problem::{JSON, Problem};
use crate::api::{Call, Limits, refusal};
use crate::cli::workers::{Event, Ticket, Workers};

/// A client that accepts this is told of progress, a line at a time.
const JSON_LINES: &str = "application/x-ndjson";

/// Takes in only so many requests at once.
pub(super) struct Desk {
    workers: Workers,
    most_requests: u8,
    /// A permit for each request that may yet come. One is taken before a body is read, which bounds memory.
    room: Arc<Semaphore>,
}

fn whole(json: String) -> Response {
    ([(CONTENT_TYPE, JSON)], json + "\n").into_response()
}

/// A line for each event.
fn lines(first: Event, ticket: Ticket) -> Response {
    let next = |state: Option<(Option<Event>, Ticket)>| async {
        let (first, mut ticket) = state?;
        let event = if let Some(first) = first { first } else { ticket.next().await };
        let (line, rest) = match event {
            Event::Progress { done, total } => {
                (json!({ "progress": { "done": done, "total": total } }).to_string(), Some((None, ticket)))
            }
            Event::Done(answer) => (answer.unwrap_or_else(|cause| refusal(&cause)), None),
        };
        Some((Ok::<_, Infallible>(line + "\n"), rest))
    };
    let body = Body::from_stream(stream::unfold(Some((Some(first), ticket)), next));
    ([(CONTENT_TYPE, JSON_LINES)], body).into_response()
}

pub(super) async fn status(State(desk): State<Arc<Desk>>) -> Response {
    let mut status = json!(desk.workers.status);
    status["requests"] = json!(usize::from(desk.most_requests) - desk.room.available_permits());
    status["limits"]["requests"] = json!(desk.most_requests);
    whole(status.to_string())
}

impl Desk {
    pub(super) fn new(workers: Workers, most_requests: u8) -> Self {
        Self { workers, most_requests, room: Arc::new(Semaphore::new(most_requests.into())) }
    }

    pub(super) async fn answer(self: Arc<Self>, call: Call, request: Request) -> Result<Response, Problem> {
        let accepted = request.headers().get(ACCEPT).and_then(|kinds| kinds.to_str().ok());
        let is_watched = accepted.is_some_and(|kinds| kinds.contains(JSON_LINES));
        if request.body().size_hint().lower() > Limits::BODY_BYTES as u64 {
            return Err(Problem::TooLarge);
        }
        let place = self.room.clone().try_acquire_owned().map_err(|_| Problem::Busy(self.most_requests))?;
        let body = match timeout(ARRIVAL, to_bytes(request.into_body(), Limits::BODY_BYTES)).await {
            Ok(Ok(body)) => body,
            Ok(Err(error)) if error.source().is_some_and(|cause| cause.is::<LengthLimitError>()) => {
                return Err(Problem::TooLarge);
            }
            _ => return Err(Problem::Incomplete),
        };
        let mut ticket = self.workers.submit(call, body.into(), Some(place));
        loop {
            match ticket.next().await {
                Event::Done(answer) => return Ok(whole(answer?)),
                Event::Progress { .. } if !is_watched => {}
                first => return Ok(lines(first, ticket)),
            }
        }
    }
}
