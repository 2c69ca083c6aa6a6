group Ending

/// With the pieces gone, the king goes after the pawns, or ahead of its own.
plan March cost 21 {
    count(pieces) <= 2, none(queens)
    step in moves from our_king
    let weak = them & pawns - their_pawn_cover
    cost +26 if any(pieces)
    cost -13 if steps_to(step.to, weak) < steps_to(our_king, weak)
    cost +14 if steps_to(step.to, weak) > steps_to(our_king, weak)
    cost +8 per min(steps_to(step.to, weak), 5)
    cost -7 if distance(step.to, their_king) == 2
    cost -8 if distance(step.to, their_king) == 2 and any(reach(rook, step.to, nowhere) & their_king)
    cost +0 if any(around(step.to) & ahead(passers))
    cost -6 if step.to.rank > our_king.rank
    cost +18 if seeking_mate or need > 3
    play step
    say minor "It puts the king to work"
    say weakness "The kings decide this ending"
    say hint "Find the best route for your king"
    // Lichess puzzle 02Rzn.
    example "8/7p/7p/4p2k/4P2P/6P1/6K1/8 b - -" matches (Kg4), (Kg6)
    // Not with the king on h5 moved to g4.
    example "8/7p/7p/4p3/4P1kP/6P1/6K1/8 b - -" excludes (Kg4)
}

/// In a pawn ending a pawn move fixes their pawns, or makes a passed one.
plan PawnLever cost 33 {
    none(pieces)
    push in moves from pawns - passers
    cost +11 if any(hits(push) & them)
    cost -7 if any(forward(push.to) & them)
    cost -29 if push.gain > 0
    play push
    say minor "It changes the pawn structure for good"
    say hint "Count out the pawn moves"
    // Lichess puzzle 07Tm5.
    example "8/8/p7/8/P2K4/8/3k4/8 w - -" matches (a5)
    // Not without the pawn on a6.
    example "8/8/8/8/P2K4/8/3k4/8 w - -" matches nothing
}
