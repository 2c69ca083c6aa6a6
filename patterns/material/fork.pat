group Material

/// One man attacks two at once.
pattern Fork(m: Move, first: ManSq, second: ManSq) {
    Attack(m, targets)
    count(targets) >= 2
    first in targets & worth(value(targets))
    second in targets - first
    say "{m} attacks the {first} and the {second} at once"
    // Lichess puzzle 01o70.
    example "8/8/q7/P7/1K6/1N1k4/8/8 w - -" matches (Nc5+, d3, a6)
    // Not with the queen on a6 moved to a7.
    example "8/q7/8/P7/1K6/1N1k4/8/8 w - -" matches nothing
}

/// They can save only one.
plan DoubleAttack cost 8 {
    Fork(m, first, second)
    let net = profit(m)
    let prize = booty(m.from, second)
    cost -17 if first in kings
    cost +51 if net < m.gain
    cost -11 if net < m.gain and none(guards(m.to) - tied)
    cost +16 if prize + m.gain < need
    cost +1 per min(prize, 6)
    cost +41 if second in pawns
    cost +15 if second in strained
    cost +1 if m.role == queen
    cost -9 if m.role == knight
    cost -21 if m.role == pawn
    play m
    otherwise: TryToWin(move(m.to, second))
    say "It forks the {first} and the {second}"
    say weakness "The {first} and the {second} are both exposed"
    say hint "Look for a fork"
    say lesson "Look for a square from which one piece hits two targets"
    // Lichess puzzle 01o70.
    example "8/8/q7/P7/1K6/1N1k4/8/8 w - -" matches (Nc5+)
    // Not with the queen on a6 moved to a7.
    example "8/q7/8/P7/1K6/1N1k4/8/8 w - -" matches nothing
}

/// One move threatens mate and a man. Stopping the mate costs the man.
plan MateAndMan cost 29 {
    MateThreat(m, mate)
    Attack(m, targets)
    target in targets
    cost -1 if is_sacrifice(m)
    cost -2 if booty(m.from, target) + m.gain < need
    cost +12 if target in pawns
    play m
    otherwise: TryToWin(move(m.to, target))
    say "It threatens {mate} and attacks the {target} as well"
    say weakness "The king is short of defenders, and the {target} is exposed"
    say hint "Make two threats at once, one of them mate"
    say lesson "A threat of mate can be one half of a double attack"
    // Lichess puzzle 00Kbj.
    example "8/8/6p1/PR3p2/1P3k1P/8/r5P1/7K b - -" matches (Kg3)
    // Not with the rook on b5 moved to a4.
    example "8/8/6p1/P4p2/RP3k1P/8/r5P1/7K b - -" matches nothing
}

/// One move makes two different threats: with the man that moves, and by taking a guard away.
plan TakeAndThreaten cost 50 {
    take in captures
    Attack(take, targets)
    target in targets - kings
    cost +3 if is_sacrifice(take)
    cost -25 if profit(take) > 0
    cost -7 if profit(take) + booty(take.from, target) < need
    cost +13 if any(hung - take.to)
    cost +4 if target in queens
    play take
    otherwise: TryToWin(move(take.to, target))
    say "It takes with an attack on the {target}"
    // Lichess puzzle 03xjV.
    example "4N3/7k/4Kp2/7r/5P2/8/8/8 w - -" matches (Nxf6+)
    // Not with the pawn on f6 moved to e5.
    example "4N3/7k/4K3/4p2r/5P2/8/8/8 w - -" matches nothing
}
