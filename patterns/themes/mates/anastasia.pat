group Themes

/// Whether the line ends in the picture of Anastasia's mate.
define is_anastasia = at plies {
    their_king in ((file(1) | file(8)) - corner_squares)
    last.to in (rooks | queens) and last.to.file == their_king.file
    let inner = beside(their_king) & them
    any(beside(beside(inner)) & us & knights - inner)
}

/// A knight and the king's own pawn hold it on the side of the board, and a rook or queen mates down the file.
theme anastasiaMate weight 82 {
    forces_mate and is_anastasia and not is_on_back_rank
    example "8/4N1pk/8/8/8/R7/8/6K1 w - -" seeking "mate" line "Rh3#" matches
    // But not here. A bishop and a pawn stand in for the knight.
    example "8/6pk/8/5P2/8/R7/B7/6K1 w - -" seeking "mate" line "Rh3#" matches nothing
}
