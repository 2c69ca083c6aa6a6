/// Meeting their threats without losing the thread, and saving a lost position.
group Rescue

/// A check must be met before the plan can go on.
plan Evade {
    in_check
    m in moves
    likelier with_a_capture if m.gain > 0
    unlikelier king_moves if m.role == king
    unlikelier other_ways per min(count { other in moves }, 6)
    likelier something_hangs if any(hung - m.to)
    play m
    // Lichess puzzle 05iRm.
    example "8/6p1/2p5/R7/8/8/kp1K4/8 b - -" matches (Kb1), (Kb3)
    // But not here. The pawn on a3 shields our king, so there is no check to meet.
    example "8/6p1/2p5/R7/8/p7/k2K4/8 b - -" matches nothing
}

/// Move an attacked piece away while something of theirs still hangs.
plan SaveWithThreat {
    not in_check, seeking_gain, budget > 45
    EnPrise(man)
    man in pieces
    m in moves from man
    not is_sacrifice(m), any(hung) or any(hits(m) & them & pieces)
    likelier two_men_hang if count(hung) > 1
    expects at most value(hung | hits(m) & them - kings) + m.gain
    play m
    // Lichess puzzle 03RCx.
    example "4r3/p2RP3/2kP4/7p/8/5pr1/5R2/1K6 w - -" matches (Rc7+), (Rd8), (Rxa7)
    // But not here. The pawn on e6 guards the rook, so it need not move.
    example "4r3/p2R4/2kPP3/7p/8/5pr1/5R2/1K6 w - -" matches nothing
}

/// A piece that is lost anyway sells itself as dearly as it can.
plan Desperado {
    budget > 45
    seeking_gain
    EnPrise(man)
    take in captures from man & pieces
    likelier as_much_hangs if value(hung - take.to) >= value(man)
    likelier value_taken per take.gain
    likelier is_an_offer if is_sacrifice(take)
    play take
    // Lichess puzzle 01ySE.
    example "2k5/6K1/2q2Q2/p7/8/6P1/7P/8 b - -" matches (Qxf6+)
    // But not here. Our king guards the queen, so she is not lost.
    example "8/1k4K1/2q2Q2/p7/8/6P1/7P/8 b - -" matches nothing
}
