//! Names and types inside one rule or definition.

use super::check::{Checker, Meaning};
use super::code::Code;
use super::diagnostic::Diagnostic;
use super::primitives::{CONSTANTS, PRIMITIVES, Primitive, Type};
use super::rules::{Argument, Condition, PatternId, Term, Variable};
use super::syntax::{Block, Edit, Expression, Form, MoveKind, Operator, Word};

type Typed = (Term, Type);

const WRONG: Typed = (Term::Constant(0), Type::Unknown);

#[derive(Clone, Copy)]
struct Local<'s> {
    name: Word<'s>,
    variable: Variable,
    of: Type,
    /// False for a pattern's parameter that no condition has chosen yet.
    bound: bool,
}

pub(super) struct Scope<'c, 's> {
    checker: &'c mut Checker<'s>,
    locals: Vec<Local<'s>>,
    variable_count: usize,
    /// Inside `some`, `not` and their kin, whose bindings never leave them.
    sealed: bool,
    has_line: bool,
}

impl<'c, 's> Scope<'c, 's> {
    /// The parameters are `given` by a caller, or else the conditions must bind them.
    pub(super) fn new(
        checker: &'c mut Checker<'s>,
        parameters: impl Iterator<Item = (Word<'s>, Type)>,
        given: bool,
        has_line: bool,
    ) -> Self {
        let mut scope = Self { checker, locals: Vec::new(), variable_count: 0, sealed: false, has_line };
        for (name, of) in parameters {
            if scope.local(name.text).is_some() {
                scope
                    .report(Diagnostic::new(name.span, format!("two parameters are called `{}`", name.text)));
            }
            let variable = scope.fresh();
            scope.locals.push(Local { name, variable, of, bound: given });
        }
        scope
    }

    pub(super) fn variable_count(&self) -> usize {
        self.variable_count
    }

    pub(super) fn named(&self) -> Vec<(String, Type, Variable)> {
        self.locals.iter().map(|local| (local.name.text.to_owned(), local.of, local.variable)).collect()
    }

    pub(super) fn report(&mut self, error: Diagnostic) {
        self.checker.errors.push(error);
    }

    pub(super) fn require_parameters(&mut self) {
        for Local { name, .. } in self.locals.iter().filter(|local| !local.bound) {
            let error = Diagnostic::new(name.span, format!("no condition chooses `{}`", name.text));
            self.checker
                .errors
                .push(error.help(format!("add one such as `{0} in ...` or `let {0} = ...`", name.text)));
        }
    }

    fn fresh(&mut self) -> Variable {
        self.variable_count += 1;
        Variable::new(self.variable_count - 1)
    }

    fn local(&self, name: &str) -> Option<Local<'s>> {
        self.locals.iter().rfind(|local| local.name.text == name).copied()
    }

