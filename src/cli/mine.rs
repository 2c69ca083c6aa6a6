//! `wherefore mine`.

use std::collections::HashSet;
use std::num::NonZeroUsize;

use shakmaty::Position as _;

use super::batch::{Batch, BatchArgs};
use super::engine::{CriticArgs, Engines};
use super::failure::{Failure, Severity, Status};
use super::games::{self, GAMES_HELP};
use super::headers::HeaderArgs;
use super::knowledge::{LimitArgs, PatternArgs};
use super::sieve::SieveArgs;
use crate::board::Key;
use crate::collection::{Miner, Puzzle};
use crate::input::{Game, Refusal};
use crate::report::{counted, json};
use crate::{Error, Options, Reasoner};

const USUAL_NODES: u64 = 4_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// The columns of the Lichess puzzle database
    #[default]
    Csv,
    /// A test suite
    Epd,
    /// A set-up position and its solution for each
    Pgn,
    /// One object a line
    Json,
}

#[derive(Debug, clap::Args)]
#[command(
    mut_arg("inputs", |arg| arg.value_name("GAMES").help(GAMES_HELP)),
    mut_arg("nodes", |arg| arg.help(format!("The most nodes for a likely puzzle; other positions get far fewer [default: {USUAL_NODES}]"))),
    after_help = "\
Examples:
  wherefore mine games.pgn -o puzzles.csv
  wherefore mine games.pgn.zst --goal mate --min-moves 2 --format pgn
  wherefore mine games.pgn --player Morphy --missed --engine stockfish
  wherefore mine games.pgn --theme fork --rating 1200-1600
  wherefore mine games.pgn.zst --shard 3/16 -o part3.csv"
)]
pub(super) struct Args {
    #[command(flatten)]
    batch: BatchArgs,
    /// How to write the puzzles
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Keep only puzzles in which the solver makes at least N moves
    #[arg(long, value_name = "N", default_value = "1")]
    min_moves: NonZeroUsize,
    /// Keep only the puzzles that were missed in the game: by --player, if one is named
    #[arg(long)]
    missed: bool,
    #[command(flatten)]
    engine: CriticArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    patterns: PatternArgs,
    #[command(flatten)]
    sieve: SieveArgs,
    #[command(flatten)]
    headers: HeaderArgs,
}

/// A game's puzzles as they would be written, each with its position's key.
type Rendered = Vec<(Key, Vec<u8>)>;

pub(super) fn run(args: &Args) -> Result<Status, Failure> {
    let (patterns, options) =
        (args.patterns.load()?, args.limits.options(Options::default().nodes(USUAL_NODES)));
    args.sieve.warn_of_unknown_themes(&patterns);
    let engines = args.engine.start()?;
    let mut batch = Batch::open(&args.batch, [args.patterns.files()?, args.engine.files()].concat())?;
    if args.format == Format::Csv {
        batch.write(Puzzle::csv_header().as_bytes())?;
    }
    let (mut seen, mut game_count, mut duplicates) = (HashSet::new(), 0, 0);
    let runaway = games::run(
        &mut batch,
        || engines.reasoner(&patterns),
        |reasoner, game: Result<Game, Refusal>, out| {
            let game = game.ok().filter(|game| args.headers.chooses(game));
            let puzzles = game.map(|game| args.mine(reasoner, &engines, &options, &game)).transpose()?;
            // The batch bounds its backlog by the room that results take here.
            out.reserve(puzzles.iter().flatten().map(|(_, bytes)| bytes.len()).sum());
            Ok(puzzles)
        },
        |puzzles, out| {
            game_count += u64::from(puzzles.is_some());
            for (key, bytes) in puzzles.into_iter().flatten() {
                if seen.insert(key) { out.extend(bytes) } else { duplicates += 1 }
            }
        },
    )?;
    let (puzzles, duplicates) = (counted(seen.len() as u64, "puzzle"), counted(duplicates, "duplicate"));
    if game_count == 0 && args.headers.is_choosy() {
        Severity::Warning.print("no game has the headers that were asked for");
    }
    let summary = format!("{}: {puzzles}, {duplicates} dropped", counted(game_count, "game"));
    engines.finish(games::finish(batch, &summary, runaway)?)
}

impl Args {
    fn mine(
        &self,
        reasoner: &mut Reasoner,
        engines: &Engines,
        options: &Options,
        game: &Game,
    ) -> Result<Rendered, Error> {
        let render = |puzzle: &Puzzle| {
            let mut out = Vec::new();
            match self.format {
                Format::Csv => out.extend(puzzle.csv().bytes()),
                Format::Epd => out.extend(puzzle.epd().bytes()),
                Format::Pgn => out.extend(puzzle.pgn().bytes()),
                Format::Json => json::line(&mut out, puzzle),
            }
            (puzzle.key, out)
        };
        let miner = Miner::default().least_moves(self.min_moves.get());
        let mut puzzles = engines
            .consult(&game.origin, options, |engine| miner.mine_with(reasoner, engine, game, options))?;
        let is_players = |puzzle: &Puzzle| {
            self.headers.side(game).is_none_or(|side| side == puzzle.position().chess().turn())
        };
        puzzles.retain(|puzzle| {
            self.sieve.keeps(puzzle) && (!self.missed || puzzle.was_missed() && is_players(puzzle))
        });
        Ok(puzzles.iter().map(render).collect())
    }
}
