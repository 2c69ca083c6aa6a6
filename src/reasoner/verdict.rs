//! Weighs what was proved for a move against what was proved for the opponent after it.

use serde::Serialize;
use shakmaty::{Chess, Position as _};

use super::Solution;
use crate::board::{Board, Move, Points};
use crate::explain::{draw, given_up, numbered, outcome, side_name};
use crate::tree::{Claim, SAVE_MARGIN};

/// The plies of our counterplay that the opponent's gain must withstand, if a move is to be called a failure.
const TRUSTED_HORIZON: u16 = 13;

/// What was proved of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Verdict {
    /// It mates or wins material, though another move may do better.
    Wins,
    /// It draws, and no win is thrown away.
    Draws,
    /// The opponent then mates, or gains material against all our counterplay, or draws although we were ahead
    /// or had a win.
    Fails,
    /// Nothing was proved for either side, or the move only takes back. This says nothing against it.
    Unknown,
    /// It is the only move that holds.
    Saves,
}

/// What the searches found.
pub(super) struct Case<'a> {
    pub(super) start: &'a Chess,
    pub(super) play: Move,
    /// Whether the move itself ends the game in a draw.
    pub(super) ends_drawn: bool,
    /// What we have just lost.
    pub(super) owed: Points,
    /// The most that may be given up for play.
    pub(super) venture: Points,
    pub(super) ours: Option<Solution>,
    pub(super) theirs: Option<Solution>,
    pub(super) best: Option<Solution>,
    pub(super) threat: Option<Solution>,
}

/// What a case comes to.
pub(super) struct Ruling {
    pub(super) verdict: Verdict,
    pub(super) claim: Option<Claim>,
    pub(super) own: Option<Solution>,
    pub(super) refutation: Option<Solution>,
    pub(super) better: Option<Solution>,
    pub(super) threat: Option<(Solution, bool)>,
    pub(super) explanation: String,
    pub(super) grounds: String,
}

pub(super) fn claim_of(solution: &Option<Solution>) -> Option<Claim> {
    solution.as_ref()?.claim
}

/// A rank among claims: the greater, the better for the side that has it.
fn worth(claim: Option<Claim>) -> i32 {
    match claim {
        Some(Claim::Mate { moves }) => i32::MAX - i32::from(moves),
        Some(Claim::Material { gain, .. }) => gain.into(),
        Some(Claim::Save { .. }) => -1,
        Some(_) => 0,
        None => -2,
    }
}

