//! What the reasoner gives back.

use std::sync::Arc;

use serde::{Serialize, Serializer};
use shakmaty::{Chess, Move, Position as _};

use crate::board::Position;
use crate::explain::{Explanation, Line, Statement, StatementKind, Story, threatens, words};
use crate::plan::{Plan, Reason};
use crate::recall::TablebaseError;
use crate::search::{Opinion, Score};
use crate::tree::{Claim, Goal, Proof, Refutation};

/// The fewest plies of counterplay that an audit covers.
const LEAST_HORIZON: u16 = 5;

/// What the reasoner made of one position.
#[derive(Clone, Debug)]
pub struct Analysis {
    pub(crate) solution: Option<Solution>,
    pub(crate) opinion: Option<Opinion>,
    /// Beside an opinion: what the opponent would do after a pass.
    pub(crate) threat: Option<Solution>,
    /// The opinion in words, where that is all there is.
    pub(crate) story: Option<Story>,
    pub(crate) keys: Option<Vec<Move>>,
    pub(crate) stop: Stop,
    pub(crate) nodes: u64,
    pub(crate) critic_nodes: u64,
    pub(crate) expanded: u64,
    pub(crate) probes: u64,
    pub(crate) rejections: u32,
    pub(crate) trace: Vec<String>,
    pub(crate) tablebase_error: Option<Arc<TablebaseError>>,
}

impl Analysis {
    pub(crate) fn new(stop: Stop) -> Self {
        Self {
            solution: None,
            opinion: None,
            threat: None,
            story: None,
            critic_nodes: 0,
            keys: None,
            stop,
            nodes: 0,
            expanded: 0,
            probes: 0,
            rejections: 0,
            trace: Vec::new(),
            tablebase_error: None,
        }
    }

    /// A move from the book or, with a claim, from the tablebases.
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
        let mut solution = Solution { claim, ..Solution::unproved(position, vec![play], source) };
        let line = Line::new(&Position::new(position.clone())).along(&solution.own_moves());
        let outcome = Statement::new(
            StatementKind::Outcome,
            words![line.numbered(0), " ", idea],
            &line,
            position.turn(),
        );
        solution.story.explanation = [outcome.proved(claim.is_some())].into_iter().collect();
        Self { solution: Some(solution), ..Self::new(Stop::Settled) }
    }

    /// The move, if one was proved. None means "unknown", never "there is nothing".
    pub fn solution(&self) -> Option<&Solution> {
        self.solution.as_ref()
    }

    /// The critic's best move, line and chance. None of it is proved. It is always there where there is no solution,
    /// unless the game is over or the critic is switched off.
    pub fn opinion(&self) -> Option<&Opinion> {
        self.opinion.as_ref()
    }

    /// The plan of several moves that the opinion's move starts, if a rule names one, in the notation of a verified plan.
    pub fn unproved_plan(&self) -> Option<String> {
        crate::plan::unproved(&self.story.as_ref()?.plan)
    }

    /// The statements of the solution, or else of the opinion.
    pub fn statements(&self) -> &[Statement] {
        self.solution
            .as_ref()
            .map(|it| &it.story)
            .or(self.story.as_ref())
            .map_or(&[], |it| it.explanation.statements())
    }

    /// Under [`Options::mate_in`](crate::Options::mate_in): every first move that mates in time. It is empty if
    /// there is no such mate, and none if the limit came first.
    pub fn keys(&self) -> Option<&[Move]> {
        self.keys.as_deref()
    }

    /// Why the search ended.
    pub fn stop(&self) -> Stop {
        self.stop
    }

    /// The positions that the verifier made by a move or a pass, or had to work on afresh.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The positions that the critic visited.
    pub fn critic_nodes(&self) -> u64 {
        self.critic_nodes
    }

    /// How many times the Surveyor ran.
    pub fn expanded(&self) -> u64 {
        self.expanded
    }

    /// The what-if positions that patterns made.
    pub fn probes(&self) -> u64 {
        self.probes
    }

    /// How many of the verifier's proofs the checker rejected, and so were dropped. Any is a bug to report.
    pub fn rejections(&self) -> u32 {
        self.rejections
    }

    /// The steps of the reasoning, a line each, for people to read. Empty unless the options ask for it.
    pub fn trace(&self) -> &[String] {
        &self.trace
    }

    /// Why the tablebases could not be asked, if they should have had the position. It was then reasoned about.
    pub fn tablebase_error(&self) -> Option<&TablebaseError> {
        self.tablebase_error.as_deref()
    }

    pub(crate) fn resolution(&self) -> Resolution {
        match &self.solution {
            Some(solution) if solution.source == Source::Given => Resolution::Described,
            Some(_) => Resolution::Solved,
            None if self.stop == Stop::GameOver => Resolution::GameOver,
            None => Resolution::Unknown,
        }
    }
}

