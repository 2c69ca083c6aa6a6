group KingHunt

/// The files on and next to their king's.
define king_files = ahead(ring) | behind(ring) | ring

/// A rook or queen goes to a square from which it can swing across to the king's side.
pattern Lift(m: Move, post: Square) {
    any(besiegers)
    man in us & (rooks | queens) - besiegers
    let posts = approach(rook, ring & our_cover | their_king) & king_files - occupied - their_cover
    m in moves from man to approach(man.role, posts) - their_cover - occupied
    post in hits(m) & posts
    // Lichess puzzle 00aL1.
    example "8/5prk/1Q6/p2pp3/5Rp1/6P1/5PKP/3q4 w - -" matches (Rf5, h5)
    // But not here. With the king on h8, none of our pieces bears on its squares, so there is no attack to
    // join.
    example "7k/5pr1/1Q6/p2pp3/5Rp1/6P1/5PKP/3q4 w - -" matches nothing
}

/// Lift a heavy piece: the attack needs one more.
plan LiftAndSwing {
    budget > 45
    Lift(m, post)
    likelier by_the_queen if m.role == queen
    likelier when_all_in if seeking_mate or need > 3
    play m
    otherwise: TryToMate(move(m.to, post))
    // Lasker - Bauer, Amsterdam 1889: Rh3+ is coming, and will cost Black the queen.
    example "r4r2/1b2bp1k/ppq1p3/2pp4/5PQ1/1P2P3/P1PP2PP/R4RK1 w - -" includes (Rf3)
    // Lichess puzzle 00aL1.
    example "8/5prk/1Q6/p2pp3/5Rp1/6P1/5PKP/3q4 w - -" matches (Rf5)
    // But not here. With the king on h8, none of our pieces bears on its squares, so there is no attack to
    // join.
    example "7k/5pr1/1Q6/p2pp3/5Rp1/6P1/5PKP/3q4 w - -" matches nothing
}

/// Put a second slider behind one that already bears on the king's squares.
plan Double {
    budget > 45
    front in besiegers & sliders
    point in attacks(front) & (ring | entries(front.role) & rank(8))
    m in moves from sliders - front to beyond(point, front) & attacks(front)
    any(hits(m) & front)
    likelier one_guard if count(guards(point)) <= 1
    play m
    otherwise: TryToMate(move(front, point))
    // Lichess puzzle 02551.
    example "3r2k1/pp3p2/6pR/6P1/8/P1r5/2P5/1KR5 w - -" matches (Rch1)
    // But not here. The pawn on h5 would stand between the two rooks.
    example "3r2k1/pp3p2/7R/6Pp/8/P1r5/2P5/1KR5 w - -" matches nothing
}
