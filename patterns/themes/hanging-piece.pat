group Themes

/// A piece is left unprotected, and we take it and keep it. To take back after a trade does not count.
theme hangingPiece weight 46 {
    let m = our_move(0)
    value(m.victim) >= 3 and is_unprotected(m.to, them)
    last.to != m.to or value(last.victim) < value(m.victim)
    let lead = balance + m.gain
    plies < 3 or at 3 { balance >= lead }
}