/// The `status` of a result in JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Resolution {
    Solved,
    /// A given line is told, but nothing was proved.
    Described,
    Unknown,
    GameOver,
    /// The record was refused.
    Error,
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
    /// The time ran out, or the caller interrupted.
    Interrupted,
    /// The game had ended already.
    GameOver,
}

impl Stop {
    /// Why a position has no solution, as a clause.
    pub(crate) fn cause(self, position: &Chess) -> &'static str {
        match self {
            Self::GameOver if position.is_checkmate() => "checkmate",
            Self::GameOver if position.is_stalemate() => "stalemate",
            Self::GameOver if position.is_insufficient_material() => "neither side can mate",
            Self::GameOver => "drawn by the fifty-move rule",
            Self::Nodes => "the node limit ran out",
            Self::Memory => "the memory for tables ran out",
            Self::Interrupted => "the time ran out",
            Self::Quiet => "the promising plans ran out",
            Self::Plans | Self::Settled => "the plans ran out",
        }
    }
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
    /// The caller gave it to [`explain`](crate::Reasoner::explain), and nothing was proved.
    Given,
    /// It was proved, but only after the critic had suggested it.
    Advice,
}

/// A move, with what it achieves and the reasoning that found it.
#[derive(Clone, Debug)]
pub struct Solution {
    pub(crate) position: Chess,
    pub(crate) source: Source,
    pub(crate) claim: Option<Claim>,
    pub(crate) proof: Option<Proof>,
    pub(crate) others: Vec<Refutation>,
    pub(crate) is_shortest: bool,
    /// Whether it wins no more than has just been lost.
    pub(crate) takes_back: bool,
    /// How the critic finds the position, where it has looked.
    pub(crate) score: Option<Score>,
    /// Never empty.
    pub(crate) pv: Vec<Move>,
    /// The plans that open with the move, the cheapest first.
    pub(crate) reasons: Vec<Reason>,
    pub(crate) groups: Vec<String>,
    pub(crate) instances: Vec<String>,
    pub(crate) plan: String,
    pub(crate) proposed: Option<Plan>,
    pub(crate) proved_at: u64,
    pub(crate) themes: Vec<String>,
    pub(crate) story: Story,
}

impl Solution {
    /// A line with no claim, and no words yet.
    pub(super) fn unproved(position: &Chess, pv: Vec<Move>, source: Source) -> Self {
        Self {
            position: position.clone(),
            source,
            claim: None,
            proof: None,
            others: Vec::new(),
            is_shortest: false,
            takes_back: false,
            score: None,
            pv,
            reasons: Vec::new(),
            groups: Vec::new(),
            instances: Vec::new(),
            plan: String::new(),
            proposed: None,
            proved_at: 0,
            themes: Vec::new(),
            story: Story::default(),
        }
    }

    /// The position that the move is played in.
    pub fn position(&self) -> &Chess {
        &self.position
    }

    /// The move.
    pub fn play(&self) -> Move {
        self.pv[0]
    }

    /// The principal variation, starting with the move.
    pub fn moves(&self) -> &[Move] {
        &self.pv
    }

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

    /// What the move achieves. A book move claims nothing, nor does a line that is only described.
    pub fn claim(&self) -> Option<Claim> {
        self.claim
    }

