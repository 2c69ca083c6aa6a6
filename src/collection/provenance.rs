//! What a game's headers say of where it is from.

use crate::board::text::printable;
use crate::input::Game;
use serde::Serialize;
use shakmaty::Color;

/// A header, unless it is missing or says that it is not known.
pub(crate) fn known<'g>(game: &'g Game, name: &str) -> Option<&'g str> {
    game.header(name).map(str::trim).filter(|value| value.contains(|c: char| !"?.- ".contains(c)))
}

/// The game's address on the web, where its headers give one.
pub(super) fn link(game: &Game) -> Option<&str> {
    let mut given = ["GameUrl", "Link", "Site"].into_iter().filter_map(|name| game.header(name));
    given.find(|value| value.starts_with("https://") || value.starts_with("http://"))
}

/// As in `Morphy - Anderssen, Paris, 1858.12.27`, with as much as is known.
pub(crate) fn title(game: &Game) -> String {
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
pub(super) struct Provenance<'a> {
    file: &'a str,
    line: u64,
    game: Option<u64>,
    white: Option<&'a str>,
    black: Option<&'a str>,
    url: Option<&'a str>,
}

impl<'a> From<&'a Game> for Provenance<'a> {
    fn from(game: &'a Game) -> Self {
        let (white, black, origin) = (known(game, "White"), known(game, "Black"), &game.origin);
        Self { file: &origin.source, line: origin.line, game: origin.game, white, black, url: link(game) }
    }
}

/// The side that `name` had in a game: that of the one player whose name contains it, in any letter case.
pub fn side_of(game: &Game, name: &str) -> Option<Color> {
    let name = name.to_lowercase();
    let player = |side: Color| game.header(side.fold_wb("White", "Black")).unwrap_or_default().to_lowercase();
    let exact = Color::ALL.into_iter().find(|&side| player(side) == name);
    exact.or(match Color::ALL.map(|side| player(side).contains(&name).then_some(side)) {
        [Some(side), None] | [None, Some(side)] => Some(side),
        _ => None,
    })
}
