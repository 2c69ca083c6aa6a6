//! A plain evaluator that walks the checked rules, to hold the compiled machine to.
//!
//! It shares with the machine only the value of each primitive. Loops, bindings, what-if positions,
//! definitions and instances are worked out afresh, with no registers and no shortcuts.

mod tests;

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use shakmaty::{Bitboard, Color};

use super::{Matcher, Scene};
use crate::board::{Board, Move};
use crate::lang::code::{Code, Sequel};
use crate::lang::rules::{Argument, Condition, CostId, PatternId, Rule, Rulebook, Term};
use crate::lang::syntax::{Edit, MoveKind};
use crate::tree::Cost;

type Bindings = Vec<u64>;
type Instances = BTreeSet<Vec<u64>>;

/// A position, and the instances that have been found in it.
struct Place {
    scene: Scene,
    instances: RefCell<HashMap<PatternId, Instances>>,
}

/// A place as one side sees it.
#[derive(Clone)]
struct View(Rc<Place>, Color);

impl View {
    fn new(scene: Scene, side: Color) -> Self {
        Self(Rc::new(Place { scene, instances: RefCell::default() }), side)
    }

    fn board(&self) -> &Board {
        &self.0.scene.board
    }
}

struct Reference<'p> {
    book: &'p Rulebook,
    /// Pointed at the same node and line, and asked only for primitives.
    primitives: RefCell<&'p mut Matcher>,
    /// The positions that `at` names, from -1.
    line: Vec<Option<Scene>>,
}