    /// The name, if the expression is a bare name that has no value yet.
    fn unbound(&self, expression: &Expression<'s>) -> Option<Word<'s>> {
        let Form::Name(text) = expression.form else { return None };
        let is_new = match self.local(text) {
            Some(local) => !local.bound,
            None => !self.is_built_in_value(text),
        };
        is_new.then_some(Word { text, span: expression.span })
    }

    /// A definition never keeps a name from being bound, so a later release may add definitions freely.
    fn is_built_in_value(&self, name: &str) -> bool {
        CONSTANTS.iter().any(|constant| constant.0 == name)
            || PRIMITIVES.iter().any(|primitive| primitive.name == name && primitive.parameters.is_empty())
            || matches!(self.checker.names.get(name), Some(Meaning::Group(_)))
    }

    fn bind(&mut self, name: Word<'s>, of: Type) -> Variable {
        let parameter = self.locals.iter_mut().rfind(|local| local.name.text == name.text);
        match parameter {
            Some(local) if local.bound => {
                let error = Diagnostic::new(name.span, format!("`{}` already has a value", name.text));
                self.report(error.help("compare with `==`, or choose another name"));
            }
            Some(local) if !self.sealed => {
                local.bound = true;
                let Local { variable, of: declared, .. } = *local;
                if !of.fits(declared) {
                    let message =
                        format!("`{}` is {}, but is given {} here", name.text, declared.noun(), of.noun());
                    self.report(Diagnostic::new(name.span, message));
                }
                return variable;
            }
            _ => {}
        }
        let variable = self.fresh();
        self.locals.push(Local { name, variable, of, bound: true });
        variable
    }

    pub(super) fn expect(&mut self, expression: &Expression<'s>, found: Type, wanted: Type) {
        if found.fits(wanted) {
            return;
        }
        let subject = match expression.form {
            Form::Name(name) => format!("`{name}`"),
            _ => "this".to_owned(),
        };
        let message = format!("{subject} is {}, but {} is needed here", found.noun(), wanted.noun());
        let error = Diagnostic::new(expression.span, message);
        self.report(match (found, wanted) {
            (_, Type::Move) => error.help("choose a move first, such as `reply in moves`"),
            (Type::Move, Type::Square | Type::Man | Type::Squares) => error.help("use its `.from` or `.to`"),
            (Type::Squares, Type::Square | Type::Man) => {
                error.help("choose one first, such as `man in them`")
            }
            (Type::Squares | Type::Square | Type::Man, Type::Truth) => {
                error.help("write `any(...)` or `none(...)`")
            }
            (Type::Squares, Type::Number) => error.help("write `count(...)` or `value(...)`"),
            _ => error,
        });
    }

    pub(super) fn typed(&mut self, expression: &Expression<'s>, wanted: Type) -> Term {
        let (term, found) = self.term(expression);
        self.expect(expression, found, wanted);
        term
    }

    /// A statement, which may bind names for those after it.
    pub(super) fn condition(&mut self, expression: &Expression<'s>) -> Condition {
        match &expression.form {
            Form::Let(name, value) => {
                let (value, of) = self.term(value);
                Condition::Let(self.bind(*name, of), value)
            }
            Form::Binary(Operator::In, member, domain) if let Some(name) = self.unbound(member) => {
                self.each(name, domain)
            }
            Form::Call(name, arguments)
                if let Some(&Meaning::Pattern(id)) = self.checker.names.get(name.text) =>
            {
                self.instance(id, *name, arguments)
            }
            Form::WhatIf(edit, operand, block) => self.what_if(expression, *edit, operand.as_deref(), block),
            _ => Condition::Holds(self.typed(expression, Type::Truth)),
        }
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
                let set = self.typed(domain, Type::Squares);
                Condition::EachSquare(self.bind(name, Type::Square), set)
            }
        }
    }

    fn squares_or_all(&mut self, set: Option<&Expression<'s>>) -> Term {
        set.map_or(Term::Constant(u64::MAX), |set| self.typed(set, Type::Squares))
    }

    fn instance(&mut self, id: PatternId, name: Word<'s>, arguments: &[Expression<'s>]) -> Condition {
        let parameters = self.checker.book.pattern(id).parameters.clone();
        if parameters.len() != arguments.len() {
            let names: Vec<_> = parameters.iter().map(|(name, _)| name.as_str()).collect();
            let message = format!("`{}` has {} arguments, not {}", name.text, names.len(), arguments.len());
            let help =
                format!("write `{}({})`, with `_` for any that do not matter", name.text, names.join(", "));
            self.report(Diagnostic::new(name.span, message).help(help));
        }
        let types = parameters.iter().map(|&(_, of)| of).chain(std::iter::repeat(Type::Unknown));
        let arguments = arguments.iter().zip(types).map(|(argument, of)| match self.unbound(argument) {
            Some(name) if name.text == "_" => Argument::Any,
            Some(name) => Argument::Bind(self.bind(name, of)),
            None => Argument::Equal(self.typed(argument, of)),
        });
        Condition::Instance(id, arguments.collect())
    }

    fn what_if(
        &mut self,
        whole: &Expression<'s>,
        edit: Edit,
        operand: Option<&Expression<'s>>,
        block: &Block<'s>,
    ) -> Condition {
        if edit == Edit::At && !self.has_line {
            let error = Diagnostic::new(whole.span, "only a theme has a line to look along");
            self.report(error.help("use `after` to look at the position after a move"));
        }
        let wanted = match edit {
            Edit::After => Type::Move,
            Edit::At => Type::Number,
            Edit::Pass | Edit::Without => Type::Squares,
        };
        let operand = operand.map_or(Term::Constant(0), |operand| self.typed(operand, wanted));
        let unbound = |scope: &Self| scope.locals.iter().filter(|local| !local.bound).count();
        let (outer, open) = (self.locals.len(), unbound(self));
        let conditions = block.iter().map(|condition| self.condition(condition)).collect();
        self.locals.truncate(outer);
        let what_if = Condition::WhatIf(edit, operand, conditions);
        // A block that chooses no parameter is a plain test: one way to meet it is enough.
        if unbound(self) == open { Condition::Holds(Term::Exists(vec![what_if])) } else { what_if }
    }

    fn seal<T>(&mut self, inside: impl FnOnce(&mut Self) -> T) -> T {
        let (outer, sealed) = (self.locals.len(), std::mem::replace(&mut self.sealed, true));
        let result = inside(self);
        self.locals.truncate(outer);
        self.sealed = sealed;
        result
    }

    fn block(&mut self, block: &[Expression<'s>]) -> Vec<Condition> {
        block.iter().map(|condition| self.condition(condition)).collect()
    }

    fn exists(&mut self, block: &[Expression<'s>]) -> Term {
        Term::Exists(self.seal(|scope| scope.block(block)))
    }

    fn fold(&mut self, code: Code, value: &Expression<'s>, of: Type, block: &Block<'s>) -> Typed {
        let (conditions, value) = self.seal(|scope| (scope.block(block), scope.typed(value, of)));
        (Term::Fold(code, Box::new(value), conditions), of)
    }

    pub(super) fn term(&mut self, expression: &Expression<'s>) -> Typed {
        let alone = std::slice::from_ref(expression);
        match &expression.form {
            Form::Number(number) => (Term::Constant(i64::from(*number) as u64), Type::Number),
            Form::Name(text) => self.name(Word { text, span: expression.span }),
            Form::Call(name, _) if matches!(self.checker.names.get(name.text), Some(Meaning::Pattern(_))) => {
                (self.exists(alone), Type::Truth)
            }
            Form::Call(name, arguments) => self.call(*name, name.text, arguments),
            Form::Field(owner, name) => {
                self.call(*name, &format!(".{}", name.text), std::slice::from_ref(owner))
            }
            Form::Not(inner) => (Term::Not(Box::new(self.typed(inner, Type::Truth))), Type::Truth),
            Form::Negate(inner) => (
                Term::Apply(Code::Subtract, vec![Term::Constant(0), self.typed(inner, Type::Number)]),
                Type::Number,
            ),
            Form::Binary(operator, left, right) => self.binary(*operator, left, right),
            Form::Choice(condition, yes, no) => {
                let (condition, (yes, first)) = (self.typed(condition, Type::Truth), self.term(yes));
                let (otherwise, second) = self.term(no);
                let of = if first.fits(second) { second } else { first };
                self.expect(no, second, of);
                (Term::Choice(Box::new([condition, yes, otherwise])), of)
            }
            Form::Moves { .. } => {
                let error = Diagnostic::new(expression.span, "a set of moves can only follow `in`");
                self.report(error.help("choose a move first, such as `reply in moves`"));
                WRONG
            }
            Form::Let(..) | Form::WhatIf(..) => (self.exists(alone), Type::Truth),
            Form::Some(block) => (self.exists(block), Type::Truth),
            Form::All(each, block) => {
                let (each, test) = self.seal(|scope| (scope.condition(each), scope.exists(block)));
                let exception = Term::Exists(vec![each, Condition::Holds(Term::Not(Box::new(test)))]);
                (Term::Not(Box::new(exception)), Type::Truth)
            }
            Form::Count(block) => {
                let conditions = self.seal(|scope| scope.block(block));
                (Term::Fold(Code::Add, Box::new(Term::Constant(1)), conditions), Type::Number)
            }
            Form::Gather(value, block) => self.fold(Code::Union, value, Type::Squares, block),
            Form::Most(value, block) => self.fold(Code::Max, value, Type::Number, block),
        }
    }

    fn name(&mut self, name: Word<'s>) -> Typed {
        if let Some(local) = self.local(name.text) {
            if !local.bound {
                let error =
                    Diagnostic::new(name.span, format!("`{}` is used before it is chosen", name.text));
                self.report(
                    error.help(format!("put a condition such as `{} in ...` above this one", name.text)),
                );
            }
            return (Term::Variable(local.variable), local.of);
        }
        if let Some(&(_, of, value)) = CONSTANTS.iter().find(|constant| constant.0 == name.text) {
            return (Term::Constant(value), of);
        }
        match self.checker.names.get(name.text) {
            Some(Meaning::Group(group)) => (Term::Constant(group.0.into()), Type::Group),
            Some(Meaning::Pattern(_)) => {
                let error =
                    Diagnostic::new(name.span, format!("the pattern `{}` needs its arguments", name.text));
                self.report(error.help("put them in brackets, with `_` for any that do not matter"));
                WRONG
            }
            _ => self.call(name, name.text, &[]),
        }
    }

    fn call(&mut self, name: Word<'s>, key: &str, arguments: &[Expression<'s>]) -> Typed {
        let (terms, types): (Vec<_>, Vec<_>) = arguments.iter().map(|argument| self.term(argument)).unzip();
        if let Some(&Meaning::Define(id)) = self.checker.names.get(key) {
            let Some((parameters, result)) = self.checker.define(id, name) else { return WRONG };
            self.check_arguments(name, arguments, &types, &parameters);
            return (Term::Define(id, terms), result);
        }
        let namesakes = || PRIMITIVES.iter().filter(|primitive| primitive.name == key);
        let same_arity = |primitive: &&Primitive| primitive.parameters.len() == types.len();
        let fitting =
            |primitive: &&Primitive| types.iter().zip(primitive.parameters).all(|(a, &b)| a.fits(b));
        let best = namesakes().filter(same_arity).find(fitting).or_else(|| namesakes().find(same_arity));
        let Some(primitive) = best.or_else(|| namesakes().next()) else {
            self.unknown(name, key);
            return WRONG;
        };
        self.check_arguments(name, arguments, &types, primitive.parameters);
        let mut terms = terms;
        // An occupancy that is left out is the board's own.
        if namesakes().any(|other| other.parameters.len() > terms.len()) {
            terms.push(Term::Apply(Code::Occupied, Vec::new()));
        }
        (Term::Apply(primitive.code, terms), primitive.result)
    }

    fn unknown(&mut self, name: Word<'s>, key: &str) {
        let primitives = PRIMITIVES.iter().map(|primitive| primitive.name);
        let error = if key.starts_with('.') {
            Diagnostic::new(name.span, format!("there is no field `{key}`"))
                .suggest(key, primitives.filter(|known| known.starts_with('.')))
        } else {
            let known = primitives
                .chain(CONSTANTS.iter().map(|constant| constant.0))
                .chain(["moves", "checks", "captures"])
                .chain(self.checker.names.keys().copied())
                .chain(self.locals.iter().map(|local| local.name.text));
            Diagnostic::new(name.span, format!("`{key}` is not defined")).suggest(key, known)
        };
        self.report(error);
    }

    fn check_arguments(
        &mut self,
        name: Word<'s>,
        arguments: &[Expression<'s>],
        found: &[Type],
        wanted: &[Type],
    ) {
        if found.len() != wanted.len() {
            let nouns: Vec<_> = wanted.iter().map(|of| of.noun()).collect();
            let takes = if nouns.is_empty() { "no arguments".to_owned() } else { nouns.join(" and ") };
            return self.report(Diagnostic::new(name.span, format!("`{}` takes {takes}", name.text)));
        }
        for ((argument, &found), &wanted) in arguments.iter().zip(found).zip(wanted) {
            self.expect(argument, found, wanted);
        }
    }

    fn binary(&mut self, operator: Operator, left: &Expression<'s>, right: &Expression<'s>) -> Typed {
        if operator == Operator::In {
            return (self.membership(left, right), Type::Truth);
        }
        let ((a, first), (b, second)) = (self.term(left), self.term(right));
        let operands = match operator {
            Operator::Or | Operator::And => Type::Truth,
            Operator::Union | Operator::Intersect => Type::Squares,
            Operator::Minus | Operator::Equal | Operator::Unequal if first == Type::Unknown => first,
            Operator::Minus | Operator::Equal | Operator::Unequal if first.fits(Type::Squares) => {
                Type::Squares
            }
            Operator::Equal | Operator::Unequal => first,
            _ => Type::Number,
        };
        self.expect(left, first, operands);
        self.expect(right, second, operands);
        let apply = |code, a, b| Term::Apply(code, vec![a, b]);
        let not = |term| Term::Not(Box::new(term));
        match operator {
            Operator::Or => (Term::Or(Box::new([a, b])), Type::Truth),
            Operator::And => (Term::Exists(vec![Condition::Holds(a), Condition::Holds(b)]), Type::Truth),
            Operator::Equal => (apply(Code::Equal, a, b), Type::Truth),
            Operator::Unequal => (not(apply(Code::Equal, a, b)), Type::Truth),
            Operator::Less => (apply(Code::Less, a, b), Type::Truth),
            Operator::Greater => (apply(Code::Less, b, a), Type::Truth),
            Operator::AtMost => (not(apply(Code::Less, b, a)), Type::Truth),
            Operator::AtLeast => (not(apply(Code::Less, a, b)), Type::Truth),
            Operator::Union => (apply(Code::Union, a, b), Type::Squares),
            Operator::Intersect => {
                (apply(Code::Intersect, a, b), if second.is_square() { second } else { first })
            }
            Operator::Minus if operands == Type::Number => (apply(Code::Subtract, a, b), operands),
            Operator::Minus => (apply(Code::Remove, a, b), first),
            Operator::Plus => (apply(Code::Add, a, b), operands),
            Operator::Times => (apply(Code::Multiply, a, b), operands),
            Operator::Range | Operator::In => {
                self.report(Diagnostic::new(left.span.to(right.span), "a range can only follow `in`"));
                WRONG
            }
        }
    }

    /// `in` with a member that already has a value.
    fn membership(&mut self, member: &Expression<'s>, domain: &Expression<'s>) -> Term {
        let holds = |code, terms| Condition::Holds(Term::Apply(code, terms));
        let fails = |code, terms| Condition::Holds(Term::Not(Box::new(Term::Apply(code, terms))));
        match &domain.form {
            Form::Moves { kind, from, to } => {
                let member = self.typed(member, Type::Move);
                let field = |code| Term::Apply(code, vec![member.clone()]);
                let mut tests = vec![
                    holds(Code::Meets, vec![field(Code::From), self.squares_or_all(from.as_deref())]),
                    holds(Code::Meets, vec![field(Code::To), self.squares_or_all(to.as_deref())]),
                    Condition::Holds(field(Code::Legal)),
                ];
                match kind {
                    MoveKind::Moves => {}
                    MoveKind::Checks => tests.push(Condition::Holds(field(Code::GivesCheck))),
                    MoveKind::Captures => tests.push(holds(Code::Any, vec![field(Code::Victim)])),
                }
                Term::Exists(tests)
            }
            Form::Binary(Operator::Range, low, high) => {
                let [member, low, high] = [member, low, high].map(|number| self.typed(number, Type::Number));
                Term::Exists(vec![
                    fails(Code::Less, vec![member.clone(), low]),
                    fails(Code::Less, vec![high, member]),
                ])
            }
            _ => Term::Apply(
                Code::Meets,
                vec![self.typed(member, Type::Square), self.typed(domain, Type::Squares)],
            ),
        }
    }
}
