//! Which rules depend on which, and whether matching them is sure to end.

use petgraph::algo::tarjan_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::EdgeRef;

use super::diagnostic::Diagnostic;
use super::limits::{MAX_CHAIN, MAX_LOOKAHEAD};
use super::rules::{Argument, Condition, DefineId, PatternId, Rule, Rulebook, Term};
use super::syntax::Edit;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dependency {
    Pattern(PatternId),
    Define(DefineId),
}

/// Where in a rule a dependency is used.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Usage {
    /// Under `not`, `count` or the like, where more instances can mean fewer matches.
    enclosed: bool,
    lookahead: usize,
}

/// The dependencies of a rule or definition, and how far its own blocks look ahead.
#[derive(Default)]
pub(crate) struct Uses {
    pub(crate) dependencies: Vec<(Dependency, Usage)>,
    lookahead: usize,
}

impl Uses {
    pub(crate) fn of_rule(rule: &Rule) -> Self {
        let mut uses = Self::default();
        uses.conditions(&rule.conditions, Usage::default());
        for branch in &rule.follow_ups {
            branch.map(|term| uses.term(term, Usage::default()));
        }
        let charges = rule.charges.iter().flat_map(|charge| charge.condition.iter().chain([&charge.times]));
        for term in rule.results.iter().chain(&rule.deferred).chain(charges) {
            uses.term(term, Usage::default());
        }
        uses
    }

    pub(crate) fn of_term(term: &Term) -> Self {
        let mut uses = Self::default();
        uses.term(term, Usage::default());
        uses
    }

    fn term(&mut self, term: &Term, usage: Usage) {
        let usage = Usage { enclosed: true, ..usage };
        let (terms, conditions): (&[Term], &[Condition]) = match term {
            Term::Constant(_) | Term::Variable(_) => return,
            Term::Apply(_, terms) => (terms, &[]),
            Term::Define(id, terms) => {
                self.dependencies.push((Dependency::Define(*id), usage));
                (terms, &[])
            }
            Term::Choice(terms) => (&terms[..], &[]),
            Term::Or(terms) => (&terms[..], &[]),
            Term::Not(term) => (std::slice::from_ref(term), &[]),
            Term::Exists(conditions) => (&[], conditions),
            Term::Fold(_, term, conditions) => (std::slice::from_ref(term), conditions),
        };
        terms.iter().for_each(|term| self.term(term, usage));
        self.conditions(conditions, usage);
    }

    fn conditions(&mut self, conditions: &[Condition], usage: Usage) {
        for condition in conditions {
            match condition {
                Condition::Holds(term) | Condition::Let(_, term) | Condition::EachSquare(_, term) => {
                    self.term(term, usage)
                }
                Condition::EachNumber(_, first, second) | Condition::EachMove(_, _, first, second) => {
                    self.term(first, usage);
                    self.term(second, usage);
                }
                Condition::Instance(id, arguments) => {
                    self.dependencies.push((Dependency::Pattern(*id), usage));
                    for argument in arguments {
                        if let Argument::Equal(term) = argument {
                            self.term(term, usage);
                        }
                    }
                }
                Condition::WhatIf(edit, operand, inner) => {
                    let lookahead = usage.lookahead + usize::from(*edit != Edit::At);
                    self.lookahead = self.lookahead.max(lookahead);
                    self.term(operand, usage);
                    self.conditions(inner, Usage { enclosed: true, lookahead });
                }
            }
        }
    }
}

/// Finds the patterns that feed each other, and refuses cycles and chains that need not end.
pub(super) fn order(book: &mut Rulebook) -> Vec<Diagnostic> {
    // The graph's nodes are the patterns, then the definitions, then the other rules.
    let patterns = book.patterns.len();
    let rules = book.rules.iter().enumerate().map(|(index, rule)| {
        let node = rule.pattern.map_or(patterns + book.defines.len() + index, PatternId::index);
        (node, rule.span, Uses::of_rule(rule))
    });
    let defines = book.defines.iter().enumerate();
    let defines =
        defines.map(|(index, define)| (patterns + index, define.span, Uses::of_term(&define.value)));
    let mut graph = DiGraph::new();
    for _ in 0..patterns + book.defines.len() + book.rules.len() {
        graph.add_node((None, 0));
    }
    for (node, span, uses) in rules.chain(defines) {
        let node = NodeIndex::new(node);
        graph[node] = (Some(span), uses.lookahead.max(graph[node].1));
        for (dependency, usage) in uses.dependencies {
            let used = match dependency {
                Dependency::Pattern(id) => id.index(),
                Dependency::Define(id) => patterns + id.index(),
            };
            graph.add_edge(node, NodeIndex::new(used), (span, usage));
        }
    }

    let mut errors = Vec::new();
    let mut reach = vec![(0, 0); graph.node_count()];
    // Components come with those that they depend on first.
    for component in tarjan_scc(&graph) {
        let (mut chain, mut lookahead) = (0, component.iter().map(|&node| graph[node].1).max().unwrap_or(0));
        let edges = || component.iter().flat_map(|&node| graph.edges(node));
        for edge in edges().filter(|edge| !component.contains(&edge.target())) {
            let (below, further) = reach[edge.target().index()];
            chain = chain.max(below + 1);
            lookahead = lookahead.max(further + edge.weight().1.lookahead);
        }
        let cycle: Vec<_> = edges().filter(|edge| component.contains(&edge.target())).collect();
        let span = graph[component[0]].0;
        if let Some(edge) = cycle.iter().find(|edge| edge.weight().1.enclosed) {
            let message = "this rule depends on itself through `not`, a block or a definition";
            errors.push(Diagnostic::new(edge.weight().0, message).help(
                "a pattern may build on its own instances only in a plain condition, in the same position",
            ));
        } else if lookahead > MAX_LOOKAHEAD {
            let message = format!("this rule looks more than {MAX_LOOKAHEAD} positions ahead");
            errors.push(
                Diagnostic::new(span, message).help("patterns never search: let a plan play the first move"),
            );
        } else if chain > MAX_CHAIN {
            let message = format!("this rule rests on a chain of more than {MAX_CHAIN} others");
            errors.push(Diagnostic::new(span, message).help("write some of them out"));
        } else {
            let members: Vec<_> = component.iter().map(|node| PatternId::new(node.index())).collect();
            for node in &component {
                reach[node.index()] = (chain, lookahead);
                if !cycle.is_empty() {
                    book.patterns[node.index()].cycle.clone_from(&members);
                }
            }
        }
    }
    errors
}
