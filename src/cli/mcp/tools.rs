//! The tools, and all that a model is told of them.

use serde_json::{Value, json};

use crate::board::text::Excerpt;

/// A JSON object.
pub(super) type Object = serde_json::Map<String, Value>;

pub(super) const INSTRUCTIONS: &str = "\
wherefore finds chess tactics and says why they work. Take chess facts from its statements, and do not work out lines \
of your own. Never write a FEN yourself: pass the user's FEN unchanged, or pass the game as `pgn` and the move number \
as `at`. To go on from there, list further moves in `moves`. To coach on a game, call `review` first, and then `why` \
with the `at` of an error.";

/// Every description ends with this, since a client may show a model no instructions.
const STATEMENTS: &str = "\
A statement with `proved: true` rests on the board alone, or on a proof that was replayed against every legal defence. \
One with `proved: false` is an opinion: pass it on as one. Its `facts` and `line` are checked, but its reason can miss \
the point. Finding nothing does not show that nothing is there. A `chance` is an opinion, from -1 (lost) to 1 (won). \
Texts and `san` are in SAN; other moves are in UCI notation, where 0000 is a pass.";

pub(super) struct Offer {
    pub(super) name: &'static str,
    /// Of the API.
    pub(super) call: &'static str,
    about: &'static str,
    fields: &'static [Field],
}

pub(super) const TOOLS: &[Offer] = &[
    Offer {
        name: "solve",
        call: "solve",
        about: "Finds the best move in a chess position, and says why. With `status: solved`, `move` and `claim` \
            are proved: a mate or a draw exactly, a gain of material or the only move that holds as far as the \
            claim's `horizon` in half-moves. With `status: unknown` nothing was proved, and `opinion` is only a \
            small engine's choice.",
        fields: &[Field::Fen, Field::Pgn, Field::At, Field::Moves, Field::Nodes],
    },
    Offer {
        name: "why",
        call: "why",
        about: "Tells what one chess move achieves, or how it fails. `verdict` says only what was proved. `grade` \
            (best, good, inaccuracy, mistake or blunder) and `opinion` are an engine's opinion. `chances` are the \
            mover's, before and after.",
        fields: &[Field::Fen, Field::Pgn, Field::At, Field::Moves, Field::Move, Field::Nodes],
    },
    Offer {
        name: "threat",
        call: "threat",
        about: "Tells what the opponent threatens in a chess position if the side to move passes, and which moves \
            meet it. A threat with a `claim` is proved. That the `defences` are good moves is an opinion.",
        fields: &[Field::Fen, Field::Pgn, Field::At, Field::Moves, Field::Nodes],
    },
    Offer {
        name: "hint",
        call: "hint",
        about: "Gives a hint for the side to move in a chess position, and no more of the answer than its level \
            allows. With `status: solved` it points to a proved tactic; otherwise nothing was proved.",
        fields: &[Field::Fen, Field::Pgn, Field::At, Field::Moves, Field::Level, Field::Nodes],
    },
    Offer {
        name: "review",
        call: "annotate",
        about: "Reviews one whole chess game: its `story`, each side's `accuracy`, the `errors` with their causes and \
            better moves, the `tactics` that were played or missed, and the `praised` moves. Each `claim` is proved. \
            The story, accuracy and grades are opinion. To ask more about one of them, pass the same game and its \
            `at` to another tool. It takes some seconds.",
        fields: &[Field::Pgn, Field::Fen, Field::Moves, Field::Nodes],
    },
];

#[derive(Clone, Copy)]
enum Field {
    Fen,
    Pgn,
    At,
    Moves,
    Move,
    Level,
    Nodes,
}

impl Field {
    fn schema(self) -> (&'static str, Value) {
        let text = |description: &str| json!({ "type": "string", "description": description });
        match self {
            Self::Fen => {
                ("fen", text("A position in FEN, as the user or a tool gave it. Give this or `pgn`."))
            }
            Self::Pgn => (
                "pgn",
                text("One game in PGN; bare moves such as `1. e4 e5 2. Nf3` will do. Give this or `fen`."),
            ),
            Self::At => (
                "at",
                text(
                    "The place in `pgn`: `12` is before White's twelfth move, and `12...` before Black's. \
                    By default it is `end`, after the last move.",
                ),
            ),
            Self::Moves => (
                "moves",
                json!({
                    "type": "array",
                    "items": { "type": "string" },
                    "description": "Moves to play on from that position, one to an item, in SAN or UCI notation.",
                }),
            ),
            Self::Move => (
                "move",
                text(
                    "The move to judge, in SAN or UCI notation. With `pgn` and `at`, by default the one that was played.",
                ),
            ),
            Self::Level => (
                "level",
                json!({
                    "type": "integer",
                    "minimum": 1,
                    "maximum": crate::HintLevel::ALL.len(),
                    "description": "1 names the weakness (the default), 2 the idea, 3 the piece, and 4 the move.",
                }),
            ),
            Self::Nodes => (
                "nodes",
                json!({
                    "type": "integer",
                    "minimum": 1,
                    "description": "The most effort for each position: 100000 by default, and 10000 in a review.",
                }),
            ),
        }
    }
}

impl Offer {
    pub(super) fn description(&self) -> String {
        format!("{} {STATEMENTS}", self.about)
    }

    /// That `fen` or `pgn` is needed is left to the words, since some clients refuse a choice at the top of a schema.
    pub(super) fn schema(&self) -> Object {
        let properties = self.fields.iter().map(|field| field.schema()).collect();
        let schema =
            [("type", json!("object")), ("properties", properties), ("additionalProperties", json!(false))];
        schema.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
    }

    /// The API's request. Some models fill each field that they do not use with null, or leave it empty.
    pub(super) fn request(&self, mut arguments: Object) -> Result<Value, String> {
        arguments.retain(|_, value| !value.is_null() && *value != "");
        let known: Vec<_> = self.fields.iter().map(|field| field.schema().0).collect();
        if let Some(name) = arguments.keys().find(|name| !known.contains(&name.as_str())) {
            let (name, known) = (Excerpt::from(name.as_str()), known.join(", "));
            return Err(format!("`{}` takes no {name}; it takes {known}", self.name));
        }
        match ["fen", "pgn"].map(|name| arguments.contains_key(name)) {
            [true, true] => Err("there is both a `fen` and a `pgn`; give only one".to_owned()),
            [false, false] => Err("there is no position; give `fen`, or a game as `pgn`".to_owned()),
            _ => Ok(arguments.into()),
        }
    }
}
