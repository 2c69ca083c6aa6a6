//! `wherefore patterns check` and `wherefore patterns test`.

use std::path::PathBuf;

use super::report;
use crate::cli::failure::{Failure, Status};
use crate::cli::knowledge::{PatternArgs, pattern_files};
use crate::{PatternsBuilder, authoring};

#[derive(Debug, clap::Args)]
pub(in crate::cli) struct Args {
    /// Pattern files, or folders of them [default: the built-in files]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Also load this file or folder, for names that the others use; may repeat
    #[arg(long, value_name = "PATH")]
    patterns: Vec<PathBuf>,
    /// Leave out the built-in pattern files, to work on an edited copy of them
    #[arg(long)]
    no_built_in: bool,
}

impl Args {
    /// Everything that is loaded, and the names of the files that were asked about.
    fn load(&self) -> Result<(PatternsBuilder, Vec<String>), Failure> {
        let patterns = [self.patterns.as_slice(), &self.paths].concat();
        let builder =
            PatternArgs { patterns, without: Vec::new(), no_built_in: self.no_built_in }.builder()?;
        let mut names = Vec::new();
        for path in if self.paths.is_empty() { &self.patterns } else { &self.paths } {
            names.extend(pattern_files(path)?.iter().map(|file| file.display().to_string()));
        }
        Ok((builder, names))
    }
}

pub(super) fn check(args: &Args) -> Result<Status, Failure> {
    let (builder, names) = args.load()?;
    let checked = authoring::check(&builder, &Vec::from_iter(names.iter().map(String::as_str)));
    report(&checked.to_string(), checked.errors() > 0)
}

pub(super) fn test(args: &Args) -> Result<Status, Failure> {
    let (builder, names) = args.load()?;
    let (patterns, names) = (builder.build().map_err(Failure::unusable)?, names.iter().map(String::as_str));
    let tested = authoring::test(&patterns, &Vec::from_iter(names), &|| false).map_err(Failure::unusable)?;
    report(&tested.to_string(), !tested.failures().is_empty())
}
