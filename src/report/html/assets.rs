//! The styles, scripts and drawings that a saved page holds. The app has them too, but for `page.*`.

pub(super) const PIECES: &str = include_str!("assets/pieces.svg");
pub(super) const SHARED_STYLE: &str = include_str!("assets/shared.css");
pub(super) const PAGE_STYLE: &str = include_str!("assets/page.css");

/// The modules that both use, each after those that it imports.
const SHARED_SCRIPTS: [(&str, &str); 4] = [
    ("dom.js", include_str!("assets/dom.js")),
    ("legend.js", include_str!("assets/legend.js")),
    ("board.js", include_str!("assets/board.js")),
    ("steps.js", include_str!("assets/steps.js")),
];

/// A saved page can import nothing, so its modules are joined into one. No two of them may declare the same name.
pub(super) fn page_script() -> String {
    let modules = SHARED_SCRIPTS.into_iter().map(|(_, text)| text).chain([include_str!("assets/page.js")]);
    modules
        .flat_map(str::lines)
        .filter(|line| !line.starts_with("import "))
        .flat_map(|line| [line, "\n"])
        .collect()
}
