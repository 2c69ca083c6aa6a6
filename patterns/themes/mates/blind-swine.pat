group Themes

/// Two rooks, side by side and both touching the king, mate it on the edge.
theme blindSwineMate weight 78 {
    forces_mate
    at plies {
        checker in checkers & rooks & ring
        any(abutting(checker) & ring & us & rooks)
    }
    example "5rk1/R6R/8/8/8/8/8/6K1 w - -" seeking "mate" line "Rag7#" matches
    // But not here. The rooks mate from afar.
    example "6k1/R7/8/8/8/8/8/1R4K1 w - -" seeking "mate" line "Rb8#" matches nothing
}
