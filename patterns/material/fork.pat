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
plan DoubleAttack cost 5 {
    Fork(m, first, second)
    let net = profit(m)
    let prize = booty(m.from, second)
    cost -17 if first in kings
    cost +48 if net < m.gain
    cost -13 if net < m.gain and none(guards(m.to) - tied)
    cost +16 if prize + m.gain < need
    cost +1 per min(prize, 6)
    cost +37 if second in pawns
    cost +14 if second in strained
    cost +0 if m.role == queen
    cost -10 if m.role == knight
    cost -23 if m.role == pawn
    play m
    otherwise: TryToWin(move(m.to, second))
    say "It forks the {first} and the {second}"
}

/// One move threatens mate and a man. Stopping the mate costs the man.
plan MateAndMan cost 21 {
    MateThreat(m, mate)
    Attack(m, targets)
    target in targets
    cost +1 if is_sacrifice(m)
    cost -3 if booty(m.from, target) + m.gain < need
    cost +14 if target in pawns
    play m
    otherwise: TryToWin(move(m.to, target))
    say "It threatens both {mate} and the {target}"
}
