//! Runs a command over every record of its inputs, on every core, with the results in input order.
//!
//! A command calls [`Batch::open`], then [`Batch::write`] for any header, [`Batch::run`], and [`Batch::finish`].

mod inputs;
mod ordered;
mod pipe;
mod selection;
#[cfg(test)]
mod tests;

use std::any::Any;
use std::ffi::OsString;
use std::io::{self, IsTerminal as _};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use super::failure::{Failure, Severity, Status};
use super::interrupts;
use super::output::Output;
use crate::input::{Item, Refusal};
pub(super) use inputs::{Input, Records};
use ordered::Results;
pub(super) use ordered::STACK_BYTES;
pub(super) use pipe::Pipe;
pub(super) use selection::Sieve;
use selection::{Selection, Task, Tasks};

/// Inputs up to this size are counted first, so that the progress bar has an end.
const COUNTED_BYTES: u64 = 32 << 20;
/// Results are passed on at least this often while they keep coming.
const FLUSH_INTERVAL: Duration = Duration::from_millis(50);

/// The arguments that every command over many records shares.
#[derive(Clone, Debug, clap::Args)]
pub(crate) struct BatchArgs {
    /// A FEN, a file (EPD, FEN list, Lichess puzzle CSV or PGN; plain or .zst), or - for standard input
    #[arg(value_name = "INPUT")]
    inputs: Vec<OsString>,
    /// Records to work on at once [default: all cores]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Write the results to FILE, which is replaced only when they are complete
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    selection: Selection,
}

impl BatchArgs {
    /// Every record of one file.
    pub(crate) fn of_file(file: &std::path::Path, jobs: Option<NonZeroUsize>) -> Self {
        Self { inputs: vec![file.into()], jobs, output: None, selection: Selection::default() }
    }

    /// For work that takes several threads a record: unless `--jobs` is given, the cores are divided among them.
    pub(crate) fn with_threads(&self, threads: u16) -> Self {
        let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let jobs = NonZeroUsize::new(cores / usize::from(threads)).unwrap_or(NonZeroUsize::MIN);
        Self { jobs: self.jobs.or(Some(jobs)), ..self.clone() }
    }
}

/// One run over the inputs.
pub(crate) struct Batch {
    inputs: Vec<Input>,
    selection: Selection,
    tasks: Tasks,
    is_single: bool,
    jobs: usize,
    output: Output,
    status: Status,
    interrupted: Arc<AtomicBool>,
    /// Why the run ended early, if what it wrote is still good.
    cut_short: Option<Failure>,
}

impl Batch {
    /// `also_read` is every other file that the run reads, such as its pattern files. The output may be none of them.
    pub(crate) fn open(args: &BatchArgs, also_read: Vec<PathBuf>) -> Result<Self, Failure> {
        Self::open_sifted(args, also_read, None)
    }

    /// The same, as if the inputs had only the records that a sieve keeps.
    pub(crate) fn open_sifted(
        args: &BatchArgs,
        also_read: Vec<PathBuf>,
        sieve: Option<Sieve>,
    ) -> Result<Self, Failure> {
        let mut inputs: Vec<_> =
            args.inputs.iter().map(|input| Input::from_argument(input)).collect::<Result<_, _>>()?;
        if inputs.is_empty() {
            if io::stdin().is_terminal() {
                return Err(Failure::NoInput);
            }
            inputs.push(Input::Stdin);
        }
        let read: Vec<_> = inputs.iter().cloned().chain(also_read.into_iter().map(Input::File)).collect();
        let output = Output::open(args.output.as_deref(), &read)?;
        let interrupted = Arc::<AtomicBool>::default();
        let mut tasks = Tasks::new(Records::new(&inputs).until(interrupted.clone()), args.selection);
        tasks.sieve = sieve;
        Ok(Self {
            output,
            is_single: !inputs.iter().any(Input::is_stream) && tasks.is_single(),
            tasks,
            inputs,
            selection: args.selection,
            jobs: args
                .jobs
                .or_else(|| std::thread::available_parallelism().ok())
                .map_or(1, NonZeroUsize::get),
            status: Status::Success,
            interrupted,
            cut_short: None,
        })
    }

    /// Whether the run has just one record. A pipe never has: its first result cannot wait to find out.
    pub(crate) fn is_single(&self) -> bool {
        self.is_single
    }

    /// Writes a header before the run, or a footer after it.
    pub(crate) fn write(&mut self, bytes: &[u8]) -> Result<(), Failure> {
        self.output.write(bytes)
    }

