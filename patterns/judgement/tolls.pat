/// What makes any plan more or less likely to work, whatever its idea.
group Judgement

/// The more is still to be won once a move is made, the less a quiet move or a capture can do about it.
toll Shortfall(m: Move) {
    seeking_gain, not gives_check(m)
    let short = need - profit(m)
    cost +1
    cost +73 if short <= 0
    cost +3 if short >= 2
    cost +4 if short >= 4
    cost +9 if short >= 6
    cost +16 if short >= 10
    cost -1 per min(need, 12) if m.gain == 0
    // Lichess puzzle 00B8m.
    example "3b4/3P4/pp2Pk2/5Q2/P6p/8/8/7K b - -" matches (Ke7), (Kg7), (Kxf5)
    // Not with this goal.
    example "3b4/3P4/pp2Pk2/5Q2/P6p/8/8/7K b - -" seeking "mate" matches nothing
}

/// A check keeps the initiative, so it matters less how much is owed.
toll Initiative(m: Move) {
    gives_check(m)
    let net = profit(m)
    cost -20
    cost +0 if net < 0
    cost +8 if net < -2
    cost +15 if net < -5
    cost -12 if net > 0
    cost +7 if m.gain > 0
    cost +3 if m.gain >= 3
    cost -7 if seeking_mate
    cost -1 if seeking_gain and need - net >= 3
    cost +7 if seeking_gain and need - net >= 6
    cost +19 if seeking_gain and need - net >= 12
    cost +0 if any(previous.to) and last.role == king
    cost +8 if m.from == previous.to
    cost +29 if m.to == previous.from and m.from == previous.to
    // Lichess puzzle 00C7m.
    example "8/5k2/1P4RK/6P1/1r6/8/8/8 b - -" matches (Rh4#)
    // Not with the pawn on g5 moved to h5.
    example "8/5k2/1P4RK/7P/1r6/8/8/8 b - -" matches nothing
}

/// Without check they have a free move: what we leave hanging counts against us.
toll Tempo(m: Move) {
    not gives_check(m)
    let net = profit(m)
    let left = most danger(man) { man in en_prise - m.from, guards(man) != m.to }
    cost +3 if net < 0
    cost +8 if net < -2
    cost +8 if net < -5
    cost -2 if net > 0
    cost +6 if m.gain > 0
    cost -12 if m.gain >= 3
    cost +7 if left > m.gain
    cost +9 if left > m.gain + 2
    cost +15 if left > m.gain + 5
    cost -2 if m.from in en_prise
    cost +45 if seeking_mate
    cost +8 if seeking_mate and m.gain > 0
    cost -3 if m.from == previous.to
    cost +10 if m.to in behind(rank(m.from.rank))
    cost +7 if m.gain == 0 and value(hung) >= 3
    cost -7 if any(hits(m) & them & queens)
    cost -5 if any(hits(m) & en_prise - m.from)
    cost -4 if any(hits(m) & tied - attacks(m.from))
    cost +10 if m.from in pinned
    cost +4 if any(around(our_king) & their_watch - us) and any(them & queens)
    // Lichess puzzle 00B8m.
    example "3b4/3P4/pp2Pk2/5Q2/P6p/8/8/7K b - -" matches (Ke7), (Kg7), (Kxf5)
    // Not with the king on f6 moved to e7.
    example "3b4/3Pk3/pp2P3/5Q2/P6p/8/8/7K b - -" excludes (Kxf5)
}

/// Some moves are rarely right whatever they do, and some often are.
toll Habit(m: Move) {
    m.promotion != nobody or m.to == last.to or m.role == king or m.role == queen or m.role == pawn
    cost +49 if m.promotion != nobody and m.promotion != queen
    cost -25 if m.promotion == knight and gives_check(m)
    cost -6 if m.to == last.to
    cost -2 if m.to == last.to and last.gain > 0
    cost -1 if m.role == king
    cost +9 if m.role == queen
    cost -5 if m.role == pawn
    // Lichess puzzle 00LSv.
    example "3r3k/1p4pp/2p3q1/8/3Q4/8/PP5P/R4RrK w - -" matches (Qxg1)
    // Not with the queen on d4 moved to c3.
    example "3r3k/1p4pp/2p3q1/8/8/2Q5/PP5P/R4RrK w - -" matches nothing
}
