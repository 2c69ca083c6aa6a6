group Themes

/// Two rooks, side by side and both touching the king, mate it on the edge.
theme blindSwineMate weight 78 {
    ends_in_mate
    at plies {
        checker in checkers & rooks & ring
        any(abutting(checker) & ring & us & rooks)
    }
}
