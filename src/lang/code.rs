//! The instructions that rules compile to.
//!
//! A rule is a nest of loops over bitboards. A failed condition jumps to the head of the loop around
//! it, so backtracking needs no stack. No rule can be entered while it is running, so each has its own
//! registers in one shared file.

use serde::{Deserialize, Serialize};

use super::ids::{CostId, PatternId, SequelId};

/// An index into the matcher's file of 64-bit registers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Register(pub(crate) u16);

impl Register {
    pub(crate) fn plus(self, offset: usize) -> Self {
        Self(self.0.wrapping_add(offset as u16))
    }
}

/// An index into [`Program::instructions`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Address(pub(crate) u16);

#[rustfmt::skip]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[repr(u8)]
pub(crate) enum Code {
    // Values with no argument. Outside a what-if block each is read from the register of its own number.
    Us, Them, Occupied, Empty, Pawns, Knights, Bishops, Rooks, Queens, Kings, OurKing, TheirKing,
    Pinned, Checkers, InCheck, Balance, Need, Budget, Ply, Plies, SeekingMate, SeekingDraw, Last,
    Previous, Threat,

    // Functions of `a`, `b` and `c`.
    Attacks, Attackers, Reach, Approach, Destinations, Between, Beyond, Line, Around, Beside, Forward,
    Backward, Ahead, Behind, Rank, File, Colour, Distance, Any, None, Count, Only, Men, Worth, Value,
    RoleValue, Cheapest, Danger, Min, Max, Compose, Played, Legal, GivesCheck, Mates, Hits, Profit,
    Failed, Refutation, EarlierRefutation,
    RoleAt, RankOf, FileOf, From, To, Mover, Arriving, Victim, Promotion, Gain, Castles, EnPassant,
    Copy, Union, Intersect, Remove, Add, Subtract, Multiply, Meets, Equal, Less,

    Jump, JumpIfZero, JumpIfAny, JumpIfMeet, JumpIfApart, JumpIfEqual, JumpIfUnequal, JumpIfLess,
    JumpIfAtLeast,

    /// Takes a square out of the set `a`, or jumps when there is none left.
    NextSquare,
    /// Counts `a` up to `b`.
    NextNumber,
    /// Starts a loop over the moves from `a` to `b`, with five registers of state.
    StartMoves, StartChecks, StartCaptures,
    /// Gives the next move of loop `a`, its origin and its landing square, in three registers.
    NextMove, NextCheck, NextCapture,
    /// Matches pattern `c` unless that is done, and starts a loop over its instances.
    StartInstances,
    /// Gives the arguments of the next instance of loop `a`, whose argument `column` equals `b`.
    NextInstance,
    /// Makes what-if position `c` from `a` and goes there, saving the way back; jumps if it is illegal.
    EnterAfter, EnterPass, EnterWithout, EnterAt,
    /// Goes to the position that `a` names.
    Visit,
    /// Gives the value of definition `c`. It is kept in `b`, for the position whose stamp is in `a`.
    Shared,
    /// Adds cost `c`, `a` times, to the match in hand.
    Charge,
    /// Reports a match of rule `c`, and jumps to look for the next.
    Emit,
    Return,
}

impl Code {
    pub(crate) fn may_jump(self) -> bool {
        let never = [
            Self::StartMoves,
            Self::StartChecks,
            Self::StartCaptures,
            Self::StartInstances,
            Self::Visit,
            Self::Shared,
            Self::Charge,
            Self::Return,
        ];
        self as u8 >= Self::Jump as u8 && !never.contains(&self)
    }
}

/// How many codes, from the first, have a register of their own.
pub(crate) const BANK: usize = Code::Threat as usize + 1;

/// An [`Instruction::column`] that filters nothing.
pub(crate) const NO_COLUMN: u8 = u8::MAX;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Instruction {
    pub(crate) code: Code,
    pub(crate) column: u8,
    pub(crate) out: Register,
    pub(crate) a: Register,
    pub(crate) b: Register,
    /// A third register, or the index that the code names.
    pub(crate) c: u16,
    pub(crate) jump: Address,
}

