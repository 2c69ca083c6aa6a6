//! Finding a pattern or a theme in games and positions.

mod find;
mod matches;

pub use self::find::Query;
pub use self::matches::{Hit, Matches};
