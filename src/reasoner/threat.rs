//! What the opponent would do after a pass, and the moves that meet it.

use serde::{Serialize, Serializer};
use shakmaty::{Chess, Position as _};

use super::grade::WON;
use super::{Error, Options, Reasoner, Solution};
use crate::board::{Move, Position};
use crate::explain::{Explanation, Line, Statement, StatementKind, Words, side_name, words};
use crate::search::{Engine, Look, Score};
use crate::tree::{Claim, Goal};

/// The percentages of the limits for proving the threat, for a mate of our own, and for proving something against each named defence.
const THREAT_PERCENT: u32 = 30;
const MATE_PERCENT: u32 = 20;
const DEFENCE_PERCENT: u32 = 2;
/// The looks at the defences take so many times the node limit in all.
const LOOKS: u64 = 10;
/// With a chance below this, mate has only been put off.
const HOPELESS: f64 = -0.85;
/// A move that leaves this chance holds the game, whatever was threatened.
const PLAYABLE: f64 = -0.15;
/// In centipawns: how much more than the threat would leave us a defence must keep.
const SAVED: i32 = 50;
/// The most defences that get a look of their own, and the most that a text names.
const GRADED: usize = 4;
const MAX_NAMED: usize = 8;

/// The opponent's threat in a position, if one was proved, and the moves that meet it.
#[derive(Clone, Debug)]
pub struct Threat {
    position: Chess,
    solution: Option<Solution>,
    defences: Vec<shakmaty::Move>,
    /// Where nothing meets the threat, the move that looks best all the same.
    best_try: Option<Look>,
    nodes: u64,
}

impl Threat {
    /// What the opponent would play after a pass, with its claim, proof and explanation.
    /// None means that no threat was found, or that the side to move is in check.
    pub fn solution(&self) -> Option<&Solution> {
        self.solution.as_ref()
    }

    /// The good moves that hold against it in the critic's opinion, the best first. There may be none.
    pub fn defences(&self) -> &[shakmaty::Move] {
        &self.defences
    }

    /// The nodes of all the searches together.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The threat, why it works and what meets it, in a chess player's English.
    pub fn explanation(&self) -> String {
        self.told().text().to_owned()
    }

    /// The sentences of the explanation, each with its line and its facts.
    pub fn statements(&self) -> Vec<Statement> {
        self.told().statements().to_vec()
    }

    fn told(&self) -> Explanation {
        let (position, side) = (Position::new(self.position.clone()), self.position.turn());
        let root = Line::new(&position);
        let Some((threat, passed)) = self.solution.as_ref().zip(root.pass()) else {
            let (words, is_proved) = match () {
                () if position.is_over() => ("The game is over".to_owned(), true),
                () if self.position.is_check() => {
                    (format!("{} is in check, and must meet that first", side_name(side)), true)
                }
                () => {
                    (format!("No threat by {} was found, though there may be one", side_name(!side)), false)
                }
            };
            return [Statement::new(StatementKind::Outcome, words, &root, side).proved(is_proved)]
                .into_iter()
                .collect();
        };
        let grounds = threat.story.explanation.grounds().filter(|it| it.kind != StatementKind::Lesson);
        let remedy = Statement::new(StatementKind::Advice, self.remedy(&root), &root, side);
        [threat.as_threat(&passed)]
            .into_iter()
            .chain(grounds.map(|it| it.after(&passed)))
            .chain([remedy])
            .collect()
    }

    /// The sentence that names the defences.
    fn remedy(&self, root: &Line) -> Words {
        let san = |&play| root.then(Move::from_chess(root.turn(), play)).san(0);
        let mut names: Vec<_> = self.defences.iter().take(MAX_NAMED).map(san).collect();
        if self.defences.len() > MAX_NAMED {
            names.push(format!("{} more", self.defences.len() - MAX_NAMED).into());
        }
        match (names.len(), &self.best_try) {
            (0, Some(best)) if best.score < -Score::WON => "Nothing seems to stop the mate".into(),
            (0, Some(best)) => {
                words!["Nothing seems to meet it; ", root.then(best.play()).san(0), " looks the best try"]
            }
            (0, None) => "Nothing seems to meet it".into(),
            (1, _) => words!["The only answer that looks good is ", names.remove(0)],
            _ => words!["The answers that look good are ", Words::listed(names, "and")],
        }
    }
}

