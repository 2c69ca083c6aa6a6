//! The names that files declare, and which of them each file sees.
//!
//! A user's name hides a built-in one from the user's files only. So a release may add any name without
//! breaking a user's file, and no user's name changes a built-in rule unless it says `extend` or `replace`.

use super::checker::{Checker, Layer, Meaning, Progress, parameter_types, parameters};
use super::diagnostic::Diagnostic;
use super::limits::MAX_GROUPS;
use super::primitives::Type;
use super::rules::{BOOTSTRAP, DefineId, Group, GroupId, Pattern, PatternId, REMARK, SURVEYOR};
use super::syntax::{self, Body, Item, Kind, Stance, Word};

/// The patterns that the reasoner asks for by name, each with its one parameter. They cannot be hidden.
const ASKED_FOR: [(&str, Type, &str); 2] =
    [(SURVEYOR, Type::Group, "group: Group"), (REMARK, Type::Number, "weight: Number")];

pub(super) struct Declared<'s> {
    pub(super) item: &'s Item<'s>,
    pub(super) rule: &'s syntax::Rule<'s>,
    pub(super) group: GroupId,
    pub(super) layer: Layer,
    /// The layer of the rule that this one extends or replaces, or else its own.
    pub(super) home: Layer,
}

impl Declared<'_> {
    fn is_namesake(&self, other: &Self) -> bool {
        self.rule.kind == other.rule.kind && self.item.name.text == other.item.name.text
    }
}

