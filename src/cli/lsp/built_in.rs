//! The built-in files are inside the program, so an editor is shown a read-only copy in the user's cache.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use crate::cli::failure::Severity;
use crate::lang::Source;

/// A file with the text of a built-in source. None, with a warning, if it cannot be written.
pub(super) fn copy_of(source: &Source) -> Option<PathBuf> {
    let has_text = |path: &Path| fs::read_to_string(path).is_ok_and(|text| text == source.text);
    // It may have been loaded from a true copy, or the editor may be in the project's own folder.
    let name = Path::new(&*source.name);
    if has_text(name) {
        return Some(name.to_owned());
    }
    let path = cache()?
        .join("wherefore")
        .join(env!("CARGO_PKG_VERSION"))
        .join(Some(name).filter(|it| it.is_relative())?);
    if !has_text(&path) {
        let warn = |error| Severity::Warning.print(format_args!("cannot write {}: {error}", path.display()));
        write(&path, &source.text).map_err(warn).ok()?;
    }
    Some(path)
}

fn cache() -> Option<PathBuf> {
    let named = ["XDG_CACHE_HOME", "LOCALAPPDATA"].into_iter().filter_map(env::var_os).map(PathBuf::from);
    named.chain(env::home_dir().map(|home| home.join(".cache"))).find(|folder| folder.is_absolute())
}

fn write(path: &Path, text: &str) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    if path.exists() {
        fs::remove_file(path)?;
    }
    fs::write(path, text)?;
    let mut permissions = fs::metadata(path)?.permissions();
    permissions.set_readonly(true);
    fs::set_permissions(path, permissions)
}
