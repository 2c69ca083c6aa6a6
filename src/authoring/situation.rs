//! A position with all else that a rule can ask about: the moves around it, the goal and the budget.

use shakmaty::{Chess, EnPassantMode, FromSetup as _, Position as _};

use crate::board::text::read_move;
use crate::board::{Board, Move};
use crate::lang::syntax::Setting;
use crate::matcher::{Matcher, Question, Refuted, Scene};
use crate::tree::{Cost, Goal};
use crate::{MoveError, Position, PositionError};

/// What to look for instead of material.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Seeking {
    /// A mate.
    Mate,
    /// A draw.
    Draw,
}

/// All that a rule can ask about besides the position, as an example gives it. Moves are in SAN or UCI notation.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Settings {
    /// The opponent's last move, which is played from the position first.
    pub last: Option<String>,
    /// Our move before that, which is then played first.
    pub previous: Option<String>,
    /// What the opponent would play if it were their turn. With a `line`, what its first move threatens.
    pub threat: Option<String>,
    /// How many points must be won; 1 by default.
    pub need: Option<u8>,
    /// What to look for instead of material.
    pub seeking: Option<Seeking>,
    /// The cost that is left to spend; unlimited by default.
    pub budget: Option<u8>,
    /// How many plies the position is from the root.
    pub ply: Option<u8>,
    /// The moves that a theme looks along, starting with ours.
    pub line: Option<String>,
    /// A move that has been tried, and the reply that refuted it. With `previous`, it was tried in place of that.
    pub refuted: Option<String>,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum SituationError {
    #[error(transparent)]
    Position(#[from] PositionError),
    #[error("in `{0}`, {1}")]
    Move(&'static str, MoveError),
    #[error("in `{0}`, `{1}` is not mate; mend the position, or remove the `#`")]
    NotMate(&'static str, String),
    #[error(
        "there is no setting `{0}`; the settings are last, previous, threat, need, seeking, budget, ply, line and refuted"
    )]
    Unknown(String),
    #[error("`{0}` is given twice; remove one")]
    Twice(String),
    #[error("`{0}` takes a whole number up to 255")]
    Number(String),
    #[error("`seeking` takes \"mate\" or \"draw\"")]
    Seeking,
    #[error("`need` is for material, so it cannot go with `seeking`; remove one")]
    TwoGoals,
    #[error("`refuted` takes two moves: ours, and the reply to it")]
    Refuted,
    #[error("`previous` needs `last`, the reply to it")]
    LonePrevious,
    #[error("there is no `threat` while the side to move is in check; remove it")]
    ThreatInCheck,
}

impl Settings {
    pub(super) fn read(written: &[Setting]) -> Result<Self, SituationError> {
        let mut settings = Self::default();
        for Setting { name, value } in written {
            let number = || value.parse().map_err(|_| SituationError::Number(name.clone()));
            let seeking = || match value.to_ascii_lowercase().as_str() {
                "mate" => Ok(Seeking::Mate),
                "draw" => Ok(Seeking::Draw),
                _ => Err(SituationError::Seeking),
            };
            let was_given = match name.as_str() {
                "last" => settings.last.replace(value.clone()).is_some(),
                "previous" => settings.previous.replace(value.clone()).is_some(),
                "threat" => settings.threat.replace(value.clone()).is_some(),
                "refuted" => settings.refuted.replace(value.clone()).is_some(),
                "line" => settings.line.replace(value.clone()).is_some(),
                "need" => settings.need.replace(number()?).is_some(),
                "budget" => settings.budget.replace(number()?).is_some(),
                "ply" => settings.ply.replace(number()?).is_some(),
                "seeking" => settings.seeking.replace(seeking()?).is_some(),
                _ => return Err(SituationError::Unknown(name.clone())),
            };
            if was_given {
                return Err(SituationError::Twice(name.clone()));
            }
        }
        Ok(settings)
    }

    pub(super) fn apply(&self, position: &Position) -> Result<Situation, SituationError> {
        if self.previous.is_some() && self.last.is_none() {
            return Err(SituationError::LonePrevious);
        }
        let start = position.chess().clone();
        let mut chess = start.clone();
        let mut lead = play(&mut chess, "previous", self.previous.as_deref())?;
        lead.extend(play(&mut chess, "last", self.last.as_deref())?);
        let is_move = |word: &&str| !word.trim_matches(|c: char| c.is_ascii_digit() || c == '.').is_empty();
        let words = || self.line.iter().flat_map(|line| line.split_whitespace()).filter(is_move);
        let line = play(&mut chess.clone(), "line", words())?;
        let threat = match &self.threat {
            Some(threat) => {
                let mut faced = chess.clone();
                play(&mut faced, "line", words().take(1))?;
                let mut passed = faced.swap_turn().map_err(|_| SituationError::ThreatInCheck)?;
                play(&mut passed, "threat", [threat.as_str()])?[0]
            }
            None => Move::NONE,
        };
        let board = Board::from(&chess);
        let open = Question::open(&board);
        let goal = match (self.seeking, self.need) {
            (Some(_), Some(_)) => return Err(SituationError::TwoGoals),
            (Some(Seeking::Mate), _) => Goal::Mate,
            (Some(Seeking::Draw), _) => Goal::Draw,
            (None, need) => Goal::Material(board.balance(board.turn()) + i16::from(need.unwrap_or(1))),
        };
        let budget = self.budget.map_or(open.budget, |budget| Cost(budget.into()));
        let question = Question { goal, budget, ply: self.ply.map_or(open.ply, usize::from), threat };
        let tried_in = if self.previous.is_some() { &start } else { &chess };
        let refuted = self.refuted.as_ref().map(|moves| {
            match play(&mut tried_in.clone(), "refuted", moves.split_whitespace().filter(is_move))?[..] {
                [play, reply] => Ok(Refuted { play, reply }),
                _ => Err(SituationError::Refuted),
            }
        });
        Ok(Situation { refuted: refuted.transpose()?, start, lead, chess, line, question })
    }
}

fn play<'t>(
    chess: &mut Chess,
    setting: &'static str,
    written: impl IntoIterator<Item = &'t str>,
) -> Result<Vec<Move>, SituationError> {
    let play = |text: &str| {
        let legal = read_move(chess, text).map_err(|error| SituationError::Move(setting, error))?;
        let side = chess.turn();
        chess.play_unchecked(legal);
        if text.ends_with('#') && !chess.is_checkmate() {
            return Err(SituationError::NotMate(setting, text.to_owned()));
        }
        Ok(Move::from_chess(side, legal))
    };
    written.into_iter().map(play).collect()
}

