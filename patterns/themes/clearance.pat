group Themes

/// A piece gets out of the way, with tempo or at any price, so that another can use its square or line.
theme clearance weight 52 {
    turn in 1..final_turn
    let m = our_move(turn)
    let first = our_move(turn - 1)
    was_cleared(turn), m.victim == nobody, first.promotion == nobody
    at 2 * turn { not in_check }
    at 2 * turn + 1 { m.to in sliders, not in_check or their_move(turn).role != king }
    first.victim == nobody or at 2 * turn - 1 { is_exposed(first.to, us) }
    example "6k1/p4p1p/6pB/8/8/2N5/8/Q5K1 w - -" line "Ne4 a5 Qg7#" matches
    // But not here. The knight was never in the way.
    example "6k1/p4p1p/6pB/8/8/8/3N4/Q5K1 w - -" line "Ne4 a5 Qg7#" matches nothing
}
