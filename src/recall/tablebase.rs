//! Syzygy tablebases at the root.
//!
//! The tables know nothing of castling rights, the clock or the game's past. So each move is judged
//! here with those in mind, and there is no answer where they leave the result in doubt.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Read as _};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use shakmaty::{Chess, Move, Position as _};
use shakmaty_syzygy::{AmbiguousWdl, Metric, ProbeError, Syzygy as _, SyzygyError, TableType};

use super::TablebaseError;
use super::table_files::TableFiles;
use crate::board::Position;
use crate::search::FIFTY_MOVES;
use crate::tree::Outcome;

/// The result with best play for the side to move, under the fifty-move rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Wdl {
    Loss,
    Draw,
    Win,
}

impl From<Wdl> for Outcome {
    fn from(result: Wdl) -> Self {
        match result {
            Wdl::Win => Self::Win,
            Wdl::Draw => Self::Draw,
            Wdl::Loss => Self::Loss,
        }
    }
}

/// A result, and a move that keeps it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ruling {
    pub(crate) best: Move,
    pub(crate) result: Wdl,
}

/// How good a move is: the greater, the better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    /// The move is sure of this much.
    at_least: Wdl,
    /// The sign of the result without the fifty-move rule: among draws, press where they can go wrong.
    pressure: i32,
    /// Plies to mate or to the next capture or pawn move, negated for the side that wants them few.
    pace: i32,
    at_most: Wdl,
}

impl Merit {
    const MATE: Self = Self { at_least: Wdl::Win, pressure: 1, pace: 0, at_most: Wdl::Win };
    const DRAW: Self = Self { at_least: Wdl::Draw, pressure: 0, pace: 0, at_most: Wdl::Draw };
    const UNKNOWN: Self = Self { at_least: Wdl::Loss, pressure: -1, pace: 0, at_most: Wdl::Win };
}

/// Syzygy tables, from one folder or several. It may be shared between threads.
#[derive(Debug)]
pub struct Tablebase {
    /// Where each table is, by the name of its file.
    paths: HashMap<PathBuf, PathBuf>,
    tables: shakmaty_syzygy::Tablebase<Chess>,
}

