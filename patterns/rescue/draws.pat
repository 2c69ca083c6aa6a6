group Rescue

/// Check for ever: best of all, go back to where the last check came from.
plan Perpetual cost 12 {
    seeking_draw
    check in checks
    cost +25 if is_sacrifice(check)
    cost -20 if check.to == previous.from and check.from == previous.to
    play check
    say "It starts a series of checks that the king cannot escape"
    say weakness "The king cannot hide from checks"
    say hint "Look for perpetual check"
    say lesson "When you are losing, look for a perpetual check"
    // A rook that will not be taken.
    example "7k/8/8/8/8/8/5q2/R6K w - -" seeking "draw" matches (Ra8+)
    // Not with the king on h8 moved to g7.
    example "8/6k1/8/8/8/8/5q2/R6K w - -" seeking "draw" excludes (Ra8+)
}

/// Only one of our men can move at all.
pattern LastMover(man: ManSq) {
    seeking_draw, none(destinations(our_king))
    count(us & pieces) <= 2, none(destinations(us & pawns))
    man in us & pieces
    // A rook that will not be taken.
    example "7k/8/8/8/8/8/5q2/R6K w - -" seeking "draw" matches (a1)
    // Not with the queen on f2 moved to e1.
    example "7k/8/8/8/8/8/8/R3q2K w - -" seeking "draw" matches nothing
}

/// Give away whatever can still move, and it is stalemate.
plan SeekStalemate cost 0 {
    LastMover(man)
    m in moves from man to their_cover
    gives_check(m) or m.gain > 0
    cost -20 if is_sacrifice(m)
    play m
    say "It offers the {man}, and without it {us} has no move left"
    say weakness "{us} has hardly a move left"
    say hint "Play for stalemate"
    say lesson "When your king cannot move, try to give away whatever can"
    // Stalemate by giving up the rook.
    example "7k/7p/8/8/8/8/5q2/6RK w - -" seeking "draw" matches (Rg8+)
    // Not with the queen on f2 moved to e3.
    example "7k/7p/8/8/8/4q3/8/6RK w - -" seeking "draw" matches nothing
}

/// Take their last pawn, and what is left cannot mate.
plan LeaveBare cost 10 {
    seeking_draw, count(them - kings) <= 2, none(them & (rooks | queens))
    take in captures
    play take
    say "It leaves {them} too little to mate with"
    say weakness "{them} has only just enough to win with"
    say hint "Take away what could still give mate"
    // The last pawn is taken.
    example "8/8/8/8/3k4/2n5/1p6/K7 w - -" seeking "draw" matches (Kxb2)
    // Not with the pawn on b2 moved to a2.
    example "8/8/8/8/3k4/2n5/p7/K7 w - -" seeking "draw" matches nothing
}
