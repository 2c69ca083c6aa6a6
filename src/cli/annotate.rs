//! `wherefore annotate`.

use std::fmt::Write as _;

use serde::Serialize;
use shakmaty::Position as _;

use super::batch::{Batch, BatchArgs};
use super::failure::{Failure, Severity, Status};
use super::games::{self, GAMES_HELP, Proved, Source, uci};
use super::knowledge::{LimitArgs, PatternArgs};
use crate::collection::annotate::{Counts, Fate, Tactic, Tally, annotate, side_of};
use crate::collection::{Course, Solver};
use crate::explain::numbered;
use crate::input::game::{Game, Note, Variation};
use crate::input::{Refusal, printable};
use crate::report::{counted, game, html, json, text};
use crate::{Options, RunawayRule};

const USUAL_NODES: u64 = 10_000;
/// PGN's numbers for `!` and `?`, and for all six marks of a move's merit.
const GOOD: u8 = 1;
const POOR: u8 = 2;
const MERITS: std::ops::RangeInclusive<u8> = 1..=6;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// A paragraph for each tactic
    #[default]
    Text,
    /// One object for each game
    Json,
    /// The games as they were, with comments and variations added
    Pgn,
    /// A page with a board for each tactic
    Html,
}

#[derive(Debug, clap::Args)]
#[command(
    mut_arg("inputs", |arg| arg.value_name("GAMES").help(GAMES_HELP)),
    mut_arg("nodes", |arg| arg.help(format!("The most nodes for a position with a tactic; others get a tenth [default: {USUAL_NODES}]"))),
    after_help = "\
Examples:
  wherefore annotate game.pgn
  wherefore annotate games.pgn --format pgn -o annotated.pgn
  wherefore annotate game.pgn --format html -o game.html
  wherefore annotate games.pgn --player Morphy"
)]
pub(super) struct Args {
    #[command(flatten)]
    batch: BatchArgs,
    /// How to write the annotations
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Take only this player's games, and sum up the themes found and missed; part of the name will do
    #[arg(long, value_name = "NAME", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    player: Option<String>,
    /// The least gain of material that counts as a tactic, in pawns
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = clap::value_parser!(i16).range(1..=100))]
    min_gain: i16,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    patterns: PatternArgs,
}

pub(super) fn run(args: &Args) -> Result<Status, Failure> {
    let patterns = args.patterns.load()?;
    let mut batch = Batch::open(&args.batch)?;
    let mut tally = Tally::default();
    if args.format == Format::Html {
        batch.write(html::opening("Tactics played and missed").as_bytes())?;
    }
    let runaway = games::run(
        &mut batch,
        || args.limits.solver(&patterns, Options::default().nodes(USUAL_NODES)),
        |solver, game, out| args.annotate(solver, game, out),
        |game, _| tally.add(game),
    )?;
    let Counts { played, missed, allowed } = tally.all;
    let (games, played) = (counted(tally.games, "game"), counted(played, "tactic"));
    let mut summary = format!("{games}: {played} played, {missed} missed, {allowed} allowed");
    match (&args.player, args.format) {
        (None, _) => {}
        (Some(player), _) if tally.games == 0 => Severity::Warning
            .print(format_args!("no game has `{player}` in just one of its White and Black headers")),
        (Some(player), Format::Text) => batch.write(table(player, &tally).as_bytes())?,
        (Some(player), Format::Json) => {
            let mut out = Vec::new();
            json::line(&mut out, &PlayerObject { format: json::FORMAT, player, summary: &tally });
            batch.write(&out)?;
        }
        (Some(player), Format::Pgn | Format::Html) => summary = table(player, &tally) + &summary,
    }
    if args.format == Format::Html {
        batch.write(html::closing().as_bytes())?;
    }
    games::finish(batch, &summary, runaway)
}

impl Args {
    fn annotate(
        &self,
        solver: &mut Solver,
        game: Result<Game, Refusal>,
        out: &mut Vec<u8>,
    ) -> Result<Tally, RunawayRule> {
        let game = match game {
            Ok(game) => game,
            Err(refusal) => {
                match self.format {
                    Format::Json => json::refusal(out, &refusal),
                    Format::Html => out.extend(html::refusal(&refusal.to_string()).bytes()),
                    Format::Text | Format::Pgn => {}
                }
                return Ok(Tally::default());
            }
        };
        let side = self.player.as_deref().map(|name| side_of(&game, name));
        if side == Some(None) {
            return Ok(Tally::default());
        }
        let course = Course::from(&game);
        let tactics = annotate(solver, &course, self.min_gain)?;
        match self.format {
            Format::Text => out.extend(page(&game, &course, &tactics).bytes()),
            Format::Json => json::line(out, &GameObject::new(&game, &course, &tactics)),
            Format::Html => {
                tactics.iter().for_each(|tactic| out.extend(card(&game, &course, tactic).bytes()))
            }
            Format::Pgn => out.extend(pgn(game, &course, &tactics).bytes()),
        }
        Ok(Tally::of_game(&tactics, side.flatten()))
    }
}

/// The move played at `ply`, with its number.
fn move_at(course: &Course, ply: usize) -> String {
    numbered(course.chess(ply), course.played(ply))
}

