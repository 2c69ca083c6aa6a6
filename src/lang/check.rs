//! From the text of all files to one rulebook: whether each definition and rule is whole.

use super::checker::{
    Checker, Layer, Meaning, Mention, Owner, Progress, Weights, parameter_types, parameters, type_named,
};
use super::code::Code;
use super::declare::Declared;
use super::diagnostic::{Diagnostic, Source};
use super::limits::{MAX_DECLARATIONS, MAX_PARAMETERS, MAX_RULE_LINES};
use super::order::order;
use super::parse::parse;
use super::primitives::Type;
use super::rules::{Charge, Condition, Define, DefineId, REMARK, Rule, RuleId, Rulebook, Term, Variable};
use super::saying::Saying;
use super::scope::Scope;
use super::syntax::{self, Body, Item, Kind, Leaning, Pricing, Word};
use super::weights::{FALLS_SHORT, Weighed};

/// Parses, checks and orders `sources` as one set. The groups and rules named in `without` are checked but left out.
/// The rulebook may be run only if no diagnostic is an error.
pub(crate) fn check(sources: &[Source], without: &[String], warns: bool) -> (Rulebook, Vec<Diagnostic>) {
    let mut diagnostics = Vec::new();
    let (mut book, found, _) = check_items(&parse_all(sources, &mut diagnostics), without, warns);
    diagnostics.extend(found);
    diagnostics.extend(order(&mut book));
    (book, diagnostics)
}

/// Every place where a variable is named, in the declarations that parse.
pub(crate) fn mentions(sources: &[Source]) -> Vec<Mention> {
    check_items(&parse_all(sources, &mut Vec::new()), &[], false).2
}

fn parse_all<'s>(sources: &'s [Source], errors: &mut Vec<Diagnostic>) -> Vec<(Layer, Vec<Item<'s>>)> {
    let files = sources.iter().enumerate().map(|(index, source)| {
        let layer = if source.is_built_in { Layer::BuiltIn } else { Layer::User };
        (layer, parse(index, &source.text, errors))
    });
    files.collect()
}

fn check_items<'s>(
    files: &'s [(Layer, Vec<Item<'s>>)],
    without: &[String],
    warns: bool,
) -> (Rulebook, Vec<Diagnostic>, Vec<Mention>) {
    if let Some(item) = files.iter().flat_map(|(_, items)| items).nth(MAX_DECLARATIONS) {
        let message = format!("the files hold more than {MAX_DECLARATIONS} declarations");
        return (
            Rulebook::default(),
            vec![Diagnostic::new(item.name.span, message).help("load fewer files")],
            Vec::new(),
        );
    }
    let mut checker = Checker { warns, weights: Weights::read(files), ..Checker::default() };
    let declared = checker.declare(files);
    for index in 0..checker.defines.len() {
        checker.define(DefineId::new(index), checker.defines[index].0.name);
    }
    checker.check_switched_off(without, &declared);
    for declared in &declared {
        let rule = checker.rule(declared);
        let group = &checker.book.groups[rule.group.index()].name;
        if without.contains(&rule.name) || without.contains(group) {
            continue;
        }
        if let Some(pattern) = rule.pattern {
            checker.book.patterns[pattern.index()].rules.push(RuleId::new(checker.book.rules.len()));
        }
        checker.book.rules.push(rule);
    }
    checker.warn_of_idle_weights();
    let Checker { mut book, diagnostics, defines, mentions, .. } = checker;
    for index in 0..book.sequels.len() {
        let name = &book.sequels[index].0;
        let is_named = |rule: &Rule| {
            rule.name == *name || rule.achieved().is_some_and(|subgoal| book.pattern(subgoal).name == *name)
        };
        let named = book.rules().filter(|(_, rule)| rule.is_playable() && is_named(rule));
        book.sequels[index].1 = named.map(|(id, _)| id).collect();
    }
    book.defines.extend(defines.into_iter().filter_map(|(.., progress)| match progress {
        Progress::Done(define, _) => Some(define),
        _ => None,
    }));
    (book, diagnostics, mentions)
}

