// The middle of the board, and space.
group Positional

/// A pawn takes a share of the centre.
idea centralPawn weight 42 {
    let m = played(0)
    m.role == pawn, m.gain == 0, m.to in file(4..5) & rank(4..6) or
        m.to in wide_centre and any(hits(m) & inner_centre)
    not is_accepted or takes_on(played(2), m.to), none(hits(m) & them & pawns)
    let held = hits(m) - us
    shows attacks(m.to, hits(m)) at 1
    say purpose "It strengthens {us}'s hold on the centre, and controls {held}"
    say purpose "It strengthens {us}'s hold on the centre"
    say hint "Think about the centre"
    // Paulsen - Morphy, New York 1857.
    example "r1bqk2r/pppp1ppp/2n5/1B2p3/1b1Pn3/2NQ1N2/PPP2PPP/R1B1K2R b KQkq -"
        line "d5 Nxe5 O-O O-O Nxe5 dxe5 Bxc3 bxc3 c6" matches
    // From a game between engines.
    example "r1bqkbnr/pppp1p1p/2n5/6p1/4Pp2/5N1P/PPPPQ1P1/RNB1KB1R b KQkq -" line "d6 d4 Bg7" matches
    // But not here. The same position, and another move.
    example "r1bqkbnr/pppp1p1p/2n5/6p1/4Pp2/5N1P/PPPPQ1P1/RNB1KB1R b KQkq -" line "Ke7 d4 Bg7" matches nothing
}

/// A piece comes to bear on a central square that both sides want.
idea centralControl weight 27 {
    let m = played(0)
    m.role != pawn, m.role != king, is_settling
    let squares = hits(m) & inner_centre & (their_cover | them) - attacks(m.from)
    any(squares), count(hits(m) & inner_centre) > count(attacks(m.from) & inner_centre)
    shows attacks(m.to, squares) at 1
    say purpose "It fights for {squares}, in the centre"
    say hint "Think about the centre"
    // Morphy - Anderssen, Paris 1858.
    example "r1br2k1/ppq2ppp/5n2/6N1/1Q6/3B4/P1P2PPP/1R3RK1 w - -"
        line "Rfe1 a5 Qe7 Qxe7 Rxe7 Nd5 Bxh7+ Kh8 Rxf7" matches
    // From a game between engines.
    example "rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq -" line "Nc6 Bb5 a6" matches
    // But not here. The same position, and another move.
    example "rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq -" line "Bb4 Bb5 a6" matches nothing
}

/// A piece goes to the middle, where it reaches most.
idea centralisation weight 33 {
    let m = played(0)
    m.role != pawn, m.role != king, is_settling
    m.to in inner_centre and not m.from in inner_centre or
        m.role == knight and m.to in wide_centre and not m.from in wide_centre
    new_scope(m) >= scope(m.from) - 1
    shows stands(m.to) at 1
    say purpose "It centralises the {m:role}"
    say hint "Bring a piece to the centre"
    // Morphy - Wills, Birmingham 1858.
    example "4k2r/pr2bppp/2p2n2/4B3/6b1/P1NB4/1PP3PP/R4R1K w k -"
        line "Ne4 Bd7 Nxf6+ gxf6 Bxf6 Bxf6 Rxf6 Rxb2 Re1+" matches
    // From a game between engines.
    example "rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq -" line "Nc6 Bb5 a6" matches
    // But not here. The same position, and another move.
    example "rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq -" line "Bb4 Bb5 a6" matches nothing
}

/// A pawn on the wing goes forward.
idea space weight 18 {
    let m = played(0)
    m.role == pawn, m.to.rank >= 4, is_settling, any(hits(m) - us)
    let held = hits(m) - us
    shows attacks(m.to, held) at 1
    say purpose "It gains space, and controls {held}"
    say hint "Gain space"
    example "8/r4pkp/2n3p1/p3P3/2p4P/1p3PP1/4RK2/3r4 b - -" line "c3 Re1 Rd2+" matches
    // But not here. The same position, and another move.
    example "8/r4pkp/2n3p1/p3P3/2p4P/1p3PP1/4RK2/3r4 b - -" line "Kf8 Re1 Rd2+" matches nothing
}

/// A pawn takes a square from one of their pieces.
idea restriction weight 26 {
    let m = played(0)
    m.role == pawn, is_settling
    man in them & minors
    square in hits(m) & attacks(man) - occupied - attacks(us & pawns)
    shows attacks(man, square)
    shows attacks(m.to, square) at 1
    say purpose "It keeps the {man} out of {square:square}"
    say hint "See where the other side's pieces want to go"
    // De Riviere - Morphy, Paris 1858.
    example "r4rk1/p1p1q1pp/1p3p2/3PpP2/3bP3/3B4/P2Q2PP/1R3R1K b - -" line "a6 Bc4 Qd6 a4 Rfb8 Rb3 Kf8 Qe2 b5"
        matches
    // From a game between engines.
    example "r1bqkbnr/pppp1p1p/2n5/6p1/4Pp2/5N1P/PPPPQ1P1/RNB1KB1R b KQkq -" line "d6 d4 Bg7" matches
    // But not here. The same position, and another move.
    example "r1bqkbnr/pppp1p1p/2n5/6p1/4Pp2/5N1P/PPPPQ1P1/RNB1KB1R b KQkq -" line "Ke7 d4 Bg7" matches nothing
}

/// Their pawn comes through the middle with a threat.
idea lostCentre weight 28 {
    let push = played(1)
    push.role == pawn, push.to in file(4..5) & rank(3..5), push.gain == 0, not takes_on(played(2), push.to)
    at 2 { any(attacks(push.to) & us & pieces) }
    shows stands(push.to) at 2
    say concession "It lets {them} push on in the centre with {push}, and gain time"
    say fault "Giving up the centre"
    example "r1b1k2r/2ppqppp/p1p2n2/8/4P1P1/3PPN1P/PPP5/RN1QK2R b KQkq -" line "d5 e5 Nd7" matches
    // But not here. The same position, and another move.
    example "r1b1k2r/2ppqppp/p1p2n2/8/4P1P1/3PPN1P/PPP5/RN1QK2R b KQkq -" line "Bb7" matches nothing
}

/// One side's pawns stand further forward, or its pieces have far more squares.
idea moreRoom weight 20 {
    count(attacks(us & pieces) - us - their_pawn_cover) >= count(attacks(them & pieces) - them -
        attacks(us & pawns)) + 6
    any(us & pieces & ahead(rank(2)))
    shows stands(us & pieces & ahead(rank(2)))
    say standing "{us}'s pieces are the more active"
    example "8/2k3B1/7p/1p5P/8/1P2R3/8/6K1 w - -" line "Bxh6 Kb7 b4" matches
    // But not here. The other side is to move, and has no such edge.
    example "8/2k3B1/7p/1p5P/8/1P2R3/8/6K1 w - -" last "Bxh6" line "Kb7 b4 Kb6" matches nothing
}
