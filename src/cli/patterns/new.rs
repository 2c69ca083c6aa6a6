//! `wherefore patterns new`.

use std::fs;
use std::path::{Path, PathBuf};

use super::report;
use crate::authoring::Template;
use crate::cli::failure::{Failure, Status};
use crate::cli::output::Output;

#[derive(Debug, clap::Args)]
pub(in crate::cli) struct Args {
    /// The pattern's name, such as GreekGift; the file is then greek-gift.pat
    name: String,
    /// The folder to write to, which is made if need be [default: this one]
    #[arg(long, value_name = "DIR")]
    dir: Option<PathBuf>,
}

#[derive(Debug, thiserror::Error)]
#[error("{} already exists; choose another name, or remove it", .0.display())]
struct Exists(PathBuf);

pub(super) fn run(args: &Args) -> Result<Status, Failure> {
    let Template { file_name, text } = Template::new(&args.name).map_err(Failure::unusable)?;
    let folder = args.dir.as_deref().unwrap_or(Path::new(""));
    let path = folder.join(file_name);
    if path.symlink_metadata().is_ok() {
        return Err(Failure::unusable(Exists(path)));
    }
    let shown = path.display().to_string();
    fs::create_dir_all(folder).map_err(|error| Failure::Write(shown.clone(), error))?;
    let mut output = Output::open(Some(&path), &[])?;
    output.write(text.as_bytes())?;
    output.commit()?;
    report(&format!("wrote {shown}; run its examples with `wherefore patterns test {shown}`"), false)
}
