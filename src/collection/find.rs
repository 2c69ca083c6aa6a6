//! Finds the positions that match a pattern, and the lines that have a theme.

use std::sync::Arc;

use shakmaty::Move;

use super::course::check_key;
use super::matches::{Hit, Matches};
use super::{Course, Solver};
use crate::board::Points;
use crate::explain::numbered;
use crate::input::{Entry, Record};
use crate::lang::diagnostic::Diagnostic;
use crate::lang::rules::{PatternId, Rule};
use crate::lang::syntax::Kind;
use crate::matcher::{Question, Scene};
use crate::{Error, Options, PatternError, Patterns, Position, Reasoner, RunawayRule};

/// The longest stretch of a game that is read as one line, in plies.
const LONGEST_LINE: usize = 9;
/// The least gain that ends such a line.
const LEAST_GAIN: Points = 2;

/// Looks for a pattern or a theme.
#[derive(Clone, Debug)]
pub struct Query {
    name: String,
}

enum Sought<'a> {
    Pattern(PatternId),
    Theme(&'a str),
}

/// A place that matches, before it is told where it is from.
struct Spot {
    ply: usize,
    position: Position,
    instances: Vec<String>,
    line: Vec<Move>,
}

fn findable(patterns: &Patterns) -> impl Iterator<Item = &Rule> {
    patterns.0.book.rules.iter().filter(|rule| matches!(rule.kind, Kind::Pattern | Kind::Theme))
}

impl Query {
    /// The query for a pattern or a theme.
    ///
    /// # Errors
    /// When `patterns` has neither by this name.
    pub fn named(patterns: &Patterns, name: &str) -> Result<Self, PatternError> {
        if findable(patterns).any(|rule| rule.name == name) {
            return Ok(Self { name: name.to_owned() });
        }
        let error = Diagnostic::new(None, format!("there is no pattern or theme `{name}`"))
            .help("`wherefore patterns list` shows them; add your own with --patterns")
            .suggest(name, findable(patterns).map(|rule| rule.name.as_str()));
        Err(PatternError::new(vec![error], &[]))
    }

    /// The matches in a game or a position; none if the reasoner does not know the name.
    /// Only a theme in a position without a line needs solving, and only then do the limits apply.
    ///
    /// # Errors
    /// When a rule of a pattern file would not stop matching, or the caller interrupts.
    pub fn find(&self, reasoner: &mut Reasoner, entry: Entry, options: &Options) -> Result<Matches, Error> {
        let rule = findable(reasoner.patterns()).find(|rule| rule.name == self.name);
        let sought = rule.map(|rule| rule.pattern.map_or(Sought::Theme(&self.name), Sought::Pattern));
        let solver = &mut Solver::new(reasoner, options);
        let spots = match (sought, &entry) {
            (None, _) => Vec::new(),
            (Some(sought), Entry::Game(game)) => sought.in_game(solver, &Course::of(game)?)?,
            (Some(sought), Entry::Record(record)) => sought.in_record(solver, record)?.into_iter().collect(),
        };
        let entry = Arc::new(entry);
        let hit = |Spot { ply, position, instances, line }| {
            let description = match &line[..] {
                [] => instances.join(" "),
                line => format!("{}: {}", self.name, numbered(position.chess(), line.iter().copied())),
            };
            Hit { entry: entry.clone(), ply, position, instances, line, description }
        };
        Ok(Matches { hits: spots.into_iter().map(hit).collect() })
    }
}

impl Sought<'_> {
    fn in_game(&self, solver: &mut Solver<'_>, course: &Course) -> Result<Vec<Spot>, Error> {
        let spots = course.plies().filter_map(|ply| match self {
            Self::Pattern(pattern) => {
                instances(solver, *pattern, course.scene(ply), ply, || course.position(ply)).transpose()
            }
            Self::Theme(theme) => line_ending_at(solver, theme, course, ply).transpose(),
        });
        let mut spots: Vec<Spot> = spots.collect::<Result<_, _>>()?;
        // A line that goes on to win more is found again from the same start.
        spots.sort_by_key(|spot| spot.ply);
        spots.dedup_by_key(|spot| spot.ply);
        Ok(spots)
    }

    /// A theme is looked for in the record's line. Only where it gives none is the position solved.
    fn in_record(&self, solver: &mut Solver<'_>, record: &Record) -> Result<Option<Spot>, Error> {
        check_key(record)?;
        let position = &record.position;
        match self {
            Self::Pattern(pattern) => {
                instances(solver, *pattern, &Scene::from(position), 0, || position.clone())
            }
            Self::Theme(theme) => {
                let line = match &record.key.line[..] {
                    [] => solver.solve(position)?.map(|solution| solution.pv).unwrap_or_default(),
                    given => given.to_vec(),
                };
                themed(solver, theme, 0, position.clone(), line)
            }
        }
    }
}

fn instances(
    solver: &mut Solver<'_>,
    pattern: PatternId,
    scene: &Scene,
    ply: usize,
    position: impl FnOnce() -> Position,
) -> Result<Option<Spot>, Error> {
    solver.go_on()?;
    let planner = &mut solver.reasoner.work.planner;
    let matcher = &mut planner.matcher;
    matcher.keep_record(true);
    matcher.visit(scene, Question::open(&scene.board));
    let found = matcher.instances_of(pattern);
    matcher.keep_record(false);
    if let Some(rule) = matcher.runaway.take() {
        return Err(RunawayRule::new(&planner.patterns, rule).into());
    }
    Ok((!found.is_empty()).then(|| {
        let (position, book) = (position(), &planner.patterns.0.book);
        let instances = found.iter().map(|instance| instance.notation(book, position.chess())).collect();
        Spot { ply, position, instances, line: Vec::new() }
    }))
}

/// The shortest stretch of the game that has the theme, and ends at `end` in mate or with a gain in hand.
fn line_ending_at(
    solver: &mut Solver<'_>,
    theme: &str,
    course: &Course,
    end: usize,
) -> Result<Option<Spot>, Error> {
    let is_mate = course.scene(end).board.is_checkmate();
    if !is_mate && course.scene(end).last.gain() == 0 {
        return Ok(None);
    }
    let in_hand = course.in_hand(end);
    for length in (1..=LONGEST_LINE.min(end)).step_by(2) {
        let start = end - length;
        let Some(line) = (start..end).map(|ply| course.played(ply)).collect::<Option<Vec<_>>>() else {
            break;
        };
        let is_gain = in_hand >= course.due(start, line[0]) + LEAST_GAIN;
        if (is_mate || is_gain)
            && let Some(spot) = themed(solver, theme, start, course.position(start), line)?
        {
            return Ok(Some(spot));
        }
    }
    Ok(None)
}

fn themed(
    solver: &mut Solver<'_>,
    theme: &str,
    ply: usize,
    position: Position,
    line: Vec<Move>,
) -> Result<Option<Spot>, Error> {
    solver.go_on()?;
    let has_theme = solver.reasoner.themes_of(&position, &line, None)?.iter().any(|found| found == theme);
    Ok(has_theme.then_some(Spot { ply, position, instances: Vec::new(), line }))
}
