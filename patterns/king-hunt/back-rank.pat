group KingHunt

/// Their king is on its back rank and cannot leave it.
pattern WeakBackRank(victim: ManSq) {
    victim in their_king & rank(8)
    none(flights - rank(8))
    any(us & (rooks | queens))
    // Lichess puzzle 01zaV.
    example "7k/6pp/8/8/R7/2Pr4/1P4K1/8 w - -" matches (h8)
    // Not with the king on h8 moved to g8.
    example "6k1/6pp/8/8/R7/2Pr4/1P4K1/8 w - -" matches nothing
}

/// Come in on the back rank, or take one of the men that hold it.
plan InvadeBackRank cost 28 {
    WeakBackRank(victim)
    m in moves from rooks | queens to rank(8)
    gives_check(m) or m.gain > 0
    cost -45 if any(attackers(m.to, occupancy(m)) & us & (rooks | queens) - m.from)
    cost +25 per min(count(guards(m.to)), 2)
    cost -3 if gives_check(m)
    play m
    say mating "It breaks in on the back rank, which the {victim} cannot leave"
    say weakness "The king cannot leave its back rank"
    say hint "Break in on the back rank"
    say lesson "When a king has no air, count the guards of its back rank"
    // Lichess puzzle 01zaV.
    example "7k/6pp/8/8/R7/2Pr4/1P4K1/8 w - -" matches (Ra8+)
    // Not with the king on h8 moved to g8.
    example "6k1/6pp/8/8/R7/2Pr4/1P4K1/8 w - -" matches nothing
}
