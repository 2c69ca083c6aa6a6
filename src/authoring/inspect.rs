//! Shows what a rule finds in one position or, where it finds nothing, how near it came.

use std::collections::HashSet;
use std::fmt::Write as _;

use shakmaty::{Bitboard, Position as _};

use super::examples::shown;
use super::situation::Situation;
use super::trial::{Finding, Obstacle, Trial, TrialError, obstacle, written};
use crate::lang::rules::{Condition, Rule, Rulebook};
use crate::lang::syntax::Kind;
use crate::matcher::{Compiled, Matcher, Patterns, Value};
use crate::report::counted;
use crate::report::text::marked_diagram;

const NEAREST_SHOWN: usize = 5;

/// The board with the squares of the matches marked, then a section for each of `rules`.
pub(crate) fn page(
    patterns: &Patterns,
    rules: &[&Rule],
    situation: &Situation,
) -> Result<String, TrialError> {
    let (compiled, mut marks, mut sections) = (&*patterns.0, Bitboard::EMPTY, String::new());
    let mut matcher = Matcher::new(patterns);
    situation.show_to(&mut matcher);
    let active = matcher.survey(compiled);
    for rule in rules {
        let findings = Trial::whole(compiled, rule)?.run(situation)?;
        marks |= findings.iter().flat_map(|finding| &finding.tuple).fold(Bitboard::EMPTY, with_squares);
        let place = compiled.place(rule.span);
        let _ = write!(sections, "\n{} {} ({place}): ", rule.kind.word(), rule.name);
        sections += &if findings.is_empty() {
            no_match(compiled, rule, situation)?
        } else {
            matches(&compiled.book, rule, situation, &findings)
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
    Ok(format!("{}\n{side} to move\n{sections}", marked_diagram(&situation.chess, marks)))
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
fn matches(book: &Rulebook, rule: &Rule, situation: &Situation, findings: &[Finding]) -> String {
    let mut findings: Vec<_> = findings.iter().collect();
    findings.sort_by_key(|finding| finding.cost);
    let (mut seen, mut lines) = (HashSet::new(), String::new());
    for finding in findings {
        let tuple = shown(&written(book, &situation.chess, finding.tuple.iter().copied()));
        if seen.insert(tuple.clone()) {
            let parameters = if rule.kind == Kind::Pattern { rule.results.len() } else { 0 };
            let cost = finding.cost.map(|cost| format!("cost {cost}"));
            let others = bindings(book, situation, &finding.variables[parameters..]);
            let parts = [
                Some(tuple).filter(|tuple| tuple != "()"),
                cost,
                Some(others).filter(|text| !text.is_empty()),
            ];
            let line = parts.into_iter().flatten().collect::<Vec<_>>().join("  ");
            lines.extend((!line.is_empty()).then(|| format!("  {line}\n")));
        }
    }
    format!("{} match{}\n{lines}", seen.len(), if seen.len() == 1 { "" } else { "es" })
}

fn no_match(compiled: &Compiled, rule: &Rule, situation: &Situation) -> Result<String, TrialError> {
    if rule.kind == Kind::Theme && situation.line.is_empty() {
        return Ok("no match\n  A theme looks along a line: give one with --line.\n".to_owned());
    }
    let Some(Obstacle { index, span, nearest }) = obstacle(compiled, rule, situation)? else {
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

/// A line for each of the first few ways in which the conditions before the failing one were met.
pub(super) fn nearest_bindings(book: &Rulebook, situation: &Situation, nearest: &[Finding]) -> Vec<String> {
    let bound = nearest.iter().filter(|finding| !finding.variables.is_empty());
    let shown = bound.clone().take(NEAREST_SHOWN);
    let mut lines: Vec<_> = shown
        .map(|finding| format!("tried with {}", bindings(book, situation, &finding.variables)))
        .collect();
    if bound.count() > NEAREST_SHOWN {
        lines.push(format!("and {}", counted(nearest.len() - NEAREST_SHOWN, "other way")));
    }
    lines
}

fn bindings(book: &Rulebook, situation: &Situation, variables: &[(String, Value)]) -> String {
    let values = written(book, &situation.chess, variables.iter().map(|&(_, value)| value));
    let pairs = variables.iter().zip(values).map(|((name, _), value)| format!("{name} = {value}"));
    pairs.collect::<Vec<_>>().join(", ")
}
