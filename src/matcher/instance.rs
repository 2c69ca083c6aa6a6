//! One match of a rule, and its notation.

use std::fmt::Write;

use shakmaty::san::SanPlus;
use shakmaty::{Bitboard, Chess, Piece, Position, Role, Square};

use crate::board::{Board, Move};
use crate::lang::rules::{GroupId, RuleId, Rulebook};

/// An argument of an instance, or a variable of a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Value {
    Truth(bool),
    Number(i64),
    Square(Option<Square>),
    Man(Piece, Square),
    Squares(Bitboard),
    Move(Move),
    Role(Option<Role>),
    Group(GroupId),
}

/// One way in which a rule's conditions were met in a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Instance {
    pub(crate) rule: RuleId,
    /// One for each of the rule's named variables. A pattern's arguments come first.
    pub(crate) values: Vec<Value>,
    /// The instances that its conditions named.
    pub(crate) supports: Vec<Instance>,
}

impl Instance {
    /// A pattern's arguments; a plan has none.
    pub(crate) fn arguments(&self, book: &Rulebook) -> &[Value] {
        let arity = book.rule(self.rule).pattern.map_or(0, |pattern| book.pattern(pattern).parameters.len());
        &self.values[..arity]
    }

    /// Every instance that this one rests on, the most basic first.
    pub(crate) fn foundations(&self) -> Vec<&Self> {
        self.supports.iter().flat_map(|support| support.foundations().into_iter().chain([support])).collect()
    }

    /// The notation of every instance that some plans rest on, each once.
    pub(crate) fn grounds<'a>(
        plans: impl Iterator<Item = &'a Self>,
        book: &Rulebook,
        position: &Chess,
    ) -> Vec<String> {
        let (mut seen, mut grounds) = (Vec::new(), Vec::new());
        for instance in plans.flat_map(Self::foundations) {
            let identity = (book.rule(instance.rule).pattern, instance.arguments(book));
            if !seen.contains(&identity) {
                seen.push(identity);
                grounds.push(instance.notation(book, position));
            }
        }
        grounds
    }

    /// As in `(AlmostMate (Move Ng6+) (ManSq (BlackPawn SqF7)))`, in the position where it matched.
    pub(crate) fn notation(&self, book: &Rulebook, position: &Chess) -> String {
        let square = |square: Square| format!("Sq{}{}", square.file().upper_char(), square.rank());
        let rule = book.rule(self.rule);
        let mut text = format!("({}", rule.pattern.map_or(&rule.name, |pattern| &book.pattern(pattern).name));
        // A later move is shown after those before it, where they can be played in turn.
        let (mut reached, mut first) = (position.clone(), None);
        for &value in self.arguments(book) {
            let (label, shown) = match value {
                Value::Truth(truth) => ("Truth", truth.to_string()),
                Value::Number(number) => ("Number", number.to_string()),
                Value::Square(one) => ("Square", one.map_or("None".to_owned(), square)),
                Value::Man(piece, on) => {
                    ("ManSq", format!("({:?}{:?} {})", piece.color, piece.role, square(on)))
                }
                Value::Squares(Bitboard::EMPTY) => ("Squares", "None".to_owned()),
                Value::Squares(set) => ("Squares", set.into_iter().map(square).collect::<Vec<_>>().join(" ")),
                Value::Move(play) => {
                    let shown = san(&reached, first.unwrap_or(Move::NONE), play);
                    match first.filter(|first: &Move| play.is_some() && first.side() != play.side()) {
                        Some(earlier) if earlier.is_some() && reached.is_legal(earlier.to_chess()) => {
                            reached.play_unchecked(earlier.to_chess());
                            first = Some(play);
                        }
                        _ => first = first.or(Some(play)),
                    }
                    ("Move", shown)
                }
                Value::Role(role) => ("Role", role.map_or("None".to_owned(), |role| format!("{role:?}"))),
                Value::Group(group) => ("Group", book.groups[group.index()].name.clone()),
            };
            let _ = write!(text, " ({label} {shown})");
        }
        text + ")"
    }
}

/// A move in standard notation. It may be legal after `earlier`, or else here, or be only a wish.
pub(crate) fn san(position: &Chess, earlier: Move, play: Move) -> String {
    let legal_in = |position: Chess| {
        let position = if position.turn() == play.side() { position } else { position.swap_turn().ok()? };
        let legal = Board::from(&position).adopt(play)?;
        Some(SanPlus::from_move(position, legal.to_chess()).to_string())
    };
    let later = || {
        legal_in(position.clone().play(Some(earlier).filter(|earlier| earlier.is_some())?.to_chess()).ok()?)
    };
    later().or_else(|| legal_in(position.clone())).unwrap_or_else(|| wish(play))
}

/// A move that no known position allows, so that nothing can be said of check or of a twin.
fn wish(play: Move) -> String {
    let mover = match (play.mover(), play.victim()) {
        (None, _) => return "None".to_owned(),
        (Some(Role::Pawn), None) => String::new(),
        (Some(Role::Pawn), Some(_)) => format!("{}x", play.from().file()),
        (Some(role), victim) => format!("{}{}", role.upper_char(), if victim.is_some() { "x" } else { "" }),
    };
    let promotion = play.promotion().map(|role| format!("={}", role.upper_char())).unwrap_or_default();
    format!("{mover}{}{promotion}", play.to())
}
