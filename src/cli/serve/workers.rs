//! The threads that answer requests, in the order of their arrival.

use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::{io, thread};

use hyper::body::Bytes;
use tokio::sync::OwnedSemaphorePermit;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

use super::problem::Problem;
use crate::api::{Api, Call, Watch};
use crate::cli::batch::STACK_BYTES;

/// The threads for requests that make no search. With these, the board answers while every other is busy.
const QUICK_THREADS: usize = 2;

pub(super) enum Event {
    Progress { done: usize, total: usize },
    Done(Result<String, Problem>),
}

/// What becomes of a request. Dropping it stops the work.
pub(super) struct Ticket {
    pub(super) events: UnboundedReceiver<Event>,
}

fn watch(client: &UnboundedSender<Event>) -> Watch {
    let (heard, told) = (client.clone(), client.clone());
    let tell = move |done, total| drop(told.send(Event::Progress { done, total }));
    Watch::default().interrupt(move || heard.is_closed()).progress(tell)
}

struct Job {
    call: Call,
    body: Bytes,
    client: UnboundedSender<Event>,
    /// Held until the work has really ended.
    place: OwnedSemaphorePermit,
}

pub(super) struct Workers {
    quick: Sender<Job>,
    searching: Sender<Job>,
}

impl Workers {
    pub(super) fn start(api: &Api, jobs: usize) -> io::Result<Self> {
        Ok(Self { quick: lane(api, QUICK_THREADS)?, searching: lane(api, jobs)? })
    }

    pub(super) fn submit(&self, call: Call, body: Bytes, place: OwnedSemaphorePermit) -> Ticket {
        let (client, events) = unbounded_channel();
        let lane = if call.searches() { &self.searching } else { &self.quick };
        // A job that finds no worker is dropped, which ends its events.
        let _ = lane.send(Job { call, body, client, place });
        Ticket { events }
    }
}

fn lane(api: &Api, threads: usize) -> io::Result<Sender<Job>> {
    let (sender, jobs) = mpsc::channel();
    let jobs = Arc::new(Mutex::new(jobs));
    for _ in 0..threads {
        let (api, jobs) = (api.clone(), jobs.clone());
        thread::Builder::new().stack_size(STACK_BYTES).spawn(move || work(&api, &jobs))?;
    }
    Ok(sender)
}

fn work(api: &Api, jobs: &Mutex<Receiver<Job>>) {
    let mut worker = api.clone();
    let next = || jobs.lock().ok()?.recv().ok();
    while let Some(Job { call, body, client, place }) = next() {
        if client.is_closed() {
            continue;
        }
        let answer = AssertUnwindSafe(|| {
            worker.answer(call, &body, &watch(&client)).map(|json| json + "\n").map_err(Problem::Api)
        });
        let answer = panic::catch_unwind(answer).unwrap_or_else(|_| {
            worker = api.clone();
            Err(Problem::Bug)
        });
        // The client may ask again as soon as it has the answer.
        drop(place);
        let _ = client.send(Event::Done(answer));
    }
}
