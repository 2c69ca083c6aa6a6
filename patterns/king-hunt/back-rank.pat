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

/// Come in on the back rank, or take one of the pieces that hold it.
plan InvadeBackRank {
    WeakBackRank(_)
    m in moves from rooks | queens to rank(8)
    gives_check(m) or m.gain > 0
    likelier backed_up if any(attackers(m.to, occupancy(m)) & us & (rooks | queens) - m.from)
    unlikelier guards per min(count(guards(m.to)), 2)
    likelier with_check if gives_check(m)
    play m
    // Morphy - Duke of Brunswick and Count Isouard, Paris 1858: Qb8+ Nxb8 Rd8#.
    example "4kb1r/p2n1ppp/4q3/4p1B1/4P3/1Q6/PPP2PPP/2KR4 w k -" includes (Qb8+)
    // Lichess puzzle 01zaV.
    example "7k/6pp/8/8/R7/2Pr4/1P4K1/8 w - -" matches (Ra8+)
    // But not here. From g8 the king can step out to f7.
    example "6k1/6pp/8/8/R7/2Pr4/1P4K1/8 w - -" matches nothing
}

/// A rook or queen mates along the back rank, and the king's own pieces block the way out.
idea backRankMate weight 55 {
    is_mate_in_one, their_king in rank(8), played(0).to in rank(8)
    played(0).arriving == rook or played(0).arriving == queen
    count(ring & them & rank(7)) >= 2 or is_on_back_rank, not played(0).to in ring or is_on_back_rank
    shows attacks(played(0).to, their_king) at 1
    tests traps(their_king)
    say "It is a back-rank mate: {cover}"
    say weakness "The king cannot leave its back rank"
    say hint "Break in on the back rank"
    say lesson "When a king has no air, count the guards of its back rank"
    example "6k1/5ppp/8/8/8/8/8/R5K1 w - -" seeking "mate" line "Ra8#" matches
    example "6k1/8/6K1/8/8/8/8/R7 w - -" seeking "mate" line "Ra8#" matches nothing
}

/// A check on the back rank that the king cannot step away from.
idea weakBackRank weight 27 {
    plies >= 3, their_king in rank(8), played(0).to in rank(8), gives_check(played(0)), played(1).role != king
    played(0).arriving == rook or played(0).arriving == queen, count(ring & them & rank(7)) >= 2
    after played(0) { none(destinations(their_king)) }
    not some { turn in 2..3, their_move(turn).role == king, not their_move(turn).to in rank(8) }
    shows attacks(played(0).to, their_king) at 1
    say "It breaks in on the back rank, which the king cannot leave"
    say weakness "The king cannot leave its back rank"
    say hint "Break in on the back rank"
    say lesson "When a king has no air, count the guards of its back rank"
    say name "back-rank tactics"
    say fault "Neglecting the back rank"
    example "6k1/5ppp/5n2/8/8/8/8/3R2K1 w - -" seeking "mate" line "Rd8+ Ne8 Rxe8#" matches
    example "6k1/5pp1/5n1p/8/8/8/8/3R2K1 w - -" line "Rd8+ Ne8 Rxe8+" matches nothing
}
