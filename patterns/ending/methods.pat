// The moves by which the textbook endings are won or held. patterns/position/endings.pat has the words for them.
group Ending

/// Lucena's method: check their king off, take the fourth rank, walk out, and block the last check with the rook.
plan LucenaBridge cost -60 {
    man in us & pawns & rank(7) - file(1) - file(8)
    is_rook_and_pawn(man), distance(our_king, man) <= 2
    m in moves from us - man to empty
    let is_home = our_king in forward(man)
    let is_cut_off = distance(their_king, man) >= 3
    m.role == rook and is_home and not is_cut_off and m.to.file == their_king.file and
        m.to.rank == m.from.rank or
        m.role == rook and m.to in rank(4) and
        (is_home and is_cut_off and m.to.file == m.from.file or in_check) or
        m.role == king and any(us & rooks & rank(4)) and distance(m.to, man) <= 2 and
        (is_home and m.to.rank == 7 or in_check and m.to.rank <= m.from.rank and m.to.rank >= 5 and
            m.to in files_of(around(man)))
    play m
    example "1K6/1P2k3/8/8/8/8/r7/3R4 w - -" includes (Rd4) excludes (Rd5)
    // But not here. A rook's pawn leaves the king no way out on that side.
    example "K7/P3k3/8/8/8/8/1r6/3R4 w - -" matches nothing
}

/// Philidor's method: hold the third rank, and go behind the pawn once it has stepped there.
plan HoldThirdRank cost 15 {
    man in them & pawns & rank(3..5)
    is_rook_and_pawn(man), our_king in behind(man | beside(man)) & rank(1..2)
    m in moves from rooks to empty & (if man.rank == 3 then rank(7..8) else rank(3))
    not is_sacrifice(m)
    play m
    example "8/R7/8/8/3kp3/8/7r/4K3 w - -" includes (Ra3) excludes (Ra1)
    // But not here. Our king is cut off from the pawn.
    example "8/R7/8/8/3kp3/8/7r/K7 w - -" matches nothing
}

/// A rook behind our passed pawn guards it all the way.
plan RookBehind cost 45 {
    none(queens), count(pieces) <= 3
    Passer(man)
    m in moves from rooks to behind(man) & reach(rook, man) & empty
    m.from.file != man.file, man.rank >= 5, not is_sacrifice(m)
    play m
    // Tarrasch's rule.
    example "1r4k1/5ppp/8/P7/8/8/5PPP/3R2K1 w - -" matches (Ra1)
    // But not here. The rook is there already.
    example "1r4k1/5ppp/8/P7/8/8/5PPP/R5K1 w - -" matches nothing
}

/// Against a pawn on its seventh rank the queen checks or pins, and our king gains a step whenever theirs blocks it.
plan GainKingStep cost 15 {
    man in them & pawns & rank(2)
    pieces == us & queens, pawns == man
    m in moves to empty
    if their_king in backward(man) then m.role == king and distance(m.to, man) < distance(m.from, man)
        else m.role == queen and not is_sacrifice(m) and (gives_check(m) or man in hits(m))
    play m
    example "K7/8/8/8/8/4Q3/3p4/3k4 w - -" includes (Kb7) excludes (Qd3)
    // But not here. The pawn is not yet so far.
    example "K7/8/8/8/3p4/4k3/8/Q7 w - -" matches nothing
}

/// Against a rook's pawn and the wrong bishop, the king runs for the corner.
plan RunToCorner cost 15 {
    man in only(them & pieces) & bishops
    corner in behind(them & pawns) & rank(1) & corner_squares - colour(man)
    them & pawns - files_of(corner) == nowhere
    step in moves from our_king
    distance(step.to, corner) < distance(our_king, corner) or distance(step.to, corner) <= 1
    play step
    example "8/8/3b4/8/5k1p/8/4K3/8 w - -" includes (Kf2) excludes (Kd2)
    // But not here. This bishop covers the corner.
    example "8/8/2b5/8/5k1p/8/4K3/8 w - -" matches nothing
}
