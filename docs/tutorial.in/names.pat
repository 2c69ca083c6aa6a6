group Themes

/// We give up the queen without taking anything, and the line ends in mate.
theme silentQueen weight 90 {
    played(0).role == queen, played(0).victim == nobody
    played(1).victim == queen
    ends_in_mate
    example "r4rk1/pp3ppp/2p5/q2bB3/4R3/bPP2QPP/P4PB1/R5K1 w - -" line "Qf6 gxf6 Rg4+ Kh8 Bxf6#" matches
    example "r4rk1/pp3ppp/2p5/q2bB3/4R3/bPP2QPP/P4PB1/R5K1 w - -" line "Qf6 Bxe4 Qxg7#" matches nothing
}

/// A bishop mates the king in its corner, while a rook holds the next file.
theme cornerBishopMate weight 95 {
    ends_in_mate
    at plies {
        their_king in (file(1) | file(8)) & rank(8)
        any(checkers & bishops)
        any(backers(beside(their_king)) & rooks)
    }
    example "5r1k/5p1p/5p2/4B3/6R1/8/8/6K1 w - -" line "Bxf6#" matches
    example "5r1k/5p1p/5p2/4Q3/6R1/8/8/6K1 w - -" line "Qxf6#" matches nothing
}
