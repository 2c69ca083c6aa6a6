//! What compiles but cannot be meant: rules that never match, groups that nothing activates, faulty examples.
//!
//! A rule is said never to match only where that is certain.

use std::collections::HashMap;

use shakmaty::Role;

use super::examples::situation;
use super::listing::patterns_used;
use crate::lang::code::Code;
use crate::lang::diagnostic::Diagnostic;
use crate::lang::rules::{BOOTSTRAP, Condition, GroupId, REMARK, Rule, Rulebook, SURVEYOR, Term, Variable};
use crate::lang::syntax::Kind;
use crate::matcher::{Patterns, PatternsBuilder};

/// As much of the rulebook as could be made, with every error and warning.
pub(crate) fn check(builder: &PatternsBuilder) -> (Rulebook, Vec<Diagnostic>) {
    let (book, mut diagnostics) = builder.check(true);
    if diagnostics.iter().all(|found| found.is_warning) {
        diagnostics.extend(never_matching(&book));
        diagnostics.extend(never_activated(&book));
        diagnostics.extend(Patterns::compile(builder.sources.clone(), book.clone()).err());
    } else {
        // A variable may only look unused because the statement that uses it is at fault.
        diagnostics.retain(|found| !found.is_warning);
    }
    for rule in &book.rules {
        diagnostics.extend(rule.examples.iter().filter_map(|example| situation(rule, example).err()));
    }
    (book, diagnostics)
}

fn never_activated(book: &Rulebook) -> impl Iterator<Item = Diagnostic> {
    let unnamed = book
        .groups
        .iter()
        .enumerate()
        .filter(|&(index, group)| !group.is_named && index != BOOTSTRAP.index());
    unnamed.filter_map(|(index, group)| {
        let rules = || book.rules.iter().filter(move |rule| rule.group == GroupId::new(index));
        // Patterns may serve the ideas, themes, defences and free plans beside them, which need no survey.
        let only_patterns = rules().all(|rule| rule.kind == Kind::Pattern && rule.name != REMARK);
        // A pattern that only themes use, or nothing does, is there for `find`.
        let is_needed = |rule: &Rule| {
            let mut users =
                book.rules.iter().filter(|user| user.group != rule.group && !user.kind.has_line());
            rule.name == SURVEYOR
                || rule.pattern.is_some_and(|id| users.any(|user| patterns_used(book, user).contains(&id)))
        };
        let first = rules().find(|rule| only_patterns && is_needed(rule) || rule.waits_for_survey())?;
        let name = &group.name;
        let message = format!("nothing activates the group `{name}`, so `solve` never uses `{}`", first.name);
        Some(Diagnostic::warning(first.span, message).help(format!(
            "in `group bootstrap`, add `extend pattern Surveyor(group: Group) {{ let group = {name} }}`"
        )))
    })
}

fn never_matching(book: &Rulebook) -> Vec<Diagnostic> {
    // A pattern can match once one of its rules can, given those that are known to.
    let mut can_match = vec![false; book.patterns.len()];
    loop {
        let is_new = |rule: &&Rule| rule.pattern.is_some_and(|pattern| !can_match[pattern.index()]);
        let possible =
            book.rules.iter().filter(is_new).filter(|rule| impossibility(rule, &can_match).is_none());
        let found: Vec<_> = possible.filter_map(|rule| rule.pattern).collect();
        if found.is_empty() {
            break;
        }
        found.iter().for_each(|pattern| can_match[pattern.index()] = true);
    }
    let warning = |rule: &Rule| {
        // The declaration of a subgoal has no condition that was written.
        let index = impossibility(rule, &can_match).filter(|&index| index < rule.condition_spans.len())?;
        let cause = match &rule.conditions[index] {
            Condition::Instance(id, _) => {
                format!("no rule can give `{}` a first instance", book.pattern(*id).name)
            }
            _ => "this condition cannot hold, alone or with those before it".to_owned(),
        };
        let message = format!("`{}` can never match", rule.name);
        Some(Diagnostic::warning(rule.condition_spans[index], message).note(cause))
    };
    book.rules.iter().filter_map(warning).collect()
}

/// The first condition that cannot be met after those before it.
fn impossibility(rule: &Rule, can_match: &[bool]) -> Option<usize> {
    let mut facts = Facts::default();
    rule.conditions.iter().position(|condition| match condition {
        Condition::Instance(pattern, _) => !can_match[pattern.index()],
        Condition::EachSquare(variable, set) => !facts.narrow(*variable, facts.contents(set).0),
        Condition::EachMove(_, _, from, to) => {
            facts.contents(from).0 == Contents::NONE || facts.contents(to).0 == Contents::NONE
        }
        Condition::EachNumber(_, Term::Constant(low), Term::Constant(high)) => low > high,
        Condition::Holds(term) => !facts.assume(term),
        _ => false,
    })
}

