//! The files of the app, for the program that serves them and for the static folder.

use std::collections::BTreeMap;
use std::path::Path;
use std::{fs, io};

use walkdir::{DirEntry, WalkDir};

/// The app's own files, and those that it shares with saved pages.
pub(crate) const FOLDERS: [&str; 2] = ["web/app", "src/report/html/assets"];
const ONLY_FOR_PAGES: [&str; 2] = ["page.css", "page.js"];

/// Each file by its address. `root` is the project's folder.
pub(crate) fn files(root: &Path) -> io::Result<BTreeMap<String, Vec<u8>>> {
    let mut files = BTreeMap::new();
    for folder in FOLDERS.map(|folder| root.join(folder)) {
        let is_shown = |entry: &DirEntry| !entry.file_name().as_encoded_bytes().starts_with(b".");
        for entry in WalkDir::new(&folder).into_iter().filter_entry(is_shown) {
            let path = entry?.into_path();
            let name =
                path.strip_prefix(&folder).map_err(io::Error::other)?.to_string_lossy().replace('\\', "/");
            if path.is_file() && files.insert(name, fs::read(&path)?).is_some() {
                return Err(io::Error::other(format!("{} has the address of another file", path.display())));
            }
        }
    }
    files.retain(|name, _| !ONLY_FOR_PAGES.contains(&name.as_str()));
    let mut take = |name| {
        let bytes = files.remove(name).ok_or_else(|| io::Error::other(format!("the app has no {name}")))?;
        String::from_utf8(bytes).map_err(io::Error::other)
    };
    let index = take("index.html")?.replace("<!-- pieces -->", &take("pieces.svg")?);
    files.insert("index.html".to_owned(), index.into_bytes());
    Ok(files)
}
