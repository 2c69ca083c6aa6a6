//! One JSON object for each record. docs/commands.md describes the fields.

use serde::{Serialize, Serializer};
use shakmaty::{Chess, Move, Position as _};

use super::Report;
use crate::explain::Explanation;
use crate::plan::Plan;
use crate::reasoner::{Resolution, Solution, Source, Stop};
use crate::search::Opined;
use crate::tree::written::{ByMove, Other, Writer, Written};
use crate::tree::{Claim, Uci};

/// The version of the format, which saved results carry so that a later release can tell how to read them.
pub(crate) const FORMAT: u32 = 1;

/// Serialises as [`FORMAT`].
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Version;

impl Serialize for Version {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u32(FORMAT)
    }
}

#[derive(Serialize)]
struct Expected {
    bm: Vec<String>,
    am: Vec<String>,
    dm: Option<i32>,
}

#[derive(Serialize)]
struct Stated {
    #[serde(flatten)]
    claim: Claim,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    shortest: bool,
}

#[derive(Serialize)]
struct Solved<'a> {
    source: Source,
    #[serde(rename = "move")]
    play: String,
    san: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    claim: Option<Stated>,
    pv: Vec<String>,
    groups: &'a [String],
    instances: &'a [String],
    plan: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    proposed: Option<&'a Plan>,
    #[serde(skip_serializing_if = "Option::is_none")]
    proved_at: Option<u64>,
    themes: &'a [String],
    #[serde(flatten)]
    explanation: &'a Explanation,
    #[serde(skip_serializing_if = "Option::is_none")]
    proof: Option<Written>,
    #[serde(skip_serializing_if = "Option::is_none")]
    others: Option<ByMove<Other>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    steps: Vec<Written>,
}

#[derive(Serialize)]
struct Analysed<'a> {
    format: u32,
    id: Option<&'a str>,
    line: u64,
    fen: String,
    status: Resolution,
    #[serde(flatten)]
    answer: Option<Solved<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    opinion: Option<Opined>,
    /// Of an opinion. A solution has its own.
    #[serde(flatten)]
    explanation: Option<&'a Explanation>,
    #[serde(skip_serializing_if = "Option::is_none")]
    unproved_plan: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    keys: Option<Vec<String>>,
    stop: Stop,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    trace: &'a [String],
    expected: Expected,
    warnings: Vec<String>,
    nodes: u64,
    critic_nodes: u64,
    expanded: u64,
    probes: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    rejections: Option<u32>,
    micros: u128,
}

/// A move in UCI notation, as the rules of this position write castling.
pub(crate) fn uci(chess: &Chess, play: Move) -> String {
    play.to_uci(chess.castles().mode()).to_string()
}

/// Writes a value as one line.
pub(crate) fn line(out: &mut Vec<u8>, value: &impl Serialize) {
    serde_json::to_writer(&mut *out, value).expect("every key is a string, and a vector takes any write");
    out.push(b'\n');
}

fn answer(solution: &Solution, has_proof: bool) -> Solved<'_> {
    let (mut writer, mode) = (Writer::default(), solution.position.castles().mode());
    let proof = solution.proof().filter(|_| has_proof).map(|proof| writer.write(proof));
    let others = (has_proof && matches!(solution.claim, Some(Claim::Save { .. }))).then(|| {
        let others = solution.others.iter();
        ByMove(
            others
                .map(|it| {
                    (Uci(it.play.to_uci(mode)), Other { claim: it.claim, proof: writer.write(&it.proof) })
                })
                .collect(),
        )
    });
    Solved {
        source: solution.source,
        play: solution.uci(),
        san: solution.san(),
        claim: solution.claim.map(|claim| Stated { claim, shortest: solution.is_shortest }),
        pv: solution.pv(),
        groups: &solution.groups,
        instances: &solution.instances,
        plan: &solution.plan,
        proposed: solution.proposed(),
        proved_at: solution.proof().map(|_| solution.proved_at),
        themes: &solution.themes,
        explanation: &solution.story.explanation,
        proof,
        others,
        steps: writer.steps,
    }
}

impl Serialize for Report<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let &Self { record, analysis, elapsed, has_proof } = self;
        let all = |moves: &[Move]| moves.iter().map(|&play| uci(record.position.chess(), play)).collect();
        let analysed = Analysed {
            format: FORMAT,
            id: record.id.as_deref(),
            line: record.origin.line,
            fen: record.position.to_string(),
            status: analysis.resolution(),
            answer: analysis.solution().map(|solution| answer(solution, has_proof)),
            opinion: analysis.opinion().map(|it| Opined::new(record.position.chess(), it)),
            explanation: analysis.story.as_ref().map(|story| &story.explanation),
            unproved_plan: analysis.unproved_plan(),
            keys: analysis.keys().map(all),
            stop: analysis.stop,
            trace: &analysis.trace,
            expected: Expected { bm: all(&record.key.best), am: all(&record.key.avoid), dm: record.key.mate },
            warnings: record.warnings.iter().map(ToString::to_string).collect(),
            nodes: analysis.nodes,
            critic_nodes: analysis.critic_nodes,
            expanded: analysis.expanded,
            probes: analysis.probes,
            rejections: Some(analysis.rejections).filter(|&count| count > 0),
            micros: elapsed.as_micros(),
        };
        analysed.serialize(serializer)
    }
}
