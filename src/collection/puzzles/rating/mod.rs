//! Estimates how hard a puzzle is, on Lichess's scale.

pub(super) mod features;
pub(super) mod model;

use std::sync::LazyLock;

use shakmaty::Move;

pub(crate) use self::features::{Features, features};
use self::model::Model;
use crate::{Error, Position, Reasoner};

static MODEL: LazyLock<Model> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../../../models/rating.json")).expect("a test reads it")
});

/// The rating of a line of legal moves that is not empty, with its themes.
pub(super) fn rate(
    reasoner: &mut Reasoner,
    position: &Position,
    line: &[Move],
    themes: &[String],
) -> Result<u16, Error> {
    Ok(MODEL.rate(&features(reasoner, position, line, themes)?))
}
