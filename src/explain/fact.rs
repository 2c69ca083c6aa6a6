//! The facts that a statement rests on. They are checked on shakmaty's board alone.

use serde::{Deserialize, Serialize};
use shakmaty::uci::UciMove;
use shakmaty::{Chess, Piece, Position as _, Square, attacks};

use super::line::Line;
use crate::board::Position;
use crate::tree::Uci;

/// Something that anyone can see on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Relation {
    /// The piece on the first square attacks or guards the second.
    Attacks([Square; 2]),
    /// The piece on the first square would attack the third, but for the piece on the second.
    Aligned([Square; 3]),
    /// Nothing guards the piece on this square.
    Undefended(Square),
    /// This piece stands on this square.
    Stands(Piece, Square),
}

impl Relation {
    /// Whether it is so in a position.
    pub fn holds(self, position: &Chess) -> bool {
        let board = position.board();
        match self {
            Self::Attacks([from, to]) => board.attacks_from(from).contains(to),
            Self::Aligned([from, front, back]) => board.piece_at(from).is_some_and(|piece| {
                let through = attacks::attacks(from, piece, board.occupied().without(front));
                from != front && (through & !board.attacks_from(from)).contains(back)
            }),
            Self::Undefended(square) => board
                .color_at(square)
                .is_some_and(|side| board.attacks_to(square, side, board.occupied()).is_empty()),
            Self::Stands(piece, square) => board.piece_at(square) == Some(piece),
        }
    }
}

/// A relation, and the moves after which it holds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Written", try_from = "Written")]
pub struct Fact {
    pub(crate) after: Vec<UciMove>,
    pub(crate) relation: Relation,
}

impl Fact {
    /// The fact, if it is one after so many plies of a line.
    pub(super) fn seen(line: &Line, plies: usize, relation: Relation) -> Option<Self> {
        (plies <= line.len() && relation.holds(line.chess_at(plies)))
            .then(|| Self { after: line.uci(plies), relation })
    }

    /// The moves from the position that was asked about. A pass is a null move.
    pub fn after(&self) -> &[UciMove] {
        &self.after
    }

    /// What is so after them.
    pub fn relation(&self) -> Relation {
        self.relation
    }

    /// Whether its moves can be played from `start`, and its relation then holds.
    pub fn holds(&self, start: &Chess) -> bool {
        replayed(start, &self.after).is_some_and(|position| self.relation.holds(&position))
    }
}

/// The position after some moves and passes, if they are all legal.
pub(crate) fn replayed(start: &Chess, line: &[UciMove]) -> Option<Chess> {
    line.iter().try_fold(start.clone(), |position, &play| match play {
        UciMove::Null => Some(Position::new(position).pass()?.chess().clone()),
        _ => position.clone().play(play.to_move(&position).ok()?).ok(),
    })
}

/// A fact as JSON has it.
#[derive(Serialize, Deserialize)]
struct Written {
    #[serde(default)]
    after: Vec<Uci>,
    #[serde(flatten)]
    relation: Named,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Named {
    Attacks([String; 2]),
    Aligned([String; 3]),
    Undefended(String),
    /// The piece's letter in a FEN, and its square.
    Stands(char, String),
}

impl From<Fact> for Written {
    fn from(Fact { after, relation }: Fact) -> Self {
        let name = |square: Square| square.to_string();
        let relation = match relation {
            Relation::Attacks(squares) => Named::Attacks(squares.map(name)),
            Relation::Aligned(squares) => Named::Aligned(squares.map(name)),
            Relation::Undefended(square) => Named::Undefended(name(square)),
            Relation::Stands(piece, square) => Named::Stands(piece.char(), name(square)),
        };
        Self { after: after.into_iter().map(Uci).collect(), relation }
    }
}

impl TryFrom<Written> for Fact {
    type Error = String;

    fn try_from(Written { after, relation }: Written) -> Result<Self, String> {
        let square = |name: &String| name.parse().map_err(|_| format!("{name:?} is not a square"));
        let relation = match &relation {
            Named::Attacks([from, to]) => Relation::Attacks([square(from)?, square(to)?]),
            Named::Aligned([from, front, back]) => {
                Relation::Aligned([square(from)?, square(front)?, square(back)?])
            }
            Named::Undefended(name) => Relation::Undefended(square(name)?),
            Named::Stands(letter, name) => Relation::Stands(
                Piece::from_char(*letter).ok_or_else(|| format!("{letter:?} is not a piece"))?,
                square(name)?,
            ),
        };
        Ok(Self { after: after.into_iter().map(|play| play.0).collect(), relation })
    }
}

/// What attacks the square of the move of this ply, of the side that makes it.
pub(super) fn bearing_on(line: &Line, ply: usize) -> Vec<Fact> {
    let (board, play) = (line.board_at(ply), line.at(ply));
    let plies = if ply > 0 && !line.at(ply - 1).is_some() { ply - 1 } else { ply };
    let men = board.attackers(play.to(), board.occupied()) & board.men(play.side());
    men.into_iter().filter_map(|from| Fact::seen(line, plies, Relation::Attacks([from, play.to()]))).collect()
}
