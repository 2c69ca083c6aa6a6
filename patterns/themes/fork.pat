group Themes

/// The pieces that the one on `forker` would gladly take: dearer ones, and loose ones that cannot hit back.
define prongs(forker: Square) = count {
    target in attacks(forker) & (them - pawns)
    value(target) > value(forker) or is_unprotected(target, them) and not forker in attacks(target)
}

/// One piece, safe where it lands, attacks two pieces at once. Only one of them can be saved.
theme fork weight 56 {
    turn in 0..final_turn - 1
    let m = our_move(turn)
    m.role != king
    at 2 * turn + 1 { prongs(m.to) >= 2, not is_exposed(m.to, us) }
    example "r3k3/8/8/3N4/8/8/P7/4K3 w - -" line "Nc7+ Kd7 Nxa8" matches
    // But not here. The bishop covers c7.
    example "r3k3/8/3b4/3N4/8/8/P7/4K3 w - -" line "Nc7+ Bxc7 a4" matches nothing
}

/// The king forks too, in an ending. Lichess has no name for it.
theme kingFork weight 56 {
    turn in 0..final_turn - 1
    let m = our_move(turn)
    m.role == king
    at 2 * turn + 1 { prongs(m.to) >= 2 }
    example "7k/8/2n1n3/8/2K5/8/P7/8 w - -" line "Kd5 Kg7 Kxc6" matches
    // But not here. A pawn protects both knights.
    example "7k/3p4/2n1n3/8/2K5/8/P7/8 w - -" line "Kd5 Kg7 a4" matches nothing
}
