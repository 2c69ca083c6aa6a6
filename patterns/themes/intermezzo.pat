group Themes

/// Our move of this turn takes a man that the last two moves had nothing to do with.
define takes_elsewhere(turn: Number) =
    our_move(turn).victim != nobody and our_move(turn - 1).to != our_move(turn).to and
    at 2 * turn - 1 { not their_move(turn).from in attackers(our_move(turn).to) }

/// It takes back, and could have done so a move earlier.
define takes_back_late(turn: Number) =
    their_move(turn - 1).to == our_move(turn).to and their_move(turn - 1).victim != nobody and
    takes_elsewhere(turn) and at 2 * turn - 2 { legal(our_move(turn)) }

define is_first_elsewhere(turn: Number) = not some { earlier in 1..turn - 1, takes_elsewhere(earlier) }

/// They take, and we could take back at once. We put in a more urgent move first, and take back after it.
theme intermezzo weight 58 {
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
