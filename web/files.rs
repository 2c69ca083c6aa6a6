//! The files of the app, for the program that serves them and for the static folder.

use std::collections::BTreeMap;
use std::path::Path;
use std::{fs, io};

use walkdir::{DirEntry, WalkDir};

/// The app's own files, and those that it shares with saved pages.
pub(crate) const FOLDERS: [&str; 2] = ["web/app", "src/report/html/assets"];
const ONLY_FOR_PAGES: [&str; 2] = ["page.css", "page.js"];

/// Tells the browser to run no script that a text might hold, and to ask no other site for anything but games.
pub(crate) const POLICY: &str =
    "default-src 'self'; connect-src 'self' https://lichess.org https://api.chess.com; base-uri 'none'";

/// Each file that is not hidden, by its path from the folder.
pub(crate) fn files_under(folder: &Path) -> io::Result<BTreeMap<String, Vec<u8>>> {
    let is_shown = |entry: &DirEntry| !entry.file_name().as_encoded_bytes().starts_with(b".");
    let mut files = BTreeMap::new();
    for entry in WalkDir::new(folder).into_iter().filter_entry(is_shown) {
        let path = entry?.into_path();
        if path.is_file() {
            let name = path.strip_prefix(folder).map_err(io::Error::other)?;
            files.insert(name.to_string_lossy().replace('\\', "/"), fs::read(&path)?);
        }
    }
    Ok(files)
}

/// Each file of the app by its address. `root` is the project's folder.
pub(crate) fn files(root: &Path) -> io::Result<BTreeMap<String, Vec<u8>>> {
    let [own, shared] = FOLDERS.map(|folder| files_under(&root.join(folder)));
    let (mut files, mut shared) = (own?, shared?);
    shared.retain(|name, _| !ONLY_FOR_PAGES.contains(&name.as_str()));
    if let Some(name) = shared.keys().find(|&name| files.contains_key(name)) {
        return Err(io::Error::other(format!("{name} is in both of {FOLDERS:?}; rename one")));
    }
    files.append(&mut shared);
    let mut take = |name| {
        let bytes = files.remove(name).ok_or_else(|| io::Error::other(format!("the app has no {name}")))?;
        String::from_utf8(bytes).map_err(io::Error::other)
    };
    let index = take("index.html")?.replace("<!-- pieces -->", &take("pieces.svg")?);
    files.insert("index.html".to_owned(), index.into_bytes());
    Ok(files)
}
