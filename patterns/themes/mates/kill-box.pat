group Themes

/// A queen and a rook, at opposite corners of a box of three by three, mate the king inside it.
theme killBoxMate weight 78 {
    forces_mate
    at plies {
        centre in (ring | their_king) - edge_squares
        tower in cornering(centre) & us & rooks
        partner in beyond(tower, centre) & around(centre) & us & queens
        any(checkers & (tower | partner)) and centre in (empty | their_king)
    }
    example "4k3/8/5Q2/8/8/8/8/3R2K1 w - -" seeking "mate" line "Rd8#" matches
    // But not here. The queen is a square too far.
    example "4k3/5p2/8/6Q1/8/8/8/3R2K1 w - -" seeking "mate" line "Rd8#" matches nothing
}
