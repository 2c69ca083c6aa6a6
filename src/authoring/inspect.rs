//! Shows what a rule finds in one position or, where it finds nothing, how near it came.

use std::collections::HashSet;
use std::fmt::{self, Write as _};

use shakmaty::{Bitboard, Position as _};

use super::listing::require;
use super::situation::{Settings, Situation, SituationError};
use super::trial::{
    Interrupt, MATCHES_SHOWN, Obstacle, Trial, TrialError, Witness, bindings, nearest_bindings, obstacle,
    shown, written,
};
use crate::lang::rules::{Condition, Rule, Rulebook};
use crate::lang::syntax::Kind;
use crate::matcher::{Compiled, Matcher, Patterns, Value};
use crate::report::text::marked_diagram;
use crate::{PatternError, Position};

/// What a rule finds in one position. It displays as the board, then each match or how near the rule came.
#[derive(Clone, Debug)]
pub struct Inspection {
    squares: Bitboard,
    is_match: bool,
    diagram: String,
    /// Each match, or how near the rule came.
    pub(crate) findings: String,
}

impl Inspection {
    /// Whether the rule found anything.
    pub fn is_match(&self) -> bool {
        self.is_match
    }

    /// The squares that take part in its matches.
    pub fn squares(&self) -> Bitboard {
        self.squares
    }
}

impl fmt::Display for Inspection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.diagram, self.findings)
    }
}

/// Why a rule could not be tried in a position.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct InspectError(Hindrance);

#[derive(Debug, thiserror::Error)]
enum Hindrance {
    #[error(transparent)]
    Name(#[from] PatternError),
    #[error(transparent)]
    Situation(#[from] SituationError),
    #[error(transparent)]
    Trial(#[from] TrialError),
}

/// Runs the pattern, plan, toll, defence or theme called `name` on one position.
///
/// # Errors
/// When there is no such rule, the settings do not fit the position, or a rule would not stop matching.
pub fn inspect(
    patterns: &Patterns,
    name: &str,
    position: &Position,
    settings: &Settings,
) -> Result<Inspection, InspectError> {
    inspect_until(patterns, name, position, settings, &|| false)
}

/// The same, with an error too once `interrupt` returns true.
pub(crate) fn inspect_until(
    patterns: &Patterns,
    name: &str,
    position: &Position,
    settings: &Settings,
    interrupt: &dyn Fn() -> bool,
) -> Result<Inspection, InspectError> {
    page(patterns, name, position, settings, interrupt).map_err(InspectError)
}

/// The board with the squares of the matches marked, then a section for each rule of that name.
fn page(
    patterns: &Patterns,
    name: &str,
    position: &Position,
    settings: &Settings,
    interrupt: Interrupt<'_>,
) -> Result<Inspection, Hindrance> {
    let rules = &patterns.0.book.rules;
    require(name, "rule", rules.iter().map(|rule| &rule.name))?;
    let (situation, mut is_match) = (&settings.apply(position)?, false);
    let (compiled, mut marks, mut sections) = (&*patterns.0, Bitboard::EMPTY, String::new());
    let mut matcher = Matcher::new(patterns);
    situation.show_to(&mut matcher);
    let active = matcher.survey(compiled);
    for rule in rules.iter().filter(|rule| rule.name == name) {
        let witnesses = Trial::whole(compiled, rule)?.run(situation, interrupt)?;
        is_match |= !witnesses.is_empty();
        marks |= witnesses.iter().flat_map(|witness| &witness.tuple).fold(Bitboard::EMPTY, with_squares);
        let place = compiled.place(rule.span);
        let _ = write!(sections, "\n{} {} ({place}): ", rule.kind.word(), rule.name);
        sections += &if witnesses.is_empty() {
            no_match(compiled, rule, situation, interrupt)?
        } else {
            matches(&compiled.book, rule, situation, &witnesses)
        };
        if rule.waits_for_survey() && !active.contains(rule.group) {
            let group = &compiled.book.groups[rule.group.index()].name;
            let _ = writeln!(
                sections,
                "  The Surveyor does not activate {group} here, so `solve` would pass over it."
            );
        }
    }
    let side = situation.chess.turn().fold_wb("White", "Black");
    let diagram = format!("{}\n{side} to move\n", marked_diagram(&situation.chess, marks));
    Ok(Inspection { squares: marks, is_match, diagram, findings: sections })
}

impl Rule {
    /// Whether the reasoner uses it only where the Surveyor has activated its group.
    pub(super) fn waits_for_survey(&self) -> bool {
        self.kind == Kind::Toll || self.kind == Kind::Plan && !self.free
    }
}

fn with_squares(marks: Bitboard, value: &Value) -> Bitboard {
    match *value {
        Value::Square(Some(square)) | Value::Man(_, square) => marks.with(square),
        Value::Squares(set) => marks | set,
        Value::Move(play) => marks | play.origin() | play.landing(),
        _ => marks,
    }
}

/// Each match once, at its lowest cost, with the other variables of the way that gave that.
fn matches(book: &Rulebook, rule: &Rule, situation: &Situation, witnesses: &[Witness]) -> String {
    let mut witnesses: Vec<_> = witnesses.iter().collect();
    witnesses.sort_by_key(|witness| witness.cost);
    let (mut seen, mut lines) = (HashSet::new(), String::new());
    for witness in witnesses {
        let tuple = shown(&written(book, &situation.chess, witness.tuple.iter().copied()));
        if seen.insert(tuple.clone()) && seen.len() <= MATCHES_SHOWN {
            let parameters = if rule.pattern.is_some() { rule.results.len() } else { 0 };
            let cost = witness.cost.map(|cost| format!("cost {cost}"));
            let others = bindings(book, situation, &witness.variables[parameters..]);
            let parts = [
                Some(tuple).filter(|tuple| tuple != "()"),
                cost,
                Some(others).filter(|text| !text.is_empty()),
            ];
            let line = parts.into_iter().flatten().collect::<Vec<_>>().join("  ");
            lines.extend((!line.is_empty()).then(|| format!("  {line}\n")));
        }
    }
    if seen.len() > MATCHES_SHOWN {
        let _ = writeln!(lines, "  and {} more", seen.len() - MATCHES_SHOWN);
    }
    format!("{} match{}\n{lines}", seen.len(), if seen.len() == 1 { "" } else { "es" })
}

fn no_match(
    compiled: &Compiled,
    rule: &Rule,
    situation: &Situation,
    interrupt: Interrupt<'_>,
) -> Result<String, TrialError> {
    if rule.kind.has_line() && situation.line.is_empty() {
        return Ok(format!(
            "no match\n  The {} looks along a line: give one with --line.\n",
            rule.kind.word()
        ));
    }
    let Some(Obstacle { index, span, nearest }) = obstacle(compiled, rule, situation, interrupt)? else {
        return Ok("no match\n  Its conditions hold, but its move is not legal.\n".to_owned());
    };
    let mut lines = vec![format!("Nothing meets this condition ({}):", compiled.place(span))];
    let condition = compiled.sources[span.source].text[span.range()].lines();
    lines.extend(
        condition.enumerate().map(|(index, line)| format!("{}{line}", if index == 0 { "    " } else { "" })),
    );
    lines.extend(nearest_bindings(&compiled.book, situation, &nearest));
    if let Condition::Instance(pattern, _) = &rule.conditions[index] {
        lines.push(format!("To look further, match {}.", compiled.book.pattern(*pattern).name));
    }
    Ok(lines.iter().fold("no match\n".to_owned(), |text, line| text + "  " + line + "\n"))
}
