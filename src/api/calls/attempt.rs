//! One move of someone who is solving a puzzle.

use serde::Serialize;
use shakmaty::Position as _;

use crate::Options;
use crate::api::search::Search;
use crate::api::{Api, Problem, Request, Watch};
use crate::board::text::read_move;
use crate::collection::attempt::{Attempt, Outcome, attempt};
use crate::explain::{Line, Statement, StatementKind, numbered, words};
use crate::input::Key;
use crate::report::html::{Better, View};
use crate::report::json::{Version, uci};

/// The answer of [`Api::attempt`].
#[derive(Debug, Serialize)]
pub struct Attempted {
    format: Version,
    /// Whether the move will do.
    pub outcome: Outcome,
    /// After a right move, the defence and the rest of the solution.
    pub line: Vec<String>,
    /// None for the key's own move.
    pub explanation: Option<String>,
    /// The parts of the explanation.
    pub statements: Vec<Statement>,
    #[serde(skip_serializing_if = "Option::is_none")]
    view: Option<View>,
}

impl Api {
    /// Holds `move` against what is known of a puzzle's answer: `line`, `bm` and `am`.
    pub fn attempt(&mut self, request: &Request, watch: &Watch) -> Result<Attempted, Problem> {
        let mut search = Search::new(self, request, watch)?;
        let options = search.options(Options::default());
        let record = request.record()?;
        let (position, chess) = (&record.position, record.position.chess());
        let each = |moves: &[String]| {
            moves
                .iter()
                .map(|text| read_move(chess, text))
                .collect::<Result<_, _>>()
                .map_err(Problem::unusable)
        };
        let key = Key {
            line: request.line(chess)?,
            best: each(&request.bm)?,
            avoid: each(&request.am)?,
            mate: None,
        };
        let play = request.play(chess)?;
        let Attempt { outcome, rest, judgement } = search.consult(&options, |reasoner, engine| {
            attempt(reasoner, engine, (position, &key), play, &options)
        })?;
        let line = rest.iter().map(|&play| uci(chess, play)).collect();
        let named = numbered(chess, [play]);
        // The lines of a move that wins less often hold the answer's idea, so they are kept back.
        let (told, judgement) = match judgement {
            Some(short) if outcome == Outcome::Short => {
                let gain =
                    short.own.as_ref().map(|own| format!(" {}, but", own.claim_words())).unwrap_or_default();
                let line = Line::new(position).then(crate::board::Move::from_chess(chess.turn(), play));
                let words = words![line.numbered(0), gain, " does not look as good as the answer"];
                (
                    Some(
                        [Statement::new(StatementKind::Outcome, words, &line, !chess.turn())]
                            .into_iter()
                            .collect(),
                    ),
                    None,
                )
            }
            other => (other.as_ref().map(|judgement| judgement.grounds()), other),
        };
        let explanation = told.as_ref().map(|told| told.text().to_owned());
        let statements = told.map(|told| told.statements().to_vec()).unwrap_or_default();
        let view = request.view.then(|| match &judgement {
            Some(judgement) => View::of_judgement(position, judgement, Better::Withheld),
            None => View::new(position, named),
        });
        Ok(Attempted { format: Version, outcome, line, explanation, statements, view })
    }
}
