//! The weighing of one puzzle, the total of many, and how they read.

use std::fmt::{self, Write as _};

use serde::{Serialize, Serializer};
use serde_json::json;

use super::evidence::{Effect, Evidence, FEWEST_CHANGES};
use crate::lang::rules::RuleId;
use crate::lang::syntax::Kind;
use crate::report::json::Version;
use crate::report::text::wrapped;
use crate::report::{Mark, counted};
use crate::{Analysis, Claim};

/// The rules of one kind and name that are on the scales.
#[derive(Clone, Debug)]
pub(super) struct Weighed {
    pub(super) kind: Kind,
    pub(super) name: String,
    pub(super) ids: Vec<RuleId>,
    /// The index of the run that lacks only these.
    pub(super) alone: Option<usize>,
}

/// The moves that a rule stood behind, at our turns in the keys.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(super) struct Firing {
    fired: u64,
    /// How many were the key's.
    right: u64,
    /// How many of those no other plan had an idea for.
    only: u64,
}

impl Firing {
    pub(super) fn count(&mut self, is_right: bool, is_only: bool) {
        self.add(Self { fired: 1, right: is_right.into(), only: (is_right && is_only).into() });
    }

    fn add(&mut self, other: Self) {
        *self = Self {
            fired: self.fired + other.fired,
            right: self.right + other.right,
            only: self.only + other.only,
        };
    }
}

/// One search of one puzzle.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Run {
    pub(super) mark: Mark,
    san: Option<String>,
    pub(super) claim: Option<Claim>,
    proved_at: Option<u64>,
    nodes: u64,
    micros: u64,
}

impl Run {
    pub(super) fn new(mark: Mark, analysis: &Analysis, micros: u64) -> Self {
        let solution = analysis.solution();
        Self {
            mark,
            san: solution.map(|solution| solution.san()),
            claim: solution.and_then(|solution| solution.claim),
            proved_at: solution.map(|solution| solution.proved_at),
            nodes: analysis.nodes,
            micros,
        }
    }

    /// The nodes to the first proof, if the puzzle was solved.
    fn solved_at(&self) -> Option<u64> {
        self.proved_at.filter(|_| matches!(self.mark, Mark::Right | Mark::Unmarked))
    }
}

impl fmt::Display for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.san, self.claim, self.solved_at()) {
            (Some(san), Some(claim), Some(nodes)) => {
                write!(f, "{san}, {claim}; first proof at node {nodes}")
            }
            (Some(san), Some(claim), None) => write!(f, "{san}, {claim} (wrong)"),
            _ => f.write_str(self.mark.word()),
        }
    }
}

/// How one puzzle went with the rules, and without them.
#[derive(Clone, Debug, Serialize)]
pub struct Weighing {
    format: Version,
    id: String,
    with: Run,
    #[serde(serialize_with = "first")]
    without: Vec<Run>,
    #[serde(skip)]
    firings: Vec<Firing>,
}

fn first<S: Serializer>(runs: &[Run], serializer: S) -> Result<S::Ok, S::Error> {
    runs.first().serialize(serializer)
}

impl Weighing {
    pub(super) fn new(id: String, with: Run, without: Vec<Run>, firings: Vec<Firing>) -> Self {
        Self { format: Version, id, with, without, firings }
    }

    /// A line of text, if the rules gained or lost the puzzle.
    pub fn row(&self) -> Option<String> {
        let Self { id, with, without, .. } = self;
        let change = match (with.solved_at(), without[0].solved_at()) {
            (Some(_), None) => "gained",
            (None, Some(_)) => "lost",
            _ => return None,
        };
        Some(format!("{change:<7} {id:<12} {} -> {with}\n", without[0]))
    }
}

/// The sums of one side's runs.
#[derive(Clone, Copy, Debug, Default, Serialize)]
struct Sums {
    solved: u64,
    wrong: u64,
    nodes: u64,
    micros: u64,
}

impl Sums {
    fn add(&mut self, run: &Run) {
        self.solved += u64::from(run.solved_at().is_some());
        self.wrong += u64::from(run.mark == Mark::Wrong);
        self.nodes += run.nodes;
        self.micros += run.micros;
    }
}

/// What the rules came to over many puzzles. [`Scales::worth`](super::Scales::worth) starts one.
#[derive(Clone, Debug)]
pub struct Worth {
    puzzles: u64,
    with: Sums,
    without: Sums,
    /// One for each run without.
    evidence: Vec<Evidence>,
    rules: Vec<(Weighed, Firing)>,
}

impl Worth {
    pub(super) fn new(rules: Vec<Weighed>, runs: usize) -> Self {
        let (puzzles, with, without) = Default::default();
        let rules = rules.into_iter().map(|rule| (rule, Firing::default())).collect();
        Self { puzzles, with, without, evidence: vec![Evidence::default(); runs], rules }
    }

    /// Counts a puzzle that the same scales weighed.
    pub fn add(&mut self, weighing: &Weighing) {
        self.puzzles += 1;
        self.with.add(&weighing.with);
        self.without.add(&weighing.without[0]);
        for (evidence, without) in self.evidence.iter_mut().zip(&weighing.without) {
            evidence.add(weighing.with.solved_at(), without.solved_at());
        }
        self.rules.iter_mut().zip(&weighing.firings).for_each(|((_, total), firing)| total.add(*firing));
    }

