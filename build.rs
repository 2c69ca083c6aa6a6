//! Lists and checks the built-in pattern files, so that adding one needs no change to Rust, and starting
//! up is quick. Lists the files of the app too.

use std::fmt::Write;
use std::path::PathBuf;
use std::{env, fs};

use walkdir::{DirEntry, WalkDir};

#[cfg(feature = "serve")]
#[path = "web/files.rs"]
mod app;

#[path = "src/lang"]
#[allow(dead_code, unused_imports, reason = "the rest is for the later stages")]
mod lang {
    mod check;
    mod checker;
    mod code;
    mod conditions;
    mod declare;
    mod diagnostic;
    mod evidence;
    mod grammar;
    mod ids;
    mod lexeme;
    mod limits;
    mod order;
    mod parse;
    mod planning;
    mod primitives;
    mod recovery;
    mod rules;
    mod saying;
    mod scope;
    mod showing;
    mod syntax;
    mod typing;
    mod weights;

    use diagnostic::{PatternError, Source, Span};

    /// The rulebook of some files, given by name and text, as bytes.
    pub(crate) fn stored(files: Vec<(String, String)>) -> Result<Vec<u8>, Box<dyn std::error::Error>> {
        let source = |(name, text): (String, String)| Source {
            name: name.into(),
            text: text.into(),
            is_built_in: true,
        };
        let sources: Vec<_> = files.into_iter().map(source).collect();
        let (book, errors) = check::check(&sources, &[], false);
        if errors.is_empty() {
            return Ok(postcard::to_allocvec(&book)?);
        }
        eprintln!("{}", PatternError::new(errors, &sources));
        Err("a built-in pattern file has an error".into())
    }
}

#[cfg(feature = "serve")]
fn embed_app(out: &std::path::Path) -> Result<(), Box<dyn std::error::Error>> {
    for folder in app::FOLDERS {
        println!("cargo::rerun-if-changed={folder}");
    }
    println!("cargo::rustc-env=APP_POLICY={}", app::POLICY);
    let mut list = String::from("&[\n");
    for (index, (name, bytes)) in app::files(".".as_ref())?.into_iter().enumerate() {
        fs::write(out.join(format!("app-{index}")), bytes)?;
        writeln!(list, r#"({name:?}, include_bytes!(concat!(env!("OUT_DIR"), "/app-{index}"))),"#)?;
    }
    Ok(fs::write(out.join("app.rs"), list + "]")?)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=patterns");
    let entries: Result<Vec<_>, _> = WalkDir::new("patterns").sort_by_file_name().into_iter().collect();
    let files = entries?.into_iter().map(DirEntry::into_path);
    let (out, mut list) = (PathBuf::from(env::var("OUT_DIR")?), String::from("&[\n"));
    let mut texts = Vec::new();
    for file in files.filter(|file| file.extension().is_some_and(|extension| extension == "pat")) {
        let name = file.to_string_lossy().replace('\\', "/");
        writeln!(list, r#"({name:?}, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/", {name:?}))),"#)?;
        texts.push((name, fs::read_to_string(file)?));
    }
    #[cfg(feature = "serve")]
    embed_app(&out)?;
    fs::write(out.join("rulebook"), lang::stored(texts)?)?;
    Ok(fs::write(out.join("built_in.rs"), list + "]")?)
}
