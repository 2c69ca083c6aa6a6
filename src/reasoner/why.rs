//! The verdict on one move: what it achieves, or how it fails.

use serde::{Serialize, Serializer};
use shakmaty::san::SanPlus;
use shakmaty::{Chess, Position as _};

use super::{Error, Options, Reasoner, RunawayRule, Solution, Stop};
use crate::board::text::{MoveError, read_move};
use crate::board::{Board, Move, Position};
use crate::explain::{draw, numbered, outcome, side_name};
use crate::tree::Claim;

/// What was proved of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Verdict {
    /// It mates or wins material, though another move may do better.
    Wins,
    /// It draws, and no win is thrown away.
    Draws,
    /// The opponent then mates or gains material, or draws although we were ahead or had a win.
    Fails,
    /// Nothing was proved for either side. This says nothing against the move.
    Unknown,
}

/// The verdict on a move, with its grounds.
#[derive(Clone, Debug)]
pub struct Judgement {
    pub(crate) position: Chess,
    pub(crate) play: shakmaty::Move,
    pub(crate) verdict: Verdict,
    /// The move's own claim, where it wins or draws.
    pub(crate) claim: Option<Claim>,
    /// The lines behind that claim.
    pub(crate) own: Option<Solution>,
    /// The opponent's answer, where the move fails and the game goes on.
    pub(crate) refutation: Option<Solution>,
    /// Another move that does better.
    pub(crate) better: Option<Solution>,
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

    /// What the move achieves, where it wins or draws.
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
            explanation: &self.explanation,
            nodes: self.nodes,
        };
        fields.serialize(serializer)
    }
}

/// What the three searches found.
struct Case<'a> {
    start: &'a Chess,
    play: Move,
    /// Whether the move itself ends the game in a draw.
    ends_drawn: bool,
    ours: Option<Solution>,
    theirs: Option<Solution>,
    best: Option<Solution>,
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

        // The opponent's answer has up to half of the effort, then the move a quarter, then the other moves.
        let theirs = Options { mate_only: false, why_not: false, is_thorough: true, ..options.clone() };
        let answer = solve(&after, theirs, 0.5)?;
        let is_threefold = after.history().iter().filter(|&past| past == after.chess()).count() >= 2;
        let ends_drawn = is_threefold || answer.stop == Stop::GameOver && !after.chess().is_checkmate();
        let theirs = answer.solution.filter(|_| !ends_drawn);
        let ours = match claim_of(&theirs) {
            Some(Claim::Mate { .. }) => None,
            _ if ends_drawn => None,
            _ => solve(position, Options { root_moves: vec![legal], ..options.clone() }, 0.75)?.solution,
        };
        let best = match claim_of(&ours) {
            Some(Claim::Mate { moves: 1 }) => None,
            _ => solve(position, options.clone(), 1.0)?.solution,
        };
        let play = Move::from_chess(start.turn(), legal);
        Error::if_interrupted(options.is_interrupted())?;
        Ok(Case { start, play, ends_drawn, ours, theirs, best }.judgement(nodes))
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

fn claim_of(solution: &Option<Solution>) -> Option<Claim> {
    solution.as_ref()?.claim
}

/// A rank among claims: the greater, the better for the side that has it.
fn worth(claim: Option<Claim>) -> i32 {
    match claim {
        Some(Claim::Mate { moves }) => i32::MAX - i32::from(moves),
        Some(Claim::Material { gain, .. }) => gain.into(),
        Some(_) => 0,
        None => -1,
    }
}

/// An explanation's first sentence, and the rest with the space before it.
fn split_headline(explanation: &str) -> (&str, &str) {
    let end = explanation
        .match_indices('.')
        .map(|(index, _)| index + 1)
        .find(|&end| explanation[end..].chars().next().is_none_or(char::is_whitespace));
    explanation.split_at(end.unwrap_or(explanation.len()))
}

