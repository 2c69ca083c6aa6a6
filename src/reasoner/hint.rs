//! A hint for one position.

use serde::{Serialize, Serializer};

use super::{Error, Options, Reasoner, Resolution, Stop};
use crate::board::Position;
use crate::explain::{HintLevel, role_name};
use crate::tree::Claim;

/// A hint, or a sentence that says why there is none.
#[derive(Clone, Debug, Serialize)]
pub struct Hint {
    status: Resolution,
    #[serde(serialize_with = "from_one")]
    level: HintLevel,
    #[serde(rename = "hint")]
    text: String,
    /// The opponent's move, where the hint is a warning of it.
    #[serde(skip_serializing_if = "Option::is_none")]
    threat: Option<String>,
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
    /// Gives a hint at the tactic in a position or, if there is none, warns of the opponent's threat.
    /// The book and the tablebases have no ideas, and are not asked.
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
        let (status, cause) = (analysis.resolution(), analysis.stop.cause(position.chess()));
        let hint = |text| Hint { status, level, text, threat: None };
        if let Some((solution, claim)) = analysis.solution().and_then(|it| Some((it, it.claim?))) {
            let takes_back = matches!(claim, Claim::Material { gain, .. } if gain <= position.owed());
            let words = level.words(&self.patterns().0.book, claim, &solution.line);
            return Ok(hint(match (level, &solution.threat) {
                (HintLevel::Weakness, Some(threat)) => format!("{threat} Only one move holds."),
                (HintLevel::Weakness, _) if takes_back => "Material has just been taken.".to_owned(),
                (HintLevel::Idea, _) if takes_back => "Find the way to take it back.".to_owned(),
                _ => words,
            }));
        }
        if analysis.stop == Stop::GameOver {
            return Ok(hint(format!("The game is over: {cause}.")));
        }
        let threat = self.threat(position, options)?;
        let Some(theirs) = threat.solution() else {
            return Ok(hint(format!("No tactic was found, though there may be one: {cause}.")));
        };
        let more = match (level, threat.defences().first()) {
            (HintLevel::Weakness, _) => String::new(),
            (HintLevel::Idea, _) => theirs.grounds().to_owned(),
            (HintLevel::Piece, Some(play)) => {
                let from = play.from().expect("no man is dropped");
                format!(" A move of the {} on {from} meets it.", role_name(play.role()))
            }
            _ => format!(" {}", threat.remedy()),
        };
        Ok(Hint { threat: Some(theirs.uci()), ..hint(theirs.as_threat() + &more) })
    }
}
