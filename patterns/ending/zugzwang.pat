group Ending

/// They have only a few moves, and would rather make none.
pattern Squeezed(spare: Number) {
    budget > 20, count(them & pieces) <= 1
    pass { let spare = count { m in moves from them - kings } + count(destinations(their_king)) }
    spare <= 5
    // Lichess puzzle 040Co.
    example "8/8/5k1p/5Pp1/6P1/5K2/8/8 w - -" matches (5)
    // But not here. On h5 their pawn can both advance and take, which leaves them too many moves.
    example "8/8/5k2/5Ppp/6P1/5K2/8/8 w - -" matches nothing
}

/// Keep the bind and let them move.
plan Wait {
    Squeezed(spare)
    m in moves to empty
    unlikelier spare_moves per spare
    likelier with_a_pawn if m.role == pawn
    likelier covers_a_flight if any(hits(m) & flights)
    play m
    say minor "It leaves {them} short of useful moves"
    say weakness "{them} is short of moves"
    say hint "Think about what {them} can do if you wait"
    // Lichess puzzle 09Bft.
    example "8/7p/8/8/5p1k/5P2/6P1/7K b - -" includes (Kg3)
    // But not here. Their h-pawn can both advance and take, so they have moves to spare.
    example "8/8/5k2/5Ppp/6P1/5K2/8/8 w - -" matches nothing
}
