//! From typed rules to instructions.

use std::collections::HashMap;

use super::code::{Address, Code, Instruction, NO_COLUMN, Program, RESERVED, Register, Routine, TOLLED_MOVE};
use super::diagnostic::Diagnostic;
use super::rules::{Argument, Condition, DefineId, PatternId, Rule, RuleId, Rulebook, Term, Variable};
use super::syntax::{Edit, Kind, MoveKind};

/// The most instructions, or registers, in a program. The room left above it absorbs the last statement.
const MAX_SIZE: usize = 60_000;
/// The most what-if blocks in a program, counting a definition's at each use.
const MAX_FRAMES: usize = 2_000;

/// A place in the code that may not be written yet.
#[derive(Clone, Copy)]
struct Label(usize);

/// A computation whose result is still in a register: the position, the code and the operands.
type Known = (u16, Code, [Register; 3]);

struct Lowering<'b> {
    book: &'b Rulebook,
    program: Program,
    registers: usize,
    constants: HashMap<u64, Register>,
    labels: Vec<usize>,
    jumps: Vec<(usize, Label)>,
    /// Code to put after the routine: at the first label, visit the position and go to the second.
    detours: Vec<(Label, Register, Label)>,
    known: Vec<(Known, Register)>,
    variables: Vec<Register>,
    supports: Vec<(PatternId, Register)>,
    /// The what-if block being lowered; zero outside any.
    frame: u16,
}

pub(crate) fn lower(book: &Rulebook) -> Result<Program, Diagnostic> {
    let mut lowering = Lowering {
        book,
        program: Program { frames: 1, ..Program::default() },
        registers: RESERVED + 2 * book.defines.len(),
        constants: HashMap::new(),
        labels: Vec::new(),
        jumps: Vec::new(),
        detours: Vec::new(),
        known: Vec::new(),
        variables: Vec::new(),
        supports: Vec::new(),
        frame: 0,
    };
    let too_large = |span| {
        Diagnostic::new(span, "the rules up to this one compile to too much code")
            .help("a definition is copied into each use: make a large one a pattern")
    };
    for (index, define) in book.defines.iter().enumerate() {
        let entry = lowering.address();
        if define.parameters.is_empty() {
            let value = lowering.inline(DefineId::new(index), &[], Lowering::value);
            lowering.finish(value);
        }
        lowering.program.shared.push(define.parameters.is_empty().then_some(entry));
        if lowering.is_full() {
            return Err(too_large(define.span));
        }
    }
    for (id, rule) in book.rules() {
        let routine = lowering.rule(id, rule);
        lowering.program.routines.push(routine);
        if lowering.is_full() {
            return Err(too_large(rule.span));
        }
    }
    Ok(lowering.program)
}

