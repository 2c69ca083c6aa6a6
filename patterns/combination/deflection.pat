group Combination

/// An offer that one of their men can take, and can hardly ignore: a check, a capture or a heavy attack.
pattern Offer(lure: Move, taker: ManSq) {
    taker in gather guard { Duty(guard, _, _) }
    lure in moves to attacks(taker)
    lure.gain > 0 or any(hits(lure) & them & (worth(5) | taker & pieces)) or gives_check(lure)
}

/// Lure the guard away from its post.
plan Deflect cost 30 {
    Duty(guard, blow, prize)
    Offer(lure, guard)
    lure.from != blow.from, lure.to != blow.to
    let stays = any(reach(guard.role, lure.to, occupied - guard - lure.from) & blow.to) and not guard in pawns
    play lure
    on guard: TryToWin(blow)
    cost -15 if gives_check(lure)
    cost -15 if prize >= 20
    cost +15 if prize < 20 and prize + lure.gain - value(lure.from) < need
    cost +15 if stays
    cost +12 if any(guards(lure.to) - guard)
    cost +8 if count(guards(blow.to)) > 1
    cost -5 if lure.gain > 0
    cost -5 if lure.gain >= 3
    cost -8 if any(hits(lure) & them & queens)
    cost -5 if is_sacrifice(lure)
    cost +0 if guard in kings
    say "The {guard} cannot take without allowing {blow}"
}

/// One man has two jobs. Make it do one, and the other is left undone.
plan Overload cost 20 {
    Duty(guard, first, _)
    Duty(guard, second, prize)
    first.to != second.to, first.from != second.from
    play first
    on guard: TryToWin(second)
    cost -10 if gives_check(first)
    cost -10 if prize >= 20
    cost +15 if prize < 20 and prize + first.gain - value(first.from) < need
    cost +10 if count(guards(first.to)) > 1
    cost +8 if count(guards(second.to)) > 1
    cost +0 if first.gain == 0
    say "The {guard} is overloaded: it cannot both take back and stop {second}"
}
