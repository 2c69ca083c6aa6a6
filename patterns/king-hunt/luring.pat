group KingHunt

/// If the king takes on this square, another of our men checks it there.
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
    // Not with the king on f6 moved to e6.
    example "8/8/4k3/5pnp/8/5NKP/6P1/8 w - -" matches nothing
}

/// Give up a man to drag the king into the line of fire.
plan LureKing cost 12 {
    KingLure(lure, next)
    cost +2 if next.to in their_watch
    cost +24 if next.to in around(lure.to) and none(backers(next.to) - next.from - lure.from)
    cost +10 if next.role == queen
    cost +15 if next.gain > 0
    cost +23 if lure.to in their_watch
    cost +14 if not gives_check(lure)
    cost +18 per min(count(around(lure.to) - them - our_cover), 4)
    play lure
    on their_king: TryToMate(next)
    say taken "It drags the king to {lure:square}, where {next} comes with check"
    say weakness "The king can be drawn out of its shelter"
    say hint "Sacrifice to drag the king into the line of fire"
    say lesson "Before you reject a sacrifice, see where it leaves the king"
    // Lichess puzzle 03Ekd.
    example "8/8/5k2/5pnp/8/5NKP/6P1/8 w - -" matches (Nxg5)
    // Not with the king on f6 moved to e6.
    example "8/8/4k3/5pnp/8/5NKP/6P1/8 w - -" matches nothing
}

/// The bishop takes the rook's pawn with check; the knight and then the queen follow.
plan GreekGift cost 31 {
    their_king in rank(8), their_king in file(2) | file(7)
    gift in checks from bishops to them & pawns & (file(1) | file(8))
    let post = only(backward(backward(backward(their_king))))
    horse in backers(post) & knights
    any(us & queens & approach(queen, behind(gift.to), occupied - horse))
    cost +0 if post in their_watch and count(backers(post)) < 2
    play gift
    on their_king: TryToMate(move(horse, post))
    say taken "It is the Greek gift: the knight will check on {post}, with the queen to follow"
    say weakness "Only the king guards {gift:target}"
    say hint "Think of the Greek gift"
    say lesson "When only the king guards its rook's pawn, look at the bishop sacrifice"
    // Lichess puzzle 020eU.
    example "r2q1rk1/pbppnppp/8/2b1p3/8/2PB3N/2PP1PPP/R1BQK2R w KQ -" need 3 matches (Bxh7+)
    // Not with the king on g8 moved to h8.
    example "r2q1r1k/pbppnppp/8/2b1p3/8/2PB3N/2PP1PPP/R1BQK2R w KQ -" need 3 matches nothing
}
