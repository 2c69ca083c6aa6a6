//! The flags that name a book, tablebases and a memory file.

use std::path::PathBuf;

use super::failure::Failure;
use crate::recall::{Book, Memory, Recall, Tablebase};

#[derive(Clone, Debug, Default, clap::Args)]
pub(super) struct RecallArgs {
    /// Play from a Polyglot opening book, where it has the position
    #[arg(long, value_name = "FILE")]
    pub(super) book: Option<PathBuf>,
    /// Look endings up in a folder of Syzygy tablebases
    #[arg(long, value_name = "DIR")]
    pub(super) syzygy: Option<PathBuf>,
    /// Remember the moves of hard positions in FILE, and try them first in later runs
    #[arg(long, value_name = "FILE")]
    pub(super) memory: Option<PathBuf>,
}

impl RecallArgs {
    pub(super) fn open(&self) -> Result<Recall, Failure> {
        let mut recall = Recall::default();
        if let Some(path) = &self.book {
            recall = recall.book(Book::open(path).map_err(Failure::unusable)?);
        }
        if let Some(folder) = &self.syzygy {
            recall = recall.tablebase(Tablebase::open(folder).map_err(Failure::unusable)?);
        }
        if let Some(path) = &self.memory {
            recall = recall.memory(Memory::open(path).map_err(Failure::unusable)?);
        }
        Ok(recall)
    }
}
