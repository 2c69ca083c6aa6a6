//! Rules whose names are resolved and whose types are checked.
//!
//! The build script stores the built-in files in this form, so that most runs need not read them.

use serde::{Deserialize, Serialize};

use super::Span;
pub(crate) use super::code::Aim;
use super::code::{Branch, Code};
use super::evidence::Evidence;
pub(crate) use super::ids::{CostId, DefineId, GroupId, PatternId, RuleId, SequelId, Variable};
use super::primitives::Type;
use super::saying::{Label, Saying};
use super::syntax::{Edit, Kind, Leaning, MoveKind};

/// The pattern whose instances are ideas that work out their own weight, which is their argument.
pub(crate) const REMARK: &str = "Remark";
/// The pattern that tells where a lead in material wins nothing.
pub(crate) const UNBEATABLE: &str = "Unbeatable";
/// The pattern whose instances are the groups to activate.
pub(crate) const SURVEYOR: &str = "Surveyor";
/// The group that is always active.
pub(crate) const BOOTSTRAP: GroupId = GroupId(0);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Group {
    pub(crate) name: String,
    pub(crate) doc: String,
    /// Whether some rule gives it as a value, as the Surveyor must to activate it.
    pub(crate) is_named: bool,
}

impl Group {
    pub(super) fn new(name: &str) -> Self {
        Self { name: name.to_owned(), doc: String::new(), is_named: false }
    }
}

/// A named relation. Its instances are those of all its rules together.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Pattern {
    pub(crate) name: String,
    pub(crate) group: GroupId,
    pub(crate) parameters: Vec<(String, Type)>,
    /// Whether each instance stands for a plan that is waiting for it.
    pub(crate) is_subgoal: bool,
    pub(crate) rules: Vec<RuleId>,
    /// The patterns that feed each other with this one, itself included; empty if it has no cycle.
    pub(crate) cycle: Vec<PatternId>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Define {
    pub(crate) name: String,
    pub(crate) doc: String,
    pub(crate) span: Span,
    pub(crate) parameters: Vec<(String, Type)>,
    pub(crate) result: Type,
    pub(crate) variable_count: usize,
    pub(crate) value: Term,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Rule {
    pub(crate) kind: Kind,
    pub(crate) name: String,
    pub(crate) doc: String,
    pub(crate) span: Span,
    pub(crate) group: GroupId,
    /// The pattern that this rule gives instances to: its own, or the subgoal that a plan needs.
    pub(crate) pattern: Option<PatternId>,
    /// A plan that is tried whatever the budget, and without a survey.
    pub(crate) free: bool,
    /// The cost in the heading of a plan or defence.
    pub(crate) cost: Option<CostId>,
    /// Of the themes that a line has, the heaviest is its main one. Of its ideas, the heaviest is tested first.
    pub(crate) weight: i32,
    pub(crate) variable_count: usize,
    /// The variables that are bound once all conditions hold.
    pub(crate) named: Vec<(String, Type, Variable)>,
    pub(crate) conditions: Vec<Condition>,
    /// Where each of `conditions` was written.
    pub(crate) condition_spans: Vec<Span>,
    /// For each condition that is a what-if block, the statements in it.
    pub(crate) block_spans: Vec<Vec<Span>>,
    /// A pattern's arguments, or the move of a plan, toll or defence.
    pub(crate) results: Vec<Term>,
    pub(crate) follow_ups: Vec<Branch<Term>>,
    /// The move of a plan that needs a subgoal, whose arguments are then the results.
    pub(crate) deferred: Option<Term>,
    /// Which of the conditions chooses the subgoal that a plan achieves.
    pub(crate) achieves: Option<usize>,
    /// The most that a plan could win.
    pub(crate) expects: Option<Term>,
    pub(crate) charges: Vec<Charge>,
    pub(crate) sayings: Vec<Saying>,
    pub(crate) evidence: Evidence,
    pub(crate) examples: Vec<super::syntax::Example>,
}

impl Rule {
    /// Whether it is a plan that can be played as it stands.
    pub(crate) fn is_playable(&self) -> bool {
        self.kind == Kind::Plan && self.pattern.is_none()
    }

    pub(crate) fn achieved(&self) -> Option<PatternId> {
        match self.conditions.get(self.achieves?)? {
            Condition::Instance(subgoal, _) => Some(*subgoal),
            _ => None,
        }
    }

    pub(crate) fn says(&self, label: Label) -> bool {
        self.sayings.iter().any(|saying| saying.label == label)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Charge {
    pub(crate) cost: CostId,
    pub(crate) times: Term,
    pub(crate) condition: Option<Term>,
}

/// A number that costs are made of, and where it is written.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Price {
    pub(crate) amount: i32,
    /// Of the rule, for a feature that no `weights` block has set.
    pub(crate) span: Span,
    /// None for a number after the word `cost`.
    pub(crate) feature: Option<Feature>,
}

/// The name of a price in a `weights` block.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Feature {
    pub(crate) rule: String,
    pub(crate) name: String,
    pub(crate) leaning: Option<Leaning>,
}

/// Something with one value. A truth is 1 or 0.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Term {
    Constant(u64),
    Variable(Variable),
    Apply(Code, Vec<Term>),
    Define(DefineId, Vec<Term>),
    Choice(Box<[Term; 3]>),
    Not(Box<Term>),
    Or(Box<[Term; 2]>),
    /// Whether the conditions can all be met.
    Exists(Vec<Condition>),
    /// Starts from zero and combines, by the code, the term's value for each way to meet the conditions.
    Fold(Code, Box<Term>, Vec<Condition>),
}

