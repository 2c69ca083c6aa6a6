//! The variables of one rule or definition: where each is bound, and whether it is read.

use super::checker::{Checker, Layer, Meaning, Mention, Progress};
use super::diagnostic::Diagnostic;
use super::primitives::{Type, value_type};
use super::rules::Variable;
use super::syntax::{Expression, Form, Word};

#[derive(Clone, Copy)]
struct Local<'s> {
    name: Word<'s>,
    variable: Variable,
    of: Type,
    /// False for a pattern's parameter that no condition has chosen yet.
    bound: bool,
    used: bool,
}

pub(super) struct Scope<'c, 's> {
    pub(super) checker: &'c mut Checker<'s>,
    layer: Layer,
    locals: Vec<Local<'s>>,
    /// The names whose blocks have ended.
    pub(super) ended: Vec<&'s str>,
    variable_count: usize,
    /// Inside `some`, `not` and their kin, whose bindings never leave them.
    pub(super) sealed: bool,
    pub(super) has_line: bool,
    /// Once that is reported, the rest of the rule is not trusted.
    pub(super) is_too_deep: bool,
}

impl<'c, 's> Scope<'c, 's> {
    /// So many parameters are `given` by a caller, and the conditions must bind the rest.
    pub(super) fn new(
        checker: &'c mut Checker<'s>,
        layer: Layer,
        parameters: impl Iterator<Item = (Word<'s>, Type)>,
        given: usize,
        has_line: bool,
    ) -> Self {
        let mut scope = Self {
            checker,
            layer,
            locals: Vec::new(),
            ended: Vec::new(),
            variable_count: 0,
            sealed: false,
            has_line,
            is_too_deep: false,
        };
        for (index, (name, of)) in parameters.enumerate() {
            if scope.local(name.text).is_some() {
                let error = Diagnostic::new(name.span, format!("two parameters are called `{}`", name.text));
                scope.report(error.help("rename one"));
            }
            let variable = scope.fresh();
            scope.locals.push(Local { name, variable, of, bound: index < given, used: index >= given });
            scope.mention(name);
        }
        scope
    }

    /// Ends the scope, and gives how many variables it had.
    pub(super) fn finish(&mut self) -> usize {
        self.forget(0);
        self.variable_count
    }

    pub(super) fn named(&self) -> Vec<(String, Type, Variable)> {
        self.locals.iter().map(|local| (local.name.text.to_owned(), local.of, local.variable)).collect()
    }

    pub(super) fn meaning(&self, name: &str) -> Option<Meaning> {
        self.checker.names.find(self.layer, name)
    }

    pub(super) fn visible_names(&self) -> impl Iterator<Item = &'s str> {
        self.checker.names.all(self.layer).chain(self.locals.iter().map(|local| local.name.text))
    }

    pub(super) fn report(&mut self, error: Diagnostic) {
        self.checker.diagnostics.push(error);
    }

    pub(super) fn require_parameters(&mut self) {
        for Local { name, .. } in self.locals.iter().filter(|local| !local.bound) {
            let help = format!("add one such as `{0} in ...` or `let {0} = ...`", name.text);
            self.checker.error(*name, format!("no condition chooses `{}`", name.text), help);
        }
    }

    pub(super) fn open_parameters(&self) -> usize {
        self.locals.iter().filter(|local| !local.bound).count()
    }

    pub(super) fn fresh(&mut self) -> Variable {
        self.variable_count += 1;
        Variable::new(self.variable_count - 1)
    }

