//! Reads tablebase files while holding few of them open.
//!
//! The prober keeps each table open for good. A full set has 290 files, and a process may be allowed only 256.

use std::collections::VecDeque;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use shakmaty_syzygy::filesystem::{Filesystem, OsFilesystem, RandomAccessFile, ReadHint};

/// More than one probe needs, with the tables that its captures and promotions lead to.
const MOST_OPEN: usize = 16;

type OpenFile = (Arc<Path>, Arc<dyn RandomAccessFile>);

/// The files that are open, the latest first.
#[derive(Clone, Default)]
pub(super) struct TableFiles(Arc<Mutex<VecDeque<OpenFile>>>);

/// A table that is opened again whenever it has been closed to make room.
struct TableFile {
    path: Arc<Path>,
    files: TableFiles,
}

impl TableFile {
    fn opened(&self) -> io::Result<Arc<dyn RandomAccessFile>> {
        let mut open = self.files.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, file)) = open.iter().find(|(path, _)| Arc::ptr_eq(path, &self.path)) {
            return Ok(file.clone());
        }
        open.truncate(MOST_OPEN - 1);
        let file: Arc<dyn RandomAccessFile> = OsFilesystem::new().open(&self.path)?.into();
        open.push_front((self.path.clone(), file.clone()));
        Ok(file)
    }
}

impl RandomAccessFile for TableFile {
    fn read_at(&self, buffer: &mut [u8], offset: u64, hint: ReadHint) -> io::Result<usize> {
        self.opened()?.read_at(buffer, offset, hint)
    }
}

impl Filesystem for TableFiles {
    fn regular_file_size(&self, path: &Path) -> io::Result<u64> {
        OsFilesystem::new().regular_file_size(path)
    }

    fn read_dir(&self, path: &Path) -> io::Result<Vec<PathBuf>> {
        OsFilesystem::new().read_dir(path)
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn RandomAccessFile>> {
        Ok(Box::new(TableFile { path: path.into(), files: self.clone() }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_file_stays_readable_though_few_are_open() {
        let (folder, files) = (tempfile::tempdir().unwrap(), TableFiles::default());
        let open = |number: u8| {
            let path = folder.path().join(number.to_string());
            std::fs::write(&path, [number]).unwrap();
            (number, files.open(&path).unwrap())
        };
        let tables: Vec<_> = (0..50).map(open).collect();
        for (number, table) in tables.iter().chain(&tables) {
            assert_eq!(table.read_u8_at(0, ReadHint::Data).unwrap(), *number);
        }
        assert_eq!(files.0.lock().unwrap().len(), MOST_OPEN);
    }
}