/// What may stand on some squares: a bit for each role of ours, one for each of theirs, and one for nothing.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Contents(u16);

impl Contents {
    const NONE: Self = Self(0);
    const EMPTY: Self = Self(1);
    const OURS: Self = Self(0b111_1110);
    const THEIRS: Self = Self(Self::OURS.0 << 6);
    const ANY: Self = Self(Self::EMPTY.0 | Self::OURS.0 | Self::THEIRS.0);

    fn role(role: Role) -> Self {
        Self(0b100_0001 << role as u16)
    }

    fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

/// What the conditions so far have established.
#[derive(Default)]
struct Facts<'r> {
    squares: HashMap<Variable, Contents>,
    truths: Vec<&'r Term>,
}

impl<'r> Facts<'r> {
    /// False if nothing is left that could stand on the variable's square.
    fn narrow(&mut self, variable: Variable, to: Contents) -> bool {
        let known = self.squares.entry(variable).or_insert(Contents::ANY);
        known.0 &= to.0;
        *known != Contents::NONE
    }

    /// False if the term cannot be true.
    fn assume(&mut self, term: &'r Term) -> bool {
        let denies = |one: &Term, other: &Term| matches!(one, Term::Not(inner) if **inner == *other);
        if self.truths.iter().any(|known| denies(known, term) || denies(term, known)) {
            return false;
        }
        self.truths.push(term);
        match term {
            Term::Constant(truth) => *truth != 0,
            Term::Apply(Code::Any, set) => self.contents(&set[0]).0 != Contents::NONE,
            Term::Apply(Code::Meets, pair) if let [Term::Variable(man), set] = &pair[..] => {
                self.narrow(*man, self.contents(set).0)
            }
            Term::Apply(Code::Equal, pair)
                if let [Term::Apply(Code::RoleAt, square), Term::Constant(role)] = &pair[..]
                    && let [Term::Variable(man)] = square[..]
                    && let Some(role) = Role::ALL.into_iter().find(|known| *known as u64 == *role) =>
            {
                self.narrow(man, Contents::role(role))
            }
            _ => true,
        }
    }

    /// What may stand on a set's squares, and whether the set has every square on which that stands.
    fn contents(&self, set: &Term) -> (Contents, bool) {
        let (code, operands) = match set {
            Term::Constant(0) => return (Contents::NONE, true),
            Term::Variable(variable) => {
                return (*self.squares.get(variable).unwrap_or(&Contents::ANY), false);
            }
            Term::Apply(code, operands) => (code, &operands[..]),
            _ => return (Contents::ANY, false),
        };
        let whole = match (code, operands) {
            (Code::Us, _) => Contents::OURS,
            (Code::Them, _) => Contents::THEIRS,
            (Code::Empty, _) => Contents::EMPTY,
            (Code::Occupied, _) => Contents::ANY.without(Contents::EMPTY),
            (Code::Pawns, _) => Contents::role(Role::Pawn),
            (Code::Knights, _) => Contents::role(Role::Knight),
            (Code::Bishops, _) => Contents::role(Role::Bishop),
            (Code::Rooks, _) => Contents::role(Role::Rook),
            (Code::Queens, _) => Contents::role(Role::Queen),
            (Code::Kings, _) => Contents::role(Role::King),
            (Code::OurKing, _) => Contents::role(Role::King).without(Contents::THEIRS),
            (Code::TheirKing, _) => Contents::role(Role::King).without(Contents::OURS),
            (Code::Rank | Code::File, [Term::Constant(number)]) if !(1..=8).contains(number) => {
                Contents::NONE
            }
            (Code::Union | Code::Intersect | Code::Remove, [left, right]) => {
                let ((left, is_left_whole), (right, is_right_whole)) =
                    (self.contents(left), self.contents(right));
                let contents = match code {
                    Code::Union => Contents(left.0 | right.0),
                    Code::Intersect => Contents(left.0 & right.0),
                    _ if is_right_whole => left.without(right),
                    _ => left,
                };
                return (contents, is_left_whole && is_right_whole);
            }
            _ => return (Contents::ANY, false),
        };
        (whole, true)
    }
}
