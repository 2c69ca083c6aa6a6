//! A hint for one position.

use serde::{Serialize, Serializer};

use super::{Error, Options, Reasoner, Resolution, Stop};
use crate::board::Position;
use crate::explain::HintLevel;

/// A hint, or a sentence that says why there is none.
#[derive(Clone, Debug, Serialize)]
pub struct Hint {
    status: Resolution,
    #[serde(serialize_with = "from_one")]
    level: HintLevel,
    #[serde(rename = "hint")]
    text: String,
}

fn from_one<S: Serializer>(level: &HintLevel, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_u8(*level as u8 + 1)
}

impl Hint {
    /// Whether a tactic was proved, so that there is something to hint at.
    pub fn has_tactic(&self) -> bool {
        self.status == Resolution::Solved
    }

    /// The words, in a chess player's English.
    pub fn text(&self) -> &str {
        &self.text
    }
}

impl Reasoner {
    /// Gives a hint at the tactic in a position. The book and the tablebases have no ideas, and are not asked.
    ///
    /// ```
    /// use wherefore::{HintLevel, Options, Patterns, Reasoner};
    ///
    /// let position = "r3k3/7p/8/3N4/8/8/7P/4K3 w - - 0 1".parse()?;
    /// let hint = Reasoner::new(&Patterns::built_in()).hint(&position, HintLevel::Piece, &Options::default())?;
    /// assert_eq!(hint.text(), "Move the knight on d5.");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// When a rule of a pattern file would not stop matching, or the caller interrupts.
    pub fn hint(&mut self, position: &Position, level: HintLevel, options: &Options) -> Result<Hint, Error> {
        let analysis = self.reason(position, options)?;
        let cause = analysis.stop.cause(position.chess());
        let text = match analysis.solution().and_then(|solution| Some((solution.claim?, &solution.line))) {
            Some((claim, line)) => level.words(&self.patterns().0.book, claim, line),
            None if analysis.stop == Stop::GameOver => format!("The game is over: {cause}."),
            None => format!("No tactic was found, though there may be one: {cause}."),
        };
        Ok(Hint { status: analysis.resolution(), level, text })
    }
}
