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
plan DoubleAttack cost 6 {
    Fork(m, first, second)
    let net = profit(m)
    let prize = booty(m.from, second)
    cost -9 if first in kings
    cost +42 if net < m.gain
    cost -8 if net < m.gain and none(guards(m.to) - tied)
    cost +28 if prize + m.gain < need
    cost +0 per min(prize, 6)
    cost +34 if second in pawns
    cost +12 if second in strained
    cost +0 if m.role == queen
    cost -11 if m.role == knight
    cost -20 if m.role == pawn
    play m
    otherwise: TryToWin(move(m.to, second))
    say "It forks the {first} and the {second}"
    say weakness "The {first} and the {second} are both exposed"
    say hint "Look for a fork"
    say lesson "Look for a square from which one piece hits two targets"
}

/// One move threatens mate and a man. Stopping the mate costs the man.
plan MateAndMan cost 20 {
    MateThreat(m, mate)
    Attack(m, targets)
    target in targets
    cost +3 if is_sacrifice(m)
    cost -2 if booty(m.from, target) + m.gain < need
    cost +17 if target in pawns
    play m
    otherwise: TryToWin(move(m.to, target))
    say "It threatens {mate} and attacks the {target} as well"
    say weakness "The king is short of defenders, and the {target} is exposed"
    say hint "Make two threats at once, one of them mate"
    say lesson "A threat of mate can be one half of a double attack"
}
