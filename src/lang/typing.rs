//! The type of each expression, and the term that computes it.

use super::checker::Meaning;
use super::code::Code;
use super::diagnostic::Diagnostic;
use super::limits::MAX_DEPTH;
use super::primitives::{CONSTANTS, PRIMITIVES, Primitive, Type};
use super::rules::{Condition, Term};
use super::scope::Scope;
use super::syntax::{Block, Expression, Form, MoveKind, Operator, Word};

type Typed = (Term, Type);

const WRONG: Typed = (Term::Constant(0), Type::Unknown);

impl<'s> Scope<'_, 's> {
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
            (Type::Role, Type::Squares) => {
                error.help("the pieces of a role are such as `knights` or `men(role)`")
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

    fn exists(&mut self, block: &[Expression<'s>]) -> Term {
        Term::Exists(self.seal(|scope| scope.block(block)))
    }

    fn fold(&mut self, code: Code, value: &Expression<'s>, of: Type, block: &Block<'s>) -> Typed {
        let (conditions, value) = self.seal(|scope| (scope.block(block), scope.typed(value, of)));
        (Term::Fold(code, Box::new(value), conditions), of)
    }

    pub(super) fn term(&mut self, expression: &Expression<'s>) -> Typed {
        self.nested(expression, |scope| scope.bare_term(expression)).unwrap_or(WRONG)
    }

    /// Goes one level down, unless that is too deep for the later stages to follow on a small stack.
    pub(super) fn nested<T>(
        &mut self,
        whole: &Expression<'s>,
        inside: impl FnOnce(&mut Self) -> T,
    ) -> Option<T> {
        let depth = &mut self.checker.depth;
        depth.now += 1;
        let (now, outer) = (depth.now, std::mem::replace(&mut depth.deepest, depth.now));
        let result = (now <= MAX_DEPTH).then(|| inside(self));
        if self.checker.depth.deepest > MAX_DEPTH {
            if !std::mem::replace(&mut self.is_too_deep, true) {
                let message =
                    format!("this nests more than {MAX_DEPTH} deep, with the definitions that it uses");
                self.report(Diagnostic::new(whole.span, message).help("make a part of it a pattern"));
            }
            self.checker.depth.deepest = now - 1;
        }
        self.checker.depth.deepest = self.checker.depth.deepest.max(outer);
        self.checker.depth.now -= 1;
        result.filter(|_| !self.is_too_deep)
    }

    fn bare_term(&mut self, expression: &Expression<'s>) -> Typed {
        let alone = std::slice::from_ref(expression);
        match &expression.form {
            Form::Number(number) => (Term::Constant(i64::from(*number) as u64), Type::Number),
            Form::Name(text) => self.name(Word { text, span: expression.span }),
            Form::Call(name, _) if matches!(self.meaning(name.text), Some(Meaning::Pattern(_))) => {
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
        if let Some((variable, of)) = self.read(name) {
            return (Term::Variable(variable), of);
        }
        match self.meaning(name.text) {
            None if let Some(&(_, of, value)) = CONSTANTS.iter().find(|constant| constant.0 == name.text) => {
                (Term::Constant(value), of)
            }
            Some(Meaning::Group(group)) => {
                self.checker.book.groups[group.index()].is_named = true;
                (Term::Constant(group.0.into()), Type::Group)
            }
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
        if self.meaning(key) == Some(Meaning::Broken) {
            return WRONG;
        }
        if let [Expression { form: Form::Binary(Operator::Range, low, high), .. }] = arguments
            && let Some(&(_, code)) =
                [("rank", Code::Rank), ("file", Code::File)].iter().find(|it| it.0 == key)
            && !matches!(self.meaning(key), Some(Meaning::Define(_)))
        {
            return (self.band(code, low, high), Type::Squares);
        }
        let (terms, types): (Vec<_>, Vec<_>) = arguments.iter().map(|argument| self.term(argument)).unzip();
        if let Some(Meaning::Define(id)) = self.meaning(key) {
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

    /// The ranks or the files of a range, together.
    fn band(&mut self, code: Code, low: &Expression<'s>, high: &Expression<'s>) -> Term {
        let line = |number| Term::Apply(code, vec![number]);
        match [low, high].map(|end| self.typed(end, Type::Number)) {
            [Term::Constant(low), Term::Constant(high)] => (low.max(1)..=high.min(8))
                .map(|number| line(Term::Constant(number)))
                .reduce(|all, next| Term::Apply(Code::Union, vec![all, next]))
                .unwrap_or(Term::Constant(0)),
            [low, high] => {
                let bound = |code, end, limit| Term::Apply(code, vec![end, Term::Constant(limit)]);
                let number = self.fresh();
                let each = Condition::EachNumber(number, bound(Code::Max, low, 1), bound(Code::Min, high, 8));
                Term::Fold(Code::Union, Box::new(line(Term::Variable(number))), vec![each])
            }
        }
    }

    pub(super) fn unknown(&mut self, name: Word<'s>, key: &str) {
        let primitives = PRIMITIVES.iter().map(|primitive| primitive.name);
        let error = if key.starts_with('.') {
            Diagnostic::new(name.span, format!("there is no field `{key}`"))
                .suggest(key, primitives.filter(|known| known.starts_with('.')))
        } else {
            let known = primitives
                .chain(CONSTANTS.iter().map(|constant| constant.0))
                .chain(["moves", "checks", "captures"])
                .chain(self.visible_names());
            let error = Diagnostic::new(name.span, format!("`{key}` is not defined"));
            if key.parse::<shakmaty::Square>().is_ok() {
                error.help("a rule serves both colours, so name a square as `only(file(8) & rank(7))`")
            } else if self.ended.contains(&key) {
                error.help("it ended with the block that chose it; move this into that block")
            } else if self.checker.themes.contains(&key) {
                error.help("a theme is not a condition; put what the two share in a `define`")
            } else {
                error.suggest(key, known)
            }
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
                let error = Diagnostic::new(
                    left.span.to(right.span),
                    "a range can only follow `in`, or stand in `rank` or `file`",
                );
                self.report(error.help("write such as `count(them) in 1..3` or `rank(5..6)`"));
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
