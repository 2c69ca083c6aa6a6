//! From the syntax of all files to one rulebook: what is declared, and whether each rule is whole.

use std::collections::HashMap;

use super::code::ReplyClass;
use super::diagnostic::Diagnostic;
use super::primitives::{CONSTANTS, PRIMITIVES, Type};
use super::rules::{
    Aim, Charge, CostId, Define, DefineId, Group, GroupId, MAX_GROUPS, Pattern, PatternId, Price, Rule,
    RuleId, Rulebook, Saying, Term, Variable,
};
use super::syntax::{self, Body, Item, Kind, Number, Stance, Word};
use super::typing::Scope;

/// The pattern whose instances are the groups to activate.
pub(super) const SURVEYOR: &str = "Surveyor";
const MAX_DECLARATIONS: usize = 4000;
const MAX_PARAMETERS: usize = 8;
pub(super) const MAX_RULE_LINES: usize = 100;
/// How long a chain of definitions, or of patterns, may be.
pub(super) const MAX_CHAIN: usize = 24;

/// What a name at the top level stands for.
#[derive(Clone, Copy)]
pub(super) enum Meaning {
    Group(GroupId),
    Define(DefineId),
    Pattern(PatternId),
}

/// A definition is checked when it is first used, since its type is inferred.
enum Progress {
    Waiting,
    Checking,
    Done(Define),
}

pub(super) struct Checker<'s> {
    pub(super) book: Rulebook,
    pub(super) names: HashMap<&'s str, Meaning>,
    pub(super) errors: Vec<Diagnostic>,
    defines: Vec<(&'s Item<'s>, Progress)>,
    chain: usize,
}

struct Declared<'s> {
    item: &'s Item<'s>,
    rule: &'s syntax::Rule<'s>,
    group: GroupId,
}

/// Checks `files` as one set. The groups and rules named in `without` are checked but left out.
pub(super) fn check<'s>(files: &'s [Vec<Item<'s>>], without: &[String]) -> Result<Rulebook, Vec<Diagnostic>> {
    if files.iter().map(Vec::len).sum::<usize>() > MAX_DECLARATIONS {
        return Err(vec![Diagnostic::new(
            None,
            format!("the files hold more than {MAX_DECLARATIONS} declarations"),
        )]);
    }
    let mut checker = Checker {
        book: Rulebook::default(),
        names: HashMap::from([("bootstrap", Meaning::Group(GroupId(0)))]),
        errors: Vec::new(),
        defines: Vec::new(),
        chain: 0,
    };
    checker.book.groups.push(Group { name: "bootstrap".to_owned(), doc: String::new() });
    let declared = checker.declare(files);
    for index in 0..checker.defines.len() {
        checker.define(DefineId::new(index), checker.defines[index].0.name);
    }
    checker.check_switched_off(without, &declared);
    for declared in &declared {
        let rule = checker.rule(declared);
        if without
            .iter()
            .any(|name| *name == rule.name || *name == checker.book.groups[rule.group.index()].name)
        {
            continue;
        }
        if let Some(pattern) = rule.pattern {
            checker.book.patterns[pattern.index()].rules.push(RuleId::new(checker.book.rules.len()));
        }
        checker.book.rules.push(rule);
    }
    let Checker { mut book, errors, defines, .. } = checker;
    book.defines.extend(defines.into_iter().filter_map(|(_, progress)| match progress {
        Progress::Done(define) => Some(define),
        _ => None,
    }));
    if errors.is_empty() { Ok(book) } else { Err(errors) }
}

impl<'s> Checker<'s> {
    fn error(&mut self, name: Word<'_>, message: impl Into<String>, help: impl Into<String>) {
        self.errors.push(Diagnostic::new(name.span, message).help(help));
    }