#[derive(Clone, Debug)]
pub(super) struct Situation {
    /// The position that `lead` is played from.
    start: Chess,
    lead: Vec<Move>,
    pub(super) chess: Chess,
    pub(super) line: Vec<Move>,
    refuted: Option<Refuted>,
    question: Question,
}

impl Situation {
    pub(super) fn show_to(&self, matcher: &mut Matcher) {
        let (mut scene, mut before) = (Scene::new(Board::from(&self.start)), None);
        for &play in &self.lead {
            let next = scene.after(play);
            before = Some(std::mem::replace(&mut scene, next).board);
        }
        matcher.visit_line(before, &scene, &self.line);
        matcher.visit(&scene, self.question);
        let lessons =
            if self.lead.len() == 2 { &mut matcher.lessons.earlier } else { &mut matcher.lessons.here };
        lessons.extend(self.refuted);
    }

    /// The same situation with the colours exchanged.
    pub(super) fn mirrored(&self) -> Self {
        let position = |chess: &Chess| {
            let setup = chess.to_setup(EnPassantMode::Legal).into_mirrored();
            // Whatever oddity the reader let through, the image has too.
            let image = Chess::from_setup(setup, chess.castles().mode());
            let image = image.or_else(shakmaty::PositionError::ignore_too_much_material);
            image
                .or_else(shakmaty::PositionError::ignore_impossible_check)
                .expect("the image of a position is one")
        };
        let moves = |moves: &[Move]| moves.iter().copied().map(mirrored).collect();
        Self {
            start: position(&self.start),
            lead: moves(&self.lead),
            chess: position(&self.chess),
            line: moves(&self.line),
            refuted: self.refuted.map(|it| Refuted { play: mirrored(it.play), reply: mirrored(it.reply) }),
            question: Question { threat: mirrored(self.question.threat), ..self.question },
        }
    }
}

pub(super) fn mirrored(play: Move) -> Move {
    if play.is_some() { Move::from_chess(!play.side(), play.to_chess().to_mirrored()) } else { play }
}
