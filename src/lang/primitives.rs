//! The types of the language, and the words that it has before any file defines one.
//!
//! They are the rules of chess, geometry and exchange arithmetic. None is a motif.

use serde::{Deserialize, Serialize};
use shakmaty::Role;

use super::code::Code;

/// Every value is one 64-bit word. A square is a set of at most one, so it serves wherever a set does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Type {
    Truth,
    Number,
    Square,
    /// A square that is shown with the man on it.
    Man,
    Squares,
    Move,
    Role,
    Group,
    /// The type of an expression that was already reported as wrong; it fits anywhere.
    Unknown,
}

impl Type {
    pub(crate) const NAMES: [(&str, Self); 8] = [
        ("Truth", Self::Truth),
        ("Number", Self::Number),
        ("Square", Self::Square),
        ("ManSq", Self::Man),
        ("Squares", Self::Squares),
        ("Move", Self::Move),
        ("Role", Self::Role),
        ("Group", Self::Group),
    ];

    pub(crate) fn name(self) -> &'static str {
        Self::NAMES.iter().find(|(_, named)| *named == self).map_or("?", |(name, _)| name)
    }

    pub(crate) fn is_square(self) -> bool {
        matches!(self, Self::Square | Self::Man)
    }

    pub(super) fn fits(self, wanted: Self) -> bool {
        let widens = self.is_square() && (wanted.is_square() || wanted == Self::Squares);
        self == wanted || widens || self == Self::Unknown || wanted == Self::Unknown
    }

    pub(super) fn noun(self) -> &'static str {
        match self {
            Self::Truth => "a condition",
            Self::Number => "a number",
            Self::Square | Self::Man => "a square",
            Self::Squares => "a set of squares",
            Self::Move => "a move",
            Self::Role => "a role",
            Self::Group => "a group",
            Self::Unknown => "a value",
        }
    }
}

/// A built-in value, function or field (whose name starts with a dot).
#[derive(Debug)]
pub(crate) struct Primitive {
    pub(crate) name: &'static str,
    pub(crate) parameters: &'static [Type],
    pub(crate) result: Type,
    pub(crate) code: Code,
}

macro_rules! primitives {
    ($($name:literal ($($parameter:ident),*) -> $result:ident = $code:ident;)*) => {
        &[$(Primitive {
            name: $name,
            parameters: &[$(Type::$parameter),*],
            result: Type::$result,
            code: Code::$code,
        }),*]
    };
}

