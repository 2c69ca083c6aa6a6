//! `wherefore annotate`.

use super::batch::{Batch, BatchArgs};
use super::engine::{CriticArgs, Engines};
use super::failure::{Failure, Severity, Status};
use super::games::{self, GAMES_HELP};
use super::knowledge::{LimitArgs, PatternArgs};
use crate::collection::{Annotator, Tally, side_of};
use crate::input::{Game, Refusal};
use crate::report::html::{Exercise, Worksheet};
use crate::report::{Refused, html, json};
use crate::{Error, Options, Reasoner};

const USUAL_NODES: u64 = 10_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// A paragraph for each error, and each tactic that changed the game
    #[default]
    Text,
    /// One object for each game
    Json,
    /// The games as they were, with marks, comments, arrows and variations added
    Pgn,
    /// A page with boards to step through
    Html,
    /// The mistakes and blunders, as a test suite to try again
    Epd,
}

#[derive(Debug, clap::Args)]
#[command(
    mut_arg("inputs", |arg| arg.value_name("GAMES").help(GAMES_HELP)),
    mut_arg("nodes", |arg| arg.help(format!("The most nodes for the proofs about one move; the critic's looks grow with it [default: {USUAL_NODES}]"))),
    after_help = "\
Examples:
  wherefore annotate game.pgn
  wherefore annotate games.pgn --format pgn -o annotated.pgn
  wherefore annotate game.pgn --format html -o game.html
  wherefore annotate games.pgn --player Morphy --engine stockfish
  wherefore annotate games.pgn --player Morphy --worksheet -o retry.html"
)]
pub(super) struct Args {
    #[command(flatten)]
    batch: BatchArgs,
    /// How to write the annotations
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Write the mistakes and blunders as an HTML worksheet to print
    #[arg(long, conflicts_with = "format")]
    worksheet: bool,
    /// Also tell of the tactics that changed nothing
    #[arg(long)]
    all_tactics: bool,
    /// Take only this player's games, and name the three kinds of error that cost them most; part of the name will do
    #[arg(long, value_name = "NAME", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    player: Option<String>,
    /// The least gain of material that counts as a tactic, in pawns
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = clap::value_parser!(u8).range(1..=100))]
    min_gain: u8,
    #[command(flatten)]
    engine: CriticArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    patterns: PatternArgs,
}

pub(super) fn run(args: &Args) -> Result<Status, Failure> {
    let (patterns, options) =
        (args.patterns.load()?, args.limits.options(Options::default().nodes(USUAL_NODES)));
    let engines = args.engine.start()?;
    let mut batch = Batch::open(&args.batch, [args.patterns.files()?, args.engine.files()].concat())?;
    let (mut tally, mut worksheet) = (Tally::default(), Worksheet::default());
    if args.worksheet {
        batch.write(html::opening("Moves to try again").as_bytes())?;
    } else if args.format == Format::Html {
        batch.write(html::opening("Game review").as_bytes())?;
    }
    let runaway = games::run(
        &mut batch,
        || engines.reasoner(&patterns),
        |reasoner, game, out| args.annotate(reasoner, &engines, &options, game, out),
        |(game, exercises), out| {
            tally.add(game);
            exercises.into_iter().for_each(|exercise| out.extend(worksheet.add(exercise).bytes()));
        },
    )?;
    let mut summary = tally.to_string();
    match (&args.player, args.format) {
        (None, _) => {}
        (Some(player), _) if tally.games() == 0 => Severity::Warning
            .print(format_args!("no game has `{player}` in just one of its White and Black headers")),
        (Some(player), Format::Text) if !args.worksheet => {
            batch.write(tally.for_player(player).to_string().as_bytes())?
        }
        (Some(player), Format::Json) => {
            let mut out = Vec::new();
            json::line(&mut out, &tally.for_player(player));
            batch.write(&out)?;
        }
        (Some(player), Format::Pgn) => batch.write(tally.for_player(player).pgn().as_bytes())?,
        (Some(player), Format::Html) => batch.write(tally.for_player(player).html().as_bytes())?,
        (Some(player), _) => summary = tally.for_player(player).to_string() + &summary,
    }
    if args.worksheet {
        batch.write((worksheet.finish() + &html::closing()).as_bytes())?;
    } else if args.format == Format::Html {
        batch.write(html::closing().as_bytes())?;
    }
    engines.finish(games::finish(batch, &summary, runaway)?)
}

impl Args {
    fn annotate(
        &self,
        reasoner: &mut Reasoner,
        engines: &Engines,
        options: &Options,
        game: Result<Game, Refusal>,
        out: &mut Vec<u8>,
    ) -> Result<(Tally, Vec<Exercise>), Error> {
        let game = match game {
            Ok(game) => game,
            Err(refusal) => {
                match self.format {
                    Format::Json => json::line(out, &Refused::from(&refusal)),
                    Format::Html => out.extend(Refused::from(&refusal).html().bytes()),
                    Format::Text | Format::Pgn | Format::Epd => {}
                }
                return Ok(Default::default());
            }
        };
        let side = self.player.as_deref().map(|name| side_of(&game, name));
        if side == Some(None) {
            return Ok(Default::default());
        }
        let (annotator, side) = (Annotator::default().least_gain(self.min_gain), side.flatten());
        let review = engines.consult(&game.origin, options, |engine| {
            annotator.annotate_with(reasoner, engine, &game, options)
        })?;
        let review = review.with_every_tactic(self.all_tactics);
        match self.format {
            _ if self.worksheet => return Ok((Tally::of(&review, side), review.exercises(side))),
            Format::Epd => out.extend(review.epd(side).bytes()),
            Format::Text => out.extend(review.text().bytes()),
            Format::Json => json::line(out, &review),
            Format::Html => out.extend(review.html().bytes()),
            Format::Pgn => out.extend(review.pgn().bytes()),
        }
        Ok((Tally::of(&review, side), Vec::new()))
    }
}
