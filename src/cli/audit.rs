//! `wherefore audit`.

use std::collections::BTreeMap;

use super::batch::{Batch, BatchArgs};
use super::engine::{CriticArgs, Engines};
use super::failure::{Failure, Status};
use super::games;
use super::knowledge::{LimitArgs, PatternArgs};
use super::output::TextOrJson;
use super::sieve::SieveArgs;
use crate::collection::{AUDIT_NODES, Audit, Fault, FaultKind, Grade, audit_with};
use crate::input::{Record, Refusal};
use crate::report::{Refused, counted, json};
use crate::{Error, Options, Reasoner};

#[derive(Debug, clap::Args)]
#[command(
    mut_arg("nodes", |arg| arg.help(format!("The most nodes for each question about a key [default: {AUDIT_NODES}]"))),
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
    engine: CriticArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    patterns: PatternArgs,
    #[command(flatten)]
    sieve: SieveArgs,
}

pub(super) fn run(args: &Args) -> Result<Status, Failure> {
    let (patterns, options) =
        (args.patterns.load()?, args.limits.options(Options::default().nodes(AUDIT_NODES)));
    let engines = args.engine.start()?;
    let mut batch = Batch::open_sifted(
        &args.batch,
        [args.patterns.files()?, args.engine.files()].concat(),
        args.sieve.sieve(&patterns, &options),
    )?;
    let ([mut passed, mut faulty, mut keyless, mut refused], mut kinds) =
        ([0_u64; 4], BTreeMap::<FaultKind, u64>::new());
    let runaway = games::run(
        &mut batch,
        || engines.reasoner(&patterns),
        |reasoner, record, out| args.audit(reasoner, &engines, &options, record, out),
        |(grade, found), _| {
            match grade {
                Some(Grade::Passed) => passed += 1,
                Some(Grade::Faulty) => faulty += 1,
                Some(Grade::NoKey) => keyless += 1,
                None => refused += 1,
            }
            found.into_iter().for_each(|kind| *kinds.entry(kind).or_default() += 1);
        },
    )?;
    let mut summary = format!("{}: {faulty} faulty", counted(passed + faulty + keyless + refused, "record"));
    if !kinds.is_empty() {
        let counts: Vec<_> = kinds.iter().map(|(kind, count)| format!("{} {count}", kind.words())).collect();
        summary += &format!(" ({})", counts.join(", "));
    }
    for (count, words) in [(keyless, "without a key"), (refused, "refused")] {
        summary.extend((count > 0).then(|| format!(", {count} {words}")));
    }
    let status = games::finish(batch, &summary, runaway)?;
    engines.finish(if faulty > 0 { Status::Faults } else { status })
}

impl Args {
    /// Writes the faults of one record. It has no grade if it was refused.
    fn audit(
        &self,
        reasoner: &mut Reasoner,
        engines: &Engines,
        options: &Options,
        record: Result<Record, Refusal>,
        out: &mut Vec<u8>,
    ) -> Result<(Option<Grade>, Vec<FaultKind>), Error> {
        let audited = match record {
            Ok(record) => Ok(engines
                .consult(&record.origin, options, |engine| audit_with(reasoner, engine, &record, options))?),
            Err(refusal) => Audit::of_refusal(&refusal).ok_or(refusal),
        };
        let audited = audited.map(|audit| audit.with_proofs(self.proof));
        match (self.format, &audited) {
            (TextOrJson::Text, Ok(audit)) => out.extend(audit.text().bytes()),
            (TextOrJson::Text, Err(_)) => {}
            (TextOrJson::Json, Ok(audit)) => json::line(out, audit),
            (TextOrJson::Json, Err(refusal)) => json::line(out, &Refused::from(refusal)),
        }
        let kinds = audited.iter().flat_map(Audit::faults).map(Fault::kind).collect();
        Ok((audited.ok().map(|audit| audit.grade), kinds))
    }
}
