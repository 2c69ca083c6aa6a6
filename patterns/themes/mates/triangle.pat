group Themes

/// The queen mates next to the king, and a rook two squares from her protects her and closes the triangle.
theme triangleMate weight 76 {
    forces_mate
    at plies {
        checker in checkers & queens & cornering(their_king)
        any(backers(checker) & rooks & cornering(their_king))
    }
    example "4k3/5R2/8/8/8/8/8/3Q2K1 w - -" seeking "mate" line "Qd7#" matches
    // But not here. The queen does not touch the king.
    example "4k3/8/5Q2/8/8/8/8/3R2K1 w - -" seeking "mate" line "Rd8#" matches nothing
}