impl<'s> Checker<'s> {
    fn check_switched_off(&mut self, without: &[String], rules: &[Declared<'s>]) {
        let groups = self.book.groups.iter().map(|group| group.name.as_str());
        let known: Vec<_> = groups.chain(rules.iter().map(|rule| rule.item.name.text)).collect();
        for name in without.iter().filter(|name| !known.contains(&name.as_str())) {
            let error = Diagnostic::new(None, format!("there is no group or rule `{name}` to switch off"));
            let error = error.help("`wherefore patterns list` shows them");
            self.diagnostics.push(error.suggest(name, known.clone()));
        }
    }

    /// The parameter types and result type of a definition; none if it cannot be used at `usage`.
    pub(super) fn define(&mut self, id: DefineId, usage: Word<'_>) -> Option<(Vec<Type>, Type)> {
        let (item, layer, progress) = &mut self.defines[id.index()];
        let (item, layer): (&'s Item<'s>, _) = (item, *layer);
        match (&*progress, &item.body) {
            (Progress::Done(define, height), _) => {
                self.depth.deepest = self.depth.deepest.max(self.depth.now + height);
                Some((define.parameters.iter().map(|&(_, of)| of).collect(), define.result))
            }
            (Progress::Waiting, Body::Define(value)) => {
                *progress = Progress::Checking;
                let outer = self.depth;
                self.depth.deepest = outer.now;
                let mut scope = self.scope(item, layer, usize::MAX, true);
                let (value, result) = scope.term(value);
                let define = Define {
                    name: item.name.text.to_owned(),
                    doc: item.doc.clone(),
                    span: item.name.span,
                    parameters: parameters(item),
                    result,
                    variable_count: scope.finish(),
                    value,
                };
                self.defines[id.index()].2 = Progress::Done(define, self.depth.deepest - outer.now);
                self.depth = outer;
                self.define(id, usage)
            }
            _ => {
                let help = "only a pattern may build on its own instances";
                self.error(usage, format!("`{}` is defined in terms of itself", usage.text), help);
                None
            }
        }
    }

    fn scope(&mut self, item: &Item<'s>, layer: Layer, given: usize, has_line: bool) -> Scope<'_, 's> {
        if item.parameters.len() > MAX_PARAMETERS {
            self.error(item.name, format!("more than {MAX_PARAMETERS} parameters"), "split the idea in two");
        }
        for word in item.parameters.iter().map(|parameter| parameter.type_name) {
            if type_named(word.text) == Type::Unknown {
                let names = Type::NAMES.map(|(name, _)| name);
                let error = Diagnostic::new(word.span, format!("there is no type `{}`", word.text));
                self.diagnostics.push(
                    error.help(format!("the types are {}", names.join(", "))).suggest(word.text, names),
                );
            }
        }
        let names = item.parameters.iter().map(|parameter| parameter.name);
        Scope::new(self, layer, names.zip(parameter_types(item)), given, has_line)
    }

    /// Checks that a rule has the parts that its kind needs, and no others.
    fn check_parts(&mut self, item: &Item<'s>, rule: &syntax::Rule<'s>, owner: Owner<'s>) {
        let (name, kind) = (item.name, rule.kind.word());
        let article = if rule.kind == Kind::Idea { "an" } else { "a" };
        let proposes = matches!(rule.kind, Kind::Plan | Kind::Defence);
        let priced = rule.free || rule.cost.is_some();
        let is_weighed = rule.charges.iter().any(|charge| matches!(charge.amount, Pricing::Named(..)))
            || !rule.needs.is_empty()
            || !priced && self.weights.has_heading(owner);
        let plan_lines = [rule.needs.len(), rule.achieves.len(), rule.expects.len()];
        let mut require = |holds: bool, message: &str, help: &str| {
            if !holds {
                self.error(name, format!("{article} {kind} {message}"), help);
            }
        };
        require(
            !proposes || priced || is_weighed,
            "needs a cost",
            "write one after its name, such as `cost 30`",
        );
        require(proposes || !priced, "has no cost in its heading", "only plans and defences do");
        require(rule.kind.has_line() || rule.weight.is_none(), "has no weight", "only themes and ideas do");
        require(
            rule.kind == Kind::Idea || rule.shows.is_empty() && rule.tests.is_empty(),
            "has no `shows` or `tests` lines",
            "only ideas do",
        );
        require(
            rule.kind != Kind::Idea || !rule.sayings.is_empty(),
            "needs a `say` line",
            "give it one such as `say \"It pins the {man}\"`",
        );
        require(!rule.free || rule.kind != Kind::Defence, "cannot be free", "give it a cost");
        require(
            !proposes || rule.plays.len() == 1,
            "plays exactly one move",
            "give it one line such as `play check`",
        );
        require(proposes || rule.plays.is_empty(), "plays no move", "only plans and defences have `play`");
        require(rule.kind == Kind::Plan || rule.follow_ups.is_empty(), "has no follow-ups", "only plans do");
        require(
            plan_lines.iter().all(|&lines| lines <= usize::from(rule.kind == Kind::Plan)),
            "has too many `needs`, `achieves` or `expects` lines",
            "a plan has at most one of each, and other rules have none",
        );
        require(
            rule.needs.is_empty() || !rule.free && rule.sayings.is_empty(),
            "that needs a subgoal is not played as it stands",
            "leave `free` and `say` to the plans that achieve the subgoal",
        );
        let may_charge = proposes || rule.kind == Kind::Toll;
        require(
            may_charge || rule.charges.is_empty(),
            "has no `cost` lines",
            "only plans, tolls and defences do",
        );
        let lines = rule.conditions.len()
            + rule.charges.len()
            + rule.follow_ups.len()
            + rule.shows.len()
            + rule.tests.len();
        require(
            lines <= MAX_RULE_LINES,
            &format!("has at most {MAX_RULE_LINES} statements"),
            "split the idea",
        );
        require(
            rule.sayings.is_empty() || !matches!(rule.kind, Kind::Toll | Kind::Theme),
            "has no `say` lines",
            "to comment on a line, write an `idea`",
        );
        match rule.kind {
            Kind::Pattern => {}
            Kind::Toll => require(
                parameter_types(item).first() == Some(&Type::Move),
                "takes one move",
                "write `(m: Move)` after its name",
            ),
            _ => require(item.parameters.is_empty(), "has no parameters", "remove them"),
        }
    }

    fn rule(&mut self, &Declared { item, rule, group, layer, home }: &Declared<'s>) -> Rule {
        let owner = Owner(home, item.name.text);
        self.check_parts(item, rule, owner);
        let has_heading = matches!(rule.kind, Kind::Plan | Kind::Defence) && !rule.free;
        let cost = rule.cost.map(|number| self.inline_price(number));
        let cost = cost.or_else(|| has_heading.then(|| self.named_price(owner, item.name, Weighed::Heading)));
        let mut pattern = match self.names.find(home, item.name.text) {
            Some(Meaning::Pattern(id)) if rule.kind == Kind::Pattern => Some(id),
            _ => None,
        };
        let has_line = rule.kind.has_line() || rule.kind == Kind::Pattern && item.name.text == REMARK;
        // A toll is given its move, and chooses any further parameters as a pattern does.
        let (given, reported) = match rule.kind {
            Kind::Pattern => (0, item.parameters.len()),
            Kind::Toll => (1, item.parameters.len().min(1)),
            _ => (usize::MAX, item.parameters.len()),
        };
        let mut scope = self.scope(item, layer, given, has_line);
        let mut conditions: Vec<_> = rule.conditions.iter().map(|it| scope.condition(it)).collect();
        if rule.is_subgoal {
            conditions.push(Condition::Holds(Term::Constant(0)));
        } else {
            scope.require_parameters();
        }
        let achieves = rule.achieves.first().copied();
        let achieves = achieves.filter(|&index| scope.subgoal(&rule.conditions[index]).is_some());
        let parameters = (0..reported).map(|index| Term::Variable(Variable::new(index)));
        let mut results: Vec<_> =
            parameters.chain(rule.plays.iter().map(|play| scope.typed(play, Type::Move))).collect();

        // The instance of a plan that needs a subgoal starts with the subgoal's arguments, as a pattern's does.
        let (mut named, mut deferred) = (Vec::new(), None);
        if let Some((subgoal, arguments)) = rule.needs.first().and_then(|call| scope.posting(call)) {
            (pattern, deferred) = (Some(subgoal), results.pop());
            for ((variable, value), (name, of)) in
                arguments.into_iter().zip(&scope.checker.book.pattern(subgoal).parameters)
            {
                conditions.push(Condition::Let(variable, value));
                results.push(Term::Variable(variable));
                named.push((name.clone(), *of, variable));
            }
        }
        named.extend(scope.named());
        let evidence = scope.evidence(rule, &mut conditions, &mut named);
        let mut follow_ups = Vec::new();
        for (index, written) in rule.follow_ups.iter().enumerate() {
            let price = scope.checker.named_price(owner, item.name, Weighed::FollowUp(index));
            follow_ups.push(scope.follow_up(written, price, !rule.achieves.is_empty()));
        }
        let expects = rule.expects.first().map(|most| scope.typed(most, Type::Number));
        let mut charges: Vec<_> = rule.charges.iter().map(|it| scope.charge(owner, item.name, it)).collect();
        charges.extend(expects.clone().map(|most| scope.shortfall(owner, item.name, most)));
        Rule {
            kind: rule.kind,
            name: item.name.text.to_owned(),
            doc: item.doc.clone(),
            span: item.name.span,
            group,
            pattern,
            free: rule.free,
            cost,
            weight: rule.weight.map_or(0, |weight| weight.value),
            conditions,
            condition_spans: rule.conditions.iter().map(|condition| condition.span).collect(),
            block_spans: rule.conditions.iter().map(block_spans).collect(),
            results,
            follow_ups,
            deferred,
            achieves,
            expects,
            charges,
            sayings: rule.sayings.iter().filter_map(|saying| scope.saying(saying)).collect(),
            evidence,
            examples: rule.examples.clone(),
            named,
            variable_count: scope.finish(),
        }
    }
}

impl<'s> Scope<'_, 's> {
    fn charge(&mut self, owner: Owner<'s>, rule: Word<'s>, written: &syntax::Charge<'s>) -> Charge {
        Charge {
            cost: match written.amount {
                Pricing::Inline(number) => self.checker.inline_price(number),
                Pricing::Named(name, way) => {
                    self.checker.named_price(owner, rule, Weighed::Feature(name, way))
                }
            },
            times: written.per.as_ref().map_or(Term::Constant(1), |per| self.typed(per, Type::Number)),
            condition: written.condition.as_ref().map(|condition| self.typed(condition, Type::Truth)),
        }
    }

