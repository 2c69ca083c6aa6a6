// Where a lead in material wins nothing. Here `us` is the side that is behind, and it is to move.
// A side that is not behind claims no gain that ends like this, and any other is told of it.
group bootstrap

/// Whether they have neither a rook nor a queen.
define they_are_light = none(them & (rooks | queens))

/// We cannot lose, because what they have is not enough. This one: a bishop or a knight alone cannot mate.
pattern Unbeatable(man: ManSq) {
    they_are_light, none(them & pawns)
    man in only(them & pieces)
    say "But a lone {man:role} cannot mate, so it is only a draw"
    // A knight and no pawn.
    example "8/8/4k3/7p/8/3NK3/8/8 b - -" matches (d3)
    // But not here. The pawn can become a queen.
    example "8/8/4k3/7p/8/3NK3/P7/8 b - -" matches nothing
}

/// Two knights cannot force mate on a bare king: it is stalemated first.
extend pattern Unbeatable(man: ManSq) {
    they_are_light, none(them & (pawns | bishops)), count(them & knights) == 2, none(us & pawns)
    man in them & knights
    say "But two knights cannot force mate, so it is only a draw"
    // Against a bare king.
    example "8/8/4k3/8/8/2NNK3/8/8 b - -" matches (c3), (d3)
    // But not here. As Troitsky showed, a pawn of our own may take the stalemate away.
    example "8/8/4k3/7p/8/2NNK3/8/8 b - -" matches nothing
}

/// Bishops of one colour are no better than one.
extend pattern Unbeatable(man: ManSq) {
    they_are_light, none(them & (pawns | knights)), count(them & bishops) >= 2
    man in them & bishops
    none(them & bishops - colour(man))
    say "But bishops of one colour cannot mate, so it is only a draw"
    // Both are on dark squares.
    example "8/8/3k4/8/8/7K/7P/4b1b1 w - -" matches (e1), (g1)
    // But not here. Between them they cover both colours.
    example "8/8/3k4/8/8/7K/7P/3b2b1 w - -" matches nothing
}

/// A rook's pawn does not queen once our king has the corner, unless their bishop can drive it out.
extend pattern Unbeatable(man: ManSq) {
    they_are_light, none(them & knights)
    man in them & pawns & (file(1) | file(8))
    none(them & pawns - file(man.file)), none(us & pawns & behind(beside(them & pawns)))
    let corner = only(file(man.file) & rank(1))
    distance(our_king, corner) <= 1, any(them & bishops), none(them & bishops & colour(corner))
    say "But it is the wrong bishop for the rook's pawn, so it is only a draw"
    // The bishop is on light squares, and h8 is dark.
    example "8/6k1/8/7P/8/8/B7/5K2 b - -" matches (h5)
    // But not here. A dark bishop drives the king from h8.
    example "8/6k1/8/7P/8/B7/8/5K2 b - -" matches nothing
}

/// With no piece at all, a king in front of the last pawn holds it.
extend pattern Unbeatable(man: ManSq) {
    they_are_light, none(pieces), none(us & pawns)
    man in only(them & pawns)
    if man.file == 1 or man.file == 8 then our_king in behind(man) | rank(1) & beside(behind(man))
        else our_king.rank > 1 and
        (our_king == backward(man) or our_king == backward(backward(man)) and their_king.rank >= man.rank)
    say "But the king holds back the last pawn, so it is only a draw"
    // The king blocks the pawn, and will retreat straight back.
    example "8/8/4k3/4P3/4K3/8/8/8 b - -" matches (e5)
    // But not here. Their king is ahead of its pawn, on a key square.
    example "8/4k3/8/3K4/8/4P3/8/8 b - -" matches nothing
}

/// Only one piece of ours can move, and it can check for ever, since taking it is stalemate.
extend pattern Unbeatable(man: ManSq) {
    man in only(us & pieces) & (rooks | queens)
    none(around(our_king) - us - their_cover), not in_check, none(destinations(us & pawns))
    some { check in checks from man to around(their_king) }
    say "But {us} has no move except with the {man:role}, and can offer it for stalemate"
    // The desperado rook: Ra3+, and wherever the king goes the rook follows.
    example "8/8/8/8/8/2k2pq1/R7/7K w - -" matches (a2)
    // But not here. With the queen on g4 our king has h2, so the rook can be taken.
    example "8/8/8/8/6q1/2k2p2/R7/7K w - -" matches nothing
}
