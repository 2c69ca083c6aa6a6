group KingHunt

/// Take the king's squares first, and check afterwards.
plan CloseNet {
    budget > 45
    achieves Seal(hole, mate)
    man in us - mate.from
    m in moves from man to approach(man.role, hole, occupied - man)
    not gives_check(m)
    play m
    otherwise: resume
    say mating "It covers {hole}, so that {mate} leaves the king nowhere to go"
    say weakness "The king is down to its last free square"
    say hint "Close the net with a quiet move"
    say lesson "Take away the king's squares first, and check afterwards"
    // Lichess puzzle 07OC8.
    example "8/8/p1R5/1p1pp3/6k1/1PKP4/1PP3r1/8 b - -" matches (a5)
    // But not here. With no pawn on e5, d4+ leaves the king two squares, and a5 covers only one.
    example "8/8/p1R5/1p1p4/4p1k1/1PKP4/1PP3r1/8 b - -" matches nothing
}

/// Bring one more man to bear on a king that is already under siege.
plan BringUp {
    budget > 45, any(besiegers)
    Approach(m)
    let fire = hits(m) & ring
    likelier covers_a_flight if any(fire & flights)
    likelier doubles_the_fire if any(fire & our_cover - attacks(m.from))
    likelier hits_an_unguarded_square if any(fire - their_watch)
    unlikelier was_there_already if m.from in besiegers
    likelier opens_a_line if m.from in masks
    likelier by_the_queen if m.role == queen
    unlikelier by_a_pawn if m.role == pawn
    likelier queen_is_near if any(us & queens & besiegers - m.from)
    unlikelier distance per distance(m.to, their_king)
    unlikelier flights per count(flights)
    likelier when_all_in if seeking_mate or need > 3
    unlikelier defenders per min(count(around(ring) & them & pieces), 3)
    play m
    say minor "It brings more force to bear on the king"
    say weakness "The king has too few defenders"
    // Lichess puzzle 01luH.
    example "2k5/p7/8/4P2p/2Q5/1PPqP1PK/7P/8 b - -" matches (Qxc4)
    // But not here. None of our pieces bears on the king yet, so there is no siege to join.
    example "6k1/5ppp/8/8/8/8/8/RN4K1 w - -" matches nothing
}
