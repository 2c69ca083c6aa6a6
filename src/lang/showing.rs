//! Checks the `shows` and `tests` lines of an idea.

use super::diagnostic::Diagnostic;
use super::evidence::{Asked, Evidence, Experiment, Relation};
use super::primitives::Type;
use super::rules::{Condition, Term, Variable};
use super::scope::Scope;
use super::syntax::{self, Expression, Form};

type Known<T> = [(&'static str, T, &'static [Type])];

const RELATIONS: &Known<Relation> = &[
    ("attacks", Relation::Attacks, &[Type::Squares, Type::Squares]),
    ("aligned", Relation::Aligned, &[Type::Square, Type::Square, Type::Square]),
    ("undefended", Relation::Undefended, &[Type::Squares]),
    ("stands", Relation::Stands, &[Type::Squares]),
];

const EXPERIMENTS: &Known<Experiment> = &[
    ("prepares", Experiment::Prepares, &[Type::Move]),
    ("matters", Experiment::Matters, &[Type::Squares]),
    ("traps", Experiment::Traps, &[Type::Square]),
    ("waits", Experiment::Waits, &[]),
    ("hurries", Experiment::Hurries, &[]),
];

impl<'s> Scope<'_, 's> {
    /// Each argument becomes a variable with no name, which a last condition binds.
    pub(super) fn evidence(
        &mut self,
        rule: &syntax::Rule<'s>,
        conditions: &mut Vec<Condition>,
        named: &mut Vec<(String, Type, Variable)>,
    ) -> Evidence {
        let mut bind = |scope: &mut Self, value: Term, of: Type| {
            let variable = scope.fresh();
            conditions.push(Condition::Let(variable, value));
            named.push((String::new(), of, variable));
            named.len() - 1
        };
        let mut evidence = Evidence::default();
        for (fact, ply) in &rule.shows {
            let ply = ply.as_ref().map_or(Term::Constant(0), |ply| self.typed(ply, Type::Number));
            let ply = bind(self, ply, Type::Number);
            evidence.facts.extend(self.asked(fact, RELATIONS, "fact", &mut bind).map(|fact| (fact, ply)));
        }
        for test in &rule.tests {
            evidence.experiments.extend(self.asked(test, EXPERIMENTS, "experiment", &mut bind));
        }
        evidence
    }

    fn asked<T: Copy>(
        &mut self,
        call: &Expression<'s>,
        known: &Known<T>,
        noun: &str,
        bind: &mut impl FnMut(&mut Self, Term, Type) -> usize,
    ) -> Option<Asked<T>> {
        let Form::Call(name, given) = &call.form else {
            unreachable!("the grammar requires a name and its arguments")
        };
        let Some(&(_, what, types)) = known.iter().find(|it| it.0 == name.text) else {
            let names: Vec<_> = known.iter().map(|it| it.0).collect();
            let error = Diagnostic::new(name.span, format!("there is no {noun} `{}`", name.text));
            self.report(
                error.help(format!("the {noun}s are {}", names.join(", "))).suggest(name.text, names),
            );
            return None;
        };
        if types.len() != given.len() {
            let message = format!("`{}` has {} arguments, not {}", name.text, types.len(), given.len());
            self.checker.error(*name, message, "give a value for each");
            return None;
        }
        let argument = |(given, &of)| {
            let value = self.typed(given, of);
            bind(self, value, if of == Type::Square { Type::Squares } else { of })
        };
        Some(Asked { what, arguments: given.iter().zip(types).map(argument).collect() })
    }
}
