/// The direct ways to win material: attacks, forks, pins, skewers and traps.
group Material

/// Their pieces that we attack and that have no guard to spare, so that one more attacker would win them.
define strained = gather man {
    man in them & our_cover - kings - loose - their_pawn_cover
    count(guards(man)) <= count(backers(man))
}

/// The pieces that are worth attacking at all.
define game = if need > 1 then them - pawns else them

/// What a piece of ours could hope to win by attacking it.
define prey(man: Square) = game & (worth(value(man) + 1) | loose | strained & worth(min(value(man), 3)) |
    kings)

/// About what it would bring to take `target` with one of our pieces.
define booty(man: Square, target: Square) = if target in loose then value(target)
    else max(value(target) - value(man), 1)

/// A move that attacks something new.
pattern Attack(m: Move, targets: Squares) {
    man in us
    let wanted = prey(man) - attacks(man)
    m in moves from man to approach(man.role, wanted - kings, occupied - man)
    let targets = hits(m) & prey(man) - m.to
    any(targets - kings)
    // Lichess puzzle 00Nih.
    example "8/4K3/8/5k1p/7P/8/8/8 b - -" matches (Kg4, h4)
    // But not here. A pawn guards the knight, so a rook gains nothing by attacking it.
    example "6k1/8/4p3/3n4/8/8/8/R5K1 w - -" need 3 matches nothing
}

/// An attack gains time, and wins if the piece has no good square or too much to do.
plan Harass {
    budget > 45
    Attack(m, targets)
    target in only(targets)
    not is_sacrifice(m)
    likelier booty per booty(m.from, target)
    unlikelier only_a_pawn if target in pawns
    unlikelier retreats per min(count(attacks(target) - them - our_cover), 4)
    expects at most booty(m.from, target) + m.gain
    play m
    otherwise: TryToWin(move(m.to, target))
    // Lichess puzzle 00Nih.
    example "8/4K3/8/5k1p/7P/8/8/8 b - -" matches (Kg4)
    // But not here. A pawn guards the knight, so it need not move when the rook attacks it.
    example "6k1/8/4p3/3n4/8/8/8/R5K1 w - -" need 3 matches nothing
}
