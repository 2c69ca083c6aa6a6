//! What the reasoner gives back.

use serde::Serialize;
use shakmaty::{Chess, Move, Position as _};

use crate::lang::rules::RuleId;
use crate::matcher::{FUEL, Patterns};
use crate::plan::Node;
use crate::tree::{Claim, Proof};

/// What the reasoner made of one position.
#[derive(Clone, Debug)]
pub struct Analysis {
    pub(crate) solution: Option<Solution>,
    pub(crate) stop: Stop,
    pub(crate) nodes: u64,
    pub(crate) expanded: u64,
    pub(crate) probes: u64,
    pub(crate) trace: Vec<String>,
    /// With an advisor: each position of the proof that was expanded, its move, and the expansions it took.
    pub(crate) mementos: Vec<(Chess, Move, u64)>,
}

impl Analysis {
    pub(crate) fn new(stop: Stop) -> Self {
        Self {
            solution: None,
            stop,
            nodes: 0,
            expanded: 0,
            probes: 0,
            trace: Vec::new(),
            mementos: Vec::new(),
        }
    }

    /// A move from the book or, with a claim, from the tablebases.
    #[cfg(feature = "cli")]
    pub(crate) fn looked_up(position: &Chess, play: Move, claim: Option<Claim>) -> Self {
        let (source, idea) = match claim {
            None => (Source::Book, "is the opening book's choice"),
            Some(Claim::Tablebase { result: crate::Outcome::Win }) => {
                (Source::Tablebase, "wins, by the tablebases")
            }
            Some(Claim::Tablebase { result: crate::Outcome::Loss }) => {
                (Source::Tablebase, "resists, but by the tablebases every move loses")
            }
            Some(_) => (Source::Tablebase, "draws, and by the tablebases no move wins"),
        };
        let solution = Solution {
            position: position.clone(),
            source,
            claim,
            proof: None,
            pv: vec![play],
            line: Vec::new(),
            groups: Vec::new(),
            instances: Vec::new(),
            plan: String::new(),
            themes: Vec::new(),
            idea: String::new(),
            explanation: format!("{} {idea}.", crate::explain::numbered(position, [play])),
        };
        Self { solution: Some(solution), ..Self::new(Stop::Settled) }
    }

    /// The move, if one was proved. None means "unknown", never "there is nothing".
    pub fn solution(&self) -> Option<&Solution> {
        self.solution.as_ref()
    }

    /// Why the search ended.
    pub fn stop(&self) -> Stop {
        self.stop
    }

    /// The verifier's visits to positions made by a move or a pass.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// How many times the Surveyor ran.
    pub fn expanded(&self) -> u64 {
        self.expanded
    }

    /// The what-if positions that patterns made.
    pub fn probes(&self) -> u64 {
        self.probes
    }

    /// The steps of the reasoning, a line each, for people to read. Empty unless the options ask for it.
    pub fn trace(&self) -> &[String] {
        &self.trace
    }
}

/// Why a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Stop {
    /// A claim holds, and nothing better is hoped for.
    Settled,
    /// Every plan was tried.
    Plans,
    /// The position is quiet: no plan looked promising, so only a share of the nodes was spent.
    Quiet,
    /// The node limit was reached.
    Nodes,
    /// The tables were full.
    Memory,
    /// The caller's time ran out.
    Interrupted,
    /// The game had ended already.
    GameOver,
}

/// Where a move came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Source {
    /// A verified plan.
    Plan,
    /// It mates at once.
    #[serde(rename = "mate-in-1")]
    MateInOne,
    /// An endgame tablebase.
    Tablebase,
    /// An opening book.
    Book,
}

/// A move, with what it achieves and the reasoning that found it.
#[derive(Clone, Debug)]
pub struct Solution {
    pub(crate) position: Chess,
    pub(crate) source: Source,
    pub(crate) claim: Option<Claim>,
    pub(crate) proof: Option<Proof>,
    /// Never empty.
    pub(crate) pv: Vec<Move>,
    /// The nodes of the PV at which we move.
    #[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only reports read it"))]
    pub(crate) line: Vec<Node>,
    pub(crate) groups: Vec<String>,
    pub(crate) instances: Vec<String>,
    pub(crate) plan: String,
    pub(crate) themes: Vec<String>,
    /// The sentence of the explanation that says why.
    #[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only reports read it"))]
    pub(crate) idea: String,
    pub(crate) explanation: String,
}

impl Solution {
    /// The move in UCI notation.
    pub fn uci(&self) -> String {
        self.pv[0].to_uci(self.position.castles().mode()).to_string()
    }

    /// The move in standard notation, with its sign for check or mate.
    pub fn san(&self) -> String {
        shakmaty::san::SanPlus::from_move(self.position.clone(), self.pv[0]).to_string()
    }

    /// Where the move came from.
    pub fn source(&self) -> Source {
        self.source
    }

    /// What the move achieves. A book move claims nothing.
    pub fn claim(&self) -> Option<Claim> {
        self.claim
    }

    /// The proof, which has been replayed. A book or tablebase move has none.
    pub fn proof(&self) -> Option<&Proof> {
        self.proof.as_ref()
    }

    /// The principal variation in UCI notation, starting with the move.
    pub fn pv(&self) -> Vec<String> {
        self.pv.iter().map(|play| play.to_uci(self.position.castles().mode()).to_string()).collect()
    }

    /// The pattern groups that were active at the root.
    pub fn groups(&self) -> &[String] {
        &self.groups
    }

    /// The instances at the root that the plan was built from; with a trace, all of them.
    pub fn instances(&self) -> &[String] {
        &self.instances
    }

    /// The verified plan: the move, the classes of reply, and the answer to each.
    pub fn plan(&self) -> &str {
        &self.plan
    }

    /// The themes of the principal variation, in Lichess's names where it has one. The main theme is first.
    pub fn themes(&self) -> &[String] {
        &self.themes
    }

    /// Why the move works, in a chess player's English.
    pub fn explanation(&self) -> &str {
        &self.explanation
    }
}

/// A rule of a pattern file that would not stop matching.
#[derive(Clone, Debug, thiserror::Error)]
#[error(
    "the rule `{name}` ({place}) took over {FUEL} steps in one position; narrow its choices, or switch it off"
)]
pub struct RunawayRule {
    name: String,
    place: String,
}

impl RunawayRule {
    pub(crate) fn new(patterns: &Patterns, rule: RuleId) -> Self {
        let rule = patterns.0.book.rule(rule);
        Self { name: rule.name.clone(), place: patterns.0.place(rule.span) }
    }
}
