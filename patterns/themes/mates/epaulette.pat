group Themes

/// The queen mates from in front, and the king's own men sit on both its shoulders.
theme epauletteMate weight 76 {
    ends_in_mate
    at plies {
        checker in checkers & queens
        checker in reach(rook, their_king)
        count((abutting(their_king) - line(checker, their_king)) & them) == 2
    }
}
