//! What the stages of checking share: the names in force, the rulebook so far, and the faults found.

use std::collections::HashMap;

use super::diagnostic::{Diagnostic, Span};
use super::primitives::Type;
use super::rules::{CostId, Define, DefineId, GroupId, PatternId, Rulebook};
use super::syntax::{Amount, Item, Word};

/// Whose file a name is declared in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Layer {
    BuiltIn,
    User,
}

/// What a name at the top level stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Meaning {
    Group(GroupId),
    Define(DefineId),
    Pattern(PatternId),
    /// Its declaration has a syntax error.
    Broken,
}

#[derive(Default)]
pub(super) struct Names<'s>(pub(super) [HashMap<&'s str, Meaning>; 2]);

impl<'s> Names<'s> {
    fn seen_from(&self, layer: Layer) -> impl Iterator<Item = &HashMap<&'s str, Meaning>> {
        self.0[..=layer as usize].iter().rev()
    }

    pub(super) fn find(&self, layer: Layer, name: &str) -> Option<Meaning> {
        self.seen_from(layer).find_map(|names| names.get(name)).copied()
    }

    pub(super) fn all(&self, layer: Layer) -> impl Iterator<Item = &'s str> {
        self.seen_from(layer).flat_map(|names| names.keys().copied())
    }
}

/// A definition is checked when it is first used, since its type is inferred.
pub(super) enum Progress {
    Waiting,
    Checking,
    /// With how many levels its value nests.
    Done(Define, usize),
}

/// How far the expression being checked nests, through the definitions that it uses.
#[derive(Clone, Copy, Default)]
pub(super) struct Depth {
    pub(super) now: usize,
    pub(super) deepest: usize,
}

/// A rule's name, with the layer that declared it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Owner<'s>(pub(super) Layer, pub(super) &'s str);

/// One line of a `weights` block.
pub(super) struct Entry<'s> {
    pub(super) owner: Owner<'s>,
    pub(super) amount: &'s Amount<'s>,
    pub(super) is_used: bool,
}

#[derive(Default)]
pub(super) struct Weights<'s> {
    pub(super) entries: Vec<Entry<'s>>,
    /// Rules of one name share their weights.
    pub(super) known: Vec<(Owner<'s>, String, CostId)>,
}

/// A place where a variable is named.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mention {
    pub(crate) span: Span,
    /// Where it was first named.
    pub(crate) origin: Span,
    pub(crate) of: Type,
}

#[derive(Default)]
pub(super) struct Checker<'s> {
    pub(super) book: Rulebook,
    pub(super) names: Names<'s>,
    pub(super) themes: Vec<&'s str>,
    pub(super) plans: Vec<&'s str>,
    pub(super) weights: Weights<'s>,
    pub(super) diagnostics: Vec<Diagnostic>,
    pub(super) defines: Vec<(&'s Item<'s>, Layer, Progress)>,
    pub(super) depth: Depth,
    pub(super) warns: bool,
    pub(super) mentions: Vec<Mention>,
}

impl Checker<'_> {
    pub(super) fn error(&mut self, name: Word<'_>, message: impl Into<String>, help: impl Into<String>) {
        self.diagnostics.push(Diagnostic::new(name.span, message).help(help));
    }

    pub(super) fn warn(&mut self, warning: impl FnOnce() -> Diagnostic) {
        self.diagnostics.extend(self.warns.then(warning));
    }
}

pub(super) fn type_named(name: &str) -> Type {
    Type::NAMES.iter().find(|(known, _)| *known == name).map_or(Type::Unknown, |&(_, found)| found)
}

pub(super) fn parameters(item: &Item<'_>) -> Vec<(String, Type)> {
    item.parameters
        .iter()
        .map(|parameter| parameter.name.text.to_owned())
        .zip(parameter_types(item))
        .collect()
}

pub(super) fn parameter_types(item: &Item<'_>) -> Vec<Type> {
    item.parameters.iter().map(|parameter| type_named(parameter.type_name.text)).collect()
}
