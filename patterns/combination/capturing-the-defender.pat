group Combination

/// Take the guard, and what it guarded falls.
plan RemoveGuard cost 7 {
    Duty(guard, blow, prize)
    take in captures from us - blow.from to guard
    cost -8 if gives_check(take)
    cost +22 if prize >= 20
    cost +29 if prize < 20 and prize + profit(take) < need
    cost +29 if any(guards(guard) & blow.to)
    cost +16 if count(guards(blow.to)) > 1
    cost +12 if blow.gain == 0
    cost -14 if is_sacrifice(take)
    play take
    otherwise: TryToWin(blow)
    say "It removes the {guard}, which was stopping {blow}"
}

/// Attack the guard, and it must choose between its post and its life.
plan ChaseGuard cost 38 {
    Duty(guard, blow, prize)
    man in us - blow.from - attackers(guard)
    value(man) < value(guard) or guard in loose
    m in moves from man to approach(man.role, guard, occupied - man)
    not is_sacrifice(m)
    cost -19 if guard in kings
    cost +8 if prize >= 20
    cost -5 if prize < 20 and prize + m.gain < need
    cost +16 if count(guards(blow.to)) > 1
    cost -10 if guard in queens
    cost +7 if blow.gain == 1
    cost +0 if any(attacks(guard) & approach(guard.role, blow.to) - them - our_cover - hits(m) - line(guard, blow.to))
    play m
    on guard: TryToWin(blow)
    say "It drives off the {guard}, which was stopping {blow}"
}
