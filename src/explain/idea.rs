//! The rules suggest what to say of a move, and their facts and experiments decide.

use std::cmp::Reverse;

use shakmaty::{Bitboard, Position as _};

use super::cover;
use super::experiments::Failure;
use super::explainer::Explainer;
use super::fact::{Fact, Relation};
use super::line::Line;
use super::statement::{Statement, StatementKind};
use super::template::{Phrase, Setting};
use super::words::Words;
use crate::board::Move;
use crate::lang::code::ReplyClass;
use crate::lang::evidence::{self, Asked, Experiment};
use crate::lang::rules::{REMARK, Rulebook};
use crate::lang::saying::Label;
use crate::matcher::{FollowUp, Instance, Question, Record, Value};
use crate::plan::Reason;
use crate::tree::Goal;

/// How much an idea has to do with why a move works. docs/language.md gives the scale.
pub(super) type Weight = i64;

/// From here up, an idea is a motif. Below, it only says what a move plainly does.
pub(super) const MOTIF: Weight = 20;
/// Up to here, it is left out of a short account.
const PLAIN: Weight = 17;
/// From here up, the idea of a first move is worth a lesson, and needs no threat beside it.
pub(super) const INSTRUCTIVE: Weight = 39;
/// From here up, it is the blow that wins, and is worth naming even in a threat or a side line.
pub(super) const BLOW: Weight = 44;
/// From the first of these up, a purpose is worth telling beside a small gain. From the second, it is about material.
pub(super) const STRONG_PURPOSE: Weight = 38;
pub(super) const URGENT: Weight = 49;
/// The weight of a plan's own words, and of its `say minor` line.
const PLAN: Weight = 50;
const MINOR_PLAN: Weight = 1;
/// The most matches that are kept for one move.
const MOST_MATCHES: usize = 100;

/// A rule that has passed its tests, with its words.
#[derive(Clone, Debug)]
pub(super) struct Idea {
    pub(super) name: String,
    pub(super) weight: Weight,
    pub(super) label: Label,
    pub(super) phrase: Phrase,
    pub(super) facts: Vec<Fact>,
    pub(super) instance: Instance,
    pub(super) line: Line,
    pub(super) ply: usize,
}

impl Idea {
    /// A statement of it in these words.
    pub(super) fn stated(&self, kind: StatementKind, words: Words, line: &Line) -> Statement {
        let statement = Statement::new(kind, words, line, self.line.board_at(self.ply).turn());
        let is_filler = (1..=PLAIN).contains(&self.weight);
        Statement { idea: Some(self.name.clone()), facts: self.facts.clone(), is_filler, ..statement }
    }

    /// A statement of it in its own words, with this for the move.
    pub(super) fn statement(&self, subject: &str) -> Statement {
        self.stated(StatementKind::Idea, self.phrase.of(subject), &self.line.first(self.ply + 1))
    }

    /// What its rule says under another label.
    pub(super) fn also(&self, book: &Rulebook, label: Label) -> Option<Words> {
        Some(
            Setting { book, line: &self.line, ply: self.ply, cover: None }
                .say(&self.instance, label)?
                .of("It"),
        )
    }

    /// Its own move, and the later ones of that side that its words quote, in SAN.
    pub(super) fn steps(&self) -> Vec<String> {
        let is_quoted = |&ply: &usize| {
            ply == self.ply || self.phrase.words.links.iter().any(|it| it.line.len() == ply + 1)
        };
        (self.ply..self.line.len()).step_by(2).filter(is_quoted).map(|ply| self.line.san(ply).text).collect()
    }

    /// Whether one of its facts is an attack on what this move would take.
    pub(super) fn names(&self, capture: Move) -> bool {
        self.facts.iter().any(|fact| matches!(fact.relation, Relation::Attacks([_, to]) if to == capture.to() && capture.gain() > 0))
    }

    /// Whether its words quote the last move of a line.
    pub(super) fn quotes(&self, line: &Line) -> bool {
        let last = line.uci(line.len()).pop();
        self.phrase.words.links.iter().any(|link| link.line.last() == last.as_ref())
    }
}

/// A match that has not been tested.
#[derive(Clone)]
pub(super) struct Suggestion {
    pub(super) instance: Instance,
    pub(super) weight: Weight,
    pub(super) label: Label,
}

/// One of our moves in a line, and what is known about it.
#[derive(Clone, Copy)]
pub(super) struct Subject<'a> {
    pub(super) line: &'a Line,
    pub(super) ply: usize,
    /// The ply of our first move.
    pub(super) from: usize,
    /// What we would play after a pass, where that has been asked.
    pub(super) threat: Move,
}

impl<'a> Subject<'a> {
    pub(super) fn first(line: &'a Line, ply: usize) -> Self {
        Self { line, ply, from: ply, threat: Move::NONE }
    }

