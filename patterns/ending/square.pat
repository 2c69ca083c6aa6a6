group Ending

/// Whether their king, moving first, is too far to catch a pawn on this square.
define is_outside(square: Square) = distance(their_king, goal_of(square)) > min(8 - square.rank, 5) + 1

/// A pawn that, once pushed, their king cannot catch: the rule of the square.
pattern Runner(push: Move) {
    Passer(man)
    push in moves from man to empty - rank(8)
    none(ahead(push.to) & occupied), is_outside(push.to)
    // After a5 the pawn's square is a5-d5-d8-a8, and the king cannot step into it.
    example "8/8/8/5k2/P7/8/8/K7 w - -" matches (a5)
    // But not here. One file nearer, the king steps into the square on d6.
    example "8/8/8/4k3/P7/8/8/K7 w - -" matches nothing
}

/// With no piece to stop it, the pawn queens. What matters is whether theirs is faster.
plan Run {
    count(them & pieces) <= 1
    Runner(push)
    unlikelier they_have_a_piece if any(them & pieces)
    play push
    otherwise: TryToWin(move(push.to, forward(push.to)))
    // The king is a step short: a5 Ke6 a6 Kd7 a7 Kc7 a8=Q.
    example "8/8/8/5k2/P7/8/8/K7 w - -" matches (a5)
    // But not here. One file nearer, the king is in time: a5 Kd6 a6 Kc7 a7 Kb7.
    example "8/8/8/4k3/P7/8/8/K7 w - -" matches nothing
}

/// Trade the last pieces when the pawn ending is won.
plan Simplify {
    last_piece in only(them & pieces)
    take in captures to last_piece
    any(us & pawns)
    likelier a_pawn_then_runs if some { Passer(man), is_outside(forward(man)) }
    unlikelier is_taken if is_sacrifice(take)
    play take
    // Lichess puzzle 006OI.
    example "6R1/p7/5k2/P7/6KP/8/8/5r2 b - -" previous "Rg1+" last "Kf4" matches (Rxg8)
    // But not here. On h7 their rook is out of our rook's reach.
    example "8/p6R/5k2/P7/6KP/8/8/5r2 b - -" previous "Rg1+" last "Kf4" matches nothing
}

/// Offer the trade of the last pieces, with a check or an attack that they can hardly sidestep.
plan OfferTrade {
    last_piece in only(them & pieces)
    man in us & men(last_piece.role)
    offer in moves from man to approach(man.role, last_piece, occupied - man)
    any(backers(offer.to) - man)
    likelier with_check if gives_check(offer)
    likelier leaves_a_passer if any(passers) or offer.to in attacks(us & pawns)
    unlikelier they_have_a_passer if any(invaders)
    play offer
    // Lichess puzzle 00axT.
    example "3R4/8/8/5p2/8/3p3P/1k3rP1/3K4 w - -" previous "Rxd3" last "Rxg2" includes (Rd2+) excludes (Rd8)
}

/// The king is too far away to catch the pawn.
idea ruleOfTheSquare weight 30 {
    let m = played(0)
    Runner(m)
    none(them & pieces), will_queen(m.to)
    shows stands(m.to | their_king) at 1
    say "It sets the {m:file}-pawn running, and the king is too far away to catch it"
    say weakness "The king is far from the passed pawn"
    say hint "Use the rule of the square"
    say lesson "A king outside the square of a pawn cannot catch it"
    say name "runs of a passed pawn"
    example "8/8/P7/4k3/8/8/8/K7 w - -" line "a7 Kd6 a8=Q" matches
    example "8/8/2k5/P7/8/8/8/K7 w - -" line "a6 Kb6 a7" matches nothing
}

/// The last pieces come off, and our king and pawns do the rest.
idea pawnEnding weight 38 {
    plies >= 3, any(pieces), not seeking_mate, is_accepted, played(1).gain >= 3, any(us & pawns)
    played(0).promotion == nobody, ply == 0 or not will_queen(only(passers & rank(6..7)))
    at 2 { none(pieces) } or takes_on(played(2), played(0).to) and at 3 { none(pieces) }
    let offer = if played(0).gain == 0 then played(0) else played(-9)
    shows stands(pieces)
    say "It offers the {offer:role}, and to take it leads to a pawn ending"
    say "It trades into a pawn ending"
    say weakness "{them} could not hold the pawn ending"
    say hint "Work out what is left once the pieces are off"
    say lesson "Before the last pieces come off, count out the pawn ending"
    say name "trades into a won pawn ending"
    // The king then gets to e5 first.
    example "8/6pp/k4p2/4n3/P3PB2/2K3P1/8/8 w - -" line "Bxe5 fxe5 Kc4" matches
    // But not here. The knight stays on the board.
    example "8/6pp/k4p2/4n3/P3PB2/2K3P1/8/8 w - -" line "Kd4 Nf3+ Kd5" matches nothing
}
