group Combination

/// A check that one of our own pieces is in the way of, on the square itself or on the line to it.
pattern Obstructed(blow: Move, blocker: ManSq) {
    man in us & pieces
    blocker in attacks(man) & us - kings
    let path = blocker | beyond(man, blocker) & attacks(man, occupied - blocker) - us
    post in path & approach(man.role, their_king, occupied - blocker - man) - their_watch
    let blow = move(man, post)
    say "The {blocker} is in the way of {blow}"
    // Lichess puzzle 00oYS.
    example "8/3KP1k1/8/8/8/8/2p1R3/2r5 b - -" matches (Rc7, c2)
    // But not here. The pawn on d6 guards c7, so the check would lose the rook.
    example "8/3K2k1/3P4/8/8/8/2p1R3/2r5 b - -" matches nothing
}

/// Get out of the way with a threat, so that they have no time to prepare.
plan Clear {
    Obstructed(blow, blocker)
    m in moves from blocker to everywhere - blow.to - between(blow.from, blow.to)
    m.gain > 0 or any(hits(m) & them & worth(9))
    let room = count(escapes(blow))
    likelier with_check if gives_check(m)
    unlikelier room per min(room, 3)
    likelier blow_forks if any(hits(blow) & them & worth(5) - kings)
    likelier queen_follows if blow.role == queen
    likelier is_an_offer if is_sacrifice(m)
    play m
    otherwise: TryToMate(blow)
    // The queen stands on the knight's square: Qxg8+ Rxg8 Nf7#.
    example "r5rk/5Qpp/8/6N1/8/8/B7/6K1 w - -" includes (Qxg8+)
    // Lichess puzzle 0Psvo.
    example "2k5/ppp5/7N/3Np3/3Pp3/4Bnrb/PPP2R2/R6K b - -" matches (Bg2+)
    // But not here. The knight on g5 guards h3, so there is no point in clearing that square for the rook.
    example "2k5/ppp5/8/3Np1N1/3Pp3/4Bnrb/PPP2R2/R6K b - -" matches nothing
}

/// Whether our move of this turn needs a square that our last one has left, as its end or on its way.
define was_cleared(turn: Number) = our_move(turn - 1).from in between(our_move(turn).from,
    our_move(turn).to) | our_move(turn).to and
    not our_move(turn - 1).to in our_move(turn).from | our_move(turn).to

/// A piece gets out of the way with gain of time, and another uses its square or line.
idea clearance weight 36 {
    let m = played(0)
    let next = played(2)
    next.role != king, was_cleared(1)
    next.victim == nobody or seeking_mate, ply == 0 or checks_on(1)
    gives_check(m) or m.gain > 0 or is_accepted or any(hits(m) & them & worth(5))
    at 2 { not in_check }, checks_on(1) or next.promotion != nobody or played(4).from == next.to
    shows stands(m.from)
    tests prepares(next)
    say "It clears the way for {next}, with gain of time"
    say weakness "One of {us}'s own pieces is in the way"
    say hint "Get a piece out of the way, with a threat"
    say lesson "When your own piece is in the way, move it with a threat"
    say name "clearances"
    // The rook leaves e6 to the knight.
    example "3q2k1/8/4R3/2N5/8/8/8/6K1 w - -" line "Rg6+ Kf8 Ne6+ Kf7 Nxd8+" matches
    // But not here. The knight goes to a square that was free all along.
    example "3q2k1/8/4R3/2N5/8/8/8/6K1 w - -" line "Rg6+ Kf8 Nd7+" matches nothing
}

/// The mate that is threatened uses the square or the line that the move has left.
extend idea clearance weight 41 {
    let m = played(0)
    MateThreat(m, mate)
    mate.from != m.to, m.from in between(mate.from, mate.to) | mate.to
    shows attacks(mate.from, mate.to) at 1
    say "It clears the way, and threatens {mate}"
    say weakness "One of {us}'s own pieces is in the way"
    say hint "Get a piece out of the way, and threaten mate"
    say lesson "When your own piece is in the way, move it with a threat"
    say name "clearances"
    // The bishop leaves a7 to the rook.
    example "8/B1R5/kp6/8/P7/8/8/6K1 w - -" line "Bb8 b5 Ra7+" matches
    // But not here. The bishop comes from d6, and a7 was free already.
    example "8/2R5/kp1B4/8/P7/8/8/6K1 w - -" line "Be5 b5 Rc6+" matches nothing
}

