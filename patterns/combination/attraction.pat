group Combination

/// A forcing move that their king, queen or rook may take.
pattern Decoy(lure: Move, taker: ManSq) {
    seeking_gain
    taker in them & worth(5)
    lure in moves to attacks(taker) - their_pawn_cover
    lure.gain > 0 or gives_check(lure) or any(hits(lure) & them & queens)
    none(guards(lure.to) - worth(5))
    // Lichess puzzle 03Ekd.
    example "8/8/5k2/5pnp/8/5NKP/6P1/8 w - -" matches (Nxg5, f6)
    // But not here. From e6 the king cannot take on g5.
    example "8/8/4k3/5pnp/8/5NKP/6P1/8 w - -" matches nothing
}

/// A move that would fork, pin or skewer if `taker` stood on `square`.
pattern Ambush(lure: Move, taker: ManSq, blow: Move, other: ManSq) {
    Decoy(lure, taker)
    let board = occupied - lure.from - taker | lure.to
    let watched = attacks(them - taker - lure.to, board)
    man in us - kings - lure.from
    value(man) < value(taker)
    let steps = if man in pawns then forward(man) - board | attacks(man) & them
        else attacks(man, board) - us | attacks(man, board) & lure.from
    post in steps & approach(man.role, lure.to, board - man) - lure.to - watched
    other in reach(man.role, post, board - man - lure.to) & (them - taker - lure.to - post - pawns) &
        (worth(value(man) + 1) | everywhere - watched)
    let blow = move(man, post)
    // Lichess puzzle 04e5c.
    example "8/1R4pp/3k4/8/8/3q1N1P/6PK/8 w - -" matches (Rd7+, d6, Ne5, d3)
    // But not here. The pawn on f6 covers e5, where the knight would fork.
    example "8/1R5p/3k1p2/8/8/3q1N1P/6PK/8 w - -" matches nothing
}

/// Draw a dear man onto the square where a fork, pin or skewer waits for it.
plan Attract {
    Ambush(lure, taker, blow, other)
    let prize = min(value(taker), value(other))
    likelier with_check if gives_check(lure)
    likelier king_is_involved if taker in kings or other in kings
    unlikelier others_can_take if count(guards(lure.to)) > 1
    likelier knight_fork if blow.role == knight
    unlikelier taker_takes_again if blow.to in reach(taker.role, lure.to) and
        none(backers(blow.to) - blow.from - lure.from)
    likelier takes_a_piece if lure.gain >= 3
    likelier is_an_offer if is_sacrifice(lure)
    expects at most prize + lure.gain + blow.gain - value(lure.from)
    play lure
    on taker: TryToWin(blow)
    say taken "It lures the {taker} to {lure:square}, where {blow} hits it and the {other} together"
    say weakness "The {taker} can be made to step onto a worse square"
    say hint "Give something up to lure it into a double attack"
    say lesson "If a piece is not on the square where you could win it, put it there"
    // Petrosian - Spassky, Moscow 1966: the queen draws the king to h8, and Nxf7+ wins her back.
    example "6k1/5r1p/p2N4/nppP2q1/2P5/1P2N3/PQ5P/7K w - -" includes (Qh8+)
    // Lichess puzzle 04e5c.
    example "8/1R4pp/3k4/8/8/3q1N1P/6PK/8 w - -" matches (Rd7+)
    // But not here. The pawn on f6 covers e5, where the knight would fork.
    example "8/1R5p/3k1p2/8/8/3q1N1P/6PK/8 w - -" matches nothing
}
