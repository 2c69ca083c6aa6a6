group Themes

/// No more than six pieces are left, not counting kings and pawns.
theme endgame weight 2 {
    count(pieces) <= 6
    example "rnbk4/8/8/8/8/8/4P3/RNB1K3 w - -" line "e4" matches
    // But not here. Seven pieces.
    example "rnbk3r/8/8/8/8/8/4P3/RNB1K3 w - -" line "e4" matches nothing
}

/// Throughout the first two plies, the only pieces are of these kinds.
define is_ending_of(first: Role, second: Role) = all moment in 0..1 {
    at moment { any(men(first)) and any(men(second)) and none(pieces - men(first) - men(second)) }
}

/// Only kings and pawns are left.
theme pawnEndgame weight 5 {
    none(pieces) and at 1 { none(pieces) }
    example "8/8/4k3/8/8/4K3/4P3/8 w - -" line "Ke4" matches
    // But not here. A knight is left.
    example "8/8/4k3/8/8/4K3/4P3/7N w - -" line "Ke4" matches nothing
}

/// The only pieces are knights.
theme knightEndgame weight 5 {
    is_ending_of(knight, knight)
    example "n1k5/8/8/8/8/8/4P3/4K2N w - -" line "e4" matches
    // But not here. A bishop too.
    example "nb1k4/8/8/8/8/8/4P3/4K2N w - -" line "e4" matches nothing
}

/// The only pieces are bishops.
theme bishopEndgame weight 5 {
    is_ending_of(bishop, bishop)
    example "b1k5/8/8/8/8/8/4P3/4K2B w - -" line "e4" matches
    // But not here. A knight too.
    example "bn1k4/8/8/8/8/8/4P3/4K2B w - -" line "e4" matches nothing
}

/// The only pieces are rooks.
theme rookEndgame weight 5 {
    is_ending_of(rook, rook)
    example "r1k5/8/8/8/8/8/4P3/4K2R w - -" line "e4" matches
    // But not here. A knight too.
    example "rn1k4/8/8/8/8/8/4P3/4K2R w - -" line "e4" matches nothing
}

/// The only pieces are queens.
theme queenEndgame weight 5 {
    is_ending_of(queen, queen)
    example "1qk5/8/8/8/8/8/4P3/4K2Q w - -" line "e4" matches
    // But not here. A rook too.
    example "rqk5/8/8/8/8/8/4P3/4K2Q w - -" line "e4" matches nothing
}

/// The only pieces are rooks and one queen.
theme queenRookEndgame weight 5 {
    is_ending_of(queen, rook) and count(queens) == 1
    example "r1k4r/8/8/8/8/8/4P3/3QK3 w - -" line "e4" matches
    // But not here. Two queens.
    example "rqk5/8/8/8/8/8/4P3/3QK3 w - -" line "e4" matches nothing
}
