//! Which plan rules come nearest to putting a move forward, and the condition at which each stops.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::diagnosis::NearMiss;
use crate::authoring::key_line::{Ply, is_fallback};
use crate::authoring::trial::{bare_copy, binds, with_copies};
use crate::lang::primitives::Type;
use crate::lang::rules::{Argument, Condition, Rule, RuleId, Term, Variable};
use crate::matcher::{Compiled, Groups, Lessons, Matcher, Patterns, Question, Value};

const SHOWN: usize = 3;
/// How many patterns deep a move is followed.
const DEEPEST: u8 = 4;

/// For each rule that chooses a move, copies with only its first condition, its first two, and so on.
#[derive(Debug, Default)]
pub(super) struct Openings {
    /// There are too many copies for one program.
    programs: Vec<Patterns>,
    /// A rule's program, and its first copy there.
    places: HashMap<RuleId, (usize, RuleId)>,
}

/// How far a move gets through a rule.
#[derive(Clone, Copy)]
struct Reach {
    /// How many conditions it meets once it is chosen, and how many are left.
    met: usize,
    left: usize,
    /// The rule that stops it, and the index of the condition. None if nothing does.
    stop: Option<(RuleId, usize)>,
}

impl Reach {
    /// The share of the conditions that are met, and of equal shares the more that are.
    fn nearness(self) -> (usize, usize) {
        (1000 * self.met / (self.met + self.left).max(1), self.met)
    }
}

impl Openings {
    pub(super) fn new(compiled: &Compiled) -> Self {
        let book = &compiled.book;
        let has_move = |rule: &Rule| {
            let parameters = rule.pattern.map_or(&[][..], |pattern| &book.pattern(pattern).parameters);
            rule.is_playable() || parameters.iter().any(|&(_, of)| of == Type::Move)
        };
        let mut openings = Self::default();
        openings.add(
            compiled,
            &Vec::from_iter(book.rules().filter(|(_, rule)| has_move(rule)).map(|(id, _)| id)),
        );
        openings
    }

    /// A rule whose copies do not fit even by themselves is left out.
    fn add(&mut self, compiled: &Compiled, rules: &[RuleId]) {
        let count = |id| compiled.book.rule(id).conditions.len();
        let copies = rules
            .iter()
            .flat_map(|&id| (1..=count(id)).map(move |first| bare_copy(compiled.book.rule(id), first)));
        match with_copies(compiled, copies) {
            Ok((program, mut next)) => {
                for &id in rules {
                    self.places.insert(id, (self.programs.len(), next));
                    next = RuleId::new(next.index() + count(id));
                }
                self.programs.push(program);
            }
            Err(_) if rules.len() > 1 => {
                rules.chunks(rules.len().div_ceil(2)).for_each(|half| self.add(compiled, half))
            }
            Err(_) => {}
        }
    }

    /// The plan rules that come nearest to the move of `ply`, with the Surveyor's `active` groups.
    pub(super) fn nearest(
        &self,
        compiled: &Compiled,
        ply: &Ply,
        question: Question,
        lessons: &Lessons,
        active: Groups,
    ) -> Vec<NearMiss> {
        let matchers = self.programs.iter().map(Matcher::new).collect();
        let mut probe = Probe { openings: self, compiled, ply, question, lessons, matchers };
        let book = &compiled.book;
        let plans = book.rules().filter(|&(id, rule)| rule.is_playable() && !is_fallback(book, id));
        let reach = |(id, rule): (RuleId, &Rule)| match rule.results[..] {
            [Term::Variable(play)] => Some((id, probe.reach(id, play, DEEPEST)?)),
            _ => None,
        };
        let mut reaches: Vec<_> = plans.filter_map(reach).filter(|(_, reach)| reach.met > 0).collect();
        // A rule that matches though its group is active rests on a pattern of one that is not.
        reaches.sort_by_key(|&(id, reach)| (Reverse(reach.nearness()), active.contains(book.rule(id).group)));
        let mut nearest: Vec<NearMiss> = Vec::new();
        for (id, Reach { stop, .. }) in reaches {
            let span = stop.and_then(|(rule, index)| book.rule(rule).condition_spans.get(index).copied());
            let place = compiled.place(span.unwrap_or(book.rule(id).span));
            if nearest.len() < SHOWN && nearest.iter().all(|known| known.place != place) {
                let words =
                    span.map(|span| compiled.sources[span.source].text[span.range()].lines().map(str::trim));
                nearest.push(NearMiss {
                    rule: book.rule(id).name.clone(),
                    pattern: stop.filter(|stop| stop.0 != id).map(|stop| book.rule(stop.0).name.clone()),
                    place,
                    condition: words.map(one_line),
                });
            }
        }
        nearest
    }
}

