//! Weighs what was proved for and against a move beside its grade, and puts the two into words.

use super::grade::{Grade, Grading, PLAIN, WON, by_the_rules};
use super::{Judgement, Solution, Stop, Verdict};
use crate::board::{Board, Move, Position};
use crate::explain::opinion::{Merits, sequel};
use crate::explain::standing;
use crate::explain::{
    Explainer, Line, Statement, StatementKind, Words, draw, given_up, lasting, outcome, side_name, words,
};
use crate::search::Score;
use crate::tree::{Claim, Goal, Outcome};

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
    pub(super) fn judgement(mut self, explainer: &mut Explainer<'_, '_>, nodes: u64) -> Judgement {
        // The search of all moves may have proved more for this one than its own search did.
        let (play, grade) = (self.play(), self.grading.grade());
        let reach = |solution: &Option<Solution>| solution.as_ref().and_then(Solution::goal);
        let same = self.best.take_if(|best| best.play() == play.to_chess());
        if reach(&same) > reach(&self.ours) {
            self.ours = same;
        }
        if let Some((Claim::Material { gain, .. }, theirs)) = self.net_loss().zip(self.theirs.as_ref())
            && self.verdict() == Verdict::Fails
            && self.grading.best.play() != play
            && !explainer.is_cause([play, self.grading.best.play()], theirs.own_moves()[0], gain)
        {
            self.theirs = None;
        }
        let verdict = self.verdict();
        let claim = match verdict {
            Verdict::Wins | Verdict::Saves => claim_of(&self.ours),
            Verdict::Draws => Some(Claim::Draw),
            Verdict::Fails | Verdict::Unknown => None,
        };
        let does_more = reach(&self.best) > reach(&self.ours)
            && !matches!(claim_of(&self.best), Some(Claim::Save { .. }));
        let held = lasting(&Board::from(self.position.chess()), &self.grading.own.line, play.side());
        let is_won_too = |best: &Solution| {
            held.is_some_and(|it| {
                best.goal().is_some_and(|goal| goal != Goal::Draw && goal <= Goal::Material(it))
            })
        };
        let is_missed = |best: &Solution| {
            if grade.is_error() { !is_won_too(best) } else { does_more && !best.takes_back }
        };
        let better = self.best.take().filter(|best| self.grading.better().is_some() && is_missed(best));
        let threat = self.threat.take().and_then(|threat| Some((self.meets(&threat, verdict)?, threat)));
        let is_open = grade.is_error()
            && (verdict == Verdict::Unknown || verdict == Verdict::Wins && better.is_none())
            && !self.position.is_over();
        let reasons = if is_open {
            explainer.compare(&self.grading.own, &self.grading.best, self.grading.is_given)
        } else {
            Default::default()
        };
        let grounds = self.grounds(explainer, verdict, threat.as_ref(), &reasons[0]);
        let advice = self.advice(better.as_ref(), verdict, &reasons[1]);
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
            grounds: grounds.len(),
            explanation: grounds.into_iter().chain(advice).collect(),
            reasons,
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
        let is_unwinnable =
            |solution: &Option<Solution>| solution.as_ref().is_some_and(|it| it.story.is_unwinnable);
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
            (_, Some(_))
                if grade.is_error() && is_plain && (!is_unwinnable(&self.theirs) || before > 0.0) =>
            {
                Verdict::Fails
            }
            _ => Verdict::Unknown,
        }
    }

    /// Whether the move meets a threat or leaves it standing; none where neither can be said.
    fn meets(&self, threat: &Solution, verdict: Verdict) -> Option<bool> {
        let way = |play: shakmaty::Move| (play.from(), play.to());
        let is_same = self.theirs.as_ref().is_some_and(|theirs| way(theirs.play()) == way(threat.play()));
        // What wins the piece where it has gone is a new threat, though it starts like the old one.
        let takes_mover = |it: &Solution| {
            it.pv.get(2).is_some_and(|take| take.is_capture() && take.to() == self.play().to())
        };
        let is_new = self.theirs.as_ref().is_some_and(takes_mover) && self.play().gain() == 0;
        // A check may only put a threat off.
        let is_answer =
            !self.grading.grade().is_error() && !Board::from(self.position.chess()).gives_check(self.play());
        match verdict {
            Verdict::Fails => (is_same && !is_new).then_some(false),
            Verdict::Unknown => {
                (is_answer && self.net_loss().is_none() && !is_same && threat.is_met_by(&self.grading.own))
                    .then_some(true)
            }
            _ => None,
        }
    }

    /// A statement that starts with the move. An error is never recommended.
    fn about(&self, rest: impl Into<Words>) -> Statement {
        let (line, grade) = (Line::new(self.position).then(self.play()), self.grading.grade());
        let side = if grade.is_error() { !self.play().side() } else { self.play().side() };
        Statement::new(StatementKind::Outcome, words![line.marked(0, grade.mark()), " ", rest], &line, side)
    }

    fn grounds(
        &self,
        explainer: &mut Explainer<'_, '_>,
        verdict: Verdict,
        threat: Option<&(bool, Solution)>,
        faults: &Merits,
    ) -> Vec<Statement> {
        let (root, grade, side) = (Line::new(self.position), self.grading.grade(), self.play().side());
        let (after, them) = (root.then(self.play()), side_name(!side));
        let proved = |rest: Words| vec![self.about(rest).proved(true)];
        if self.position.is_over() {
            let words = format!("The game is over: {}", Stop::GameOver.cause(self.position.chess()));
            return vec![Statement::new(StatementKind::Outcome, words, &root, side).proved(true)];
        }
        match (verdict, &self.ours, self.theirs.as_ref().zip(self.net_loss()), self.drawn_by()) {
            (Verdict::Fails, .., Some(rule)) => proved(words!["lets ", them, " off with a draw by ", rule]),
            (.., Some(rule)) => proved(words!["draws by ", rule]),
            (Verdict::Fails, _, Some((theirs, loss)), _) => {
                let how = match (grade.is_error(), threat) {
                    (true, Some(_)) => "ignores the threat: ",
                    (true, None) => "fails: ",
                    (false, _) => "looks no worse than any other move, but ",
                };
                let line = theirs.main_line(&after);
                let mut statements = proved(words![
                    how,
                    them,
                    " ",
                    outcome(&line, 0, !side, loss),
                    " with ",
                    line.numbered(1)
                ]);
                statements[0].side = !side;
                statements.extend(Statement::of_the_latter(
                    theirs.story.explanation.grounds().map(|it| it.after(&after)),
                ));
                statements
            }
            (Verdict::Wins, Some(ours), ..) if grade.is_error() => {
                let result = outcome(&ours.main_line(&root), 0, side, ours.claim.expect("it is proved"));
                proved(words![result, ", but there was more"])
                    .into_iter()
                    .chain(ours.story.explanation.grounds())
                    .collect()
            }
            (Verdict::Wins | Verdict::Draws | Verdict::Saves, Some(ours), ..) => ours.statements().to_vec(),
            (_, Some(ours), ..) if ours.takes_back && !grade.is_error() => ours.statements().to_vec(),
            _ if grade.is_error() => {
                let line = sequel(&root.along(&self.grading.own.line), !side).filter(|_| !faults.has_line);
                let verdict = self.throws().map_or_else(|| vec![self.doubt()], |harm| proved(harm.into()));
                verdict.into_iter().chain(faults.statements.clone()).chain(line).collect()
            }
            _ => {
                let feared = threat.map_or(Move::NONE, |(_, threat)| threat.feared());
                let merits = explainer.merits(&self.grading.own, None, feared);
                [self.approval(threat.map(|(_, threat)| threat))]
                    .into_iter()
                    .chain(merits.statements)
                    .collect()
            }
        }
    }

    /// What is better, and why.
    fn advice(&self, proved: Option<&Solution>, verdict: Verdict, merits: &Merits) -> Vec<Statement> {
        let is_error = self.grading.grade().is_error();
        if let Some(outcome) = proved.and_then(|better| better.statements().first()) {
            let words = words![if is_error { "Instead, " } else { "Better still, " }, outcome.words.clone()];
            let grounds = proved
                .into_iter()
                .flat_map(Solution::statements)
                .filter(|it| it.is_central() && verdict == Verdict::Unknown);
            return [Statement { kind: StatementKind::Advice, words, ..outcome.clone() }]
                .into_iter()
                .chain(grounds.cloned())
                .collect();
        }
        let Some(better) = self.grading.better() else { return Vec::new() };
        let line = Line::new(self.position).then(better);
        let words =
            words![line.numbered(0), if is_error { " looks better" } else { " looks a little better" }];
        [Statement::new(StatementKind::Advice, words, &line, better.side())]
            .into_iter()
            .chain(merits.statements.clone())
            .collect()
    }

    /// The words for an error against which nothing is proved.
    fn doubt(&self) -> Statement {
        let (side, Grading { best, own, .. }) = (self.play().side(), &self.grading);
        let [before, after] = [best, own].map(|look| standing(side, look.score.into()));
        let [from, to] = self.grading.chances().map(|chance| (50.0 + 50.0 * chance).round());
        let change = match before == after {
            true => format!("{}'s chances fall from {from}% to {to}%", side_name(side)),
            false => format!("with best play {before}, and after this move {after}"),
        };
        let noun = if self.grading.grade() == Grade::Inaccuracy { "an" } else { "a" };
        self.about(format!("looks {noun} {}. That is an opinion: {change}", self.grading.grade().word()))
    }

    /// The words for a good move for which nothing is proved.
    fn approval(&self, threat: Option<&Solution>) -> Statement {
        let (root, own) = (Line::new(self.position), &self.grading.own);
        let merit = match self.grading.grade() {
            _ if root.board().legal_moves().len() == 1 => "is the only legal move",
            Grade::Best if own.chance() <= -WON => "looks the best try",
            _ if own.chance() <= -WON => "looks no worse than other moves",
            Grade::Best => "looks best",
            _ => "looks a good move",
        };
        let aside = match (threat.zip(root.pass()), self.theirs.as_ref().zip(self.net_loss())) {
            (Some((threat, passed)), _) => {
                words![", and meets the threat of ", threat.main_line(&passed).san(1)]
            }
            (None, Some((theirs, Claim::Material { gain, .. }))) => {
                let line = theirs.main_line(&root.then(self.play()));
                words![", though it gives up ", given_up(&line, gain), " after ", line.numbered(1)]
            }
            _ => words![],
        };
        self.about(words![merit, aside, ". That is an opinion: ", standing(root.turn(), own.score.into())])
    }
}
