// Which replies to try first. These rules only order the replies: every legal one is answered.
// They run for the side that is resisting, so here `us` is the defender.
group bootstrap

/// Most sacrifices are refuted by taking them, and most other moves by taking something.
defence Take cost 30 {
    take in captures
    let net = profit(take)
    cost -3 per min(net, 9) if net > 0
    cost -15 if net > 0
    cost -10 if take.to == last.to
    cost +45 if net < 0
    cost -1 per take.gain
    cost -15 if take.to == threat.from
    cost +5 if take.role == king
    cost +30 if take.promotion != nobody and take.promotion != queen
    play take
}

/// A new queen changes everything.
defence Queen cost 5 {
    push in moves from pawns & rank(7) to empty
    push.promotion == queen
    cost +55 if profit(push) < 0
    play push
}

/// Out of check, a step into the open is safer than one into a corner.
defence StepAside cost 46 {
    in_check
    step in moves from our_king to empty
    cost -3 per count(around(step.to) - us - their_cover)
    cost +1 per step.to.rank
    play step
}

/// A block holds if the blocker cannot simply be taken.
defence Interpose cost 38 {
    in_check
    block in moves from us - kings to empty
    cost +35 if is_sacrifice(block)
    cost +1 per value(block.from)
    cost -15 if block.from in en_prise
    play block
}

/// Move the attacked man to a safe square, with a threat if there is one.
defence Withdraw cost 50 {
    not in_check
    man in en_prise | threat.to & us - kings
    let stake = max(danger(man), 1)
    away in moves from man to empty
    not is_sacrifice(away)
    cost -3 per stake
    cost -12 if gives_check(away)
    cost -8 if any(hits(away) & en_prise)
    cost -5 if any(hits(away) & them & worth(value(man) + 1))
    cost +3 if away.to in their_cover
    play away
}

/// Guard the square that they are aiming at, or close the line to it.
defence Cover cost 55 {
    not in_check, any(threat.to)
    let path = between(threat.from, threat.to)
    man in us - kings
    cover in moves from man to (approach(man.role, threat.to) | path) & empty
    cost +30 if is_sacrifice(cover)
    cost -5 if cover.to in path
    cost +10 if value(threat.to) > value(threat.from)
    play cover
}

/// Get the king away from a coming check, or give it air.
defence Sidestep cost 62 {
    not in_check, any(threat.to), gives_check(threat)
    step in moves from our_king | around(our_king) to empty
    cost -8 if step.role == king
    play step
}

/// A check gains time, whatever they threaten.
defence Countercheck cost 58 {
    check in checks
    cost +30 if is_sacrifice(check)
    play check
}
