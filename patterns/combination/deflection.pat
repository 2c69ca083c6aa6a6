group Combination

/// An offer that one of their men can take, and can hardly ignore: a check, a capture or a heavy attack.
pattern Offer(lure: Move, taker: ManSq) {
    taker in gather guard { Duty(guard, _, _) }
    lure in moves to attacks(taker)
    lure.gain > 0 or any(hits(lure) & them & (worth(5) | taker & pieces)) or gives_check(lure)
    // Lichess puzzle 017AB.
    example "8/5k2/7p/1R3Kp1/4P3/5P1P/1pr5/8 b - -" matches (Rc5+, b5)
    // Not with the rook on b5 moved to a4.
    example "8/5k2/7p/5Kp1/R3P3/5P1P/1pr5/8 b - -" matches nothing
}

/// Lure the guard away from its post.
plan Deflect cost 46 {
    Duty(guard, blow, prize)
    Offer(lure, guard)
    lure.from != blow.from, lure.to != blow.to
    let stays = any(reach(guard.role, lure.to, occupied - guard - lure.from) & blow.to) and not guard in pawns
    cost -15 if gives_check(lure)
    cost -2 if prize >= 20
    cost +37 if prize < 20 and prize + lure.gain - value(lure.from) < need
    cost +45 if stays
    cost +35 if any(guards(lure.to) - guard)
    cost -5 if count(guards(blow.to)) > 1
    cost +3 if lure.gain > 0
    cost +10 if lure.gain >= 3
    cost +3 if any(hits(lure) & them & queens)
    cost -32 if is_sacrifice(lure)
    cost -20 if guard in kings
    play lure
    on guard: TryToWin(blow)
    say mating "It deflects the {guard}, which is needed to stop {blow}"
    say taken "It deflects the {guard} from guarding {blow:target}"
    say weakness "The {guard} has a job that it cannot leave"
    say hint "Offer a defender something, to deflect it from its post"
    say lesson "A piece with a job to do is not free to capture"
    // Lichess puzzle 022Lj.
    example "8/R5p1/5k1p/8/6PK/1r5P/8/8 b - -" matches (g5+)
    // Not with the king on h4 moved to h5.
    example "8/R5p1/5k1p/7K/6P1/1r5P/8/8 b - -" matches nothing
}

/// One man has two jobs. Make it do one, and the other is left undone.
plan Overload cost 47 {
    Duty(guard, first, _)
    Duty(guard, second, prize)
    first.to != second.to, first.from != second.from
    cost +15 if gives_check(first)
    cost +2 if prize >= 20
    cost +10 if prize < 20 and prize + first.gain - value(first.from) < need
    cost -8 if count(guards(first.to)) > 1
    cost +1 if count(guards(second.to)) > 1
    cost +10 if first.gain == 0
    play first
    on guard: TryToWin(second)
    say taken "It overloads the {guard}, which cannot both take on {first:square} and guard {second:target}"
    say weakness "The {guard} has two jobs"
    say hint "Make an overloaded defender do one job, and the other is left undone"
    say lesson "When one piece guards two things, make it choose"
    // Lichess puzzle 017AB.
    example "8/5k2/7p/1R3Kp1/4P3/5P1P/1pr5/8 b - -" matches (Rc5+), (b1=Q)
    // Not with the king on f5 moved to g4.
    example "8/5k2/7p/1R4p1/4P1K1/5P1P/1pr5/8 b - -" matches nothing
}
