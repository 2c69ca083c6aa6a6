//! What some rules are worth: each puzzle is solved with them and without them.

mod evidence;
mod worth;

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

pub use self::evidence::Effect;
use self::worth::{Firing, Run, Weighed};
pub use self::worth::{Weighing, Worth};
use super::key_line::{KeyLine, as_puzzle, is_fallback};
use super::listing::require;
use crate::board::Move;
use crate::input::Record;
use crate::lang::rules::{Rule, RuleId, Rulebook};
use crate::lang::syntax::Kind;
use crate::plan::{Planner, Survey};
use crate::report::text::name;
use crate::report::{Mark, Report};
use crate::tree::Goal;
use crate::{Claim, Error, Options, PatternError, Patterns, PatternsBuilder, Reasoner, RunawayRule};

/// A set of patterns, and the same set without some of its rules. Threads may share it.
///
/// ```
/// use std::time::Duration;
/// use wherefore::authoring::Scales;
/// use wherefore::input::Record;
/// use wherefore::{Options, Patterns, Position};
///
/// let scales = Scales::of_rules(&Patterns::builder(), &["Material"])?;
/// let record = Record::from("r3k3/7p/8/3N4/8/8/7P/4K3 w - - 0 1".parse::<Position>()?);
///
/// let mut worth = scales.worth();
/// worth.add(&scales.weigh(&record, &Options::default().nodes(500), || Duration::ZERO)?);
/// assert!(worth.text().contains("1 puzzle"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Scales {
    with: Patterns,
    /// The set without all of the rules; then, if each is weighed, the set without each.
    without: Vec<Patterns>,
    rules: Vec<Weighed>,
}

impl Scales {
    /// Weighs the builder's files called one of `files`, against the others alone.
    /// Where the files are built in, or the others need their names, their rules are switched off instead.
    ///
    /// # Errors
    /// When a file has a fault, or a name is unknown.
    pub fn of_files(builder: &PatternsBuilder, files: &[&str]) -> Result<Self, PatternError> {
        let known: Vec<_> = builder.sources.iter().map(|source| source.name.to_string()).collect();
        files.iter().try_for_each(|file| require(file, "file", known.iter()))?;
        let is_weighed: Vec<_> = known.iter().map(|name| files.contains(&name.as_str())).collect();
        let mut others = builder.clone();
        others.sources.retain(|source| source.is_built_in || !files.contains(&&*source.name));
        let is_own = |_: &Rulebook, rule: &Rule| is_weighed[rule.span.source];
        let Ok(rest) = others.build() else { return Self::new(builder, is_own) };
        let is_left = |rule: &Rule| files.contains(&&*rest.0.sources[rule.span.source].name);
        Ok(Self { without: vec![lacking(&rest, is_left)?], ..Self::new(builder, is_own)? })
    }

    /// Weighs the rules that are called one of `names`, or are in a group so called.
    ///
    /// # Errors
    /// When a file has a fault, or a name is unknown.
    pub fn of_rules(builder: &PatternsBuilder, names: &[&str]) -> Result<Self, PatternError> {
        let scales = Self::new(builder, |book, rule| {
            names.contains(&rule.name.as_str())
                || names.contains(&book.groups[rule.group.index()].name.as_str())
        })?;
        let book = &scales.with.0.book;
        let known =
            book.groups.iter().map(|group| &group.name).chain(book.rules.iter().map(|rule| &rule.name));
        names.iter().try_for_each(|name| require(name, "file, group or rule", known.clone()))?;
        Ok(scales)
    }

    fn new(
        builder: &PatternsBuilder,
        is_weighed: impl Fn(&Rulebook, &Rule) -> bool,
    ) -> Result<Self, PatternError> {
        let with = builder.clone().build()?;
        let (book, mut rules) = (&with.0.book, Vec::<Weighed>::new());
        // A theme is matched once the search is over.
        for (id, rule) in book.rules().filter(|(_, rule)| !rule.kind.has_line() && is_weighed(book, rule)) {
            match rules.iter_mut().find(|known| (known.kind, &known.name) == (rule.kind, &rule.name)) {
                Some(known) => known.ids.push(id),
                None => rules.push(Weighed {
                    kind: rule.kind,
                    name: rule.name.clone(),
                    ids: vec![id],
                    alone: None,
                }),
            }
        }
        let without = vec![lacking(&with, |rule| is_weighed(book, rule))?];
        Ok(Self { with, without, rules })
    }

