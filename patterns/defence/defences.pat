/// Which replies to try first. These rules only order the replies: every legal one is answered.
/// They run without a survey, for the side that is resisting, so here `us` is the defender.
group Defence

/// Most sacrifices are refuted by taking them, and most other moves by taking something.
defence Take {
    take in captures
    let net = profit(take)
    likelier takes_the_last_mover if take.to == last.to
    unlikelier loses_by_it if net < 0
    likelier size_of_the_victim per take.gain
    likelier takes_the_threatener if take.to == threat.from
    likelier with_check if gives_check(take)
    unlikelier leaves_more_hanging if peril > net + 1 and not take.from in en_prise
    unlikelier underpromotes if take.promotion != nobody and take.promotion != queen
    likelier wins_enough if net >= need
    likelier with_the_cheapest_man if value(take.from) <= cheapest(backers(take.to))
    unlikelier leaves_the_king if take.from in around(our_king) and not take.to in around(our_king)
    likelier takes_a_besieger if any(attacks(take.to) & around(our_king))
    likelier out_of_check if in_check
    play take
    say "It takes {take:target}"
    say hint "Look for a capture"
    // Lichess puzzle 00Bg0.
    example "8/3k4/3P1K2/p4r2/8/5P2/8/8 w - -" matches (Kxf5)
    // But not here. The rook on e6 is guarded, so our king may not take it.
    example "8/3k4/3PrK2/p7/8/5P2/8/8 w - -" matches nothing
}

/// A new queen changes everything.
defence Queen {
    push in moves from pawns & rank(7) to empty
    push.promotion == queen
    unlikelier is_taken if profit(push) < 0
    play push
    say "It makes a queen"
    say hint "Think about promoting"
    // Lichess puzzle 035Fa.
    example "8/2P5/5k2/p7/P3K3/8/5rp1/8 w - -" matches (c8=Q)
    // But not here. The pawn is still two steps from queening.
    example "8/8/1P3k2/p7/P3K3/8/5rp1/8 w - -" matches nothing
}

/// Out of check, a step into the open is safer than one into a corner.
defence StepAside {
    in_check
    step in moves from our_king to empty
    unlikelier leaves_a_man_unguarded if any(around(our_king) & us & their_cover - around(step.to))
    play step
    say "The king steps to the one square where it is safe"
    say hint "Choose the king's square with care"
    // Lichess puzzle 00Kyy.
    example "Q7/8/8/5k2/8/5p1r/5r2/R6K w - -" matches (Kg1)
    // But not here. Our own pawns shut the king in, so the check must be blocked.
    example "6k1/8/8/8/8/3B4/5PPP/r5K1 w - -" matches nothing
}

/// A block holds if the blocker cannot simply be taken.
defence Interpose {
    in_check
    block in moves from us - kings to empty
    unlikelier is_taken if is_sacrifice(block)
    unlikelier value_of_the_blocker per value(block.from)
    likelier attacks_the_checker if any(hits(block) & checkers)
    likelier saves_the_blocker if block.from in en_prise
    play block
    say "It blocks the check"
    say hint "Block the check"
    // Lichess puzzle 00V0G.
    example "8/6P1/5k1K/8/8/3p4/P2R4/7r w - -" matches (Rh2)
    // But not here. A knight's check cannot be blocked.
    example "6k1/8/8/8/8/5n2/3R4/6K1 w - -" matches nothing
}

