/// Which replies to try first. These rules only order the replies: every legal one is answered.
/// They run without a survey, for the side that is resisting, so here `us` is the defender.
group Defence

/// Most sacrifices are refuted by taking them, and most other moves by taking something.
defence Take cost 31 {
    take in captures
    let net = profit(take)
    cost +0 per min(net, 9) if net > 0
    cost +0 if net > 0
    cost -27 if take.to == last.to
    cost +18 if net < 0
    cost -4 per take.gain
    cost -1 if take.to == threat.from
    cost -16 if take.role == king
    cost -2 if take.from in en_prise
    cost -6 if gives_check(take)
    cost +5 if peril > net + 1 and not take.from in en_prise
    cost +17 if take.promotion != nobody and take.promotion != queen
    play take
}

/// A new queen changes everything.
defence Queen cost 23 {
    push in moves from pawns & rank(7) to empty
    push.promotion == queen
    cost -6 if profit(push) < 0
    play push
}

/// Out of check, a step into the open is safer than one into a corner.
defence StepAside cost 16 {
    in_check
    step in moves from our_king to empty
    cost +3 per count(around(step.to) - us - their_cover)
    cost -3 per count(around(step.to) & us)
    cost +1 if any(around(step.to) & (en_prise | them - their_cover))
    cost -1 per step.to.rank
    play step
}

/// A block holds if the blocker cannot simply be taken.
defence Interpose cost 0 {
    in_check
    block in moves from us - kings to empty
    cost +16 if is_sacrifice(block)
    cost +2 per value(block.from)
    cost +6 if block.from in en_prise
    cost -11 if any(hits(block) & checkers)
    play block
}

/// Move the attacked man to a safe square, with a threat if there is one.
defence Withdraw cost 50 {
    not in_check
    man in en_prise | threat.to & us - kings
    let stake = danger(man)
    away in moves from man to empty - their_pawn_cover
    not away.to in their_cover or not is_sacrifice(away)
    cost -1 per stake
    cost +26 if stake < peril
    cost -6 if any(hits(away) & their_king)
    cost -3 if any(hits(away) & (en_prise | threat.to) - man)
    cost -3 if any(hits(away) & them & (worth(value(man) + 1) - kings | loose))
    cost -7 if away.to in their_cover
    play away
}

/// Guard the square that they are aiming at, or close the line to it.
defence Cover cost 39 {
    not in_check
    let target = if any(threat.to) then threat.to else only(en_prise)
    any(target)
    let path = between(threat.from, target)
    man in us - target
    cover in moves from man to (approach(man.role, target) | path) & empty
    cost +24 if cover.to in their_cover and is_sacrifice(cover)
    cost -19 if cover.to in path
    cost +18 if value(target) > cheapest(guards(target))
    cost +6 if man in en_prise
    cost +9 if man in kings
    play cover
}

/// Get the king away from a coming check, or give it air.
defence Sidestep cost 64 {
    not in_check, gives_check(threat)
    step in moves from our_king | around(our_king) to empty
    cost -12 if step.role == king
    cost -15 if step.role == pawn
    play step
}

/// A check gains time, whatever they threaten.
defence Countercheck cost 16 {
    check in checks to empty
    cost +33 if is_sacrifice(check)
    cost -3 if any(hits(check) & them & (pieces | loose))
    play check
}

/// Watch the road of a passed pawn, or attack the pawn itself.
defence StopPasser cost 26 {
    not in_check
    man in invaders & behind(rank(5))
    let road = behind(man)
    helper in us & pieces
    m in moves from helper to approach(helper.role, road | man) | road
    not m.to in their_cover
    cost +4 per man.rank
    cost +16 if any(road & our_cover)
    cost +6 if any(hits(m) & road & rank(1))
    cost +0 if any(hits(m) & man)
    cost -12 if man == last.to
    play m
}

/// In an ending the king runs to where it is needed: a passed pawn's road, or the pawns under attack.
defence Shadow cost 38 {
    not in_check, count(pieces) <= 2
    step in moves from our_king to empty
    let post = if any(invaders) then backward(invaders) else their_king | them & pawns - their_pawn_cover
    cost -10 if steps_to(step.to, post) < steps_to(our_king, post)
    cost +14 if steps_to(step.to, post) > steps_to(our_king, post)
    cost -14 if distance(step.to, their_king) == 2
    cost -5 if any(around(step.to) & (en_prise | loose))
    cost +11 if any(us & pieces)
    play step
}

/// In an ending, answer a slow plan with a fast pawn.
defence Race cost 58 {
    not in_check, count(pieces) <= 4
    push in moves from pawns - rank(7) to empty
    let is_passed = none(ahead(push.to | beside(push.to)) & them & pawns)
    cost +27 if is_passed
    cost -10 per push.to.rank if is_passed
    cost +8 if push.to in their_cover and is_sacrifice(push)
    cost -5 if any(hits(push) & them)
    cost -20 if none(pieces)
    play push
}
