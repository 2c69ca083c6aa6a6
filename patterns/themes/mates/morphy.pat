group Themes

/// A bishop mates a king that a rook holds on the edge.
theme morphysMate weight 76 {
    ends_in_mate
    at plies {
        checker in checkers & bishops
        any(backers(ring - them) & rooks)
    }
}
