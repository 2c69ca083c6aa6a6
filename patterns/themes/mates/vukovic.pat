group Themes

/// A protected rook mates face to face with the king. A knight behind the rook covers both flights.
theme vukovicMate weight 80 {
    forces_mate
    at plies {
        checker in checkers & rooks & ring
        any(beyond(their_king, checker) & around(checker) & us & knights)
    }
    example "4k3/R7/4N3/8/7B/8/8/6K1 w - -" seeking "mate" line "Re7#" matches
    // But not here. The knight is not behind the rook.
    example "7k/R7/5N2/8/8/8/8/6K1 w - -" seeking "mate" line "Rh7#" matches nothing
}
