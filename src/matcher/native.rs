//! Translates a program to x86-64 machine code, an instruction at a time.
//!
//! The interpreter spends most of its time on mispredicted jumps from one instruction to the next.
//! Here the simple instructions are written out, and the others call the interpreter's own code for them.
//! It is used only where the processor has the bit instructions; elsewhere the interpreter runs, with
//! the same results.
//!
//! While a routine runs, `rbx` points to the register file, `r12` to the matcher and `r13` to the patterns.

#![expect(unsafe_code, reason = "running generated code cannot be checked by the compiler")]

use std::collections::HashMap;

use dynasmrt::x64::Assembler;
use dynasmrt::{AssemblyOffset, DynamicLabel, DynasmApi, DynasmLabelApi, ExecutableBuffer, dynasm};

use super::roster::Listed;
use super::{Compiled, Matcher, Roster};
use crate::board::Move;
use crate::lang::code::{ACTIVE, CHARGED, Code, FUEL_LEFT, Instruction, Register, STAMP};
use crate::lang::rules::RuleId;
use crate::lang::syntax::Kind;

type Entry = unsafe extern "sysv64" fn(*mut Matcher, *const Compiled, *mut u64, *const u8);
type Function = unsafe extern "sysv64" fn(&mut Matcher, u64, u64, u64) -> u64;
type Step = unsafe extern "sysv64" fn(&mut Matcher, &Compiled, &Instruction) -> bool;

/// The machine code for one set of patterns. It points into them, so it must not outlive them.
#[derive(Debug)]
pub(super) struct Native {
    /// The address of the code, which starts with an [`Entry`].
    start: usize,
    _code: ExecutableBuffer,
    /// One for each rule.
    routines: Vec<AssemblyOffset>,
    /// By [`Roster::index`].
    rosters: Vec<AssemblyOffset>,
}

impl Matcher {
    /// Runs a rule, unless that is left to the interpreter.
    #[inline(always)]
    pub(super) fn run_natively(&mut self, rule: RuleId) -> bool {
        self.call(|native| native.routines[rule.index()])
    }

    /// The same for a roster.
    #[inline(always)]
    pub(super) fn run_roster_natively(&mut self, roster: Roster) -> bool {
        self.call(|native| native.rosters[roster.index()])
    }

    #[inline(always)]
    fn call(&mut self, place: impl FnOnce(&Native) -> AssemblyOffset) -> bool {
        #[cfg(test)]
        if self.interprets {
            return false;
        }
        let native = self.patterns.native.as_ref();
        let Some(native) = native.filter(|_| self.record.as_ref().is_none_or(|record| record.is_brief))
        else {
            return false;
        };
        let (entry, routine) = (native.start as *const u8, (native.start + place(native).0) as *const u8);
        let (patterns, registers) = (std::sync::Arc::as_ptr(&self.patterns), self.registers.0.as_mut_ptr());
        // SAFETY: the code was made from `self.patterns`, which the matcher keeps alive and unchanged, on a
        // processor with the features that it needs. It touches memory only at 16-bit indices into the
        // register file, which has that many words, and through the matcher's own methods.
        unsafe { std::mem::transmute::<*const u8, Entry>(entry)(self, patterns, registers, routine) };
        true
    }
}

/// For each listed code, the address of a copy of the interpreter's code for it alone.
macro_rules! specialised {
    ($code:expr, functions: $($function:ident)*; steps: $($step:ident)*) => {
        match $code {
            $(Code::$function => {
                #[target_feature(enable = "popcnt,bmi1,bmi2,lzcnt")]
                #[expect(non_snake_case, reason = "a profiler shows the name")]
                extern "sysv64" fn $function(matcher: &mut Matcher, a: u64, b: u64, c: u64) -> u64 {
                    matcher.evaluate(Code::$function, a, b, c)
                }
                Helper::Function($function)
            })*
            $(Code::$step => {
                #[target_feature(enable = "popcnt,bmi1,bmi2,lzcnt")]
                #[expect(non_snake_case, reason = "a profiler shows the name")]
                extern "sysv64" fn $step(matcher: &mut Matcher, patterns: &Compiled, instruction: &Instruction) -> bool {
                    matcher.step(patterns, Code::$step, instruction)
                }
                Helper::Step($step)
            })*
            _ => {
                extern "sysv64" fn call(matcher: &mut Matcher, patterns: &Compiled, instruction: &Instruction) -> bool {
                    matcher.step(patterns, instruction.code, instruction)
                }
                Helper::Step(call)
            }
        }
    };
}

enum Helper {
    Function(Function),
    Step(Step),
}

/// A code that is not listed still works, a little more slowly.
fn helper(code: Code) -> Helper {
    specialised!(code,
        functions: Us Them Occupied Attacks Attackers Reach Approach Destinations Between Beyond Line Around
            Beside Forward Backward Ahead Behind Rank File Distance Only Men Worth Value RoleValue Cheapest Danger
            Compose Played Legal GivesCheck Mates Hits Profit RoleAt RankOf FileOf From To Arriving Gain Victim Failed Refutation EarlierRefutation Multiply Meets Equal Less Any None
            Pawns Knights Bishops Rooks Queens Kings OurKing TheirKing;
        steps: StartMoves StartChecks StartCaptures NextMove NextCheck NextCapture StartInstances NextInstance Visit Emit
            NextNumber
    )
}