    /// What the rules do together.
    pub fn effect(&self) -> Effect {
        self.evidence[0].effect()
    }

    /// A table of the rules, a table of the two runs, and the verdict.
    pub fn text(&self) -> String {
        if self.puzzles == 0 {
            return "0 puzzles: no verdict\n".to_owned();
        }
        let (mut text, evidence) = (self.rule_table(), &self.evidence[0]);
        let mut row = |name: &str, cell: &dyn Fn(&Sums) -> String| {
            let _ = writeln!(text, "{name:<12} {:>10} {:>10}", cell(&self.without), cell(&self.with));
        };
        row("solved", &|sums| sums.solved.to_string());
        row("wrong", &|sums| sums.wrong.to_string());
        row("nodes", &|sums| sums.nodes.to_string());
        row("seconds", &|sums| format!("{:.2}", sums.micros as f64 / 1e6));
        let &Evidence { gained, lost, both, sooner, later, .. } = evidence;
        let mut changes = format!("{}: {gained} gained, {lost} lost.", counted(self.puzzles, "puzzle"));
        if both > 0 {
            let nodes = percent(evidence);
            let _ = write!(
                changes,
                " Solved either way: {both}, with {sooner} sooner and {later} later, and {nodes} nodes to the first proof."
            );
        }
        format!("{text}\n{}{}", wrapped("", &changes), wrapped("Verdict: ", &verdict(evidence)))
    }

    fn rule_table(&self) -> String {
        let has_each = self.evidence.len() > 1;
        let mut lines = Vec::new();
        for (rule, Firing { fired, right, only }) in &self.rules {
            let counts: [&dyn fmt::Display; 3] = match rule.kind {
                Kind::Plan => [fired, right, only],
                Kind::Pattern if *fired > 0 => [fired, right, &"-"],
                _ if rule.alone.is_some() => [&"-"; 3],
                _ => continue,
            };
            let name = format!("{} {}", rule.kind.word(), rule.name);
            let mut line = format!("{name:<32} {:>7} {:>6} {:>5}", counts[0], counts[1], counts[2]);
            if let Some(own) = rule.alone.map(|run| &self.evidence[run]) {
                let _ = write!(
                    line,
                    " {:>7} {:>5} {:>7}  {}",
                    own.gained,
                    own.lost,
                    percent(own),
                    word(own.effect())
                );
            }
            lines.push(line + "\n");
        }
        let runs = format!("{:<12} {:>10} {:>10}\n", "", "without", "with");
        let each = if has_each { "  gained  lost   nodes  effect" } else { "" };
        match lines.concat() {
            rows if rows.is_empty() => runs,
            rows => format!("{:<32}   fired  right  only{each}\n{rows}\n{runs}", "rule"),
        }
    }
}

fn percent(evidence: &Evidence) -> String {
    format!("{:+.1}%", 100.0 * (evidence.node_ratio() - 1.0))
}

fn word(effect: Effect) -> String {
    format!("{effect:?}").to_lowercase()
}

fn verdict(evidence: &Evidence) -> String {
    let chance = match evidence.chance() {
        tiny if tiny < 0.001 => "under 0.1%".to_owned(),
        chance => format!("{:.1}%", 100.0 * chance),
    };
    let split = format!("Chance would give so uneven a split of gains and losses {chance} of the time.");
    let nodes = "The change in nodes is more than noise, and any in solutions is not.";
    match evidence.effect() {
        Effect::Helps => format!("the rules help. {split}"),
        Effect::Hurts => format!("the rules hurt. {split}"),
        Effect::Quickens => format!("the rules quicken the search. {nodes}"),
        Effect::Slows => format!("the rules slow the search. {nodes}"),
        Effect::Noise if evidence.gained + evidence.lost >= FEWEST_CHANGES => {
            format!("within noise. {split}")
        }
        Effect::Noise => format!(
            "within noise. It takes at least {FEWEST_CHANGES} gains to show that the rules help; try more puzzles of their kind."
        ),
        Effect::Nothing => {
            "the rules change nothing here: the same puzzles are solved, each first proved at the same node."
                .to_owned()
        }
    }
}

impl Serialize for Worth {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let change = |it: &Evidence| {
            json!({
                "gained": it.gained, "lost": it.lost, "chance": it.chance(), "sooner": it.sooner, "later": it.later,
                "node_ratio": it.node_ratio(), "effect": it.effect(),
            })
        };
        let rule = |(rule, firing): &(Weighed, Firing)| {
            let moves = matches!(rule.kind, Kind::Plan | Kind::Pattern).then_some(firing);
            let alone = rule.alone.map(|run| change(&self.evidence[run]));
            json!({"kind": rule.kind.word(), "name": rule.name, "moves": moves, "change": alone})
        };
        let summary = json!({
            "puzzles": self.puzzles, "with": self.with, "without": self.without, "change": change(&self.evidence[0]),
            "rules": Vec::from_iter(self.rules.iter().map(rule)),
        });
        json!({"format": Version, "summary": summary}).serialize(serializer)
    }
}
