//! The flags that name a book, tablebases and a memory file, and what those add to the reasoner.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use shakmaty::Position as _;

use super::failure::Failure;
use crate::reasoner::Advisor;
use crate::recall::book::Book;
use crate::recall::memory::{Mementos, Memory, MemoryError};
use crate::recall::tablebase::{Tablebase, TablebaseError, Wdl};
use crate::search::FIFTY_MOVES;
use crate::{Analysis, Claim, Options, Outcome, Position, RunawayRule};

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

/// The opened files. Threads may share them.
#[derive(Default)]
pub(super) struct Recall {
    book: Option<Book>,
    tablebase: Option<Tablebase>,
    memory: Option<(PathBuf, Arc<Memory>)>,
    learnt: Mutex<Mementos>,
}

impl RecallArgs {
    pub(super) fn open(&self) -> Result<Recall, Failure> {
        let remembered = |path: &PathBuf| Memory::open(path).map(|memory| (path.clone(), Arc::new(memory)));
        Ok(Recall {
            book: self.book.as_deref().map(Book::open).transpose().map_err(Failure::unusable)?,
            tablebase: self.syzygy.as_deref().map(Tablebase::open).transpose().map_err(Failure::unusable)?,
            memory: self.memory.as_ref().map(remembered).transpose().map_err(Failure::unusable)?,
            learnt: Mutex::default(),
        })
    }
}

/// Why a position that could be read has no analysis.
#[derive(Debug, thiserror::Error)]
pub(super) enum Unanswered {
    #[error(transparent)]
    Rule(#[from] RunawayRule),
    #[error(transparent)]
    Table(#[from] TablebaseError),
}

impl Recall {
    /// Looks a position up, or else reasons about it and learns from that.
    pub(super) fn answer(
        &self,
        position: &Position,
        options: &Options,
        reason: impl FnOnce() -> Result<Analysis, RunawayRule>,
    ) -> Result<Analysis, Unanswered> {
        let analysis = self.look_up(position, options)?.map_or_else(reason, Ok)?;
        self.learn(&analysis);
        Ok(analysis)
    }

    /// The book's move, or else the tablebases'. Neither speaks of mate, nor of a game that is over.
    pub(super) fn look_up(
        &self,
        position: &Position,
        options: &Options,
    ) -> Result<Option<Analysis>, TablebaseError> {
        let chess = position.chess();
        if options.mate_only || chess.halfmoves() >= FIFTY_MOVES || chess.is_insufficient_material() {
            return Ok(None);
        }
        let is_allowed = |play: &_| options.root_moves.is_empty() || options.root_moves.contains(play);
        if let Some(play) = self.book.as_ref().and_then(|book| book.best_move(chess)).filter(is_allowed) {
            return Ok(Some(Analysis::looked_up(chess, play, None)));
        }
        let answer = self.tablebase.as_ref().map_or(Ok(None), |tables| tables.probe(position))?;
        Ok(answer.filter(|answer| is_allowed(&answer.best)).map(|answer| {
            let result = match answer.result {
                Wdl::Win => Outcome::Win,
                Wdl::Draw => Outcome::Draw,
                Wdl::Loss => Outcome::Loss,
            };
            Analysis::looked_up(chess, answer.best, Some(Claim::Tablebase { result }))
        }))
    }

    /// The options, with the memory as their advisor.
    pub(super) fn advising(&self, mut options: Options) -> Options {
        if let Some(memory) = self.memory.as_ref().map(|(_, memory)| Arc::clone(memory)) {
            options.advisor = Some(Advisor(Arc::new(move |chess| memory.recall(chess))));
        }
        options
    }

    /// Keeps an analysis's mementos for [`Recall::save`]. They advise no position of this run.
    pub(super) fn learn(&self, analysis: &Analysis) {
        for (chess, best, effort) in &analysis.mementos {
            self.learnt.lock().unwrap_or_else(PoisonError::into_inner).note(chess, *best, *effort);
        }
    }

    pub(super) fn save(&mut self) -> Result<(), MemoryError> {
        let learnt = std::mem::take(self.learnt.get_mut().unwrap_or_else(PoisonError::into_inner));
        self.memory.as_ref().map_or(Ok(()), |(path, _)| learnt.save(path))
    }
}
