group Themes

/// A rook mates next to the king. The queen protects it from two squares off on the diagonal, and the
/// pair shut the king in a box of three by three.
theme killBoxMate weight 78 {
    ends_in_mate
    at plies {
        checker in checkers & rooks & ring
        partner in backers(checker) & queens & reach(knight, their_king)
        distance(partner, checker) == 2 and partner in reach(bishop, checker)
    }
}
