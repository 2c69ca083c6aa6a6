//! The memory file: a 16-byte header, then the slots.
//!
//! The header is the magic number (8 bytes), the format (4) and the number of slots (4), little-endian.
//! A file is never changed in place. A writer takes a lock, reads the latest file, writes a new one
//! beside it and renames that over it. So readers need no lock, and a kill leaves the old or the new.

use std::fs::{self, File};
use std::io::{self, Read as _, Write as _};
use std::path::{Path, PathBuf};

use tempfile::{NamedTempFile, TempPath};

use super::slots::{ENTRY_BYTES, Slots};

const MAGIC: [u8; 8] = *b"WHFRMEMO";
pub(super) const FORMAT: u32 = 1;
const HEADER_BYTES: usize = 16;
pub(super) const DRAFT_SUFFIX: &str = ".saving";
pub(super) const LOCK_SUFFIX: &str = ".lock";

/// Why a memory file cannot be used. The file is as it was.
#[derive(Debug, thiserror::Error)]
#[error("the memory file {} {trouble}", path.display())]
pub struct MemoryError {
    pub(super) path: PathBuf,
    pub(super) trouble: Trouble,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Trouble {
    #[error("does not exist; `solve --memory` creates it")]
    Absent,
    #[error("is in a folder that does not exist; create the folder first")]
    NoFolder,
    #[error("cannot be read: {0}")]
    Unreadable(#[from] io::Error),
    #[error("cannot be saved: {0}; the file and its folder must be writable")]
    Unwritable(io::Error),
    #[error("was not written by wherefore, and is left untouched; name another file, or a new one")]
    Foreign,
    #[error("has format {0}, but this version reads only format {FORMAT}; upgrade wherefore")]
    Format(u32),
    #[error(
        "is damaged: {bytes} bytes cannot hold its {slots} slots; restore it, or delete it to start again"
    )]
    Size { bytes: u64, slots: u32 },
}

/// The slots of the file, or none if it has yet to be created.
pub(super) fn read(path: &Path) -> Result<Option<Slots>, Trouble> {
    let Some((mut file, count)) = open(path)? else { return Ok(None) };
    let mut slots = Slots::free(count);
    file.read_exact(slots.0.as_flattened_mut())?;
    Ok(Some(slots))
}

/// Checks the header, and gives the file with its number of slots.
fn open(path: &Path) -> Result<Option<(File, usize)>, Trouble> {
    match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            return if folder(path).is_dir() { Ok(None) } else { Err(Trouble::NoFolder) };
        }
        Err(error) => return Err(error.into()),
        Ok(metadata) if !metadata.is_file() || metadata.len() < HEADER_BYTES as u64 => {
            return Err(Trouble::Foreign);
        }
        Ok(_) => {}
    }
    let mut file = File::open(path)?;
    let (mut magic, mut numbers) = ([0; 8], [[0; 4]; 2]);
    file.read_exact(&mut magic)?;
    file.read_exact(numbers.as_flattened_mut())?;
    let ([format, slots], bytes) = (numbers.map(u32::from_le_bytes), file.metadata()?.len());
    if magic != MAGIC {
        Err(Trouble::Foreign)
    } else if format != FORMAT {
        Err(Trouble::Format(format))
    } else if slots == 0 || bytes != HEADER_BYTES as u64 + u64::from(slots) * ENTRY_BYTES as u64 {
        Err(Trouble::Size { bytes, slots })
    } else {
        Ok(Some((file, slots as usize)))
    }
}

/// Changes the file as one step, creating it with `new_slots` slots if need be.
pub(super) fn update(path: &Path, new_slots: usize, change: impl FnOnce(&mut Slots)) -> Result<(), Trouble> {
    // A file that is not ours must not even gain a lock file as a neighbour.
    open(path)?;
    let path = &followed(path);
    let _lock = lock(path).map_err(Trouble::Unwritable)?;
    let mut slots = read(path)?.unwrap_or_else(|| Slots::free(new_slots));
    change(&mut slots);
    replace(path, &slots).map_err(Trouble::Unwritable)
}

/// Does all that a save does, short of writing.
pub(super) fn rehearse(path: &Path) -> io::Result<()> {
    let path = &followed(path);
    let _lock = lock(path)?;
    draft(path)?.close()
}

/// Links are followed, so that every name of a file shares one lock and the rename keeps the link.
pub(super) fn followed(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.into())
}

/// Waits for the other writers. The system lets go when the holder dies.
///
/// The lock file is never deleted: a waiter would then hold a lock that a newcomer cannot see.
fn lock(path: &Path) -> io::Result<File> {
    // Windows cannot lock a file that is open only to append.
    let file = File::options()
        .read(true)
        .write(true)
        .create(true)
        .truncate(false)
        .open(beside(path, LOCK_SUFFIX))?;
    file.lock()?;
    Ok(file)
}

/// The file to take the place of this one, which is removed if dropped. Its name is always the same, so that one
/// left by a kill is overwritten.
fn draft(path: &Path) -> io::Result<NamedTempFile> {
    let permissions = fs::metadata(path).ok().map(|metadata| metadata.permissions());
    // A rename would replace even a file that is read-only.
    if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    let name = beside(path, DRAFT_SUFFIX);
    let draft = NamedTempFile::from_parts(File::create(&name)?, TempPath::try_from_path(name)?);
    if let Some(permissions) = permissions {
        draft.as_file().set_permissions(permissions)?;
    }
    Ok(draft)
}

fn replace(path: &Path, slots: &Slots) -> io::Result<()> {
    let mut file = draft(path)?;
    let count = u32::try_from(slots.0.len()).map_err(io::Error::other)?;
    file.write_all(&[&MAGIC[..], &FORMAT.to_le_bytes(), &count.to_le_bytes()].concat())?;
    file.write_all(slots.0.as_flattened())?;
    // Without this a power cut could leave the new name on data that never reached the disk.
    file.as_file().sync_all()?;
    Ok(file.into_temp_path().persist(path)?)
}

pub(super) fn beside(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

fn folder(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