    /// Enters every top-level name, so that rules may use them in any order.
    fn declare(&mut self, files: &'s [Vec<Item<'s>>]) -> Vec<Declared<'s>> {
        let (mut rules, mut amendments) = (Vec::new(), Vec::new());
        for file in files {
            let mut group = None;
            for item in file {
                match &item.body {
                    Body::Group => group = Some(self.declare_group(item)),
                    Body::Define(_) => {
                        if self.claim(item.name, Meaning::Define(DefineId::new(self.defines.len()))) {
                            self.defines.push((item, Progress::Waiting));
                        }
                    }
                    Body::Rule(rule) => {
                        let group = group.unwrap_or_else(|| {
                            self.error(
                                item.name,
                                "this rule is in no group",
                                "put a line such as `group Material` above it",
                            );
                            GroupId(0)
                        });
                        let declared = Declared { item, rule, group };
                        match rule.stance {
                            Stance::New => self.declare_rule(declared, &mut rules),
                            _ => amendments.push(declared),
                        }
                    }
                }
            }
        }
        for amendment in amendments {
            self.amend(amendment, &mut rules);
        }
        rules
    }

    fn claim(&mut self, name: Word<'s>, meaning: Meaning) -> bool {
        let built_in = PRIMITIVES.iter().any(|primitive| primitive.name == name.text)
            || CONSTANTS.iter().any(|constant| constant.0 == name.text);
        if built_in || self.names.contains_key(name.text) {
            self.error(name, format!("the name `{}` is taken", name.text), "choose another name");
            return false;
        }
        self.names.insert(name.text, meaning);
        true
    }

    fn declare_group(&mut self, item: &Item<'s>) -> GroupId {
        let mut id = GroupId::new(self.book.groups.len());
        if let Some(&Meaning::Group(known)) = self.names.get(item.name.text) {
            id = known;
        } else if id.index() == MAX_GROUPS {
            self.error(
                item.name,
                format!("there are more than {MAX_GROUPS} groups"),
                "add to an existing group",
            );
            return GroupId(0);
        } else {
            self.claim(item.name, Meaning::Group(id));
            self.book.groups.push(Group { name: item.name.text.to_owned(), doc: String::new() });
        }
        let doc = &mut self.book.groups[id.index()].doc;
        if doc.is_empty() {
            doc.clone_from(&item.doc);
        }
        id
    }

    fn declare_rule(&mut self, new: Declared<'s>, rules: &mut Vec<Declared<'s>>) {
        let (name, kind) = (new.item.name, new.rule.kind.word());
        if rules.iter().any(|old| old.is_namesake(&new)) {
            let help = format!("write `extend {kind}` to add to it, or `replace {kind}` to take its place");
            return self.error(name, format!("there is already a {kind} `{}`", name.text), help);
        }
        if new.rule.kind == Kind::Pattern {
            if !self.claim(name, Meaning::Pattern(PatternId::new(self.book.patterns.len()))) {
                return;
            }
            let names = new.item.parameters.iter().map(|parameter| parameter.name.text.to_owned());
            let parameters: Vec<_> = names.zip(parameter_types(new.item)).collect();
            if name.text == SURVEYOR && !matches!(parameters[..], [(_, Type::Group)]) {
                self.error(name, "the Surveyor names one group", "write `Surveyor(group: Group)`");
            }
            let (name, group) = (name.text.to_owned(), new.group);
            self.book.patterns.push(Pattern {
                name,
                group,
                parameters,
                rules: Vec::new(),
                cycle: Vec::new(),
            });
        }
        rules.push(new);
    }

    fn amend(&mut self, new: Declared<'s>, rules: &mut Vec<Declared<'s>>) {
        let (name, kind) = (new.item.name, new.rule.kind);
        let Some(old) = rules.iter().find(|old| old.is_namesake(&new)) else {
            let known = rules.iter().filter(|old| old.rule.kind == kind).map(|old| old.item.name.text);
            let error =
                Diagnostic::new(name.span, format!("there is no {} `{}` to change", kind.word(), name.text));
            return self.errors.push(error.help("remove `extend` or `replace`").suggest(name.text, known));
        };
        if parameter_types(old.item) != parameter_types(new.item) {
            let types: Vec<_> =
                old.item.parameters.iter().map(|parameter| parameter.type_name.text).collect();
            let help = format!("its parameters are ({})", types.join(", "));
            return self.error(name, format!("`{}` was declared with other parameters", name.text), help);
        }
        if new.rule.stance == Stance::Replace {
            rules.retain(|old| !old.is_namesake(&new));
        }
        rules.push(new);
    }

    fn check_switched_off(&mut self, without: &[String], rules: &[Declared<'s>]) {
        let groups = self.book.groups.iter().map(|group| group.name.as_str());
        let known: Vec<_> = groups.chain(rules.iter().map(|rule| rule.item.name.text)).collect();
        for name in without.iter().filter(|name| !known.contains(&name.as_str())) {
            let error = Diagnostic::new(None, format!("there is no group or rule `{name}` to switch off"));
            self.errors.push(error.help("`wherefore patterns list` shows them").suggest(name, known.clone()));
        }
    }

    /// The parameter types and result type of a definition; none if it cannot be used at `usage`.
    pub(super) fn define(&mut self, id: DefineId, usage: Word<'_>) -> Option<(Vec<Type>, Type)> {
        let (item, progress) = &mut self.defines[id.index()];
        let item: &'s Item<'s> = item;
        match (&*progress, &item.body) {
            (Progress::Done(define), _) => return Some((define.parameters.clone(), define.result)),
            (Progress::Waiting, Body::Define(value)) if self.chain < MAX_CHAIN => {
                *progress = Progress::Checking;
                self.chain += 1;
                let mut scope = self.scope(item, true, true);
                let (value, result) = scope.term(value);
                let (span, variable_count) = (item.name.span, scope.variable_count());
                let define =
                    Define { span, parameters: parameter_types(item), result, variable_count, value };
                self.chain -= 1;
                self.defines[id.index()].1 = Progress::Done(define);
                return self.define(id, usage);
            }
            (Progress::Waiting, _) => {
                self.error(
                    usage,
                    format!("definitions use each other more than {MAX_CHAIN} deep"),
                    "write some out",
                );
            }
            (Progress::Checking, _) => {
                let help = "only a pattern may build on its own instances";
                self.error(usage, format!("`{}` is defined in terms of itself", usage.text), help);
            }
        }
        None
    }

    fn scope(&mut self, item: &Item<'s>, given: bool, has_line: bool) -> Scope<'_, 's> {
        if item.parameters.len() > MAX_PARAMETERS {
            self.error(item.name, format!("more than {MAX_PARAMETERS} parameters"), "split the idea in two");
        }
        for word in item.parameters.iter().map(|parameter| parameter.type_name) {
            if type_named(word.text) == Type::Unknown {
                let names = Type::NAMES.map(|(name, _)| name);
                let error = Diagnostic::new(word.span, format!("there is no type `{}`", word.text));
                self.errors.push(
                    error.help(format!("the types are {}", names.join(", "))).suggest(word.text, names),
                );
            }
        }
        let names = item.parameters.iter().map(|parameter| parameter.name);
        Scope::new(self, names.zip(parameter_types(item)), given, has_line)
    }

    fn price(&mut self, number: Number) -> CostId {
        self.book.prices.push(Price { amount: number.value, span: number.span });
        CostId::new(self.book.prices.len() - 1)
    }

    /// Checks that a rule has the parts that its kind needs, and no others.
    fn check_parts(&mut self, item: &Item<'s>, rule: &syntax::Rule<'s>) {
        let (name, kind) = (item.name, rule.kind.word());
        let proposes = matches!(rule.kind, Kind::Plan | Kind::Defence);
        let priced = rule.free || rule.cost.is_some();
        let mut require = |holds: bool, message: &str, help: &str| {
            if !holds {
                self.error(name, format!("a {kind} {message}"), help);
            }
        };
        require(!proposes || priced, "needs a cost", "write one after its name, such as `cost 30`");
        require(proposes || !priced, "has no cost in its heading", "only plans and defences do");
        require(rule.kind == Kind::Theme || rule.weight.is_none(), "has no weight", "only themes do");
        require(!rule.free || rule.kind != Kind::Defence, "cannot be free", "give it a cost");
        require(
            !proposes || rule.plays.len() == 1,
            "plays exactly one move",
            "give it one line such as `play check`",
        );
        require(proposes || rule.plays.is_empty(), "plays no move", "only plans and defences have `play`");
        require(rule.kind == Kind::Plan || rule.follow_ups.is_empty(), "has no follow-ups", "only plans do");
        let may_charge = proposes || rule.kind == Kind::Toll;
        require(
            may_charge || rule.charges.is_empty(),
            "has no `cost` lines",
            "only plans, tolls and defences do",
        );
        let lines = rule.conditions.len() + rule.charges.len() + rule.follow_ups.len();
        require(
            lines <= MAX_RULE_LINES,
            &format!("has at most {MAX_RULE_LINES} statements"),
            "split the idea",
        );
        match rule.kind {
            Kind::Pattern => {}
            Kind::Toll => require(
                parameter_types(item) == [Type::Move],
                "takes one move",
                "write `(m: Move)` after its name",
            ),
            _ => require(item.parameters.is_empty(), "has no parameters", "remove them"),
        }
    }

    fn rule(&mut self, &Declared { item, rule, group }: &Declared<'s>) -> Rule {
        self.check_parts(item, rule);
        let cost = rule.cost.map(|number| self.price(number));
        let prices: Vec<_> = rule.charges.iter().map(|charge| self.price(charge.amount)).collect();
        let pattern = match self.names.get(item.name.text) {
            Some(&Meaning::Pattern(id)) if rule.kind == Kind::Pattern => Some(id),
            _ => None,
        };
        let mut scope = self.scope(item, rule.kind != Kind::Pattern, rule.kind == Kind::Theme);
        let conditions = rule.conditions.iter().map(|condition| scope.condition(condition)).collect();
        scope.require_parameters();
        let parameters = (0..item.parameters.len()).map(|index| Term::Variable(Variable::new(index)));
        let results = parameters.chain(rule.plays.iter().map(|play| scope.typed(play, Type::Move))).collect();
        let follow_ups = rule.follow_ups.iter().map(|follow_up| scope.follow_up(follow_up)).collect();
        let charges = rule.charges.iter().zip(prices).map(|(charge, cost)| Charge {
            cost,
            times: charge.per.as_ref().map_or(Term::Constant(1), |per| scope.typed(per, Type::Number)),
            condition: charge.condition.as_ref().map(|condition| scope.typed(condition, Type::Truth)),
        });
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
            results,
            follow_ups,
            charges: charges.collect(),
            sayings: rule.sayings.iter().map(|saying| scope.saying(saying)).collect(),
            examples: rule.examples.clone(),
            named: scope.named(),
            variable_count: scope.variable_count(),
        }
    }
}