impl Lowering<'_> {
    fn is_full(&self) -> bool {
        self.registers.max(self.program.instructions.len()).max(self.labels.len()) > MAX_SIZE
            || self.program.frames > MAX_FRAMES
    }

    fn address(&self) -> Address {
        Address(self.program.instructions.len() as u16)
    }

    fn registers(&mut self, count: usize) -> Register {
        self.registers += count;
        Register((self.registers - count) as u16)
    }

    fn constant(&mut self, value: u64) -> Register {
        if let Some(&register) = self.constants.get(&value) {
            return register;
        }
        let register = self.registers(1);
        self.constants.insert(value, register);
        self.program.constants.push((register, value));
        register
    }

    fn label(&mut self) -> Label {
        self.labels.push(0);
        Label(self.labels.len() - 1)
    }

    fn place(&mut self, label: Label) -> Label {
        self.labels[label.0] = self.program.instructions.len();
        label
    }

    fn push(&mut self, code: Code, out: Register, [a, b]: [Register; 2], c: u16) {
        self.program.instructions.push(Instruction {
            code,
            column: NO_COLUMN,
            out,
            a,
            b,
            c,
            jump: Address(0),
        });
    }

    /// Pushes an instruction that may go to `target`, and gives the label of that instruction.
    fn push_jump(
        &mut self,
        code: Code,
        out: Register,
        operands: [Register; 2],
        c: u16,
        target: Label,
    ) -> Label {
        let here = self.label();
        self.place(here);
        self.jumps.push((self.program.instructions.len(), target));
        self.push(code, out, operands, c);
        here
    }

    fn jump(&mut self, target: Label) {
        self.push_jump(Code::Jump, Register(0), [Register(0); 2], 0, target);
    }

    fn copy(&mut self, out: Register, value: Register) {
        self.push(Code::Copy, out, [value; 2], 0);
    }

    /// Ends a routine, and fills in its jumps.
    fn finish(&mut self, result: Register) {
        self.push(Code::Return, result, [result; 2], 0);
        for (label, frame, target) in std::mem::take(&mut self.detours) {
            self.place(label);
            self.push(Code::Visit, frame, [frame; 2], 0);
            self.jump(target);
        }
        for (at, target) in self.jumps.drain(..) {
            self.program.instructions[at].jump = Address(self.labels[target.0] as u16);
        }
        self.known.clear();
    }

    fn rule(&mut self, id: RuleId, rule: &Rule) -> Routine {
        let (entry, end) = (self.address(), self.label());
        self.variables = vec![Register(0); rule.variable_count];
        self.supports.clear();
        if rule.kind == Kind::Toll {
            self.bind_move(Variable(0), TOLLED_MOVE);
        }
        let (mut next, mut achieves) = (end, None);
        for (index, condition) in rule.conditions.iter().enumerate() {
            next = self.condition(condition, next);
            if rule.achieves == Some(index) {
                achieves = self.supports.last().copied();
            }
        }
        let supports = std::mem::take(&mut self.supports);
        let results = rule.results.iter().map(|term| self.value(term)).collect();
        let follow_ups = rule.follow_ups.iter().map(|branch| branch.map(|term| self.value(term))).collect();
        let deferred = rule.deferred.as_ref().map(|play| self.value(play));
        let expects = rule.expects.as_ref().map(|most| self.value(most));
        for charge in &rule.charges {
            let skip = self.label();
            if let Some(condition) = &charge.condition {
                self.branch(condition, false, skip);
            }
            let times = self.aside(|lowering| lowering.value(&charge.times));
            self.push(Code::Charge, times, [times; 2], charge.cost.0);
            self.place(skip);
        }
        let once = matches!(rule.kind, Kind::Toll | Kind::Theme);
        self.push_jump(Code::Emit, Register(0), [Register(0); 2], id.0, if once { end } else { next });
        self.place(end);
        self.finish(Register(0));
        let variables = rule.named.iter().map(|(.., variable)| self.variables[variable.index()]).collect();
        Routine { entry, results, follow_ups, deferred, achieves, expects, variables, supports }
    }

    /// Lowers code that may be skipped, so that nothing after it counts on its results.
    fn aside<T>(&mut self, inside: impl FnOnce(&mut Self) -> T) -> T {
        let (known, supports) = (self.known.len(), self.supports.len());
        let result = inside(self);
        self.known.truncate(known);
        self.supports.truncate(supports);
        result
    }

    /// Binds a move whose origin and landing square are in the next two registers.
    fn bind_move(&mut self, variable: Variable, register: Register) {
        self.variables[variable.index()] = register;
        for (offset, code) in [(1, Code::From), (2, Code::To)] {
            self.known.push(((0, code, [register, Register(0), Register(0)]), register.plus(offset)));
        }
    }

    /// Code that falls through for each way to meet the conditions, and goes to `fail` after the last.
    /// Jumping to the label given back looks for the next way.
    fn conditions(&mut self, conditions: &[Condition], fail: Label) -> Label {
        conditions.iter().fold(fail, |fail, condition| self.condition(condition, fail))
    }

    fn condition(&mut self, condition: &Condition, fail: Label) -> Label {
        match condition {
            Condition::Holds(term) => {
                self.branch(term, false, fail);
                fail
            }
            Condition::Let(variable, term) => {
                self.variables[variable.index()] = self.value(term);
                fail
            }
            Condition::EachSquare(variable, set) => {
                self.each(Code::NextSquare, *variable, set, &Term::Constant(0), fail)
            }
            Condition::EachNumber(variable, low, high) => {
                self.each(Code::NextNumber, *variable, low, high, fail)
            }
            Condition::EachMove(variable, kind, from, to) => {
                let (ends, state, out) =
                    ([self.value(from), self.value(to)], self.registers(5), self.registers(3));
                let (start, code) = match kind {
                    MoveKind::Moves => (Code::StartMoves, Code::NextMove),
                    MoveKind::Checks => (Code::StartChecks, Code::NextCheck),
                    MoveKind::Captures => (Code::StartCaptures, Code::NextCapture),
                };
                self.push(start, state, ends, 0);
                self.bind_move(*variable, out);
                self.push_jump(code, out, [state; 2], 0, fail)
            }
            Condition::Instance(pattern, arguments) => self.instances(*pattern, arguments, fail),
            Condition::WhatIf(edit, operand, inner) => self.what_if(*edit, operand, inner, fail),
        }
    }

    fn each(&mut self, code: Code, variable: Variable, start: &Term, end: &Term, fail: Label) -> Label {
        let (start, end, state, out) =
            (self.value(start), self.value(end), self.registers(1), self.registers(1));
        self.copy(state, start);
        self.variables[variable.index()] = out;
        self.push_jump(code, out, [state, end], 0, fail)
    }

    fn instances(&mut self, pattern: PatternId, arguments: &[Argument], fail: Label) -> Label {
        let (cursor, out) = (self.registers(1), self.registers(arguments.len()));
        // The loop itself filters on the first argument that is given, unless that may use an earlier one.
        let first_given = arguments.iter().enumerate().find_map(|(column, argument)| match argument {
            Argument::Equal(term) => Some((column, term)),
            _ => None,
        });
        let key = first_given.filter(|(column, term)| {
            arguments[..*column].iter().all(|earlier| match (earlier, term) {
                (Argument::Bind(bound), Term::Variable(used)) => bound != used,
                (Argument::Bind(_), _) => false,
                _ => true,
            })
        });
        let wanted = key.map_or(Register(0), |(_, term)| self.value(term));
        let key = key.map_or(NO_COLUMN, |(column, _)| column as u8);
        self.push(Code::StartInstances, cursor, [cursor; 2], pattern.0);
        let next = self.push_jump(Code::NextInstance, out, [cursor, wanted], pattern.0, fail);
        self.program.instructions[self.labels[next.0]].column = key;
        for (column, argument) in arguments.iter().enumerate() {
            match argument {
                Argument::Bind(variable) => self.variables[variable.index()] = out.plus(column),
                Argument::Equal(term) if column != usize::from(key) => {
                    let wanted = self.value(term);
                    self.push_jump(Code::JumpIfUnequal, out, [out.plus(column), wanted], 0, next);
                }
                _ => {}
            }
        }
        if self.frame == 0 {
            self.supports.push((pattern, cursor));
        }
        next
    }

    fn what_if(&mut self, edit: Edit, operand: &Term, inner: &[Condition], fail: Label) -> Label {
        let (operand, way_back, frame) = (self.value(operand), self.registers(1), self.program.frames as u16);
        self.program.frames += 1;
        let code = match edit {
            Edit::After => Code::EnterAfter,
            Edit::Pass => Code::EnterPass,
            Edit::Without => Code::EnterWithout,
            Edit::At => Code::EnterAt,
        };
        self.push_jump(code, way_back, [operand; 2], frame, fail);
        let (leave, resume) = (self.label(), self.label());
        let outer = std::mem::replace(&mut self.frame, frame);
        let next = self.conditions(inner, leave);
        self.frame = outer;
        self.push(Code::Visit, way_back, [way_back; 2], 0);
        let way_in = self.constant(frame.into());
        self.detours.extend([(leave, way_back, fail), (resume, way_in, next)]);
        resume
    }

    /// Lowers the body of a definition in place, with `lower`.
    fn inline<T: Default>(
        &mut self,
        id: DefineId,
        arguments: &[Term],
        lower: impl FnOnce(&mut Self, &Term) -> T,
    ) -> T {
        // Each use takes a label, so that definitions that double at each level are stopped by the size limit.
        self.label();
        if self.is_full() {
            return T::default();
        }
        let define = &self.book.defines[id.index()];
        let mut variables: Vec<_> = arguments.iter().map(|argument| self.value(argument)).collect();
        variables.resize(define.variable_count, Register(0));
        let outer = std::mem::replace(&mut self.variables, variables);
        let result = lower(self, &define.value);
        self.variables = outer;
        result
    }

    /// Whether a use of a definition can read the value that the node remembers.
    fn is_shared(&self, arguments: &[Term]) -> bool {
        arguments.is_empty() && self.frame == 0
    }

    /// Code that goes to `target` if the term's truth is `sense`, and otherwise falls through.
    fn branch(&mut self, term: &Term, sense: bool, target: Label) {
        let (codes, terms): ([Code; 2], &[Term]) = match term {
            Term::Not(inner) => return self.branch(inner, !sense, target),
            Term::Or(either) => {
                let done = self.label();
                self.branch(&either[0], true, if sense { target } else { done });
                self.aside(|lowering| lowering.branch(&either[1], sense, target));
                self.place(done);
                return;
            }
            Term::Exists(conditions) => {
                let done = self.label();
                self.aside(|lowering| lowering.conditions(conditions, if sense { done } else { target }));
                if sense {
                    self.jump(target);
                }
                self.place(done);
                return;
            }
            Term::Define(id, arguments) if !self.is_shared(arguments) => {
                return self.inline(*id, arguments, |lowering, body| lowering.branch(body, sense, target));
            }
            Term::Apply(Code::None, set) => {
                return self.branch(&Term::Apply(Code::Any, set.clone()), !sense, target);
            }
            Term::Apply(Code::Any, set) => match &set[0] {
                Term::Apply(Code::Intersect, sets) => ([Code::JumpIfApart, Code::JumpIfMeet], sets),
                _ => ([Code::JumpIfZero, Code::JumpIfAny], set),
            },
            Term::Apply(Code::Meets, sets) => ([Code::JumpIfApart, Code::JumpIfMeet], sets),
            Term::Apply(Code::Equal, pair) => ([Code::JumpIfUnequal, Code::JumpIfEqual], pair),
            Term::Apply(Code::Less, pair) => ([Code::JumpIfAtLeast, Code::JumpIfLess], pair),
            _ => ([Code::JumpIfZero, Code::JumpIfAny], std::slice::from_ref(term)),
        };
        let [a, b, _] = self.operands(terms);
        self.push_jump(codes[usize::from(sense)], a, [a, b], 0, target);
    }

    fn operands(&mut self, terms: &[Term]) -> [Register; 3] {
        std::array::from_fn(|index| terms.get(index).map_or(Register(0), |term| self.value(term)))
    }

    /// The result of an instruction, which is pushed unless an earlier one has computed the same.
    fn compute(&mut self, code: Code, operands: [Register; 3]) -> Register {
        let needs_board = !matches!(code, Code::From | Code::To);
        let key = (if needs_board { self.frame } else { 0 }, code, operands);
        if let Some(&(_, register)) = self.known.iter().find(|(known, _)| *known == key) {
            return register;
        }
        let out = self.registers(1);
        self.push(code, out, [operands[0], operands[1]], operands[2].0);
        self.known.push((key, out));
        out
    }

    fn value(&mut self, term: &Term) -> Register {
        match term {
            Term::Constant(value) => self.constant(*value),
            Term::Variable(variable) => self.variables[variable.index()],
            Term::Apply(code, terms) if terms.is_empty() && self.frame == 0 => Register(*code as u16),
            Term::Apply(code, terms) => {
                let operands = self.operands(terms);
                self.compute(*code, operands)
            }
            Term::Define(id, arguments) if self.is_shared(arguments) => {
                let stamp = Register(0).plus(RESERVED + 2 * id.index());
                self.compute(Code::Shared, [stamp, stamp.plus(1), Register(id.0)])
            }
            Term::Define(id, arguments) => self.inline(*id, arguments, Self::value),
            Term::Choice(parts) => self.choice(&parts[0], [&parts[1], &parts[2]]),
            Term::Not(_) | Term::Or(_) | Term::Exists(_) => {
                self.choice(term, [&Term::Constant(1), &Term::Constant(0)])
            }
            Term::Fold(code, value, conditions) => {
                let (total, zero, done) = (self.registers(1), self.constant(0), self.label());
                self.copy(total, zero);
                self.aside(|lowering| {
                    let next = lowering.conditions(conditions, done);
                    let value = lowering.value(value);
                    lowering.push(*code, total, [total, value], 0);
                    lowering.jump(next);
                });
                self.place(done);
                total
            }
        }
    }

    fn choice(&mut self, condition: &Term, [yes, no]: [&Term; 2]) -> Register {
        let (out, otherwise, done) = (self.registers(1), self.label(), self.label());
        self.branch(condition, false, otherwise);
        let value = self.aside(|lowering| lowering.value(yes));
        self.copy(out, value);
        self.jump(done);
        self.place(otherwise);
        let value = self.aside(|lowering| lowering.value(no));
        self.copy(out, value);
        self.place(done);
        out
    }
}
