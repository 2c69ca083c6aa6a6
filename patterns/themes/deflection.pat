group Themes

/// A check or an offer drags a guard from its post, and we take or queen on the square that it guarded.
theme deflection weight 66 {
    turn in 1..final_turn
    let m = our_move(turn)
    m.victim != nobody or m.promotion != nobody
    value(m.victim) <= value(m.role)
    let lure = our_move(turn - 1)
    let reply = their_move(turn)
    not m.to in (lure.to | reply.to)
    reply.to == lure.to or checks_on(turn - 1)
    value(lure.victim) < value(lure.arriving)
    at 2 * turn - 1 {
        m.to in attacks(reply.from) or
            m.promotion != nobody and m.to.file == reply.from.file and m.from in attacks(reply.from)
    }
    at 2 * turn { not m.to in attacks(reply.to) }
    // Adams - Torre, New Orleans 1920, had Black taken the queen: his own no longer guards e8.
    example "2r1r1k1/1p1q1ppp/3p1b2/p2P4/3Q4/5N2/PP2RPPP/4R1K1 w - -" line "Qg4 Qxg4 Rxe8+ Rxe8 Rxe8#" matches
    example "3qk3/5p2/8/8/2B5/8/8/3Q2K1 w - -" line "Bxf7+ Kxf7 Qxd8" matches
    // But not here. The king stays by its queen.
    example "3qk3/5p2/8/8/2B5/8/8/3Q2K1 w - -" line "Bxf7+ Ke7 Qxd8+" matches nothing
}
