//! The files of the app, which are part of the program. No other file is ever served.

const FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/app.rs"));

/// The address, the media type and the bytes of each file.
pub(super) fn all() -> impl Iterator<Item = (String, &'static str, &'static [u8])> {
    let address = |name| if name == "index.html" { "/".to_owned() } else { format!("/{name}") };
    FILES.iter().map(move |&(name, bytes)| (address(name), media_type(name), bytes))
}

fn media_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("csv" | "epd" | "pat" | "pgn" | "txt") => "text/plain; charset=utf-8",
        Some("json") => "application/json",
        Some("webmanifest") => "application/manifest+json",
        Some("svg") => "image/svg+xml",
        Some("png") => "image/png",
        _ => "application/octet-stream",
    }
}
