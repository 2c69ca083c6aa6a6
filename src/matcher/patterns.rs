//! A compiled set of pattern files: all that the reasoner knows about tactics.

use std::sync::{Arc, LazyLock};

use super::roster::{Listed, Roster};
use crate::lang::check::check;
use crate::lang::code::Program;
use crate::lang::diagnostic::Diagnostic;
use crate::lang::lower::lower;
use crate::lang::primitives::Type;
use crate::lang::rules::{BOOTSTRAP, CostId, PatternId, Rule, RuleId, Rulebook, SURVEYOR, UNBEATABLE};
use crate::lang::syntax::Kind;
use crate::lang::{PatternError, Source, Span};

/// Each file's name and text, from the build script.
const BUILT_IN: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/built_in.rs"));
/// Their rulebook, which it has checked.
const BUILT_IN_BOOK: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/rulebook"));

/// A compiled set of pattern files. Cloning it is cheap, and threads may share it.
///
/// ```
/// let patterns = wherefore::Patterns::builder()
///     .file("mine.pat", "group Material\nplan PawnBreak cost 40 { push in moves from pawns, play push }")
///     .without("Fallback")
///     .build()?;
/// # Ok::<(), wherefore::PatternError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Patterns(pub(crate) Arc<Compiled>);

#[derive(Debug)]
pub(crate) struct Compiled {
    pub(crate) sources: Vec<Source>,
    pub(crate) book: Rulebook,
    pub(crate) program: Program,
    pub(crate) surveyor: Option<PatternId>,
    pub(crate) unbeatable: Option<PatternId>,
    /// By [`Roster::index`].
    pub(super) rosters: Vec<Vec<Listed>>,
    /// Heaviest first.
    pub(crate) themes: Vec<RuleId>,
    pub(crate) ideas: Vec<RuleId>,
    #[cfg(target_arch = "x86_64")]
    pub(super) native: Option<super::native::Native>,
}

impl Compiled {
    /// The file and line, as in `mine.pat:12`.
    pub(crate) fn place(&self, span: Span) -> String {
        let source = &self.sources[span.source];
        format!("{}:{}", source.name, source.text[..span.start].matches('\n').count() + 1)
    }
}

impl Patterns {
    /// The files that come with wherefore.
    pub fn built_in() -> Self {
        static COMPILED: LazyLock<Patterns> =
            LazyLock::new(|| Patterns::builder().build().unwrap_or_else(|error| panic!("{error}")));
        COMPILED.clone()
    }

    /// Starts from the built-in files, to add others or switch rules off.
    pub fn builder() -> PatternsBuilder {
        let source = |&(name, text): &(&'static str, &'static str)| Source {
            name: name.into(),
            text: text.into(),
            is_built_in: true,
        };
        PatternsBuilder { sources: BUILT_IN.iter().map(source).collect(), without: Vec::new() }
    }
}

/// Gathers pattern files, to compile them as one set. The default has none, not even the built-in ones.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct PatternsBuilder {
    pub(crate) sources: Vec<Source>,
    without: Vec<String>,
}

impl PatternsBuilder {
    /// Adds a file's text. Errors call it `name`.
    pub fn file(mut self, name: impl Into<String>, text: impl Into<String>) -> Self {
        let (name, mut text) = (name.into().into(), text.into());
        if text.starts_with('\u{feff}') {
            text.remove(0);
        }
        if !text.contains('\n') {
            text = text.replace('\r', "\n");
        }
        // A true copy of a built-in file is that file, and not a second set of its rules.
        // Nor does a file count twice for being named twice.
        let is_same =
            |source: &&mut Source| (source.is_built_in || source.name == name) && source.text == text;
        match self.sources.iter_mut().find(is_same) {
            Some(source) => source.name = name,
            None => self.sources.push(Source { name, text: text.into(), is_built_in: false }),
        }
        self
    }

