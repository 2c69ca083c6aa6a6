group KingHunt

/// Take the king's squares first, and check afterwards.
plan CloseNet cost 71 {
    budget > 20
    AlmostNet(mate, hole)
    man in us - mate.from
    m in moves from man to approach(man.role, hole, occupied - man)
    not gives_check(m)
    play m
    otherwise: TryToMate(mate)
    say mating "It covers {hole}, so that {mate} leaves the king nowhere to go"
    say weakness "The king is down to its last free square"
    say hint "Close the net with a quiet move"
    say lesson "Take away the king's squares first, and check afterwards"
    // Lichess puzzle 07OC8.
    example "8/8/p1R5/1p1pp3/6k1/1PKP4/1PP3r1/8 b - -" matches (a5)
    // Not with the pawn on e5 moved to e4.
    example "8/8/p1R5/1p1p4/4p1k1/1PKP4/1PP3r1/8 b - -" matches nothing
}

/// Bring one more man to bear on a king that is already under siege.
plan BringUp cost 39 {
    budget > 20, any(besiegers)
    Approach(m)
    let fire = hits(m) & ring
    cost +1 per min(count(fire), 3)
    cost -4 if any(fire & flights)
    cost -18 if any(fire & our_cover - attacks(m.from))
    cost -11 if any(fire - their_watch)
    cost +7 per min(count(besiegers - m.from), 3)
    cost +32 if m.from in besiegers
    cost -15 if m.from in masks
    cost -16 if m.role == queen
    cost +6 if m.role == pawn
    cost -14 if any(us & queens & besiegers - m.from)
    cost +3 per distance(m.to, their_king)
    cost +6 per count(flights)
    cost -1 if seeking_mate or need > 3
    cost +3 per min(count(around(ring) & them & pieces), 3)
    play m
    say minor "It brings more force to bear on the king"
    say weakness "The king has too few defenders"
    // Lichess puzzle 01luH.
    example "2k5/p7/8/4P2p/2Q5/1PPqP1PK/7P/8 b - -" matches (Qxc4)
    // Not with the pawn on h5 moved to g6.
    example "2k5/p7/6p1/4P3/2Q5/1PPqP1PK/7P/8 b - -" matches nothing
}
