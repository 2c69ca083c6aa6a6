group bootstrap

/// One of the likeliest moves here has been tried, and has no answer to `reply`.
pattern Refuted(m: Move, reply: Move) {
    n in 1..4
    let m = failed(n)
    any(m.to)
    let reply = refutation(m)
    // The check has been tried, and the rook took it.
    example "2r3k1/5ppp/8/8/8/8/5PPP/4R1K1 w - -" refuted "Re8+ Rxe8" matches (Re8+, Rxe8)
    // But not here. Nothing has been tried yet.
    example "2r3k1/5ppp/8/8/8/8/5PPP/4R1K1 w - -" matches nothing
}
