group Themes

/// The queen mates face to face with the king, whose own pieces stand behind it to left and right.
theme swallowstailMate weight 78 {
    forces_mate
    at plies {
        checker in checkers & queens & abutting(their_king)
        count(reach(knight, checker) & ring & them) == 2
    }
    example "8/8/3p1p2/4k3/8/5P2/8/1Q4K1 w - -" seeking "mate" line "Qe4#" matches
    // But not here. The queen is at the king's corner.
    example "8/8/4p3/3pk3/8/6P1/8/5QK1 w - -" seeking "mate" line "Qf4#" matches nothing
}