/// The move opens a line that a later check or capture needs: the way to its square, or from there to the king.
extend idea clearance weight 40 {
    let m = played(0)
    turn in 1..2
    let next = our_move(turn)
    ply == 0, gives_check(m) or is_accepted, next.from != m.to, next.to != m.to, next.role != king
    checks_on(turn), turn == 1 or seeking_mate and plies == 5
    m.from in between(next.to, moved(their_king, played(1))) and turn == 1 or
        m.from in between(next.from, next.to) and turn == 2 and played(2).from != next.from or
        m.from in between(next.from, played(2).to) and turn == 2 and played(2).to == next.to
    next.role != knight, next.role != pawn, at 2 * turn { not in_check }
    shows stands(m.from)
    tests prepares(next)
    say "It clears a line for {next}, with gain of time"
    say weakness "One of {us}'s own pieces is in the way"
    say hint "Get a piece out of the way, with a threat"
    say lesson "When your own piece is in the way, move it with a threat"
    say name "clearances"
    // Lichess puzzle KkAPY.
    example "r1b3kr/pp4p1/3q1n1p/3Np1N1/1P1bP3/P7/6PP/R2Q1R1K w - -" line "Nxf6+ gxf6 Qb3+ Be6 Nxe6" matches
    // But not here. The queen goes another way.
    example "r1b3kr/pp4p1/3q1n1p/3Np1N1/1P1bP3/P7/6PP/R2Q1R1K w - -" line "Nxf6+ gxf6 Qh5" matches nothing
}

/// The move opens the line of the piece that backs up our next one.
extend idea clearance weight 38 {
    let m = played(0)
    let next = played(2)
    backer in us & sliders - m.from - next.from
    m.from in between(backer, next.to), next.to in attacks(backer, occupancy(m)), next.from != m.to,
    next.to != m.to
    gives_check(m) or is_accepted, next_pays, not any(backers(next.to) - next.from - m.from)
    shows attacks(backer, next.to) at 1
    tests prepares(next)
    say "It clears the line of the {backer} with gain of time, so that {next} has its support"
    say hint "One of your own pieces is in the way"
    say lesson "When your own piece is in the way, move it with a threat"
    say name "clearances"
    // Lichess puzzle vu7Ly.
    example "rn3rk1/1bq2ppp/p2p4/1p3N1Q/5n2/3B4/PPP2PPP/R3R1K1 w - -" seeking "mate" line "Ne7+ Kh8 Qxh7#"
        matches
    // But not here. The knight does not stand in the bishop's way.
    example "rn3rk1/1bq2ppp/p1Np4/1p5Q/5n2/3B4/PPP2PPP/R3R1K1 w - -" seeking "mate" line "Ne7+ Kh8 Qxh7#"
        matches nothing
}

/// The piece that takes leaves a line, on which we then uncover an attack.
extend idea clearance weight 37 {
    let next = played(2)
    let take = played(4)
    taker in played(1).from - kings
    is_accepted, not seeking_mate, take.gain >= 5 or played(3).gain == 0 and take.gain >= 3
    slider in us & sliders - played(0).from - next.from
    taker in between(slider, take.to), next.from in between(slider, take.to), take.to in them
    shows attacks(slider, take.to) at 3
    tests prepares(next)
    say "It deflects the {taker}, so that {next} will uncover the {slider} against {take:target}"
    say hint "Offer something, to open a line"
    say name "clearances"
    // Lichess puzzle vqo5y.
    example "3q1k1r/1b3pp1/8/p2pPP1p/P2Nnb2/5NrP/6B1/3QRRK1 w - -" line "Rxe4 dxe4 Ne6+ Ke7 Nxd8" matches
    // But not here. Nothing of ours stands behind the knight.
    example "3q1k1r/1b3pp1/8/p2pPP1p/P2Nnb2/5NrP/6B1/2Q1RRK1 w - -" line "Rxe4 dxe4 Ne6+ Ke7 Nxd8"
        matches nothing
}
