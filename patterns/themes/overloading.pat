group Themes

/// One piece guards two others. We take the first, it takes back, and the second falls.
theme overloading weight 67 {
    turn in 1..final_turn
    let m = our_move(turn)
    let first = our_move(turn - 1)
    let reply = their_move(turn)
    first.victim != nobody and reply.to == first.to and m.to != reply.to
    m.victim != nobody or ends_in_mate and turn == final_turn
    at 2 * turn - 2 { reply.from in guards(m.to), reply.role != king or m.victim != nobody }
    at 2 * turn + 1 { none(guards(m.to) - kings), not reply.to in guards(m.to) }
    example "3r2k1/5ppp/8/3n4/8/1B6/8/4R1K1 w - -" line "Bxd5 Rxd5 Re8#" matches
    // But not here. A pawn shares the work.
    example "3r2k1/5ppp/2p5/3n4/8/1B6/8/4R1K1 w - -" line "Bxd5 cxd5 Re7" matches nothing
}
