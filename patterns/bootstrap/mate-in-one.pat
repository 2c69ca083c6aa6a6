group bootstrap

/// A move that ends the game.
pattern MateInOne(mate: Move) {
    mate in checks
    mates(mate)
    // Lichess puzzle 00T85.
    example "8/8/8/8/8/4K3/5Q2/1qk5 w - -" matches (Qd2#)
    // But not here. From f3 our king does not guard d2, so Qd2+ loses the queen.
    example "8/8/8/8/8/5K2/5Q2/1qk5 w - -" matches nothing
}

/// Nothing is better than mate.
plan Mate free {
    MateInOne(mate)
    cost -100
    play mate
    // Lichess puzzle 00T85.
    example "8/8/8/8/8/4K3/5Q2/1qk5 w - -" matches (Qd2#)
    // But not here. From f3 our king does not guard d2, so Qd2+ loses the queen.
    example "8/8/8/8/8/5K2/5Q2/1qk5 w - -" matches nothing
}
