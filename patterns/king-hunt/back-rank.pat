group KingHunt

/// Their king is on its back rank and cannot leave it.
pattern WeakBackRank(victim: ManSq) {
    victim in their_king & rank(8)
    none(flights - rank(8))
    any(us & (rooks | queens))
    // Bernstein - Capablanca, Moscow 1914: three unmoved pawns shut the king in.
    example "3r2k1/p4ppp/1q6/8/8/2R1P3/P3QPPP/6K1 b - -" matches (g1)
    // Lichess puzzle 01zaV.
    example "7k/6pp/8/8/R7/2Pr4/1P4K1/8 w - -" matches (h8)
    // But not here. From g8 the king can step out to f7.
    example "6k1/6pp/8/8/R7/2Pr4/1P4K1/8 w - -" matches nothing
}

/// Come in on the back rank, or take one of the men that hold it.
plan InvadeBackRank {
    WeakBackRank(_)
    m in moves from rooks | queens to rank(8)
    gives_check(m) or m.gain > 0
    likelier backed_up if any(attackers(m.to, occupancy(m)) & us & (rooks | queens) - m.from)
    unlikelier guards per min(count(guards(m.to)), 2)
    likelier with_check if gives_check(m)
    play m
    say mating "It breaks in on the back rank"
    say weakness "The king cannot leave its back rank"
    say hint "Break in on the back rank"
    say lesson "When a king has no air, count the guards of its back rank"
    // Morphy - Duke of Brunswick and Count Isouard, Paris 1858: Qb8+ Nxb8 Rd8#.
    example "4kb1r/p2n1ppp/4q3/4p1B1/4P3/1Q6/PPP2PPP/2KR4 w k -" includes (Qb8+)
    // Lichess puzzle 01zaV.
    example "7k/6pp/8/8/R7/2Pr4/1P4K1/8 w - -" matches (Ra8+)
    // But not here. From g8 the king can step out to f7.
    example "6k1/6pp/8/8/R7/2Pr4/1P4K1/8 w - -" matches nothing
}
