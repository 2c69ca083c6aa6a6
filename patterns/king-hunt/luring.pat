group KingHunt

/// If the king takes on this square, another of our pieces checks it there.
pattern KingLure(lure: Move, next: Move) {
    lure in moves to ring
    lure.gain > 0 or gives_check(lure)
    none(backers(lure.to) - lure.from)
    let cleared = occupied - lure.from - their_king | lure.to
    man in us - kings - lure.from
    let steps = if man in pawns then forward(man) - cleared | attacks(man) & them
        else attacks(man, cleared) - us
    post in steps & approach(man.role, lure.to, cleared) - lure.to
    let next = move(man, post)
    // Lichess puzzle 03Ekd.
    example "8/8/5k2/5pnp/8/5NKP/6P1/8 w - -" matches (Nxg5, h4)
    // But not here. From e6 the king cannot take on g5.
    example "8/8/4k3/5pnp/8/5NKP/6P1/8 w - -" matches nothing
}

/// Give up a piece to drag the king into the line of fire.
plan LureKing {
    KingLure(lure, next)
    unlikelier next_check_is_guarded if next.to in their_watch
    unlikelier next_check_is_loose if next.to in around(lure.to) and
        none(backers(next.to) - next.from - lure.from)
    likelier queen_follows if next.role == queen
    unlikelier others_can_take if lure.to in their_watch
    unlikelier room per min(count(around(lure.to) - them - our_cover), 4)
    play lure
    on their_king: TryToMate(next)
    // Edward Lasker - Thomas, London 1912: the king must take, and walks into a double check.
    example "rn3rk1/pbppq1pp/1p2pb2/4N2Q/3PN3/3B4/PPP2PPP/R3K2R w KQ -" includes (Qxh7+)
    // Reti - Tartakower, Vienna 1910: on d8 the king stands in a double check.
    example "rnb1kb1r/pp3ppp/2p5/4q3/4n3/3Q4/PPPB1PPP/2KR1BNR w kq -" includes (Qd8+)
    // Lichess puzzle 03Ekd.
    example "8/8/5k2/5pnp/8/5NKP/6P1/8 w - -" matches (Nxg5)
    // But not here. From e6 the king cannot take on g5.
    example "8/8/4k3/5pnp/8/5NKP/6P1/8 w - -" matches nothing
}

/// The bishop takes the rook's pawn with check; the knight and then the queen follow.
plan GreekGift {
    their_king in rank(8), their_king in file(2) | file(7)
    gift in checks from bishops to them & pawns & (file(1) | file(8))
    let post = only(backward(backward(backward(their_king))))
    horse in backers(post) & knights
    any(us & queens & approach(queen, behind(gift.to), occupied - horse))
    play gift
    on their_king: TryToMate(move(horse, post))
    say taken "It is the Greek gift: it lures the king out, for the knight to come to {post} and the queen to join in"
    say weakness "Only the king guards {gift:target}"
    say hint "Think of the Greek gift"
    say lesson "When only the king guards its rook's pawn, look at the bishop sacrifice"
    // Greco's own example, from about 1620: Bxh7+ Kxh7 Ng5+.
    example "r1bq1rk1/ppppbppp/2n1p3/3nP3/3P3P/3B1N2/PPP2PP1/RNBQK2R w KQ -" matches (Bxh7+)
    // Lichess puzzle 020eU.
    example "r2q1rk1/pbppnppp/8/2b1p3/8/2PB3N/2PP1PPP/R1BQK2R w KQ -" need 3 matches (Bxh7+)
    // But not here. With the king on h8, the bishop takes without check.
    example "r2q1r1k/pbppnppp/8/2b1p3/8/2PB3N/2PP1PPP/R1BQK2R w KQ -" need 3 matches nothing
}
