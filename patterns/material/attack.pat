/// The direct ways to win material: attacks, forks, pins, skewers and traps.
group Material

/// Their men that we attack and that have no guard to spare, so that one more attacker would win them.
define strained = gather man {
    man in them & our_cover - kings - loose - their_pawn_cover
    count(guards(man)) <= count(backers(man))
}

/// The men that are worth attacking at all.
define game = if need > 1 then them - pawns else them

/// What a man of ours could hope to win by attacking it.
define prey(man: Square) = game & (worth(value(man) + 1) | loose | strained & worth(min(value(man), 3)) |
    kings)

/// About what it would bring to take `target` with `man`.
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
    // Not with the king on f5 moved to g5.
    example "8/4K3/8/6kp/7P/8/8/8 b - -" matches nothing
}

/// An attack gains time, and wins if the man has no good square or too much to do.
plan Harass cost 35 {
    budget > 20
    Attack(m, targets)
    target in only(targets)
    not is_sacrifice(m)
    cost -1 per booty(m.from, target)
    cost +20 if booty(m.from, target) + m.gain < need
    cost -2 if any(hung - m.to)
    cost +25 if target in pawns
    cost +4 if target in strained
    cost -2 if any(hits(m) & ring)
    cost +4 per min(count(attacks(target) - them - our_cover), 4)
    play m
    otherwise: TryToWin(move(m.to, target))
    say minor "It attacks the {target}"
    say weakness "The {target} is awkwardly placed"
    say hint "Attack a piece that has no good answer"
    // Lichess puzzle 00Nih.
    example "8/4K3/8/5k1p/7P/8/8/8 b - -" matches (Kg4)
    // Not with the king on f5 moved to g5.
    example "8/4K3/8/6kp/7P/8/8/8 b - -" matches nothing
}