    /// What the rest of the line is after.
    pub(super) fn question(&self) -> Question {
        let (board, end) = (self.line.board_at(self.ply), self.line.board());
        let held = if end.turn() == board.turn() { end.balance(end.turn()) } else { end.in_hand() };
        let goal = match end.is_checkmate() && end.turn() != board.turn() {
            true => Goal::Mate,
            false => Goal::Material(held.max(board.balance(board.turn()) + 1)),
        };
        Question { goal, ply: self.ply - self.from, threat: self.threat, ..Question::open(board) }
    }
}

impl Explainer<'_, '_> {
    /// The ideas and remarks that match a move and have words under a label, the heaviest first.
    pub(super) fn suggestions(&mut self, subject: Subject<'_>, label: Label) -> Vec<Suggestion> {
        let (patterns, matcher) = (self.planner.patterns.0.clone(), &mut self.planner.matcher);
        let (book, Subject { line, ply, .. }) = (&patterns.book, subject);
        let callers_record = matcher.record.replace(Record::capped(MOST_MATCHES));
        let before = ply.checked_sub(1).map(|ply| line.board_at(ply).clone());
        matcher.visit_line(before, line.scene_at(ply), &line.moves_from(ply));
        matcher.visit(line.scene_at(ply), subject.question());
        matcher
            .propose(&patterns, patterns.ideas.iter().copied().filter(|&rule| book.rule(rule).says(label)));
        let remarks =
            book.find_pattern(REMARK).map(|pattern| matcher.instances_of(pattern)).unwrap_or_default();
        let ideas =
            matcher.record.iter().flat_map(|record| &record.others).map(|found| matcher.instance(found));
        let suggestion = |instance: Instance| {
            let rule = book.rule(instance.rule);
            let weight = match instance.arguments(book) {
                [Value::Number(weight)] => *weight,
                _ => rule.weight.into(),
            };
            let labels = [Some(label), (label == Label::Idea).then_some(Label::Minor)];
            Some(Suggestion {
                label: labels.into_iter().flatten().find(|&it| rule.says(it))?,
                instance,
                weight,
            })
        };
        let mut suggestions: Vec<_> = remarks.into_iter().chain(ideas).filter_map(suggestion).collect();
        matcher.record = callers_record;
        suggestions.sort_by_key(|it| Reverse(it.weight));
        suggestions
    }

    /// The first of some suggestions that passes its tests.
    pub(super) fn first_sound(
        &mut self,
        subject: Subject<'_>,
        suggestions: impl IntoIterator<Item = Suggestion>,
    ) -> Option<Idea> {
        let (patterns, mut found) = (self.planner.patterns.0.clone(), None::<Idea>);
        for suggestion in suggestions {
            let name = &patterns.book.rule(suggestion.instance.rule).name;
            let verdict = match &found {
                Some(idea) if idea.name == *name => continue,
                Some(idea) => format!("is dropped: {} comes before it", idea.name),
                None => match self.tested(subject, suggestion) {
                    Ok(idea) => {
                        found = Some(idea);
                        "holds".to_owned()
                    }
                    Err(failure) => format!("is dropped: {failure}"),
                },
            };
            self.note(|| format!("After {}, {name} {verdict}.", path(subject.line, subject.ply + 1)));
        }
        found
    }

    /// The words for the blow that a move is, if it is one, starting with the verb.
    pub(super) fn blow(&mut self, line: &Line, ply: usize) -> Option<Words> {
        let subject = Subject::first(line, ply);
        let blows = self.suggestions(subject, Label::Idea).into_iter().filter(|it| it.weight >= BLOW);
        self.first_sound(subject, blows)
            .map(|idea| idea.phrase)
            .filter(|it| it.is_about_move)
            .map(|it| it.words)
    }

    fn tested(
        &mut self,
        Subject { line, ply, .. }: Subject<'_>,
        suggestion: Suggestion,
    ) -> Result<Idea, Failure> {
        let (patterns, Suggestion { instance, weight, label }) =
            (self.planner.patterns.0.clone(), suggestion);
        let (rule, mut cover, mut facts) = (patterns.book.rule(instance.rule), None, Vec::new());
        for (fact, at) in &rule.evidence.facts {
            let at = match instance.values[*at] {
                Value::Number(at) => usize::try_from(at).ok(),
                _ => None,
            };
            facts.extend(at.and_then(|at| shown(line, ply + at, fact, &instance)).ok_or("a fact is false")?);
        }
        for Asked { what, arguments } in &rule.evidence.experiments {
            let about = arguments.first().map(|&index| instance.values[index]);
            self.test(line, ply, *what, about)?;
            if let (Experiment::Traps, Some(Value::Squares(man))) = (what, about) {
                cover = man.first().and_then(|man| cover::of(line, ply + 1, man));
            }
        }
        let words = cover.as_ref().and_then(|cover| cover.words.as_deref());
        let phrase = Setting { book: &patterns.book, line, ply, cover: words }.say(&instance, label);
        let phrase = phrase.ok_or("its words quote a move that cannot be played")?;
        facts.extend(cover.into_iter().flat_map(|cover| cover.facts));
        if facts.is_empty() {
            facts = evident(line, ply, &instance);
        }
        Ok(Idea { name: rule.name.clone(), weight, label, phrase, facts, instance, line: line.clone(), ply })
    }
}

