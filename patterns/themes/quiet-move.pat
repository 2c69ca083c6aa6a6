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
}

define has_choice(turn: Number) = at 2 * turn { count { m in moves } >= 3 }

/// The line ends with the one calm move that keeps what was won.
theme defensiveMove weight 15 {
    is_calm(final_turn) and has_choice(final_turn)
}

/// Or it turns on stepping out of check to the right square, before we have checked or taken anything.
extend theme defensiveMove weight 15 {
    turn in 0..final_turn
    at 2 * turn { in_check }
    is_calm(turn) and has_choice(turn)
    not some { earlier in 0..turn - 1, our_move(earlier).victim != nobody or checks_on(earlier) }
}