impl Case<'_> {
    pub(super) fn ruling(mut self) -> Ruling {
        // The search of all moves may have proved more for this one than its own search did.
        if let Some(same) = self.best.take_if(|best| best.pv[0] == self.play.to_chess())
            && worth(same.claim) > worth(claim_of(&self.ours))
        {
            self.ours = Some(same);
        }
        let verdict = self.verdict();
        let claim = match verdict {
            Verdict::Wins | Verdict::Saves => claim_of(&self.ours),
            Verdict::Draws => Some(Claim::Draw),
            Verdict::Fails | Verdict::Unknown => None,
        };
        let reached = worth(claim.or(claim_of(&self.ours).filter(|_| self.takes_back())));
        // That another move is the only one says something against this one, which takes a verdict.
        let counts = |best: &Solution| verdict == Verdict::Fails || worth(best.claim) >= 0;
        let better = self.best.take().filter(|best| worth(best.claim) > reached && counts(best));
        let threat = self.threat.take().and_then(|threat| Some((self.meets(&threat, verdict)?, threat)));
        let grounds = self.grounds(verdict, threat.as_ref());
        let mut explanation = grounds.clone();
        if let Some(better) = &better {
            let lead = match verdict {
                Verdict::Fails => "Instead,",
                Verdict::Unknown => "What is proved is that",
                _ => "Better still,",
            };
            explanation += &format!(" {lead} {}", better.headline());
        }
        let refutation = self.theirs.filter(|_| verdict == Verdict::Fails);
        let threat = threat.map(|(is_met, threat)| (threat, is_met));
        let own = self.ours.filter(|_| claim.is_some());
        Ruling { verdict, claim, own, refutation, better, threat, explanation, grounds }
    }

    /// Whether the move meets a threat or leaves it standing; none where neither can be said.
    fn meets(&self, threat: &Solution, verdict: Verdict) -> Option<bool> {
        let way = |solution: &Solution| (solution.pv[0].from(), solution.pv[0].to());
        let is_same = self.theirs.as_ref().is_some_and(|theirs| way(theirs) == way(threat));
        let stake = worth(threat.claim).min(SAVE_MARGIN.into());
        match verdict {
            Verdict::Fails => is_same.then_some(false),
            Verdict::Unknown => {
                (worth(self.net_loss()) < stake && !is_same && !self.only_delays()).then_some(true)
            }
            _ => None,
        }
    }

    /// A check may only put a threat off.
    fn only_delays(&self) -> bool {
        Board::from(self.start).gives_check(self.play)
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

    /// What is lost if the man that has moved is simply taken.
    fn offer(&self) -> Option<String> {
        let board = Board::from(self.start);
        let (after, loss) = (board.play_unchecked(self.play), -board.profit(self.play));
        let takes = after.legal_moves().into_iter().filter(|take| loss > 0 && take.to() == self.play.to());
        takes.max_by_key(|&take| after.profit(take)).map(|take| given_up(&board, &[self.play, take], loss))
    }

    fn takes_back(&self) -> bool {
        matches!(claim_of(&self.ours), Some(Claim::Material { gain, .. }) if gain <= self.owed)
    }

    fn verdict(&self) -> Verdict {
        let lead = Board::from(self.start).balance(self.start.turn());
        let had_more = lead > 0 || worth(claim_of(&self.best)) > 0;
        let is_won_back =
            matches!(claim_of(&self.theirs), Some(Claim::Material { gain, .. }) if gain >= self.play.gain());
        let has_choice = self.start.legal_moves().len() > 1;
        // Mates and draws are exact. A gain holds only to its horizon, so it yields to what lies beyond.
        match (claim_of(&self.ours), self.net_loss()) {
            _ if self.ends_drawn && had_more => Verdict::Fails,
            _ if self.ends_drawn => Verdict::Draws,
            (Some(Claim::Mate { .. }), _) => Verdict::Wins,
            (Some(Claim::Draw), _) => Verdict::Draws,
            (Some(Claim::Save { gain, .. }), loss) if worth(loss) <= -i32::from(gain) => Verdict::Saves,
            (_, Some(Claim::Draw)) if !had_more && lead + self.play.gain() <= 0 => Verdict::Unknown,
            (_, Some(Claim::Material { gain, horizon })) => {
                let is_barren = self.theirs.as_ref().is_some_and(|it| it.is_barren) && !had_more;
                let is_clear = gain > self.venture && horizon >= TRUSTED_HORIZON && !is_barren;
                let overrules = |ours: &Solution| {
                    ours.proof()
                        .zip(self.theirs.as_ref())
                        .is_some_and(|(proof, theirs)| theirs.runs_past(proof))
                };
                if is_clear && has_choice && self.ours.as_ref().is_none_or(overrules) {
                    Verdict::Fails
                } else {
                    Verdict::Unknown
                }
            }
            (_, Some(_)) => Verdict::Fails,
            (Some(_), None) if !is_won_back && !self.takes_back() => Verdict::Wins,
            (_, None) => Verdict::Unknown,
        }
    }

    fn grounds(&self, verdict: Verdict, threat: Option<&(bool, Solution)>) -> String {
        let (board, them) = (Board::from(self.start), !self.start.turn());
        let (play, name) = (numbered(self.start, [self.play.to_chess()]), side_name(them));
        let threatened = threat.map(|(_, threat)| threat.san());
        let answer = self.theirs.as_ref().zip(self.net_loss()).map(|(theirs, loss)| {
            let line = [vec![self.play], theirs.own_moves()].concat();
            (theirs, numbered(&theirs.position, [theirs.pv[0]]), line, loss)
        });
        match (verdict, &self.ours, answer) {
            (Verdict::Fails, ..) if self.ends_drawn => {
                format!("{play}? lets {name} off with a draw by {}.", draw(&board, &[self.play], them))
            }
            _ if self.ends_drawn => format!("{play} draws by {}.", draw(&board, &[self.play], them)),
            (Verdict::Wins | Verdict::Draws | Verdict::Saves, Some(ours), _) => ours.explanation.clone(),
            (Verdict::Fails, _, Some((theirs, answer, line, loss))) => {
                let (how, result) = (
                    if threat.is_some() { "ignores the threat" } else { "fails" },
                    outcome(&board, &line, them, loss),
                );
                format!("{play}? {how}: {name} {result} with {answer}.{}", theirs.grounds())
            }
            (_, None, Some((_, answer, line, Claim::Material { gain, .. }))) => {
                let what = given_up(&board, &line, gain);
                let doubt = if gain > self.venture {
                    "There may be one further on"
                } else {
                    "That may be a fair price"
                };
                format!("{play} gives up {what} to {answer}, and no way to win it back was found. {doubt}.")
            }
            (_, Some(ours), None) if self.takes_back() => ours.headline().to_owned(),
            _ => match (threatened, self.offer()) {
                (Some(threat), _) => {
                    format!("{play} meets the threat of {threat}. Nothing more was proved for or against it.")
                }
                (None, Some(what)) => {
                    format!(
                        "{play} gives up {what}, at least for the moment. Nothing was proved against it, and it may be a good move."
                    )
                }
                (None, None) => {
                    format!("Nothing was proved for or against {play}, which may be a good move.")
                }
            },
        }
    }
}
