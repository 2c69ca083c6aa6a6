//! What keeps a man from each of its squares: the mating net of a king, and the flight squares of a trapped piece.

use shakmaty::attacks::attacks;
use shakmaty::{Bitboard, Piece, Role, Square};

use super::fact::{Fact, Relation};
use super::line::Line;
use super::template::{man_name, square_names};
use super::words::{listed, role_name, side_name};
use crate::board::{Board, points};

/// More men or squares than these make a list that nobody reads.
const MOST_MEN: usize = 3;
const MOST_SQUARES: usize = 6;

/// The men that hold the squares of one man.
pub(super) struct Cover {
    /// None where there are too many to name.
    pub(super) words: Option<String>,
    pub(super) facts: Vec<Fact>,
}

/// What holds the squares of the man on `man`, whose side is to move after so many plies of a line.
pub(super) fn of(line: &Line, plies: usize, man: Square) -> Option<Cover> {
    let board = line.board_at(plies);
    let (piece, us) = (board.piece_at(man)?, !board.turn());
    let (through, range) = (board.occupied().without(man), attacks(man, piece, board.occupied()));
    let holders = |square| board.attackers(square, through) & board.men(us);
    let hunters = holders(man);
    let mut open = range & !board.men(piece.color);
    // That a checking man covers its own line needs no telling, where there is more to tell.
    let evident =
        open.into_iter().filter(|&square| holders(square).intersects(hunters)).collect::<Bitboard>();
    if piece.role == Role::King && evident != open {
        open &= !evident;
    }
    let (mut clauses, mut facts, count) = (Vec::new(), Vec::new(), open.count());
    while let Some((holder, held)) = best_holder(board, piece, open, through) {
        let fact = |to| {
            let seen = |relation| Fact::seen(line, plies, relation);
            seen(Relation::Attacks([holder, to])).or_else(|| seen(Relation::Aligned([holder, man, to])))
        };
        facts.extend(held.into_iter().filter_map(fact));
        let guarded = (held & hunters).first().and_then(|hunter| board.role_at(hunter));
        let jobs = [
            guarded.map(|role| format!("protects the {}", role_name(role))),
            (held & !hunters).any().then(|| format!("covers {}", square_names(held & !hunters))),
        ];
        let name = match hunters.contains(holder) {
            true => role_name(board.role_at(holder)?).to_owned(),
            false => man_name(board, holder, us)?,
        };
        clauses.push(format!("the {name} {}", listed(&Vec::from_iter(jobs.into_iter().flatten()), "and")));
        open &= !held;
    }
    let is_short = clauses.len() <= MOST_MEN && count <= MOST_SQUARES || piece.role == Role::King;
    let own = range & board.men(piece.color);
    let walls: Bitboard = own.into_iter().filter(|&square| holders(square).is_empty()).collect();
    if piece.role == Role::King && walls.any() {
        clauses.push(format!(
            "{}'s own {} {}",
            side_name(piece.color),
            blockers(board, walls),
            square_names(walls)
        ));
        let stands = |on| Fact::seen(line, plies, Relation::Stands(board.piece_at(on)?, on));
        facts.extend(walls.into_iter().filter_map(stands));
    }
    if clauses.is_empty() && range == own {
        clauses.push("its own pieces leave it no move".to_owned());
    }
    let last = clauses.pop().filter(|_| is_short && open.is_empty());
    let words = last
        .map(|last| if clauses.is_empty() { last } else { format!("{}, and {last}", clauses.join(", ")) });
    Some(Cover { words, facts })
}

/// The man of the other side that holds most of the `open` squares against `piece`, with those squares.
fn best_holder(board: &Board, piece: Piece, open: Bitboard, through: Bitboard) -> Option<(Square, Bitboard)> {
    let held = |holder| Some((holder, attacks(holder, board.piece_at(holder)?, through) & open));
    let holders = board.men(!piece.color).into_iter().filter_map(held).filter(|(_, held)| held.any());
    holders.max_by_key(|&(holder, held)| (held.count(), board.role_at(holder).map(|role| -points(role))))
}

/// As in `pawns block`.
fn blockers(board: &Board, men: Bitboard) -> String {
    let role =
        men.first().and_then(|first| board.role_at(first)).filter(|&role| men.is_subset(board.all(role)));
    match (role.map(role_name), men.more_than_one()) {
        (Some(name), false) => format!("{name} blocks"),
        (name, _) => format!("{}s block", name.unwrap_or("piece")),
    }
}
