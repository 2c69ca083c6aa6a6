//! Finds the positions that match a pattern, and the lines that have a theme.

use std::ops::RangeInclusive;
use std::sync::Arc;

use shakmaty::{Chess, Move};

use super::matches::{Hit, Matches};
use crate::board::Points;
use crate::collection::course::check_key;
use crate::collection::{Course, Solver};
use crate::explain::{self, numbered};
use crate::input::{Entry, Record};
use crate::lang::diagnostic::Diagnostic;
use crate::lang::rules::{PatternId, Rule};
use crate::lang::syntax::Kind;
use crate::matcher::{Question, Scene};
use crate::{Error, Options, PatternError, Patterns, Position, Reasoner, RunawayRule};

/// The longest stretch of a game that a built-in theme is sought in, unless the caller says otherwise.
const BUILT_IN_PLIES: u8 = 9;
/// The same for any other theme.
const OWN_PLIES: u8 = 21;
/// The least gain that makes a stretch a win.
const LEAST_GAIN: Points = 2;

/// Looks for a pattern or a theme.
#[derive(Clone, Debug)]
#[must_use]
pub struct Query {
    name: String,
    pub(crate) is_theme: bool,
    pub(crate) plies: RangeInclusive<u8>,
    pub(crate) wins_only: bool,
    once: bool,
}

/// A place that matches, before it is told where it is from.
struct Spot {
    ply: usize,
    instances: Vec<String>,
    words: Vec<String>,
    line: Vec<Move>,
}

fn findable(patterns: &Patterns) -> impl Iterator<Item = &Rule> {
    patterns.0.book.rules.iter().filter(|rule| matches!(rule.kind, Kind::Pattern | Kind::Theme))
}

impl Query {
    /// The query for a pattern or a theme.
    ///
    /// The built-in themes describe solutions, so in a game one is sought in stretches of up to 9 plies that win.
    /// Any other theme is sought in every stretch of up to 21.
    ///
    /// # Errors
    /// When `patterns` has neither by this name.
    pub fn named(patterns: &Patterns, name: &str) -> Result<Self, PatternError> {
        let Some(rule) = findable(patterns).find(|rule| rule.name == name) else {
            let error = Diagnostic::new(None, format!("there is no pattern or theme `{name}`"))
                .help("`wherefore patterns list` shows them; add your own with --patterns")
                .suggest(name, findable(patterns).map(|rule| rule.name.as_str()));
            return Err(PatternError::new(vec![error], &[]));
        };
        let is_built_in = findable(&Patterns::built_in()).any(|rule| rule.name == name);
        Ok(Self {
            name: name.to_owned(),
            is_theme: rule.kind == Kind::Theme,
            plies: 1..=if is_built_in { BUILT_IN_PLIES } else { OWN_PLIES },
            wins_only: is_built_in,
            once: false,
        })
    }

    /// How long a stretch of a game may be. It starts and ends with one side's move, so only odd lengths count.
    pub fn plies(self, plies: RangeInclusive<u8>) -> Self {
        Self { plies, ..self }
    }

    /// Whether a stretch of a game must end in mate, or with two pawns' worth gained.
    pub fn wins_only(self, wins_only: bool) -> Self {
        Self { wins_only, ..self }
    }

    /// Whether to give only the first match of a game.
    pub fn once(self, once: bool) -> Self {
        Self { once, ..self }
    }

    /// The matches in a game or a position; none if the reasoner does not know the name.
    /// Only a theme in a position without a line needs solving, and only then do the limits apply.
    ///
    /// # Errors
    /// When a rule of a pattern file would not stop matching, or the caller interrupts.
    pub fn find(&self, reasoner: &mut Reasoner, entry: Entry, options: &Options) -> Result<Matches, Error> {
        let Some(rule) = findable(reasoner.patterns()).find(|rule| rule.name == self.name) else {
            return Ok(Matches { hits: Vec::new() });
        };
        let (pattern, entry) = (rule.pattern, Arc::new(entry));
        let solver = &mut Solver::new(reasoner, None, options);
        let hit = |position: Position, Spot { ply, instances, words, line }| {
            let description = match &line[..] {
                [] => [&instances[..], &words].concat().join(" "),
                line => format!("{}: {}", self.name, numbered(position.chess(), line.iter().copied())),
            };
            Hit { entry: entry.clone(), ply, position, instances, words, line, description }
        };
        let hits = match &*entry {
            Entry::Game(game) => {
                let course = Course::of(game)?;
                let spots = self.in_game(solver, pattern, &course)?.into_iter();
                // With its past, each position would hold a hundred others.
                spots.map(|spot| hit(Position::new(course.chess(spot.ply).clone()), spot)).collect()
            }
            Entry::Record(record) => {
                let spot = self.in_record(solver, pattern, record)?;
                spot.map(|spot| hit(record.position.clone(), spot)).into_iter().collect()
            }
        };
        Ok(Matches { hits })
    }

