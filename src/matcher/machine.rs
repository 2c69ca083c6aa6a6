//! The loop that runs instructions.

use std::ops::{Index, IndexMut};

use shakmaty::{Bitboard, Role, Square};

use super::{Compiled, FUEL, Frame, Matcher, Roster, Scene};
use crate::board::{Move, PROMOTIONS};
use crate::lang::code::{
    Address, BANK, CHARGED, Code, FUEL_LEFT, Instruction, NO_COLUMN, Program, Register, STAMP,
};
use crate::lang::rules::{CostId, PatternId, RuleId};
use crate::tree::Cost;

/// One word for each possible [`Register`], so that no index needs a bounds check.
pub(super) struct Registers(pub(super) Box<[u64; 1 << 16]>);

impl Registers {
    pub(super) fn new(program: &Program) -> Self {
        let mut registers = Self(vec![0; 1 << 16].try_into().expect("the lengths are the same"));
        for &(register, value) in &program.constants {
            registers[register] = value;
        }
        registers
    }

    #[inline(always)]
    pub(super) fn set_move(&mut self, first: Register, play: Move) {
        self[first] = play.bits();
        self[first.plus(1)] = play.origin().0;
        self[first.plus(2)] = play.landing().0;
    }
}

impl Index<Register> for Registers {
    type Output = u64;

    #[inline(always)]
    fn index(&self, register: Register) -> &u64 {
        &self.0[usize::from(register.0)]
    }
}

impl IndexMut<Register> for Registers {
    #[inline(always)]
    fn index_mut(&mut self, register: Register) -> &mut u64 {
        &mut self.0[usize::from(register.0)]
    }
}

// The registers of a loop over moves.
const ORIGINS: usize = 0;
const TARGETS: usize = 1;
const ORIGIN: usize = 2;
const DESTINATIONS: usize = 3;
const PROMOTION: usize = 4;

impl Matcher {
    /// Puts the values that take no argument in their registers.
    pub(super) fn load_bank(&mut self) {
        macro_rules! load {
            ($($code:ident)*) => {$(self.registers[Register(Code::$code as u16)] = self.evaluate(Code::$code, 0, 0, 0);)*};
        }
        load!(Us Them Occupied Empty Pawns Knights Bishops Rooks Queens Kings OurKing TheirKing Pinned);
        load!(Checkers InCheck Balance Need Budget Ply Plies SeekingMate SeekingDraw Last Previous Threat);
        self.registers[STAMP] = self.frames[self.frame].stamp;
    }

    #[inline]
    pub(super) fn run_rule(&mut self, patterns: &Compiled, rule: RuleId) {
        if self.profile.is_some() {
            return self.run_profiled(patterns, rule);
        }
        self.run_unprofiled(patterns, rule);
    }

    #[inline]
    pub(super) fn run_unprofiled(&mut self, patterns: &Compiled, rule: RuleId) {
        let had_fuel = self.burn(0);
        #[cfg(target_arch = "x86_64")]
        let is_done = self.run_natively(rule);
        #[cfg(not(target_arch = "x86_64"))]
        let is_done = false;
        if !is_done {
            self.interpret(patterns, patterns.program.routines[rule.index()].entry);
        }
        if had_fuel && !self.burn(0) {
            self.run_dry(patterns, rule);
        }
    }

    /// A user's rule that takes too many steps is reported. A built-in one is only cut short, so that no legal
    /// position is refused, and the next rule starts afresh.
    #[cold]
    pub(super) fn run_dry(&mut self, patterns: &Compiled, rule: RuleId) {
        if !patterns.sources[patterns.book.rule(rule).span.source].is_built_in {
            self.runaway.get_or_insert(rule);
        } else if self.running == 0 && self.runaway.is_none() {
            self.registers[FUEL_LEFT] = FUEL;
        }
    }

    /// Matches a pattern in the position being looked at, for the side to move there, unless that is done.
    #[inline]
    pub(super) fn demand(&mut self, patterns: &Compiled, pattern: PatternId) {
        let frame = &self.frames[self.frame];
        if frame.matched[pattern.index()] == frame.stamp {
            return;
        }
        if self.frame == 0 {
            return self.match_pattern(patterns, pattern);
        }
        let bank: [u64; BANK + 1] = std::array::from_fn(|index| self.registers.0[index]);
        let side = std::mem::replace(&mut self.side, frame.scene.board.turn());
        self.load_bank();
        self.match_pattern(patterns, pattern);
        self.side = side;
        self.registers.0[..bank.len()].copy_from_slice(&bank);
    }

