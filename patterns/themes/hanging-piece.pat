group Themes

/// A piece is left unprotected, and we take it and keep it. To take back after a trade does not count.
theme hangingPiece weight 46 {
    let m = our_move(0)
    value(m.victim) >= 3 and is_unprotected(m.to, them)
    last.to != m.to or value(last.victim) < value(m.victim)
    let lead = balance + m.gain
    plies < 3 or at 3 { balance >= lead }
    example "6k1/8/8/3n4/8/8/8/3R2K1 w - -" line "Rxd5" matches
    // But not here. A pawn protects it.
    example "6k1/8/4p3/3n4/8/8/8/3R2K1 w - -" line "Rxd5" matches nothing
}
