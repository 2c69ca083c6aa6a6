group KingHunt

/// The squares from which a piece of ours could give check without being taken by anything but the king.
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
    // But not here. A king with so many squares is in no danger from a quiet move.
    example "8/8/8/4k3/8/8/8/R3K2R w - -" matches nothing
}

/// Our pieces that stand between one of our sliders and the squares around their king.
define masks = gather man {
    slider in us & sliders & approach(queen, ring, them)
    man in attacks(slider) & us
    any(beyond(slider, man) & attacks(slider, occupied - man) & ring)
}

/// A move after which, if they did nothing, we would mate.
pattern MateThreat(m: Move, mate: Move) {
    budget > 45 or budget > 20 and seeking_gain
    Approach(m)
    after m { pass { mate in checks, mates(mate) } }
    say "{m} threatens {mate}"
    // Lichess puzzle 02aR9.
    example "8/3Q4/5kp1/1p6/5P2/2p1PK1P/1q6/8 w - -" matches (e4, e5#)
    // But not here. From c7 the queen covers neither e6 nor f5, so the king would walk out of e5+.
    example "8/2Q5/5kp1/1p6/5P2/2p1PK1P/1q6/8 w - -" matches nothing
}

/// A move that threatens mate in one.
pattern ThreatenMateInOne(m: Move) {
    MateThreat(m, _)
    // Lichess puzzle 02ZzV.
    example "8/7b/8/p7/2BNp3/k1Knp3/P7/8 w - -" matches (Bb3)
    // But not here. The bishop on g7 pins the knight that would give the mate.
    example "8/6b1/8/p7/2BNp3/k1Knp3/P7/8 w - -" matches nothing
}

/// Threaten mate. If there are few ways to stop it, one of them usually gives something away.
plan ThreatenMate {
    MateThreat(m, mate)
    unlikelier is_taken if is_sacrifice(m)
    likelier mover_mates if mate.from == m.to
    likelier mate_next_to_the_king if mate.to in ring
    likelier when_all_in if seeking_mate or need > 5
    likelier with_a_capture if m.gain > 0
    unlikelier queen_can_guard per min(count(approach(queen, mate.to) & attacks(them & queens) - them), 2)
    play m
    otherwise: TryToMate(mate)
    // Lichess puzzle 02ZzV.
    example "8/7b/8/p7/2BNp3/k1Knp3/P7/8 w - -" matches (Bb3)
    // But not here. The bishop on g7 pins the knight that would give the mate.
    example "8/6b1/8/p7/2BNp3/k1Knp3/P7/8 w - -" matches nothing
}