/// Move the attacked piece to a safe square, with a threat if there is one.
defence Withdraw {
    not in_check
    man in en_prise | threat.to & us - kings
    let stake = danger(man)
    away in moves from man to empty - their_pawn_cover
    not away.to in their_cover or not is_sacrifice(away)
    unlikelier leaves_more_hanging if stake < peril
    likelier with_a_threat if any(hits(away) & them & (worth(value(man) + 1) - kings | loose))
    likelier to_a_guarded_square if away.to in their_cover
    likelier is_the_target if man == threat.to
    unlikelier leaves_a_man_unguarded if any(attacks(man) & us & their_cover - kings - hits(away))
    likelier guards_the_king if any(hits(away) & around(our_king) & their_watch)
    play away
    say "It takes the {man} out of danger"
    say hint "Move what is attacked"
    // Lichess puzzle 00IF1.
    example "1k6/p1p5/P2p4/3P4/1PK2P1p/8/8/4B3 b - -" threat "Bg3" matches (h3)
    // But not here. On h3 the pawn is out of the bishop's reach, and nothing else is attacked.
    example "1k6/p1p5/P2p4/3P4/1PK2P2/7p/8/4B3 b - -" threat "Bg3" matches nothing
}

/// Guard the square that they are aiming at, or close the line to it.
defence Cover {
    not in_check
    let target = if any(threat.to) then threat.to else only(en_prise)
    any(target)
    let path = between(threat.from, target)
    man in us - target
    cover in moves from man to (approach(man.role, target) | path) & empty
    unlikelier is_taken if cover.to in their_cover and is_sacrifice(cover)
    likelier closes_the_line if cover.to in path
    unlikelier target_is_too_dear if value(target) > cheapest(guards(target))
    unlikelier by_the_king if man in kings
    likelier against_a_check if gives_check(threat)
    likelier attacks_the_threatener if any(hits(cover) & threat.from)
    likelier with_a_threat if any(hits(cover) & them & worth(value(man) + 1))
    unlikelier something_else_hangs if any(en_prise - target - man)
    play cover
    say "It covers {target:square}"
    say hint "Guard the square that they are aiming at"
    // Lichess puzzle 01NYs.
    example "8/3B4/p1r5/1k2K3/1P4P1/8/2P5/8 b - -" threat "Bxc6" matches (Kb6)
    // But not here. Our own pawn has b6, and no other move keeps a guard on the rook.
    example "8/3B4/1pr5/1k2K3/1P4P1/8/2P5/8 b - -" threat "Bxc6" matches nothing
}

/// Get the king away from a coming check, or give it air.
defence Sidestep {
    not in_check, gives_check(threat)
    step in moves from our_king | around(our_king) to empty
    likelier king_steps if step.role == king
    likelier gives_air if step.role == pawn
    play step
    say "It gives the king room"
    say hint "Look to your king"
    // Lichess puzzle 00Ksk.
    example "6B1/ppp5/7k/6pp/6q1/3Q4/Pb3P1P/5K2 b - -" threat "Qh7+" matches (Kg7), (h4)
    // From h8 the bishop covers g7.
    example "7B/ppp5/7k/6pp/6q1/3Q4/Pb3P1P/5K2 b - -" threat "Qh7+" excludes (Kg7)
}

/// A check gains time, whatever they threaten.
defence Countercheck {
    check in checks to empty
    unlikelier is_taken if is_sacrifice(check)
    likelier with_an_attack if any(hits(check) & them & (pieces | loose))
    play check
    say "The check gains time"
    say hint "Gain time with a check"
    // Lichess puzzle 000Vc.
    example "8/8/4k3/2KpP2p/5P2/8/8/8 w - -" matches (f5+)
    // But not here. On e7 the king is out of reach of both pawns.
    example "8/4k3/8/2KpP2p/5P2/8/8/8 w - -" matches nothing
}

/// Watch the road of a passed pawn, or attack the pawn itself.
defence StopPasser {
    not in_check
    man in invaders & behind(rank(5))
    let road = behind(man)
    helper in us & pieces
    m in moves from helper to approach(helper.role, road | man) | road
    not m.to in their_cover
    unlikelier pawn_is_far per man.rank
    unlikelier road_is_watched if any(road & our_cover)
    likelier attacks_the_pawn if any(hits(m) & man)
    likelier pawn_has_just_moved if man == last.to
    play m
    say "It stops the {man}"
    say hint "Stop the passed pawn"
    // Lichess puzzle 00Ac7.
    example "8/P1p1pk1p/1p4p1/8/2P2P2/p2r2P1/3PR2P/3K4 b - -" matches (Rd8)
    // But not here. None of their pawns is passed.
    example "8/2p1pk1p/1p4p1/8/2P2P2/p2r2P1/3PR2P/3K4 b - -" matches nothing
}

