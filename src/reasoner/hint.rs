//! A hint for one position.

use serde::{Serialize, Serializer};
use shakmaty::Position as _;

use super::{Error, Options, Reasoner, Resolution, Solution, Stop};
use crate::board::Position;
use crate::explain::opinion::standing;
use crate::explain::{HintLevel, numbered, role_name};
use crate::search::{Engine, Opinion};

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
    /// Whether a tactic was proved. If not, the hint is at the critic's move.
    pub fn has_tactic(&self) -> bool {
        self.status == Resolution::Solved
    }

    /// The words, in a chess player's English.
    pub fn text(&self) -> &str {
        &self.text
    }
}

impl Reasoner {
    /// Gives a hint at the tactic in a position. If none is proved, it warns of any threat, and hints at the
    /// critic's move. The book and the tablebases have no ideas, so their moves are not taken.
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
        self.hint_with(None, position, level, options)
    }

    /// The same, where an engine may stand in for the critic.
    ///
    /// # Errors
    /// Also when the engine fails.
    pub fn hint_with(
        &mut self,
        engine: Option<&mut dyn Engine>,
        position: &Position,
        level: HintLevel,
        options: &Options,
    ) -> Result<Hint, Error> {
        let analysis = self.session(engine, options).reason(position, &options.clone().explanation(true))?;
        let (status, cause) = (analysis.resolution(), analysis.stop.cause(position.chess()));
        let text = match (analysis.solution(), analysis.opinion()) {
            (Some(solution), _) => self.at_tactic(solution, level),
            _ if analysis.stop == Stop::GameOver => format!("The game is over: {cause}."),
            (None, Some(opinion)) => at_opinion(position, opinion, analysis.threat.as_ref(), level),
            (None, None) => format!("No tactic was found, though there may be one: {cause}."),
        };
        Ok(Hint { status, level, text, threat: analysis.threat.as_ref().map(Solution::uci) })
    }

    fn at_tactic(&self, solution: &Solution, level: HintLevel) -> String {
        match (level, &solution.threat) {
            (HintLevel::Weakness, Some(threat)) => format!("{threat} Only one move holds."),
            (HintLevel::Weakness, _) if solution.takes_back => "Material has just been taken.".to_owned(),
            (HintLevel::Idea, _) if solution.takes_back => "Find the way to take it back.".to_owned(),
            _ => level.words(&self.patterns().0.book, solution.claim.expect("it is proved"), &solution.line),
        }
    }
}

fn at_opinion(position: &Position, opinion: &Opinion, threat: Option<&Solution>, level: HintLevel) -> String {
    let (chess, play) = (position.chess(), opinion.moves()[0]);
    let kind = match () {
        () if play.is_castle() => "castling",
        () if play.is_capture() => "a capture",
        () if chess.clone().play(play).is_ok_and(|after| after.is_check()) => "a check",
        () if play.role() == shakmaty::Role::Pawn => "a pawn move",
        () => "a quiet move of a piece",
    };
    match (level, threat) {
        (HintLevel::Weakness, Some(threat)) => threat.as_threat(),
        (HintLevel::Weakness, None) => {
            format!(
                "No tactic was proved, so these hints are an opinion: {}.",
                standing(chess.turn(), opinion.evaluation())
            )
        }
        (HintLevel::Idea, Some(_)) => format!("Deal with the threat. The way that looks best is {kind}."),
        (HintLevel::Idea, None) => format!("What looks best is {kind}."),
        (HintLevel::Piece, _) => {
            let from = play.from().expect("no piece is dropped");
            format!("It looks best to move the {} on {from}.", role_name(play.role()))
        }
        _ => format!("{} looks best. That is an opinion.", numbered(chess, [play])),
    }
}
