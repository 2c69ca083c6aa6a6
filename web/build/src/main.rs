//! `cargo web`: writes the static app to target/web/app, and the npm package to target/web/package.
//!
//! It is apart from xtask, which would first build the library for this machine too.

#[path = "../../files.rs"]
mod app;

use std::collections::BTreeMap;
use std::error::Error;
use std::hash::{DefaultHasher, Hash as _, Hasher as _};
use std::path::Path;
use std::process::{Command, ExitCode};
use std::{env, fs};

type Files = BTreeMap<String, Vec<u8>>;
type Result<T> = std::result::Result<T, Box<dyn Error>>;

const TARGET: &str = "wasm32-unknown-unknown";
/// Vector instructions, and a stack for deep lines.
const FLAGS: [&str; 2] = ["-Ctarget-feature=+simd128", "-Clink-arg=-zstack-size=16777216"];
/// What a browser needs of the package.
const FOR_BROWSERS: [&str; 5] =
    ["browser.js", "browser-worker.js", "instance.js", "pool.js", "wherefore.wasm"];

fn compile(root: &Path) -> Result<Vec<u8>> {
    let rustc = env::var_os("RUSTC").unwrap_or("rustc".into());
    let libraries = Command::new(rustc).args(["--print=target-libdir", "--target", TARGET]).output()?.stdout;
    if !Path::new(String::from_utf8(libraries)?.trim()).is_dir() {
        return Err(format!("Rust lacks the WebAssembly target; run `rustup target add {TARGET}`").into());
    }
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.args(["build", "--locked", "--package=wherefore-wasm", "--profile=wasm", "--target-dir=target"]);
    cargo.args(["--target", TARGET]).env("CARGO_ENCODED_RUSTFLAGS", FLAGS.join("\x1f")).current_dir(root);
    if !cargo.status()?.success() {
        return Err("the WebAssembly module did not build".into());
    }
    Ok(fs::read(root.join("target").join(TARGET).join("wasm/wherefore_wasm.wasm"))?)
}

/// Replaces the one place in a file that waits for something.
fn fill(files: &mut Files, name: &str, place: &str, text: &str) -> Result<()> {
    let file = files.get_mut(name).ok_or(format!("there is no {name}"))?;
    let (before, after) = str::from_utf8(file)?.split_once(place).ok_or(format!("{name} has no {place}"))?;
    *file = [before, text, after].concat().into_bytes();
    Ok(())
}

/// The files that `serve` has, with the package in place of the server.
fn site(root: &Path, package: &Files) -> Result<Files> {
    let mut files = app::files(root)?;
    files.extend(app::files_under(&root.join("web/static"))?);
    files.extend(FOR_BROWSERS.map(|name| (format!("package/{name}"), package[name].clone())));
    files.insert("LICENSE".to_owned(), package["LICENSE"].clone());
    let policy = format!("{}; script-src 'self' 'wasm-unsafe-eval'", app::POLICY);
    let policy = format!("<meta http-equiv=\"Content-Security-Policy\" content=\"{policy}\">\n<title>");
    fill(&mut files, "index.html", "<title>", &policy)?;

    let mut version = DefaultHasher::new();
    files.hash(&mut version);
    let names: Vec<_> =
        files.keys().filter(|name| !["LICENSE", "offline.js"].contains(&name.as_str())).collect();
    let build = format!("{{ version: \"{:016x}\", files: {names:?} }}", version.finish());
    fill(&mut files, "offline.js", r#"{ version: "", files: [""] }"#, &build)?;
    Ok(files)
}

fn write(folder: &Path, files: &Files) -> Result<()> {
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    for (name, bytes) in files {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::write(path, bytes)?;
    }
    println!("Wrote {}", folder.display());
    Ok(())
}

fn run() -> Result<()> {
    if env::args_os().len() > 1 {
        return Err("`cargo web` takes no arguments; it writes target/web/app and target/web/package".into());
    }
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).ok_or("there is no checkout")?;
    let mut package = app::files_under(&root.join("web/package"))?;
    package.insert("wherefore.wasm".to_owned(), compile(root)?);
    package.insert("LICENSE".to_owned(), fs::read(root.join("LICENSE"))?);
    write(&root.join("target/web/app"), &site(root, &package)?)?;
    write(&root.join("target/web/package"), &package)
}

fn main() -> ExitCode {
    run().inspect_err(|error| eprintln!("error: {error}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
