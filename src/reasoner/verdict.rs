//! Weighs what was proved for and against a move beside its grade, and puts the two into words.

use shakmaty::Position as _;

use super::grade::{Grade, Grading, PLAIN, WON, by_the_rules};
use super::{Judgement, Solution, Stop, Verdict};
use crate::board::{Board, Move, Position};
use crate::explain::opinion::{QUOTED_PLIES, standing};
use crate::explain::{draw, given_up, numbered, numbered_moves, outcome, side_name};
use crate::search::Score;
use crate::tree::{Claim, Outcome};

/// What the searches found.
pub(super) struct Case<'a> {
    pub(super) position: &'a Position,
    pub(super) grading: Grading,
    pub(super) ours: Option<Solution>,
    pub(super) theirs: Option<Solution>,
    pub(super) best: Option<Solution>,
    pub(super) threat: Option<Solution>,
    /// The exact results for the side to move, before the move and after it, where both are known.
    pub(super) results: Option<(Outcome, Outcome)>,
}

fn claim_of(solution: &Option<Solution>) -> Option<Claim> {
    solution.as_ref()?.claim
}

impl Case<'_> {
    pub(super) fn judgement(mut self, nodes: u64) -> Judgement {
        // The search of all moves may have proved more for this one than its own search did.
        let (play, grade) = (self.play(), self.grading.grade());
        let reach = |solution: &Option<Solution>| solution.as_ref().and_then(Solution::goal);
        let same = self.best.take_if(|best| best.play() == play.to_chess());
        if reach(&same) > reach(&self.ours) {
            self.ours = same;
        }
        let verdict = self.verdict();
        let claim = match verdict {
            Verdict::Wins | Verdict::Saves => claim_of(&self.ours),
            Verdict::Draws => Some(Claim::Draw),
            Verdict::Fails | Verdict::Unknown => None,
        };
        let does_more = reach(&self.best) > reach(&self.ours)
            && !matches!(claim_of(&self.best), Some(Claim::Save { .. }));
        let is_missed = |best: &Solution| grade.is_error() || does_more && !best.takes_back;
        let better = self.best.take().filter(|best| self.grading.better().is_some() && is_missed(best));
        let threat = self.threat.take().and_then(|threat| Some((self.meets(&threat, verdict)?, threat)));
        let grounds = self.grounds(verdict, threat.as_ref());
        let advice = match (&better, self.grading.better()) {
            (Some(better), _) if grade.is_error() => format!(" Instead, {}", better.headline()),
            (Some(better), _) => format!(" Better still, {}", better.headline()),
            (None, Some(better)) => {
                let degree = if grade.is_error() { "" } else { "a little " };
                format!(" {} looks {degree}better.", numbered_moves(self.position.chess(), &[better]))
            }
            (None, None) => String::new(),
        };
        Judgement {
            position: self.position.chess().clone(),
            opinion: self.grading.best.opinion(),
            verdict,
            claim,
            drawn_by: self.drawn_by(),
            throws: self.throws(),
            is_too_late: self.position.is_over(),
            own: self.ours.filter(|it| claim.is_some() || it.takes_back && !grade.is_error()),
            refutation: self.theirs.filter(|_| verdict == Verdict::Fails),
            better,
            threat: threat.map(|(is_met, threat)| (threat, is_met)),
            explanation: format!("{grounds}{advice}"),
            grounds,
            grading: self.grading,
            nodes,
        }
    }

    fn play(&self) -> Move {
        self.grading.own.play()
    }

    /// The rule by which the move itself draws the game.
    fn drawn_by(&self) -> Option<&'static str> {
        let (after, play) = (self.position.after(self.play()), self.play());
        let is_drawn = !self.position.is_over() && by_the_rules(&after) == Some(Score::DRAW);
        let rule = || {
            if after.is_over() {
                draw(&Board::from(self.position.chess()), &[play], play.side())
            } else {
                "repetition"
            }
        };
        is_drawn.then(rule)
    }

    /// What the move does to an ending whose result is known, if it changes that.
    fn throws(&self) -> Option<&'static str> {
        match self.results? {
            (Outcome::Win, Outcome::Draw) => Some("turns a win into a draw"),
            (Outcome::Win, Outcome::Win) => Some("turns a win into a loss"),
            (Outcome::Draw, Outcome::Win) => Some("turns a draw into a loss"),
            _ => None,
        }
    }

    /// The opponent's claim, with what the move took set against it; none if that leaves nothing.
    fn net_loss(&self) -> Option<Claim> {
        let taken = self.play().gain();
        match claim_of(&self.theirs)? {
            Claim::Material { gain, horizon } => {
                (gain > taken).then(|| Claim::Material { gain: gain - taken, horizon })
            }
            exact => Some(exact),
        }
    }

    fn verdict(&self) -> Verdict {
        let (grade, [before, after]) = (self.grading.grade(), self.grading.chances());
        let takes_back = self.ours.as_ref().is_some_and(|ours| ours.takes_back);
        let is_barren = |solution: &Option<Solution>| solution.as_ref().is_some_and(|it| it.is_barren);
        let is_plain =
            before - after >= PLAIN || grade > Grade::Inaccuracy || self.grading.best.score > Score::WON;
        match (claim_of(&self.ours), self.net_loss()) {
            _ if self.drawn_by().is_some() && grade.is_error() => Verdict::Fails,
            _ if self.drawn_by().is_some() => Verdict::Draws,
            (Some(Claim::Mate { .. }), _) => Verdict::Wins,
            (_, Some(Claim::Mate { .. })) => Verdict::Fails,
            (_, Some(Claim::Draw)) if grade.is_error() => Verdict::Fails,
            (Some(Claim::Draw), _) if !grade.is_error() => Verdict::Draws,
            (Some(Claim::Save { .. }), _) if !grade.is_error() => Verdict::Saves,
            (Some(Claim::Material { .. }), _) if !takes_back && (!grade.is_error() || after >= WON) => {
                Verdict::Wins
            }
            (Some(Claim::Material { .. }), None)
                if !takes_back && grade == Grade::Inaccuracy && before < WON =>
            {
                Verdict::Wins
            }
            (_, Some(_)) if grade.is_error() && is_plain && (!is_barren(&self.theirs) || before > 0.0) => {
                Verdict::Fails
            }
            _ => Verdict::Unknown,
        }
    }

    /// Whether the move meets a threat or leaves it standing; none where neither can be said.
    fn meets(&self, threat: &Solution, verdict: Verdict) -> Option<bool> {
        let way = |play: shakmaty::Move| (play.from(), play.to());
        let is_same = self.theirs.as_ref().is_some_and(|theirs| way(theirs.play()) == way(threat.play()));
        // A check may only put a threat off.
        let is_answer =
            !self.grading.grade().is_error() && !Board::from(self.position.chess()).gives_check(self.play());
        match verdict {
            Verdict::Fails => is_same.then_some(false),
            Verdict::Unknown => {
                (is_answer && self.net_loss().is_none() && !is_same && threat.is_met_by(&self.grading.own))
                    .then_some(true)
            }
            _ => None,
        }
    }

    fn grounds(&self, verdict: Verdict, threat: Option<&(bool, Solution)>) -> String {
        let (start, grade) = (self.position.chess(), self.grading.grade());
        let (board, them) = (Board::from(start), side_name(!start.turn()));
        let play = numbered_moves(start, &[self.play()]) + grade.mark();
        if self.position.is_over() {
            return format!("The game is over: {}.", Stop::GameOver.cause(start));
        }
        match (verdict, &self.ours, self.theirs.as_ref().zip(self.net_loss()), self.drawn_by()) {
            (Verdict::Fails, .., Some(rule)) => format!("{play} lets {them} off with a draw by {rule}."),
            (.., Some(rule)) => format!("{play} draws by {rule}."),
            (Verdict::Fails, _, Some((theirs, loss)), _) => {
                let how = match (grade.is_error(), threat) {
                    (true, Some(_)) => "ignores the threat:",
                    (true, None) => "fails:",
                    (false, _) => "looks no worse than any other move, but",
                };
                let result =
                    outcome(&board, &[vec![self.play()], theirs.own_moves()].concat(), !start.turn(), loss);
                let answer = numbered(&theirs.position, [theirs.play()]);
                format!("{play} {how} {them} {result} with {answer}.{}", theirs.grounds())
            }
            (Verdict::Wins, Some(ours), ..) if grade.is_error() => {
                let result =
                    outcome(&board, &ours.own_moves(), start.turn(), ours.claim.expect("it is proved"));
                format!("{play} {result}, but there was more.{}", ours.grounds())
            }
            (Verdict::Wins | Verdict::Draws | Verdict::Saves, Some(ours), ..) => ours.explanation.clone(),
            (_, Some(ours), ..) if ours.takes_back && !grade.is_error() => ours.headline().to_owned(),
            _ if let Some(harm) = self.throws() => format!("{play} {harm}."),
            _ if grade.is_error() => self.doubt(&play),
            _ => self.approval(&play, threat.map(|(_, threat)| threat)),
        }
    }

    /// The words for an error against which nothing is proved.
    fn doubt(&self, play: &str) -> String {
        let (start, Grading { best, own, .. }) = (self.position.chess(), &self.grading);
        let [before, after] = [best, own].map(|look| standing(start.turn(), look.score.into()));
        let [from, to] = self.grading.chances().map(|chance| (50.0 + 50.0 * chance).round());
        let change = match before == after {
            true => format!("{}'s chances fall from {from}% to {to}%", side_name(start.turn())),
            false => format!("with best play {before}, and after this move {after}"),
        };
        let line = &own.line[..own.line.len().min(QUOTED_PLIES)];
        let sequel = if line.len() > 1 {
            format!(" Play might go {}.", numbered_moves(start, line))
        } else {
            String::new()
        };
        let noun = if self.grading.grade() == Grade::Inaccuracy { "an" } else { "a" };
        format!("{play} looks {noun} {}. That is an opinion: {change}.{sequel}", self.grading.grade().word())
    }

    /// The words for a good move for which nothing is proved.
    fn approval(&self, play: &str, threat: Option<&Solution>) -> String {
        let (start, own) = (self.position.chess(), &self.grading.own);
        let merit = match self.grading.grade() {
            _ if start.legal_moves().len() == 1 => "is the only legal move",
            Grade::Best if own.chance() <= -WON => "looks the best try",
            _ if own.chance() <= -WON => "looks no worse than other moves",
            Grade::Best => "looks best",
            _ => "looks a good move",
        };
        let aside = match (threat, self.theirs.as_ref().zip(self.net_loss())) {
            (Some(threat), _) => format!(", and meets the threat of {}", threat.san()),
            (None, Some((theirs, Claim::Material { gain, .. }))) => {
                let what =
                    given_up(&Board::from(start), &[vec![self.play()], theirs.own_moves()].concat(), gain);
                format!(", though it gives up {what} to {}", numbered(&theirs.position, [theirs.play()]))
            }
            _ => String::new(),
        };
        format!("{play} {merit}{aside}. That is an opinion: {}.", standing(start.turn(), own.score.into()))
    }
}
