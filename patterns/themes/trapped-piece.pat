group Themes

/// A piece is attacked and has no safe square. It is taken where it stands, or wherever it runs.
theme trappedPiece weight 57 {
    turn in 1..final_turn
    let m = our_move(turn)
    value(m.victim) >= 3
    let reply = their_move(turn)
    let man = if reply.to == m.to then reply.from else m.to
    at 2 * turn - 1 {
        not in_check and man in ((them & pieces) - pinned) and is_exposed(man, them)
        all flight in moves from man {
            value(flight.victim) < value(man)
            after flight { is_exposed(flight.to, them) }
        }
    }
    example "6k1/8/8/8/8/8/bPP5/2K5 w - -" line "b3 Kg7 Kb2 Kg6 Kxa2" matches
    // But not here. The bishop could have run.
    example "6k1/8/8/8/8/8/b1P5/2K5 w - -" line "Kb2 Kg7 Kxa2" matches nothing
}
