//! Text that knows which of its words are moves, and the names of things.

use std::ops::Range;

use shakmaty::san::SanPlus;
use shakmaty::uci::UciMove;
use shakmaty::{Chess, Color, Position as _, Role};

use crate::board::Move;
use crate::search::Evaluation;

/// The chances up to which a game is level, a side stands slightly better, and it stands better.
pub(super) const STANDINGS: [f64; 3] = [0.07, 0.18, WINNING];
/// The chance from which a side is said to be winning.
pub(crate) const WINNING: f64 = 0.42;

/// Joins strings and [`Words`].
macro_rules! words {
    ($($part:expr),* $(,)?) => {
        $crate::explain::Words::default()$(.and($part))*
    };
}
pub(crate) use words;

/// A move in a text, with the line that ends in it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Link {
    pub(crate) span: Range<usize>,
    pub(crate) line: Vec<UciMove>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Words {
    pub(crate) text: String,
    /// In the order of the text.
    pub(crate) links: Vec<Link>,
}

impl Words {
    pub(super) fn of_move(text: String, line: Vec<UciMove>) -> Self {
        Self { links: vec![Link { span: 0..text.len(), line }], text }
    }

    pub(crate) fn and(mut self, more: impl Into<Self>) -> Self {
        let (Self { text, links }, offset) = (more.into(), self.text.len());
        let moved = |Link { span, line }| Link { span: span.start + offset..span.end + offset, line };
        self.links.extend(links.into_iter().map(moved));
        self.text += &text;
        self
    }

    /// The same sentence with another first word, if it has the one that is named.
    pub(super) fn with_subject(mut self, old: &str, new: &str) -> Self {
        let Some(rest) = self.text.strip_prefix(old).filter(|rest| rest.starts_with(' ')) else {
            return self;
        };
        self.text = rest.to_owned();
        for Link { span, .. } in &mut self.links {
            *span = span.start - old.len()..span.end - old.len();
        }
        words![new, self]
    }

    /// As in `a, b or c`.
    pub(crate) fn listed(items: Vec<Self>, conjunction: &str) -> Self {
        let last = items.len().saturating_sub(1);
        items.into_iter().enumerate().fold(Self::default(), |words, (index, item)| match index {
            0 => item,
            _ if index == last => words![words, " ", conjunction, " ", item],
            _ => words![words, ", ", item],
        })
    }
}

impl From<&str> for Words {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<String> for Words {
    fn from(text: String) -> Self {
        Self { text, links: Vec::new() }
    }
}

/// As in `a, b or c`.
pub(crate) fn listed(items: &[String], conjunction: &str) -> String {
    Words::listed(items.iter().cloned().map(Words::from).collect(), conjunction).text
}

/// Who stands better, as a clause, where `side` has this evaluation.
pub(crate) fn standing(side: Color, evaluation: Evaluation) -> String {
    let chance = evaluation.chance();
    let leader = side_name(if chance >= 0.0 { side } else { !side });
    match STANDINGS.iter().filter(|&&least| chance.abs() >= least).count() {
        _ if matches!(evaluation, Evaluation::Mate(_)) => format!("{leader} can force mate"),
        0 => "the game is level".to_owned(),
        1 => format!("{leader} stands slightly better"),
        2 => format!("{leader} stands better"),
        _ => format!("{leader} is winning"),
    }
}

pub(crate) fn role_name(role: Role) -> &'static str {
    match role {
        Role::Pawn => "pawn",
        Role::Knight => "knight",
        Role::Bishop => "bishop",
        Role::Rook => "rook",
        Role::Queen => "queen",
        Role::King => "king",
    }
}

pub(crate) fn side_name(side: Color) -> &'static str {
    side.fold_wb("White", "Black")
}

/// The number before a move in this position. Black's moves have one only at the start of a line.
pub(super) fn move_number(position: &Chess, is_first: bool) -> String {
    match position.turn() {
        Color::White => format!("{}.", position.fullmoves()),
        Color::Black if is_first => format!("{}...", position.fullmoves()),
        Color::Black => String::new(),
    }
}

/// A line of legal moves with move numbers, as in `29...Qb2 30.Qxb2 Rd1#`.
pub(crate) fn numbered(start: &Chess, moves: impl IntoIterator<Item = shakmaty::Move>) -> String {
    let mut position = start.clone();
    let words = moves.into_iter().enumerate().map(|(index, play)| {
        move_number(&position, index == 0)
            + &SanPlus::from_move_and_play_unchecked(&mut position, play).to_string()
    });
    words.collect::<Vec<_>>().join(" ")
}

pub(crate) fn numbered_moves(start: &Chess, moves: &[Move]) -> String {
    numbered(start, moves.iter().map(|play| play.to_chess()))
}
