//! The matches at a node with all their bindings, for explanations and tools.

use shakmaty::Bitboard;

use super::evaluate::role;
use super::{Compiled, Instance, Matcher, Value};
use crate::board::{Board, Move};
use crate::lang::primitives::Type;
use crate::lang::rules::{CostId, GroupId, PatternId, RuleId};

/// How many levels of supporting instances are kept, since a recursive pattern's can fan out.
const MAX_SUPPORT_DEPTH: usize = 5;

#[derive(Clone, Debug)]
pub(crate) struct Match {
    pub(crate) rule: RuleId,
    /// Each cost that it was charged, and how many times.
    pub(crate) charges: Vec<(CostId, i64)>,
    words: Vec<u64>,
    /// Each an index into that pattern's instances.
    supports: Vec<(PatternId, usize)>,
}

/// Everything that has matched in the node's own position.
#[derive(Clone, Debug, Default)]
pub(crate) struct Record {
    /// Of patterns, in the order of discovery.
    instances: Vec<(PatternId, Match)>,
    /// One for each of the matcher's proposals.
    pub(crate) proposals: Vec<Match>,
    /// Of tolls and themes.
    pub(crate) others: Vec<Match>,
    pub(super) charges: Vec<(CostId, i64)>,
    /// Leaves out the charges and the tolls, which only the interpreter reports.
    pub(super) is_brief: bool,
}

impl Record {
    pub(super) fn clear(&mut self) {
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
        self.record = Some(Record { is_brief: true, ..Record::default() });
    }

    pub(super) fn note_match(&mut self, patterns: &Compiled, id: RuleId, is_new: bool) {
        let (Some(record), registers) = (&mut self.record, &self.registers) else { return };
        let (rule, routine) = (patterns.book.rule(id), &patterns.program.routines[id.index()]);
        let charges = if rule.pattern.is_some() { Vec::new() } else { std::mem::take(&mut record.charges) };
        if !is_new {
            return;
        }
        let words = routine.variables.iter().map(|&variable| registers[variable]).collect();
        let supports =
            routine.supports.iter().map(|&(pattern, cursor)| (pattern, registers[cursor] as usize - 1));
        let found = Match { rule: id, charges, words, supports: supports.collect() };
        match rule.pattern {
            Some(pattern) => record.instances.push((pattern, found)),
            None if rule.free || rule.cost.is_some() => record.proposals.push(found),
            None => record.others.push(found),
        }
    }

    /// A recorded match, with the instances that it rests on.
    pub(crate) fn instance(&self, found: &Match) -> Instance {
        self.instance_to_depth(found, MAX_SUPPORT_DEPTH)
    }

    fn instance_to_depth(&self, found: &Match, depth: usize) -> Instance {
        let (board, rule) = (&self.frames[0].scene.board, self.patterns.book.rule(found.rule));
        let values = rule.named.iter().zip(&found.words).map(|(&(_, of, _), &word)| typed(board, of, word));
        let supports = found.supports.iter().filter(|_| depth > 0).filter_map(|&(pattern, index)| {
            let (_, support) =
                self.record.as_ref()?.instances.iter().filter(|(of, _)| *of == pattern).nth(index)?;
            Some(self.instance_to_depth(support, depth - 1))
        });
        Instance { rule: found.rule, values: values.collect(), supports: supports.collect() }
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
