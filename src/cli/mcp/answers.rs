//! The API's answers, cut to what a model can use. All that it reads costs its user time and money.

use super::tools::Object;
use serde_json::Value;

use crate::Position;
use crate::input::Moment;

/// How the answer was found, and where its input came from.
const WORKINGS: &[&str] = &[
    "critic_nodes",
    "expanded",
    "expected",
    "file",
    "format",
    "game",
    "groups",
    "id",
    "instances",
    "line",
    "micros",
    "nodes",
    "plan",
    "probes",
    "proposed",
    "proved_at",
];

pub(super) fn for_model(mut answer: Object) -> Value {
    answer.retain(|name, _| !WORKINGS.contains(&name.as_str()));
    for (_, list) in
        answer.iter_mut().filter(|(name, _)| ["errors", "tactics", "praised"].contains(&name.as_str()))
    {
        list.as_array_mut().into_iter().flatten().filter_map(Value::as_object_mut).for_each(shorten);
    }
    answer.into()
}

/// One remark of a review is told once, by its statements, and says where it is as the tools do.
fn shorten(remark: &mut Object) {
    let position = remark.get("fen").and_then(Value::as_str).and_then(|fen| fen.parse::<Position>().ok());
    remark.extend(position.map(|position| ("at".to_owned(), Moment::of(&position).to_string().into())));
    remark.remove("explanation");
    for inner in remark.values_mut().filter_map(Value::as_object_mut) {
        inner.retain(|name, _| !["explanation", "statements", "fen"].contains(&name.as_str()));
    }
}
