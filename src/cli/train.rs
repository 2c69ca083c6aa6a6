//! `wherefore train`.

use shakmaty::{Chess, Position as _};

use super::batch::{Batch, BatchArgs};
use super::engine::EngineArgs;
use super::failure::{Failure, Status};
use super::games;
use crate::board::Board;
use crate::collection::{rating, tag};
use crate::input::{Entry, Item as _, Record, Refusal};
use crate::report::counted;
use crate::search::Engine;
use crate::search::estimate::fit as evaluation;
use crate::{Error, Options, Patterns, Position};

/// The engine's search of each position. An evaluation cannot learn what only a deep search sees.
const TEACHING_NODES: u64 = 1_000;

pub(super) const EXAMPLES: &str = "\
The models are built into the program, so build it again afterwards.

Examples:
  wherefore train rating puzzles.csv -o models/rating.json
  wherefore train evaluation games.pgn --engine stockfish -o models/evaluation.json";

#[derive(Debug, clap::Subcommand)]
pub(super) enum Command {
    /// Fit the estimate of difficulty to puzzles that have a rating
    Rating {
        #[command(flatten)]
        batch: BatchArgs,
    },
    /// Fit the evaluation that grades moves to an engine's scores of the positions in games and puzzles
    #[command(mut_arg("engine", |arg| arg.required(true)))]
    Evaluation {
        #[command(flatten)]
        batch: BatchArgs,
        #[command(flatten)]
        engine: EngineArgs,
    },
}

#[derive(Debug, thiserror::Error)]
#[error("there is nothing to learn from; give {0}")]
struct NoSamples(&'static str);

impl Command {
    pub(super) fn run(&self) -> Result<Status, Failure> {
        match self {
            Self::Rating { batch } => train_rating(batch),
            Self::Evaluation { batch, engine } => train_evaluation(batch, engine),
        }
    }
}

fn train_rating(batch: &BatchArgs) -> Result<Status, Failure> {
    let (mut batch, mut puzzles) = (Batch::open(batch, Vec::new())?, Vec::new());
    let runaway = games::run(
        &mut batch,
        &Patterns::built_in(),
        |reasoner, record: Result<Record, Refusal>, _| {
            let given = |record: &Record| record.rating().ok()?;
            let Some((rating, record)) = record.ok().and_then(|it| Some((given(&it)?, it))) else {
                return Ok(None);
            };
            Ok(tag(reasoner, &record, &Options::default())?.features(reasoner)?.zip(Some(rating)))
        },
        |found, _| puzzles.extend(found),
    )?;
    if puzzles.is_empty() {
        return Err(Failure::unusable(NoSamples("puzzles with a Rating column")));
    }
    let (model, error) = rating::fit(&puzzles);
    batch.write(model.as_bytes())?;
    games::finish(
        batch,
        &format!("{}: an error of {error:.0} points", counted(puzzles.len(), "puzzle")),
        runaway,
    )
}

fn train_evaluation(batch: &BatchArgs, engine: &EngineArgs) -> Result<Status, Failure> {
    let (engines, mut batch, mut samples) =
        (engine.start()?, Batch::open(batch, engine.files())?, Vec::new());
    let runaway = games::run(
        &mut batch,
        &Patterns::built_in(),
        |_, entry: Result<Entry, Refusal>, _| {
            let Ok(entry) = entry else { return Ok(Vec::new()) };
            engines.consult(entry.origin(), |engine| engine.map_or(Ok(Vec::new()), |it| lessons(&entry, it)))
        },
        |found, _| samples.extend(found),
    )?;
    // A model from half of the input must not replace a whole one.
    engines.finish(Status::Success)?;
    if samples.is_empty() {
        return Err(Failure::unusable(NoSamples("games or puzzles")));
    }
    let (model, error) = evaluation::fit(&samples);
    batch.write(model.as_bytes())?;
    let summary = format!("{}: an error of {error:.3} in winning chance", counted(samples.len(), "position"));
    games::finish(batch, &summary, runaway)
}

/// Each position of a game, or the one that a puzzle arose from; and each again after an arbitrary move, since
/// most of what a search evaluates follows such a move.
fn lessons(entry: &Entry, engine: &mut dyn Engine) -> Result<Vec<evaluation::Sample>, Error> {
    let starts = match entry {
        Entry::Game(game) => {
            let play = |chess: &mut Chess, play| {
                chess.play_unchecked(play);
                Some(chess.clone())
            };
            game.main_line.plies.iter().map_while(|ply| ply.played).scan(game.start.clone(), play).collect()
        }
        Entry::Record(record) => vec![record.position.before().unwrap_or(record.position.chess()).clone()],
    };
    let astray = |chess: &Chess| {
        let moves = chess.legal_moves();
        let index = Board::from(chess).key().0.checked_rem(moves.len() as u64)?;
        chess.clone().play(moves[index as usize]).ok()
    };
    let mut samples = Vec::new();
    engine.forget();
    for chess in starts.iter().flat_map(|chess| [Some(chess.clone()), astray(chess)]).flatten() {
        if !chess.is_game_over() {
            let (moves, position) = (chess.legal_moves(), Position::new(chess));
            samples.extend(evaluation::Sample::of(
                &position,
                &engine.assess(&position, &moves, TEACHING_NODES)?,
            ));
        }
    }
    Ok(samples)
}