const _: () = assert!(size_of::<Instruction>() == 12);

/// What a follow-up move is played for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Aim {
    Mate,
    Win,
    Draw,
}

impl Aim {
    pub(crate) const ALL: [Self; 3] = [Self::Mate, Self::Win, Self::Draw];

    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Mate => "TryToMate",
            Self::Win => "TryToWin",
            Self::Draw => "TryToDraw",
        }
    }
}

/// The replies that a follow-up is meant for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum ReplyClass<T> {
    Move(T),
    /// Any reply by one of these men.
    By(T),
    Other,
}

impl<T> ReplyClass<T> {
    pub(crate) fn map<U>(&self, convert: impl FnOnce(&T) -> U) -> ReplyClass<U> {
        match self {
            Self::Move(reply) => ReplyClass::Move(convert(reply)),
            Self::By(men) => ReplyClass::By(convert(men)),
            Self::Other => ReplyClass::Other,
        }
    }
}

/// What a follow-up plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Sequel<T> {
    Move(T),
    /// Whatever some plan rules put forward there.
    Plans(SequelId),
    /// The plan whose subgoal has been achieved.
    Resume,
}

/// An `on` or `otherwise` line of a plan rule.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Branch<T> {
    pub(crate) replies: ReplyClass<T>,
    pub(crate) aim: Aim,
    pub(crate) sequel: Sequel<T>,
    pub(crate) price: CostId,
    /// How many such lines it is inside.
    pub(crate) depth: u8,
}

impl<T> Branch<T> {
    pub(crate) fn map<U>(&self, mut convert: impl FnMut(&T) -> U) -> Branch<U> {
        let replies = self.replies.map(&mut convert);
        let sequel = match &self.sequel {
            Sequel::Move(play) => Sequel::Move(convert(play)),
            Sequel::Plans(plans) => Sequel::Plans(*plans),
            Sequel::Resume => Sequel::Resume,
        };
        Branch { replies, sequel, aim: self.aim, price: self.price, depth: self.depth }
    }
}

/// A compiled rule, and where its results are when it reaches [`Code::Emit`].
#[derive(Clone, Debug, Default)]
pub(crate) struct Routine {
    pub(crate) entry: Address,
    /// A pattern's arguments, or the move of a plan, toll or defence.
    pub(crate) results: Vec<Register>,
    pub(crate) follow_ups: Vec<Branch<Register>>,
    /// The move of a plan that waits for a subgoal.
    pub(crate) deferred: Option<Register>,
    /// The loop over the subgoal that a plan achieves; its register counts from one.
    pub(crate) achieves: Option<(PatternId, Register)>,
    pub(crate) expects: Option<Register>,
    /// One for each of the rule's named variables.
    pub(crate) variables: Vec<Register>,
    /// The instance loops that the match rests on; each register counts from one.
    pub(crate) supports: Vec<(PatternId, Register)>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Program {
    pub(crate) instructions: Vec<Instruction>,
    pub(crate) constants: Vec<(Register, u64)>,
    /// One for each rule.
    pub(crate) routines: Vec<Routine>,
    /// The entry of each definition that has no parameters.
    pub(crate) shared: Vec<Option<Address>>,
    /// How many positions the matcher must hold: the node's, and one for each what-if block.
    pub(crate) frames: usize,
}

/// A number that no other position has had, for the position whose values are in the bank.
pub(crate) const STAMP: Register = Register(BANK as u16);
/// How many more turns the loops may take at this node. It goes negative when they run out.
pub(crate) const FUEL_LEFT: Register = Register(BANK as u16 + 1);
/// The sum of the costs charged to the match in hand.
pub(crate) const CHARGED: Register = Register(BANK as u16 + 2);
/// Where a toll finds its move, with the origin and landing square after it.
pub(crate) const TOLLED_MOVE: Register = Register(BANK as u16 + 3);
/// One bit for each group that is active.
pub(crate) const ACTIVE: Register = Register(BANK as u16 + 6);
/// How many registers have a fixed use.
pub(crate) const RESERVED: usize = BANK + 7;
