group Ending

/// With the pieces gone, the king goes after the pawns, or ahead of its own.
plan March cost 22 {
    count(pieces) <= 2, none(queens)
    step in moves from our_king
    let weak = them & pawns - their_pawn_cover
    cost +25 if any(pieces)
    cost -14 if steps_to(step.to, weak) < steps_to(our_king, weak)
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
}

/// In a pawn ending a pawn move fixes their pawns, or makes a passed one.
plan PawnLever cost 34 {
    none(pieces)
    push in moves from pawns - passers
    cost +11 if any(hits(push) & them)
    cost -7 if any(forward(push.to) & them)
    cost -28 if push.gain > 0
    play push
    say minor "It changes the pawn structure for good"
    say hint "Count out the pawn moves"
}