impl Tablebase {
    /// Checks the size and magic number of every table. Their contents are read when needed.
    ///
    /// # Errors
    /// When the folder cannot be read, holds no table, or holds a damaged one.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self, TablebaseError> {
        Self::open_all([folder])
    }

    /// The same for tables that are spread over folders, as the `.rtbw` and `.rtbz` files often are.
    ///
    /// # Errors
    /// When any folder cannot be read, holds no table, or holds a damaged one.
    pub fn open_all(folders: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Self, TablebaseError> {
        let mut tables = shakmaty_syzygy::Tablebase::with_filesystem(Arc::new(TableFiles::default()));
        let mut paths = HashMap::new();
        for folder in folders {
            let (folder, mut has_table) = (folder.as_ref(), false);
            let unreadable = |cause| TablebaseError::Unreadable { path: folder.into(), cause };
            for entry in fs::read_dir(folder).map_err(unreadable)? {
                let entry = entry.map_err(unreadable)?;
                if add_table(&mut tables, &entry.path()).map_err(|cause| read_error(entry.path(), cause))? {
                    paths.insert(entry.file_name().into(), entry.path());
                    has_table = true;
                }
            }
            if !has_table {
                return Err(TablebaseError::NoTables(folder.into()));
            }
        }
        Ok(Self { paths, tables })
    }

    /// Whether a file has the extension of a table.
    pub(crate) fn is_table(path: &Path) -> bool {
        kind(path).is_some()
    }

    /// The result, and the best move that keeps it among those allowed.
    /// None with too many men, with no such move, or when in doubt.
    pub(crate) fn probe(
        &self,
        position: &Position,
        is_allowed: impl Fn(&Move) -> bool,
    ) -> Result<Option<Ruling>, TablebaseError> {
        let chess = position.chess();
        if chess.board().occupied().count() > self.tables.max_pieces() {
            return Ok(None);
        }
        let past = || position.history().iter().chain([chess]);
        let seen_twice: Vec<&Chess> =
            past().filter(|&one| past().filter(|&other| other == one).count() > 1).collect();
        let mut judged = Vec::new();
        for candidate in chess.legal_moves() {
            judged.push((candidate, self.judge(chess, candidate, &seen_twice)?));
        }
        let best = judged.iter().filter(|(play, _)| is_allowed(play)).max_by_key(|(_, merit)| merit);
        Ok(best
            .filter(|(_, best)| judged.iter().all(|(_, other)| other.at_most <= best.at_least))
            .map(|&(best, merit)| Ruling { best, result: merit.at_least }))
    }

    /// The result for the side to move if the clock were at zero, where the tables have the position.
    pub(crate) fn result(&self, chess: &Chess) -> Option<Outcome> {
        let is_small = chess.board().occupied().count() <= self.tables.max_pieces();
        Some(match is_small.then(|| self.tables.probe_wdl_after_zeroing(chess))?.ok()? {
            shakmaty_syzygy::Wdl::Win => Outcome::Win,
            shakmaty_syzygy::Wdl::Loss => Outcome::Loss,
            _ => Outcome::Draw,
        })
    }

    fn judge(&self, chess: &Chess, candidate: Move, seen_twice: &[&Chess]) -> Result<Merit, TablebaseError> {
        let mut after = chess.clone();
        after.play_unchecked(candidate);
        if after.is_checkmate() {
            return Ok(Merit::MATE);
        }
        let out_of_time = after.halfmoves() >= FIFTY_MOVES;
        if out_of_time || after.is_game_over() || seen_twice.contains(&&after) {
            return Ok(Merit::DRAW);
        }
        let dtz = match self.tables.probe_dtz(&after) {
            Ok(dtz) => dtz,
            Err(error) => return self.explain(error).map_or(Ok(Merit::UNKNOWN), Err),
        };
        let result = -AmbiguousWdl::from_dtz_and_halfmoves(dtz, after.halfmoves());
        let (mut at_least, mut at_most) = match result {
            AmbiguousWdl::Win => (Wdl::Win, Wdl::Win),
            AmbiguousWdl::MaybeWin => (Wdl::Draw, Wdl::Win),
            AmbiguousWdl::MaybeLoss => (Wdl::Loss, Wdl::Draw),
            AmbiguousWdl::Loss => (Wdl::Loss, Wdl::Loss),
            _ => (Wdl::Draw, Wdl::Draw),
        };
        if !seen_twice.is_empty() && !candidate.is_zeroing() {
            // The way to the win may lead through a third repetition.
            (at_least, at_most) = (at_least.min(Wdl::Draw), at_most.max(Wdl::Draw));
        }
        let plies = if candidate.is_zeroing() { 1 } else { 1 + dtz.ignore_rounding().0.abs() };
        Ok(Merit { at_least, pressure: result.signum(), pace: -result.signum() * plies, at_most })
    }

    /// None where the position is merely outside what any table holds.
    fn explain(&self, error: SyzygyError) -> Option<TablebaseError> {
        let file = |material: String, metric| {
            let kind = if metric == Metric::Wdl { Chess::TBW } else { Chess::TBZ };
            let name = PathBuf::from(material).with_extension(kind.ext);
            self.paths.get(&name).cloned().unwrap_or(name)
        };
        match error {
            SyzygyError::Castling | SyzygyError::TooManyPieces => None,
            SyzygyError::MissingTable { metric, material } => {
                Some(TablebaseError::Missing(file(material.to_string(), metric)))
            }
            SyzygyError::ProbeFailed { metric, material, error } => {
                let path = file(material.to_string(), metric);
                Some(match *error {
                    ProbeError::Read { error } => read_error(path, error),
                    _ => TablebaseError::Damaged(path),
                })
            }
        }
    }
}

fn kind(path: &Path) -> Option<TableType> {
    let extension = path.extension().and_then(OsStr::to_str);
    [Chess::TBW, Chess::TBZ].into_iter().find(|kind| Some(kind.ext) == extension)
}

/// Adds a file. False if its name is not that of a table.
fn add_table(tables: &mut shakmaty_syzygy::Tablebase<Chess>, path: &Path) -> io::Result<bool> {
    let Some(kind) = kind(path) else { return Ok(false) };
    match tables.add_file(path) {
        Err(error) if error.kind() == io::ErrorKind::InvalidInput => return Ok(false),
        added => added?,
    }
    let mut magic = [0; 4];
    File::open(path)?.read_exact(&mut magic)?;
    if magic == kind.magic { Ok(true) } else { Err(io::ErrorKind::InvalidData.into()) }
}

