group Themes

/// A protected rook mates face to face with a king on the edge. A knight behind the rook covers both flights.
theme vukovicMate weight 80 {
    ends_in_mate
    at plies {
        their_king in edge_squares
        checker in checkers & rooks & ring
        any(beyond(their_king, checker) & around(checker) & us & knights)
    }
}
