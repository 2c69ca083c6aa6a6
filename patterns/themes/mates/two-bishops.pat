group Themes

/// Two bishops of ours mate with no help but from the king's own pieces.
define bishops_mate_alone = at plies {
    count(us & bishops) >= 2 and none(backers(ring | their_king) - bishops)
}

/// Whether the line ends with a bishop of ours on each side of their king's file.
define bishops_cross = at plies {
    first in us & bishops, second in us & bishops
    first.file < their_king.file and second.file > their_king.file
}

/// Two bishops mate on crossing diagonals, from either side of the king.
theme bodenMate weight 82 {
    forces_mate and bishops_mate_alone and bishops_cross
    example "2kr4/3p4/8/8/5B2/8/4B3/6K1 w - -" seeking "mate" line "Ba6#" matches
    // But not here. Both come from one side.
    example "7k/7p/8/8/8/8/B7/2B3K1 w - -" seeking "mate" line "Bb2#" matches nothing
}

/// Two bishops mate on neighbouring diagonals, from the same side.
theme doubleBishopMate weight 82 {
    forces_mate and bishops_mate_alone and not bishops_cross
    example "7k/7p/8/8/8/8/B7/2B3K1 w - -" seeking "mate" line "Bb2#" matches
    // But not here. The diagonals cross.
    example "2kr4/3p4/8/8/5B2/8/4B3/6K1 w - -" seeking "mate" line "Ba6#" matches nothing
}
