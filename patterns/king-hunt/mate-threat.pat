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
    m in moves from man to (if is_in_the_way then everywhere
        else approach(man.role, aims - attacks(man) | flights | ring & their_watch & our_cover,
            occupied - man) | them & (ring | attackers(ring)))
    m.promotion == nobody or m.promotion == queen
    not gives_check(m)
    // Lichess puzzle 01luH.
    example "2k5/p7/8/4P2p/2Q5/1PPqP1PK/7P/8 b - -" matches (Qxc4)
    // Not with the pawn on e5 moved to d4.
    example "2k5/p7/8/7p/2QP4/1PPqP1PK/7P/8 b - -" matches nothing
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
    // Lichess puzzle 02aR9.
    example "8/3Q4/5kp1/1p6/5P2/2p1PK1P/1q6/8 w - -" matches (e4, e5#)
    // Not with the queen on d7 moved to c7.
    example "8/2Q5/5kp1/1p6/5P2/2p1PK1P/1q6/8 w - -" matches nothing
}

/// A move that threatens mate in one.
pattern ThreatenMateInOne(m: Move) {
    MateThreat(m, _)
    // Lichess puzzle 02ZzV.
    example "8/7b/8/p7/2BNp3/k1Knp3/P7/8 w - -" matches (Bb3)
    // Not with the bishop on h7 moved to g7.
    example "8/6b1/8/p7/2BNp3/k1Knp3/P7/8 w - -" matches nothing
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
    // Lichess puzzle 02ZzV.
    example "8/7b/8/p7/2BNp3/k1Knp3/P7/8 w - -" matches (Bb3)
    // Not with the bishop on h7 moved to g7.
    example "8/6b1/8/p7/2BNp3/k1Knp3/P7/8 w - -" matches nothing
}
