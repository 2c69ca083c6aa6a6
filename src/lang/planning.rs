//! What only a plan has: follow-ups, and the subgoals that it needs and achieves.

use super::checker::Meaning;
use super::code::{Aim, Branch, ReplyClass, Sequel};
use super::diagnostic::Diagnostic;
use super::primitives::Type;
use super::rules::{CostId, PatternId, SequelId, Term, Variable};
use super::scope::Scope;
use super::syntax::{self, Expression, Form, Word};

impl<'s> Scope<'_, 's> {
    pub(super) fn follow_up(
        &mut self,
        written: &syntax::FollowUp<'s>,
        price: CostId,
        achieves: bool,
    ) -> Branch<Term> {
        let replies =
            written.replies.as_ref().map_or(ReplyClass::Other, |replies| match self.term(replies) {
                (men, found) if found.fits(Type::Squares) => ReplyClass::By(men),
                (reply, found) => {
                    self.expect(replies, found, Type::Move);
                    ReplyClass::Move(reply)
                }
            });
        let (word, depth) = (written.aim, written.depth);
        let Some(play) = &written.play else {
            if !achieves {
                let help = "say which subgoal the plan `achieves`, or name a move as in `TryToWin(blow)`";
                self.checker.error(word, "there is no plan to resume", help);
            }
            return Branch { replies, aim: Aim::Win, sequel: Sequel::Resume, price, depth };
        };
        let aim = Aim::ALL.into_iter().find(|aim| aim.word() == word.text).unwrap_or_else(|| {
            let error = Diagnostic::new(word.span, format!("`{}` is not a goal", word.text));
            self.report(error.help("the goals are TryToMate, TryToWin and TryToDraw"));
            Aim::Win
        });
        let sequel = self.plans_named(play).map(Sequel::Plans);
        let sequel = sequel.unwrap_or_else(|| Sequel::Move(self.typed(play, Type::Move)));
        Branch { replies, aim, sequel, price, depth }
    }

    /// The plans that a bare name stands for, unless it names a value.
    fn plans_named(&mut self, expression: &Expression<'s>) -> Option<SequelId> {
        let Form::Name(name) = expression.form else { return None };
        let is_value = self.named().iter().any(|(known, ..)| known == name)
            || matches!(self.meaning(name), Some(Meaning::Define(_)));
        let is_plan = self.checker.plans.contains(&name) || self.subgoal_named(name).is_some();
        (is_plan && !is_value).then(|| {
            let sequels = &mut self.checker.book.sequels;
            sequels.push((name.to_owned(), Vec::new()));
            SequelId::new(sequels.len() - 1)
        })
    }

    fn subgoal_named(&self, name: &str) -> Option<PatternId> {
        match self.meaning(name)? {
            Meaning::Pattern(id) if self.checker.book.pattern(id).is_subgoal => Some(id),
            _ => None,
        }
    }

    /// The subgoal that `needs` or `achieves` is followed by, with its name and arguments.
    pub(super) fn subgoal<'e>(
        &mut self,
        call: &'e Expression<'s>,
    ) -> Option<(PatternId, Word<'s>, &'e [Expression<'s>])> {
        let (name, arguments) = match &call.form {
            Form::Call(name, arguments) => (*name, &arguments[..]),
            _ => unreachable!("the grammar requires a name and its arguments"),
        };
        let id = self.subgoal_named(name.text);
        if id.is_none() && self.meaning(name.text) != Some(Meaning::Broken) {
            let help = format!("declare it as in `subgoal {}(guard: ManSq)`", name.text);
            self.checker.error(name, format!("there is no subgoal `{}`", name.text), help);
        }
        Some((id?, name, arguments))
    }

    /// The subgoal that a plan posts, with a new variable and a value for each argument.
    pub(super) fn posting(&mut self, call: &Expression<'s>) -> Option<(PatternId, Vec<(Variable, Term)>)> {
        let (id, name, arguments) = self.subgoal(call)?;
        let types: Vec<_> = self.checker.book.pattern(id).parameters.iter().map(|&(_, of)| of).collect();
        if types.len() != arguments.len() {
            let message = format!("`{}` has {} arguments, not {}", name.text, types.len(), arguments.len());
            self.checker.error(name, message, "give a value for each");
            return None;
        }
        let values = arguments.iter().zip(types).map(|(given, of)| (self.fresh(), self.typed(given, of)));
        Some((id, values.collect()))
    }
}
