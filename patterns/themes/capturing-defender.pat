group Themes

/// We take a guard, and then mate or take on the square that it guarded.
theme capturingDefender weight 65 {
    turn in 1..final_turn
    let m = our_move(turn)
    took_guard(turn), at 2 * turn - 2 { not in_check }
    not checks_on(turn - 1)
    ends_in_mate and turn == final_turn or at 2 * turn {
        m.victim != nobody and m.role != king and value(m.victim) <= value(m.role)
        their_move(turn).to != m.to and is_unprotected(m.to, them)
    }
    example "6k1/5pp1/5n2/3b2B1/8/8/8/3R2K1 w - -" line "Bxf6 gxf6 Rxd5" matches
    // But not here. A second guard is left.
    example "6k1/5pp1/4pn2/3b2B1/8/8/8/3R2K1 w - -" line "Bxf6 gxf6 Rxd5" matches nothing
}
