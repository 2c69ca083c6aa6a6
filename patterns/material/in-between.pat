group Material

/// A capture can wait for a check, which may improve it.
plan InBetween cost 44 {
    Hung(man)
    check in checks to everywhere - man
    take in captures to man
    profit(take) > 0, take.from != check.from
    cost +13 if is_sacrifice(check)
    cost -22 if check.gain > 0
    cost -21 if check.from in en_prise
    cost +51 if profit(take) + profit(check) < need
    cost -5 per profit(take)
    play check
    otherwise: TryToWin(take)
    say mating "It comes first, and prepares {take}"
    say "It is an in-between check, since {take} can wait"
    say weakness "The {man} hangs, but there is no hurry"
    say hint "Look for an in-between move"
    say lesson "Before you capture or recapture, look for a check"
    // Lichess puzzle 07BfA.
    example "8/8/4R3/pp1k4/4p2P/2K5/1P6/8 b - -" matches (b4+)
    // Not with the rook on e6 moved to f6.
    example "8/8/5R2/pp1k4/4p2P/2K5/1P6/8 b - -" matches nothing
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
    // Lichess puzzle 01Qta.
    example "6r1/8/p1p1k3/P1B3Rr/1P2pp1P/2P5/7K/6R1 b - -" matches (Rxh4+)
    // Not with the rook on g5 moved to g4.
    example "6r1/8/p1p1k3/P1B4r/1P2ppRP/2P5/7K/6R1 b - -" matches nothing
}