/// The moves up to a ply, for a trace.
pub(super) fn path(line: &Line, plies: usize) -> String {
    let start = (0..plies.min(line.len())).rfind(|&ply| !line.at(ply).is_some()).map_or(0, |pass| pass + 1);
    let moves = line.quote(start..plies.min(line.len())).text;
    if start == 0 { moves } else { format!("a pass and {moves}") }
}

/// The words of the plans for a move that its line bears out, the cheapest plan first.
pub(super) fn borne_out(
    book: &Rulebook,
    Subject { line, ply, .. }: Subject<'_>,
    reasons: &[Reason],
) -> Vec<Suggestion> {
    let (play, reply) = (line.at(ply), line.get(ply + 1).unwrap_or(Move::NONE));
    let is_played =
        |next: &FollowUp| line.moves_from(ply).iter().step_by(2).any(|it| it.goes_like(next.play));
    let suggestion = |Reason { plan, follow_ups, .. }: &Reason| {
        // A plan that names replies stands or falls by those.
        let names_none = follow_ups.iter().all(|next| next.replies == ReplyClass::Other);
        let mut foreseen = follow_ups.iter().filter(|next| names_none || next.names(reply));
        let (label, weight) = book.rule(plan.rule).sayings.iter().find_map(|saying| match saying.label {
            Label::Mating if line.board().is_checkmate() => Some((Label::Mating, PLAN)),
            Label::Taken if reply.victim().is_some() && reply.to() == play.to() => Some((Label::Taken, PLAN)),
            Label::Idea => Some((Label::Idea, PLAN)),
            Label::Minor => Some((Label::Minor, MINOR_PLAN)),
            _ => None,
        })?;
        (follow_ups.is_empty() || foreseen.any(is_played)).then(|| Suggestion {
            instance: plan.clone(),
            weight,
            label,
        })
    };
    reasons.iter().filter_map(suggestion).collect()
}

/// The facts of a `shows` line; none if it is not so. Each square that is said to be attacked needs an attacker.
fn shown(
    line: &Line,
    plies: usize,
    fact: &Asked<evidence::Relation>,
    instance: &Instance,
) -> Option<Vec<Fact>> {
    let sets: Vec<_> = fact.arguments.iter().map(|&index| squares(instance.values[index])).collect();
    let seen = |relation| Fact::seen(line, plies, relation);
    let each = |square| match fact.what {
        evidence::Relation::Attacks => {
            sets[0].into_iter().find_map(|from| seen(Relation::Attacks([from, square])))
        }
        evidence::Relation::Aligned => seen(Relation::Aligned([sets[0].first()?, sets[1].first()?, square])),
        evidence::Relation::Undefended => seen(Relation::Undefended(square)),
        evidence::Relation::Stands => {
            seen(Relation::Stands(line.board_at(plies.min(line.len())).piece_at(square)?, square))
        }
    };
    sets[sets.len() - 1].into_iter().map(each).collect()
}

/// For a rule that shows no facts: what the moved man attacks of the squares that it names, or else of any.
fn evident(line: &Line, ply: usize, instance: &Instance) -> Vec<Fact> {
    let plies = (ply + 1).min(line.len());
    let (board, named) = (line.chess_at(plies).board(), instance.values.iter().map(|&value| squares(value)));
    let (named, mover) =
        (named.fold(Bitboard::EMPTY, |all, set| all | set), line.scene_at(plies).last.landing());
    let Some(from) = mover.first().or((named & board.occupied()).first()) else {
        return Vec::new();
    };
    let hit = board.attacks_from(from);
    let targets = [hit & named, hit & board.occupied(), hit].into_iter().find(|targets| targets.any());
    targets
        .into_iter()
        .flatten()
        .take(2)
        .filter_map(|to| Fact::seen(line, plies, Relation::Attacks([from, to])))
        .collect()
}

fn squares(value: Value) -> Bitboard {
    match value {
        Value::Square(square) => square.into_iter().collect(),
        Value::Man(_, square) => square.into(),
        Value::Squares(set) => set,
        Value::Move(play) => play.landing(),
        _ => Bitboard::EMPTY,
    }
}
