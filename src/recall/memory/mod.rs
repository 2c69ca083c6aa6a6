//! Mementos: the best moves of positions that were dear to solve, kept between runs.
//!
//! A run reads a [`Memory`], gathers [`Mementos`], and saves those at its end. A memento only says
//! what to try first.

mod file;
mod slots;
mod symmetry;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};

use shakmaty::{Chess, Move, Position as _};

pub use self::file::MemoryError;
use self::file::Trouble;
use self::slots::{Memento, Slots};
use self::symmetry::Symmetry;
use crate::recall::packed_move::PackedMove;

/// The fewest expanded nodes that make a move worth remembering.
const LEAST_EFFORT: u64 = 1 << 4;
/// The length of a histogram's longest bar.
const BAR_WIDTH: usize = 40;
/// The slots of a new file, which fill 48 MiB.
const DEFAULT_SLOTS: usize = 4 << 20;

/// A memory file as it stood when opened. It may be shared between threads.
#[derive(Debug)]
pub struct Memory {
    pub(super) path: PathBuf,
    slots: Slots,
}

impl Memory {
    /// A file that does not exist yet is an empty memory.
    ///
    /// # Errors
    /// When the file cannot be read, or is not an intact memory file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, MemoryError> {
        let path = path.as_ref();
        let slots = file::read(path).map_err(|trouble| MemoryError { path: path.into(), trouble })?;
        Ok(Self { path: path.into(), slots: slots.unwrap_or_else(|| Slots::free(0)) })
    }

    /// Tells at the start of a run what would otherwise show only when it is saved.
    ///
    /// # Errors
    /// When the file or its folder cannot be written.
    pub fn ensure_writable(&self) -> Result<(), MemoryError> {
        file::rehearse(&self.path)
            .map_err(|cause| MemoryError { path: self.path.clone(), trouble: Trouble::Unwritable(cause) })
    }

    /// A memory file, and those that saving it writes.
    pub(crate) fn files(path: &Path) -> [PathBuf; 3] {
        ["", file::LOCK_SUFFIX, file::DRAFT_SUFFIX].map(|suffix| file::beside(&file::followed(path), suffix))
    }

    /// The move remembered for this position or a mirror image of it, if that is legal here.
    pub(crate) fn recall(&self, chess: &Chess) -> Option<Move> {
        let (key, symmetry) = Symmetry::canonical(chess);
        self.slots.find(key)?.best.map_squares(|square| symmetry.square(square)).legal_in(chess)
    }
}

/// What a run has learnt and not yet saved.
#[derive(Clone, Debug, Default)]
pub(crate) struct Mementos(Vec<Memento>);

impl Mementos {
    /// Notes the best move of a position, unless it cost too few expanded nodes to matter.
    pub(crate) fn note(&mut self, chess: &Chess, best: Move, effort: u64) {
        if effort < LEAST_EFFORT {
            return;
        }
        let (key, symmetry) = Symmetry::canonical(chess);
        let ply = 2 * u64::from(chess.fullmoves().get() - 1) + u64::from(chess.turn().is_black());
        self.0.push(Memento {
            key,
            best: PackedMove::new(best).map_squares(|square| symmetry.square(square)),
            level: effort.ilog2() as u8,
            depth: ply.max(1).ilog2() as u8,
        });
    }

    /// Merges these into the file as it stands now, whatever others have saved since it was opened.
    ///
    /// The order in which they were noted makes no difference to the file.
    pub(crate) fn save(self, path: &Path) -> Result<(), MemoryError> {
        self.save_sized(path, DEFAULT_SLOTS)
    }

    fn save_sized(mut self, path: &Path, new_slots: usize) -> Result<(), MemoryError> {
        if self.0.is_empty() && path.exists() {
            return Ok(());
        }
        // A newcomer always gets a slot, so the most valuable go in last.
        self.0.sort_unstable_by_key(|&memento| (memento.worth(), memento));
        file::update(path, new_slots, |slots| self.0.into_iter().for_each(|memento| slots.insert(memento)))
            .map_err(|trouble| MemoryError { path: path.into(), trouble })
    }
}

/// How full a memory file is, and with what. It displays as histograms.
#[derive(Debug, Default, serde::Serialize)]
pub struct Statistics {
    pub(crate) format: u32,
    pub(crate) free: usize,
    pub(crate) taken: usize,
    /// The number of mementos at each Level that has any.
    pub(crate) levels: BTreeMap<u8, usize>,
    /// The number of mementos at each Depth that has any.
    pub(crate) depths: BTreeMap<u8, usize>,
}

impl Statistics {
    /// Counts the mementos in a file.
    ///
    /// # Errors
    /// As for [`Memory::open`], and for a missing file: that is more likely a slip of the pen than an empty memory.
    pub fn of(path: impl AsRef<Path>) -> Result<Self, MemoryError> {
        let path = path.as_ref();
        let slots = file::read(path)
            .and_then(|slots| slots.ok_or(Trouble::Absent))
            .map_err(|trouble| MemoryError { path: path.into(), trouble })?;
        let mut statistics = Self { format: file::FORMAT, ..Self::default() };
        for memento in slots.mementos() {
            statistics.taken += 1;
            *statistics.levels.entry(memento.level).or_default() += 1;
            *statistics.depths.entry(memento.depth).or_default() += 1;
        }
        Ok(Self { free: slots.0.len() - statistics.taken, ..statistics })
    }
}

impl fmt::Display for Statistics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { format, free, taken, levels, depths } = self;
        writeln!(f, "format {format}, {} entries: {taken} taken, {free} free", free + taken)?;
        for (title, counts) in
            [("Level (log2 of the expanded nodes)", levels), ("Depth (log2 of the ply in the game)", depths)]
        {
            let Some(&most) = counts.values().max() else { continue };
            writeln!(f, "\n{title}")?;
            for (value, count) in counts {
                writeln!(f, "{value:>5} {count:>8}  {}", "#".repeat((count * BAR_WIDTH).div_ceil(most)))?;
            }
        }
        Ok(())
    }
}
