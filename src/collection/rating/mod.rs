//! Estimates how hard a puzzle is, on Lichess's scale.

mod features;
mod model;

use std::sync::LazyLock;

use shakmaty::Move;

pub(crate) use self::features::{Features, features};
use self::model::Model;
use crate::{Error, Position, Reasoner};

static MODEL: LazyLock<Model> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../../models/rating.json")).expect("a test reads it")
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

/// The text of `models/rating.json` for some puzzles and their ratings, and the root of its mean squared error.
pub(crate) fn fit(puzzles: &[(Features, u16)]) -> (String, f64) {
    let model = Model::fit(puzzles);
    let miss =
        |(features, rating): &(Features, u16)| f64::from(model.rate(features).abs_diff(*rating)).powi(2);
    (model.written(), (puzzles.iter().map(miss).sum::<f64>() / puzzles.len() as f64).sqrt())
}