/// In an ending the king runs to where it is needed: a passed pawn's road, or the pawns under attack.
defence Shadow {
    not in_check, count(pieces) <= 2
    step in moves from our_king to empty
    let post = if any(invaders) then backward(invaders) else their_king | them & pawns - their_pawn_cover
    likelier comes_nearer if steps_to(step.to, post) < steps_to(our_king, post)
    unlikelier goes_away if steps_to(step.to, post) > steps_to(our_king, post)
    likelier faces_their_king if distance(step.to, their_king) == 2
    likelier takes_the_opposition if none(pieces) and opposes(step.to)
    likelier attacks_or_guards if any(around(step.to) & (en_prise | loose))
    unlikelier has_pieces if any(us & pieces)
    likelier keeps_walking if previous.role == king and distance(previous.from, step.to) == 2
    play step
    say "The king goes where it is needed"
    say hint "Find the best route for your king"
    // Lichess puzzle 00UGu.
    example "7R/6rP/8/8/8/7K/5p2/5k2 w - -" matches (Kh2), (Kh4)
    // But not here. With queens and rooks on the board, the king stays at home.
    example "3qr1k1/8/8/8/8/8/8/2Q2RK1 w - -" matches nothing
}

/// In an ending, answer a slow plan with a fast pawn.
defence Race {
    not in_check, count(pieces) <= 4
    push in moves from pawns - rank(7) to empty
    let is_passed = none(ahead(push.to | beside(push.to)) & them & pawns)
    unlikelier passed_but_slow if is_passed
    likelier rank_of_the_passer per push.to.rank if is_passed
    unlikelier is_taken if push.to in their_cover and is_sacrifice(push)
    likelier with_an_attack if any(hits(push) & them)
    likelier in_a_pawn_ending if none(pieces)
    likelier keeps_pushing if push.from == previous.to
    play push
    say "It counts on {us}'s own pawn"
    say hint "Count out the pawn moves"
    // Lichess puzzle 000Vc.
    example "8/8/4k3/2KpP2p/5P2/8/8/8 w - -" matches (f5+)
    // But not here. Both of our pawns are blocked.
    example "8/8/4k3/2KpPp1p/5P2/8/8/8 w - -" matches nothing
}

/// Answer a threat with a bigger one, or attack the piece that makes it.
defence Counterattack {
    not in_check
    man in us - kings
    let targets = them & (worth(max(value(man) + 1, peril)) - kings | threat.from & loose)
    m in moves from man to approach(man.role, targets - attacks(man), occupied - man) & empty
    unlikelier is_taken if is_sacrifice(m)
    play m
    say "It answers with a threat of its own"
    say hint "Answer with a bigger threat"
    // Our rook is attacked, and the pawn attacks their queen.
    example "6k1/8/8/3q4/8/1P4b1/2P5/K3R3 w - -" includes (c4)
    // In the same position, b4 attacks nothing.
    example "6k1/8/8/3q4/8/1P4b1/2P5/K3R3 w - -" excludes (b4)
}

/// Trade off the piece that makes the threat.
defence OfferExchange {
    not in_check
    attacker in threat.from & them & pieces
    man in us & men(attacker.role)
    offer in moves from man to approach(man.role, attacker, occupied - man) & empty
    any(backers(offer.to) - man)
    likelier of_queens if attacker in queens
    play offer
    say "It offers to trade off the {attacker}"
    say hint "Trade off the attacker"
    // Their queen attacks ours, which steps to a guarded square on the same line.
    example "6k1/1b6/8/8/6q1/8/5PPP/3Q1BK1 w - -" threat "Qxd1" includes (Qe2)
    // On d2 our queen would not face theirs.
    example "6k1/1b6/8/8/6q1/8/5PPP/3Q1BK1 w - -" threat "Qxd1" excludes (Qd2)
}
