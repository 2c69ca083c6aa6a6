group Themes

define is_arabian = at plies {
    their_king in corner_squares and last.to in (rooks & ring)
    horse in backers(last.to) & knights
    horse in reach(bishop, their_king, nowhere) and distance(horse, their_king) == 2
}

/// A rook mates next to the cornered king. One knight both protects the rook and covers the last flight.
theme arabianMate weight 82 {
    ends_in_mate and is_arabian
}
