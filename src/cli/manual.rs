//! `wherefore completions` and `wherefore man`, both made from the definitions of the commands.

use std::io;
use std::path::PathBuf;

use clap::CommandFactory as _;

use super::Cli;
use super::failure::{Failure, Status};
use super::output::Output;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  wherefore completions bash > ~/.local/share/bash-completion/completions/wherefore
  wherefore completions fish > ~/.config/fish/completions/wherefore.fish")]
pub(super) struct CompletionsArgs {
    /// The shell to write the script for
    shell: clap_complete::Shell,
}

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  wherefore man | man -l -
  wherefore man ~/.local/share/man/man1")]
pub(super) struct ManArgs {
    /// Write a page for every command into this folder, instead of the main page to standard output
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,
}

pub(super) fn completions(args: &CompletionsArgs) -> Result<Status, Failure> {
    print(|script| {
        clap_complete::generate(args.shell, &mut Cli::command(), env!("CARGO_PKG_NAME"), script);
        Ok(())
    })
}

pub(super) fn man(args: &ManArgs) -> Result<Status, Failure> {
    let Some(folder) = &args.folder else {
        return print(|page| clap_mangen::Man::new(Cli::command()).render(page));
    };
    let written =
        std::fs::create_dir_all(folder).and_then(|()| clap_mangen::generate_to(Cli::command(), folder));
    written.map(|()| Status::Success).map_err(|error| Failure::Write(folder.display().to_string(), error))
}

fn print(render: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> Result<Status, Failure> {
    let (mut bytes, mut output) = (Vec::new(), Output::stdout());
    render(&mut bytes).map_err(Failure::unusable)?;
    output.write(&bytes)?;
    output.commit().map(|()| Status::Success)
}
