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
    man in them & pinned
    any((if man in pawns then backward(man) else attacks(man)) & between(m.to, their_king)),
    after m { man in pinned, count(checkers) == 1 }
    let weight = -1
    say "The {man} is pinned, so it cannot block"
    // The bishop pins the rook, which cannot drop back to f8.
    example "6k1/5rpp/8/8/8/8/B7/3R2K1 w - -" line "Rd8#" matches (-1)
    // But not here. On b1 the bishop pins nothing.
    example "6k1/5rpp/8/8/8/8/8/1B1R2K1 w - -" line "Rd8+ Rf8 Rxf8+" matches nothing
}

/// The mate that is threatened rests on a pin.
extend pattern Remark(weight: Number) {
    let m = played(0)
    not gives_check(m), count(flights) <= 3
    guard in them - kings - m.to
    post in attacks(guard)
    after m { pass { mate in checks, mate.to == post, mates(mate), after mate { guard in pinned } } }
    let weight = -1
    say "The {guard} is pinned, so it does not guard {post:square}"
    // The bishop pins the pawn on g7.
    example "6rk/6p1/7p/8/8/8/1B6/3Q2K1 w - -" line "Qd2" includes (-1)
    // But not here. On a3 the bishop pins nothing.
    example "6rk/6p1/7p/8/8/B7/8/3Q2K1 w - -" line "Qd2" matches nothing
}

/// The man that blocks our check is pinned by it, and so no longer guards what we take next.
extend pattern Remark(weight: Number) {
    plies >= 3, gives_check(played(0)), played(1).to in between(played(0).to, their_king)
    let block = played(1)
    at 2 { played(2).to in attacks(block.to) - line(block.to, their_king) }
    played(2).from != played(0).to
    let weight = -1
    say "The {block:role} that blocks on {block:square} is pinned there"
    // From f7 the rook only seems to guard f3.
    example "5rk1/6pp/8/8/8/5n2/8/1B3R1K w - -" line "Ba2+ Rf7 Rxf3" includes (-1)
    // But not here. The king steps aside.
    example "5rk1/6pp/8/8/8/5n2/8/1B3R1K w - -" line "Ba2+ Kh8 Rxf3" excludes (-1)
}

/// The king guards the man that is attacked together with it, but cannot stay next to it.
extend pattern Remark(weight: Number) {
    plies >= 3, gives_check(played(0)), played(1).role == king, played(2).from == played(0).to, next_pays
    victim in played(2).to & them & ring - around(played(1).to)
    let weight = -2
    say "The check drives the king away from the {victim}"
    // The knight on f6 is left to the queen.
    example "8/5pk1/5n2/6p1/8/8/3Q4/2K5 w - -" line "Qxg5+ Kf8 Qxf6" includes (-2)
    // But not here. The queen goes on checking.
    example "8/5pk1/5n2/6p1/8/8/3Q4/2K5 w - -" line "Qxg5+ Kf8 Qc5+" excludes (-2)
}

/// Whatever follows, it starts by taking a free piece.
extend pattern Remark(weight: Number) {
    ply == 0, last.to != played(0).to or last.gain == 0,
    plies == 1 or not seeking_mate or value(played(0).victim) > 3
    victim in played(0).to & them & pieces
    is_unprotected(victim, them)
    let weight = -3
    say "The {victim} is undefended"
    // Nothing guards the rook.
    example "3r2k1/5ppp/8/8/8/8/8/3R2K1 w - -" line "Rxd8#" matches (-3)
    // But not here. The other rook does.
    example "r2r2k1/5ppp/8/8/8/8/3R4/3R2K1 w - -" line "Rxd8+ Rxd8 Rxd8#" matches nothing
}