/// The lines of a statement as one, without its comments.
fn one_line<'t>(lines: impl Iterator<Item = &'t str>) -> String {
    let code =
        lines.filter_map(|line| line.split("//").next()).map(str::trim_end).filter(|line| !line.is_empty());
    code.fold(String::new(), |text, line| {
        let goes_on = text.ends_with(['{', '(', ',', '|', '&', '+', '-', '='])
            || text.ends_with(" or")
            || text.ends_with(" and");
        match () {
            () if text.is_empty() => line.to_owned(),
            () if goes_on || line.starts_with(['}', ')']) => text + " " + line,
            () => text + ", " + line,
        }
    })
}

/// The question about one move in one position.
struct Probe<'a> {
    openings: &'a Openings,
    compiled: &'a Compiled,
    ply: &'a Ply,
    question: Question,
    lessons: &'a Lessons,
    /// One for each program.
    matchers: Vec<Matcher>,
}

impl Probe<'_> {
    /// How far a rule gets with the move as its `variable`. None if it stops before it has a move to choose.
    fn reach(&mut self, id: RuleId, variable: Variable, depth: u8) -> Option<Reach> {
        let (book, conditions) = (&self.compiled.book, &self.compiled.book.rule(id).conditions);
        let chosen = (0..conditions.len()).find(|&index| binds(&conditions[..=index], variable))?;
        if chosen > 0 && !self.holds(id, chosen - 1, None)? {
            return None;
        }
        let Some(failed) =
            (chosen..conditions.len()).find(|&last| self.holds(id, last, Some(variable)) != Some(true))
        else {
            return Some(Reach { met: conditions.len() - chosen, left: 0, stop: None });
        };
        let here = Reach { met: failed - chosen, left: conditions.len() - failed, stop: Some((id, failed)) };
        let Condition::Instance(pattern, arguments) = &conditions[failed] else { return Some(here) };
        let Some(column) =
            arguments.iter().position(|it| *it == Argument::Bind(variable)).filter(|_| depth > 0)
        else {
            return Some(here);
        };
        // The move comes from a pattern, so the fault lies there, unless the pattern has it with other arguments.
        let inner = book.pattern(*pattern).rules.iter().filter_map(|&rule| {
            match book.rule(rule).results.get(column) {
                Some(&Term::Variable(argument)) => self.reach(rule, argument, depth - 1),
                _ => None,
            }
        });
        Some(match inner.max_by_key(|reach| reach.nearness()) {
            Some(inner) if inner.stop.is_some() => Reach { left: inner.left + here.left - 1, ..inner },
            Some(inner) => Reach { met: inner.met, ..here },
            None => here,
        })
    }

    /// Whether a rule's conditions hold as far as the `last`, with the move as `variable` if one is given.
    fn holds(&mut self, id: RuleId, last: usize, variable: Option<Variable>) -> Option<bool> {
        let &(program, first) = self.openings.places.get(&id)?;
        let (patterns, copy) = (&self.openings.programs[program].0, RuleId::new(first.index() + last));
        let matcher = &mut self.matchers[program];
        matcher.keep_record(true);
        matcher.visit(&self.ply.scene, self.question);
        matcher.lessons.clone_from(self.lessons);
        matcher.propose(patterns, [copy]);
        let found = &matcher.record.as_ref()?.others;
        let Some(variable) = variable else { return Some(!found.is_empty()) };
        let column = patterns.book.rule(copy).named.iter().position(|named| named.2 == variable)?;
        Some(found.iter().any(|found| {
            matches!(matcher.instance(found).values[column], Value::Move(play) if self.ply.scene.board.adopt(play) == Some(self.ply.play))
        }))
    }
}
