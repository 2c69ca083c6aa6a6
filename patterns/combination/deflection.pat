group Combination

/// An offer that one of their men can take, and can hardly ignore: a check, a capture or a heavy attack.
pattern Offer(lure: Move, taker: ManSq) {
    taker in gather guard { Duty(guard, _, _) }
    lure in moves to attacks(taker)
    lure.gain > 0 or any(hits(lure) & them & (worth(5) | taker & pieces)) or gives_check(lure)
}

/// Lure the guard away from its post.
plan Deflect cost 41 {
    Duty(guard, blow, prize)
    Offer(lure, guard)
    lure.from != blow.from, lure.to != blow.to
    let stays = any(reach(guard.role, lure.to, occupied - guard - lure.from) & blow.to) and not guard in pawns
    cost -16 if gives_check(lure)
    cost -2 if prize >= 20
    cost +36 if prize < 20 and prize + lure.gain - value(lure.from) < need
    cost +44 if stays
    cost +33 if any(guards(lure.to) - guard)
    cost -5 if count(guards(blow.to)) > 1
    cost +5 if lure.gain > 0
    cost +4 if lure.gain >= 3
    cost +0 if any(hits(lure) & them & queens)
    cost -31 if is_sacrifice(lure)
    cost -19 if guard in kings
    play lure
    on guard: TryToWin(blow)
    say "The {guard} cannot take without allowing {blow}"
}

/// One man has two jobs. Make it do one, and the other is left undone.
plan Overload cost 44 {
    Duty(guard, first, _)
    Duty(guard, second, prize)
    first.to != second.to, first.from != second.from
    cost +13 if gives_check(first)
    cost +1 if prize >= 20
    cost +8 if prize < 20 and prize + first.gain - value(first.from) < need
    cost -5 if count(guards(first.to)) > 1
    cost +1 if count(guards(second.to)) > 1
    cost +9 if first.gain == 0
    play first
    on guard: TryToWin(second)
    say "The {guard} is overloaded: it cannot both take back and stop {second}"
}
