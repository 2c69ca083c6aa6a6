//! A pattern file as it was written, before any name is looked up.

use serde::{Deserialize, Serialize};

use super::Span;

/// A name or a quoted text, and where it stands.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Word<'s> {
    pub(crate) text: &'s str,
    pub(crate) span: Span,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Number {
    pub(crate) value: i32,
    pub(crate) span: Span,
}

#[derive(Debug)]
pub(crate) struct Item<'s> {
    pub(crate) doc: String,
    pub(crate) name: Word<'s>,
    pub(crate) parameters: Vec<Parameter<'s>>,
    pub(crate) body: Body<'s>,
}

#[derive(Debug)]
pub(crate) enum Body<'s> {
    Group,
    Define(Expression<'s>),
    Rule(Box<Rule<'s>>),
    Weights(Vec<Amount<'s>>),
    /// A declaration with a syntax error. Its name is kept so that its uses are not reported too.
    Broken,
}

/// A line of a `weights` block.
#[derive(Debug)]
pub(crate) struct Amount<'s> {
    pub(crate) name: Word<'s>,
    pub(crate) number: Number,
}

#[derive(Debug)]
pub(crate) struct Parameter<'s> {
    pub(crate) name: Word<'s>,
    pub(crate) type_name: Word<'s>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Kind {
    /// Describes a position.
    Pattern,
    /// Proposes a move, and what to do after the replies.
    Plan,
    /// Changes the cost of every plan that opens with a kind of move.
    Toll,
    /// Says which replies to try first.
    Defence,
    /// Describes a line.
    Theme,
    /// Suggests what to say of the first move of a line.
    Idea,
}

impl Kind {
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Pattern => "pattern",
            Self::Plan => "plan",
            Self::Toll => "toll",
            Self::Defence => "defence",
            Self::Theme => "theme",
            Self::Idea => "idea",
        }
    }

    /// Whether it is matched along a line, and so finds no move.
    pub(crate) fn has_line(self) -> bool {
        matches!(self, Self::Theme | Self::Idea)
    }
}

/// How a rule stands to an earlier one of the same name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stance {
    New,
    Extend,
    Replace,
}

#[derive(Debug)]
pub(crate) struct Rule<'s> {
    pub(crate) stance: Stance,
    pub(crate) kind: Kind,
    /// A pattern with no conditions of its own, whose instances are posted by plans.
    pub(crate) is_subgoal: bool,
    pub(crate) free: bool,
    pub(crate) cost: Option<Number>,
    pub(crate) weight: Option<Number>,
    pub(crate) conditions: Vec<Expression<'s>>,
    pub(crate) plays: Vec<Expression<'s>>,
    /// Each is followed by those inside it.
    pub(crate) follow_ups: Vec<FollowUp<'s>>,
    pub(crate) needs: Vec<Expression<'s>>,
    /// Indices into `conditions`.
    pub(crate) achieves: Vec<usize>,
    pub(crate) expects: Vec<Expression<'s>>,
    /// Each fact, with the ply after `at`.
    pub(crate) shows: Vec<(Expression<'s>, Option<Expression<'s>>)>,
    pub(crate) tests: Vec<Expression<'s>>,
    pub(crate) charges: Vec<Charge<'s>>,
    pub(crate) sayings: Vec<Saying<'s>>,
    pub(crate) examples: Vec<Example>,
}

#[derive(Debug)]
pub(crate) struct FollowUp<'s> {
    /// None for `otherwise`.
    pub(crate) replies: Option<Expression<'s>>,
    pub(crate) aim: Word<'s>,
    /// None for `resume`.
    pub(crate) play: Option<Expression<'s>>,
    /// How many follow-ups it is inside.
    pub(crate) depth: u8,
}

/// Which way a named feature moves a cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Leaning {
    Likelier,
    Unlikelier,
}

impl Leaning {
    pub(crate) fn sign(self) -> i32 {
        if self == Self::Likelier { -1 } else { 1 }
    }

    pub(crate) fn word(self) -> &'static str {
        if self == Self::Likelier { "likelier" } else { "unlikelier" }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Pricing<'s> {
    Inline(Number),
    Named(Word<'s>, Leaning),
}

#[derive(Debug)]
pub(crate) struct Charge<'s> {
    pub(crate) amount: Pricing<'s>,
    pub(crate) per: Option<Expression<'s>>,
    pub(crate) condition: Option<Expression<'s>>,
}

#[derive(Debug)]
pub(crate) struct Saying<'s> {
    pub(crate) label: Option<Word<'s>>,
    pub(crate) template: Word<'s>,
}

/// A position, and what a rule should find in it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Example {
    pub(crate) span: Span,
    pub(crate) fen: String,
    pub(crate) settings: Vec<Setting>,
    pub(crate) expected: Expected,
}

/// Such as `need 3` or `last "Nf3"`, with quotes removed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Setting {
    pub(crate) name: String,
    pub(crate) value: String,
}

/// The arguments of one match, as they were written.
pub(crate) type Tuple = Vec<String>;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Expected {
    /// A bare `matches`.
    Something,
    /// These matches and no others; none for `matches nothing`.
    Exactly(Vec<Tuple>),
    Partly {
        includes: Vec<Tuple>,
        excludes: Vec<Tuple>,
    },
}

#[derive(Debug)]
pub(crate) struct Expression<'s> {
    pub(crate) span: Span,
    pub(crate) form: Form<'s>,
}

type Inner<'s> = Box<Expression<'s>>;
pub(crate) type Block<'s> = Vec<Expression<'s>>;

#[derive(Debug)]
pub(crate) enum Form<'s> {
    Name(&'s str),
    Number(i32),
    Call(Word<'s>, Vec<Expression<'s>>),
    Field(Inner<'s>, Word<'s>),
    Not(Inner<'s>),
    Negate(Inner<'s>),
    Binary(Operator, Inner<'s>, Inner<'s>),
    Choice(Inner<'s>, Inner<'s>, Inner<'s>),
    Moves { kind: MoveKind, from: Option<Inner<'s>>, to: Option<Inner<'s>> },
    Let(Word<'s>, Inner<'s>),
    Some(Block<'s>),
    All(Inner<'s>, Block<'s>),
    Count(Block<'s>),
    Gather(Inner<'s>, Block<'s>),
    Most(Inner<'s>, Block<'s>),
    WhatIf(Edit, Option<Inner<'s>>, Block<'s>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Or,
    And,
    In,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Range,
    Union,
    Intersect,
    Plus,
    Minus,
    Times,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum MoveKind {
    Moves,
    Checks,
    Captures,
}

/// How a block's position is made from the one around it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Edit {
    After,
    Pass,
    Without,
    At,
}
