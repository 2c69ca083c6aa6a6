group Ending

/// They have only a few moves, and would rather make none.
pattern Squeezed(spare: Number) {
    budget > 20, count(them & pieces) <= 1
    pass { let spare = count { m in moves from them - kings } + count(destinations(their_king)) }
    spare <= 5
}

/// Keep the bind and let them move.
plan Wait cost 36 {
    Squeezed(spare)
    m in moves to empty
    cost +4 per spare
    cost +7 if m.role == king
    cost -13 if m.role == pawn
    cost -15 if any(hits(m) & flights)
    cost -5 if seeking_mate
    play m
    say "It threatens little, but they must move, and every move gives something up"
}
