group KingHunt

/// Take the king's squares first, and check afterwards.
plan CloseNet cost 45 {
    budget > 20
    AlmostNet(mate, hole)
    man in us - mate.from
    m in moves from man to approach(man.role, hole, occupied - man)
    not gives_check(m)
    play m
    otherwise: TryToMate(mate)
    say "It covers {hole}, so that {mate} would leave the king nowhere to go"
}

/// Bring one more man to bear on a king that is already under siege.
plan BringUp cost 50 {
    budget > 20, any(besiegers)
    Approach(m)
    let fire = hits(m) & ring
    play m
    cost -3 per min(count(fire), 3)
    cost -5 if any(fire & flights)
    cost -5 if any(fire & our_cover - attacks(m.from))
    cost -3 if any(fire - their_watch)
    cost -3 per min(count(besiegers - m.from), 3)
    cost +0 if m.from in besiegers
    cost +0 if m.from in masks
    cost +0 if m.role == queen
    cost +0 if m.role == pawn
    cost +0 if any(us & queens & besiegers - m.from)
    cost +2 per distance(m.to, their_king)
    cost +0 per count(flights)
    cost +0 if seeking_mate or need > 3
    cost +0 per min(count(around(ring) & them & pieces), 3)
    say "It brings another man to bear on the king"
}
