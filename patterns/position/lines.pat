// Files, diagonals and the seventh rank.
group Positional

/// A rook goes to a file that no pawn of ours blocks.
idea openFile weight 39 {
    let m = played(0)
    m.role == rook or m.role == queen and m.to.rank <= 3, m.to.file != m.from.file, m.gain == 0
    not gives_check(m), none(files_of(m.to) & us & pawns), m.role == rook or none(files_of(m.to) & pawns)
    not is_accepted or takes_on(played(2), m.to), m.to.rank <= 4, count(hits(m) & ahead(m.to)) >= 2
    let target = only(ahead(m.to) & them & pawns)
    shows attacks(m.to, hits(m) & ahead(m.to)) at 1
    say purpose "It puts the {m:role} on the half-open {m:file}-file, opposite the {target}"
    say purpose "It takes the open {m:file}-file"
    say hint "Find a file for a rook"
    // De Riviere - Morphy, Paris 1858.
    example "r2q1rk1/ppp2pp1/1bn2np1/8/2BP4/B5NP/P4PP1/R2Q1RK1 b - -"
        line "Re8 Qb3 Qd7 Rad1 Na5 Qd3 Rad8 Bb2 Nxc4" matches
    // From a game between engines.
    example "r2q2k1/p6p/5p2/1p2p3/1B4P1/1b3N1P/P7/1R2b2K w - -" last "Rxb3" line "Rc8 Be7 Qd5" matches
    // But not here. The same position, and another move.
    example "r2q2k1/p6p/5p2/1p2p3/1B4P1/1b3N1P/P7/1R2b2K w - -" last "Rxb3" line "Rb8 Be7 Qd5" matches nothing
}

/// A second rook, or the queen, joins the first on its file.
idea doubling weight 40 {
    let m = played(0)
    m.role == rook or m.role == queen, is_settling, m.to.file != m.from.file,
    none(files_of(m.to) & us & pawns)
    partner in hits(m) & files_of(m.to) & us & rooks - m.from
    shows attacks(m.to, partner) at 1
    say purpose "It doubles with the {partner} on the open {m:file}-file"
    say hint "Double on a file"
    // Morphy - Anderssen, Paris 1858.
    example "3r3k/p1pn4/1p1qp3/5p1P/2PP2r1/2PBBR2/P1Q5/4RK2 w - -"
        line "Qf2 Ne5 dxe5 Qxd3+ Qe2 Qe4 Bf2 Qc6 Rd1" matches
    // From a game between engines.
    example "r6k/1p4p1/1p2R2p/5Q2/5P1P/2P1B2K/6p1/b2r4 w - -" line "Qe5 Bxc3 Qxc3" matches
    // But not here. The same position, and another move.
    example "r6k/1p4p1/1p2R2p/5Q2/5P1P/2P1B2K/6p1/b2r4 w - -" line "Qb5" matches nothing
}

/// A pawn leaves its file, by a capture now or in a moment, and a rook or queen stands there.
idea openingFile weight 43 {
    let m = played(0)
    m.role == pawn
    heavy in us & (rooks | queens) & behind(m.from)
    m.gain > 0 or is_accepted or played(2).from == m.to and played(2).gain > 0
    at min(plies, 3) { none(files_of(m.from) & us & pawns) }
    shows stands(heavy)
    say purpose "It opens the {heavy:file}-file for the {heavy:role}"
    say hint "Open a line"
    // Morphy - John, London 1858.
    example "5rk1/p1r5/1p2p1pp/4Ppq1/3PQ1Pn/3B1P2/PP2NK1P/6R1 w - f6"
        line "gxf5 Qxf5 Qxf5 exf5 Nf4 Rc6 d5 Rc5 Nxg6" matches
    // From a game between engines.
    example "2rqk1nr/1p1bb1pp/2n1pp2/3pP3/p2P1B2/1N1B1N2/PP2QPPP/R4RK1 w k -" line "exf6 Nxf6 Nc5" matches
    // But not here. The same position, and another move.
    example "2rqk1nr/1p1bb1pp/2n1pp2/3pP3/p2P1B2/1N1B1N2/PP2QPPP/R4RK1 w k -" line "Bb1" matches nothing
}

