group Ending

/// They have only a few moves, and would rather make none.
pattern Squeezed(spare: Number) {
    budget > 20, count(them & pieces) <= 1
    pass { let spare = count { m in moves from them - kings } + count(destinations(their_king)) }
    spare <= 5
}

/// Keep the bind and let them move.
plan Wait cost 32 {
    Squeezed(spare)
    m in moves to empty
    cost +5 per spare
    cost +1 if m.role == king
    cost -11 if m.role == pawn
    cost -12 if any(hits(m) & flights)
    cost -6 if seeking_mate
    play m
    say minor "It leaves {them} short of useful moves"
    say weakness "{them} is short of moves"
    say hint "Think about what {them} can do if you wait"
}
