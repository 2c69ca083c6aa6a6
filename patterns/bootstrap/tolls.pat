// What makes any plan more or less likely to work, whatever its idea.
group bootstrap

/// The more is still to be won once a move is made, the less a quiet move or a capture can do about it.
toll Shortfall(m: Move) {
    seeking_gain, not gives_check(m)
    let short = need - profit(m)
    cost +6
    cost +72 if short <= 0
    cost +7 if short >= 2
    cost +5 if short >= 4
    cost +10 if short >= 6
    cost +23 if short >= 10
    cost -1 per min(need, 12) if m.gain == 0
}

/// A check keeps the initiative, so it matters less how much is owed.
toll Initiative(m: Move) {
    gives_check(m)
    let net = profit(m)
    cost -11
    cost -2 if net < 0
    cost +5 if net < -2
    cost +14 if net < -5
    cost +0 if net > 0
    cost +2 if m.gain > 0
    cost +5 if m.gain >= 3
    cost -2 if seeking_mate
    cost +4 if seeking_gain and need - net >= 3
    cost +10 if seeking_gain and need - net >= 6
    cost +24 if seeking_gain and need - net >= 12
    cost +5 if any(previous.to) and last.role == king
    cost +8 if m.from == previous.to
    cost +32 if m.to == previous.from and m.from == previous.to
}

/// Without check they have a free move: what we leave hanging counts against us.
toll Tempo(m: Move) {
    not gives_check(m)
    let net = profit(m)
    let left = most danger(man) { man in en_prise - m.from, guards(man) != m.to }
    cost +0 if net < 0
    cost +6 if net < -2
    cost +4 if net < -5
    cost +6 if net > 0
    cost +0 if m.gain > 0
    cost -12 if m.gain >= 3
    cost +5 if left > m.gain
    cost +8 if left > m.gain + 2
    cost +15 if left > m.gain + 5
    cost -2 if m.from in en_prise
    cost +52 if seeking_mate
    cost +9 if seeking_mate and m.gain > 0
    cost +1 if m.from == previous.to
    cost +8 if m.to in behind(rank(m.from.rank))
    cost +10 if m.gain == 0 and value(hung) >= 3
}

/// Some moves are rarely right whatever they do, and some often are.
toll Habit(m: Move) {
    m.promotion != nobody or m.to == last.to or m.role == king or m.role == queen or m.role == pawn
    cost +46 if m.promotion != nobody and m.promotion != queen
    cost -29 if m.promotion == knight and gives_check(m)
    cost -1 if m.to == last.to
    cost +7 if m.to == last.to and last.gain > 0
    cost -2 if m.role == king
    cost +8 if m.role == queen
    cost -4 if m.role == pawn
}