    /// The proof, which has been replayed. A book or tablebase move has none.
    pub fn proof(&self) -> Option<&Proof> {
        self.proof.as_ref()
    }

    /// Whether it is a mate, and every quicker one has been ruled out. Only a search for the
    /// [shortest](crate::Options::shortest_mate) or for the [keys](crate::Options::mate_in) tells so.
    pub fn is_shortest(&self) -> bool {
        self.is_shortest
    }

    /// Of a save: what the opponent proves after each other legal move, the most natural first.
    pub fn others(&self) -> &[Refutation] {
        &self.others
    }

    /// The claim in a few words, as a heading has it.
    pub(crate) fn claim_words(&self) -> String {
        match self.claim {
            Some(_) if self.takes_back => "takes back".to_owned(),
            Some(Claim::Material { .. }) if !self.story.outcome.is_empty() => self.story.outcome.clone(),
            Some(claim) => claim.to_string(),
            None if self.source == Source::Given => "unproved".to_owned(),
            None => "book move".to_owned(),
        }
    }

    /// Whether it is exact, or has met enough counterplay for something else to be built on it.
    pub(crate) fn is_trusted(&self) -> bool {
        !matches!(self.claim, Some(Claim::Material { horizon: ..LEAST_HORIZON, .. }))
    }

    /// The goal that its claim reaches, by which claims are ordered.
    pub(crate) fn goal(&self) -> Option<Goal> {
        self.claim?.goal(crate::board::Board::from(&self.position).balance(self.position.turn()))
    }

    /// The line that its explanation goes along, after `lead`. That may go further than the principal variation.
    pub(crate) fn main_line(&self, lead: &Line) -> Line {
        lead.along(&self.story.lines.first().cloned().unwrap_or_else(|| self.own_moves()))
    }

    /// Its move, where that is a threat of more than a pawn.
    pub(super) fn feared(&self) -> crate::board::Move {
        if self.claim.and_then(Claim::gain) == Some(1) {
            crate::board::Move::NONE
        } else {
            self.own_moves()[0]
        }
    }

    /// The statement that tells it as a threat, after this pass.
    pub(crate) fn as_threat(&self, passed: &Line) -> Statement {
        threatens(&self.main_line(passed), self.claim.expect("a threat is proved"))
    }

    /// The principal variation, as the board has its moves.
    pub(crate) fn own_moves(&self) -> Vec<crate::board::Move> {
        let sides = [self.position.turn(), !self.position.turn()].into_iter().cycle();
        sides.zip(&self.pv).map(|(side, &play)| crate::board::Move::from_chess(side, play)).collect()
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

    /// The plan for the move as the generator made it, before it was verified.
    /// A move that only the caller, a book, a tablebase or a memento named has none.
    pub fn proposed(&self) -> Option<&Plan> {
        self.proposed.as_ref()
    }

    /// How many nodes had been searched when the move was first proved.
    pub fn proved_at(&self) -> u64 {
        self.proved_at
    }

    /// The themes of the principal variation, in Lichess's names where it has one. The main theme is first.
    pub fn themes(&self) -> &[String] {
        &self.themes
    }

    /// Why the move works, in a chess player's English.
    pub fn explanation(&self) -> &str {
        self.story.explanation.text()
    }

    /// The sentences of the explanation, each with its line and its facts.
    pub fn statements(&self) -> &[Statement] {
        self.story.explanation.statements()
    }
}

/// As `fen`, `move`, `san`, `claim`, `pv`, `themes`, `explanation` and `statements`.
impl Serialize for Solution {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<'a> {
            fen: String,
            r#move: String,
            san: String,
            claim: Option<Claim>,
            pv: Vec<String>,
            themes: &'a [String],
            #[serde(flatten)]
            explanation: &'a Explanation,
        }
        let fields = Fields {
            fen: Position::new(self.position.clone()).to_string(),
            r#move: self.uci(),
            san: self.san(),
            claim: self.claim,
            pv: self.pv(),
            themes: &self.themes,
            explanation: &self.story.explanation,
        };
        fields.serialize(serializer)
    }
}
