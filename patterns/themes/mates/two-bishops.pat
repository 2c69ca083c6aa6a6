group Themes

/// Two bishops of ours mate with no help but from the king's own men.
define bishops_mate_alone = at plies {
    count(us & bishops) >= 2 and none(backers(ring | their_king) - bishops)
}

define bishops_cross = at plies {
    first in us & bishops, second in us & bishops
    first.file < their_king.file and second.file > their_king.file
}

/// Two bishops mate on crossing diagonals, from either side of the king.
theme bodenMate weight 82 {
    ends_in_mate and bishops_mate_alone and bishops_cross
}

/// Two bishops mate on neighbouring diagonals, from the same side.
theme doubleBishopMate weight 82 {
    ends_in_mate and bishops_mate_alone and not bishops_cross
}
