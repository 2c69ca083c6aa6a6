//! A hint for one position.

use serde::{Serialize, Serializer};
use shakmaty::Position as _;

use super::{Analysis, Error, Options, Reasoner, Resolution, Solution, Stop};
use crate::board::Position;
use crate::explain::standing;
use crate::explain::{HintLevel, Line, Statement, StatementKind, Words, role_name, side_name, words};
use crate::search::{Engine, Opinion};
use crate::tree::Claim;

/// A hint, or a sentence that says why there is none.
#[derive(Clone, Debug, Serialize)]
pub struct Hint {
    status: Resolution,
    #[serde(serialize_with = "from_one")]
    level: HintLevel,
    #[serde(rename = "hint", serialize_with = "as_text")]
    pub(crate) statement: Statement,
    /// The opponent's move, where the hint is a warning of it.
    #[serde(skip_serializing_if = "Option::is_none")]
    threat: Option<String>,
}

fn as_text<S: Serializer>(statement: &Statement, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(statement.text())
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
        self.statement.text()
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
        let words = match (analysis.solution(), analysis.opinion()) {
            (Some(solution), _) => at_tactic(position, solution, level),
            _ if analysis.stop == Stop::GameOver => format!("The game is over: {cause}.").into(),
            (None, Some(opinion)) => at_opinion(position, opinion, &analysis, level),
            (None, None) => format!("No tactic was found, though there may be one: {cause}.").into(),
        };
        let statement =
            Statement::new(StatementKind::Advice, words, &Line::new(position), position.chess().turn());
        Ok(Hint { status, level, statement, threat: analysis.threat.as_ref().map(Solution::uci) })
    }
}

fn at_tactic(position: &Position, solution: &Solution, level: HintLevel) -> Words {
    let (hints, play, claim) =
        (&solution.story.hints, solution.play(), solution.claim.expect("it is proved"));
    let them = side_name(!solution.position.turn());
    let text = match (level, claim) {
        (HintLevel::Weakness, Claim::Save { .. }) => {
            match solution.story.explanation.find(StatementKind::Threat) {
                Some(threat) => return words![threat.words.clone(), " Only one move holds."],
                None => "Take care: only one move holds.".to_owned(),
            }
        }
        (HintLevel::Weakness, _) if solution.takes_back => "Material has just been taken.".to_owned(),
        (HintLevel::Idea, _) if solution.takes_back => "Find the way to take it back.".to_owned(),
        (HintLevel::Weakness, _) if let Some(weakness) = &hints.weakness => format!("{weakness}."),
        (HintLevel::Weakness, Claim::Mate { .. }) => format!("{them}'s king is in real danger."),
        (HintLevel::Weakness, Claim::Draw) => format!("{them} is ahead, but the game can still be saved."),
        (HintLevel::Weakness, _) => format!("{them} cannot keep everything guarded."),
        (HintLevel::Idea, _) => {
            let goal = match claim {
                Claim::Mate { moves } => format!("There is a mate in {moves}"),
                Claim::Draw => "There is a draw".to_owned(),
                Claim::Save { .. } => "Only one move holds".to_owned(),
                _ => "There is material to be won".to_owned(),
            };
            format!("{goal}. {}.", hints.idea.as_deref().unwrap_or("Look at every check, capture and threat"))
        }
        (HintLevel::Piece, _) => format!("Move the {}.", mover(play)),
        _ => return words!["Play ", quoted(position, play)],
    };
    text.into()
}

fn quoted(position: &Position, play: shakmaty::Move) -> Words {
    Line::new(position).then(crate::board::Move::from_chess(position.chess().turn(), play)).numbered(0)
}

/// As in `knight on d5`.
fn mover(play: shakmaty::Move) -> String {
    format!("{} on {}", role_name(play.role()), play.from().expect("no piece is dropped"))
}

fn at_opinion(position: &Position, opinion: &Opinion, analysis: &Analysis, level: HintLevel) -> Words {
    let threat = analysis.threat.as_ref().zip(Line::new(position).pass());
    let purpose = analysis.story.as_ref().and_then(|story| story.hints.idea.as_ref());
    let (chess, play) = (position.chess(), opinion.moves()[0]);
    let kind = match () {
        () if play.is_castle() => "castling",
        () if play.is_capture() => "a capture",
        () if chess.clone().play(play).is_ok_and(|after| after.is_check()) => "a check",
        () if play.role() == shakmaty::Role::Pawn => "a pawn move",
        () => "a quiet move of a piece",
    };
    let text = match (level, threat) {
        (HintLevel::Weakness, Some((threat, passed))) => return threat.as_threat(&passed).words,
        (HintLevel::Weakness, None) => {
            format!(
                "No tactic was proved, so these hints are an opinion: {}.",
                standing(chess.turn(), opinion.evaluation())
            )
        }
        (HintLevel::Idea, Some(_)) => format!("Deal with the threat. The way that looks best is {kind}."),
        (HintLevel::Idea, None) if let Some(purpose) = purpose => {
            format!("{purpose}. What looks best is {kind}.")
        }
        (HintLevel::Idea, None) => format!("What looks best is {kind}."),
        (HintLevel::Piece, _) => format!("It looks best to move the {}.", mover(play)),
        _ => return words![quoted(position, play), " looks best. That is an opinion."],
    };
    text.into()
}