    /// Patterns that feed each other are matched together until nothing new appears.
    fn match_pattern(&mut self, patterns: &Compiled, id: PatternId) {
        let cycle = &patterns.book.pattern(id).cycle;
        let members = if cycle.is_empty() { std::slice::from_ref(&id) } else { cycle };
        let frame = &mut self.frames[self.frame];
        for member in members {
            frame.rows[member.index()].clear();
            frame.waiting[member.index()].clear();
            frame.matched[member.index()] = frame.stamp;
        }
        let found =
            |frame: &Frame| cycle.iter().map(|member| frame.rows[member.index()].len()).sum::<usize>();
        // The rule that asks may be half way through its charges, and a plan that posts a subgoal has its own.
        let charged = std::mem::take(&mut self.registers[CHARGED]);
        let outer = self.record.as_mut().map(|it| std::mem::replace(&mut it.own_charges, it.charges.len()));
        self.running += 1;
        loop {
            let before = found(&self.frames[self.frame]);
            for &member in members {
                self.run(patterns, Roster::Pattern(member));
            }
            if found(&self.frames[self.frame]) == before {
                break;
            }
        }
        self.running -= 1;
        self.registers[CHARGED] = charged;
        if let Some((record, outer)) = self.record.as_mut().zip(outer) {
            record.charges.truncate(std::mem::replace(&mut record.own_charges, outer));
        }
    }

    /// Runs a routine an instruction at a time, and gives its result.
    fn interpret(&mut self, patterns: &Compiled, entry: Address) -> u64 {
        let mut next = usize::from(entry.0);
        loop {
            let instruction = &patterns.program.instructions[next];
            if instruction.code == Code::Return {
                return self.registers[instruction.a];
            }
            next = if self.step(patterns, instruction.code, instruction) {
                instruction.jump.0.into()
            } else {
                next + 1
            };
        }
    }

    /// Carries out one instruction, and tells whether it jumps.
    #[inline(always)]
    pub(super) fn step(&mut self, patterns: &Compiled, code: Code, instruction: &Instruction) -> bool {
        let Instruction { out, c, .. } = *instruction;
        let (a, b) = (self.registers[instruction.a], self.registers[instruction.b]);
        match code {
            Code::Jump => return true,
            Code::JumpIfZero => return a == 0,
            Code::JumpIfAny => return a != 0,
            Code::JumpIfMeet => return a & b != 0,
            Code::JumpIfApart => return a & b == 0,
            Code::JumpIfEqual => return a == b,
            Code::JumpIfUnequal => return a != b,
            Code::JumpIfLess => return (a as i64) < b as i64,
            Code::JumpIfAtLeast => return a as i64 >= b as i64,
            Code::NextSquare => {
                self.registers[out] = a & a.wrapping_neg();
                self.registers[instruction.a] = a & a.wrapping_sub(1);
                return a == 0 || !self.burn(1);
            }
            Code::NextNumber => {
                self.registers[out] = a;
                self.registers[instruction.a] = a.wrapping_add(1);
                return a as i64 > b as i64 || !self.burn(1);
            }
            Code::StartMoves | Code::StartChecks | Code::StartCaptures => {
                let (board, men) = (self.board(), Bitboard(if b == 0 { 0 } else { a }));
                let (men, targets) = match code {
                    Code::StartChecks => (men & board.possible_checkers(), Bitboard(b)),
                    Code::StartCaptures => (men, Bitboard(b) & board.capturing_squares()),
                    _ => (men, Bitboard(b)),
                };
                let mut men = board.within_range(men, targets);
                // For one target it is quicker to look from there than from each man.
                if let Some(target) = targets.single_square().filter(|_| men.more_than_one()) {
                    men &= board.attackers(target, board.occupied())
                        | board.all(Role::Pawn)
                        | board.all(Role::King);
                }
                let b = targets.0;
                self.registers[out.plus(ORIGINS)] = men.0;
                self.registers[out.plus(TARGETS)] = b;
                self.registers[out.plus(DESTINATIONS)] = 0;
                self.registers[out.plus(PROMOTION)] = 0;
            }
            Code::NextMove | Code::NextCheck | Code::NextCapture => {
                return !self.next_move(code, instruction);
            }
            Code::StartInstances => {
                self.demand(patterns, PatternId(c));
                self.registers[out] = 0;
            }
            Code::NextInstance => return !self.next_instance(patterns, instruction),
            Code::EnterAfter | Code::EnterPass | Code::EnterWithout | Code::EnterAt => {
                return !self.enter(instruction);
            }
            Code::Visit => self.frame = a as usize,
            Code::Shared => {
                if a != self.registers[STAMP]
                    && let Some(entry) = patterns.program.shared[usize::from(c)]
                {
                    self.registers[instruction.b] = self.interpret(patterns, entry);
                    self.registers[instruction.a] = self.registers[STAMP];
                }
                self.registers[out] = self.registers[instruction.b];
            }
            Code::Charge => self.charge(patterns, CostId(c), a as i64),
            Code::Emit => {
                self.emit(patterns, RuleId(c));
                return true;
            }
            _ => self.registers[out] = self.evaluate(code, a, b, self.registers[Register(c)]),
        }
        false
    }

