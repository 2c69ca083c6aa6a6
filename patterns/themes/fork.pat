group Themes

/// The men that the one on `forker` would gladly take: dearer ones, and loose ones that cannot hit back.
define prongs(forker: Square) = count {
    target in attacks(forker) & (them - pawns)
    value(target) > value(forker) or is_unprotected(target, them) and not forker in attacks(target)
}

/// One man, safe where it lands, attacks two pieces at once. Only one of them can be saved.
theme fork weight 62 {
    turn in 0..final_turn - 1
    let m = our_move(turn)
    m.role != king
    at 2 * turn + 1 { prongs(m.to) >= 2, not is_exposed(m.to, us) }
}

/// The king forks too, in an ending. Lichess has no name for it.
theme kingFork weight 62 {
    turn in 0..final_turn - 1
    let m = our_move(turn)
    m.role == king
    at 2 * turn + 1 { prongs(m.to) >= 2 }
}