    fn in_game(
        &self,
        solver: &mut Solver<'_>,
        pattern: Option<PatternId>,
        course: &Course,
    ) -> Result<Vec<Spot>, Error> {
        let most = if self.once { 1 } else { usize::MAX };
        if let Some(pattern) = pattern {
            let spot =
                |ply| instances(solver, pattern, course.scene(ply), course.chess(ply), ply).transpose();
            return course.plies().filter_map(spot).take(most).collect();
        }
        let spots = course.plies().filter_map(|end| self.stretch_ending_at(solver, course, end).transpose());
        let mut spots: Vec<Spot> = spots.collect::<Result<_, _>>()?;
        // A line that goes on is found again from the same start.
        spots.sort_by_key(|spot| spot.ply);
        spots.dedup_by_key(|spot| spot.ply);
        spots.truncate(most);
        Ok(spots)
    }

    /// A theme is looked for in the record's line. Only where it gives none is the position solved.
    fn in_record(
        &self,
        solver: &mut Solver<'_>,
        pattern: Option<PatternId>,
        record: &Record,
    ) -> Result<Option<Spot>, Error> {
        check_key(record)?;
        let position = &record.position;
        if let Some(pattern) = pattern {
            return instances(solver, pattern, &Scene::from(position), position.chess(), 0);
        }
        let line = match &record.key.line[..] {
            [] => solver.solve(position)?.map(|solution| solution.pv).unwrap_or_default(),
            given => given.to_vec(),
        };
        solver.go_on()?;
        let has_theme = solver.session.themes_of(position, &line, None)?.contains(&self.name);
        Ok(has_theme.then(|| Spot::of_line(0, line)))
    }

    /// The shortest stretch of the game that ends at `end` and has the theme.
    fn stretch_ending_at(
        &self,
        solver: &mut Solver<'_>,
        course: &Course,
        end: usize,
    ) -> Result<Option<Spot>, Error> {
        let needs_gain = self.wins_only && !course.scene(end).board.is_checkmate();
        if needs_gain && course.scene(end).last.gain() == 0 {
            return Ok(None);
        }
        let in_hand = course.in_hand(end);
        for length in self.plies.clone().map(usize::from).filter(|length| length % 2 == 1 && *length <= end) {
            let start = end - length;
            let Some(line) = (start..end).map(|ply| course.played(ply)).collect::<Option<Vec<_>>>() else {
                break;
            };
            let ends_well = !needs_gain || in_hand >= course.due(start, line[0]) + LEAST_GAIN;
            if ends_well && self.has_theme(solver, course, start, end)? {
                return Ok(Some(Spot::of_line(start, line)));
            }
        }
        Ok(None)
    }

    /// A game has a thousand stretches, so no other theme is matched.
    fn has_theme(
        &self,
        solver: &mut Solver<'_>,
        course: &Course,
        start: usize,
        end: usize,
    ) -> Result<bool, Error> {
        solver.go_on()?;
        let planner = &mut solver.session.work.planner;
        let (matcher, compiled) = (&mut planner.matcher, &planner.patterns.0);
        let moves: Vec<_> = (start + 1..=end).map(|ply| course.scene(ply).last).collect();
        let before = start.checked_sub(1).filter(|&ply| course.played(ply).is_some());
        let rules =
            compiled.themes.iter().copied().filter(|&rule| compiled.book.rule(rule).name == self.name);
        matcher.keep_record(true);
        matcher.visit_line(before.map(|ply| course.chess(ply).into()), course.scene(start), &moves);
        matcher.propose(compiled, rules);
        let has_matched = matcher.record.take().is_some_and(|record| !record.others.is_empty());
        match matcher.runaway.take() {
            Some(rule) => Err(RunawayRule::new(&planner.patterns, rule).into()),
            None => Ok(has_matched),
        }
    }
}

impl Spot {
    fn of_line(ply: usize, line: Vec<Move>) -> Self {
        Self { ply, instances: Vec::new(), words: Vec::new(), line }
    }
}

fn instances(
    solver: &mut Solver<'_>,
    pattern: PatternId,
    scene: &Scene,
    chess: &Chess,
    ply: usize,
) -> Result<Option<Spot>, Error> {
    solver.go_on()?;
    let planner = &mut solver.session.work.planner;
    let (matcher, book) = (&mut planner.matcher, &planner.patterns.0.book);
    matcher.keep_record(true);
    matcher.visit(scene, Question::open(&scene.board));
    let found = matcher.instances_of(pattern);
    matcher.keep_record(false);
    if let Some(rule) = matcher.runaway.take() {
        return Err(RunawayRule::new(&planner.patterns, rule).into());
    }
    let mut words = Vec::new();
    for sentence in found.iter().filter_map(|instance| explain::instance::sentence(book, chess, instance)) {
        if !words.contains(&sentence) {
            words.push(sentence);
        }
    }
    let instances = found.iter().map(|instance| instance.notation(book, chess)).collect();
    Ok((!found.is_empty()).then_some(Spot { ply, instances, words, line: Vec::new() }))
}
