//! `wherefore patterns new`.

use std::fs;
use std::path::{Path, PathBuf};

use super::report;
use crate::Patterns;
use crate::cli::failure::{Failure, Status};
use crate::cli::output::Output;

const TEMPLATE: &str = include_str!("../../authoring/template.pat");

#[derive(Debug, clap::Args)]
pub(in crate::cli) struct Args {
    /// The pattern's name, such as GreekGift; the file is then greek-gift.pat
    name: String,
    /// The folder to write to, which is made if need be [default: this one]
    #[arg(long, value_name = "DIR")]
    dir: Option<PathBuf>,
}

#[derive(Debug, thiserror::Error)]
enum NewError {
    #[error("`{0}` cannot name a pattern; use the letters A to Z and digits, such as GreekGift")]
    BadName(String),
    #[error("{} already exists; choose another name, or remove it", .0.display())]
    Exists(PathBuf),
}

/// The words of `GreekGift`, `greek-gift`, `greek gift` or `greek_gift.pat`, each with a capital.
fn words(name: &str) -> Vec<String> {
    let (mut words, mut previous) = (Vec::<String>::new(), ' ');
    for letter in name.trim_end_matches(".pat").chars() {
        let is_gap = |c| matches!(c, ' ' | '-' | '_');
        match words.last_mut() {
            _ if is_gap(letter) => {}
            Some(word) if !(is_gap(previous) || previous.is_lowercase() && letter.is_uppercase()) => {
                word.push(letter)
            }
            _ => words.push(letter.to_ascii_uppercase().to_string()),
        }
        previous = letter;
    }
    words
}

pub(super) fn run(args: &Args) -> Result<Status, Failure> {
    let words = words(&args.name);
    let name = words.concat();
    if !name.starts_with(|c: char| c.is_ascii_alphabetic())
        || !name.chars().all(|c| c.is_ascii_alphanumeric())
    {
        return Err(Failure::unusable(NewError::BadName(args.name.clone())));
    }
    let folder = args.dir.as_deref().unwrap_or(Path::new(""));
    let path = folder.join(words.join("-").to_lowercase() + ".pat");
    if path.symlink_metadata().is_ok() {
        return Err(Failure::unusable(NewError::Exists(path)));
    }
    let (shown, text) = (path.display().to_string(), TEMPLATE.replace("NAME", &name));
    Patterns::builder().file(&shown, &text).build().map_err(Failure::unusable)?;
    fs::create_dir_all(folder).map_err(|error| Failure::Write(shown.clone(), error))?;
    let mut output = Output::open(Some(&path), &[])?;
    output.write(text.as_bytes())?;
    output.commit()?;
    report(&format!("wrote {shown}; run its examples with `wherefore patterns test {shown}`"), false)
}
