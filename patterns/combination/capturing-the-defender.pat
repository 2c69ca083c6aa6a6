group Combination

/// Take the guard, and what it guarded falls.
plan RemoveGuard cost 9 {
    Duty(guard, blow, prize)
    take in captures from us - blow.from to guard
    cost -2 if gives_check(take)
    cost +21 if prize >= 20
    cost +28 if prize < 20 and prize + profit(take) < need
    cost +28 if any(guards(guard) & blow.to)
    cost +15 if count(guards(blow.to)) > 1
    cost +9 if blow.gain == 0
    cost -15 if is_sacrifice(take)
    play take
    otherwise: TryToWin(blow)
    say mating "It removes the {guard}, which was stopping {blow}"
    say "It removes the {guard}, which was guarding {blow:target}"
    say weakness "Too much depends on the {guard}"
    say hint "Remove a defender, then take what it was guarding"
    say lesson "When one defender spoils your idea, see whether you can capture it"
    // Lichess puzzle 0Tqmv.
    example "8/8/2k3pp/5p1P/3b1P2/5KN1/8/8 w - -" matches (hxg6)
    // Not with the pawn on f5 moved to e5.
    example "8/8/2k3pp/4p2P/3b1P2/5KN1/8/8 w - -" matches nothing
}

/// Attack the guard, and it must choose between its post and its life.
plan ChaseGuard cost 40 {
    Duty(guard, blow, prize)
    man in us - blow.from - attackers(guard)
    value(man) < value(guard) or guard in loose
    m in moves from man to approach(man.role, guard, occupied - man)
    not is_sacrifice(m)
    cost -17 if guard in kings
    cost +8 if prize >= 20
    cost -5 if prize < 20 and prize + m.gain < need
    cost +16 if count(guards(blow.to)) > 1
    cost -5 if guard in queens
    cost +7 if blow.gain == 1
    cost +1 if any(attacks(guard) & approach(guard.role, blow.to) - them - our_cover - hits(m) -
        line(guard, blow.to))
    play m
    on guard: TryToWin(blow)
    say mating "It attacks the {guard}, which is needed to stop {blow}"
    say "It drives the {guard} away from {blow:target}"
    say weakness "The {guard} has a job that it cannot leave"
    say hint "Drive a defender away"
    say lesson "A defender that can be chased is no defender"
    // Lichess puzzle 0088O.
    example "7Q/2p5/1p2prp1/p4k1p/q4p1P/8/6RK/8 w - -" matches (Rg5+)
    // Not with the queen on h8 moved to h7.
    example "8/2p4Q/1p2prp1/p4k1p/q4p1P/8/6RK/8 w - -" matches nothing
}
