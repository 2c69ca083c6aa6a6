group Themes

/// The queen mates next to the king, and a rook two squares from her protects her and closes the triangle.
theme triangleMate weight 76 {
    ends_in_mate
    at plies {
        checker in checkers & queens & cornering(their_king)
        any(backers(checker) & rooks & cornering(their_king))
    }
}