    /// Pays for some turns of a loop, and tells whether there was fuel for them.
    #[inline(always)]
    pub(super) fn burn(&mut self, turns: u64) -> bool {
        self.registers[FUEL_LEFT] = self.registers[FUEL_LEFT].wrapping_sub(turns);
        self.registers[FUEL_LEFT] as i64 >= 0
    }

    pub(super) fn take_charges(&mut self) -> Cost {
        Cost::clamped(std::mem::take(&mut self.registers[CHARGED]) as i64)
    }

    #[inline(always)]
    fn next_move(&mut self, code: Code, instruction: &Instruction) -> bool {
        let (Frame { scene: Scene { board, .. }, mobility, .. }, registers) =
            (&mut self.frames[self.frame], &mut self.registers);
        let state = |offset| instruction.a.plus(offset);
        loop {
            let mut destinations = registers[state(DESTINATIONS)];
            while destinations == 0 {
                let mut origins = Bitboard(registers[state(ORIGINS)]);
                let Some(from) = origins.pop_front() else { return false };
                registers[state(ORIGINS)] = origins.0;
                registers[state(ORIGIN)] = from.into();
                let wanted = Bitboard(registers[state(TARGETS)])
                    & match code {
                        Code::NextCheck => board.checking_squares(from),
                        _ => Bitboard::FULL,
                    };
                destinations = mobility.destinations(board, from, wanted).0;
            }
            let from = Square::new(registers[state(ORIGIN)] as u32 & 63);
            let promotion = registers[state(PROMOTION)] as usize % PROMOTIONS.len();
            let play =
                board.compose(from, Square::new(destinations.trailing_zeros() & 63), PROMOTIONS[promotion]);
            if play.promotion().is_some_and(|role| role != PROMOTIONS[PROMOTIONS.len() - 1]) {
                registers[state(PROMOTION)] += 1;
            } else {
                registers[state(PROMOTION)] = 0;
                destinations &= destinations - 1;
            }
            registers[state(DESTINATIONS)] = destinations;
            let fits = match code {
                Code::NextCheck => {
                    let is_plain = !matches!(play.role(), Role::Pawn | Role::King);
                    is_plain && !board.shields(!play.side()).contains(from) || board.gives_check(play)
                }
                Code::NextCapture => play.victim().is_some(),
                _ => true,
            };
            if fits {
                registers.set_move(instruction.out, play);
                return self.burn(1);
            }
        }
    }

    #[inline(always)]
    fn next_instance(&mut self, patterns: &Compiled, instruction: &Instruction) -> bool {
        let pattern = PatternId(instruction.c);
        let rows = &self.frames[self.frame].rows[pattern.index()];
        let arity = patterns.book.pattern(pattern).parameters.len();
        // An instance with no arguments takes one word all the same.
        let width = arity.max(1);
        let (mut cursor, wanted) = (self.registers[instruction.a] as usize, self.registers[instruction.b]);
        while let Some(row) = rows.get(cursor * width..(cursor + 1) * width) {
            cursor += 1;
            if instruction.column == NO_COLUMN || row[usize::from(instruction.column)] == wanted {
                self.registers[instruction.a] = cursor as u64;
                for (column, &value) in row[..arity].iter().enumerate() {
                    self.registers[instruction.out.plus(column)] = value;
                }
                return self.burn(1);
            }
        }
        false
    }

    fn enter(&mut self, instruction: &Instruction) -> bool {
        let Some(scene) = self.edited(instruction.code, self.registers[instruction.a]) else { return false };
        if instruction.code != Code::EnterAt {
            self.probe();
        }
        self.registers[instruction.out] = self.frame as u64;
        self.frame = usize::from(instruction.c);
        self.frames[self.frame].reset(scene, &mut self.stamps);
        true
    }

    fn edited(&mut self, code: Code, operand: u64) -> Option<Scene> {
        let Frame { scene, mobility, .. } = &mut self.frames[self.frame];
        match code {
            Code::EnterAfter => Some(scene.after(mobility.adopt(&scene.board, Move::from_bits(operand))?)),
            Code::EnterPass => scene.pass(),
            Code::EnterWithout => Some(Scene { board: scene.board.without(Bitboard(operand))?, ..*scene }),
            _ if operand as i64 == -1 => self.before_line.clone(),
            _ => self.line.get(operand as usize).cloned(),
        }
    }
}
