//! The files of the app, which are part of the program. No other file is ever served.

use std::sync::LazyLock;

use crate::report::html::assets::{PIECES, SHARED_SCRIPTS, SHARED_STYLE};

macro_rules! embedded {
    ($($name:literal),* $(,)?) => { &[$(($name, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/web/app/", $name)))),*] };
}

const FILES: &[(&str, &str)] = embedded![
    "analyse.js",
    "api.js",
    "app.css",
    "desk.js",
    "editor.js",
    "exercise.js",
    "files.js",
    "graph.js",
    "hand.js",
    "hints.js",
    "icon.svg",
    "main.js",
    "moves.js",
    "patterns.js",
    "progress.js",
    "review.js",
    "setup.js",
    "task.js",
    "train.js",
];

/// The media type and the text of the file at a path.
pub(super) fn at(path: &str) -> Option<(&'static str, &'static str)> {
    static INDEX: LazyLock<String> =
        LazyLock::new(|| include_str!("../../../web/app/index.html").replace("<!-- pieces -->", PIECES));
    let name = path.strip_prefix('/')?;
    if name.is_empty() {
        return Some(("text/html; charset=utf-8", &INDEX));
    }
    let mut files = FILES.iter().copied().chain(SHARED_SCRIPTS).chain([("shared.css", SHARED_STYLE)]);
    let (_, text) = files.find(|&(known, _)| known == name)?;
    let kind = match name.rsplit_once('.')?.1 {
        "css" => "text/css; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Some((kind, text))
}