/// docs/language.md says what each one means.
pub(crate) const PRIMITIVES: &[Primitive] = primitives! {
    "us"() -> Squares = Us;
    "them"() -> Squares = Them;
    "occupied"() -> Squares = Occupied;
    "empty"() -> Squares = Empty;
    "pawns"() -> Squares = Pawns;
    "knights"() -> Squares = Knights;
    "bishops"() -> Squares = Bishops;
    "rooks"() -> Squares = Rooks;
    "queens"() -> Squares = Queens;
    "kings"() -> Squares = Kings;
    "our_king"() -> Man = OurKing;
    "their_king"() -> Man = TheirKing;
    "pinned"() -> Squares = Pinned;
    "checkers"() -> Squares = Checkers;
    "in_check"() -> Truth = InCheck;
    "balance"() -> Number = Balance;
    "need"() -> Number = Need;
    "budget"() -> Number = Budget;
    "ply"() -> Number = Ply;
    "plies"() -> Number = Plies;
    "seeking_mate"() -> Truth = SeekingMate;
    "seeking_draw"() -> Truth = SeekingDraw;
    "last"() -> Move = Last;
    "previous"() -> Move = Previous;
    "threat"() -> Move = Threat;

    "attacks"(Squares) -> Squares = Attacks;
    "attacks"(Squares, Squares) -> Squares = Attacks;
    "attackers"(Squares) -> Squares = Attackers;
    "attackers"(Squares, Squares) -> Squares = Attackers;
    "reach"(Role, Squares) -> Squares = Reach;
    "reach"(Role, Squares, Squares) -> Squares = Reach;
    "approach"(Role, Squares) -> Squares = Approach;
    "approach"(Role, Squares, Squares) -> Squares = Approach;
    "destinations"(Squares) -> Squares = Destinations;
    "between"(Square, Squares) -> Squares = Between;
    "beyond"(Square, Square) -> Squares = Beyond;
    "line"(Square, Square) -> Squares = Line;
    "around"(Squares) -> Squares = Around;
    "beside"(Squares) -> Squares = Beside;
    "forward"(Square) -> Square = Forward;
    "forward"(Squares) -> Squares = Forward;
    "backward"(Square) -> Square = Backward;
    "backward"(Squares) -> Squares = Backward;
    "ahead"(Squares) -> Squares = Ahead;
    "behind"(Squares) -> Squares = Behind;
    "rank"(Number) -> Squares = Rank;
    "file"(Number) -> Squares = File;
    "colour"(Square) -> Squares = Colour;
    "distance"(Square, Square) -> Number = Distance;
    "any"(Squares) -> Truth = Any;
    "none"(Squares) -> Truth = None;
    "count"(Squares) -> Number = Count;
    "only"(Squares) -> Square = Only;
    "men"(Role) -> Squares = Men;
    "worth"(Number) -> Squares = Worth;
    "value"(Squares) -> Number = Value;
    "value"(Role) -> Number = RoleValue;
    "cheapest"(Squares) -> Number = Cheapest;
    "danger"(Square) -> Number = Danger;
    "min"(Number, Number) -> Number = Min;
    "max"(Number, Number) -> Number = Max;

    "move"(Square, Square) -> Move = Compose;
    "played"(Number) -> Move = Played;
    "legal"(Move) -> Truth = Legal;
    "gives_check"(Move) -> Truth = GivesCheck;
    "mates"(Move) -> Truth = Mates;
    "hits"(Move) -> Squares = Hits;
    "profit"(Move) -> Number = Profit;
    "failed"(Number) -> Move = Failed;
    "refutation"(Move) -> Move = Refutation;
    "earlier_refutation"(Move) -> Move = EarlierRefutation;

    ".role"(Square) -> Role = RoleAt;
    ".rank"(Square) -> Number = RankOf;
    ".file"(Square) -> Number = FileOf;
    ".from"(Move) -> Square = From;
    ".to"(Move) -> Square = To;
    ".role"(Move) -> Role = Mover;
    ".arriving"(Move) -> Role = Arriving;
    ".victim"(Move) -> Role = Victim;
    ".promotion"(Move) -> Role = Promotion;
    ".gain"(Move) -> Number = Gain;
    ".castles"(Move) -> Truth = Castles;
    ".en_passant"(Move) -> Truth = EnPassant;
};

/// The type of the built-in value that a bare name stands for.
///
/// A new one would turn a user's variable of its name into a test, so add a definition in patterns/ instead.
pub(super) fn value_type(name: &str) -> Option<Type> {
    let primitive = PRIMITIVES.iter().find(|known| known.name == name && known.parameters.is_empty());
    let constant = || CONSTANTS.iter().find(|constant| constant.0 == name).map(|constant| constant.1);
    primitive.map(|primitive| primitive.result).or_else(constant)
}

pub(crate) const CONSTANTS: &[(&str, Type, u64)] = &[
    ("true", Type::Truth, 1),
    ("false", Type::Truth, 0),
    ("everywhere", Type::Squares, u64::MAX),
    ("nowhere", Type::Square, 0),
    ("nobody", Type::Role, 0),
    ("pawn", Type::Role, Role::Pawn as u64),
    ("knight", Type::Role, Role::Knight as u64),
    ("bishop", Type::Role, Role::Bishop as u64),
    ("rook", Type::Role, Role::Rook as u64),
    ("queen", Type::Role, Role::Queen as u64),
    ("king", Type::Role, Role::King as u64),
];
