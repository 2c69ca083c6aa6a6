//! What the assessment of a move comes to.

use serde::{Serialize, Serializer};
use shakmaty::san::SanPlus;
use shakmaty::{Chess, Position as _};

use super::grade::{Grade, Grading};
use super::{Error, Options, Reasoner, Solution};
use crate::board::text::{MoveError, read_move};
use crate::board::{Move, Position};
use crate::explain::opinion::Merits;
use crate::explain::{Explanation, Statement};
use crate::search::{Engine, Opined, Opinion, rounded};
use crate::tree::Claim;

/// What was proved of a move. How good it is, is its [`Grade`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Verdict {
    /// It mates, or wins material without throwing a win away. Another move may do better.
    Wins,
    /// It draws, and no win is thrown away.
    Draws,
    /// The opponent then mates; or it is an error, and the opponent then wins material or draws.
    Fails,
    /// Nothing was proved that tells for or against it, or it only takes back.
    Unknown,
    /// It is the only move that holds.
    Saves,
}

/// The grade of a move, which is an opinion, and the verdict on it, which is proved.
#[derive(Clone, Debug)]
pub struct Judgement {
    pub(crate) position: Chess,
    pub(crate) grading: Grading,
    pub(crate) opinion: Opinion,
    pub(crate) verdict: Verdict,
    /// The rule by which the move itself draws the game, if it does.
    pub(crate) drawn_by: Option<&'static str>,
    /// As in `turns a win into a draw`, where the ending is known exactly.
    pub(crate) throws: Option<&'static str>,
    /// Whether the game had ended already.
    pub(crate) is_too_late: bool,
    /// The move's own claim, where it wins, draws or saves.
    pub(crate) claim: Option<Claim>,
    /// The lines behind that claim, or behind a good move that takes back.
    pub(crate) own: Option<Solution>,
    /// The opponent's answer, where the move fails and the game goes on.
    pub(crate) refutation: Option<Solution>,
    /// Another move that is proved to do better.
    pub(crate) better: Option<Solution>,
    /// What the opponent threatened, and whether the move meets it or leaves it standing.
    pub(crate) threat: Option<(Solution, bool)>,
    pub(crate) explanation: Explanation,
    /// How many of its statements come before any word of the better move.
    pub(crate) grounds: usize,
    /// What the rules say of an error against which nothing is proved, and then for the better move.
    pub(crate) reasons: [Merits; 2],
    pub(crate) nodes: u64,
}

impl Judgement {
    /// The move that was judged.
    pub fn play(&self) -> shakmaty::Move {
        self.grading.own.play().to_chess()
    }

    /// How good it is.
    pub fn grade(&self) -> Grade {
        self.grading.grade()
    }

    /// The mover's winning chance with the best move and with this one, from -1 to 1.
    pub fn chances(&self) -> [f64; 2] {
        self.grading.chances()
    }

    /// The best move in the critic's opinion, with its line. It may be this one.
    pub fn opinion(&self) -> &Opinion {
        &self.opinion
    }

    pub(crate) fn san(&self) -> String {
        SanPlus::from_move(self.position.clone(), self.play()).to_string()
    }

    /// The grade and what was proved, as a heading has them.
    pub(crate) fn summary(&self) -> String {
        match (self.claim, self.verdict) {
            _ if self.is_too_late => "the game is over".to_owned(),
            (Some(claim), _) => {
                format!(
                    "{}, {}",
                    self.grade().word(),
                    self.own.as_ref().map_or(claim.to_string(), Solution::claim_words)
                )
            }
            (None, Verdict::Fails) if self.grade().is_error() => {
                format!("{}, and refuted", self.grade().word())
            }
            (None, Verdict::Fails) => format!("{}, but the game is lost", self.grade().word()),
            (None, _) if let Some(harm) = self.throws => format!("{}, {harm}", self.grade().word()),
            (None, _) if self.own.is_some() => format!("{}, takes back", self.grade().word()),
            (None, _) => format!("{} (an opinion)", self.grade().word()),
        }
    }

    /// What was proved of the move.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// What the move achieves, where it wins, draws or saves.
    pub fn claim(&self) -> Option<Claim> {
        self.claim
    }

    /// The opponent's answer to a move that fails; none where the move itself ends the game.
    /// Its claim counts from the position after the move.
    pub fn refutation(&self) -> Option<&Solution> {
        self.refutation.as_ref()
    }

    /// Another move that was proved to do better.
    pub fn better(&self) -> Option<&Solution> {
        self.better.as_ref()
    }

