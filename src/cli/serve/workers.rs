//! The threads that answer requests, in the order of their arrival.

use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::{io, thread};

use hyper::body::Bytes;
use tokio::sync::OwnedSemaphorePermit;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

use super::api::{Client, Endpoint, Knowledge, Worker};
use super::problem::Problem;
use crate::cli::batch::STACK_BYTES;

/// The threads for requests that make no search. With these, the board answers while every other is busy.
const QUICK_THREADS: usize = 2;

pub(super) enum Event {
    Progress { done: usize, total: usize },
    Done(Result<Vec<u8>, Problem>),
}

/// What becomes of a request. Dropping it stops the work.
pub(super) struct Ticket {
    pub(super) events: UnboundedReceiver<Event>,
}

impl Client for UnboundedSender<Event> {
    fn has_gone(&self) -> bool {
        self.is_closed()
    }

    fn tell_progress(&self, done: usize, total: usize) {
        let _ = self.send(Event::Progress { done, total });
    }
}

struct Job {
    endpoint: Endpoint,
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
    pub(super) fn start(knowledge: Knowledge, jobs: usize) -> io::Result<Self> {
        let knowledge = Arc::new(knowledge);
        Ok(Self { quick: lane(&knowledge, QUICK_THREADS)?, searching: lane(&knowledge, jobs)? })
    }

    pub(super) fn submit(&self, endpoint: Endpoint, body: Bytes, place: OwnedSemaphorePermit) -> Ticket {
        let (client, events) = unbounded_channel();
        let lane = if endpoint.searches() { &self.searching } else { &self.quick };
        // A job that finds no worker is dropped, which ends its events.
        let _ = lane.send(Job { endpoint, body, client, place });
        Ticket { events }
    }
}

fn lane(knowledge: &Arc<Knowledge>, threads: usize) -> io::Result<Sender<Job>> {
    let (sender, jobs) = mpsc::channel();
    let jobs = Arc::new(Mutex::new(jobs));
    for _ in 0..threads {
        let (knowledge, jobs) = (knowledge.clone(), jobs.clone());
        thread::Builder::new().stack_size(STACK_BYTES).spawn(move || work(&knowledge, &jobs))?;
    }
    Ok(sender)
}

fn work(knowledge: &Knowledge, jobs: &Mutex<Receiver<Job>>) {
    let mut worker = Worker::new(knowledge);
    let next = || jobs.lock().ok()?.recv().ok();
    while let Some(Job { endpoint, body, client, place }) = next() {
        if client.has_gone() {
            continue;
        }
        let answer = AssertUnwindSafe(|| worker.answer(endpoint, &body, Arc::new(client.clone())));
        let answer = panic::catch_unwind(answer).unwrap_or_else(|_| {
            worker = Worker::new(knowledge);
            Err(Problem::Bug)
        });
        // The client may ask again as soon as it has the answer.
        drop(place);
        let _ = client.send(Event::Done(answer));
    }
}
