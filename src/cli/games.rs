//! What the commands over games and collections share.

use serde::Serialize;
use shakmaty::{Move, Position as _};

use super::batch::Batch;
use super::failure::{Failure, Status};
use crate::collection::Solver;
use crate::input::game::Game;
use crate::input::{Item, Refusal, printable};
use crate::{Claim, RunawayRule, Solution};

/// The help for INPUT where it must be games.
pub(super) const GAMES_HELP: &str = "A PGN file (plain or .zst), or - for standard input";

/// Runs a batch with a solver on each thread. A runaway rule costs its record, and is given back for the end.
pub(super) fn run<I: Item, T: Send>(
    batch: &mut Batch,
    new_solver: impl Fn() -> Solver + Sync,
    work: impl Fn(&mut Solver, Result<I, Refusal>, &mut Vec<u8>) -> Result<T, RunawayRule> + Sync,
    mut tally: impl FnMut(T, &mut Vec<u8>),
) -> Result<Option<RunawayRule>, Failure> {
    let mut runaway = None;
    batch.run(new_solver, work, |outcome, out| match outcome {
        Ok(value) => tally(value, out),
        Err(error) => {
            out.clear();
            runaway.get_or_insert(error);
        }
    })?;
    Ok(runaway)
}

/// Prints the summary on standard error, and completes the output.
pub(super) fn finish(batch: Batch, summary: &str, runaway: Option<RunawayRule>) -> Result<Status, Failure> {
    // There is nowhere left to report a failure to report.
    let _ = std::io::Write::write_all(&mut std::io::stderr(), format!("{summary}\n").as_bytes());
    let status = batch.finish()?;
    runaway.map_or(Ok(status), |error| Err(Failure::unusable(error)))
}

/// A header, unless it is missing or says that it is not known.
fn known<'g>(game: &'g Game, name: &str) -> Option<&'g str> {
    game.header(name).map(str::trim).filter(|value| value.contains(|c: char| !"?.- ".contains(c)))
}

/// The game's address on the web, where its headers give one.
pub(super) fn link(game: &Game) -> Option<&str> {
    let mut given = ["GameUrl", "Link", "Site"].into_iter().filter_map(|name| game.header(name));
    given.find(|value| value.starts_with("https://") || value.starts_with("http://"))
}

/// As in `Morphy - Anderssen, Paris, 1858.12.27`, with as much as is known.
pub(super) fn title(game: &Game) -> String {
    let players = match ["White", "Black"].map(|side| known(game, side)) {
        [None, None] => None,
        [white, black] => Some(format!("{} - {}", white.unwrap_or("?"), black.unwrap_or("?"))),
    };
    let place = link(game).or(known(game, "Event")).or(known(game, "Site"));
    let date = known(game, "Date").map(|date| date.trim_end_matches(['?', '.']));
    let parts: Vec<_> = [players.as_deref(), place, date].into_iter().flatten().collect();
    if parts.is_empty() { "untitled".to_owned() } else { printable(&parts.join(", ")).into_owned() }
}

/// The JSON fields that say which game a result is from.
#[derive(Serialize)]
pub(super) struct Source<'a> {
    file: &'a str,
    line: u64,
    game: Option<u64>,
    white: Option<&'a str>,
    black: Option<&'a str>,
    url: Option<&'a str>,
}

impl<'a> From<&'a Game> for Source<'a> {
    fn from(game: &'a Game) -> Self {
        let (white, black, origin) = (known(game, "White"), known(game, "Black"), &game.origin);
        Self { file: &origin.source, line: origin.line, game: origin.game, white, black, url: link(game) }
    }
}

/// The JSON fields of a proved line, named as in a result of `solve`.
#[derive(Serialize)]
pub(super) struct Proved<'a> {
    fen: String,
    #[serde(rename = "move")]
    play: String,
    san: String,
    claim: Option<Claim>,
    pv: Vec<String>,
    themes: &'a [String],
    explanation: &'a str,
}

impl<'a> From<&'a Solution> for Proved<'a> {
    fn from(solution: &'a Solution) -> Self {
        Self {
            fen: crate::Position::new(solution.position.clone()).to_string(),
            play: solution.uci(),
            san: solution.san(),
            claim: solution.claim(),
            pv: solution.pv(),
            themes: solution.themes(),
            explanation: solution.explanation(),
        }
    }
}

/// A move in UCI notation, as the rules of this position write castling.
pub(super) fn uci(chess: &shakmaty::Chess, play: Move) -> String {
    play.to_uci(chess.castles().mode()).to_string()
}
