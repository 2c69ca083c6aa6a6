group KingHunt

/// Their king's own men fill all but one of the squares around it, and our knight is a move from checking.
pattern Smothering(check: Move, gap: Square) {
    gap in only(ring - them)
    check in checks from knights
    // Lichess puzzle 6kzCt.
    example "3k4/1p6/p3QP2/2qp4/8/3n4/6PP/4R2K b - -" matches (Nf2+, g1)
    // Not with the pawn on h2 moved to g3.
    example "3k4/1p6/p3QP2/2qp4/8/3n2P1/6P1/4R2K b - -" matches nothing
}

/// Give up a man on the last free square: whatever takes it walls the king in.
plan Smother cost -2 {
    Smothering(mate, gap)
    lure in checks from us - mate.from to gap
    any(backers(gap) - lure.from)
    play lure
    otherwise: TryToMate(mate)
    say mating "It makes a defender fill {gap}, so that {mate} is a smothered mate"
    say weakness "The king is hemmed in by its own pieces"
    say hint "Think of a smothered mate"
    say lesson "A king walled in by its own pieces has no answer to a knight"
    // Lichess puzzle 00pER.
    example "r2q1r1k/4N1bp/p2p2p1/2p3N1/Pp4P1/1Q5P/1P1n1P2/5RK1 w - -" matches (Qg8+)
    // Not with the rook on f8 moved to g8.
    example "r2q2rk/4N1bp/p2p2p1/2p3N1/Pp4P1/1Q5P/1P1n1P2/5RK1 w - -" matches nothing
}
