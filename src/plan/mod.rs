//! Plans: what to play, and what to play next after each class of reply.

mod generator;
mod lead;
mod notation;
mod odds;
mod proposed;
mod reason;
mod stage;
mod standing;
mod survey;

pub(crate) use generator::{Outlook, Planner, UNREMARKABLE};
pub(crate) use lead::{Lead, applicable};
pub(crate) use notation::{notation, unproved};
pub(crate) use odds::{combined, magnitude};
pub use proposed::{Branch, Plan};
pub(crate) use reason::{Origin, Reason};
pub(crate) use stage::Stage;
pub(crate) use standing::{Standing, tempting};
pub(crate) use survey::Survey;