impl Declared<'_> {
    fn is_namesake(&self, other: &Self) -> bool {
        self.item.name.text == other.item.name.text && self.rule.kind == other.rule.kind
    }
}

impl<'s> Scope<'_, 's> {
    fn follow_up(&mut self, written: &syntax::FollowUp<'s>) -> (ReplyClass<Term>, Aim, Term) {
        let class = written.replies.as_ref().map_or(ReplyClass::Other, |replies| match self.term(replies) {
            (men, found) if found.fits(Type::Squares) => ReplyClass::By(men),
            (reply, found) => {
                self.expect(replies, found, Type::Move);
                ReplyClass::Move(reply)
            }
        });
        let aim = Aim::ALL.into_iter().find(|aim| aim.word() == written.aim.text).unwrap_or_else(|| {
            let error = Diagnostic::new(written.aim.span, format!("`{}` is not a goal", written.aim.text));
            self.report(error.help("the goals are TryToMate, TryToWin and TryToDraw"));
            Aim::Win
        });
        (class, aim, self.typed(&written.play, Type::Move))
    }

    fn saying(&mut self, written: &syntax::Saying<'s>) -> Saying {
        let named = self.named();
        for slot in written.template.text.split('{').skip(1) {
            let name = slot.split(['}', ':']).next().unwrap_or_default();
            if !slot.contains('}') || !named.iter().any(|(known, ..)| known == name) {
                let error = Diagnostic::new(
                    written.template.span,
                    format!("`{{{name}}}` is not a variable of this rule"),
                );
                self.report(error.suggest(name, named.iter().map(|(known, ..)| known.as_str())));
            }
        }
        Saying {
            label: written.label.map(|label| label.text.to_owned()),
            template: written.template.text.to_owned(),
        }
    }
}

fn type_named(name: &str) -> Type {
    Type::NAMES.iter().find(|(known, _)| *known == name).map_or(Type::Unknown, |&(_, found)| found)
}

fn parameter_types(item: &Item<'_>) -> Vec<Type> {
    item.parameters.iter().map(|parameter| type_named(parameter.type_name.text)).collect()
}
