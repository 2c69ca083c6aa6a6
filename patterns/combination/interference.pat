group Combination

/// Put a man between a guard and what it guards.
plan Interfere cost 40 {
    Duty(guard, blow, prize)
    guard in sliders
    m in moves from us - blow.from to between(guard, blow.to)
    play m
    otherwise: TryToWin(blow)
    cost -15 if gives_check(m)
    cost -10 if prize >= 8
    cost -10 if any(hits(m) & them & worth(5) - kings)
    cost +15 if prize < 20 and prize < need
    cost +8 if count(guards(blow.to)) > 1
    cost +10 if none(backers(m.to) - m.from)
    say "It cuts the line of the {guard}, which was stopping {blow}"
}

/// Pin the guard, and it guards nothing.
plan PinGuard cost 35 {
    budget > 20
    Duty(guard, blow, prize)
    LineAttack(m, guard, back)
    m.from != blow.from
    play m
    otherwise: TryToWin(blow)
    cost -10 if prize >= 20
    cost +15 if prize < 20 and prize + m.gain < need
    cost -5 if back in kings
    say "It pins the {guard}, which was stopping {blow}"
}
