group Themes

/// A bishop mates, and the queen, a knight's move from the king, takes away the flights.
theme balestraMate weight 76 {
    forces_mate
    at plies {
        any(checkers & bishops)
        any(reach(knight, their_king) & us & queens)
    }
    example "4k3/8/5Q2/8/8/8/8/5BK1 w - -" seeking "mate" line "Bb5#" matches
    // But not here. A rook shuts it in.
    example "7k/7p/8/8/8/8/8/2B3RK w - -" seeking "mate" line "Bb2#" matches nothing
}
