group Themes

/// They take, and we could take back at once. We put in a more urgent move first, and take back after it.
theme intermezzo weight 58 {
    turn in 1..final_turn
    let m = our_move(turn)
    let capture = their_move(turn - 1)
    capture.victim != nobody and m.to == capture.to and m.victim != nobody
    our_move(turn - 1).to != m.to
    at 2 * turn - 2 { legal(m) }
    at 2 * turn - 1 { not their_move(turn).from in attackers(m.to) }
}
