group Material

/// A capture can wait for a check, which may improve it.
plan InBetween {
    Hung(man)
    check in checks to everywhere - man
    take in captures to man
    profit(take) > 0, take.from != check.from
    unlikelier is_taken if is_sacrifice(check)
    likelier with_a_capture if check.gain > 0
    likelier checker_was_hanging if check.from in en_prise
    likelier profit per profit(take)
    expects at most profit(take) + profit(check)
    play check
    otherwise: TryToWin(take)
    say minor "It gains time with check, and prepares {take}"
    say weakness "The {man} hangs, but there is no hurry"
    say hint "Start with a check"
    // The Elephant Trap: the bishop on d8 can wait, and the check wins the queen back first.
    example "r1bBkb1r/pppn1ppp/8/3n4/3P4/8/PP2PPPP/R2QKBNR b KQkq -" includes (Bb4+)
    // Lichess puzzle 07BfA.
    example "8/8/4R3/pp1k4/4p2P/2K5/1P6/8 b - -" matches (b4+)
    // But not here. On f6 the rook is not attacked, so no capture is waiting.
    example "8/8/5R2/pp1k4/4p2P/2K5/1P6/8 b - -" matches nothing
}

/// A check that gains time to reach a square from which we attack something.
plan CheckAndRegroup {
    budget > 45
    check in checks from pieces
    not is_sacrifice(check)
    any(hits(check) & approach(check.role, loose & game) & approach(check.role, ring))
    expects at most value(loose) + check.gain
    play check
    say minor "It gains time with check"
    say hint "Use checks to reach a better square"
    // Lichess puzzle 01Qta.
    example "6r1/8/p1p1k3/P1B3Rr/1P2pp1P/2P5/7K/6R1 b - -" matches (Rxh4+)
    // But not here. The rook on g4 guards h4, so the check loses a rook.
    example "6r1/8/p1p1k3/P1B4r/1P2ppRP/2P5/7K/6R1 b - -" matches nothing
}
