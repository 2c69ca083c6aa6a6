group KingHunt

/// Take the king's squares first, and check afterwards.
plan CloseNet cost 69 {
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
}

/// Bring one more man to bear on a king that is already under siege.
plan BringUp cost 39 {
    budget > 20, any(besiegers)
    Approach(m)
    let fire = hits(m) & ring
    cost +2 per min(count(fire), 3)
    cost -6 if any(fire & flights)
    cost -18 if any(fire & our_cover - attacks(m.from))
    cost -12 if any(fire - their_watch)
    cost +5 per min(count(besiegers - m.from), 3)
    cost +33 if m.from in besiegers
    cost -16 if m.from in masks
    cost -17 if m.role == queen
    cost +9 if m.role == pawn
    cost -12 if any(us & queens & besiegers - m.from)
    cost +3 per distance(m.to, their_king)
    cost +6 per count(flights)
    cost -2 if seeking_mate or need > 3
    cost +2 per min(count(around(ring) & them & pieces), 3)
    play m
    say minor "It brings more force to bear on the king"
    say weakness "The king has too few defenders"
}
