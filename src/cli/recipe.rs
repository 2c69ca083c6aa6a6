//! The flags that a snapshot records, so that a forgotten one does not look like a change.

use std::fs;
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};

use super::failure::{Failure, Severity};
use super::knowledge::PatternArgs;
use crate::authoring::Recipe;
use crate::board::text::printable;
use crate::{Options, Patterns};

#[derive(Debug, thiserror::Error)]
enum RecipeError {
    #[error("a snapshot cannot record the path {}; give the file a plain name", .0.display())]
    Path(PathBuf),
    #[error("{} names the patterns {}, which are gone; give --patterns, or delete that line", .0.display(), .1)]
    Gone(PathBuf, String),
}

/// What to solve one snapshot's puzzles with.
pub(super) struct Setup {
    pub(super) recipe: Recipe,
    pub(super) patterns: Patterns,
    pub(super) options: Options,
}

/// Takes each flag from the call where it is given, and else from `stored`, the recipe of the file `snapshot`.
pub(super) fn settle(
    snapshot: &Path,
    stored: &Recipe,
    nodes: Option<NonZeroU64>,
    given: &PatternArgs,
) -> Result<Setup, Failure> {
    let (folder, mut recipe, mut flags) =
        (snapshot.parent().unwrap_or(snapshot), stored.clone(), given.clone());
    recipe.nodes = nodes.or(stored.nodes).or(NonZeroU64::new(Options::default().nodes));
    if given.patterns.is_empty() {
        if let Some(gone) = stored.patterns.iter().find(|path| !folder.join(path).exists()) {
            return Err(Failure::unusable(RecipeError::Gone(snapshot.to_owned(), gone.clone())));
        }
        flags.patterns = stored.patterns.iter().map(|path| folder.join(path)).collect();
    }
    if given.without.is_empty() {
        flags.without.clone_from(&stored.without);
    }
    flags.no_built_in |= stored.no_built_in;
    let patterns = flags.load()?;

    let record = |path: &PathBuf| relative(path, folder).ok_or_else(|| RecipeError::Path(path.clone()));
    recipe.patterns =
        flags.patterns.iter().map(record).collect::<Result<_, _>>().map_err(Failure::unusable)?;
    (recipe.without, recipe.no_built_in) = (flags.without, flags.no_built_in);
    if *stored != Recipe::default() && *stored != recipe {
        let [old, new] = [stored, &recipe].map(|recipe| format!("--{}", recipe.lines().join(" --")));
        Severity::Note
            .print(format_args!("{} was made with `{old}`; this run has `{new}`", snapshot.display()));
    }
    let options = recipe.nodes.map(NonZeroU64::get).into_iter().fold(Options::default(), Options::nodes);
    Ok(Setup { recipe, patterns, options })
}

/// The way from a folder to a path, written so that it holds in any checkout on any system.
fn relative(path: &Path, folder: &Path) -> Option<String> {
    let [path, folder] = [path, &Path::new(".").join(folder)].map(|path| fs::canonicalize(path).ok());
    let way = pathdiff::diff_paths(path?, folder?)?;
    let way = way.to_str()?.replace(std::path::MAIN_SEPARATOR, "/");
    let is_plain = printable(&way) == way.trim_end();
    is_plain.then(|| if way.is_empty() { ".".to_owned() } else { way })
}