    /// Also weighs each plan, toll and defence by itself, for one more search of each puzzle.
    ///
    /// # Errors
    /// When what is left of the rules cannot be compiled.
    pub fn each(mut self) -> Result<Self, PatternError> {
        self.without.truncate(1);
        for weighed in self.rules.iter_mut().filter(|weighed| weighed.kind != Kind::Pattern) {
            let is_own =
                |rule: &Rule| weighed.ids.iter().any(|&id| self.with.0.book.rule(id).span == rule.span);
            self.without.push(lacking(&self.with, is_own)?);
            weighed.alone = Some(self.without.len() - 1);
        }
        Ok(self)
    }

    /// An empty total of the weighings.
    pub fn worth(&self) -> Worth {
        Worth::new(self.rules.clone(), self.without.len())
    }

    /// Solves a record with the rules and without them. `clock` gives the time since any fixed moment.
    ///
    /// # Errors
    /// When a move of the key is not legal, a rule would not stop matching, or the caller interrupts.
    pub fn weigh(
        &self,
        record: &Record,
        options: &Options,
        clock: fn() -> Duration,
    ) -> Result<Weighing, Error> {
        let (record, options) =
            (&as_puzzle(record)?, Options { why_not: false, has_critic: false, ..options.clone() });
        let run = |patterns| {
            let (mut reasoner, start) = (Reasoner::new(patterns), clock());
            let analysis = reasoner.reason(&record.position, &options)?;
            let micros = clock().saturating_sub(start).as_micros() as u64;
            Ok::<_, Error>(Run::new(Report::new(record, &analysis).mark(), &analysis, micros))
        };
        let with = run(&self.with)?;
        let without = self.without.iter().map(run).collect::<Result<_, _>>()?;
        let is_drawn = with.mark == Mark::Right && with.claim == Some(Claim::Draw);
        let firings = match KeyLine::of(record) {
            Some(line) if is_drawn => self.firings(&line, Goal::Draw)?,
            Some(line) if line.mates || options.mate_only => self.firings(&line, Goal::Mate)?,
            Some(line) => self.firings(&line, Goal::Material(line.balance() + 1))?,
            None => Vec::new(),
        };
        Ok(Weighing::new(name(record), with, without, firings))
    }

    /// What each rule put forward at our moves in a key.
    fn firings(&self, line: &KeyLine, goal: Goal) -> Result<Vec<Firing>, RunawayRule> {
        let (mut planner, book) = (Planner::new(&self.with), &self.with.0.book);
        let surveys = line.surveys(&mut planner, goal, &[]);
        if let Some(rule) = planner.matcher.runaway {
            return Err(RunawayRule::new(&self.with, rule));
        }
        let mut firings = vec![Firing::default(); self.rules.len()];
        for (ply, survey) in line.plies.iter().step_by(2).zip(&surveys) {
            for lead in &survey.leads {
                let (plans, supports) = behind(book, survey, lead.play);
                for (Weighed { ids, .. }, firing) in self.rules.iter().zip(&mut firings) {
                    if ids.iter().any(|id| plans.contains(id) || supports.contains(id)) {
                        let is_only = plans.iter().all(|id| ids.contains(id) || is_fallback(book, *id));
                        firing
                            .count(lead.play == ply.play, is_only && ids.iter().any(|id| plans.contains(id)));
                    }
                }
            }
        }
        Ok(firings)
    }
}

/// The plans that put a move forward or foresaw it, and the patterns and waiting plans that they rest on.
fn behind(book: &Rulebook, survey: &Survey, play: Move) -> (BTreeSet<RuleId>, BTreeSet<RuleId>) {
    let reasons = survey.reasons(book, play);
    let supports = reasons.iter().flat_map(|reason| reason.plan.foundations()).map(|instance| instance.rule);
    (survey.offers(play).into_iter().map(|(rule, ..)| rule).collect(), supports.collect())
}

/// The patterns with some rules switched off. Unlike a name, a test can tell two rules of one pattern apart.
fn lacking(patterns: &Patterns, is_off: impl Fn(&Rule) -> bool) -> Result<Patterns, PatternError> {
    let (sources, mut book) = (&patterns.0.sources, patterns.0.book.clone());
    let kept = book.rules().filter(|(_, rule)| !is_off(rule));
    let places: BTreeMap<_, _> = kept.enumerate().map(|(place, (id, _))| (id, RuleId::new(place))).collect();
    book.rules.retain(|rule| !is_off(rule));
    let of_patterns = book.patterns.iter_mut().map(|pattern| &mut pattern.rules);
    for rules in of_patterns.chain(book.sequels.iter_mut().map(|sequel| &mut sequel.1)) {
        *rules = rules.iter().filter_map(|id| places.get(id).copied()).collect();
    }
    Patterns::compile(sources.clone(), book).map_err(|error| PatternError::new(vec![error], sources))
}
