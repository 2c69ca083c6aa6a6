//! Which records of the input a run takes.

use std::collections::VecDeque;
use std::str::FromStr;

use super::inputs::Records;
use crate::input::{InputError, Raw};

/// The flags that choose records. They count all inputs as one, refused records included.
#[derive(Clone, Copy, Debug, Default, clap::Args)]
pub(crate) struct Selection {
    /// Leave out the first N records, as when resuming an interrupted run
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true)]
    pub(super) skip: u64,
    /// Stop N records after those skipped
    #[arg(long, value_name = "N")]
    pub(super) first: Option<u64>,
    /// Take only every Nth record, starting with the Kth; 1/N to N/N together make one run
    #[arg(long, value_name = "K/N")]
    pub(super) shard: Option<Shard>,
}

impl Selection {
    /// The index after the last record wanted.
    pub(super) fn end(self) -> Option<u64> {
        self.first.map(|first| self.skip.saturating_add(first))
    }

    fn takes(self, index: u64) -> bool {
        index >= self.skip && self.shard.is_none_or(|shard| index % shard.count == shard.number - 1)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Shard {
    number: u64,
    count: u64,
}

#[derive(Debug, thiserror::Error)]
#[error("write K/N with K from 1 to N, such as 2/8")]
pub(super) struct ShardError;

impl FromStr for Shard {
    type Err = ShardError;

    fn from_str(text: &str) -> Result<Self, ShardError> {
        match text.split_once('/').map(|(number, count)| (number.parse(), count.parse())) {
            Some((Ok(number), Ok(count))) if (1..=count).contains(&number) => Ok(Self { number, count }),
            _ => Err(ShardError),
        }
    }
}

/// A record to work on, and its index in the whole input.
pub(super) struct Task {
    pub(super) index: u64,
    pub(super) raw: Raw,
}

/// Tells which records count at all. It comes before the [`Selection`].
pub(crate) type Sieve = Box<dyn FnMut(&Raw) -> bool + Send>;

/// The chosen records. An input error ends them, and is kept.
pub(super) struct Tasks {
    records: Records,
    selection: Selection,
    pub(super) sieve: Option<Sieve>,
    /// Read, and not yet handed out.
    ahead: VecDeque<Task>,
    /// How many records have been read, taken or not.
    pub(super) seen: u64,
    pub(super) error: Option<InputError>,
}

impl Tasks {
    pub(super) fn new(records: Records, selection: Selection) -> Self {
        Self { records, selection, sieve: None, ahead: VecDeque::new(), seen: 0, error: None }
    }

    /// Reads ahead to see whether there is exactly one.
    pub(super) fn is_single(&mut self) -> bool {
        self.ahead = self.by_ref().take(2).collect();
        self.ahead.len() == 1
    }

    fn read(&mut self) -> Option<Task> {
        while self.error.is_none() && self.selection.end().is_none_or(|end| self.seen < end) {
            let raw = self.records.next()?.map_err(|error| self.error = Some(error)).ok()?;
            if self.sieve.as_mut().is_some_and(|keeps| !keeps(&raw)) {
                continue;
            }
            let index = self.seen;
            self.seen += 1;
            if self.selection.takes(index) {
                return Some(Task { index, raw });
            }
        }
        None
    }
}

impl Iterator for Tasks {
    type Item = Task;

    fn next(&mut self) -> Option<Task> {
        self.ahead.pop_front().or_else(|| self.read())
    }
}
