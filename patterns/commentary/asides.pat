// The fact that makes a move possible. A remark with no weight is told beside the idea, whatever that is.
group Commentary

/// The man that seems to guard the square is pinned to its king.
extend pattern Remark(weight: Number) {
    let m = played(0)
    guard in guards(m.to) - kings
    after m { guard in pinned, not m.to in line(guard, their_king), count(checkers) <= 1 }
    value(guard) <= value(m.arriving) or none(backers(m.to) - m.from) or seeking_mate
    let weight = 0
    say "The {guard} is pinned, so it cannot take on {m:square}"
    // The rook on g1 pins the pawn.
    example "6k1/8/6p1/5n2/8/3B4/8/K5R1 w - -" line "Bxf5" matches (0)
    // But not here. The king is off the file.
    example "7k/8/6p1/5n2/8/3B4/8/K5R1 w - -" line "Bxf5" matches nothing
}

/// The man that could block the check is pinned.
extend pattern Remark(weight: Number) {
    let m = played(0)
    gives_check(m)
    man in them & pieces & pinned
    any(attacks(man) & between(m.to, their_king)), after m { man in pinned, count(checkers) == 1 }
    let weight = -1
    say "The {man} is pinned, so it cannot block"
    // The bishop pins the rook, which cannot drop back to f8.
    example "6k1/5rpp/8/8/8/8/B7/3R2K1 w - -" line "Rd8#" matches (-1)
    // But not here. On b1 the bishop pins nothing.
    example "6k1/5rpp/8/8/8/8/8/1B1R2K1 w - -" line "Rd8+ Rf8 Rxf8+" matches nothing
}

/// Whatever follows, it starts by taking a free piece.
extend pattern Remark(weight: Number) {
    ply == 0, last.to != played(0).to or last.gain == 0
    victim in played(0).to & them & pieces
    is_unprotected(victim, them)
    let weight = -3
    say "The {victim} is undefended"
    // Nothing guards the rook.
    example "3r2k1/5ppp/8/8/8/8/8/3R2K1 w - -" line "Rxd8#" matches (-3)
    // But not here. The other rook does.
    example "r2r2k1/5ppp/8/8/8/8/3R4/3R2K1 w - -" line "Rxd8+ Rxd8 Rxd8#" matches nothing
}
