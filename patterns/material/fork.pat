group Material

/// One man attacks two at once.
pattern Fork(m: Move, first: ManSq, second: ManSq) {
    Attack(m, targets)
    count(targets) >= 2
    first in targets & worth(value(targets))
    second in targets - first
    say "{m} attacks the {first} and the {second} at once"
}

/// They can save only one.
plan DoubleAttack cost 15 {
    Fork(m, first, second)
    let net = profit(m)
    let prize = booty(m.from, second)
    play m
    otherwise: TryToWin(move(m.to, second))
    cost -10 if first in kings
    cost +20 if net < m.gain
    cost -15 if net < m.gain and none(guards(m.to) - tied)
    cost +15 if prize + m.gain < need
    cost -2 per min(prize, 6)
    cost +0 if second in pawns
    cost +0 if second in strained
    cost +0 if m.role == queen
    cost +0 if m.role == knight
    cost +0 if m.role == pawn
    say "It forks the {first} and the {second}"
}

/// One move threatens mate and a man. Stopping the mate costs the man.
plan MateAndMan cost 15 {
    MateThreat(m, mate)
    Attack(m, targets)
    target in targets
    play m
    otherwise: TryToWin(move(m.to, target))
    cost +20 if is_sacrifice(m)
    cost +15 if booty(m.from, target) + m.gain < need
    cost +0 if target in pawns
    say "It threatens both {mate} and the {target}"
}
