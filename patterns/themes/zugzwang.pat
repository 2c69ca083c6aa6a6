group Themes

/// We threaten nothing, but they must move, and every move gives something up.
///
/// A line shows one reply only, so this asks for the sure signs: a pawn ending in which they have no
/// pawn move to spare, and a reply that lets go of the square that we then take.
theme zugzwang weight 70 {
    turn in 1..final_turn
    let reply = their_move(turn)
    reply.victim == nobody
    at 2 * turn - 1 {
        none(pieces) and not in_check and our_move(turn).to in attacks(reply.from)
        none((attacks(us) & them) - attacks(them))
        none(destinations(pawns) - attacks(us)) and count(destinations(kings | pawns)) <= 8
    }
    example "8/8/4k3/1K1p4/3P4/8/8/8 w - -" line "Kc6 Ke7 Kxd5" matches
    // But not here. The h-pawn had moves to spare.
    example "8/7p/4k3/1K1p4/3P4/8/8/8 w - -" line "Kc6 Ke7 Kxd5" matches nothing
}

/// There is no mate until they move, and there is one after it. Lichess calls this zugzwang only where
/// passing would save the game.
theme waitingMove weight 71 {
    ends_in_mate and plies >= 3
    at plies - 2 { pass { not some { check in checks, mates(check) } } }
    example "kbK5/pp6/1P6/8/8/8/8/R7 w - -" line "Ra6 bxa6 b7#" matches
    // But not here. The mate was threatened.
    example "6k1/p4p1p/6pB/8/8/8/8/2Q3K1 w - -" line "Qc3 a5 Qg7#" matches nothing
}