    fn local(&mut self, name: &str) -> Option<&mut Local<'s>> {
        self.locals.iter_mut().rfind(|local| local.name.text == name)
    }

    /// Notes which variable a name stands for, if any, for an editor to show.
    fn mention(&mut self, name: Word<'s>) {
        let mention =
            self.local(name.text).map(|it| Mention { span: name.span, origin: it.name.span, of: it.of });
        self.checker.mentions.extend(mention);
    }

    pub(super) fn mark_used(&mut self, name: &str) {
        if let Some(local) = self.local(name) {
            local.used = true;
        }
    }

    /// The variable of that name, if there is one.
    pub(super) fn read(&mut self, name: Word<'s>) -> Option<(Variable, Type)> {
        self.mark_used(name.text);
        self.mention(name);
        let Local { variable, of, bound, .. } = *self.local(name.text)?;
        if !bound {
            let help = format!("put a condition such as `{} in ...` above this one", name.text);
            self.checker.error(name, format!("`{}` is used before it is chosen", name.text), help);
        }
        Some((variable, of))
    }

    /// The name, if the expression is a bare name that is to be given a value of type `wanted` here.
    ///
    /// No definition keeps a name from being bound, so that a later release may add definitions freely.
    pub(super) fn unbound(&mut self, expression: &Expression<'s>, wanted: Type) -> Option<Word<'s>> {
        let Form::Name(text) = expression.form else { return None };
        let name = Word { text, span: expression.span };
        if let Some(local) = self.local(text) {
            return (!local.bound).then_some(name);
        }
        let hidden = match (self.meaning(text), value_type(text)) {
            (Some(Meaning::Group(_)), _) if wanted == Type::Group => return None,
            (None, Some(of)) if of.fits(wanted) => return None,
            (Some(Meaning::Define(id)), _) => match &self.checker.defines[id.index()] {
                (item, ..) if !item.parameters.is_empty() => false,
                (.., Progress::Done(define, _)) => define.result.fits(wanted) || wanted.fits(define.result),
                _ => true,
            },
            // `knight in us & knights` can mean nothing else.
            (None, Some(of)) => of != Type::Role,
            _ => false,
        };
        if hidden {
            self.checker.warn(|| {
                Diagnostic::warning(
                    name.span,
                    format!("this makes a new variable, which hides the value `{text}`"),
                )
                .help(format!("write `{text}()` to mean that value, or choose another name"))
            });
        }
        Some(name)
    }

    pub(super) fn bind(&mut self, name: Word<'s>, of: Type) -> Variable {
        let sealed = self.sealed;
        match self.local(name.text) {
            _ if name.text == "_" => return self.fresh(),
            Some(local) if local.bound => {
                let help = "compare with `==`, or choose another name";
                self.checker.error(name, format!("`{}` already has a value", name.text), help);
            }
            Some(local) if !sealed => {
                local.bound = true;
                let Local { variable, of: declared, .. } = *local;
                self.mention(name);
                if !of.fits(declared) {
                    let message =
                        format!("`{}` is {}, but is given {} here", name.text, declared.noun(), of.noun());
                    self.checker.error(name, message, "change the parameter's type, or this condition");
                }
                return variable;
            }
            _ => {}
        }
        let variable = self.fresh();
        self.locals.push(Local { name, variable, of, bound: true, used: false });
        self.mention(name);
        variable
    }

    /// Checks a block, whose variables end with it.
    pub(super) fn within<T>(&mut self, inside: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.locals.len();
        let result = inside(self);
        self.forget(outer);
        result
    }

    /// Checks a block that cannot choose a parameter either.
    pub(super) fn seal<T>(&mut self, inside: impl FnOnce(&mut Self) -> T) -> T {
        let sealed = std::mem::replace(&mut self.sealed, true);
        let result = self.within(inside);
        self.sealed = sealed;
        result
    }

    fn forget(&mut self, kept: usize) {
        for Local { name, used, of, .. } in self.locals.drain(kept..) {
            self.ended.push(name.text);
            if !used && of != Type::Unknown && !name.text.starts_with('_') {
                self.checker.warn(|| {
                    Diagnostic::warning(name.span, format!("`{}` is never used", name.text))
                        .help("remove it, or write `_` in its place")
                });
            }
        }
    }
}
