group Themes

/// A knight mates a king that a rook or queen has cornered. Lichess uses the name anywhere on the board.
theme cornerMate weight 74 {
    forces_mate
    at plies { any(checkers & knights) and any(backers(ring - them) & (rooks | queens)) }
    example "7k/7p/8/6N1/8/8/8/6RK w - -" seeking "mate" line "Nf7#" matches
    // But not here. Its own pieces shut it in.
    example "6rk/6pp/8/6N1/8/8/8/6K1 w - -" seeking "mate" line "Nf7#" matches nothing
}