    /// The opponent's threat, if the move fails by leaving it standing.
    pub fn ignored_threat(&self) -> Option<&Solution> {
        self.threat.as_ref().filter(|(_, is_met)| !is_met).map(|(threat, _)| threat)
    }

    /// The verdict and its grounds, in a chess player's English.
    pub fn explanation(&self) -> &str {
        self.explanation.text()
    }

    /// The sentences of the explanation, each with its line and its facts.
    pub fn statements(&self) -> &[Statement] {
        self.explanation.statements()
    }

    /// The explanation without a word of the better move.
    pub(crate) fn grounds(&self) -> Explanation {
        self.statements()[..self.grounds].iter().cloned().collect()
    }

    /// The nodes of all the searches together.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }
}

impl Serialize for Judgement {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Better {
            r#move: String,
            san: String,
            claim: Option<Claim>,
        }
        #[derive(Serialize)]
        struct Threatened {
            r#move: String,
            san: String,
            met: bool,
        }
        #[derive(Serialize)]
        struct Fields<'a> {
            r#move: String,
            san: String,
            grade: Grade,
            chances: [f64; 2],
            opinion: Opined,
            verdict: Verdict,
            #[serde(skip_serializing_if = "Option::is_none")]
            claim: Option<Claim>,
            #[serde(skip_serializing_if = "Option::is_none")]
            refutation: Option<Vec<String>>,
            #[serde(skip_serializing_if = "Option::is_none")]
            better: Option<Better>,
            #[serde(skip_serializing_if = "Option::is_none")]
            threat: Option<Threatened>,
            #[serde(flatten)]
            explanation: &'a Explanation,
            nodes: u64,
        }
        let refutation = || self.refutation().map(Solution::pv).unwrap_or_default();
        let fields = Fields {
            r#move: self.play().to_uci(self.position.castles().mode()).to_string(),
            san: self.san(),
            grade: self.grade(),
            chances: self.chances().map(rounded),
            opinion: Opined::new(&self.position, &self.opinion),
            verdict: self.verdict,
            claim: self.claim,
            refutation: (self.verdict == Verdict::Fails).then(refutation),
            better: self.better().map(|it| Better { r#move: it.uci(), san: it.san(), claim: it.claim }),
            threat: self.threat.as_ref().map(|(it, met)| Threatened {
                r#move: it.uci(),
                san: it.san(),
                met: *met,
            }),
            explanation: &self.explanation,
            nodes: self.nodes,
        };
        fields.serialize(serializer)
    }
}

impl Reasoner {
    /// Judges a move, written in SAN or UCI notation. The node limit covers all the proofs together.
    ///
    /// ```
    /// use wherefore::{Options, Patterns, Reasoner, Verdict};
    ///
    /// let position = "3r2k1/5ppp/8/8/q7/8/5PPP/R2R2K1 w - - 0 1".parse()?;
    /// let judgement = Reasoner::new(&Patterns::built_in()).why(&position, "Rxa4", &Options::default())?;
    /// assert_eq!(judgement.verdict(), Verdict::Fails);
    /// assert_eq!(judgement.refutation().map(|answer| answer.san()).as_deref(), Some("Rxd1#"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// When the move is not legal, a rule of a pattern file would not stop matching, or the caller interrupts.
    pub fn why(&mut self, position: &Position, play: &str, options: &Options) -> Result<Judgement, Error> {
        self.judge(position, read_move(position.chess(), play)?, options)
    }

    /// Like [`why`](Self::why), for a move that is a value.
    ///
    /// # Errors
    /// As for `why`.
    pub fn judge(
        &mut self,
        position: &Position,
        play: shakmaty::Move,
        options: &Options,
    ) -> Result<Judgement, Error> {
        self.judge_with(None, position, play, options)
    }

    /// The same, where an engine may stand in for the critic.
    ///
    /// # Errors
    /// Also when the engine fails.
    pub fn judge_with(
        &mut self,
        engine: Option<&mut dyn Engine>,
        position: &Position,
        play: shakmaty::Move,
        options: &Options,
    ) -> Result<Judgement, Error> {
        let play = Move::from_chess(position.chess().turn(), legal(position.chess(), play)?);
        self.session(engine, options).assess(position, play, &options.clone().explanation(true))
    }
}

/// A caller's move, or the reason that reading it as text gives for refusing it.
pub(super) fn legal(chess: &Chess, play: shakmaty::Move) -> Result<shakmaty::Move, MoveError> {
    if chess.is_legal(play) {
        Ok(play)
    } else {
        read_move(chess, &play.to_uci(chess.castles().mode()).to_string())
    }
}
