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

/// Draw a dear piece onto the square where a fork, pin or skewer waits for it.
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
    // Petrosian - Spassky, Moscow 1966: the queen draws the king to h8, and Nxf7+ wins her back.
    example "6k1/5r1p/p2N4/nppP2q1/2P5/1P2N3/PQ5P/7K w - -" includes (Qh8+)
    // Lichess puzzle 04e5c.
    example "8/1R4pp/3k4/8/8/3q1N1P/6PK/8 w - -" matches (Rd7+)
    // But not here. The pawn on f6 covers e5, where the knight would fork.
    example "8/1R5p/3k1p2/8/8/3q1N1P/6PK/8 w - -" matches nothing
}

/// A piece is made to take on a square where it is then attacked.
idea attraction weight 40 {
    let m = played(0)
    let blow = played(2)
    taker in played(1).from - pawns
    is_accepted, blow.to != m.to, plies >= 5 or seeking_mate or taker in kings
    at 3 { blow.to in backers(m.to) or played(1).role == king and in_check }
    taker.role == king and checks_on(1) or takes_on(played(4), m.to) or
        played(3).from == m.to and played(4).gain >= 3 and played(4).from == blow.to
    m.gain < value(m.arriving) or played(4).from == blow.to and played(4).gain >= 3 or seeking_mate or
        takes_on(played(4), m.to)
    shows attacks(us | blow.to, m.to) at 3
    tests prepares(blow)
    let monarch = only(taker & kings)
    say "It drags the {monarch} to {m:square}, where {blow} is waiting"
    say "It lures the {taker} to {m:square}, where {blow} hits it"
    say weakness "The {taker} can be drawn onto a bad square"
    say hint "Look for a decoy"
    say lesson "If a piece is not on the square where you could hit it, put it there"
    say name "decoys"
    // The king is drawn into a knight's fork.
    example "3q2k1/8/8/4N3/8/8/8/6KR w - -" line "Rh8+ Kxh8 Nf7+ Kg7 Nxd8" matches
    // But not here. The king declines.
    example "3q2k1/8/8/4N3/8/8/8/6KR w - -" line "Rh8+ Kg7 Rxd8" matches nothing
}

/// A check drives the king onto the square where the next check wins something.
idea drivingCheck weight 24 {
    let step = played(1)
    let blow = played(2)
    step.role == king, not is_accepted, gives_check(played(0)), checks_on(1), next_pays, not seeking_mate
    ply == 0
    shows attacks(us | blow.to, step.to) at 3
    tests prepares(blow)
    say "It drives the king to {step:square}, so that {blow} comes with check"
    say hint "Use a check to put the king where you want it"
    example "3q2k1/6pp/8/4N3/8/8/8/1B4K1 w - -" line "Bc2 Kh8 Nf7+ Kg8 Nxd8" matches nothing
    example "3q2k1/6pp/8/4N3/8/8/8/1B4K1 w - -" line "Ba2+ Kh8 Nf7+ Kg8 Nxd8+" matches
}

/// Two checks walk the king to the square where a third wins a piece.
extend idea drivingCheck weight 23 {
    let step = played(3)
    let blow = played(4)
    ply == 0, not seeking_mate, not is_accepted, gives_check(played(0)), checks_on(1), checks_on(2)
    played(1).role == king, step.role == king, played(2).gain < 3, played(6).gain >= 3,
    played(6).from == blow.to
    shows attacks(us | blow.to, step.to) at 5
    say "It starts a series of checks that drives the king to {step:square}, where {blow} wins a piece"
    say hint "Start with a check"
    // Lichess puzzle U5RMg.
    example "8/1p2k3/p3P3/3Q3p/7P/2P1p1q1/PP3rN1/6K1 w - -" line "Qd7+ Kf6 Qf7+ Ke5 Qc7+ Kxe6 Qxg3" matches
    // But not here. The checks lead nowhere.
    example "8/1p2k3/p3P3/3Q3p/7P/2P1p1q1/PP3rN1/6K1 w - -" line "Qd7+ Kf6 Qd8+ Kxe6 Qe8+" matches nothing
}
