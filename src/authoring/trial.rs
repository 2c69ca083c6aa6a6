//! Runs one rule, or its first few conditions, on the real machine, and tells every way in which they hold.

use shakmaty::{Chess, Piece};

use super::situation::{Situation, mirrored};
use crate::RunawayRule;
use crate::board::{Board, Move};
use crate::lang::Span;
use crate::lang::code::Code;
use crate::lang::diagnostic::Diagnostic;
use crate::lang::primitives::Type;
use crate::lang::rules::{Argument, Condition, CostId, PatternId, Rule, RuleId, Rulebook, Term, Variable};
use crate::lang::syntax::{Kind, MoveKind, Tuple};
use crate::matcher::{Compiled, Patterns};
use crate::matcher::{Matcher, Record, Value, san};
use crate::report::counted;

const NEAREST_SHOWN: usize = 5;
/// The most matches of a rule that are listed.
pub(super) const MATCHES_SHOWN: usize = 100;
/// The most ways in which a rule may hold in one position, since each is kept with all its variables.
const MAX_WAYS: usize = 10_000;

/// Tells whether to give up. It is asked before each run of a rule, which the matcher's fuel keeps short.
pub(super) type Interrupt<'a> = &'a dyn Fn() -> bool;

#[derive(Debug, thiserror::Error)]
pub(super) enum TrialError {
    #[error("there is no room to compile this rule a second time; load fewer files")]
    TooLarge,
    #[error("the rule holds in over {MAX_WAYS} ways in one position; narrow its choices")]
    TooManyWays,
    #[error("the rule was interrupted")]
    Interrupted,
    #[error(transparent)]
    Runaway(#[from] RunawayRule),
}

/// One way in which the conditions hold.
#[derive(Clone, Debug)]
pub(super) struct Witness {
    /// What an example lists: a pattern's arguments, or the move of a plan, toll or defence.
    pub(super) tuple: Vec<Value>,
    pub(super) variables: Vec<(String, Value)>,
    /// Of a plan, toll or defence.
    pub(super) cost: Option<i64>,
}

/// The patterns and one more rule, a copy that feeds no pattern. So another clause can neither hide its matches nor
/// add to them.
pub(super) struct Trial {
    patterns: Patterns,
    matcher: Matcher,
    copy: RuleId,
    kind: Kind,
    /// The copy's named variables are the rule's, then this many results, then the cost.
    results: usize,
}

impl Trial {
    pub(super) fn whole(compiled: &Compiled, rule: &Rule) -> Result<Self, TrialError> {
        let mut copy = bare_copy(rule, rule.conditions.len());
        let types = rule.named.iter().map(|&(_, of, _)| if rule.pattern.is_some() { of } else { Type::Move });
        for (result, of) in rule.results.iter().zip(types.chain([Type::Move])) {
            name(&mut copy, of, result.clone());
        }
        name(&mut copy, Type::Number, cost(&compiled.book, rule));
        Self::new(compiled, copy, rule.kind, rule.results.len())
    }

    /// Only the first `count` conditions.
    fn opening(compiled: &Compiled, rule: &Rule, count: usize) -> Result<Self, TrialError> {
        let mut copy = bare_copy(rule, count);
        name(&mut copy, Type::Number, Term::Constant(0));
        Self::new(compiled, copy, Kind::Pattern, 0)
    }

    fn new(compiled: &Compiled, copy: Rule, kind: Kind, results: usize) -> Result<Self, TrialError> {
        let (patterns, copy) = with_copies(compiled, [copy])?;
        let mut matcher = Matcher::new(&patterns);
        matcher.record = Some(Record::capped(MAX_WAYS + 1));
        Ok(Self { patterns, matcher, copy, kind, results })
    }

    /// Every way in which the conditions hold.
    pub(super) fn run(
        &mut self,
        situation: &Situation,
        interrupt: Interrupt<'_>,
    ) -> Result<Vec<Witness>, TrialError> {
        let witnesses = self.first_ways(situation, interrupt)?;
        let is_cut_short = self.matcher.record.as_ref().is_some_and(|record| record.others.len() > MAX_WAYS);
        if is_cut_short { Err(TrialError::TooManyWays) } else { Ok(witnesses) }
    }

    /// The ways, up to one more than [`MAX_WAYS`].
    fn first_ways(
        &mut self,
        situation: &Situation,
        interrupt: Interrupt<'_>,
    ) -> Result<Vec<Witness>, TrialError> {
        if interrupt() {
            return Err(TrialError::Interrupted);
        }
        situation.show_to(&mut self.matcher);
        self.matcher.propose(&self.patterns.0, [self.copy]);
        if let Some(rule) = self.matcher.runaway.take() {
            return Err(RunawayRule::new(&self.patterns, rule).into());
        }
        let board = Board::from(&situation.chess);
        let matches = self.matcher.record.iter().flat_map(|record| &record.others);
        Ok(matches.filter_map(|found| self.witness(&board, self.matcher.instance(found).values)).collect())
    }

