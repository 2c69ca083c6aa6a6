//! The searches that judge one move: what it achieves, or how it fails.

use serde::{Serialize, Serializer};
use shakmaty::san::SanPlus;
use shakmaty::{Chess, Position as _};

use super::verdict::{Case, Ruling, Verdict, claim_of};
use super::{Error, Options, Reasoner, RunawayRule, Solution, Stop};
use crate::board::text::{MoveError, read_move};
use crate::board::{Move, Position};
use crate::matcher::Scene;
use crate::plan::Standing;
use crate::tree::Claim;

/// The verdict on a move, with its grounds.
#[derive(Clone, Debug)]
pub struct Judgement {
    pub(crate) position: Chess,
    pub(crate) play: shakmaty::Move,
    pub(crate) verdict: Verdict,
    /// The move's own claim, where it wins, draws or saves.
    pub(crate) claim: Option<Claim>,
    /// The lines behind that claim.
    pub(crate) own: Option<Solution>,
    /// The opponent's answer, where the move fails and the game goes on.
    pub(crate) refutation: Option<Solution>,
    /// Another move that does better.
    pub(crate) better: Option<Solution>,
    /// What the opponent threatened, and whether the move meets it or leaves it standing.
    pub(crate) threat: Option<(Solution, bool)>,
    pub(crate) explanation: String,
    /// The explanation without a word of the better move.
    pub(crate) grounds: String,
    pub(crate) nodes: u64,
}

impl Judgement {
    /// The move that was judged.
    pub fn play(&self) -> shakmaty::Move {
        self.play
    }

    pub(crate) fn san(&self) -> String {
        SanPlus::from_move(self.position.clone(), self.play).to_string()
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
        &self.explanation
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
            verdict: Verdict,
            #[serde(skip_serializing_if = "Option::is_none")]
            claim: Option<Claim>,
            #[serde(skip_serializing_if = "Option::is_none")]
            refutation: Option<Vec<String>>,
            #[serde(skip_serializing_if = "Option::is_none")]
            better: Option<Better>,
            #[serde(skip_serializing_if = "Option::is_none")]
            threat: Option<Threatened>,
            explanation: &'a str,
            nodes: u64,
        }
        let refutation = || self.refutation().map(Solution::pv).unwrap_or_default();
        let fields = Fields {
            r#move: self.play.to_uci(self.position.castles().mode()).to_string(),
            san: self.san(),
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
    /// Judges a move, written in SAN or UCI notation. The node limit covers all the searches together.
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
        let (legal, is_spent, mut nodes) = (legal(position.chess(), play)?, options.stopwatch(), 0);
        let mut solve = |position, options: Options, share: f64| {
            let limit = ((options.nodes as f64 * share) as u64).saturating_sub(nodes);
            let analysis = self.reason_until(position, &options.nodes(limit), &|| is_spent(share))?;
            nodes += analysis.nodes;
            Ok::<_, RunawayRule>(analysis)
        };
        let (start, mut after) = (position.chess(), position.clone());
        after.play_unchecked(legal);

        // The opponent's answer has up to half of the effort, then the move, the other moves and the threat.
        let theirs = Options { mate_only: false, why_not: false, seeks_save: false, ..options.clone() };
        let answer =
            solve(&after, Options { is_thorough: true, shows_line: options.why_not, ..theirs.clone() }, 0.5)?;
        let is_threefold = after.history().iter().filter(|&past| past == after.chess()).count() >= 2;
        let ends_drawn = is_threefold || answer.stop == Stop::GameOver && !after.chess().is_checkmate();
        let refutation = answer.solution.filter(|_| !ends_drawn);
        let ours = match claim_of(&refutation) {
            Some(Claim::Mate { .. }) => None,
            _ if ends_drawn => None,
            _ => {
                solve(
                    position,
                    Options { root_moves: vec![legal], seeks_save: false, ..options.clone() },
                    0.75,
                )?
                .solution
            }
        };
        let best = match claim_of(&ours) {
            Some(Claim::Mate { moves: 1 }) => None,
            _ => solve(position, options.clone(), 0.95)?.solution,
        };
        let spare = theirs.nodes((options.nodes / 20).min(options.nodes.saturating_sub(nodes)));
        let (threat, spent) = match claim_of(&ours) {
            None => self.after_pass(position, &spare, &|| is_spent(1.0))?,
            Some(_) => (None, 0),
        };
        Error::if_interrupted(options.is_interrupted())?;
        let venture = Standing::of(&mut self.work.planner.matcher, &Scene::from(position)).venture;
        let (play, owed) = (Move::from_chess(start.turn(), legal), position.owed());
        let case = Case { start, play, ends_drawn, owed, venture, ours, theirs: refutation, best, threat };
        let Ruling { verdict, claim, own, refutation, better, threat, explanation, grounds } = case.ruling();
        let (position, nodes) = (start.clone(), nodes + spent);
        Ok(Judgement {
            position,
            play: legal,
            verdict,
            claim,
            own,
            grounds,
            refutation,
            better,
            threat,
            explanation,
            nodes,
        })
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
