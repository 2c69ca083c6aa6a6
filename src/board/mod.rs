//! The rules of chess, board geometry and exchange arithmetic, on shakmaty's types.

mod position;

pub use position::Position;
