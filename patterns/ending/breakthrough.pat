group Ending

/// A pawn of theirs that alone holds back an advanced pawn of ours.
pattern Sentry(sentry: ManSq, man: ManSq) {
    man in us & pawns & ahead(rank(3)) - passers
    let stoppers = them & pawns & ahead(man | beside(man))
    count(stoppers) <= 2
    sentry in stoppers
    // Lichess puzzle 00Nih.
    example "8/4K3/8/5k1p/7P/8/8/8 b - -" matches (h4, h5)
    // Not with the pawn on h5 moved to g4.
    example "8/4K3/8/5k2/6pP/8/8/8 b - -" matches nothing
}

/// Take the sentry, or make it take, and the pawn is through.
plan BreakThrough cost 38 {
    budget > 20
    Sentry(sentry, man)
    m in moves to sentry | attacks(sentry)
    m.gain > 0 or m.role == pawn
    cost -16 per man.rank - 4
    cost +11 per min(count(them & pieces), 3)
    cost -22 if is_outside(forward(man))
    cost +23 if m.from == man
    cost +7 if m.role == pawn
    cost +2 if is_sacrifice(m)
    cost +3 if seeking_mate or need > 8
    play m
    on them & pawns: TryToWin(move(man, forward(man)))
    say "It gets past the {sentry}, which was holding back the {man}"
    say weakness "Little holds back the {man}"
    say hint "Look for a breakthrough"
    say lesson "A pawn that gets through is worth more than what you give for it"
    // Lichess puzzle 07A4W.
    example "8/8/4K3/4pp2/4Pk2/8/8/8 w - -" matches (exf5)
    // Not on so small a budget.
    example "8/8/4K3/4pp2/4Pk2/8/8/8 w - -" budget 1 matches nothing
}
