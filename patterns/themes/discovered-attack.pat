group Themes

/// A piece steps off a line, and the one behind it gives check. The first may go almost anywhere.
theme discoveredCheck weight 54 {
    turn in 0..final_turn
    at 2 * turn + 1 { any(checkers - last.to), not last.castles }
    example "4k3/1q6/8/8/4N3/8/8/4R1K1 w - -" line "Nc5+ Kf7 Nxb7" matches
    // But not here. The king is off the file.
    example "5k2/1q6/8/8/4N3/8/8/4R1K1 w - -" line "Nc5" matches nothing
}

/// A piece steps off a line and uncovers an attack. A check counts, unless it is a double check.
theme discoveredAttack weight 60 {
    turn in 0..final_turn
    at 2 * turn + 1 { in_check, not last.to in checkers }
    example "4k3/1q6/8/8/4N3/8/8/4R1K1 w - -" line "Nc5+ Kf7 Nxb7" matches
    // But not here. The king is off the file.
    example "5k2/1q6/8/8/4N3/8/8/4R1K1 w - -" line "Nc5" matches nothing
}

/// A piece steps off a line with a threat of its own, and the piece behind it takes along that line.
extend theme discoveredAttack weight 60 {
    turn in 1..final_turn
    let m = our_move(turn)
    let mask = our_move(turn - 1)
    was_cleared(turn), m.victim != nobody, mask.from != m.to, not mask.castles
    // Once we have taken the piece that just moved, the rest is an exchange.
    not some { earlier in 1..turn, our_move(earlier).to == their_move(earlier).to }
    example "3q2k1/7p/8/8/8/3B4/8/3R2K1 w - -" line "Bxh7+ Kxh7 Rxd8" matches
    // But not here. The file was open already.
    example "3q2k1/7p/8/8/8/8/2B5/3R2K1 w - -" line "Bxh7+ Kxh7 Rxd8" matches nothing
}

/// Two pieces check at once. Neither can be taken or blocked, so the king must move.
theme doubleCheck weight 72 {
    turn in 0..final_turn
    at 2 * turn + 1 { count(checkers) > 1 }
    example "4k3/8/8/8/4N3/8/8/4R1K1 w - -" line "Nf6+" matches
    // But not here. Only the rook checks.
    example "4k3/8/8/8/4N3/8/8/4R1K1 w - -" line "Nc5+" matches nothing
}