/// Something that can be met in any number of ways, each binding variables for what follows.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Condition {
    Holds(Term),
    Let(Variable, Term),
    EachSquare(Variable, Term),
    /// From the first term to the second, both included.
    EachNumber(Variable, Term, Term),
    /// Moves from the first term's squares to the second's.
    EachMove(Variable, MoveKind, Term, Term),
    Instance(PatternId, Vec<Argument>),
    WhatIf(Edit, Term, Vec<Condition>),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Argument {
    Any,
    Bind(Variable),
    Equal(Term),
}

/// Everything that a set of files declares.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Rulebook {
    pub(crate) groups: Vec<Group>,
    pub(crate) patterns: Vec<Pattern>,
    pub(crate) defines: Vec<Define>,
    pub(crate) rules: Vec<Rule>,
    pub(crate) prices: Vec<Price>,
    /// For each follow-up that names a plan or a subgoal: the name, and the rules that it stands for.
    pub(crate) sequels: Vec<(String, Vec<RuleId>)>,
}

impl Rulebook {
    /// A pattern of one argument that the reasoner asks for by name.
    /// A user's pattern that only shares the name of a built-in one is not it.
    pub(crate) fn asked_pattern(&self, name: &str, of: Type) -> Option<PatternId> {
        let fits = |it: &Pattern| it.name == name && matches!(it.parameters[..], [(_, it)] if it == of);
        self.patterns.iter().position(fits).map(PatternId::new)
    }

    pub(crate) fn rule(&self, id: RuleId) -> &Rule {
        &self.rules[id.index()]
    }

    pub(crate) fn pattern(&self, id: PatternId) -> &Pattern {
        &self.patterns[id.index()]
    }

    pub(crate) fn rules(&self) -> impl Iterator<Item = (RuleId, &Rule)> {
        self.rules.iter().enumerate().map(|(index, rule)| (RuleId::new(index), rule))
    }

    /// The user's own pattern of that name, or else the built-in one.
    pub(crate) fn find_pattern(&self, name: &str) -> Option<PatternId> {
        self.patterns.iter().rposition(|pattern| pattern.name == name).map(PatternId::new)
    }
}