impl<'s> Checker<'s> {
    /// Enters every top-level name, so that rules may use them in any order. The built-in files come first.
    pub(super) fn declare(&mut self, files: &'s [(Layer, Vec<Item<'s>>)]) -> Vec<Declared<'s>> {
        self.book.groups.push(Group::new("bootstrap"));
        self.names.0[Layer::BuiltIn as usize].insert("bootstrap", Meaning::Group(BOOTSTRAP));
        let (mut rules, mut amendments) = (Vec::new(), Vec::new());
        for &(layer, ref items) in files {
            let mut group = None;
            for item in items {
                match &item.body {
                    Body::Group => group = Some(self.declare_group(layer, item)),
                    Body::Define(_) => {
                        if self.claim(layer, item.name, Meaning::Define(DefineId::new(self.defines.len()))) {
                            self.defines.push((item, layer, Progress::Waiting));
                        }
                    }
                    Body::Weights(_) => {}
                    Body::Broken => {
                        self.names.0[layer as usize].entry(item.name.text).or_insert(Meaning::Broken);
                        group.get_or_insert(BOOTSTRAP);
                    }
                    Body::Rule(rule) => {
                        let group = *group.get_or_insert_with(|| {
                            let help = "put a line such as `group Material` above it";
                            self.error(item.name, "this rule is in no group", help);
                            BOOTSTRAP
                        });
                        let declared = Declared { item, rule, group, layer, home: layer };
                        match rule.stance {
                            Stance::New => self.declare_rule(declared, &mut rules),
                            _ => amendments.push(declared),
                        }
                    }
                }
            }
        }
        // A replacement comes before its own layer's extensions, whatever the order of the files.
        amendments.sort_by_key(|new| (new.layer == Layer::User, new.rule.stance == Stance::Extend));
        for amendment in amendments {
            self.amend(amendment, &mut rules);
        }
        rules
    }

    fn claim(&mut self, layer: Layer, name: Word<'s>, meaning: Meaning) -> bool {
        let held = self.names.0[layer as usize].entry(name.text).or_insert(meaning);
        let holder = match *held {
            Meaning::Group(_) if *held != meaning => "a group",
            Meaning::Define(_) if *held != meaning => "a definition",
            Meaning::Pattern(_) if *held != meaning => "a pattern",
            _ => {
                *held = meaning;
                return true;
            }
        };
        self.error(name, format!("there is already {holder} `{}`", name.text), "choose another name");
        false
    }

    fn declare_group(&mut self, layer: Layer, item: &Item<'s>) -> GroupId {
        let groups = &mut self.book.groups;
        let index = groups.iter().position(|group| group.name == item.name.text).unwrap_or(groups.len());
        if index == MAX_GROUPS {
            self.error(
                item.name,
                format!("there are more than {MAX_GROUPS} groups"),
                "add to an existing group",
            );
            return BOOTSTRAP;
        } else if index == groups.len() {
            groups.push(Group::new(item.name.text));
        }
        if groups[index].doc.is_empty() {
            groups[index].doc.clone_from(&item.doc);
        }
        self.claim(layer, item.name, Meaning::Group(GroupId::new(index)));
        GroupId::new(index)
    }

    fn declare_rule(&mut self, new: Declared<'s>, rules: &mut Vec<Declared<'s>>) {
        let (name, kind) = (new.item.name, new.rule.kind.word());
        let asked_for = ASKED_FOR.iter().find(|known| new.rule.kind == Kind::Pattern && known.0 == name.text);
        if let Some(old) = rules.iter().rfind(|old| old.is_namesake(&new)) {
            let help = format!("write `extend {kind}` to add to it, or `replace {kind}` to take its place");
            if old.layer == new.layer || asked_for.is_some() {
                let article = if kind.to_string().starts_with('i') { "an" } else { "a" };
                let error =
                    Diagnostic::new(name.span, format!("there is already {article} {kind} `{}`", name.text));
                return self.diagnostics.push(error.first_at(old.item.name.span).help(help));
            }
            self.warn(|| {
                let message = format!("a built-in {kind} is also called `{}`, and stays in force", name.text);
                Diagnostic::warning(name.span, message).help(help)
            });
        }
        if new.rule.kind == Kind::Theme {
            self.themes.push(name.text);
        } else if new.rule.kind == Kind::Plan {
            self.plans.push(name.text);
        } else if new.rule.kind == Kind::Pattern {
            if !self.claim(new.layer, name, Meaning::Pattern(PatternId::new(self.book.patterns.len()))) {
                return;
            }
            if let Some(&(_, of, parameter)) = asked_for
                && parameter_types(new.item) != [of]
            {
                let message = format!("the pattern `{}` gives {}", name.text, of.noun());
                self.error(name, message, format!("write `{}({parameter})`", name.text));
            }
            let (name, parameters) = (name.text.to_owned(), parameters(new.item));
            self.book.patterns.push(Pattern {
                name,
                group: new.group,
                parameters,
                is_subgoal: new.rule.is_subgoal,
                rules: Vec::new(),
                cycle: Vec::new(),
            });
        }
        rules.push(new);
    }

    fn amend(&mut self, new: Declared<'s>, rules: &mut Vec<Declared<'s>>) {
        let (name, kind) = (new.item.name, new.rule.kind);
        let in_layer = |home| rules.iter().find(|old| old.is_namesake(&new) && old.home == home);
        let Some(old) = in_layer(new.layer).or_else(|| in_layer(Layer::BuiltIn)) else {
            if self.names.find(new.layer, name.text) != Some(Meaning::Broken) {
                let known = rules.iter().filter(|old| old.rule.kind == kind).map(|old| old.item.name.text);
                let message = format!("there is no {} `{}` to change", kind.word(), name.text);
                let error = Diagnostic::new(name.span, message).help("remove `extend` or `replace`");
                self.diagnostics.push(error.suggest(name.text, known));
            }
            return;
        };
        if parameter_types(old.item) != parameter_types(new.item) {
            let types: Vec<_> =
                old.item.parameters.iter().map(|parameter| parameter.type_name.text).collect();
            let help = format!("its parameters are ({})", types.join(", "));
            return self.error(name, format!("`{}` was declared with other parameters", name.text), help);
        }
        let home = old.home;
        if new.rule.stance == Stance::Replace {
            if old.rule.stance == Stance::Replace && old.layer == new.layer {
                return self.error(
                    name,
                    format!("`{}` is replaced twice", name.text),
                    "make one an `extend`",
                );
            }
            rules.retain(|old| !(old.is_namesake(&new) && old.home == home));
        }
        rules.push(Declared { home, ..new });
    }
}
