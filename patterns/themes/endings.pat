group Themes

/// No more than six pieces are left, not counting kings and pawns.
theme endgame weight 2 {
    count(pieces) <= 6
}

/// Throughout the first two plies, the only pieces are of these kinds.
define is_ending_of(first: Role, second: Role) = all moment in 0..1 {
    at moment { any(men(first)) and any(men(second)) and none(pieces - men(first) - men(second)) }
}

/// Only kings and pawns are left.
theme pawnEndgame weight 5 {
    none(pieces) and at 1 { none(pieces) }
}

/// The only pieces are knights.
theme knightEndgame weight 5 {
    is_ending_of(knight, knight)
}

/// The only pieces are bishops.
theme bishopEndgame weight 5 {
    is_ending_of(bishop, bishop)
}

/// The only pieces are rooks.
theme rookEndgame weight 5 {
    is_ending_of(rook, rook)
}

/// The only pieces are queens.
theme queenEndgame weight 5 {
    is_ending_of(queen, queen)
}

/// The only pieces are rooks and one queen.
theme queenRookEndgame weight 5 {
    is_ending_of(queen, rook) and count(queens) == 1
}
