group Combination

/// Put a man between a guard and what it guards.
plan Interfere cost 38 {
    Duty(guard, blow, prize)
    guard in sliders
    m in moves from us - blow.from to between(guard, blow.to)
    cost +12 if gives_check(m)
    cost -15 if prize >= 8
    cost +2 if any(hits(m) & them & worth(5) - kings)
    cost +3 if prize < 20 and prize < need
    cost -3 if count(guards(blow.to)) > 1
    cost +16 if none(backers(m.to) - m.from)
    play m
    otherwise: TryToWin(blow)
    say mating "It cuts the line of the {guard}, which was stopping {blow}"
    say "It cuts the {guard} off from {blow:target}"
    say weakness "The {guard} defends from a distance"
    say hint "Cut the line between a defender and what it guards"
    say lesson "A guard that works from a distance can be cut off"
    // Lichess puzzle 1USE9.
    example "r4r1k/pp2Np1p/3p1R1Q/8/4b3/2P4P/Pq3nPK/RN6 w - -" matches (Nc8), (Nd2), (Qd2)
    // Not with the rook on f6 moved to e5.
    example "r4r1k/pp2Np1p/3p3Q/4R3/4b3/2P4P/Pq3nPK/RN6 w - -" excludes (Nd2)
}

/// Pin the guard, and it guards nothing.
plan PinGuard cost 59 {
    budget > 20
    Duty(guard, blow, prize)
    LineAttack(m, guard, back)
    m.from != blow.from
    cost +2 if prize >= 20
    cost +1 if prize < 20 and prize + m.gain < need
    cost +3 if back in kings
    play m
    otherwise: TryToWin(blow)
    say "It ties the {guard} to the {back}, so that it no longer stops {blow}"
    say weakness "The {guard} has a job, and stands on a line with the {back}"
    say hint "Pin a defender"
    say lesson "A pinned piece guards nothing"
    // Lichess puzzle 039hh.
    example "8/8/8/2b5/2r3RP/3kp3/6B1/3K4 w - -" matches (Bf1+)
    // Not with the bishop on c5 moved to d4.
    example "8/8/8/8/2rb2RP/3kp3/6B1/3K4 w - -" matches nothing
}
