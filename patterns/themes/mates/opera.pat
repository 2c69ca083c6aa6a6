group Themes

/// A rook mates next to the king, protected from afar by a bishop, as Morphy did at the Paris opera.
theme operaMate weight 76 {
    forces_mate
    at plies {
        checker in checkers & rooks & ring
        any(backers(checker) & bishops)
    }
    example "4k3/5p2/8/6B1/8/8/8/3R2K1 w - -" seeking "mate" line "Rd8#" matches
    // But not here. A pawn protects the rook.
    example "4k3/2P1pp2/8/8/8/8/8/3R2K1 w - -" seeking "mate" line "Rd8#" matches nothing
}
