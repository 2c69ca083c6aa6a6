//! One JSON object for each record. docs/commands.md describes the fields.

use serde::Serialize;
use shakmaty::{Move, Position as _};

use super::Report;
use crate::input::Refusal;
use crate::input::record::Origin;
use crate::reasoner::{Resolution, Solution, Source, Stop};
use crate::tree::{Claim, Proof};

/// The version of the format, which saved results carry so that a later release can tell how to read them.
pub(crate) const FORMAT: u32 = 1;

#[derive(Serialize)]
struct Expected {
    bm: Vec<String>,
    am: Vec<String>,
    dm: Option<i32>,
}

#[derive(Serialize)]
struct Answer<'a> {
    source: Source,
    #[serde(rename = "move")]
    play: String,
    san: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    claim: Option<Claim>,
    pv: Vec<String>,
    groups: &'a [String],
    instances: &'a [String],
    plan: &'a str,
    themes: &'a [String],
    explanation: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    proof: Option<&'a Proof>,
}

#[derive(Serialize)]
struct Analysed<'a> {
    format: u32,
    id: Option<&'a str>,
    line: u64,
    fen: String,
    status: Resolution,
    #[serde(flatten)]
    answer: Option<Answer<'a>>,
    stop: Stop,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    trace: &'a [String],
    expected: Expected,
    warnings: Vec<String>,
    nodes: u64,
    expanded: u64,
    probes: u64,
    micros: u128,
}

#[derive(Serialize)]
struct Refused<'a> {
    format: u32,
    id: Option<&'a str>,
    line: u64,
    status: Resolution,
    error: String,
}

/// Writes a value as one line.
pub(crate) fn line(out: &mut Vec<u8>, value: &impl Serialize) {
    serde_json::to_writer(&mut *out, value).expect("every key is a string, and a vector takes any write");
    out.push(b'\n');
}

pub(crate) fn refusal(out: &mut Vec<u8>, refusal: &Refusal) {
    error(out, refusal.id.as_deref(), &refusal.origin, &refusal.cause);
}

pub(crate) fn error(out: &mut Vec<u8>, id: Option<&str>, origin: &Origin, cause: &impl ToString) {
    line(
        out,
        &Refused {
            format: FORMAT,
            id,
            line: origin.line,
            status: Resolution::Error,
            error: cause.to_string(),
        },
    );
}

fn answer(solution: &Solution, with_proof: bool) -> Answer<'_> {
    Answer {
        source: solution.source,
        play: solution.uci(),
        san: solution.san(),
        claim: solution.claim,
        pv: solution.pv(),
        groups: &solution.groups,
        instances: &solution.instances,
        plan: &solution.plan,
        themes: &solution.themes,
        explanation: &solution.explanation,
        proof: solution.proof().filter(|_| with_proof),
    }
}

pub(crate) fn result(
    out: &mut Vec<u8>,
    &Report { record, analysis, elapsed }: &Report<'_>,
    with_proof: bool,
) {
    let mode = record.position.chess().castles().mode();
    let uci = |moves: &[Move]| moves.iter().map(|play| play.to_uci(mode).to_string()).collect();
    let analysed = Analysed {
        format: FORMAT,
        id: record.id.as_deref(),
        line: record.origin.line,
        fen: record.position.to_string(),
        status: analysis.resolution(),
        answer: analysis.solution().map(|solution| answer(solution, with_proof)),
        stop: analysis.stop,
        trace: &analysis.trace,
        expected: Expected { bm: uci(&record.key.best), am: uci(&record.key.avoid), dm: record.key.mate },
        warnings: record.warnings.iter().map(ToString::to_string).collect(),
        nodes: analysis.nodes,
        expanded: analysis.expanded,
        probes: analysis.probes,
        micros: elapsed.as_micros(),
    };
    line(out, &analysed);
}
