group Material

/// A capture can wait for a check, which may improve it.
plan InBetween cost 43 {
    Hung(man)
    check in checks to everywhere - man
    take in captures to man
    profit(take) > 0, take.from != check.from
    cost +13 if is_sacrifice(check)
    cost -22 if check.gain > 0
    cost -22 if check.from in en_prise
    cost +51 if profit(take) + profit(check) < need
    cost -5 per profit(take)
    play check
    otherwise: TryToWin(take)
    say "It is an in-between check, since {take} can wait"
    say weakness "The {man} hangs, but there is no hurry"
    say hint "Look for an in-between move"
    say lesson "Before you capture or recapture, look for a check"
}

/// A check that gains time to reach a square from which we attack something.
plan CheckAndRegroup cost 42 {
    check in checks from pieces
    not is_sacrifice(check)
    any(hits(check) & approach(check.role, loose & game) & approach(check.role, ring))
    cost +0 if value(loose) + check.gain < need
    play check
    say minor "It gains time with check"
    say hint "Use checks to reach a better square"
}
