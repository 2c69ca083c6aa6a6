//! A response that tells of progress, and ends with the answer.

use std::convert::Infallible;
use std::pin::Pin;
use std::task::{Context, Poll};

use hyper::body::{Body, Bytes, Frame};

use super::workers::{Event, Ticket};

/// A line of JSON for each event.
pub(super) struct Lines {
    first: Option<Event>,
    ticket: Ticket,
}

impl Lines {
    pub(super) fn new(first: Event, ticket: Ticket) -> Self {
        Self { first: Some(first), ticket }
    }
}

fn line(event: Event) -> Bytes {
    match event {
        Event::Progress { done, total } => {
            (serde_json::json!({ "progress": { "done": done, "total": total } }).to_string() + "\n").into()
        }
        Event::Done(answer) => answer.unwrap_or_else(|problem| problem.json()).into(),
    }
}

impl Body for Lines {
    type Data = Bytes;
    type Error = Infallible;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, Infallible>>> {
        let next = match self.first.take() {
            Some(first) => Poll::Ready(Some(first)),
            None => self.ticket.events.poll_recv(context),
        };
        next.map(|event| event.map(|event| Ok(Frame::data(line(event)))))
    }
}
