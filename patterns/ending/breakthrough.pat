group Ending

/// A pawn of theirs that alone holds back an advanced pawn of ours.
pattern Sentry(sentry: ManSq, man: ManSq) {
    man in us & pawns & ahead(rank(3)) - passers
    let stoppers = them & pawns & ahead(man | beside(man))
    count(stoppers) <= 2
    sentry in stoppers
    // Lichess puzzle 00Nih.
    example "8/4K3/8/5k1p/7P/8/8/8 b - -" matches (h4, h5)
    // But not here. Our pawn has got past theirs, and nothing holds it back.
    example "8/4K3/8/5k2/6pP/8/8/8 b - -" matches nothing
}

/// Take the sentry, or make it take, and the pawn is through.
plan BreakThrough {
    budget > 20
    Sentry(sentry, man)
    m in moves to sentry | attacks(sentry)
    m.gain > 0 or m.role == pawn
    likelier rank_of_the_pawn per man.rank - 4
    unlikelier their_pieces per min(count(them & pieces), 3)
    likelier king_is_too_far if is_outside(forward(man))
    unlikelier by_the_pawn_itself if m.from == man
    unlikelier when_all_in if seeking_mate or need > 8
    play m
    on them & pawns: TryToWin(move(man, forward(man)))
    // Three pawns against three: b6 axb6 c6 bxc6 a6, or b6 cxb6 a6 bxa6 c6.
    example "7k/ppp5/8/PPP5/8/8/8/7K w - -" includes (b6)
    // Lichess puzzle 07A4W.
    example "8/8/4K3/4pp2/4Pk2/8/8/8 w - -" matches (exf5)
    // But not here. The pawns are too far back to make a sentry take.
    example "7k/ppp5/8/8/8/PPP5/8/7K w - -" matches nothing
}

/// A pawn is given up so that its neighbour gets past.
idea breakthrough weight 44 {
    let m = played(0)
    Sentry(sentry, man)
    m.role == pawn, man != m.from, m.to in attacks(sentry), count(pieces) <= 4,
    will_queen(man) or will_queen(m.to)
    m.gain == 0, played(1).from == sentry or takes_on(played(2), sentry) or
        played(1).role == pawn and played(1).gain > 0
    none(ahead(man) & pawns - sentry - m.from)
    shows attacks(sentry, m.to) at 1
    say "It is a breakthrough: if the {sentry} takes, the {man:file}-pawn gets past"
    say weakness "Little holds back the {man}"
    say hint "Look for a breakthrough"
    say lesson "A pawn that gets through is worth more than what you give for it"
    say name "pawn breakthroughs"
    example "7k/ppp5/8/PPP5/8/8/8/7K w - -" line "b6 axb6 c6 bxc6 a6 Kg7 a7 Kf6 a8=Q" matches
    example "7k/ppp5/8/PPP5/8/8/8/7K w - -" line "Kg2 Kg7 Kf3" matches nothing
}

/// A pawn move leaves us a passed pawn, which goes on to decide.
idea makingPasser weight 24 {
    let m = played(0)
    m.role == pawn, not m.from in passers, not is_accepted, ply == 0 or m.gain == 0, m.promotion == nobody,
    m.to.rank >= 5, not seeking_mate
    after m { none(ahead(m.to | beside(m.to)) & them & pawns) }, will_queen(m.to) or count(pieces) <= 2
    shows stands(m.to) at 1
    say "It makes a passed pawn on the {m:file}-file"
    say hint "Make a passed pawn"
    example "7k/8/1p6/P7/8/8/8/7K w - -" line "axb6" matches
    example "7k/1p6/8/P7/8/8/8/7K w - -" line "a6 bxa6" matches nothing
}
