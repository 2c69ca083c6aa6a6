//! Answers that are looked up: the opening book, the tablebases, and mementos of earlier runs.
//!
//! ```
//! use wherefore::recall::{Book, Recall};
//! use wherefore::{Options, Patterns, Position, Reasoner, Source};
//!
//! // A book of one entry: the key of the starting position, e2e4, and a weight of 1.
//! let entry = 0x463b_9618_1691_fc9c_031c_0001_0000_0000_u128.to_be_bytes();
//! let recall = Recall::default().book(Book::new("e4.bin", entry.to_vec())?);
//!
//! let mut reasoner = Reasoner::new(&Patterns::built_in()).with_recall(&recall);
//! let analysis = reasoner.solve(&Position::default(), &Options::default())?;
//! let solution = analysis.solution().expect("a book move");
//! assert_eq!((solution.san(), solution.source()), ("e4".into(), Source::Book));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod book;
mod memory;
mod packed_move;
#[cfg(feature = "syzygy")]
mod table_files;
#[cfg(feature = "syzygy")]
mod tablebase;

use std::io;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use shakmaty::{Chess, Move, Position as _};

pub use self::book::{Book, BookError};
use self::memory::Mementos;
pub use self::memory::{Memory, MemoryError, Statistics};
#[cfg(feature = "syzygy")]
pub use self::tablebase::Tablebase;
use crate::board::Position;
use crate::search::{FIFTY_MOVES, SharedTables};
use crate::tree::Claim;

/// Why the tablebases cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TablebaseError {
    /// The system refused to read a file or the folder.
    #[error("cannot read the tablebases at {}: {cause}", path.display())]
    #[non_exhaustive]
    Unreadable {
        /// The file or the folder.
        path: PathBuf,
        /// The system's reason.
        cause: io::Error,
    },
    /// This folder has no table.
    #[error("{} holds no Syzygy tables; give the folder of the .rtbw and .rtbz files", .0.display())]
    NoTables(PathBuf),
    /// A position needs this table.
    #[error("the Syzygy table {} is missing; add it, or the folder that has it", .0.display())]
    Missing(PathBuf),
    /// This table is not intact.
    #[error("the Syzygy table {} is damaged; download it again", .0.display())]
    Damaged(PathBuf),
}

/// What a reasoner can look up. Cloning it is cheap, and the clones share everything, also between threads.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Recall {
    book: Option<Arc<Book>>,
    #[cfg(feature = "syzygy")]
    tablebase: Option<Arc<Tablebase>>,
    memory: Option<Arc<Memory>>,
    learnt: Arc<Mutex<Mementos>>,
}

impl Recall {
    /// Plays from a book, where it has the position.
    pub fn book(self, book: Book) -> Self {
        Self { book: Some(book.into()), ..self }
    }

    /// Looks endings up, where the book has no move.
    #[cfg(feature = "syzygy")]
    pub fn tablebase(self, tablebase: Tablebase) -> Self {
        Self { tablebase: Some(tablebase.into()), ..self }
    }

    /// Tries remembered moves first, and notes the moves of hard positions for [`save`](Self::save).
    pub fn memory(self, memory: Memory) -> Self {
        Self { memory: Some(memory.into()), learnt: Arc::default(), ..self }
    }

    /// Merges what has been learnt into the memory's file. It advises only those who open the file afterwards.
    ///
    /// # Errors
    /// When the file cannot be written. It is then as it was.
    pub fn save(&self) -> Result<(), MemoryError> {
        let learnt = std::mem::take(&mut *self.learnt());
        self.memory.as_ref().map_or(Ok(()), |memory| learnt.save(&memory.path))
    }

    /// The book's move, or else the tablebases' with their claim. It is one of `choices`, if there are any.
    pub(crate) fn look_up(
        &self,
        position: &Position,
        choices: &[Move],
    ) -> Result<Option<(Move, Option<Claim>)>, TablebaseError> {
        let chess = position.chess();
        if chess.halfmoves() >= FIFTY_MOVES || chess.is_insufficient_material() {
            return Ok(None);
        }
        let is_allowed = |play: &Move| choices.is_empty() || choices.contains(play);
        if let Some(play) = self.book.as_ref().and_then(|book| book.best_move(chess)).filter(is_allowed) {
            return Ok(Some((play, None)));
        }
        Ok(self.ask_tables(position, choices)?.map(|(play, claim)| (play, Some(claim))))
    }

    /// The tablebases' verdict, with a move that keeps it: one of `choices`, if there are any.
    #[cfg_attr(not(feature = "syzygy"), allow(unused_variables))]
    pub(crate) fn ask_tables(
        &self,
        position: &Position,
        choices: &[Move],
    ) -> Result<Option<(Move, Claim)>, TablebaseError> {
        #[cfg(feature = "syzygy")]
        if let Some(tables) = &self.tablebase
            && let Some(answer) =
                tables.probe(position, |play| choices.is_empty() || choices.contains(play))?
        {
            return Ok(Some((answer.best, Claim::Tablebase { result: answer.result.into() })));
        }
        Ok(None)
    }

    /// With a memory or tablebases, what names a legal move to try first. That is verified like any other.
    pub(crate) fn advisor(&self) -> Option<impl Fn(&Chess) -> Option<Move> + Send + Sync + use<>> {
        let recall = (self.learns() || self.results().is_some()).then(|| self.clone())?;
        Some(move |chess: &Chess| {
            let by_tables = || match recall.ask_tables(&Position::new(chess.clone()), &[]) {
                Ok(Some((play, _))) => Some(play),
                _ => None,
            };
            recall.memory.as_ref().and_then(|memory| memory.recall(chess)).or_else(by_tables)
        })
    }

    /// With tablebases, what tells the result for the side to move.
    pub(crate) fn results(&self) -> Option<SharedTables> {
        #[cfg(feature = "syzygy")]
        return self
            .tablebase
            .clone()
            .map(|tables| SharedTables(Arc::new(move |chess| tables.result(chess))));
        #[cfg(not(feature = "syzygy"))]
        None
    }

    pub(crate) fn learns(&self) -> bool {
        self.memory.is_some()
    }

    /// Notes positions of a proof, each with its move and the expansions that it took.
    pub(crate) fn learn(&self, efforts: &[(Chess, Move, u64)]) {
        let mut learnt = self.learnt();
        efforts.iter().for_each(|(chess, best, effort)| learnt.note(chess, *best, *effort));
    }

    fn learnt(&self) -> MutexGuard<'_, Mementos> {
        self.learnt.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
