/// Meeting their threats without losing the thread, and saving a lost position.
group Rescue

/// A check must be met before the plan can go on.
plan Evade cost -29 {
    in_check
    m in moves
    cost -11 if m.gain > 0
    cost +6 if m.role == king
    cost +8 per min(count { other in moves }, 6)
    cost +3 per count(around(m.to) - us - their_cover) if m.role == king
    cost -6 if any(hung - m.to)
    cost -1 if seeking_mate
    cost +0 per min(need, 10) if seeking_gain
    play m
    say minor "It gets out of check"
    // Lichess puzzle 05iRm.
    example "8/6p1/2p5/R7/8/8/kp1K4/8 b - -" matches (Kb1), (Kb3)
    // Not with the pawn on b2 moved to a3.
    example "8/6p1/2p5/R7/8/p7/k2K4/8 b - -" matches nothing
}

/// Move an attacked man away while something of theirs still hangs.
plan SaveWithThreat cost 68 {
    not in_check, seeking_gain, budget > 20
    EnPrise(man)
    man in pieces
    m in moves from man
    not is_sacrifice(m), any(hung) or any(hits(m) & them & pieces)
    cost -11 if count(hung) > 1
    cost -2 if any(hits(m) & hung)
    cost +20 if value(hung | hits(m) & them - kings) < need
    play m
    // Lichess puzzle 03RCx.
    example "4r3/p2RP3/2kP4/7p/8/5pr1/5R2/1K6 w - -" matches (Rc7+), (Rd8), (Rxa7)
    // Not with the pawn on e7 moved to e6.
    example "4r3/p2R4/2kPP3/7p/8/5pr1/5R2/1K6 w - -" matches nothing
}

/// A man that is lost anyway sells itself as dearly as it can.
plan Desperado cost 80 {
    seeking_gain
    EnPrise(man)
    take in captures from man & pieces
    cost -25 if value(hung - take.to) >= value(man)
    cost -5 per take.gain
    cost -23 if is_sacrifice(take)
    play take
    say minor "It sells the {man}, which was under attack anyway, as dearly as it can"
    say hint "A piece that is under attack anyway can take something first"
    // Lichess puzzle 01ySE.
    example "2k5/6K1/2q2Q2/p7/8/6P1/7P/8 b - -" matches (Qxf6+)
    // Not with the king on c8 moved to b7.
    example "8/1k4K1/2q2Q2/p7/8/6P1/7P/8 b - -" matches nothing
}
