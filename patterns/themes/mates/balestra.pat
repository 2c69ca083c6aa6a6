group Themes

/// A bishop mates, and the queen, a knight's move from the king, takes away the flights.
theme balestraMate weight 76 {
    ends_in_mate
    at plies {
        checker in checkers & bishops
        any(reach(knight, their_king) & us & queens)
    }
}