    /// Works through the records, as `Record`s, `Game`s or `Entry`s.
    ///
    /// Each thread makes its own state with `new_state`. `work` renders one record's result, on any thread.
    /// `tally` gets what it returned, in input order, and may still change the bytes before they are written.
    /// Refusals and warnings are reported on standard error here, so `work` need only render them.
    pub(crate) fn run<I: Item, S, T: Send + 'static>(
        &mut self,
        new_state: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, Result<I, Refusal>, &mut Vec<u8>) -> T + Sync,
        mut tally: impl FnMut(T, &mut Vec<u8>),
    ) -> Result<(), Failure> {
        let new_worker = || -> Worker<'_> {
            let (mut state, work) = (new_state(), &work);
            Box::new(move |task| Done::new(task, |item, bytes| Box::new(work(&mut state, item, bytes))))
        };
        self.run_untyped(&new_worker, &mut |value, bytes| {
            tally(*value.downcast().expect("`work` gave it"), bytes)
        })
    }

    /// This is not generic, since a copy of its threads and channels for each command would slow the build by a tenth.
    fn run_untyped<'w>(
        &mut self,
        new_worker: &(dyn Fn() -> Worker<'w> + Sync),
        tally: &mut dyn FnMut(Value, &mut Vec<u8>),
    ) -> Result<(), Failure> {
        let single = self.is_single;
        if !single {
            self.catch_interrupts();
        }
        let mut writer = Writer {
            progress: if single { None } else { self.progress_bar() },
            output: &mut self.output,
            tally,
            status: &mut self.status,
            interrupted: &self.interrupted,
            resume_at: self.selection.skip,
            flushed: Instant::now(),
        };
        let tasks = self.tasks.by_ref().take_while(|_| !self.interrupted.load(Ordering::Relaxed));
        let jobs = if single { 1 } else { self.jobs };
        let written = ordered::map(jobs, tasks, new_worker, |results| writer.write_all(&results));
        writer.progress.take().inspect(|bar| bar.finish_and_clear());
        written.and_then(|()| writer.flush())?;
        let skip = writer.resume_at;
        self.cut_short = if self.interrupted.load(Ordering::Relaxed) {
            Some(Failure::Interrupted { skip, first: self.selection.end().map(|end| end - skip) })
        } else {
            self.tasks.error.take().map(Failure::Input)
        };
        match self.cut_short.take_if(|_| self.tasks.seen == 0) {
            Some(failure) => return Err(failure),
            None if self.tasks.seen == 0 && self.selection.first != Some(0) => {
                let which = if self.tasks.sieve.is_some() { " with that --theme and --rating" } else { "" };
                Severity::Warning.print(format_args!("the input has no records{which}"))
            }
            None => {}
        }
        Ok(())
    }

    /// Completes the output, or sets it aside if Ctrl-C or a damaged input ended the run early.
    pub(crate) fn finish(self) -> Result<Status, Failure> {
        match self.cut_short {
            None => self.output.commit().map(|()| self.status),
            Some(failure) => self.output.set_aside().and(Err(failure)),
        }
    }

    /// A signal ends the run after the records in hand.
    fn catch_interrupts(&self) {
        let is_typed =
            io::stdin().is_terminal() && self.inputs.iter().any(|input| matches!(input, Input::Stdin));
        if !is_typed {
            interrupts::catch(&self.interrupted);
        }
    }

    fn progress_bar(&self) -> Option<ProgressBar> {
        if !io::stderr().is_terminal() {
            return None;
        }
        let stored_bytes: Option<u64> = self.inputs.iter().map(Input::stored_bytes).sum();
        let (bar, template) =
            if stored_bytes.is_some_and(|bytes| bytes <= COUNTED_BYTES) && self.tasks.sieve.is_none() {
                let count = Tasks::new(Records::new(&self.inputs), self.selection).count();
                (ProgressBar::new(count as u64), "{bar:30} {human_pos}/{human_len}, {eta} left")
            } else {
                (ProgressBar::no_length(), "{spinner} {human_pos} records in {elapsed}")
            };
        Some(bar.with_style(ProgressStyle::with_template(template).ok()?))
    }
}

/// What a command's work gives to its tally.
type Value = Box<dyn Any + Send>;
type Worker<'w> = Box<dyn FnMut(Task) -> Done + 'w>;

/// What working on one record gave.
struct Done {
    index: u64,
    bytes: Vec<u8>,
    value: Value,
    messages: Vec<(Severity, String)>,
}

impl Done {
    fn new<I: Item>(task: Task, work: impl FnOnce(Result<I, Refusal>, &mut Vec<u8>) -> Value) -> Self {
        let item = I::parse(task.raw);
        let messages = match &item {
            Ok(item) => {
                let placed = |warning| (Severity::Warning, format!("{}: {warning}", item.origin()));
                item.warnings().iter().map(placed).collect()
            }
            Err(refusal) => vec![(Severity::Error, refusal.to_string())],
        };
        let mut bytes = Vec::new();
        let value = work(item, &mut bytes);
        Self { index: task.index, bytes, value, messages }
    }
}

/// Takes the results in input order.
struct Writer<'b> {
    output: &'b mut Output,
    tally: &'b mut dyn FnMut(Value, &mut Vec<u8>),
    status: &'b mut Status,
    interrupted: &'b AtomicBool,
    progress: Option<ProgressBar>,
    /// The index after the last record written.
    resume_at: u64,
    flushed: Instant,
}

impl Writer<'_> {
    fn write_all(&mut self, results: &Results<Done>) -> Result<(), Failure> {
        while let Some(done) = results.next(|| self.flush())? {
            // Ctrl-C also ends whatever feeds our pipe, so a record read after it may be cut short.
            if self.interrupted.load(Ordering::Relaxed) {
                break;
            }
            self.write(done)?;
        }
        Ok(())
    }

    fn write(&mut self, mut done: Done) -> Result<(), Failure> {
        for (severity, message) in &done.messages {
            if *severity == Severity::Error {
                *self.status = Status::Faults;
            }
            self.flush()?;
            without_bar(self.progress.as_ref(), || severity.print(message));
        }
        (self.tally)(done.value, &mut done.bytes);
        if self.output.is_terminal() && !done.bytes.is_empty() {
            without_bar(self.progress.as_ref(), || {
                self.output.write(&done.bytes).and_then(|()| self.output.flush())
            })?;
        } else {
            self.output.write(&done.bytes)?;
        }
        self.resume_at = done.index + 1;
        self.progress.as_ref().inspect(|bar| bar.inc(1));
        if self.flushed.elapsed() >= FLUSH_INTERVAL {
            self.flush()?;
        }
        Ok(())
    }

    fn flush(&mut self) -> Result<(), Failure> {
        self.flushed = Instant::now();
        self.output.flush()
    }
}

fn without_bar<R>(progress: Option<&ProgressBar>, print: impl FnOnce() -> R) -> R {
    match progress {
        Some(bar) => bar.suspend(print),
        None => print(),
    }
}
