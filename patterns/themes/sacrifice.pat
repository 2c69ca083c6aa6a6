group Themes

/// We give up two points or more, and play on without taking them straight back.
theme sacrifice weight 30 {
    let start = balance
    turn in 1..final_turn
    at 2 * turn + 1 { balance <= start - 2 }
    not some { other in 1..final_turn, their_move(other).promotion != nobody }
    example "5rk1/5ppp/8/8/8/3B1N2/8/3Q2K1 w - -" line "Bxh7+ Kxh7 Ng5+" matches
    // But not here. We take more at once.
    example "3q2k1/7p/8/8/8/3B4/8/3R2K1 w - -" line "Bxh7+ Kxh7 Rxd8" matches nothing
}

/// We offer two points or more, and they dare not take them. Lichess sees only an offer that is accepted.
theme declinedSacrifice weight 28 {
    turn in 0..final_turn - 1
    their_move(turn + 1).to != our_move(turn).to
    at 2 * turn { profit(our_move(turn)) <= -2 }
    example "3r2k1/p4ppp/1q6/8/8/2R1P3/P3QPPP/6K1 b - -" line "Qb2 Qe1 Qxc3" matches
    // But not here. The queen is safe on b1.
    example "3r2k1/p4ppp/1q6/8/8/2R1P3/P3QPPP/6K1 b - -" line "Qb1+ Qf1 Qxa2" matches nothing
}
