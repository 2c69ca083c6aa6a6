group Material

/// A piece of theirs with at most two squares where it would be safe.
pattern Cramped(man: ManSq, exits: Squares) {
    man in them & pieces - tied
    let cheaper = attacks(us - worth(value(man)))
    let exits = attacks(man) - them - cheaper - (our_cover - attacks(them - man)) -
        (us & our_cover - worth(value(man)))
    count(exits) <= 2
    // Lichess puzzle 0BZvN.
    example "3r1rk1/ppp1b1pp/2n1b3/5p2/3P4/2PBB3/PP1N1PPP/R4RK1 b - -" matches (e3, f4)
    // But not here. Each of their pieces has at least three safe squares.
    example "3r1rk1/ppp1b1pp/2n1b3/5p2/3P4/2PB4/PP1NBPPP/R4RK1 b - -" matches nothing
}

/// An attack on a piece that has nowhere to go.
pattern Trap(m: Move, man: ManSq) {
    Cramped(man, exits)
    Attack(m, targets)
    man in targets
    none(exits - hits(m) - m.to - beyond(m.to, man))
    say "The {man} has no safe square"
    // Lichess puzzle 01G5k.
    example "8/b6p/P1K5/2p1k1p1/6P1/8/1P3P2/8 w - -" matches (Kb7, a7)
    // But not here. From b6 the bishop can run to a5 or d8.
    example "8/7p/PbK5/2p1k1p1/6P1/8/1P3P2/8 w - -" matches nothing
}

/// A piece with no safe square is won by any attack on it.
plan TrapPiece {
    budget > 20
    Trap(m, man)
    unlikelier is_taken if is_sacrifice(m)
    likelier the_queen if man in queens
    likelier by_a_lesser_man if value(m.from) < value(man)
    unlikelier takes_its_attacker if any(attacks(man, occupancy(m)) & m.from)
    expects at most booty(m.from, man) + m.gain
    play m
    otherwise: TryToWin(move(m.to, man))
    say minor "It leaves the {man} short of squares"
    say weakness "The {man} is short of squares"
    say hint "Trap a piece"
    say lesson "When a piece has no safe square, all you need is to attack it"
    // The Noah's Ark trap in the Ruy Lopez: the pawns shut the bishop in.
    example "r2qkbnr/3b1ppp/p2p4/1ppQ4/4P3/1B6/PPP2PPP/RNB1K2R b KQkq -" includes (c4)
    // Lichess puzzle 01G5k.
    example "8/b6p/P1K5/2p1k1p1/6P1/8/1P3P2/8 w - -" matches (Kb7)
    // But not here. From b6 the bishop can run to a5 or d8.
    example "8/7p/PbK5/2p1k1p1/6P1/8/1P3P2/8 w - -" matches nothing
}

/// Take away the last squares of a piece that has strayed, and collect it afterwards.
plan CutOff {
    budget > 45
    Cramped(man, exits)
    any(exits), man.rank <= 5
    helper in us
    m in moves from helper to approach(helper.role, exits) | between(man, exits) | exits
    none(exits - hits(m) - m.to - beyond(man, m.to)), not is_sacrifice(m)
    expects at most value(man)
    play m
    say minor "It takes squares away from the {man}"
    say weakness "The {man} is short of squares"
    say hint "Cut off a piece's retreat before you attack it"
    // Lichess puzzle 00Ksa.
    example "8/5p2/5pk1/8/4PPr1/8/5K2/7R w - -" matches (Ke3), (Kf3)
    // But not here. With the king on g7, the rook can still retreat to g6.
    example "8/5pk1/5p2/8/4PPr1/8/5K2/7R w - -" matches nothing
}