/// A pawn steps out of a bishop's way.
idea openingDiagonal weight 35 {
    let m = played(0)
    m.role == pawn
    man in backers(m.from) & bishops
    let gained = attacks(man, occupancy(m)) - attacks(man) - us
    count(gained) >= 2
    shows attacks(man, gained) at 1
    say purpose "It opens a diagonal for the {man}"
    say hint "Open a line"
    // Sicre - Morphy, Habana 1862.
    example "r1bqk2r/2pp1ppp/p1n2n2/1pb1p3/4P3/1B1P1N2/PPP2PPP/RNBQ1RK1 b kq -"
        line "d6 c3 h6 Be3 Bxe3 fxe3 O-O Nbd2 d5" matches
    // From a game between engines.
    example "r1bqkbnr/pppp1p1p/2n5/6p1/4Pp2/5N1P/PPPPQ1P1/RNB1KB1R b KQkq -" line "d6 d4 Bg7" matches
    // But not here. The same position, and another move.
    example "r1bqkbnr/pppp1p1p/2n5/6p1/4Pp2/5N1P/PPPPQ1P1/RNB1KB1R b KQkq -" line "Ke7 d4 Bg7" matches nothing
}

/// A bishop or the queen finds a long, clear diagonal.
idea openDiagonal weight 29 {
    let m = played(0)
    m.role == bishop or m.role == queen, is_settling
    let sweep = hits(m) & reach(bishop, m.to, occupancy(m)) - line(m.from, m.to) - us
    far in sweep & ahead(rank(4))
    distance(far, m.to) >= 4 or distance(far, m.to) == 3 and far in them, not any(beyond(m.to, far) & sweep)
    m.role == bishop or far in them | ring
    shows attacks(m.to, far) at 1
    say purpose "It puts the {m:role} on the open diagonal to {far:square}"
    say hint "Find a better diagonal"
    example "1k4r1/1p2q2p/2p4P/b4pp1/P1PPp3/4P1P1/2QB1PKR/8 b - -" line "Qc7 Bxa5 Qxa5" matches
    // But not here. The same position, and another move.
    example "1k4r1/1p2q2p/2p4P/b4pp1/P1PPp3/4P1P1/2QB1PKR/8 b - -" line "Qa3" matches nothing
}

/// A rook or queen gets among their pawns.
idea seventhRank weight 48 {
    let m = played(0)
    m.role == rook or m.role == queen, m.to in rank(7), not m.from in rank(7)
    not is_accepted or takes_on(played(2), m.to), any(rank(7) & them) or their_king in rank(8)
    shows stands(m.to) at 1
    say purpose "It brings the {m:role} to the seventh rank"
    say hint "Get a piece into the other side's position"
    // Barnes - Morphy, London 1858.
    example "4r3/1pp3pk/pbp2rNp/5P2/6P1/8/PPP4P/3R1R1K b - -" line "Re2 Rd8 Rxg6 fxg6+ Kxg6 Rd7 Rxc2 Rff7 Bd4"
        matches
    // From a game between engines.
    example "5B2/pp6/8/6Rk/P6P/5p2/1P2q3/7K b - -" last "Kxh4" line "Rg7 f2 Be7+" matches
    // But not here. The same position, and another move.
    example "5B2/pp6/8/6Rk/P6P/5p2/1P2q3/7K b - -" last "Kxh4" line "Ra5 f2 Be7+" matches nothing
}

/// Their rook gets among our pawns.
idea invasion weight 40 {
    turn in 1..2
    let entry = their_move(turn)
    entry.role == rook or entry.role == queen, entry.to in rank(2), not entry.from in rank(2), entry.gain == 0
    not takes_on(our_move(turn), entry.to), turn == 1 or played(1).to == entry.from
    shows stands(entry.to) at 2 * turn
    say concession "It lets the {entry:role} in on {us}'s second rank, with {entry}"
    say fault "Letting pieces into the position"
    // Anderssen - Morphy, Paris 1858.
    example "6B1/7P/2R5/5pk1/3Pp2r/4P3/3n1K2/8 w - -" line "Ke2 Rh2+ Kd1 Nf3 Rc7 Kg6 d5 f4 exf4" matches
    // From a game between engines.
    example "5rk1/2p5/2p1p2p/6p1/p1P1P3/P4P2/Rb3PK1/3R4 b - -" line "Rb8 Rd7 Rb3" matches
    // But not here. The same position, and another move.
    example "5rk1/2p5/2p1p2p/6p1/p1P1P3/P4P2/Rb3PK1/3R4 b - -" line "Ra8" matches nothing
}
