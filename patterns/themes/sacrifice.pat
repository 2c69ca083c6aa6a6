group Themes

/// We give up two points or more, and play on without taking them straight back.
theme sacrifice weight 30 {
    let start = balance
    turn in 1..final_turn
    at 2 * turn + 1 { balance <= start - 2 }
    not some { other in 1..final_turn, their_move(other).promotion != nobody }
}