    /// Switches off a group or a rule.
    pub fn without(mut self, name: impl Into<String>) -> Self {
        self.without.push(name.into());
        self
    }

    /// Compiles the files.
    ///
    /// # Errors
    /// When a file has a fault, or a name to switch off is unknown.
    pub fn build(self) -> Result<Patterns, PatternError> {
        let is_plain = self.without.is_empty()
            && self.sources.len() == BUILT_IN.len()
            && self.sources.iter().all(|source| source.is_built_in);
        let stored = is_plain.then(|| postcard::from_bytes(BUILT_IN_BOOK).ok()).flatten();
        let (book, errors) = stored.map_or_else(|| self.check(false), |book| (book, Vec::new()));
        if !errors.is_empty() {
            return Err(PatternError::new(errors, &self.sources));
        }
        Patterns::compile(self.sources.clone(), book)
            .map_err(|error| PatternError::new(vec![error], &self.sources))
    }

    /// Every stage but the last. The rulebook may be compiled only if no diagnostic is an error.
    pub(crate) fn check(&self, warns: bool) -> (Rulebook, Vec<Diagnostic>) {
        check(&self.sources, &self.without, warns)
    }
}

impl Patterns {
    /// Lowers a rulebook that was checked without error.
    pub(crate) fn compile(sources: Vec<Source>, book: Rulebook) -> Result<Self, Diagnostic> {
        let program = lower(&book)?;
        let of_kind = |kind| book.rules().filter(move |(_, rule)| rule.kind == kind);
        let amount = |cost: CostId| book.prices[cost.index()].amount;
        let discounts =
            |rule: &Rule| rule.charges.iter().map(|charge| amount(charge.cost).min(0)).sum::<i32>();
        let listed = |kind, belongs: &dyn Fn(&Rule) -> bool| {
            let rules = of_kind(kind).filter(|(_, rule)| belongs(rule));
            rules.map(|(rule, _)| Listed { rule, least: None }).collect()
        };
        let roster = |roster| match roster {
            Roster::FreePlans => listed(Kind::Plan, &|rule| rule.free),
            Roster::Plans => {
                let priced =
                    of_kind(Kind::Plan).filter(|(_, rule)| rule.is_playable()).filter_map(|(id, rule)| {
                        Some(Listed { rule: id, least: Some(amount(rule.cost?) + discounts(rule)) })
                    });
                let mut plans: Vec<_> = priced.collect();
                plans.sort_by_key(|plan| plan.least);
                plans
            }
            Roster::Screens => listed(Kind::Toll, &|rule| rule.group == BOOTSTRAP),
            Roster::Tolls => listed(Kind::Toll, &|rule| rule.group != BOOTSTRAP),
            Roster::Defences => listed(Kind::Defence, &|_| true),
            Roster::Pattern(id) => {
                book.pattern(id).rules.iter().map(|&rule| Listed { rule, least: None }).collect()
            }
        };
        let of_patterns = (0..book.patterns.len()).map(|index| Roster::Pattern(PatternId::new(index)));
        let rosters = Roster::FIXED.into_iter().chain(of_patterns).map(roster).collect();
        let [themes, ideas] = [Kind::Theme, Kind::Idea].map(|kind| {
            let mut rules: Vec<_> = of_kind(kind).map(|(id, _)| id).collect();
            rules.sort_by_key(|&id| std::cmp::Reverse(book.rule(id).weight));
            rules
        });
        let compiled = Compiled {
            surveyor: book.find_pattern(SURVEYOR),
            unbeatable: book.asked_pattern(UNBEATABLE, Type::Man),
            rosters,
            themes,
            ideas,
            sources,
            book,
            program,
            #[cfg(target_arch = "x86_64")]
            native: None,
        };
        #[cfg(target_arch = "x86_64")]
        let compiled = Compiled { native: super::native::Native::new(&compiled), ..compiled };
        Ok(Patterns(Arc::new(compiled)))
    }
}
