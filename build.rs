//! Lists and parses the built-in pattern files, so that adding one needs no change to Rust, and starting
//! up needs no parsing.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

#[path = "src/lang"]
#[allow(dead_code, reason = "the rest is for the later stages")]
mod lang {
    pub(crate) mod diagnostic;
    mod lexeme;
    mod limits;
    mod parse;
    mod recovery;
    mod syntax;

    use diagnostic::{PatternError, Source, Span};

    /// The syntax of the `index`th built-in file, as bytes.
    pub(crate) fn stored(
        index: usize,
        name: &str,
        text: &str,
    ) -> Result<Vec<u8>, Box<dyn std::error::Error>> {
        let mut errors = Vec::new();
        let items = parse::parse(index, text, &mut errors);
        if errors.is_empty() {
            return Ok(postcard::to_allocvec(&items)?);
        }
        let source = Source { name: name.to_owned().into(), text: text.to_owned().into(), is_built_in: true };
        eprintln!("{}", PatternError::new(errors, &vec![source; index + 1]));
        Err("a built-in pattern file has a syntax error".into())
    }
}

fn collect(folder: &Path, files: &mut Vec<PathBuf>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            collect(&path, files)?;
        } else if path.extension().is_some_and(|extension| extension == "pat") {
            files.push(path);
        }
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=patterns");
    let mut files = Vec::new();
    collect(Path::new("patterns"), &mut files)?;
    files.sort();
    let (out, mut list) = (PathBuf::from(env::var("OUT_DIR")?), String::from("&[\n"));
    for (index, file) in files.iter().enumerate() {
        let name = file.to_string_lossy().replace('\\', "/");
        fs::write(
            out.join(format!("{index}.syntax")),
            lang::stored(index, &name, &fs::read_to_string(file)?)?,
        )?;
        let text = format!(r#"include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/", {name:?}))"#);
        writeln!(
            list,
            r#"({name:?}, {text}, include_bytes!(concat!(env!("OUT_DIR"), "/{index}.syntax"))),"#
        )?;
    }
    Ok(fs::write(out.join("built_in.rs"), list + "]")?)
}
