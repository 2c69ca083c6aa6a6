/// Meeting their threats without losing the thread, and saving a lost position.
group Rescue

/// A check must be met before the plan can go on.
plan Evade cost -2 {
    in_check
    m in moves
    cost -4 if m.gain > 0
    cost +7 if m.role == king
    cost +5 per min(count { other in moves }, 6)
    cost +3 per count(around(m.to) - us - their_cover) if m.role == king
    cost -15 if any(hung - m.to)
    cost +15 if seeking_mate
    cost +2 per min(need, 10) if seeking_gain
    play m
    say minor "It gets out of check"
}

/// Move an attacked man away while something of theirs still hangs.
plan SaveWithThreat cost 70 {
    not in_check, seeking_gain, budget > 20
    EnPrise(man)
    man in pieces
    m in moves from man
    not is_sacrifice(m), any(hung) or any(hits(m) & them & pieces)
    cost -16 if count(hung) > 1
    cost -1 if any(hits(m) & hung)
    cost +23 if value(hung | hits(m) & them - kings) < need
    play m
}

/// A man that is lost anyway sells itself as dearly as it can.
plan Desperado cost 87 {
    seeking_gain
    EnPrise(man)
    take in captures from man & pieces
    cost -27 if value(hung - take.to) >= value(man)
    cost -5 per take.gain
    cost -23 if is_sacrifice(take)
    play take
    say minor "It sells the {man}, which was under attack anyway, as dearly as it can"
    say hint "A piece that is under attack anyway can take something first"
}
