group Material

/// A piece of theirs with at most two squares where it would be safe.
pattern Cramped(man: ManSq, exits: Squares) {
    man in them & pieces - tied
    let cheaper = attacks(us - worth(value(man)))
    let exits = attacks(man) - them - cheaper - (our_cover - attacks(them - man))  - (us & our_cover - worth(value(man)))
    count(exits) <= 2
}

/// An attack on a piece that has nowhere to go.
pattern Trap(m: Move, man: ManSq) {
    Cramped(man, exits)
    Attack(m, targets)
    man in targets
    none(exits - hits(m) - m.to - beyond(m.to, man))
    say "The {man} has no safe square"
}

plan TrapPiece cost 49 {
    budget > 20
    Trap(m, man)
    cost +30 if is_sacrifice(m)
    cost +11 if booty(m.from, man) + m.gain < need
    cost -21 if man in queens
    cost +1 if man.rank <= 4
    cost -5 if man in loose
    cost -35 if value(m.from) < value(man)
    cost +9 if any(attacks(man, occupancy(m)) & m.from)
    play m
    otherwise: TryToWin(move(m.to, man))
    say "It traps the {man}"
    say weakness "The {man} is short of squares"
    say hint "Trap a piece"
    say lesson "When a piece has no safe square, all you need is to attack it"
}

/// Take away the last squares of a piece that has strayed, and collect it afterwards.
plan CutOff cost 56 {
    budget > 45
    Cramped(man, exits)
    any(exits), man.rank <= 5
    helper in us
    m in moves from helper to approach(helper.role, exits) | between(man, exits) | exits
    none(exits - hits(m) - m.to - beyond(man, m.to)), not is_sacrifice(m)
    cost +3 if man in queens
    cost +6 if man in hung
    play m
    say minor "It takes squares away from the {man}"
    say weakness "The {man} is short of squares"
    say hint "Cut off a piece's retreat before you attack it"
}
