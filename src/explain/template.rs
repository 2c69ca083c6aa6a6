//! Fills in `say` templates.

use shakmaty::{Bitboard, Color, Role, Square};

use super::line::Line;
use super::words::{Words, listed, role_name, side_name, words};
use crate::board::{Board, Move};
use crate::lang::rules::Rulebook;
use crate::lang::saying::{Form, Label, Part};
use crate::matcher::{Instance, Value};

/// A template, filled in.
#[derive(Clone, Debug)]
pub(super) struct Phrase {
    /// Whether its subject is the move. The words then start with the verb.
    pub(super) is_about_move: bool,
    pub(super) words: Words,
}

impl Phrase {
    /// With this for the move, if that is its subject.
    pub(super) fn of(&self, subject: &str) -> Words {
        match self.is_about_move {
            true => words![subject, " ", self.words.clone()].with_subject("It also is", "It is also"),
            false => self.words.clone(),
        }
    }
}

/// Where an instance matched: before the move of this ply, or at the end of the line.
#[derive(Clone, Copy)]
pub(super) struct Setting<'a> {
    pub(super) book: &'a Rulebook,
    pub(super) line: &'a Line,
    pub(super) ply: usize,
    /// The words for `{cover}`.
    pub(super) cover: Option<&'a str>,
}

impl Setting<'_> {
    /// The first of the rule's templates with this label that can be filled in.
    pub(super) fn say(&self, instance: &Instance, label: Label) -> Option<Phrase> {
        let mut sayings = self.book.rule(instance.rule).sayings.iter().filter(|saying| saying.label == label);
        sayings.find_map(|saying| {
            let fill = |words: Words, part| Some(words.and(self.show(part, instance)?));
            let words = saying.parts.iter().try_fold(Words::default(), fill)?;
            Some(Phrase { is_about_move: saying.is_about_move, words })
        })
    }

    fn show(&self, part: &Part, instance: &Instance) -> Option<Words> {
        let board = self.line.board_at(self.ply);
        let (value, form) = match *part {
            Part::Text(ref text) => return Some(text.as_str().into()),
            Part::Us => return Some(side_name(board.turn()).into()),
            Part::Them => return Some(side_name(!board.turn()).into()),
            Part::Cover => return self.cover.map(Words::from),
            Part::Slot(index, form) => (instance.values[index], form),
        };
        // Where a rule is about both queens, ours needs its colour.
        let is_theirs =
            |value: &Value| matches!(*value, Value::Man(piece, _) if piece == (!board.turn()).queen());
        let has_twin =
            |on| board.piece_at(on) == Some(board.turn().queen()) && instance.values.iter().any(is_theirs);
        let colour = |on| if has_twin(on) { board.turn().fold_wb("white ", "black ") } else { "" };
        let name = |on| Some(colour(on).to_owned() + &man_name(board, on, board.turn())?);
        let text = match (value, form) {
            (Value::Man(_, on) | Value::Square(Some(on)), Form::Role) => role_name(board.role_at(on)?).into(),
            (Value::Man(_, on), Form::Usual | Form::Men) | (Value::Square(Some(on)), Form::Men) => name(on)?,
            (Value::Man(_, on) | Value::Square(Some(on)), Form::File) => on.file().to_string(),
            (Value::Man(_, on) | Value::Square(Some(on)), _) => on.to_string(),
            (Value::Move(play), _) if !play.is_some() => return None,
            (Value::Move(play), Form::Usual) => return self.quote(play),
            (Value::Move(play), Form::Role) => role_name(play.role()).into(),
            (Value::Move(play), Form::File) => play.to().file().to_string(),
            (Value::Move(play), Form::Target) if board.men(!play.side()).contains(play.to()) => {
                format!("the {}", name(play.to())?)
            }
            (Value::Move(play), _) => play.landing().first()?.to_string(),
            (Value::Squares(Bitboard::EMPTY), _) => return None,
            (Value::Squares(men), Form::Men) if men.is_subset(board.occupied()) => {
                let mut men = Vec::from_iter(men);
                men.sort_by_key(|&on| std::cmp::Reverse(board.role_at(on)));
                listed(&men.into_iter().map(name).collect::<Option<Vec<_>>>()?, "and the")
                    .replace(", ", ", the ")
            }
            (Value::Squares(set), _) => square_names(set),
            (Value::Role(role), _) => role_name(role?).into(),
            (Value::Number(number), _) => number.to_string(),
            _ => return None,
        };
        Some(text.into())
    }

    /// A move as it is written where it threatens mate, else where the line plays it, else where it is legal.
    /// A mere wish is not quoted.
    fn quote(&self, wanted: Move) -> Option<Words> {
        let (before, after) = (self.line.first(self.ply), self.line.first(self.ply + 1));
        let then = |line: &Line| Some(line.then(line.board().adopt(wanted)?));
        let threat = after.pass().as_ref().and_then(then);
        let is_played =
            |&ply: &usize| self.line.at(ply).goes_like(wanted) && self.line.at(ply).side() == wanted.side();
        let played = (self.ply..self.line.len()).find(is_played).map(|ply| self.line.first(ply + 1));
        let mate = threat.clone().filter(|line| line.board().is_checkmate());
        let line = mate.or(played).or(threat).or_else(|| then(&after)).or_else(|| then(&before))?;
        Some(line.san(line.len() - 1))
    }
}

/// As in `rook on a8`. A king or an only queen needs no square, and "the king" is never that of `us`.
pub(super) fn man_name(board: &Board, on: Square, us: Color) -> Option<String> {
    let piece = board.piece_at(on)?;
    let (name, is_alone) =
        (role_name(piece.role), !(board.all(piece.role) & board.men(piece.color)).more_than_one());
    Some(match piece.role {
        Role::King if piece.color == us => format!("{} king", us.fold_wb("white", "black")),
        Role::King | Role::Queen if is_alone => name.to_owned(),
        _ => format!("{name} on {on}"),
    })
}

pub(super) fn square_names(squares: Bitboard) -> String {
    listed(&squares.into_iter().map(|on| on.to_string()).collect::<Vec<_>>(), "and")
}
