group Combination

/// A check that one of our own men is in the way of, on the square itself or on the line to it.
pattern Obstructed(blow: Move, blocker: ManSq) {
    man in us & pieces
    blocker in attacks(man) & us - kings
    let path = blocker | beyond(man, blocker) & attacks(man, occupied - blocker) - us
    post in path & approach(man.role, their_king, occupied - blocker - man) - their_watch
    let blow = move(man, post)
    say "The {blocker} is in the way of {blow}"
    // Lichess puzzle 00oYS.
    example "8/3KP1k1/8/8/8/8/2p1R3/2r5 b - -" matches (Rc7, c2)
    // But not here. The pawn on d6 guards c7, so the check would lose the rook.
    example "8/3K2k1/3P4/8/8/8/2p1R3/2r5 b - -" matches nothing
}

/// Get out of the way with a threat, so that they have no time to prepare.
plan Clear {
    Obstructed(blow, blocker)
    m in moves from blocker to everywhere - blow.to - between(blow.from, blow.to)
    m.gain > 0 or any(hits(m) & them & worth(9))
    let room = count(escapes(blow))
    likelier with_check if gives_check(m)
    unlikelier room per min(room, 3)
    likelier blow_forks if any(hits(blow) & them & worth(5) - kings)
    likelier queen_follows if blow.role == queen
    likelier is_an_offer if is_sacrifice(m)
    play m
    otherwise: TryToMate(blow)
    say "It clears the way for {blow}, with gain of time"
    say weakness "There would be a strong check if the lines were open"
    say hint "One of your own pieces is in the way: move it with gain of time"
    say lesson "When your own piece is in the way, move it with a threat"
    // The queen stands on the knight's square: Qxg8+ Rxg8 Nf7#.
    example "r5rk/5Qpp/8/6N1/8/8/B7/6K1 w - -" includes (Qxg8+)
    // Lichess puzzle 0Psvo.
    example "2k5/ppp5/7N/3Np3/3Pp3/4Bnrb/PPP2R2/R6K b - -" matches (Bg2+)
    // But not here. The knight on g5 guards h3, so there is no point in clearing that square for the rook.
    example "2k5/ppp5/8/3Np1N1/3Pp3/4Bnrb/PPP2R2/R6K b - -" matches nothing
}
