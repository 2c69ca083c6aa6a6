group Themes

/// Our move of this turn checks nothing, takes nothing, attacks nothing, and is no pawn about to queen.
define is_calm(turn: Number) = at 2 * turn + 1 {
    not in_check and last.victim == nobody and none(attacks(last.to) & them)
    last.role != pawn or last.to.rank < 6
}

/// A move with no check, capture or attack, which prepares what cannot be stopped.
theme quietMove weight 20 {
    turn in 0..final_turn - 1
    our_move(turn).role != king and is_calm(turn)
    at 2 * turn { not in_check }
    example "6k1/p4p1p/6pB/8/8/8/8/2Q3K1 w - -" line "Qc3 a5 Qg7#" matches
    // But not here. The queen attacks two pawns.
    example "6k1/p4p1p/6pB/8/8/8/8/2Q3K1 w - -" line "Qc7 a5 Qb8#" matches nothing
}

/// Whether we have three or more legal moves at that turn.
define has_choice(turn: Number) = at 2 * turn { count { m in moves } >= 3 }

/// The line ends with the one calm move that keeps what was won.
theme defensiveMove weight 15 {
    is_calm(final_turn) and has_choice(final_turn)
    example "r5k1/8/8/8/8/8/5PPP/6K1 w - -" line "h3" matches
    // But not here. A check is not calm.
    example "r5k1/8/8/8/8/8/5PPP/1R4K1 w - -" line "Rb8+" matches nothing
}

/// Or it turns on stepping out of check to the right square, before we have checked or taken anything.
extend theme defensiveMove weight 15 {
    turn in 0..final_turn
    at 2 * turn { in_check }
    not some { sharp in 0..turn, our_move(sharp).victim != nobody or checks_on(sharp) }
    has_choice(turn)
    example "6k1/8/8/8/8/8/1B6/r3K3 w - -" line "Kd2 Kf7 Bxa1" matches
    // But not here. We take the checker.
    example "6k1/8/8/8/8/8/1B6/r3K3 w - -" line "Bxa1" matches nothing
}
