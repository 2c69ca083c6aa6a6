group Material

/// A capture can wait for a check, which may improve it.
plan InBetween cost 64 {
    Hung(man)
    check in checks to everywhere - man
    take in captures to man
    profit(take) > 0, take.from != check.from
    cost +6 if is_sacrifice(check)
    cost -26 if check.gain > 0
    cost -34 if check.from in en_prise
    cost +52 if profit(take) + profit(check) < need
    cost -3 per profit(take)
    play check
    otherwise: TryToWin(take)
    say "The check comes first, and {take} can wait"
}

/// A check that gains time to reach a square from which we attack something.
plan CheckAndRegroup cost 42 {
    check in checks from pieces
    not is_sacrifice(check)
    any(hits(check) & approach(check.role, loose & game) & approach(check.role, ring))
    cost +17 if value(loose) + check.gain < need
    play check
    say "The check gains time for a second, which will attack a loose man too"
}
