group Themes

/// Our move of this turn takes a piece that the last two moves had nothing to do with.
define takes_elsewhere(turn: Number) =
    our_move(turn).victim != nobody and our_move(turn - 1).to != our_move(turn).to and
    at 2 * turn - 1 { not their_move(turn).from in attackers(our_move(turn).to) }

/// It takes back, and could have done so a move earlier.
define takes_back_late(turn: Number) =
    their_move(turn - 1).to == our_move(turn).to and their_move(turn - 1).victim != nobody and
    takes_elsewhere(turn) and at 2 * turn - 2 { legal(our_move(turn)) }

/// Whether `takes_elsewhere` holds at no earlier turn after the first.
define is_first_elsewhere(turn: Number) = not some { earlier in 1..turn - 1, takes_elsewhere(earlier) }

/// They take, and we could take back at once. We put in a more urgent move first, and take back after it.
theme intermezzo weight 55 {
    turn in 1..final_turn
    takes_back_late(turn) and is_first_elsewhere(turn)
    example "3q2k1/5ppp/8/5N2/8/8/5PPP/3QR1K1 b - -" last "d8d1" line "Ne7+ Kh8 Rxd1" matches
    // But not here. We take back first.
    example "3q2k1/5ppp/8/5N2/8/8/5PPP/3QR1K1 b - -" last "d8d1" line "Rxd1 h6 Ne7+" matches nothing
}

/// The same, deeper in a run of captures than Lichess looks.
theme lateIntermezzo weight 45 {
    turn in 2..final_turn
    takes_back_late(turn) and not is_first_elsewhere(turn)
    example "3r2k1/p5pp/4n3/8/2B5/8/6PP/3R1RK1 w - -" line "h3 Rxd1 Bxe6+ Kh8 Rxd1" matches
    // But not here. We take back first.
    example "3r2k1/p5pp/4n3/8/2B5/8/6PP/3R1RK1 w - -" line "h3 Rxd1 Rxd1 a6 Bxe6+" matches nothing
}

/// Or we put in a check and a second forcing move, and take back only after both.
extend theme lateIntermezzo weight 45 {
    turn in 2..final_turn
    let m = our_move(turn)
    let capture = their_move(turn - 2)
    capture.victim != nobody and m.to == capture.to and m.victim == capture.arriving
    not m.to in (our_move(turn - 2).to | our_move(turn - 1).to | their_move(turn - 1).to |
        their_move(turn).to)
    checks_on(turn - 2) and at 2 * turn - 4 { legal(m) }
    example "r1bqkb1r/pppn1ppp/5n2/3N2B1/3P4/8/PP2PPPP/R2QKBNR b KQkq -"
        line "Nxd5 Bxd8 Bb4+ Qd2 Bxd2+ Kxd2 Kxd8" matches
    // But not here. We take back first.
    example "r1bqkb1r/pppn1ppp/5n2/3N2B1/3P4/8/PP2PPPP/R2QKBNR b KQkq -" line "Nxd5 Bxd8 Kxd8 a3 Bb4+"
        matches nothing
}
