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
    cost -1 if take.from in en_prise
    cost -6 if gives_check(take)
    cost +5 if peril > net + 1 and not take.from in en_prise
    cost +17 if take.promotion != nobody and take.promotion != queen
    play take
    // Lichess puzzle 00Bg0.
    example "8/3k4/3P1K2/p4r2/8/5P2/8/8 w - -" matches (Kxf5)
    // Not with the rook on f5 moved to e6.
    example "8/3k4/3PrK2/p7/8/5P2/8/8 w - -" matches nothing
}

/// A new queen changes everything.
defence Queen cost 23 {
    push in moves from pawns & rank(7) to empty
    push.promotion == queen
    cost -6 if profit(push) < 0
    play push
    // Lichess puzzle 035Fa.
    example "8/2P5/5k2/p7/P3K3/8/5rp1/8 w - -" matches (c8=Q)
    // Not with the pawn on c7 moved to b6.
    example "8/8/1P3k2/p7/P3K3/8/5rp1/8 w - -" matches nothing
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
    // Lichess puzzle 00Kyy.
    example "Q7/8/8/5k2/8/5p1r/5r2/R6K w - -" matches (Kg1)
    // Not with the rook on f2 moved to g1.
    example "Q7/8/8/5k2/8/5p1r/8/R5rK w - -" matches nothing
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
    // Lichess puzzle 00V0G.
    example "8/6P1/5k1K/8/8/3p4/P2R4/7r w - -" matches (Rh2)
    // Not with the rook on h1 moved to g1.
    example "8/6P1/5k1K/8/8/3p4/P2R4/6r1 w - -" matches nothing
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
    // Lichess puzzle 00IF1.
    example "1k6/p1p5/P2p4/3P4/1PK2P1p/8/8/4B3 b - -" threat "Bg3" matches (h3)
    // Not with the pawn on h4 moved to h3.
    example "1k6/p1p5/P2p4/3P4/1PK2P2/7p/8/4B3 b - -" threat "Bg3" matches nothing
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
    // Lichess puzzle 01NYs.
    example "8/3B4/p1r5/1k2K3/1P4P1/8/2P5/8 b - -" threat "Bxc6" matches (Kb6)
    // Not with the pawn on a6 moved to b6.
    example "8/3B4/1pr5/1k2K3/1P4P1/8/2P5/8 b - -" threat "Bxc6" matches nothing
}

/// Get the king away from a coming check, or give it air.
defence Sidestep cost 64 {
    not in_check, gives_check(threat)
    step in moves from our_king | around(our_king) to empty
    cost -12 if step.role == king
    cost -16 if step.role == pawn
    play step
    // Lichess puzzle 00Ksk.
    example "6B1/ppp5/7k/6pp/6q1/3Q4/Pb3P1P/5K2 b - -" threat "Qh7+" matches (Kg7), (h4)
    // Not with the bishop on g8 moved to h8.
    example "7B/ppp5/7k/6pp/6q1/3Q4/Pb3P1P/5K2 b - -" threat "Qh7+" excludes (Kg7)
}

/// A check gains time, whatever they threaten.
defence Countercheck cost 16 {
    check in checks to empty
    cost +33 if is_sacrifice(check)
    cost -3 if any(hits(check) & them & (pieces | loose))
    play check
    // Lichess puzzle 000Vc.
    example "8/8/4k3/2KpP2p/5P2/8/8/8 w - -" matches (f5+)
    // Not with the king on e6 moved to e7.
    example "8/4k3/8/2KpP2p/5P2/8/8/8 w - -" matches nothing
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
    // Lichess puzzle 00Ac7.
    example "8/P1p1pk1p/1p4p1/8/2P2P2/p2r2P1/3PR2P/3K4 b - -" matches (Rd8)
    // Not without the pawn on a7.
    example "8/2p1pk1p/1p4p1/8/2P2P2/p2r2P1/3PR2P/3K4 b - -" matches nothing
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
    // Lichess puzzle 00UGu.
    example "7R/6rP/8/8/8/7K/5p2/5k2 w - -" matches (Kh2), (Kh4)
    // Not with the king on h3 moved to g3.
    example "7R/6rP/8/8/8/6K1/5p2/5k2 w - -" matches nothing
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
    // Lichess puzzle 000Vc.
    example "8/8/4k3/2KpP2p/5P2/8/8/8 w - -" matches (f5+)
    // Not with the pawn on d5 moved to d6.
    example "8/8/3pk3/2K1P2p/5P2/8/8/8 w - -" matches nothing
}
