//! The matches at a node with all their bindings, for explanations and tools.

use std::ops::Range;

use shakmaty::Bitboard;

use super::evaluate::role;
use super::{Compiled, Instance, Matcher, Value};
use crate::board::{Board, Move};
use crate::lang::primitives::Type;
use crate::lang::rules::{CostId, GroupId, PatternId, RuleId, Rulebook};

/// How many levels of supporting instances are kept, since a recursive pattern's can fan out.
const MAX_SUPPORT_DEPTH: usize = 7;
/// How many instances a node usually has, and how many proposals.
const USUAL_MATCHES: usize = 24;

#[derive(Clone, Debug)]
pub(crate) struct Match {
    pub(crate) rule: RuleId,
    /// Each cost that it was charged, and how many times.
    pub(crate) charges: Vec<(CostId, i64)>,
    /// Where its variables and its supports are in the record.
    words: Range<u32>,
    supports: Range<u32>,
}

/// Everything that has matched in the node's own position.
#[derive(Clone, Debug, Default)]
pub(crate) struct Record {
    /// Of patterns, in the order of discovery.
    instances: Vec<(PatternId, Match)>,
    /// One for each of the matcher's proposals.
    pub(crate) proposals: Vec<Match>,
    /// Of tolls, themes and ideas.
    pub(crate) others: Vec<Match>,
    words: Vec<u64>,
    /// Each an index into that pattern's instances.
    supports: Vec<(PatternId, u32)>,
    pub(super) charges: Vec<(CostId, i64)>,
    /// Where those of the running rule start. The ones before belong to the rules that asked for it.
    pub(super) own_charges: usize,
    /// Leaves out the charges and the tolls, which only the interpreter reports.
    pub(super) is_brief: bool,
    /// The most `others` that are kept.
    most_others: Option<usize>,
}

impl Record {
    /// One that keeps only the first `most` of the `others`.
    pub(crate) fn capped(most: usize) -> Self {
        Self { most_others: Some(most), ..Self::default() }
    }

    fn nth(&self, pattern: PatternId, index: usize) -> Option<&Match> {
        self.instances.iter().filter(|(of, _)| *of == pattern).nth(index).map(|(_, found)| found)
    }

    /// A match in the position of `board`, with the instances that it rests on.
    pub(crate) fn instance(&self, book: &Rulebook, board: &Board, found: &Match) -> Instance {
        self.instance_to_depth(book, board, found, MAX_SUPPORT_DEPTH)
    }

    fn instance_to_depth(&self, book: &Rulebook, board: &Board, found: &Match, depth: usize) -> Instance {
        let within = |range: &Range<u32>| range.start as usize..range.end as usize;
        let variables = book.rule(found.rule).named.iter().zip(&self.words[within(&found.words)]);
        let values = variables.map(|(&(_, of, _), &word)| typed(board, of, word));
        let supports = self.supports[within(&found.supports)].iter().filter(|_| depth > 0).filter_map(
            |&(pattern, index)| {
                Some(self.instance_to_depth(book, board, self.nth(pattern, index as usize)?, depth - 1))
            },
        );
        Instance { rule: found.rule, values: values.collect(), supports: supports.collect() }
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&self.instances[..])
            + size_of_val(&self.proposals[..])
            + size_of_val(&self.words[..])
            + size_of_val(&self.supports[..])
    }

    pub(super) fn clear(&mut self) {
        self.words.clear();
        self.supports.clear();
        self.instances.clear();
        self.proposals.clear();
        self.others.clear();
    }
}

pub(super) fn typed(board: &Board, of: Type, word: u64) -> Value {
    let square = Bitboard(word).first();
    match of {
        Type::Truth => Value::Truth(word != 0),
        Type::Number | Type::Unknown => Value::Number(word as i64),
        Type::Man if let Some((piece, on)) = square.and_then(|on| board.piece_at(on)).zip(square) => {
            Value::Man(piece, on)
        }
        Type::Square | Type::Man => Value::Square(square),
        Type::Squares => Value::Squares(Bitboard(word)),
        Type::Move => Value::Move(Move::from_bits(word)),
        Type::Role => Value::Role(role(word)),
        Type::Group => Value::Group(GroupId(word as u16)),
    }
}

impl Matcher {
    /// Starts or stops keeping a [`Record`], from the next visit.
    pub(crate) fn keep_record(&mut self, keep: bool) {
        self.record = keep.then(Record::default);
    }

    /// Starts keeping a [`Record`] of instances and proposals alone, which is quicker.
    pub(crate) fn keep_brief_record(&mut self) {
        let (instances, proposals) = (Vec::with_capacity(USUAL_MATCHES), Vec::with_capacity(USUAL_MATCHES));
        let (words, supports) = (Vec::with_capacity(8 * USUAL_MATCHES), Vec::with_capacity(USUAL_MATCHES));
        self.record =
            Some(Record { instances, proposals, words, supports, is_brief: true, ..Record::default() });
    }

    pub(super) fn note_match(&mut self, patterns: &Compiled, id: RuleId, is_new: bool) {
        let (Some(record), registers) = (&mut self.record, &self.registers) else { return };
        let (rule, routine) = (patterns.book.rule(id), &patterns.program.routines[id.index()]);
        let mut charges = record.charges.split_off(record.own_charges);
        if !is_new || rule.pattern.is_none() && record.most_others == Some(record.others.len()) {
            return;
        }
        if let Some((subgoal, cursor)) = routine.achieves.filter(|_| !record.is_brief) {
            charges.extend(
                record.nth(subgoal, registers[cursor] as usize - 1).iter().flat_map(|it| &it.charges),
            );
        }
        let starts = (record.words.len() as u32, record.supports.len() as u32);
        record.words.extend(routine.variables.iter().map(|&variable| registers[variable]));
        record.supports.extend(
            routine.supports.iter().map(|&(pattern, cursor)| (pattern, registers[cursor] as u32 - 1)),
        );
        let (words, supports) = (starts.0..record.words.len() as u32, starts.1..record.supports.len() as u32);
        let found = Match { rule: id, charges, words, supports };
        match rule.pattern {
            Some(pattern) => record.instances.push((pattern, found)),
            None if rule.free || rule.cost.is_some() => record.proposals.push(found),
            None => record.others.push(found),
        }
    }

    /// A recorded match, with the instances that it rests on.
    pub(crate) fn instance(&self, found: &Match) -> Instance {
        let record = self.record.as_ref().expect("a match comes from the record");
        record.instance(&self.patterns.book, &self.frames[0].scene.board, found)
    }

    /// Matches one pattern, and gives its recorded instances.
    pub(crate) fn instances_of(&mut self, pattern: PatternId) -> Vec<Instance> {
        self.rows(pattern);
        let recorded = self.record.iter().flat_map(|record| &record.instances);
        recorded.filter(|(of, _)| *of == pattern).map(|(_, found)| self.instance(found)).collect()
    }

    /// Matches every pattern of the active groups, and gives the recorded instances.
    pub(crate) fn all_instances(&mut self) -> Vec<Instance> {
        for pattern in 0..self.patterns.book.patterns.len() {
            self.rows(PatternId::new(pattern));
        }
        let recorded = self.record.iter().flat_map(|record| &record.instances);
        recorded.map(|(_, found)| self.instance(found)).collect()
    }
}
