group Themes

/// One man guards two others. We take the first, it takes back, and the second falls.
theme overloading weight 67 {
    turn in 1..final_turn
    let m = our_move(turn)
    let first = our_move(turn - 1)
    let reply = their_move(turn)
    first.victim != nobody and reply.to == first.to and m.to != reply.to
    m.victim != nobody or ends_in_mate and turn == final_turn
    at 2 * turn - 2 { reply.from in guards(m.to), reply.role != king or m.victim != nobody }
    at 2 * turn + 1 { none(guards(m.to) - kings), not reply.to in guards(m.to) }
}
