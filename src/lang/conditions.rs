//! Statements: the conditions that choose values and bind names to them.

use super::checker::Meaning;
use super::diagnostic::Diagnostic;
use super::primitives::Type;
use super::rules::{Argument, Condition, PatternId, Term};
use super::scope::Scope;
use super::syntax::{Block, Edit, Expression, Form, Operator, Word};

const WRONG: Condition = Condition::Holds(Term::Constant(0));

impl<'s> Scope<'_, 's> {
    /// A statement, which may bind names for those after it.
    pub(super) fn condition(&mut self, expression: &Expression<'s>) -> Condition {
        match &expression.form {
            Form::Let(name, value) => {
                let (value, of) = self.term(value);
                Condition::Let(self.bind(*name, of), value)
            }
            Form::Binary(Operator::In, member, domain)
                if let Some(name) = self.unbound(member, member_type(domain)) =>
            {
                let each = self.each(name, domain);
                // A block may well count its choices, or ask for one, without looking at them.
                if self.sealed {
                    self.mark_used(name.text);
                }
                each
            }
            Form::Call(name, arguments) => match self.meaning(name.text) {
                Some(Meaning::Pattern(id)) => self.instance(id, *name, arguments),
                Some(Meaning::Broken) => self.excuse(arguments),
                None if name.text.starts_with(char::is_uppercase) => {
                    self.excuse(arguments);
                    self.unknown(*name, name.text);
                    WRONG
                }
                _ => Condition::Holds(self.typed(expression, Type::Truth)),
            },
            Form::WhatIf(edit, operand, block) => self
                .nested(expression, |scope| scope.what_if(expression, *edit, operand.as_deref(), block))
                .unwrap_or(WRONG),
            _ => Condition::Holds(self.typed(expression, Type::Truth)),
        }
    }

    pub(super) fn block(&mut self, block: &[Expression<'s>]) -> Vec<Condition> {
        block.iter().map(|condition| self.condition(condition)).collect()
    }

    /// Binds the arguments of a pattern that was already reported, so that they are not reported too.
    fn excuse(&mut self, arguments: &[Expression<'s>]) -> Condition {
        for argument in arguments {
            self.argument(argument, Type::Unknown);
        }
        WRONG
    }

    fn each(&mut self, name: Word<'s>, domain: &Expression<'s>) -> Condition {
        match &domain.form {
            Form::Moves { kind, from, to } => {
                let (from, to) = (self.squares_or_all(from.as_deref()), self.squares_or_all(to.as_deref()));
                Condition::EachMove(self.bind(name, Type::Move), *kind, from, to)
            }
            Form::Binary(Operator::Range, low, high) => {
                let (low, high) = (self.typed(low, Type::Number), self.typed(high, Type::Number));
                Condition::EachNumber(self.bind(name, Type::Number), low, high)
            }
            _ => {
                let (set, found) = self.term(domain);
                self.expect(domain, found, Type::Squares);
                let of = if found == Type::Unknown { found } else { Type::Square };
                Condition::EachSquare(self.bind(name, of), set)
            }
        }
    }

    pub(super) fn squares_or_all(&mut self, set: Option<&Expression<'s>>) -> Term {
        set.map_or(Term::Constant(u64::MAX), |set| self.typed(set, Type::Squares))
    }

    fn instance(&mut self, id: PatternId, name: Word<'s>, arguments: &[Expression<'s>]) -> Condition {
        let parameters = &self.checker.book.pattern(id).parameters;
        if parameters.len() != arguments.len() {
            let names: Vec<_> = parameters.iter().map(|(name, _)| name.as_str()).collect();
            let plural = if names.len() == 1 { "" } else { "s" };
            let message =
                format!("`{}` has {} argument{plural}, not {}", name.text, names.len(), arguments.len());
            let help =
                format!("write `{}({})`, with `_` for any that do not matter", name.text, names.join(", "));
            self.checker.error(name, message, help);
            return self.excuse(arguments);
        }
        let types: Vec<_> = parameters.iter().map(|&(_, of)| of).collect();
        Condition::Instance(
            id,
            arguments.iter().zip(types).map(|(given, of)| self.argument(given, of)).collect(),
        )
    }

    fn argument(&mut self, argument: &Expression<'s>, of: Type) -> Argument {
        match self.unbound(argument, of) {
            Some(name) if name.text == "_" => Argument::Any,
            Some(name) => Argument::Bind(self.bind(name, of)),
            None => Argument::Equal(self.typed(argument, of)),
        }
    }

    fn what_if(
        &mut self,
        whole: &Expression<'s>,
        edit: Edit,
        operand: Option<&Expression<'s>>,
        block: &Block<'s>,
    ) -> Condition {
        if edit == Edit::At && !self.has_line {
            let error =
                Diagnostic::new(whole.span, "only a theme, an idea or a remark has a line to look along");
            self.report(error.help("use `after` to look at the position after a move"));
        }
        let wanted = match edit {
            Edit::After => Type::Move,
            Edit::At => Type::Number,
            Edit::Pass | Edit::Without => Type::Squares,
        };
        let operand = operand.map_or(Term::Constant(0), |operand| self.typed(operand, wanted));
        let open = self.open_parameters();
        let what_if = Condition::WhatIf(edit, operand, self.within(|scope| scope.block(block)));
        // A block that chooses no parameter is a plain test: one way to meet it is enough.
        if self.open_parameters() == open { Condition::Holds(Term::Exists(vec![what_if])) } else { what_if }
    }
}

/// The type of what `in` takes from a domain.
fn member_type(domain: &Expression<'_>) -> Type {
    match domain.form {
        Form::Moves { .. } => Type::Move,
        Form::Binary(Operator::Range, ..) => Type::Number,
        _ => Type::Square,
    }
}
