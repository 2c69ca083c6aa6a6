group Themes

/// Whether the line ends in the picture of the hook mate.
define is_hook = at plies {
    last.to in (rooks & ring)
    any(backers(backers(last.to) & knights & ring) & pawns)
}

/// A rook mates next to the king. A knight beside them protects the rook, and a pawn protects the knight.
theme hookMate weight 82 {
    forces_mate and is_hook and not is_anastasia
    example "R7/4kp2/5N2/4P3/8/8/8/6K1 w - -" seeking "mate" line "Re8#" matches
    // But not here. The king stands in for the pawn.
    example "R7/4kp2/5N2/4K3/8/8/8/8 w - -" seeking "mate" line "Re8#" matches nothing
}
