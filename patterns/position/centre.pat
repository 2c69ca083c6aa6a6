// The middle of the board, and space.
group Positional

/// A pawn takes a share of the centre.
idea centralPawn weight 42 {
    let m = played(0)
    m.role == pawn, m.gain == 0, m.to in file(4..5) & rank(4..6) or m.to in wide_centre and any(hits(m) & centre)
    not is_accepted or takes_on(played(2), m.to), none(hits(m) & them & pawns)
    let held = hits(m) - us
    shows attacks(m.to, hits(m)) at 1
    say purpose "It strengthens {us}'s hold on the centre, and controls {held}"
    say purpose "It strengthens {us}'s hold on the centre"
    say hint "Think about the centre"
}

/// A piece comes to bear on a central square that both sides want.
idea centralControl weight 27 {
    let m = played(0)
    m.role != pawn, m.role != king, is_settling
    let squares = hits(m) & centre & (their_cover | them) - attacks(m.from)
    any(squares), count(hits(m) & centre) > count(attacks(m.from) & centre)
    shows attacks(m.to, squares) at 1
    say purpose "It fights for {squares}, in the centre"
    say hint "Think about the centre"
}

/// A piece goes to the middle, where it reaches most.
idea centralisation weight 33 {
    let m = played(0)
    m.role != pawn, m.role != king, is_settling
    m.to in centre and not m.from in centre or m.role == knight and m.to in wide_centre and not m.from in wide_centre
    new_scope(m) >= scope(m.from) - 1
    shows stands(m.to) at 1
    say purpose "It centralises the {m:role}"
    say hint "Bring a piece to the centre"
}

/// A pawn on the wing goes forward.
idea space weight 18 {
    let m = played(0)
    m.role == pawn, m.to.rank >= 4, is_settling, any(hits(m) - us)
    let held = hits(m) - us
    shows attacks(m.to, held) at 1
    say purpose "It gains space, and controls {held}"
    say hint "Gain space"
}

/// A pawn takes a square from one of their pieces.
idea restriction weight 26 {
    let m = played(0)
    m.role == pawn, is_settling
    man in them & minors
    square in hits(m) & attacks(man) - occupied - attacks(us & pawns)
    shows attacks(man, square)
    shows attacks(m.to, square) at 1
    say purpose "It keeps the {man} out of {square:square}"
    say hint "See where the other side's pieces want to go"
}

/// Their pawn comes through the middle with a threat.
idea lostCentre weight 28 {
    let push = played(1)
    push.role == pawn, push.to in file(4..5) & rank(3..5), push.gain == 0, not takes_on(played(2), push.to)
    at 2 { any(attacks(push.to) & us & pieces) }
    shows stands(push.to) at 2
    say concession "It lets {them} push on in the centre with {push}, and gain time"
    say fault "Giving up the centre"
}

/// One side's pawns stand further forward, or its pieces have far more squares.
idea moreRoom weight 20 {
    count(attacks(us & pieces) - us - their_pawn_cover) >= count(attacks(them & pieces) - them - attacks(us & pawns)) + 6
    any(us & pieces & ahead(rank(2)))
    shows stands(us & pieces & ahead(rank(2)))
    say standing "{us}'s pieces are the more active"
}
