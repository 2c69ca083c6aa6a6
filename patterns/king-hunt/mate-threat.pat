group KingHunt

/// The squares from which a man of ours could give check without being taken by anything but the king.
define entries(role: Role) = approach(role, their_king) - their_watch

/// Squares on which one of our checks fails only for want of support.
define footholds = gather check.to { Check(check, exits, _), count(exits - check.to) <= 1 }

/// A move without check that is worth asking about: it brings fire on the king's squares or gets out of the way.
pattern Approach(m: Move) {
    count(flights) <= 3
    man in us
    let aims = ring | footholds | (if man in pieces then entries(man.role) else nowhere)
    let is_in_the_way = man in masks
    m in moves from man to (if is_in_the_way then everywhere else approach(man.role, aims - attacks(man) | flights | ring & their_watch & our_cover, occupied - man) | them & (ring | attackers(ring)))
    m.promotion == nobody or m.promotion == queen
    not gives_check(m)
}

/// Our men that stand between one of our sliders and the squares around their king.
define masks = gather man {
    slider in us & sliders & approach(queen, ring, them)
    man in attacks(slider) & us
    any(beyond(slider, man) & attacks(slider, occupied - man) & ring)
}

/// A move after which, if they did nothing, we would mate.
pattern MateThreat(m: Move, mate: Move) {
    budget > 20
    Approach(m)
    after m { pass { mate in checks, mates(mate) } }
    say "{m} threatens {mate}"
}

/// A move that threatens mate in one.
pattern ThreatenMateInOne(m: Move) {
    MateThreat(m, _)
}

/// Threaten mate. If there are few ways to stop it, one of them usually gives something away.
plan ThreatenMate cost 20 {
    MateThreat(m, mate)
    cost +1 if count { MateThreat(m, _) } > 1
    cost +17 if is_sacrifice(m)
    cost +4 if is_sacrifice(m) and guards(m.to) - pinned == nowhere
    cost -8 if mate.from == m.to
    cost -12 if mate.to in ring
    cost -16 if seeking_mate or need > 5
    cost -1 if m.gain > 0
    cost +8 per min(count(approach(queen, mate.to) & attacks(them & queens) - them), 2)
    cost +2 per min(count(around(ring) & them & pieces), 3)
    play m
    otherwise: TryToMate(mate)
    say "It threatens {mate}"
    say weakness "The king is short of squares and of defenders"
    say hint "Do not check yet: threaten mate"
    say lesson "A threat of mate can be as forcing as a check"
}
