group Themes

/// Their king, near home, has no pawn beside it or in front, and we chase it with checks.
theme exposedKing weight 18 {
    their_king.rank >= 6
    none((beside(their_king | backward(their_king)) | backward(their_king)) & them & pawns)
    turn in 1..final_turn - 1
    checks_on(turn)
    example "8/8/7k/R7/8/8/8/1R4K1 w - -" line "Rb6+ Kg7 Ra7+ Kg8 Rb8#" matches
    // But not here. A pawn stands in front of it.
    example "8/8/7k/R6p/8/8/8/1R4K1 w - -" line "Rb6+ Kg7 Ra7+ Kg8 Rb8#" matches nothing
}

/// We take on the square that only the uncastled king protects.
theme attackingF2F7 weight 18 {
    turn in 0..final_turn
    our_move(turn).victim != nobody and our_move(turn).to in (file(6) & rank(7))
    at 2 * turn { their_king in (file(5) & rank(8)) }
    example "4k3/5p2/8/8/2B5/8/8/6K1 w - -" line "Bxf7+" matches
    // But not here. The king has left e8.
    example "6k1/5p2/8/8/2B5/8/8/6K1 w - -" line "Bxf7+" matches nothing
}
