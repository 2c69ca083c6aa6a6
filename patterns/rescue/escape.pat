/// Meeting their threats without losing the thread, and saving a lost position.
group Rescue

/// A check must be met before the plan can go on.
plan Evade cost 10 {
    in_check
    m in moves
    play m
    cost -10 if m.gain > 0
    cost +0 if m.role == king
    cost +0 per min(count { other in moves }, 6)
    cost -2 per count(around(m.to) - us - their_cover) if m.role == king
    cost -5 if any(hung - m.to)
    cost +0 if seeking_mate
    cost +0 per min(need, 10) if seeking_gain
    say "It meets the check"
}

/// Move an attacked man away while something of theirs still hangs.
plan SaveWithThreat cost 45 {
    not in_check, seeking_gain, budget > 20
    EnPrise(man)
    man in pieces
    m in moves from man
    not is_sacrifice(m), any(hung) or any(hits(m) & them & pieces)
    play m
    cost -5 if count(hung) > 1
    cost -5 if any(hits(m) & hung)
    cost +10 if value(hung | hits(m) & them - kings) < need
    say "The {man} gets away, and their troubles remain"
}

/// A man that is lost anyway sells itself as dearly as it can.
plan Desperado cost 30 {
    seeking_gain
    EnPrise(man)
    take in captures from man & pieces
    play take
    cost -10 if value(hung - take.to) >= value(man)
    cost -2 per take.gain
    cost +0 if is_sacrifice(take)
    say "The {man} was under attack anyway, so it takes what it can first"
}
