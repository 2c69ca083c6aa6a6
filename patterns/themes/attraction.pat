group Themes

/// An offer draws the king onto a square where it is checked, or a queen or rook to where it is won.
theme attraction weight 68 {
    turn in 1..final_turn
    let reply = their_move(turn)
    reply.to == our_move(turn - 1).to and value(reply.role) >= 5
    at 2 * turn + 1 { our_move(turn).to in attackers(reply.to) }
    reply.role == king or our_move(turn + 1).to == reply.to
    example "3q2k1/5p2/8/6N1/8/8/8/6KR w - -" line "Rh8+ Kxh8 Nxf7+ Kg7 Nxd8" matches
    // But not here. The king declines.
    example "3q2k1/5p2/8/6N1/8/8/8/6KR w - -" line "Rh8+ Kg7 Rxd8" matches nothing
}
