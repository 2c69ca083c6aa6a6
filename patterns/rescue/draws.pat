group Rescue

/// Check for ever: best of all, go back to where the last check came from.
plan Perpetual cost 12 {
    seeking_draw
    check in checks
    cost +25 if is_sacrifice(check)
    cost -20 if check.to == previous.from and check.from == previous.to
    play check
    say "The king cannot get away from the checks"
}

/// Only one of our men can move at all.
pattern LastMover(man: ManSq) {
    seeking_draw, none(destinations(our_king))
    count(us & pieces) <= 2, none(destinations(us & pawns))
    man in us & pieces
}

/// Give away whatever can still move, and it is stalemate.
plan SeekStalemate cost 0 {
    LastMover(man)
    m in moves from man to their_cover
    gives_check(m) or m.gain > 0
    cost -20 if is_sacrifice(m)
    play m
    say "Once the {man} is gone, we have no move left"
}

/// Take their last pawn, and what is left cannot mate.
plan LeaveBare cost 10 {
    seeking_draw, count(them - kings) <= 2, none(them & (rooks | queens))
    take in captures
    play take
    say "It leaves too little to mate with"
}