impl Reference<'_> {
    fn primitive(&self, view: &View, code: Code, operands: &[u64]) -> u64 {
        let operand = |index: usize| operands.get(index).copied().unwrap_or(0);
        if code == Code::Mates {
            let legal = view.board().adopt(Move::from_bits(operand(0)));
            return legal.is_some_and(|legal| view.board().play_unchecked(legal).is_checkmate()).into();
        }
        if code == Code::Profit {
            return i64::from(view.board().profit(Move::from_bits(operand(0)))) as u64;
        }
        let mut matcher = self.primitives.borrow_mut();
        (matcher.frames[0].scene, matcher.side) = (view.0.scene.clone(), view.1);
        matcher.frames[0].mobility.forget();
        matcher.evaluate(code, operand(0), operand(1), operand(2))
    }

    fn value(&self, view: &View, bound: &Bindings, term: &Term) -> u64 {
        let value = |term| self.value(view, bound, term);
        match term {
            Term::Constant(constant) => *constant,
            Term::Variable(variable) => bound[variable.index()],
            Term::Apply(code, terms) => {
                self.primitive(view, *code, &terms.iter().map(value).collect::<Vec<_>>())
            }
            Term::Define(id, terms) => {
                let define = &self.book.defines[id.index()];
                let mut arguments: Bindings = terms.iter().map(value).collect();
                arguments.resize(define.variable_count, 0);
                self.value(view, &arguments, &define.value)
            }
            Term::Choice(terms) => value(&terms[if value(&terms[0]) == 0 { 2 } else { 1 }]),
            Term::Not(term) => (value(term) == 0).into(),
            Term::Or(terms) => terms.iter().any(|term| value(term) != 0).into(),
            Term::Exists(conditions) => (!self.ways(view, bound, conditions).is_empty()).into(),
            Term::Fold(code, term, conditions) => {
                let values =
                    self.ways(view, bound, conditions).into_iter().map(|way| self.value(view, &way, term));
                values.fold(0, |total, next| self.primitive(view, *code, &[total, next]))
            }
        }
    }

    fn ways(&self, view: &View, bound: &Bindings, conditions: &[Condition]) -> Vec<Bindings> {
        conditions.iter().fold(vec![bound.clone()], |ways, condition| {
            ways.iter().flat_map(|way| self.meet(view, way, condition)).collect()
        })
    }

    fn meet(&self, view: &View, bound: &Bindings, condition: &Condition) -> Vec<Bindings> {
        let value = |term| self.value(view, bound, term);
        let (variable, choices): (_, Vec<u64>) = match condition {
            Condition::Holds(term) => return Vec::from_iter((value(term) != 0).then(|| bound.clone())),
            Condition::Let(variable, term) => (variable, vec![value(term)]),
            Condition::EachSquare(variable, set) => {
                (variable, Bitboard(value(set)).into_iter().map(|square| Bitboard::from(square).0).collect())
            }
            Condition::EachNumber(variable, low, high) => {
                (variable, (value(low) as i64..=value(high) as i64).map(|number| number as u64).collect())
            }
            Condition::EachMove(variable, kind, from, to) => {
                (variable, moves(view.board(), *kind, Bitboard(value(from)), Bitboard(value(to))))
            }
            Condition::Instance(pattern, arguments) => {
                let rows = self.instances(view, *pattern);
                return rows
                    .iter()
                    .filter_map(|row| self.unify(view, bound.clone(), arguments, row))
                    .collect();
            }
            Condition::WhatIf(edit, operand, inner) => {
                let edited = self.edited(&view.0.scene, *edit, value(operand));
                return edited.map_or(Vec::new(), |scene| self.ways(&View::new(scene, view.1), bound, inner));
            }
        };
        let with = |choice| {
            let mut way = bound.clone();
            way[variable.index()] = choice;
            way
        };
        choices.into_iter().map(with).collect()
    }

    fn unify(
        &self,
        view: &View,
        mut bound: Bindings,
        arguments: &[Argument],
        row: &[u64],
    ) -> Option<Bindings> {
        for (argument, &value) in arguments.iter().zip(row) {
            match argument {
                Argument::Bind(variable) => bound[variable.index()] = value,
                Argument::Equal(term) if self.value(view, &bound, term) != value => return None,
                _ => {}
            }
        }
        Some(bound)
    }

    fn edited(&self, scene: &Scene, edit: Edit, operand: u64) -> Option<Scene> {
        match edit {
            Edit::After => Some(scene.after(scene.board.adopt(Move::from_bits(operand))?)),
            Edit::Pass => scene.pass(),
            Edit::Without => Some(Scene { board: scene.board.without(Bitboard(operand))?, ..*scene }),
            Edit::At => self.line.get(operand.wrapping_add(1) as usize)?.clone(),
        }
    }

    /// A pattern is always matched for the side to move. Those in a cycle grow together until none does.
    fn instances(&self, view: &View, id: PatternId) -> Instances {
        let (known, view) = (&view.0.instances, &View(Rc::clone(&view.0), view.board().turn()));
        if !known.borrow().contains_key(&id) {
            let cycle = &self.book.pattern(id).cycle;
            let members = if cycle.is_empty() { vec![id] } else { cycle.clone() };
            known.borrow_mut().extend(members.iter().map(|&member| (member, Instances::new())));
            let grow = |grown: bool, member: &PatternId| {
                let rules = self.book.pattern(*member).rules.iter().map(|&rule| self.book.rule(rule));
                let rows: Instances =
                    rules.flat_map(|rule| self.matches(view, rule, 0)).map(|(row, _)| row).collect();
                known.borrow_mut().insert(*member, rows.clone()) != Some(rows) || grown
            };
            while members.iter().fold(false, grow) && !cycle.is_empty() {}
        }
        known.borrow()[&id].clone()
    }

    /// The results and the cost of each way to meet a rule's conditions. A toll's move is `given`.
    fn matches(&self, view: &View, rule: &Rule, given: u64) -> Vec<(Vec<u64>, Cost)> {
        let amount = |id: CostId| i64::from(self.book.prices[id.index()].amount);
        let found = |way: Bindings| {
            let value = |term| self.value(view, &way, term);
            let due = rule
                .charges
                .iter()
                .filter(|charge| charge.condition.as_ref().is_none_or(|test| value(test) != 0));
            let charges = due.map(|charge| amount(charge.cost).wrapping_mul(value(&charge.times) as i64));
            let cost = charges.fold(rule.cost.map_or(0, amount), i64::wrapping_add);
            let as_move = |term| Move::from_bits(value(term));
            let sequel = |next| view.0.scene.board.sequel(as_move(&rule.results[0]), as_move(next)).bits();
            let outermost = rule.follow_ups.iter().filter(|it| it.depth == 0 && rule.pattern.is_none());
            let follow_ups = outermost.filter_map(|branch| match &branch.sequel {
                Sequel::Move(next) => Some(sequel(next)),
                _ => None,
            });
            (rule.results.iter().map(value).chain(follow_ups).collect(), Cost::clamped(cost))
        };
        self.ways(view, &vec![given; rule.variable_count], &rule.conditions).into_iter().map(found).collect()
    }
}

fn moves(board: &Board, kind: MoveKind, from: Bitboard, to: Bitboard) -> Vec<u64> {
    let is_of_kind = |play: Move| match kind {
        MoveKind::Moves => true,
        MoveKind::Checks => board.play_unchecked(play).in_check(),
        MoveKind::Captures => play.victim().is_some(),
    };
    let wanted = |play: &Move| from.contains(play.from()) && to.contains(play.to()) && is_of_kind(*play);
    board.legal_moves().into_iter().filter(wanted).map(Move::bits).collect()
}
