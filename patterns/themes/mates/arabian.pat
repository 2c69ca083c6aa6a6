group Themes

/// Whether the line ends in the picture of the Arabian mate.
define is_arabian = at plies {
    their_king in corner_squares and last.to in (rooks & ring)
    horse in backers(last.to) & knights
    horse in reach(bishop, their_king, nowhere) and distance(horse, their_king) == 2
}

/// A rook mates next to the cornered king. One knight both protects the rook and covers the last flight.
theme arabianMate weight 82 {
    forces_mate and is_arabian
    example "7k/R7/5N2/8/8/8/8/6K1 w - -" seeking "mate" line "Rh7#" matches
    // But not here. A bishop and a pawn stand in for the knight.
    example "7k/R7/6P1/8/8/8/B7/6K1 w - -" seeking "mate" line "Rh7#" matches nothing
}
