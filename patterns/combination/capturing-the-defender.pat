group Combination

/// Take the guard, and what it guarded falls.
plan RemoveGuard cost 10 {
    Duty(guard, blow, prize)
    take in captures from us - blow.from to guard
    cost -6 if gives_check(take)
    cost +17 if prize >= 20
    cost +29 if prize < 20 and prize + profit(take) < need
    cost +30 if any(guards(guard) & blow.to)
    cost +12 if count(guards(blow.to)) > 1
    cost +13 if blow.gain == 0
    cost -14 if is_sacrifice(take)
    play take
    otherwise: TryToWin(blow)
    say mating "It removes the {guard}, which was stopping {blow}"
    say "It removes the {guard}, which was guarding {blow:target}"
    say weakness "Too much depends on the {guard}"
    say hint "Remove a defender, then take what it was guarding"
    say lesson "When one defender spoils your idea, see whether you can capture it"
}

/// Attack the guard, and it must choose between its post and its life.
plan ChaseGuard cost 37 {
    Duty(guard, blow, prize)
    man in us - blow.from - attackers(guard)
    value(man) < value(guard) or guard in loose
    m in moves from man to approach(man.role, guard, occupied - man)
    not is_sacrifice(m)
    cost -15 if guard in kings
    cost +3 if prize >= 20
    cost +0 if prize < 20 and prize + m.gain < need
    cost +13 if count(guards(blow.to)) > 1
    cost -13 if guard in queens
    cost +4 if blow.gain == 1
    cost +2 if any(attacks(guard) & approach(guard.role, blow.to) - them - our_cover - hits(m) - line(guard, blow.to))
    play m
    on guard: TryToWin(blow)
    say mating "It attacks the {guard}, which is needed to stop {blow}"
    say "It drives the {guard} away from {blow:target}"
    say weakness "The {guard} has a job that it cannot leave"
    say hint "Drive a defender away"
    say lesson "A defender that can be chased is no defender"
}
