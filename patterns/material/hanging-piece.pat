group Material

/// Take a man that is there for the taking, even if it is not yet enough.
plan TakeHung cost 35 {
    Hung(man)
    take in captures to man
    profit(take) > 0
    cost -3 per min(profit(take), 9)
    cost +28 if profit(take) >= need
    cost +11 if count(hung) > 1
    cost +25 if value(man) < value(hung)
    play take
    say minor "It takes the {man}"
    // Lichess puzzle 02Yx1.
    example "4R3/8/K7/1P2r3/5k2/8/8/8 b - -" matches (Rxe8)
    // Not with the rook on e8 moved to d7.
    example "8/3R4/K7/1P2r3/5k2/8/8/8 b - -" matches nothing
}

/// An exchange forces a recapture, which may leave something else behind.
plan Exchange cost 17 {
    take in captures to pieces
    profit(take) in -2..0
    cost -3 if profit(take) < 0
    cost -2 if any(hung)
    cost -2 if any(backers(take.to) - take.from)
    cost +22 if any(guards(take.to) & (queens | kings))
    cost +15 if count(guards(take.to)) > 1
    cost +3 if take.to in queens
    play take
    say minor "It starts with an exchange on {take:square}"
    say hint "Start with an exchange, and see what the recapture leaves behind"
    // Lichess puzzle 00q7m.
    example "5k2/7q/8/1p3Q2/6P1/8/6K1/8 b - -" matches (Qxf5)
    // Not with the queen on f5 moved to e4.
    example "5k2/7q/8/1p6/4Q1P1/8/6K1/8 b - -" matches nothing
}
