group Ending

/// Whether their king, moving first, is too far to catch a pawn on this square.
define is_outside(square: Square) = distance(their_king, goal_of(square)) > min(8 - square.rank, 5) + 1

/// A pawn that, once pushed, their king cannot catch: the rule of the square.
pattern Runner(push: Move) {
    Passer(man)
    push in moves from man to empty - rank(8)
    none(ahead(push.to) & occupied), is_outside(push.to)
    // Lichess puzzle 01z8k.
    example "8/8/1K6/P7/6kp/8/8/8 b - -" matches (h3)
    // Not with the pawn on h4 moved to g5.
    example "8/8/1K6/P5p1/6k1/8/8/8 b - -" matches nothing
}

/// With no piece to stop it, the pawn queens. What matters is whether theirs is faster.
plan Run cost -15 {
    count(them & pieces) <= 1
    Runner(push)
    let rival = most 9 - man.rank { man in them & pawns - ahead(us & pawns | beside(us & pawns)) }
    cost +35 if any(them & pieces)
    cost +12 if rival > push.to.rank
    cost -4 if seeking_mate
    play push
    otherwise: TryToWin(move(push.to, forward(push.to)))
    say "It sets the pawn running, and the king is too far away to catch it"
    say weakness "The king is far from the passed pawn"
    say hint "Use the rule of the square"
    say lesson "A king outside the square of a pawn cannot catch it"
    // Lichess puzzle 01z8k.
    example "8/8/1K6/P7/6kp/8/8/8 b - -" matches (h3)
    // Not with the pawn on h4 moved to g5.
    example "8/8/1K6/P5p1/6k1/8/8/8 b - -" matches nothing
}

/// Trade the last pieces when the pawn ending is won.
plan Simplify cost -17 {
    last_piece in only(them & pieces)
    take in captures to last_piece
    any(us & pawns)
    cost -5 if some { Passer(man), is_outside(forward(man)) }
    cost +2 if count(us & pawns) > count(them & pawns)
    cost +9 if is_sacrifice(take)
    play take
    say minor "It takes {them}'s last piece"
    say hint "Work out what is left once the pieces are off"
    // Lichess puzzle 006OI.
    example "6R1/p7/5k2/P7/6KP/8/8/5r2 b - -" previous "Rg1+" last "Kf4" matches (Rxg8)
    // Not with the rook on g8 moved to h7.
    example "8/p6R/5k2/P7/6KP/8/8/5r2 b - -" previous "Rg1+" last "Kf4" matches nothing
}

/// Offer the trade of the last pieces, with a check or an attack that they can hardly sidestep.
plan OfferTrade cost 39 {
    last_piece in only(them & pieces)
    man in us & men(last_piece.role)
    offer in moves from man to approach(man.role, last_piece, occupied - man)
    any(backers(offer.to) - man)
    cost -10 if gives_check(offer)
    cost -14 if any(passers) or offer.to in attacks(us & pawns)
    cost +1 if count(us & pawns) > count(them & pawns)
    cost +1 if any(invaders)
    play offer
    say "It forces the trade of the {last_piece}, and the pawn ending is won"
    // Lichess puzzle 00axT.
    example "3R4/8/8/5p2/8/3p3P/1k3rP1/3K4 w - -" previous "Rxd3" last "Rxg2" includes (Rd2+) excludes (Rd8)
}
