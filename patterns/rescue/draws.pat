group Rescue

/// Check for ever: best of all, go back to where the last check came from.
plan Perpetual {
    seeking_draw
    check in checks
    unlikelier is_taken if is_sacrifice(check)
    likelier goes_back if check.to == previous.from and check.from == previous.to
    play check
    say "It starts a series of checks that the king cannot escape"
    say weakness "The king cannot hide from checks"
    say hint "Look for perpetual check"
    say lesson "When you are losing, look for a perpetual check"
    // Hamppe - Meitner, Vienna 1872, the Immortal Draw: Ba6+ Kc6 Bb7+ Kb5, and so on for ever.
    example "r2k3r/1bp2ppp/1p6/pK1pp3/8/P7/1PPP2PP/R1BQ2NR b - -" seeking "draw" includes (Ba6+)
    // But not here. The king is behind its pawns, and the rook has no check.
    example "6k1/5ppp/8/8/8/8/q7/5R1K w - -" seeking "draw" matches nothing
}

/// Only one of our pieces can move at all.
pattern LastMover(man: ManSq) {
    seeking_draw, none(destinations(our_king))
    count(us & pieces) <= 2, none(destinations(us & pawns))
    man in us & pieces
    // The queen takes all our king's squares, so only the rook can move.
    example "7k/8/8/8/8/8/5q2/R6K w - -" seeking "draw" matches (a1)
    // But not here. From e3 the queen leaves our king g2 and h2.
    example "7k/8/8/8/8/4q3/8/R6K w - -" seeking "draw" matches nothing
}

/// Give away whatever can still move, and it is stalemate.
plan SeekStalemate {
    LastMover(man)
    m in moves from man to their_cover
    gives_check(m) or m.gain > 0
    likelier is_an_offer if is_sacrifice(m)
    play m
    say "It offers the {man}, and without it {us} has no move left"
    say weakness "{us} has hardly a move left"
    say hint "Play for stalemate"
    say lesson "When your king cannot move, try to give away whatever can"
    // Evans - Reshevsky, New York 1963: whatever takes the rook gives stalemate.
    example "6k1/5Rp1/8/1p2p2p/1P2Pn1P/5Pq1/4r3/7K w - -" seeking "draw" includes (Rxg7+)
    // Stalemate by giving up the rook.
    example "7k/7p/8/8/8/8/5q2/6RK w - -" seeking "draw" matches (Rg8+)
    // But not here. From e3 the queen leaves our king squares to move to.
    example "7k/7p/8/8/8/4q3/8/6RK w - -" seeking "draw" matches nothing
}

/// Take their last pawn, and what is left cannot mate.
plan LeaveBare {
    seeking_draw, count(them - kings) <= 2, none(them & (rooks | queens)) or count(them - kings) == 1
    take in captures
    play take
    say "It leaves {them} too little to mate with"
    say weakness "{them} has only just enough to win with"
    say hint "Take away what could still give mate"
    // The last pawn is taken.
    example "8/8/8/8/3k4/2n5/1p6/K7 w - -" seeking "draw" matches (Kxb2)
    // But not here. The knight guards the pawn on a2.
    example "8/8/8/8/3k4/2n5/p7/K7 w - -" seeking "draw" matches nothing
}
