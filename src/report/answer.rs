//! The answer to a question about one position.

use serde::{Serialize, Serializer};

use super::json::Version;
use super::text::{heading, paragraphs, wrapped};
use crate::input::Record;
use crate::plan::Plan;
use crate::reasoner::{Hint, Judgement, Threat};

/// A [`Hint`], a [`Threat`] or a [`Judgement`], with the record that it is about.
#[derive(Clone, Debug)]
pub struct Answer<'a, T> {
    record: &'a Record,
    answer: &'a T,
}

impl<'a, T> Answer<'a, T> {
    /// The answer for a record's position.
    pub fn new(record: &'a Record, answer: &'a T) -> Self {
        Self { record, answer }
    }
}

impl Answer<'_, Hint> {
    /// The hint, wrapped for a terminal.
    pub fn text(&self) -> String {
        paragraphs(self.answer.text())
    }
}

impl Answer<'_, Threat> {
    /// The board, the threat, and the moves that meet it.
    pub fn text(&self) -> String {
        heading(self.record) + &paragraphs(&self.answer.explanation())
    }
}

impl Answer<'_, &[Plan]> {
    /// The board, then each plan with its cost, its rule and the instances that it rests on.
    pub fn text(&self) -> String {
        let mut text = heading(self.record);
        for plan in *self.answer {
            let cost = plan.cost().unwrap_or_default();
            let expects =
                plan.expects_words().map(|most| format!(", for at most {most}")).unwrap_or_default();
            text += &format!(
                "{}, cost {cost}{expects}\n{}",
                plan.rule(),
                wrapped("  Plan   ", &plan.to_string())
            );
            if !plan.because().is_empty() {
                text += &wrapped("  From   ", &plan.because().join(" "));
            }
        }
        text + if self.answer.is_empty() { "No rule puts a move forward.\n\n" } else { "\n" }
    }
}

impl Answer<'_, Judgement> {
    /// The board, the verdict on the move, and its grounds.
    pub fn text(&self) -> String {
        let judgement = self.answer;
        let verdict = judgement.summary();
        format!(
            "{}{}: {verdict}\n\n{}",
            heading(self.record),
            judgement.san(),
            paragraphs(judgement.explanation())
        )
    }
}

impl<T: Serialize> Serialize for Answer<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<'a, T> {
            format: Version,
            id: Option<&'a str>,
            fen: String,
            #[serde(flatten)]
            answer: &'a T,
            warnings: Vec<String>,
        }
        let &Self { record, answer } = self;
        let (id, fen) = (record.id.as_deref(), record.position.to_string());
        let warnings = record.warnings.iter().map(ToString::to_string).collect();
        Fields { format: Version, id, fen, answer, warnings }.serialize(serializer)
    }
}
