//! Fills in `say` templates.

use std::fmt::Write as _;

use shakmaty::san::SanPlus;
use shakmaty::{Chess, Color, Piece, Position as _, Role, Square};

use crate::board::{Board, Move};
use crate::lang::rules::Rulebook;
use crate::lang::saying::{Form, Label, Part};
use crate::matcher::{Instance, Value, san};
use crate::plan::{Idea, Weight};

/// How a template starts if its subject is the move.
const SUBJECT: &str = "It ";

pub(crate) fn role_name(role: Role) -> &'static str {
    role_names(role).0
}

/// In the singular and the plural.
pub(super) fn role_names(role: Role) -> (&'static str, &'static str) {
    match role {
        Role::Pawn => ("pawn", "pawns"),
        Role::Knight => ("knight", "knights"),
        Role::Bishop => ("bishop", "bishops"),
        Role::Rook => ("rook", "rooks"),
        Role::Queen => ("queen", "queens"),
        Role::King => ("king", "kings"),
    }
}

pub(crate) fn side_name(side: Color) -> &'static str {
    side.fold_wb("White", "Black")
}

/// As in `a, b or c`.
pub(crate) fn listed(items: &[String], conjunction: &str) -> String {
    match items {
        [others @ .., last] if !others.is_empty() => format!("{} {conjunction} {last}", others.join(", ")),
        _ => items.concat(),
    }
}

/// Where an instance matched, and what was played from there.
#[derive(Clone, Copy)]
pub(super) struct Setting<'a> {
    pub(super) book: &'a Rulebook,
    pub(super) position: &'a Chess,
    pub(super) play: Move,
    /// The moves after `play` that bear the instance out.
    pub(super) line: &'a [Move],
}

impl Setting<'_> {
    /// The first of the rule's templates with this label that can be filled in.
    pub(super) fn say(&self, instance: &Instance, label: Label) -> Option<String> {
        let sayings = self.book.rule(instance.rule).sayings.iter();
        sayings.filter(|saying| saying.label == label).find_map(|saying| self.fill(&saying.parts, instance))
    }

    /// The same, as an idea.
    pub(super) fn idea(&self, instance: &Instance, label: Label, weight: Weight) -> Option<Idea> {
        let sayings = self.book.rule(instance.rule).sayings.iter().filter(|saying| saying.label == label);
        let (parts, words) =
            sayings.into_iter().find_map(|it| Some((&it.parts, self.fill(&it.parts, instance)?)))?;
        let is_about_move = matches!(parts.first(), Some(Part::Text(text)) if text.starts_with(SUBJECT));
        let quoted = parts.iter().filter_map(|part| match *part {
            Part::Slot(index, Form::Usual) if let Value::Move(play) = instance.values[index] => Some(play),
            _ => None,
        });
        let clause = is_about_move.then(|| words[SUBJECT.len()..].to_owned());
        Some(Idea {
            instance: instance.clone(),
            weight,
            words,
            clause,
            is_minor: label == Label::Minor,
            quoted: quoted.collect(),
        })
    }

    fn fill(&self, parts: &[Part], instance: &Instance) -> Option<String> {
        let mut text = String::with_capacity(96);
        for part in parts {
            match *part {
                Part::Text(ref words) => text += words,
                Part::Us => text += side_name(self.position.turn()),
                Part::Them => text += side_name(!self.position.turn()),
                Part::Slot(index, form) => self.show(&mut text, instance.values[index], form)?,
            }
        }
        Some(text)
    }

    fn show(&self, text: &mut String, value: Value, form: Form) -> Option<()> {
        let board = self.position.board();
        let wants_man = ["the ", "The ", "'s "].iter().any(|before| text.ends_with(before));
        match (value, form) {
            (Value::Man(_, on) | Value::Square(Some(on)), Form::Role) => {
                *text += role_name(board.role_at(on)?)
            }
            (Value::Man(piece, on), Form::Usual) => self.name(text, piece, on),
            (Value::Square(Some(on)), Form::Usual) if wants_man => self.name(text, board.piece_at(on)?, on),
            (Value::Man(_, on) | Value::Square(Some(on)), _) => write!(text, "{on}").ok()?,
            (Value::Move(play), _) if !play.is_some() => return None,
            (Value::Move(play), Form::Usual) => *text += &self.quote(play)?,
            (Value::Move(play), Form::Role) => *text += role_name(play.role()),
            (Value::Move(play), Form::Target) if let Some(victim) = self.victim(play) => {
                *text += "the ";
                self.name(text, victim, play.to());
            }
            (Value::Move(play), _) => write!(text, "{}", play.landing().first()?).ok()?,
            (Value::Squares(set), _) if set.any() => {
                *text += &listed(&set.into_iter().map(|on| on.to_string()).collect::<Vec<_>>(), "and")
            }
            (Value::Role(role), _) => *text += role_name(role?),
            (Value::Number(number), _) => write!(text, "{number}").ok()?,
            _ => return None,
        }
        Some(())
    }

    fn victim(&self, play: Move) -> Option<Piece> {
        self.position.board().piece_at(play.to()).filter(|piece| piece.color != play.side())
    }

    /// A king or an only queen needs no square. "The king" is always theirs.
    fn name(&self, text: &mut String, piece: Piece, on: Square) {
        if piece == self.position.turn().king() {
            *text += piece.color.fold_wb("white ", "black ");
        }
        *text += role_name(piece.role);
        if piece.role < Role::Queen || self.position.board().by_piece(piece).more_than_one() {
            let _ = write!(text, " on {on}");
        }
    }

    /// A move as it is written where it threatens mate, else where the line plays it, else where it is legal.
    /// A mere wish is not quoted.
    fn quote(&self, wanted: Move) -> Option<String> {
        let board = Board::from(self.position);
        let after = if self.play.is_some() { board.play_unchecked(self.play) } else { board.clone() };
        let passed = after.pass();
        let mates =
            |board: &Board| board.adopt(wanted).is_some_and(|it| board.play_unchecked(it).is_checkmate());
        let index = self.line.iter().position(|&played| is_same(played, wanted));
        if let Some(index) = index.filter(|_| !passed.as_ref().is_some_and(mates)) {
            let mut position = self.position.clone();
            for played in [self.play].iter().chain(&self.line[..index]) {
                position.play_unchecked(played.to_chess());
            }
            return Some(SanPlus::from_move(position, self.line[index].to_chess()).to_string());
        }
        let is_legal =
            [passed, Some(after), Some(board)].iter().flatten().any(|it| it.adopt(wanted).is_some());
        is_legal.then(|| san(self.position, self.play, wanted))
    }
}

/// Whether two moves, perhaps from different positions, take the same man the same way.
pub(super) fn is_same(first: Move, second: Move) -> bool {
    let way = |play: Move| (play.mover(), play.side(), play.from(), play.to());
    way(first) == way(second)
}
