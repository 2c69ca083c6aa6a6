group Ending

/// They have only a few moves, and would rather make none.
pattern Squeezed(spare: Number) {
    budget > 20, count(them & pieces) <= 1
    pass { let spare = count { m in moves from them - kings } + count(destinations(their_king)) }
    spare <= 5
    // Lichess puzzle 040Co.
    example "8/8/5k1p/5Pp1/6P1/5K2/8/8 w - -" matches (5)
    // Not with the pawn on h6 moved to h5.
    example "8/8/5k2/5Ppp/6P1/5K2/8/8 w - -" matches nothing
}

/// Keep the bind and let them move.
plan Wait cost 31 {
    Squeezed(spare)
    m in moves to empty
    cost +5 per spare
    cost +0 if m.role == king
    cost -11 if m.role == pawn
    cost -12 if any(hits(m) & flights)
    cost -5 if seeking_mate
    play m
    say minor "It leaves {them} short of useful moves"
    say weakness "{them} is short of moves"
    say hint "Think about what {them} can do if you wait"
    // Lichess puzzle 09Bft.
    example "8/7p/8/8/5p1k/5P2/6P1/7K b - -" includes (Kg3)
    // Not with the king on h4 moved to h3.
    example "8/7p/8/8/5p2/5P1k/6P1/7K b - -" matches nothing
}