impl Serialize for Threat {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<'a> {
            threat: Option<&'a Solution>,
            defences: Vec<String>,
            #[serde(flatten)]
            explanation: Explanation,
            nodes: u64,
        }
        let uci = |play: &shakmaty::Move| play.to_uci(self.position.castles().mode()).to_string();
        let (threat, defences) = (self.solution(), self.defences.iter().map(uci).collect());
        Fields { threat, defences, explanation: self.told(), nodes: self.nodes }.serialize(serializer)
    }
}

impl Solution {
    /// Whether a good move that scores so much holds against this threat.
    pub(super) fn is_met_by(&self, defence: &Look) -> bool {
        match self.goal() {
            Some(Goal::Material(theirs)) => {
                let feared = self.score.map_or(Score(-100 * i32::from(theirs)), |theirs| -theirs);
                defence.chance() >= PLAYABLE || defence.score >= feared + SAVED && defence.chance() > HOPELESS
            }
            Some(Goal::Draw) => defence.score >= Score(SAVED),
            _ => defence.chance() > HOPELESS,
        }
    }
}

impl Reasoner {
    /// Finds what the opponent would do after a pass. The node limit covers all the proofs together.
    ///
    /// ```
    /// use wherefore::{Options, Patterns, Reasoner};
    ///
    /// let position = "r1bqkbnr/pppp1ppp/2n5/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR b KQkq -".parse()?;
    /// let threat = Reasoner::new(&Patterns::built_in()).threat(&position, &Options::default())?;
    /// assert_eq!(threat.solution().map(|it| it.san()).as_deref(), Some("Qxf7#"));
    /// assert!(threat.defences().iter().any(|play| play.to_string() == "g7-g6"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// When a rule of a pattern file would not stop matching, or the caller interrupts.
    pub fn threat(&mut self, position: &Position, options: &Options) -> Result<Threat, Error> {
        self.threat_with(None, position, options)
    }

    /// The same, where an engine may stand in for the critic.
    ///
    /// # Errors
    /// Also when the engine fails.
    pub fn threat_with(
        &mut self,
        engine: Option<&mut dyn Engine>,
        position: &Position,
        options: &Options,
    ) -> Result<Threat, Error> {
        let (mut session, theirs) =
            (self.session(engine, options), options.clone().for_opponent().explanation(true));
        let (solution, defences, best_try) = Default::default();
        let mut found = Threat { position: position.chess().clone(), solution, defences, best_try, nodes: 0 };
        let Some(passed) = position.pass().filter(|_| !position.is_over()) else { return Ok(found) };
        let analysis = session.reason(&passed, &theirs.clone().percent(THREAT_PERCENT))?;
        found.nodes = analysis.nodes;
        let Some(threat) = analysis.solution.filter(Solution::is_trusted) else { return Ok(found) };

        let mut good =
            session.good_moves(position, options.effort() * LOOKS, &options.clone().percent(20))?;
        // Where we can mate, any other answer is an error.
        if good.first().is_some_and(|best| best.chance() >= WON && best.score <= Score::WON) {
            let ours = options.clone().for_proof().explanation(false).mate_only(true).percent(MATE_PERCENT);
            let answer = session.reason(position, &ours)?;
            found.nodes += answer.nodes;
            if let Some(mate) = answer.solution.filter(|it| matches!(it.claim, Some(Claim::Mate { .. }))) {
                good = vec![Look { score: Score::WON + 1, line: mate.own_moves() }];
            }
        }
        for look in good.iter().filter(|look| threat.is_met_by(look)) {
            // The first few are graded as `why` would, unless a mate of ours is proved.
            if found.defences.len() < GRADED
                && look.score <= Score::WON
                && session
                    .grade(position, look.play(), options.effort(), &options.clone().percent(4))?
                    .grade()
                    .is_error()
            {
                continue;
            }
            // The plans may see a mate that the critic does not.
            let brief = theirs.clone().explanation(false).mate_only(true).percent(DEFENCE_PERCENT);
            if found.defences.len() < MAX_NAMED && found.nodes + brief.nodes <= options.nodes {
                let answer = session.reason(&position.after(look.play()), &brief)?;
                found.nodes += answer.nodes;
                if matches!(answer.solution.and_then(|it| it.claim), Some(Claim::Mate { .. })) {
                    continue;
                }
            }
            found.defences.push(look.play().to_chess());
        }
        Ok(Threat { solution: Some(threat), best_try: good.into_iter().next(), ..found })
    }
}
