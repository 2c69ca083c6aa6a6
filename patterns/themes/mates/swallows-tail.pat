group Themes

/// The queen mates face to face with the king, whose own men stand behind it to left and right.
theme swallowstailMate weight 78 {
    ends_in_mate
    at plies {
        checker in checkers & queens & abutting(their_king)
        count(reach(knight, checker) & ring & them) == 2
    }
}