macro_rules! asm {
    ($translator:ident $($tokens:tt)*) => {
        dynasm!($translator.assembler ; .arch x64 $($tokens)*)
    };
}

fn at(register: Register) -> i32 {
    8 * i32::from(register.0)
}

struct Translator<'p> {
    patterns: &'p Compiled,
    assembler: Assembler,
    /// One for each instruction.
    labels: Vec<DynamicLabel>,
    /// Where a call to each routine goes, by its address.
    calls: HashMap<u16, DynamicLabel>,
    /// The register whose value `rax` is known to hold.
    in_rax: Option<Register>,
}

impl Native {
    /// None where the processor lacks the instructions, or the system allows no generated code.
    pub(super) fn new(patterns: &Compiled) -> Option<Self> {
        let has_bits = is_x86_feature_detected!("popcnt")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt");
        let (program, mut assembler) = (&patterns.program, has_bits.then(Assembler::new)?.ok()?);
        let labels = program.instructions.iter().map(|_| assembler.new_dynamic_label()).collect();
        let starts =
            program.routines.iter().map(|routine| &routine.entry).chain(program.shared.iter().flatten());
        let calls = starts.map(|entry| (entry.0, assembler.new_dynamic_label())).collect();
        let mut translator = Translator { patterns, assembler, labels, calls, in_rax: None };
        asm!(translator
            ; push rbx ; push r12 ; push r13
            ; mov r12, rdi ; mov r13, rsi ; mov rbx, rdx
            ; call rcx
            ; pop r13 ; pop r12 ; pop rbx
            ; ret
        );
        let entries = translator.translate();
        let routines = program.routines.iter().map(|routine| entries[&routine.entry.0]).collect();
        let rosters = patterns.rosters.iter().map(|listed| translator.roster(listed)).collect();
        translator.assembler.commit().ok()?;
        let code = translator.assembler.finalize().ok()?;
        Some(Self { start: code.as_ptr() as usize, _code: code, routines, rosters })
    }
}

