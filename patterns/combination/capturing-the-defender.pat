group Combination

/// Take the guard, and what it guarded falls.
plan RemoveGuard {
    achieves Dislodge(guard, post, blow, prize)
    take in captures from us - blow.from to guard
    likelier with_check if gives_check(take)
    unlikelier retaker_guards_too if any(guards(guard) & post)
    unlikelier two_guards if count(guards(post)) > 1
    unlikelier blow_takes_nothing if blow.gain == 0
    likelier is_an_offer if is_sacrifice(take)
    unlikelier retaker_takes_over if some { man in guards(guard), any(reach(man.role, guard) & post) }
    expects at most if prize >= 20 then prize else prize + profit(take)
    play take
    otherwise: resume
    say mating "It removes the {guard}, which was stopping {blow}"
    say "It removes the {guard}, which was guarding {blow:target}"
    say weakness "Too much depends on the {guard}"
    say hint "Remove a defender, then take what it was guarding"
    say lesson "When one defender spoils your idea, see whether you can capture it"
    // Win at Chess, 102: only the knight stops Rxh7#.
    example "2Q2n2/2R4p/1p1qpp1k/8/3P3P/3B2P1/5PK1/r7 w - -" includes (Qxf8+)
    // Lichess puzzle 0Tqmv.
    example "8/8/2k3pp/5p1P/3b1P2/5KN1/8/8 w - -" matches (hxg6)
    // But not here. The pawn on g6 can be taken, but it guards nothing that we attack.
    example "8/8/2k3pp/4p2P/3b1P2/5KN1/8/8 w - -" matches nothing
}

/// Attack the guard, and it must choose between its post and its life.
plan ChaseGuard {
    achieves Dislodge(guard, _, blow, prize)
    man in us - blow.from - attackers(guard)
    value(man) < value(guard) or guard in loose
    m in moves from man to approach(man.role, guard, occupied - man)
    not is_sacrifice(m)
    likelier the_king if guard in kings
    likelier the_queen if guard in queens
    unlikelier only_a_pawn if blow.gain == 1
    expects at most prize + m.gain
    play m
    on guard: resume
    say minor "It attacks the {guard}, which is needed to stop {blow}"
    say weakness "The {guard} has a job that it cannot leave"
    say hint "Drive a defender away"
    // Lichess puzzle 0088O.
    example "7Q/2p5/1p2prp1/p4k1p/q4p1P/8/6RK/8 w - -" matches (Rg5+)
    // But not here. From h7 the queen does not attack the rook, so the king is not tied to it.
    example "8/2p4Q/1p2prp1/p4k1p/q4p1P/8/6RK/8 w - -" matches nothing
}