fn read_error(path: PathBuf, cause: io::Error) -> TablebaseError {
    match cause.kind() {
        io::ErrorKind::InvalidData | io::ErrorKind::UnexpectedEof => TablebaseError::Damaged(path),
        _ => TablebaseError::Unreadable { path, cause },
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::testing::{game, san};

    fn shared_folder() -> PathBuf {
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data/syzygy")
    }

    fn probe(fen: &str, moves: &str) -> Option<(String, Wdl)> {
        let position = game(fen, moves);
        let answer = Tablebase::open(shared_folder()).unwrap().probe(&position, |_| true).unwrap()?;
        Some((san(position.chess(), answer.best), answer.result))
    }

    fn result(fen: &str) -> Option<Wdl> {
        probe(fen, "").map(|(_, result)| result)
    }

    #[test]
    fn a_missing_empty_or_damaged_folder_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        let open = |path: &Path| Tablebase::open(path).unwrap_err();
        assert!(matches!(open(&folder.path().join("absent")), TablebaseError::Unreadable { .. }));
        fs::write(folder.path().join("README.txt"), "tables").unwrap();
        assert!(matches!(open(folder.path()), TablebaseError::NoTables(_)));
        let table = folder.path().join("KQvK.rtbw");
        for bytes in [&Chess::TBW.magic[..], &[0; 80]] {
            fs::write(&table, bytes).unwrap();
            assert!(matches!(open(folder.path()), TablebaseError::Damaged(path) if path == table));
        }
    }

    #[test]
    fn a_probe_names_the_table_that_is_damaged_or_missing() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("KQvK.rtbw"), [&Chess::TBW.magic[..], &[0xff; 76]].concat()).unwrap();
        let tables = Tablebase::open(folder.path()).unwrap();
        let error = |fen| tables.probe(&game(fen, ""), |_| true).unwrap_err().to_string();
        assert!(error("8/8/8/3k4/8/8/8/KQ6 w - - 0 1").contains("KQvK.rtbw is damaged"));
        assert!(error("8/8/8/3k4/8/8/8/KR6 w - - 0 1").contains("KRvK.rtbw is missing"));
        assert_eq!(tables.probe(&Position::default(), |_| true).unwrap(), None);
    }

    #[test]
    #[ignore = "needs ../shared/data/syzygy"]
    fn castling_rights_count() {
        assert_eq!(probe("3k4/8/8/8/8/8/1r6/R3K3 w Q - 0 1", ""), Some(("O-O-O".into(), Wdl::Win)));
        assert_eq!(result("3k4/8/8/8/8/8/1r6/R3K3 w - - 0 1"), Some(Wdl::Draw));
        assert_eq!(result("3k4/8/8/8/8/8/1r6/R3K3 b Q - 0 1"), None);
    }

    #[test]
    #[ignore = "needs ../shared/data/syzygy"]
    fn the_clock_counts() {
        assert_eq!(result("8/8/8/3k4/8/8/8/KQ6 w - - 97 90"), Some(Wdl::Draw));
        assert_eq!(result("8/8/8/3k4/8/8/8/KQ6 w - - 0 90"), Some(Wdl::Win));
        assert_eq!(result("8/8/8/3k4/8/8/8/KQ6 b - - 0 90"), Some(Wdl::Loss));
        assert_eq!(probe("6k1/8/6K1/8/8/8/8/R7 w - - 99 90", ""), Some(("Ra8".into(), Wdl::Win)));
    }

    #[test]
    #[ignore = "needs ../shared/data/syzygy"]
    fn a_third_repetition_saves_a_lost_ending() {
        let found = probe("8/8/8/3k4/8/8/8/KQ6 w - - 0 1", "Qc1 Ke5 Qb1 Kd5 Qc1 Ke5 Qb1");
        assert_eq!(found, Some(("Kd5".into(), Wdl::Draw)));
    }

    #[test]
    #[ignore = "needs ../shared/data/syzygy"]
    fn best_moves_carry_a_win_through_to_mate() {
        let tables = Tablebase::open(shared_folder()).unwrap();
        for fen in ["8/8/8/3k4/8/8/8/KBN5 w - - 0 1", "4k3/8/4K3/4P3/8/8/8/8 w - - 0 1"] {
            let mut position = game(fen, "");
            while let Some(answer) = tables.probe(&position, |_| true).unwrap() {
                assert_eq!(answer.result, position.chess().turn().fold_wb(Wdl::Win, Wdl::Loss));
                position.play_unchecked(answer.best);
            }
            assert!(position.chess().is_checkmate(), "{position}");
        }
    }
}
