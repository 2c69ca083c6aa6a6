//! Finds the positions that match a pattern, and the lines that have a theme.

use shakmaty::Move;

use super::{Course, Solver};
use crate::board::Points;
use crate::input::record::Record;
use crate::lang::diagnostic::Diagnostic;
use crate::lang::rules::PatternId;
use crate::lang::syntax::Kind;
use crate::matcher::{Question, Scene};
use crate::{PatternError, Patterns, Position, RunawayRule};

/// The longest stretch of a game that is read as one line, in plies.
const LONGEST_LINE: usize = 9;
/// The least gain that ends such a line.
const LEAST_GAIN: Points = 2;

/// What to look for.
pub(crate) enum Query {
    Pattern(PatternId),
    Theme(String),
}

/// A position that matches.
pub(crate) struct Hit {
    /// Its ply in the game; zero for a position given alone.
    pub(crate) ply: usize,
    pub(crate) position: Position,
    /// A pattern's instances.
    pub(crate) instances: Vec<String>,
    /// The line that has a theme.
    pub(crate) line: Vec<Move>,
}

impl Query {
    pub(crate) fn named(patterns: &Patterns, name: &str) -> Result<Self, PatternError> {
        let rules = &patterns.0.book.rules;
        let sought = || rules.iter().filter(|rule| matches!(rule.kind, Kind::Pattern | Kind::Theme));
        if let Some(rule) = sought().find(|rule| rule.name == name) {
            return Ok(rule.pattern.map_or_else(|| Self::Theme(name.to_owned()), Self::Pattern));
        }
        let error = Diagnostic::new(None, format!("there is no pattern or theme `{name}`"))
            .help("`wherefore patterns list` shows them; add your own with --patterns")
            .suggest(name, sought().map(|rule| rule.name.as_str()));
        Err(PatternError::new(vec![error], &[]))
    }

    pub(crate) fn in_game(&self, solver: &mut Solver, course: &Course) -> Result<Vec<Hit>, RunawayRule> {
        let hits = course.plies().filter_map(|ply| match self {
            Self::Pattern(pattern) => {
                instances(solver, *pattern, course.scene(ply), ply, || course.position(ply)).transpose()
            }
            Self::Theme(theme) => line_ending_at(solver, theme, course, ply).transpose(),
        });
        let mut hits: Vec<Hit> = hits.collect::<Result<_, _>>()?;
        // A line that goes on to win more is found again from the same start.
        hits.sort_by_key(|hit| hit.ply);
        hits.dedup_by_key(|hit| hit.ply);
        Ok(hits)
    }

    /// A theme is looked for in the record's line. Only where it gives none is the position solved.
    pub(crate) fn in_record(&self, solver: &mut Solver, record: &Record) -> Result<Option<Hit>, RunawayRule> {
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
    solver: &mut Solver,
    pattern: PatternId,
    scene: &Scene,
    ply: usize,
    position: impl FnOnce() -> Position,
) -> Result<Option<Hit>, RunawayRule> {
    let planner = &mut solver.reasoner.work.planner;
    let matcher = &mut planner.matcher;
    matcher.keep_record(true);
    matcher.visit(scene, Question::open(&scene.board));
    let found = matcher.instances_of(pattern);
    matcher.keep_record(false);
    if let Some(rule) = matcher.runaway.take() {
        return Err(RunawayRule::new(&planner.patterns, rule));
    }
    Ok((!found.is_empty()).then(|| {
        let (position, book) = (position(), &planner.patterns.0.book);
        let instances = found.iter().map(|instance| instance.notation(book, position.chess())).collect();
        Hit { ply, position, instances, line: Vec::new() }
    }))
}

/// The shortest stretch of the game that has the theme, and ends at `end` in mate or with a gain in hand.
fn line_ending_at(
    solver: &mut Solver,
    theme: &str,
    course: &Course,
    end: usize,
) -> Result<Option<Hit>, RunawayRule> {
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
            && let Some(hit) = themed(solver, theme, start, course.position(start), line)?
        {
            return Ok(Some(hit));
        }
    }
    Ok(None)
}

fn themed(
    solver: &mut Solver,
    theme: &str,
    ply: usize,
    position: Position,
    line: Vec<Move>,
) -> Result<Option<Hit>, RunawayRule> {
    let has_theme = solver.reasoner.themes_of(&position, &line, None)?.iter().any(|found| found == theme);
    Ok(has_theme.then_some(Hit { ply, position, instances: Vec::new(), line }))
}
