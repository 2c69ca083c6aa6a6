//! What the opponent would do after a pass, and the moves that meet it.

use serde::{Serialize, Serializer};
use shakmaty::san::SanPlus;
use shakmaty::{Chess, Position as _};

use super::{Error, Options, Reasoner, RunawayRule, Solution};
use crate::board::{Board, Move, Position};
use crate::explain::{listed, side_name, threatens};
use crate::tree::Claim;
use crate::verify::{Allowance, Ladder, Verifier};

/// The most defences that a text names.
const MAX_NAMED: usize = 8;

/// The opponent's threat in a position, if one was proved, and the moves that meet it.
#[derive(Clone, Debug)]
pub struct Threat {
    position: Chess,
    solution: Option<Solution>,
    defences: Vec<shakmaty::Move>,
    /// Whether every move loses something, so that the defences are those that lose least.
    is_costly: bool,
    nodes: u64,
}

impl Threat {
    /// What the opponent would play after a pass, with its claim, proof and explanation.
    /// None means that no threat was found, or that the side to move is in check.
    pub fn solution(&self) -> Option<&Solution> {
        self.solution.as_ref()
    }

    /// The moves after which no win was found for the opponent, the most natural first. If every move loses
    /// material, they are those that lose least.
    pub fn defences(&self) -> &[shakmaty::Move] {
        &self.defences
    }

    /// The nodes of all the searches together.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The threat, why it works and what meets it, in a chess player's English.
    pub fn explanation(&self) -> String {
        let (us, them) = (side_name(self.position.turn()), side_name(!self.position.turn()));
        let Some(threat) = &self.solution else {
            return match () {
                () if self.position.is_game_over() => "The game is over.".to_owned(),
                () if self.position.is_check() => format!("{us} is in check, and must meet that first."),
                () => format!("No threat by {them} was found, though there may be one."),
            };
        };
        format!("{}{} {}", threat.as_threat(), threat.grounds(), self.remedy())
    }

    /// The sentence that names the defences.
    pub(crate) fn remedy(&self) -> String {
        let san = |&play| SanPlus::from_move(self.position.clone(), play).to_string();
        let mut names: Vec<_> = self.defences.iter().take(MAX_NAMED).map(san).collect();
        if self.defences.len() > MAX_NAMED {
            names.push(format!("{} more", self.defences.len() - MAX_NAMED));
        }
        match (names.len(), self.is_costly) {
            (0, true) => "Every move is mated.".to_owned(),
            (0, false) => "No defence was found.".to_owned(),
            (1, true) => format!("Every move loses something, and {} loses least.", names[0]),
            (_, true) => format!("Every move loses something, and {} lose least.", listed(&names, "and")),
            (1, false) => format!("Only {} meets it without loss.", names[0]),
            (_, false) => format!("It is met without loss by {}.", listed(&names, "and")),
        }
    }
}

impl Serialize for Threat {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<'a> {
            threat: Option<&'a Solution>,
            defences: Vec<String>,
            explanation: String,
            nodes: u64,
        }
        let uci = |play: &shakmaty::Move| play.to_uci(self.position.castles().mode()).to_string();
        let (threat, defences) = (self.solution(), self.defences.iter().map(uci).collect());
        Fields { threat, defences, explanation: self.explanation(), nodes: self.nodes }.serialize(serializer)
    }
}

impl Solution {
    /// The sentence that tells it as a threat.
    pub(crate) fn as_threat(&self) -> String {
        let claim = self.claim.expect("a threat is proved");
        threatens(&Board::from(&self.position), &self.san(), &self.own_moves(), claim)
    }
}

impl Reasoner {
    /// Finds what the opponent would do after a pass. The node limit covers that and the search for defences.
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
        let is_spent = options.stopwatch();
        let half = Options { shows_line: options.why_not, ..options.clone().nodes(options.nodes / 2) };
        let (solution, mut nodes) = self.after_pass(position, &half, &|| is_spent(0.5))?;
        let (mut defences, mut is_costly) = (Vec::new(), false);
        if let Some(claim) = solution.as_ref().and_then(Solution::claim) {
            let bytes = options.hash_mib.saturating_mul(1 << 20);
            let allowance =
                Allowance { nodes: options.nodes.saturating_sub(nodes), bytes, interrupt: &|| is_spent(1.0) };
            let verifier = Verifier::new(&mut self.work, position, &[], allowance);
            let mut ladder = Ladder::new(verifier, false, options.scheduler);
            (defences, is_costly) = ladder.defences(claim == Claim::Draw);
            nodes += ladder.verifier.nodes;
            if let Some(rule) = self.work.planner.matcher.runaway {
                return Err(RunawayRule::new(self.patterns(), rule).into());
            }
        }
        Error::if_interrupted(options.is_interrupted())?;
        let defences = defences.into_iter().map(Move::to_chess).collect();
        Ok(Threat { position: position.chess().clone(), solution, defences, is_costly, nodes })
    }

    /// The opponent's tactic after a pass, and the nodes that looking for it took.
    pub(super) fn after_pass(
        &mut self,
        position: &Position,
        options: &Options,
        interrupt: &dyn Fn() -> bool,
    ) -> Result<(Option<Solution>, u64), RunawayRule> {
        let Some(passed) = position.pass().filter(|_| !position.chess().is_game_over()) else {
            return Ok((None, 0));
        };
        let options =
            Options { why_not: false, seeks_save: false, root_moves: Vec::new(), ..options.clone() };
        let analysis = self.reason_until(&passed, &options, interrupt)?;
        Ok((analysis.solution.filter(Solution::is_audited), analysis.nodes))
    }
}
