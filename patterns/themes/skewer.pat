group Themes

/// A piece is attacked along a line and steps aside, and a cheaper one behind it is taken.
theme skewer weight 57 {
    turn in 1..final_turn
    let m = our_move(turn)
    let reply = their_move(turn)
    takes_behind(turn)
    value(reply.role) > value(m.victim)
    not (ends_in_mate and turn == final_turn)
    at 2 * turn { is_exposed(m.to, them) }
    example "8/8/8/q2k4/8/8/8/6KR w - -" line "Rh5+ Kd4 Rxa5" matches
    // But not here. The rook is protected, so this is a trade.
    example "8/8/1p6/r2k4/8/8/8/6KR w - -" line "Rh5+ Kd4 Rxa5" matches nothing
}
