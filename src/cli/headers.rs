//! The flags that choose games by their headers.

use std::ops::RangeInclusive;
use std::str::FromStr;

use shakmaty::{Color, KnownOutcome, Outcome};

use crate::collection::side_of;
use crate::input::Game;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Side {
    White,
    Black,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Ending {
    #[value(name = "1-0")]
    WhiteWon,
    #[value(name = "0-1")]
    BlackWon,
    #[value(alias = "1/2-1/2")]
    Draw,
    /// For --player
    Win,
    /// For --player
    Loss,
}

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Choosing games")]
pub(super) struct HeaderArgs {
    /// Only the games of the one player whose name contains NAME
    #[arg(long, value_name = "NAME", required_if_eq_any = [("result", "win"), ("result", "loss")])]
    player: Option<String>,
    /// Only the games in which --player had this colour
    #[arg(long, visible_alias = "colour", value_enum, requires = "player")]
    color: Option<Side>,
    /// Only the games with this result; may repeat
    #[arg(long, value_enum)]
    result: Vec<Ending>,
    /// Only the games in which both players, or --player, had such a rating: 2000-2400, or 2000- for at least that
    #[arg(long, value_name = "LOW-HIGH", value_parser = parse_ratings, allow_hyphen_values = true)]
    elo: Option<RangeInclusive<u16>>,
    /// Only the games whose header NAME contains TEXT, in any letter case; may repeat
    #[arg(long, value_name = "NAME=TEXT", value_parser = parse_header)]
    header: Vec<(String, String)>,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum BadFilter {
    #[error("write LOW-HIGH, such as 2000-2400; either end may be left out")]
    Ratings,
    #[error("write NAME=TEXT, such as ECO=B2 or Event=blitz")]
    Header,
}

/// `LOW-HIGH`, where an end that is left out is that of `widest`.
pub(super) fn parse_range<N: FromStr + Ord + Copy>(
    text: &str,
    widest: RangeInclusive<N>,
) -> Option<RangeInclusive<N>> {
    let (low, high) = text.split_once('-')?;
    let end = |text: &str, usual| if text.is_empty() { Some(usual) } else { text.parse().ok() };
    Some(end(low, *widest.start())?..=end(high, *widest.end())?).filter(|range| !range.is_empty())
}

pub(super) fn parse_ratings(text: &str) -> Result<RangeInclusive<u16>, BadFilter> {
    parse_range(text, 0..=u16::MAX).ok_or(BadFilter::Ratings)
}

fn parse_header(text: &str) -> Result<(String, String), BadFilter> {
    let (name, wanted) =
        text.split_once('=').filter(|(name, _)| !name.is_empty()).ok_or(BadFilter::Header)?;
    Ok((name.to_owned(), wanted.to_lowercase()))
}

impl HeaderArgs {
    /// The side that `--player` had in a game, where one is named.
    pub(super) fn side(&self, game: &Game) -> Option<Color> {
        self.player.as_ref().and_then(|name| side_of(game, name))
    }

    /// Whether any of the flags was given.
    pub(super) fn is_choosy(&self) -> bool {
        self.player.is_some() || self.elo.is_some() || !self.result.is_empty() || !self.header.is_empty()
    }

    /// A game that lacks a header is not chosen by it.
    pub(super) fn chooses(&self, game: &Game) -> bool {
        let side = self.side(game);
        let color = self.color.map(|color| Color::from_white(color == Side::White));
        let is_rated = |range: &RangeInclusive<u16>| {
            let rating =
                |color: Color| game.header(color.fold_wb("WhiteElo", "BlackElo"))?.trim().parse().ok();
            let mut players = Color::ALL.into_iter().filter(|&color| side.is_none_or(|side| side == color));
            players.all(|color| rating(color).is_some_and(|rating| range.contains(&rating)))
        };
        let has_header = |(name, wanted): &(String, String)| {
            game.header(name).is_some_and(|value| value.to_lowercase().contains(wanted))
        };
        side.is_some() == self.player.is_some()
            && color.is_none_or(|color| side == Some(color))
            && (self.result.is_empty() || self.result.iter().any(|ending| ending.is_of(game, side)))
            && self.elo.as_ref().is_none_or(is_rated)
            && self.header.iter().all(has_header)
    }
}

impl Ending {
    fn is_of(self, game: &Game, player: Option<Color>) -> bool {
        let stated = || game.header("Result")?.parse::<KnownOutcome>().ok();
        let Some(outcome) = game.outcome.and_then(Outcome::known).or_else(stated) else { return false };
        outcome.winner()
            == match self {
                Self::WhiteWon => Some(Color::White),
                Self::BlackWon => Some(Color::Black),
                Self::Draw => None,
                Self::Win => player,
                Self::Loss => player.map(Color::other),
            }
    }
}
