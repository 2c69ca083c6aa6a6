//! What each rule costs, and what it gives.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use crate::lang::rules::RuleId;
use crate::{Analysis, Reasoner};

/// A rule, together with those that extend it.
#[derive(Default, Serialize)]
pub(super) struct Row {
    name: String,
    group: String,
    nanos: u128,
    runs: u64,
    matches: u64,
    proofs: usize,
}

/// For each solved position, the rules behind its move.
#[derive(Default)]
pub(super) struct Proofs(Vec<BTreeSet<RuleId>>);

impl Proofs {
    pub(super) fn add(&mut self, analysis: &Analysis) {
        let plans =
            analysis.solution().and_then(|it| it.reasons.first()).map(|reason| &reason.plan).into_iter();
        let instances = plans.flat_map(|plan| plan.foundations().into_iter().chain([plan]));
        self.0.push(instances.map(|instance| instance.rule).collect());
    }
}

pub(super) fn start(reasoner: &mut Reasoner) {
    reasoner.work.planner.matcher.start_profile(crate::cli::knowledge::clock);
}

/// The rules that ran, the slowest first.
pub(super) fn rows(reasoner: &Reasoner, proofs: &Proofs) -> Vec<Row> {
    let planner = &reasoner.work.planner;
    let (book, mut by_name) = (&planner.patterns.0.book, BTreeMap::new());
    let measured = planner.matcher.profile.iter().flat_map(|profile| &profile.rules);
    for ((_, rule), measured) in book.rules().zip(measured).filter(|(_, measured)| measured.runs > 0) {
        let is_used = |used: &&BTreeSet<RuleId>| used.iter().any(|&id| book.rule(id).name == rule.name);
        let row = by_name.entry(&rule.name).or_insert_with(|| Row {
            name: rule.name.clone(),
            group: book.groups[rule.group.index()].name.clone(),
            proofs: proofs.0.iter().filter(is_used).count(),
            ..Row::default()
        });
        row.nanos += measured.time.as_nanos();
        row.runs += measured.runs;
        row.matches += measured.matches;
    }
    let mut rows: Vec<_> = by_name.into_values().collect();
    rows.sort_by_key(|row| Reverse(row.nanos));
    rows
}

pub(super) fn table(rows: &[Row]) -> String {
    let total = rows.iter().map(|row| row.nanos).sum::<u128>().max(1) as f64;
    let width = rows.iter().map(|row| row.name.len()).max().unwrap_or(0);
    let line = |Row { name, group, nanos, runs, matches, proofs }: &Row| {
        let (millis, share) = (*nanos as f64 / 1e6, 100.0 * *nanos as f64 / total);
        format!("{name:width$}  {group:14} {millis:9.2} {share:5.1}% {runs:10} {matches:10} {proofs:6}\n")
    };
    let heading =
        format!("{:width$}  Group                 ms  Share       Runs    Matches Proofs\n", "Rule");
    heading + &rows.iter().map(line).collect::<String>() + "\n"
}
