group Material

/// Take a man that is there for the taking, even if it is not yet enough.
plan TakeHung {
    Hung(man)
    take in captures to man
    profit(take) > 0
    unlikelier a_dearer_man_hangs if value(man) < value(hung)
    expects at most profit(take) + value(hung - man)
    play take
    say minor "It takes the {man}"
    // Lichess puzzle 02Yx1.
    example "4R3/8/K7/1P2r3/5k2/8/8/8 b - -" matches (Rxe8)
    // But not here. The rook attacks only the pawn on b5, and their king guards it.
    example "8/3R4/K7/1P2r3/5k2/8/8/8 b - -" matches nothing
}

/// An exchange forces a recapture, which may leave something else behind.
plan Exchange {
    take in captures to pieces
    profit(take) in -2..0
    likelier backed_up if any(backers(take.to) - take.from)
    unlikelier two_guards if count(guards(take.to)) > 1
    play take
    say hint "Start with an exchange, and see what the recapture leaves behind"
    // Lichess puzzle 00q7m.
    example "5k2/7q/8/1p3Q2/6P1/8/6K1/8 b - -" matches (Qxf5)
    // But not here. Nothing guards the queen on e4, so taking her is no mere exchange.
    example "5k2/7q/8/1p6/4Q1P1/8/6K1/8 b - -" matches nothing
}