impl Case<'_> {
    fn judgement(mut self, nodes: u64) -> Judgement {
        // The search of all moves may have proved more for this one than its own search did.
        if let Some(same) = self.best.take_if(|best| best.pv[0] == self.play.to_chess())
            && worth(same.claim) > worth(claim_of(&self.ours))
        {
            self.ours = Some(same);
        }
        let verdict = self.verdict();
        let claim = match verdict {
            Verdict::Wins => claim_of(&self.ours),
            Verdict::Draws => Some(Claim::Draw),
            Verdict::Fails | Verdict::Unknown => None,
        };
        let better = self.best.take().filter(|best| worth(best.claim) > worth(claim));
        let grounds = self.grounds(verdict);
        let mut explanation = grounds.clone();
        if let Some(better) = &better {
            let lead = match verdict {
                Verdict::Wins | Verdict::Draws => "Better still,",
                Verdict::Fails => "Instead,",
                Verdict::Unknown => "What is proved is that",
            };
            explanation += &format!(" {lead} {}", split_headline(&better.explanation).0);
        }
        let refutation = self.theirs.filter(|_| verdict == Verdict::Fails);
        let (position, play) = (self.start.clone(), self.play.to_chess());
        let own = self.ours.filter(|_| claim.is_some());
        Judgement { position, play, verdict, claim, own, refutation, better, explanation, grounds, nodes }
    }

    /// The opponent's claim, with what the move took set against it; none if that leaves nothing.
    fn net_loss(&self) -> Option<Claim> {
        match claim_of(&self.theirs)? {
            Claim::Material { gain, horizon } => {
                (gain > self.play.gain()).then(|| Claim::Material { gain: gain - self.play.gain(), horizon })
            }
            exact => Some(exact),
        }
    }

    fn verdict(&self) -> Verdict {
        let lead = Board::from(self.start).balance(self.start.turn());
        let had_more = lead > 0 || worth(claim_of(&self.best)) > 0;
        let is_won_back =
            matches!(claim_of(&self.theirs), Some(Claim::Material { gain, .. }) if gain >= self.play.gain());
        // Mates and draws are exact. A gain holds only to its horizon, so it yields to what lies beyond.
        match (claim_of(&self.ours), self.net_loss()) {
            _ if self.ends_drawn && had_more => Verdict::Fails,
            _ if self.ends_drawn => Verdict::Draws,
            (Some(Claim::Mate { .. }), _) => Verdict::Wins,
            (Some(Claim::Draw), _) => Verdict::Draws,
            (_, Some(Claim::Draw)) if !had_more && lead + self.play.gain() <= 0 => Verdict::Unknown,
            (_, Some(_)) => Verdict::Fails,
            (Some(_), None) if !is_won_back => Verdict::Wins,
            (_, None) => Verdict::Unknown,
        }
    }

    fn grounds(&self, verdict: Verdict) -> String {
        let (board, them) = (Board::from(self.start), !self.start.turn());
        let (play, name) = (numbered(self.start, [self.play.to_chess()]), side_name(them));
        match (verdict, &self.ours, self.theirs.as_ref().zip(self.net_loss())) {
            (Verdict::Fails, ..) if self.ends_drawn => {
                format!("{play}? lets {name} off with a draw by {}.", draw(&board, &[self.play], them))
            }
            _ if self.ends_drawn => format!("{play} draws by {}.", draw(&board, &[self.play], them)),
            (Verdict::Wins | Verdict::Draws, Some(ours), _) => ours.explanation.clone(),
            (Verdict::Fails, _, Some((theirs, loss))) => {
                let sides = [them, !them].into_iter().cycle();
                let rest = theirs.pv.iter().zip(sides).map(|(&played, side)| Move::from_chess(side, played));
                let line: Vec<_> = [self.play].into_iter().chain(rest).collect();
                let (answer, result) =
                    (numbered(&theirs.position, [theirs.pv[0]]), outcome(&board, &line, them, loss));
                format!(
                    "{play}? fails: {name} {result} with {answer}.{}",
                    split_headline(&theirs.explanation).1
                )
            }
            _ => format!("Nothing was proved for or against {play}, which may be a good move."),
        }
    }
}
