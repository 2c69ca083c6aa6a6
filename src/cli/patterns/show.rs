//! `wherefore patterns list`, `graph` and `match`.

use super::report;
use crate::authoring::{self, Seeking, Settings};
use crate::cli::failure::{Failure, Status};
use crate::cli::knowledge::PatternArgs;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// For a terminal
    #[default]
    Text,
    /// A table for each group
    Markdown,
}

#[derive(Debug, clap::Args)]
pub(in crate::cli) struct ListArgs {
    /// Show only these groups, rules or definitions
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    /// How to write the list
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    patterns: PatternArgs,
}

#[derive(Debug, clap::Args)]
pub(in crate::cli) struct MatchArgs {
    /// A pattern, plan, toll, defence or theme
    name: String,
    /// A FEN, in quotes
    position: String,
    #[command(flatten)]
    patterns: PatternArgs,
    #[command(flatten)]
    settings: SettingArgs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum SeekingArg {
    Mate,
    Draw,
}

#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "The situation")]
struct SettingArgs {
    /// The opponent's last move, which is played from the FEN first
    #[arg(long, value_name = "MOVE")]
    last: Option<String>,
    /// Our move before that, which is then played first
    #[arg(long, value_name = "MOVE")]
    previous: Option<String>,
    /// What the opponent would play if it were their turn
    #[arg(long, value_name = "MOVE")]
    threat: Option<String>,
    /// How many points must be won [default: 1]
    #[arg(long, value_name = "N")]
    need: Option<u8>,
    /// Look for this instead of material
    #[arg(long, value_enum)]
    seeking: Option<SeekingArg>,
    /// The cost that is left to spend [default: unlimited]
    #[arg(long, value_name = "N")]
    budget: Option<u8>,
    /// How many plies the position is from the root [default: 0]
    #[arg(long, value_name = "N")]
    ply: Option<u8>,
    /// The moves that a theme looks along, starting with ours
    #[arg(long, value_name = "MOVES")]
    line: Option<String>,
    /// A move that has been tried, and the reply that refuted it
    #[arg(long, value_name = "MOVES")]
    refuted: Option<String>,
}

pub(super) fn list(args: &ListArgs) -> Result<Status, Failure> {
    let names: Vec<_> = args.names.iter().map(String::as_str).collect();
    let write = if args.format == Format::Text { authoring::list } else { authoring::catalogue };
    report(&write(&args.patterns.load()?, &names).map_err(Failure::unusable)?, false)
}

pub(super) fn graph(args: &PatternArgs) -> Result<Status, Failure> {
    report(&authoring::graph(&args.load()?), false)
}

pub(super) fn matches(args: &MatchArgs) -> Result<Status, Failure> {
    let SettingArgs { last, previous, threat, need, seeking, budget, ply, line, refuted } =
        args.settings.clone();
    let seeking = seeking.map(|seeking| match seeking {
        SeekingArg::Mate => Seeking::Mate,
        SeekingArg::Draw => Seeking::Draw,
    });
    let (patterns, settings) = (
        args.patterns.load()?,
        Settings { last, previous, threat, need, seeking, budget, ply, line, refuted },
    );
    let position = args.position.parse().map_err(Failure::unusable)?;
    let inspection =
        authoring::inspect(&patterns, &args.name, &position, &settings).map_err(Failure::unusable)?;
    report(&inspection.to_string(), false)
}
