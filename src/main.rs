//! The `wherefore` command.

fn main() -> std::process::ExitCode {
    wherefore::cli::main(&std::env::args_os().collect::<Vec<_>>()).into()
}