impl Translator<'_> {
    /// Translates every instruction, and gives the place of each routine by its address.
    fn translate(&mut self) -> HashMap<u16, AssemblyOffset> {
        let program = &self.patterns.program;
        let mut entries = HashMap::new();
        let mut is_target = vec![false; program.instructions.len()];
        program.instructions.iter().for_each(|instruction| is_target[usize::from(instruction.jump.0)] = true);
        let mut is_start = vec![false; program.instructions.len()];
        self.calls.keys().for_each(|&start| is_start[usize::from(start)] = true);
        for (address, instruction) in program.instructions.iter().enumerate() {
            if is_start[address] {
                asm!(self ; .align 16);
                entries.insert(address as u16, self.assembler.offset());
                // Calls need the stack aligned to 16 bytes.
                asm!(self ; =>self.calls[&(address as u16)] ; push rcx);
            }
            if is_start[address] || is_target[address] {
                asm!(self ; =>self.labels[address]);
                self.in_rax = None;
            }
            if !self.branch(instruction) && !self.arithmetic(instruction) {
                self.other(instruction);
                self.in_rax = None;
            }
        }
        entries
    }

    /// Writes out what [`Matcher::run`] does for one roster. The word that aligns the stack keeps the fuel.
    fn roster(&mut self, listed: &[Listed]) -> AssemblyOffset {
        extern "sysv64" fn run_dry(matcher: &mut Matcher, patterns: &Compiled, rule: u16) {
            matcher.run_dry(patterns, RuleId(rule));
        }
        asm!(self ; .align 16);
        let (start, end) = (self.assembler.offset(), self.assembler.new_dynamic_label());
        asm!(self ; push rcx);
        for &Listed { rule, least } in listed {
            let group = self.patterns.book.rule(rule).group.0 as i8;
            let routine = self.calls[&self.patterns.program.routines[rule.index()].entry.0];
            if let Some(least) = least {
                asm!(self ; cmp QWORD [rbx + at(Register(Code::Budget as u16))], least ; jl =>end);
            }
            asm!(self
                ; mov rax, [rbx + at(ACTIVE)] ; bt rax, group ; jnc >next
                ; mov rax, [rbx + at(FUEL_LEFT)] ; mov [rsp], rax
                ; call =>routine
                ; mov rax, [rsp] ; andn rax, rax, [rbx + at(FUEL_LEFT)] ; jns >next
                ; mov rdi, r12 ; mov rsi, r13 ; mov edx, rule.0.into()
                ; mov rax, QWORD run_dry as *const () as i64 ; call rax
                ; next:
            );
        }
        asm!(self ; =>end ; pop rcx ; ret);
        start
    }

    fn load(&mut self, register: Register) {
        if self.in_rax.replace(register) != Some(register) {
            asm!(self ; mov rax, [rbx + at(register)]);
        }
    }

    fn branch(&mut self, instruction: &Instruction) -> bool {
        let (b, target) = (at(instruction.b), self.labels[usize::from(instruction.jump.0)]);
        macro_rules! test {
            ($($tokens:tt)*) => {{
                self.load(instruction.a);
                asm!(self $($tokens)*);
            }};
        }
        match instruction.code {
            Code::Jump => asm!(self ; jmp =>target),
            Code::JumpIfZero => test!(; test rax, rax ; jz =>target),
            Code::JumpIfAny => test!(; test rax, rax ; jnz =>target),
            Code::JumpIfMeet => test!(; test [rbx + b], rax ; jnz =>target),
            Code::JumpIfApart => test!(; test [rbx + b], rax ; jz =>target),
            Code::JumpIfEqual => test!(; cmp rax, [rbx + b] ; je =>target),
            Code::JumpIfUnequal => test!(; cmp rax, [rbx + b] ; jne =>target),
            Code::JumpIfLess => test!(; cmp rax, [rbx + b] ; jl =>target),
            Code::JumpIfAtLeast => test!(; cmp rax, [rbx + b] ; jge =>target),
            Code::Charge => {
                let amount = self.patterns.book.prices[usize::from(instruction.c)].amount;
                test!(; imul rcx, rax, amount ; add [rbx + at(CHARGED)], rcx);
            }
            Code::Return => test!(; pop rcx ; ret),
            _ => return false,
        }
        true
    }

    /// The instructions that leave their result in `rax`.
    fn arithmetic(&mut self, instruction: &Instruction) -> bool {
        let (a, b, target) =
            (at(instruction.a), at(instruction.b), self.labels[usize::from(instruction.jump.0)]);
        macro_rules! compute {
            ($($tokens:tt)*) => {{
                self.load(instruction.a);
                asm!(self $($tokens)*);
            }};
        }
        match (instruction.code, helper(instruction.code)) {
            (Code::Copy, _) => compute!(),
            (Code::Union, _) => compute!(; or rax, [rbx + b]),
            (Code::Intersect, _) => compute!(; and rax, [rbx + b]),
            (Code::Remove, _) => compute!(; mov rcx, [rbx + b] ; andn rax, rcx, rax),
            (Code::Add, _) => compute!(; add rax, [rbx + b]),
            (Code::Subtract, _) => compute!(; sub rax, [rbx + b]),
            (Code::Min, _) => compute!(; cmp rax, [rbx + b] ; cmovg rax, [rbx + b]),
            (Code::Max, _) => compute!(; cmp rax, [rbx + b] ; cmovl rax, [rbx + b]),
            (Code::Count, _) => compute!(; popcnt rax, rax),
            (Code::Promotion, _) => compute!(; shr eax, Move::PROMOTION_SHIFT ; and eax, 7),
            (Code::Mover, _) => compute!(; shr eax, Move::MOVER_SHIFT ; and eax, 7),
            (Code::NextSquare, _) => compute!(
                ; blsr rcx, rax ; mov [rbx + a], rcx ; blsi rax, rax ; jz =>target
                ; dec QWORD [rbx + at(FUEL_LEFT)] ; js =>target
            ),
            (Code::Shared, _)
                if let Some(entry) = self.patterns.program.shared[usize::from(instruction.c)] =>
            {
                compute!(
                    ; cmp rax, [rbx + at(STAMP)] ; je >known
                    ; call =>self.calls[&entry.0]
                    ; mov [rbx + b], rax ; mov rax, [rbx + at(STAMP)] ; mov [rbx + a], rax
                    ; known: ; mov rax, [rbx + b]
                )
            }
            (_, Helper::Function(function)) => compute!(
                ; mov rdi, r12 ; mov rsi, rax ; mov rdx, [rbx + b] ; mov rcx, [rbx + at(Register(instruction.c))]
                ; mov rax, QWORD function as usize as i64 ; call rax
            ),
            _ => return false,
        }
        asm!(self ; mov [rbx + at(instruction.out)], rax);
        self.in_rax = Some(instruction.out);
        true
    }

    fn other(&mut self, instruction: &Instruction) {
        let (Helper::Step(step), target) =
            (helper(instruction.code), self.labels[usize::from(instruction.jump.0)])
        else {
            unreachable!("functions are arithmetic");
        };
        // All that a toll leaves behind is its charges.
        if instruction.code == Code::Emit && self.patterns.book.rule(RuleId(instruction.c)).kind == Kind::Toll
        {
            return asm!(self ; jmp =>target);
        }
        asm!(self
            ; mov rdi, r12 ; mov rsi, r13 ; mov rdx, QWORD std::ptr::from_ref(instruction) as i64
            ; mov rax, QWORD step as usize as i64 ; call rax
        );
        if instruction.code.may_jump() {
            asm!(self ; test al, al ; jnz =>target);
        }
    }
}
