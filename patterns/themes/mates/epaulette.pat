group Themes

/// A rook or queen mates from in front, and a piece sits on each of the king's shoulders.
theme epauletteMate weight 75 {
    forces_mate
    at plies {
        checker in checkers & reach(rook, their_king)
        count((abutting(their_king) - line(checker, their_king)) & occupied) == 2
    }
    example "3rkr2/8/8/8/8/8/Q7/6K1 w - -" seeking "mate" line "Qe6#" matches
    // But not here. The shoulders are bare.
    example "4k3/8/4K3/8/8/8/Q7/8 w - -" seeking "mate" line "Qa8#" matches nothing
}