/// What to say of the move before a tactic, if it allowed it.
fn blame(course: &Course, tactic: &Tactic) -> Option<String> {
    let safer = tactic.avoided_by?;
    let (play, safer) = (tactic.solution.pv[0], numbered(course.chess(tactic.ply - 1), [safer]));
    Some(format!(
        "Allows {}; nothing like it is found after {safer}.",
        numbered(course.chess(tactic.ply), [play])
    ))
}

fn heading(game: &Game) -> String {
    format!("Game {} ({})", game.origin.game.unwrap_or(1), games::title(game))
}

fn page(game: &Game, course: &Course, tactics: &[Tactic]) -> String {
    let mut page = heading(game) + "\n";
    for tactic in tactics {
        let Tactic { ply, solution, fate, .. } = tactic;
        let mut paragraph = |ply, word: &str, text: &str| {
            page += &text::wrapped(&format!("  {:<13} {word:<8}", move_at(course, ply)), text);
        };
        blame(course, tactic).inspect(|blame| paragraph(ply - 1, "allowed", blame));
        paragraph(*ply, fate.word(), solution.explanation());
    }
    page + if tactics.is_empty() { "  No tactic found.\n\n" } else { "\n" }
}

fn card(game: &Game, course: &Course, &Tactic { ply, ref solution, fate, avoided_by }: &Tactic) -> String {
    let allowed =
        avoided_by.map(|_| format!("allowed by {}, ", move_at(course, ply - 1))).unwrap_or_default();
    let instead = if fate == Fate::Missed { format!(" for {}", move_at(course, ply)) } else { String::new() };
    let caption = format!("{}: {allowed}{}{instead}", heading(game), fate.word());
    html::Card { caption: &caption, position: &course.position(ply), outcome: Ok(solution) }.render()
}

fn pgn(mut game: Game, course: &Course, tactics: &[Tactic]) -> String {
    let line = &mut game.main_line;
    for tactic in tactics {
        let &Tactic { ply, ref solution, fate, .. } = tactic;
        if let Some(blame) = blame(course, tactic) {
            mark(line, ply - 1, POOR);
            line.comment(ply, &blame);
        }
        match fate {
            Fate::Played => {
                // Taking what was left to be taken earns no praise.
                if solution.pv.len() > 1 {
                    mark(line, ply, GOOD);
                }
                line.comment(ply + 1, solution.explanation());
            }
            Fate::Missed => {
                mark(line, ply, POOR);
                line.comment(ply + 1, &format!("Missed: {}", solution.explanation()));
                line.plies[ply].notes.push(Note::Variation(Variation::plain(&solution.pv)));
            }
            Fate::Open => line.comment(ply, solution.explanation()),
        }
    }
    game::write(&game)
}

/// Marks a move's merit, unless it already has such a mark.
fn mark(line: &mut Variation, ply: usize, glyph: u8) {
    let notes = &mut line.plies[ply].notes;
    if !notes.iter().any(|note| matches!(note, Note::Glyph(known) if MERITS.contains(known))) {
        notes.insert(0, Note::Glyph(glyph));
    }
}

/// A player's themes, the most often missed first.
fn table(player: &str, tally: &Tally) -> String {
    let mut table = format!("{} in {}\n", printable(player), counted(tally.games, "game"));
    let _ = writeln!(table, "  {:<22} played  missed  found  allowed", "theme");
    let mut themes: Vec<_> = tally.themes.iter().map(|(name, counts)| (name.as_str(), counts)).collect();
    themes.sort_by_key(|(_, counts)| std::cmp::Reverse((counts.missed, counts.played)));
    for (name, &Counts { played, missed, allowed }) in themes.into_iter().chain([("all", &tally.all)]) {
        let found = (100 * played + (played + missed) / 2)
            .checked_div(played + missed)
            .map_or("-".to_owned(), |share| format!("{share}%"));
        let _ = writeln!(table, "  {name:<22} {played:>6} {missed:>7} {found:>6} {allowed:>8}");
    }
    table
}

#[derive(Serialize)]
struct PlayerObject<'a> {
    format: u32,
    player: &'a str,
    summary: &'a Tally,
}

#[derive(Serialize)]
struct GameObject<'a> {
    format: u32,
    #[serde(flatten)]
    source: Source<'a>,
    tactics: Vec<TacticObject<'a>>,
}

#[derive(Serialize)]
struct TacticObject<'a> {
    ply: usize,
    side: &'static str,
    status: &'static str,
    played: Option<String>,
    allowed_by: Option<String>,
    avoided_by: Option<String>,
    #[serde(flatten)]
    proved: Proved<'a>,
}

impl<'a> GameObject<'a> {
    fn new(game: &'a Game, course: &Course, tactics: &'a [Tactic]) -> Self {
        let object = |&Tactic { ply, ref solution, fate, avoided_by }: &'a Tactic| {
            let chess = course.chess(ply);
            TacticObject {
                ply,
                side: chess.turn().fold_wb("white", "black"),
                status: fate.word(),
                played: course.played(ply).map(|play| uci(chess, play)),
                allowed_by: avoided_by.and_then(|_| course.played(ply - 1)).map(|play| uci(chess, play)),
                avoided_by: avoided_by.map(|play| uci(chess, play)),
                proved: solution.into(),
            }
        };
        Self { format: json::FORMAT, source: game.into(), tactics: tactics.iter().map(object).collect() }
    }
}
