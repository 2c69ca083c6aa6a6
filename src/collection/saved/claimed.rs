//! What a saved result claims, and how much of that can be shown.

use serde::Deserialize;
use shakmaty::san::SanPlus;
use shakmaty::uci::UciMove;
use shakmaty::{Chess, Move, Position as _};

use crate::board::Board;
use crate::board::text::Excerpt;
use crate::explain::{Fact, replayed};
use crate::reasoner::Resolution;
use crate::recall::TablebaseError;
use crate::tree::Uci;
use crate::tree::written::{ByMove, Dangling, Other, Reader, Written};
use crate::{
    Claim, Error, Flaw, Options, Outcome, Position, PositionError, Proof, Reasoner, Refutation, Solution,
};

/// The most men in any Syzygy table.
const TABLEBASE_MEN: usize = 7;

/// How much of a saved result has been shown to hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shown {
    /// Every defence is mated in time. That no mate is shorter, where it says so, is not shown.
    Mate,
    /// Every defence ends in a draw or better. That no move does more is not shown.
    Draw,
    /// Every defence loses the material. No proof holds the counterplay after that.
    #[non_exhaustive]
    Gain {
        /// For how many plies the result says that counterplay was refuted.
        horizon: u16,
        /// For how many of them an audit has refuted it again; none without an audit that proved the gain.
        audited: Option<u16>,
    },
    /// No defence wins more than the save gives up, and every other move is refuted by more. No proof holds the
    /// counterplay after that.
    Save,
    /// The move is legal, and the verdict is possible.
    #[non_exhaustive]
    Tablebase {
        /// Whether the tables were asked again, and agreed.
        is_confirmed: bool,
    },
    /// The move is legal, and nothing is claimed for it.
    BookMove,
    /// It has no move, or only describes a given one, and claims nothing.
    Unsolved,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Untruth {
    #[error("the result has no `{0}`")]
    Missing(&'static str),
    #[error("the result is not solved, but has a `{0}`")]
    UnsolvedWith(&'static str),
    #[error("a {0} move cannot have a `{1}`")]
    LookedUpWith(&'static str, &'static str),
    #[error("the result has no proof; save it with `solve --proof`")]
    NoProof,
    #[error("the proof does not start with the result's move")]
    OtherMove,
    #[error("in `{0}`, {1} is not a legal move in UCI notation")]
    Illegal(&'static str, Excerpt),
    #[error("`san` is {0}, but the result's move is {1}")]
    OtherSan(Excerpt, SanPlus),
    #[error("`pv` does not start with the result's move")]
    OtherLine,
    #[error("`pv` has {0} where the proof plays {1}")]
    LeavesProof(Excerpt, UciMove),
    #[error("in statement {0}, the `line` cannot be played")]
    IllegalLine(usize),
    #[error("in statement {0}, fact {1} is not so")]
    FalseFact(usize, usize),
    #[error("the texts of the `statements` are not the `explanation`")]
    OtherWords,
    #[error("a draw is claimed for a side that is not losing: it {0}")]
    NotLost(&'static str),
    #[error("the tablebase claim is impossible: {0}")]
    Impossible(&'static str),
    #[error("the tables say `{0}` of the position")]
    OtherVerdict(Claim),
    #[error("by the tables, the move does not keep the result")]
    Spoils,
    #[error("a new audit refutes the gain: {0}")]
    Refuted(String),
    #[error("the proof is flawed {0}")]
    Flaw(#[from] Flaw),
    #[error("the proof cannot be read: {0}")]
    Dangling(#[from] Dangling),
    #[error(transparent)]
    Position(#[from] PositionError),
    #[error(transparent)]
    Tables(#[from] TablebaseError),
    #[error(transparent)]
    Reasoner(#[from] Error),
}

/// The fields of a statement that can be checked.
#[derive(Deserialize)]
struct Stated {
    text: String,
    #[serde(default)]
    line: Vec<Uci>,
    #[serde(default)]
    facts: Vec<Fact>,
}

/// The fields of a result that bear on its claim.
#[derive(Deserialize)]
#[serde(expecting = "an object")]
pub(super) struct Claimed {
    status: Resolution,
    source: Option<String>,
    fen: Option<String>,
    #[serde(rename = "move")]
    play: Option<String>,
    san: Option<String>,
    pv: Option<Vec<String>>,
    claim: Option<Claim>,
    #[serde(rename = "proof")]
    written: Option<Written>,
    others: Option<ByMove<Other>>,
    #[serde(default)]
    steps: Vec<Written>,
    explanation: Option<String>,
    statements: Option<Vec<Stated>>,
    /// `written`, once it is read.
    #[serde(skip)]
    proof: Option<Proof>,
}

impl Claimed {
    /// Puts the shared steps of its proof in their places. This comes before anything else.
    pub(super) fn joined(self) -> Result<Self, Untruth> {
        let proof =
            self.written.as_ref().map(|written| Reader::new(&self.steps).read(written)).transpose()?;
        Ok(Self { proof, ..self })
    }

    fn refutations(&self, chess: &Chess) -> Result<Vec<Refutation>, Untruth> {
        let (others, mut reader) =
            (self.others.as_ref().ok_or(Untruth::Missing("others"))?, Reader::new(&self.steps));
        let read = |(uci, other): &(Uci, Other)| {
            let play = legal(chess, "others", &uci.0.to_string())?;
            Ok(Refutation { play, claim: other.claim, proof: reader.read(&other.proof)? })
        };
        others.0.iter().map(read).collect()
    }

    pub(super) fn check(&self) -> Result<Shown, Untruth> {
        let shown = self.check_claim()?;
        self.check_statements().map(|()| shown)
    }

    /// Replays each statement's line, and looks at each of its facts.
    fn check_statements(&self) -> Result<(), Untruth> {
        let Some(statements) = &self.statements else { return Ok(()) };
        let position: Position = self.fen.as_deref().ok_or(Untruth::Missing("fen"))?.parse()?;
        for (number, Stated { line, facts, .. }) in (1..).zip(statements) {
            let line: Vec<_> = line.iter().map(|play| play.0).collect();
            replayed(position.chess(), &line).ok_or(Untruth::IllegalLine(number))?;
            if let Some(index) = facts.iter().position(|fact| !fact.holds(position.chess())) {
                return Err(Untruth::FalseFact(number, index + 1));
            }
        }
        let words = statements.iter().map(|it| it.text.as_str()).collect::<Vec<_>>().join(" ");
        self.explanation.as_ref().is_none_or(|text| *text == words).then_some(()).ok_or(Untruth::OtherWords)
    }

    fn check_claim(&self) -> Result<Shown, Untruth> {
        let claims = [("claim", self.claim.is_some()), ("proof", self.proof.is_some())];
        let claims = claims.into_iter().find(|(_, is_given)| *is_given).map(|(field, _)| field);
        if self.status != Resolution::Solved {
            let extra = claims.or(self
                .play
                .as_ref()
                .filter(|_| self.status != Resolution::Described)
                .map(|_| "move"));
            return extra.map_or(Ok(Shown::Unsolved), |field| Err(Untruth::UnsolvedWith(field)));
        }
        let (position, play) = self.question()?;
        let shown = match (self.source.as_deref(), self.claim) {
            (Some("book"), _) => {
                claims.map_or(Ok(Shown::BookMove), |field| Err(Untruth::LookedUpWith("book", field)))?
            }
            (_, None) => return Err(Untruth::Missing("claim")),
            (_, Some(Claim::Tablebase { result })) => self.check_verdict(position.chess(), play, result)?,
            (_, Some(claim)) => self.replay(&position, claim)?,
        };
        self.check_notation(position.chess(), play).map(|()| shown)
    }

    pub(super) fn audit(&self, reasoner: &mut Reasoner, options: &Options) -> Result<Shown, Untruth> {
        let shown = self.check()?;
        match self.claim {
            Some(Claim::Material { gain, horizon }) => {
                let (position, play) = self.question()?;
                let judgement = reasoner.judge(&position, play, options)?;
                if judgement.refutation().is_some_and(|answer| is_refuted_by(&judgement, answer)) {
                    return Err(Untruth::Refuted(judgement.explanation().to_owned()));
                }
                let audited = match judgement.claim() {
                    Some(Claim::Mate { .. }) => Some(horizon),
                    Some(Claim::Material { gain: again, horizon: plies }) if again >= gain => {
                        Some(plies.min(horizon))
                    }
                    _ => None,
                };
                Ok(Shown::Gain { horizon, audited })
            }
            Some(Claim::Save { gain, .. }) => {
                let (position, play) = self.question()?;
                let judgement = reasoner.judge(&position, play, options)?;
                let taken = crate::board::Move::from_chess(position.chess().turn(), play).gain();
                let loses_more =
                    |it: &&Solution| it.claim.and_then(Claim::gain).is_none_or(|loss| taken - loss < gain);
                match judgement.refutation().filter(loses_more) {
                    Some(answer) if is_refuted_by(&judgement, answer) => {
                        Err(Untruth::Refuted(judgement.explanation().to_owned()))
                    }
                    _ => Ok(shown),
                }
            }
            Some(claim @ Claim::Tablebase { .. }) => {
                let (position, play) = self.question()?;
                let verdict = |choices| match reasoner.recall.ask_tables(&position, choices) {
                    Err(TablebaseError::Missing(_)) => Ok(None),
                    answer => answer.map(|answer| answer.map(|(_, verdict)| verdict)),
                };
                match (verdict(&[])?, verdict(&[play])?) {
                    (None, _) => Ok(shown),
                    (Some(other), _) if other != claim => Err(Untruth::OtherVerdict(other)),
                    (_, None) => Err(Untruth::Spoils),
                    _ => Ok(Shown::Tablebase { is_confirmed: true }),
                }
            }
            _ => Ok(shown),
        }
    }

    fn question(&self) -> Result<(Position, Move), Untruth> {
        let position: Position = self.fen.as_deref().ok_or(Untruth::Missing("fen"))?.parse()?;
        let play = legal(position.chess(), "move", self.play.as_ref().ok_or(Untruth::Missing("move"))?)?;
        Ok((position, play))
    }

    fn replay(&self, position: &Position, claim: Claim) -> Result<Shown, Untruth> {
        let proof = self.proof.as_ref().ok_or(Untruth::NoProof)?;
        if proof.play() != self.play {
            return Err(Untruth::OtherMove);
        }
        proof.check(position, claim)?;
        let chess = position.chess();
        match claim {
            Claim::Material { horizon, .. } => Ok(Shown::Gain { horizon, audited: None }),
            Claim::Save { gain, .. } => {
                proof.check_others(position, gain, &self.refutations(chess)?)?;
                Ok(Shown::Save)
            }
            Claim::Draw if Board::from(chess).balance(chess.turn()) >= 0 => {
                Err(Untruth::NotLost("is not behind in material"))
            }
            Claim::Draw if can_mate(chess) => Err(Untruth::NotLost("has a mate in one")),
            Claim::Draw => Ok(Shown::Draw),
            Claim::Mate { .. } => Ok(Shown::Mate),
            Claim::Tablebase { .. } => Ok(Shown::Tablebase { is_confirmed: false }),
        }
    }

    /// What can be told of a tablebase claim without the tables.
    fn check_verdict(&self, chess: &Chess, play: Move, result: Outcome) -> Result<Shown, Untruth> {
        if self.proof.is_some() {
            return Err(Untruth::LookedUpWith("tablebase", "proof"));
        }
        let (side, next) = (chess.turn(), after(chess, play));
        let is_drawn = next.is_stalemate() || next.halfmoves() >= 100 && !next.is_checkmate();
        let objection = match result {
            _ if chess.board().occupied().count() > TABLEBASE_MEN => "no table has so many pieces",
            _ if self.source.as_deref().is_some_and(|it| it != "tablebase") => {
                "its `source` is not `tablebase`"
            }
            Outcome::Draw | Outcome::Loss if can_mate(chess) => "there is a mate in one",
            Outcome::Win | Outcome::Loss if is_drawn => "the move draws at once",
            Outcome::Win if next.has_insufficient_material(side) => "the winner has nothing to mate with",
            Outcome::Loss if next.has_insufficient_material(!side) => "the winner has nothing to mate with",
            Outcome::Win | Outcome::Draw if can_mate(&next) && !is_drawn => "the move allows mate in one",
            _ => return Ok(Shown::Tablebase { is_confirmed: false }),
        };
        Err(Untruth::Impossible(objection))
    }

    /// People read `san` and `pv`, so those must be what was proved.
    fn check_notation(&self, chess: &Chess, play: Move) -> Result<(), Untruth> {
        let proved = SanPlus::from_move(chess.clone(), play);
        if let Some(san) = self.san.as_deref().filter(|san| *san != proved.to_string()) {
            return Err(Untruth::OtherSan(san.into(), proved));
        }
        let Some(pv) = &self.pv else { return Ok(()) };
        if pv.first() != self.play.as_ref() {
            return Err(Untruth::OtherLine);
        }
        let (mut now, mut step) = (chess.clone(), self.proof.as_ref());
        for text in pv {
            let played = legal(&now, "pv", text)?;
            let uci = played.to_uci(chess.castles().mode());
            if now.turn() != chess.turn() {
                step = step.and_then(|step| step.answer(uci));
            } else if let Some(other) = step.and_then(|step| step.play).filter(|proved| proved.0 != uci) {
                return Err(Untruth::LeavesProof(text.as_str().into(), other.0));
            }
            now.play_unchecked(played);
        }
        Ok(())
    }
}

/// A mate is exact. A gain for the opponent may only have missed our proof, so the move must be a mistake too.
fn is_refuted_by(judgement: &crate::Judgement, answer: &Solution) -> bool {
    match answer.claim {
        Some(Claim::Material { .. }) => judgement.grade() >= crate::Grade::Mistake,
        other => matches!(other, Some(Claim::Mate { .. })),
    }
}

fn legal(chess: &Chess, field: &'static str, text: &str) -> Result<Move, Untruth> {
    let play = text.parse::<UciMove>().ok().and_then(|uci| uci.to_move(chess).ok());
    play.ok_or_else(|| Untruth::Illegal(field, text.into()))
}

fn after(chess: &Chess, play: Move) -> Chess {
    let mut next = chess.clone();
    next.play_unchecked(play);
    next
}

fn can_mate(chess: &Chess) -> bool {
    chess.legal_moves().into_iter().any(|play| after(chess, play).is_checkmate())
}
