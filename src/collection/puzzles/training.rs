//! What `cargo xtask rating` fits the model with. It may change in any release.

pub use super::rating::features::Features;
pub use super::rating::model::{HIDDEN, MEAN, Model, PARTS, SPREAD, ramp};
use super::tag::tag;
use crate::input::Record;
use crate::{Error, Options, Reasoner};

/// The features of a puzzle and its rating, if it has a line and a rating.
pub fn example(reasoner: &mut Reasoner, record: &Record) -> Result<Option<(Features, u16)>, Error> {
    Ok(tag(reasoner, record, &Options::default())?.features(reasoner)?.zip(record.rating().ok().flatten()))
}
