//! The threads that answer calls of the API for `serve` and `mcp`, in the order of their arrival.

use std::num::NonZeroUsize;
use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use tokio::sync::OwnedSemaphorePermit;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

use super::batch::STACK_BYTES;
use super::engine::CriticArgs;
use super::failure::Failure;
use super::knowledge::{PatternArgs, parse_time};
use crate::api::{Api, Call, Limits, Problem, Watch};

/// The threads for requests that make no search. With these, the board answers while every other is busy.
const QUICK_THREADS: usize = 2;
/// Even on one core, a question need not wait for a whole review.
const LEAST_USUAL_JOBS: usize = 2;

#[derive(Debug, clap::Args)]
pub(super) struct WorkerArgs {
    /// How many requests to reason about at once [default: one for each core, and at least two]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// The most nodes that a request may ask for
    #[arg(long, value_name = "N", default_value_t = Limits::default().nodes)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    max_nodes: u64,
    /// The most time that a request is worked on
    #[arg(long, value_name = "TIME", default_value = "30s", value_parser = parse_time)]
    max_time: Duration,
    #[command(flatten)]
    critic: CriticArgs,
    #[command(flatten)]
    patterns: PatternArgs,
}

impl WorkerArgs {
    pub(super) fn start(&self) -> Result<Workers, Failure> {
        let limits = Limits { nodes: self.max_nodes, time: self.max_time };
        let api = self.critic.api(&self.patterns)?.with_limits(limits);
        let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let jobs = self.jobs.map_or(cores.max(LEAST_USUAL_JOBS), NonZeroUsize::get);
        Ok(Workers { quick: lane(&api, QUICK_THREADS)?, searching: lane(&api, jobs)?, status: api.status() })
    }
}

pub(super) enum Event {
    Progress { done: usize, total: usize },
    Done(Result<String, Unanswered>),
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Unanswered {
    #[error("{0}, or raise the server's --max-time")]
    TimeUp(Problem),
    #[error(transparent)]
    Refused(Problem),
    #[error("wherefore failed on this request, which is a bug; please report it with the request")]
    Bug,
}

impl From<Problem> for Unanswered {
    fn from(problem: Problem) -> Self {
        if matches!(problem, Problem::TimeUp(_)) { Self::TimeUp(problem) } else { Self::Refused(problem) }
    }
}

/// What becomes of a request. Dropping it stops the work.
pub(super) struct Ticket(UnboundedReceiver<Event>);

impl Ticket {
    /// The last is [`Event::Done`].
    pub(super) async fn next(&mut self) -> Event {
        self.0.recv().await.unwrap_or(Event::Done(Err(Unanswered::Bug)))
    }
}

struct Job {
    call: Call,
    body: Vec<u8>,
    client: UnboundedSender<Event>,
    place: Option<OwnedSemaphorePermit>,
}

pub(super) struct Workers {
    quick: Sender<Job>,
    searching: Sender<Job>,
    pub(super) status: crate::api::Status,
}

impl Workers {
    /// `place` is held until the work has really ended.
    pub(super) fn submit(&self, call: Call, body: Vec<u8>, place: Option<OwnedSemaphorePermit>) -> Ticket {
        let (client, events) = unbounded_channel();
        let lane = if call.searches() { &self.searching } else { &self.quick };
        // A job that finds no worker is dropped, which ends its events.
        let _ = lane.send(Job { call, body, client, place });
        Ticket(events)
    }
}

fn lane(api: &Api, threads: usize) -> Result<Sender<Job>, Failure> {
    let (sender, jobs) = mpsc::channel();
    let jobs = Arc::new(Mutex::new(jobs));
    for _ in 0..threads {
        let (api, jobs) = (api.clone(), jobs.clone());
        let thread = thread::Builder::new().stack_size(STACK_BYTES);
        thread.spawn(move || work(api, &jobs)).map_err(Failure::Spawn)?;
    }
    Ok(sender)
}

fn watch(client: &UnboundedSender<Event>) -> Watch {
    let (heard, told) = (client.clone(), client.clone());
    let tell = move |done, total| drop(told.send(Event::Progress { done, total }));
    Watch::default().interrupt(move || heard.is_closed()).progress(tell)
}

fn work(mut api: Api, jobs: &Mutex<Receiver<Job>>) {
    let next = || jobs.lock().ok()?.recv().ok();
    while let Some(Job { call, body, client, place }) = next() {
        if client.is_closed() {
            continue;
        }
        let answer = AssertUnwindSafe(|| Ok(api.answer(call, &body, &watch(&client))?));
        let answer = panic::catch_unwind(answer).unwrap_or_else(|_| {
            // A clone leaves the reasoner behind, which may be in disorder.
            api = api.clone();
            Err(Unanswered::Bug)
        });
        // The client may ask again as soon as it has the answer.
        drop(place);
        let _ = client.send(Event::Done(answer));
    }
}
