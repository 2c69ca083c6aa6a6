//! `wherefore patterns fmt`.

use std::fmt::Write as _;
use std::path::{Path, PathBuf};

use super::report;
use crate::authoring::format;
use crate::cli::failure::{Failure, Severity, Status};
use crate::cli::knowledge::{pattern_files, read_pattern_file};
use crate::cli::rewrite::rewrite;

#[derive(Debug, clap::Args)]
pub(in crate::cli) struct Args {
    /// Pattern files, or folders of them
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Change nothing, and fail if a file would change
    #[arg(long)]
    check: bool,
}

pub(super) fn run(args: &Args) -> Result<Status, Failure> {
    let (mut told, mut has_faults) = (String::new(), false);
    for path in &args.paths {
        for file in pattern_files(path)? {
            let tidied = tidy(&file, args.check, &mut told);
            has_faults |= !tidied.inspect_err(|failure| Severity::Error.print(failure)).unwrap_or(false);
        }
    }
    report(&told, has_faults)
}

/// Whether the file is now in the standard style.
fn tidy(file: &Path, only_check: bool, told: &mut String) -> Result<bool, Failure> {
    let (name, text) = (file.display().to_string(), read_pattern_file(file)?);
    match format(&name, &text) {
        Ok(formatted) if formatted == text => Ok(true),
        Ok(formatted) if only_check => {
            let line = text.lines().zip(formatted.lines()).take_while(|(old, new)| old == new).count() + 1;
            let _ = writeln!(told, "{name}:{line} is not formatted; run `wherefore patterns fmt`");
            Ok(false)
        }
        Ok(formatted) => {
            rewrite(file, &formatted)?;
            let _ = writeln!(told, "formatted {name}");
            Ok(true)
        }
        Err(errors) => {
            let _ = write!(told, "{errors}\n\n");
            Ok(false)
        }
    }
}
