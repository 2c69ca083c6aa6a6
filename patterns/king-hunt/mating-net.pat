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
    cost +7 if m.role == pawn
    cost -14 if any(us & queens & besiegers - m.from)
    cost +3 per distance(m.to, their_king)
    cost +6 per count(flights)
    cost -1 if seeking_mate or need > 3
    cost +3 per min(count(around(ring) & them & pieces), 3)
    play m
    say minor "It brings more force to bear on the king"
    say weakness "The king has too few defenders"
}
