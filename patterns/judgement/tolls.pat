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
}

/// Without check they have a free move: what we leave hanging counts against us.
toll Tempo(m: Move) {
    not gives_check(m)
    let net = profit(m)
    let left = most danger(man) { man in en_prise - m.from, guards(man) != m.to }
    cost +3 if net < 0
    cost +8 if net < -2
    cost +7 if net < -5
    cost -2 if net > 0
    cost +5 if m.gain > 0
    cost -12 if m.gain >= 3
    cost +7 if left > m.gain
    cost +9 if left > m.gain + 2
    cost +15 if left > m.gain + 5
    cost -2 if m.from in en_prise
    cost +46 if seeking_mate
    cost +8 if seeking_mate and m.gain > 0
    cost -3 if m.from == previous.to
    cost +10 if m.to in behind(rank(m.from.rank))
    cost +7 if m.gain == 0 and value(hung) >= 3
    cost -7 if any(hits(m) & them & queens)
    cost -5 if any(hits(m) & en_prise - m.from)
    cost -4 if any(hits(m) & tied - attacks(m.from))
    cost +10 if m.from in pinned
    cost +4 if any(around(our_king) & their_watch - us) and any(them & queens)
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
}