    fn witness(&self, board: &Board, mut values: Vec<Value>) -> Option<Witness> {
        let Some(Value::Number(cost)) = values.pop() else { return None };
        let mut tuple = values.split_off(values.len() - self.results);
        let has_cost = matches!(self.kind, Kind::Plan | Kind::Toll | Kind::Defence);
        if has_cost && let [Value::Move(play)] = &mut tuple[..] {
            // A move that is not legal is never put forward.
            *play = board.adopt(*play)?;
        }
        let names = self.patterns.0.book.rule(self.copy).named.iter().map(|(name, ..)| name.clone());
        Some(Witness {
            tuple,
            variables: names.zip(values).filter(|(name, _)| !name.is_empty()).collect(),
            cost: has_cost.then_some(cost),
        })
    }
}

/// Compiles the patterns with some more rules, and gives the id of the first of those.
pub(super) fn with_copies(
    compiled: &Compiled,
    copies: impl IntoIterator<Item = Rule>,
) -> Result<(Patterns, RuleId), TrialError> {
    let whole = &compiled.book;
    // Only patterns can be asked for, so the other rules need not be compiled again.
    let mut book = Rulebook {
        rules: whole.rules.iter().filter(|rule| rule.pattern.is_some()).cloned().collect(),
        groups: whole.groups.clone(),
        patterns: whole.patterns.clone(),
        defines: whole.defines.clone(),
        prices: whole.prices.clone(),
        sequels: Vec::new(),
    };
    for (index, pattern) in book.patterns.iter_mut().enumerate() {
        let own =
            book.rules.iter().enumerate().filter(|(_, rule)| rule.pattern == Some(PatternId::new(index)));
        pattern.rules = own.map(|(index, _)| RuleId::new(index)).collect();
    }
    let first = RuleId::new(book.rules.len());
    book.rules.extend(copies);
    let patterns =
        Patterns::compile(compiled.sources.clone(), book).map_err(|_: Diagnostic| TrialError::TooLarge)?;
    Ok((patterns, first))
}

/// The first condition that cannot be met.
pub(super) struct Obstacle {
    pub(super) index: usize,
    /// Where it is a what-if block, the first statement in that which cannot be met.
    pub(super) span: Span,
    /// The ways to meet the conditions before it.
    pub(super) nearest: Vec<Witness>,
}

/// None if all the conditions can be met.
pub(super) fn obstacle(
    compiled: &Compiled,
    rule: &Rule,
    situation: &Situation,
    interrupt: Interrupt<'_>,
) -> Result<Option<Obstacle>, TrialError> {
    let mut nearest = Vec::new();
    for index in 0..rule.conditions.len() {
        let witnesses = Trial::opening(compiled, rule, index + 1)?.first_ways(situation, interrupt)?;
        if witnesses.is_empty() {
            let (mut cut, mut span) = (rule.clone(), rule.condition_spans[index]);
            // The block loses statements from its end until it holds.
            for &last in rule.block_spans[index].iter().rev() {
                block_of(&mut cut.conditions[index]).and_then(Vec::pop);
                if !Trial::opening(compiled, &cut, index + 1)?.first_ways(situation, interrupt)?.is_empty() {
                    span = last;
                    break;
                }
            }
            return Ok(Some(Obstacle { index, span, nearest }));
        }
        nearest = witnesses;
    }
    Ok(None)
}

fn block_of(condition: &mut Condition) -> Option<&mut Vec<Condition>> {
    match condition {
        Condition::WhatIf(.., block) => Some(block),
        Condition::Holds(Term::Exists(inner)) => block_of(inner.first_mut()?),
        _ => None,
    }
}

/// A rule that only reports the variables of its first `count` conditions.
pub(super) fn bare_copy(rule: &Rule, count: usize) -> Rule {
    let all = || Term::Constant(u64::MAX);
    let tolled =
        (rule.kind == Kind::Toll).then(|| Condition::EachMove(Variable(0), MoveKind::Moves, all(), all()));
    let conditions: Vec<_> = tolled.into_iter().chain(rule.conditions[..count].iter().cloned()).collect();
    let named = rule.named.iter().filter(|&&(.., variable)| binds(&conditions, variable)).cloned().collect();
    Rule {
        kind: Kind::Pattern,
        pattern: None,
        free: false,
        cost: None,
        named,
        conditions,
        results: Vec::new(),
        follow_ups: Vec::new(),
        deferred: None,
        achieves: None,
        expects: None,
        charges: Vec::new(),
        ..rule.clone()
    }
}

pub(super) fn binds(conditions: &[Condition], wanted: Variable) -> bool {
    conditions.iter().any(|condition| match condition {
        Condition::Holds(_) => false,
        Condition::Let(variable, _)
        | Condition::EachSquare(variable, _)
        | Condition::EachNumber(variable, ..)
        | Condition::EachMove(variable, ..) => *variable == wanted,
        Condition::Instance(_, arguments) => arguments.contains(&Argument::Bind(wanted)),
        Condition::WhatIf(.., inner) => binds(inner, wanted),
    })
}

/// Has a rule report one more value.
fn name(rule: &mut Rule, of: Type, value: Term) {
    let variable = Variable::new(rule.variable_count);
    rule.variable_count += 1;
    rule.conditions.push(Condition::Let(variable, value));
    rule.named.push((String::new(), of, variable));
}

/// The cost in a rule's heading, plus those of its `cost` lines that apply.
fn cost(book: &Rulebook, rule: &Rule) -> Term {
    let amount = |id: CostId| Term::Constant(i64::from(book.prices[id.index()].amount) as u64);
    rule.charges.iter().fold(rule.cost.map_or(Term::Constant(0), amount), |sum, charge| {
        let product = Term::Apply(Code::Multiply, vec![amount(charge.cost), charge.times.clone()]);
        let applies = charge.condition.clone().unwrap_or(Term::Constant(1));
        Term::Apply(Code::Add, vec![sum, Term::Choice(Box::new([applies, product, Term::Constant(0)]))])
    })
}

/// The same value with the colours exchanged.
pub(super) fn image(value: Value) -> Value {
    match value {
        Value::Square(square) => Value::Square(square.map(shakmaty::Square::flip_vertical)),
        Value::Man(piece, on) => Value::Man(Piece { color: !piece.color, ..piece }, on.flip_vertical()),
        Value::Squares(set) => Value::Squares(set.flip_vertical()),
        Value::Move(play) => Value::Move(mirrored(play)),
        Value::Truth(_) | Value::Number(_) | Value::Role(_) | Value::Group(_) => value,
    }
}

/// Values as an example writes them. A move after the first may be one that follows it.
pub(super) fn written(
    book: &Rulebook,
    position: &Chess,
    values: impl IntoIterator<Item = Value>,
) -> Vec<String> {
    let mut first = None;
    let write = |value| match value {
        Value::Truth(truth) => truth.to_string(),
        Value::Number(number) => number.to_string(),
        Value::Square(Some(square)) | Value::Man(_, square) => square.to_string(),
        Value::Squares(set) if set.any() => {
            set.into_iter().map(|square| square.to_string()).collect::<Vec<_>>().join(" ")
        }
        Value::Square(None) | Value::Squares(_) => "nowhere".to_owned(),
        Value::Move(play) => {
            let shown = san(position, first.unwrap_or(Move::NONE), play);
            first.get_or_insert(play);
            shown
        }
        Value::Role(role) => role.map_or("nobody".to_owned(), |role| format!("{role:?}").to_lowercase()),
        Value::Group(group) => book.groups[group.index()].name.clone(),
    };
    values.into_iter().map(write).collect()
}

pub(super) fn shown(tuple: &Tuple) -> String {
    format!("({})", tuple.join(", "))
}

/// A line for each of the first few ways in which the conditions before the failing one were met.
pub(super) fn nearest_bindings(book: &Rulebook, situation: &Situation, nearest: &[Witness]) -> Vec<String> {
    let bound = nearest.iter().filter(|witness| !witness.variables.is_empty());
    let shown = bound.clone().take(NEAREST_SHOWN);
    let mut lines: Vec<_> = shown
        .map(|witness| format!("tried with {}", bindings(book, situation, &witness.variables)))
        .collect();
    if nearest.len() > MAX_WAYS {
        lines.push(format!("of over {MAX_WAYS} ways"));
    } else if bound.count() > NEAREST_SHOWN {
        lines.push(format!("and {}", counted(nearest.len() - NEAREST_SHOWN, "other way")));
    }
    lines
}

pub(super) fn bindings(book: &Rulebook, situation: &Situation, variables: &[(String, Value)]) -> String {
    let values = written(book, &situation.chess, variables.iter().map(|&(_, value)| value));
    let pairs = variables.iter().zip(values).map(|((name, _), value)| format!("{name} = {value}"));
    pairs.collect::<Vec<_>>().join(", ")
}
