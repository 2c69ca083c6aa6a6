//! The flags that name a book, tablebases and a memory file.

use std::path::PathBuf;
use std::{env, fs};

use super::failure::Failure;
use crate::recall::{Book, Memory, Recall, Tablebase};

#[derive(Clone, Debug, Default, clap::Args)]
pub(super) struct RecallArgs {
    /// Play from a Polyglot opening book, where it has the position
    #[arg(long, value_name = "FILE")]
    pub(super) book: Option<PathBuf>,
    #[command(flatten)]
    pub(super) tables: TablebaseArgs,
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
        recall = self.tables.add_to(recall)?;
        if let Some(path) = &self.memory {
            let memory = Memory::open(path).map_err(Failure::unusable)?;
            memory.ensure_writable().map_err(Failure::unusable)?;
            recall = recall.memory(memory);
        }
        Ok(recall)
    }

    /// Every file that these flags make a run read or write.
    pub(super) fn files(&self) -> Vec<PathBuf> {
        let memory = self.memory.iter().flat_map(|path| Memory::files(path));
        self.book.iter().cloned().chain(memory).chain(self.tables.files()).collect()
    }
}

#[derive(Clone, Debug, Default, clap::Args)]
pub(super) struct TablebaseArgs {
    /// Look endings up in a folder of Syzygy tablebases; may repeat, or list folders as PATH does
    #[arg(long, value_name = "DIR")]
    pub(super) syzygy: Vec<PathBuf>,
}

impl TablebaseArgs {
    pub(super) fn add_to(&self, recall: Recall) -> Result<Recall, Failure> {
        if self.syzygy.is_empty() {
            return Ok(recall);
        }
        Ok(recall.tablebase(Tablebase::open_all(self.table_folders()).map_err(Failure::unusable)?))
    }

    pub(super) fn files(&self) -> Vec<PathBuf> {
        let entries = self.table_folders().flat_map(fs::read_dir).flatten().flatten();
        entries.map(|entry| entry.path()).filter(|path| Tablebase::is_table(path)).collect()
    }

    fn table_folders(&self) -> impl Iterator<Item = PathBuf> {
        // A folder's own name may hold the separator.
        let split = |list: &PathBuf| match list.is_dir() || list.as_os_str().is_empty() {
            true => vec![list.clone()],
            false => env::split_paths(list).filter(|folder| !folder.as_os_str().is_empty()).collect(),
        };
        self.syzygy.iter().flat_map(split)
    }
}
