//! `wherefore audit`.

use std::collections::BTreeMap;

use serde::Serialize;

use super::batch::{Batch, BatchArgs};
use super::failure::{Failure, Status};
use super::games::{self, Proved};
use super::knowledge::{LimitArgs, PatternArgs};
use super::output::TextOrJson;
use crate::collection::Solver;
use crate::collection::audit::{Fault, Kind, audit};
use crate::input::record::{Cause, Key, Origin, Record};
use crate::input::{Refusal, printable};
use crate::report::counted;
use crate::report::json;
use crate::{Options, Proof, RunawayRule};

const USUAL_NODES: u64 = 10_000;

#[derive(Debug, clap::Args)]
#[command(
    mut_arg("nodes", |arg| arg.help(format!("The most nodes for each question about a key [default: {USUAL_NODES}]"))),
    after_help = "\
The exit status is 1 if a fault is found.

Examples:
  wherefore audit suite.epd
  wherefore audit puzzles.csv.zst --first 1000 --format json --proof"
)]
pub(super) struct Args {
    #[command(flatten)]
    batch: BatchArgs,
    /// How to write the faults
    #[arg(long, value_enum, default_value_t)]
    format: TextOrJson,
    /// Include the proof of each fault in JSON
    #[arg(long)]
    proof: bool,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    patterns: PatternArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
enum Verdict {
    Passed,
    Faulty,
    NoKey,
    Error,
}

#[derive(Serialize)]
struct Audited<'a> {
    format: u32,
    id: Option<&'a str>,
    line: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    fen: Option<String>,
    status: Verdict,
    faults: Vec<Shown<'a>>,
}

#[derive(Serialize)]
struct Shown<'a> {
    kind: Kind,
    message: &'a str,
    #[serde(flatten)]
    evidence: Option<Proved<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    proof: Option<&'a Proof>,
}

pub(super) fn run(args: &Args) -> Result<Status, Failure> {
    let patterns = args.patterns.load()?;
    let mut batch = Batch::open(&args.batch)?;
    let (mut verdicts, mut kinds) = ([0_u64; 4], BTreeMap::<Kind, u64>::new());
    let runaway = games::run(
        &mut batch,
        || args.limits.solver(&patterns, Options::default().nodes(USUAL_NODES)),
        |solver, record, out| args.audit(solver, record, out),
        |(verdict, found), _| {
            verdicts[verdict as usize] += 1;
            found.into_iter().for_each(|kind| *kinds.entry(kind).or_default() += 1);
        },
    )?;
    let [_, faulty, keyless, refused] = verdicts;
    let mut summary = format!("{}: {faulty} faulty", counted(verdicts.iter().sum::<u64>(), "record"));
    if !kinds.is_empty() {
        let counts: Vec<_> = kinds.iter().map(|(kind, count)| format!("{} {count}", kind.words())).collect();
        summary += &format!(" ({})", counts.join(", "));
    }
    for (count, words) in [(keyless, "without a key"), (refused, "refused")] {
        summary.extend((count > 0).then(|| format!(", {count} {words}")));
    }
    let status = games::finish(batch, &summary, runaway)?;
    Ok(if faulty > 0 { Status::Faults } else { status })
}

impl Args {
    fn audit(
        &self,
        solver: &mut Solver,
        record: Result<Record, Refusal>,
        out: &mut Vec<u8>,
    ) -> Result<(Verdict, Vec<Kind>), RunawayRule> {
        let (id, origin, fen, faults) = match &record {
            Ok(record) => {
                (&record.id, &record.origin, Some(record.position.to_string()), audit(solver, record)?)
            }
            Err(Refusal { id, origin, cause, .. }) if matches!(**cause, Cause::LeadingMove(_)) => (
                id,
                origin,
                None,
                vec![Fault { kind: Kind::IllegalKey, message: cause.to_string(), evidence: None }],
            ),
            Err(refusal) => {
                if self.format == TextOrJson::Json {
                    json::refusal(out, refusal);
                }
                return Ok((Verdict::Error, Vec::new()));
            }
        };
        let has_no_key = |key: &Key| key.best.is_empty() && key.line.is_empty() && key.mate.is_none();
        let status = match &record {
            _ if !faults.is_empty() => Verdict::Faulty,
            Ok(record) if has_no_key(&record.key) => Verdict::NoKey,
            _ => Verdict::Passed,
        };
        let id = id.as_deref();
        match self.format {
            TextOrJson::Text => faults.iter().for_each(|fault| out.extend(row(origin, id, fault).bytes())),
            TextOrJson::Json => {
                let faults = faults.iter().map(|fault| self.shown(fault)).collect();
                json::line(
                    out,
                    &Audited { format: json::FORMAT, id, line: origin.line, fen, status, faults },
                );
            }
        }
        Ok((status, faults.iter().map(|fault| fault.kind).collect()))
    }

    fn shown<'a>(&self, Fault { kind, message, evidence }: &'a Fault) -> Shown<'a> {
        let proof = evidence.as_ref().and_then(|evidence| evidence.proof()).filter(|_| self.proof);
        Shown { kind: *kind, message, evidence: evidence.as_ref().map(Proved::from), proof }
    }
}

fn row(origin: &Origin, id: Option<&str>, fault: &Fault) -> String {
    let id = id.map(|id| format!(" ({id})")).unwrap_or_default();
    let text = format!("{}:{}{id}: {}: {}", origin.source, origin.line, fault.kind.words(), fault.message);
    printable(&text).into_owned() + "\n"
}