    /// The charge for expecting less than is needed. A king's value is always enough.
    fn shortfall(&mut self, owner: Owner<'s>, rule: Word<'s>, most: Term) -> Charge {
        let feature = Weighed::Feature(Word { text: FALLS_SHORT, ..rule }, Leaning::Unlikelier);
        let king = Term::Apply(Code::RoleValue, vec![Term::Constant(shakmaty::Role::King as u64)]);
        let enough = Term::Apply(Code::Min, vec![Term::Apply(Code::Need, Vec::new()), king]);
        Charge {
            cost: self.checker.named_price(owner, rule, feature),
            times: Term::Constant(1),
            condition: Some(Term::Apply(Code::Less, vec![most, enough])),
        }
    }

    fn saying(&mut self, written: &syntax::Saying<'s>) -> Option<Saying> {
        for slot in written.template.text.split('{').skip(1) {
            self.mark_used(slot.split(['}', ':']).next().unwrap_or_default());
        }
        Saying::read(written, &self.named()).map_err(|error| self.report(error)).ok()
    }
}

fn block_spans(condition: &syntax::Expression<'_>) -> Vec<super::Span> {
    match &condition.form {
        syntax::Form::WhatIf(.., block) => block.iter().map(|inner| inner.span).collect(),
        _ => Vec::new(),
    }
}
