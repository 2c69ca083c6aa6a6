//! `wherefore mine`.

use std::collections::HashSet;
use std::num::NonZeroUsize;

use serde::Serialize;
use shakmaty::{Color, Position as _};

use super::batch::{Batch, BatchArgs};
use super::failure::{Failure, Status};
use super::games::{self, GAMES_HELP, Proved, Source, uci};
use super::knowledge::{LimitArgs, PatternArgs};
use crate::board::Key;
use crate::collection::mine::{Puzzle, mine};
use crate::collection::{Course, Solver};
use crate::input::game::{Game, Variation};
use crate::input::{LICHESS_COLUMNS, Refusal};
use crate::report::{counted, csv, epd, game, json};
use crate::{Claim, Options, Position, RunawayRule};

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
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    patterns: PatternArgs,
}

/// A game's puzzles as they would be written, each with its position's key.
type Rendered = Vec<(Key, Vec<u8>)>;

pub(super) fn run(args: &Args) -> Result<Status, Failure> {
    let patterns = args.patterns.load()?;
    let mut batch = Batch::open(&args.batch)?;
    if args.format == Format::Csv {
        let mut header = Vec::new();
        csv::row(&mut header, b',', LICHESS_COLUMNS);
        batch.write(&header)?;
    }
    let (mut seen, mut game_count, mut duplicates) = (HashSet::new(), 0, 0);
    let runaway = games::run(
        &mut batch,
        || args.limits.solver(&patterns, Options::default().nodes(USUAL_NODES)),
        |solver, game: Result<Game, Refusal>, out| {
            let puzzles = game.ok().map(|game| args.mine(solver, &game)).transpose()?;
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
    games::finish(
        batch,
        &format!("{}: {puzzles}, {duplicates} dropped", counted(game_count, "game")),
        runaway,
    )
}

impl Args {
    fn mine(&self, solver: &mut Solver, game: &Game) -> Result<Rendered, RunawayRule> {
        let course = Course::from(game);
        let render = |puzzle: &Puzzle| {
            let (mined, mut out) = (Mined { game, course: &course, puzzle }, Vec::new());
            match self.format {
                Format::Csv => mined.csv(&mut out),
                Format::Epd => mined.epd(&mut out),
                Format::Pgn => out.extend(mined.pgn().bytes()),
                Format::Json => mined.json(&mut out),
            }
            (puzzle.key, out)
        };
        Ok(mine(solver, &course, self.min_moves.get())?.iter().map(render).collect())
    }
}

/// A puzzle in its game.
struct Mined<'a> {
    game: &'a Game,
    course: &'a Course,
    puzzle: &'a Puzzle,
}

#[derive(Serialize)]
struct Object<'a> {
    format: u32,
    id: String,
    #[serde(flatten)]
    proved: Proved<'a>,
    last_move: String,
    #[serde(flatten)]
    source: Source<'a>,
    ply: usize,
}

impl Mined<'_> {
    /// It depends only on the position, so that duplicates across shards share it.
    fn id(&self) -> String {
        // A spreadsheet would read bare hexadecimal digits such as `12e3` as a number.
        format!("w{:016x}", self.puzzle.key.0)
    }

    fn last_move(&self) -> String {
        let ply = self.puzzle.ply - 1;
        self.course.played(ply).map(|last| uci(self.course.chess(ply), last)).unwrap_or_default()
    }

    /// A link to the position or, where the game has none, its name and place.
    fn source(&self) -> String {
        let chess = self.course.chess(self.puzzle.ply - 1);
        match games::link(self.game) {
            Some(link) if link.starts_with("https://lichess.org/") && !link.contains('#') => {
                let ply = 2 * u64::from(chess.fullmoves().get()) - u64::from(chess.turn() == Color::White);
                format!("{link}{}#{ply}", chess.turn().fold_wb("", "/black"))
            }
            Some(link) => link.to_owned(),
            None => format!("{}; {}", games::title(self.game), self.game.origin),
        }
    }

    /// The opening's family and its full name, as Lichess spells them.
    fn opening_tags(&self) -> String {
        let name = self.game.header("Opening").unwrap_or_default().split(',').next().unwrap_or_default();
        let tag = |name: &str| {
            let kept = name.replace(|c: char| !c.is_alphanumeric() && c != ' ' && c != '-', "");
            kept.split_whitespace().collect::<Vec<_>>().join("_")
        };
        name.split_once(':').map_or(tag(name), |(family, _)| format!("{} {}", tag(family), tag(name)))
    }

    fn csv(&self, out: &mut Vec<u8>) {
        let solution = &self.puzzle.solution;
        let before = Position::new(self.course.chess(self.puzzle.ply - 1).clone()).to_string();
        let moves = format!("{} {}", self.last_move(), solution.pv().join(" "));
        let mut themes = solution.themes().to_vec();
        themes.sort();
        let (source, opening) = (csv::inert(&self.source()), csv::inert(&self.opening_tags()));
        // Ratings and popularity come from people solving a puzzle.
        csv::row(
            out,
            b',',
            [&self.id(), &before, &moves, "", "", "", "", &themes.join(" "), &source, &opening],
        );
    }

    fn epd(&self, out: &mut Vec<u8>) {
        let Puzzle { position, solution, .. } = self.puzzle;
        let mut line = epd::Line::new(position);
        line.moves("bm", &solution.pv[..1]);
        if let Some(Claim::Mate { moves }) = solution.claim() {
            line.number("dm", moves);
        }
        line.variation("pv", &solution.pv);
        line.text("id", &self.id());
        line.text("c0", &solution.themes().join(" "));
        line.text("c1", &self.source());
        line.write(out);
    }

    fn pgn(&self) -> String {
        let Puzzle { position, solution, .. } = self.puzzle;
        let mut line = Variation::plain(&solution.pv);
        line.comment(1, solution.explanation());
        let headers =
            [("PuzzleId", self.id()), ("Themes", solution.themes().join(" ")), ("GameUrl", self.source())];
        game::write_set_up(position, &self.game.headers, &headers, &line)
    }

    fn json(&self, out: &mut Vec<u8>) {
        let object = Object {
            format: json::FORMAT,
            id: self.id(),
            proved: (&self.puzzle.solution).into(),
            last_move: self.last_move(),
            source: self.game.into(),
            ply: self.puzzle.ply,
        };
        json::line(out, &object);
    }
}
