//! From a request to its response.

use std::net::IpAddr;
use std::sync::Arc;

use http_body_util::{BodyExt as _, Either, Full, LengthLimitError, Limited};
use hyper::body::{Body as _, Bytes, Incoming};
use hyper::header::{self, HeaderName, HeaderValue};
use hyper::{Method, Request};
use serde_json::json;
use tokio::sync::Semaphore;
use tokio::time::timeout;

use super::assets;
use super::guard::Guard;
use super::limits::{self, Limits};
use super::problem::Problem;
use super::stream::Lines;
use super::workers::{Event, Workers};
use crate::api::{self, Call, Status};

type Response = hyper::Response<Either<Full<Bytes>, Lines>>;

const JSON: &str = "application/json";
/// A client that accepts this is told of progress, a line at a time.
const JSON_LINES: &str = "application/x-ndjson";

/// The browser itself is told to load nothing from elsewhere, and to run no script that a text might hold.
const ALWAYS: [(HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'self'; connect-src 'self' https://lichess.org https://api.chess.com; base-uri 'none'; frame-ancestors 'none'",
    ),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::CACHE_CONTROL, "no-cache"),
    (header::VARY, "Origin"),
];

pub(super) struct Site {
    guard: Guard,
    limits: Limits,
    status: Status,
    workers: Workers,
    /// A permit for each request that may yet come. One is taken before a body is read, which bounds memory.
    room: Arc<Semaphore>,
}

fn response(kind: &'static str, body: Either<Full<Bytes>, Lines>) -> Response {
    let mut response = Response::new(body);
    response.headers_mut().insert(header::CONTENT_TYPE, HeaderValue::from_static(kind));
    response
}

fn whole(kind: &'static str, bytes: impl Into<Bytes>) -> Response {
    response(kind, Either::Left(Full::new(bytes.into())))
}

fn refusal(problem: Problem) -> Response {
    let mut response = whole(JSON, problem.json());
    *response.status_mut() = problem.status();
    response.headers_mut().extend(match problem {
        Problem::Busy(_) => Some((header::RETRY_AFTER, HeaderValue::from(1))),
        Problem::Method(method) => method.as_str().parse().ok().map(|method| (header::ALLOW, method)),
        _ => None,
    });
    response
}

/// The call that is posted to a path.
pub(super) fn call_at(path: &str) -> Option<Call> {
    path.strip_prefix("/api/").filter(|&name| name != "status")?.parse().ok()
}

impl Site {
    pub(super) fn new(guard: Guard, limits: Limits, status: Status, workers: Workers) -> Self {
        Self { guard, limits, status, workers, room: Arc::new(Semaphore::new(limits.requests.into())) }
    }

    pub(super) async fn respond(&self, request: Request<Incoming>, local: IpAddr) -> Response {
        let (mut response, guest) = match self.guard.admit(request.headers(), local) {
            Ok(guest) => (self.route(request).await.unwrap_or_else(refusal), guest),
            Err(problem) => (refusal(problem), None),
        };
        let headers = response.headers_mut();
        headers.extend(ALWAYS.map(|(name, value)| (name, HeaderValue::from_static(value))));
        if let Some(origin) = guest {
            headers.insert(header::ACCESS_CONTROL_ALLOW_ORIGIN, origin);
            headers.insert(header::ACCESS_CONTROL_ALLOW_HEADERS, HeaderValue::from_static("Content-Type"));
        }
        response
    }

    async fn route(&self, request: Request<Incoming>) -> Result<Response, Problem> {
        let path = request.uri().path();
        if let Some(call) = call_at(path) {
            return match *request.method() {
                Method::POST => self.ask(call, request).await,
                Method::OPTIONS => Ok(whole(JSON, "")),
                _ => Err(Problem::Method(Method::POST)),
            };
        }
        let found = match assets::at(path) {
            Some((kind, text)) => whole(kind, text),
            None if path == "/api/status" => whole(JSON, self.status()),
            None => return Err(Problem::NotFound(path.into())),
        };
        match *request.method() {
            Method::GET | Method::HEAD => Ok(found),
            _ => Err(Problem::Method(Method::GET)),
        }
    }

    fn status(&self) -> String {
        let mut status = json!(self.status);
        status["requests"] = json!(usize::from(self.limits.requests) - self.room.available_permits());
        status["limits"]["requests"] = json!(self.limits.requests);
        status.to_string() + "\n"
    }

    async fn ask(&self, call: Call, request: Request<Incoming>) -> Result<Response, Problem> {
        let accepted = request.headers().get(header::ACCEPT).and_then(|kinds| kinds.to_str().ok());
        let is_watched = accepted.is_some_and(|kinds| kinds.contains(JSON_LINES));
        if request.body().size_hint().lower() > api::Limits::BODY_BYTES as u64 {
            return Err(api::Problem::TooLarge.into());
        }
        let place = self.room.clone().try_acquire_owned().map_err(|_| Problem::Busy(self.limits.requests))?;
        let arriving = Limited::new(request.into_body(), api::Limits::BODY_BYTES).collect();
        let body = match timeout(limits::ARRIVAL, arriving).await {
            Ok(Ok(body)) => body.to_bytes(),
            Ok(Err(error)) if error.is::<LengthLimitError>() => return Err(api::Problem::TooLarge.into()),
            _ => return Err(Problem::Incomplete),
        };
        let mut ticket = self.workers.submit(call, body, place);
        loop {
            match ticket.events.recv().await.ok_or(Problem::Bug)? {
                Event::Done(answer) => return Ok(whole(JSON, answer?)),
                Event::Progress { .. } if !is_watched => {}
                first => return Ok(response(JSON_LINES, Either::Right(Lines::new(first, ticket)))),
            }
        }
    }
}
