group Material

/// A capture can wait for a check, which may improve it.
plan InBetween {
    Hung(man)
    check in checks to everywhere - man
    take in captures to man
    profit(take) > 0, take.from != check.from
    unlikelier is_taken if is_sacrifice(check)
    likelier with_a_capture if check.gain > 0
    likelier checker_was_hanging if check.from in en_prise
    likelier profit per profit(take)
    expects at most profit(take) + profit(check)
    play check
    otherwise: TryToWin(take)
    // The Elephant Trap: the bishop on d8 can wait, and the check wins the queen back first.
    example "r1bBkb1r/pppn1ppp/8/3n4/3P4/8/PP2PPPP/R2QKBNR b KQkq -" includes (Bb4+)
    // Lichess puzzle 07BfA.
    example "8/8/4R3/pp1k4/4p2P/2K5/1P6/8 b - -" matches (b4+)
    // But not here. On f6 the rook is not attacked, so no capture is waiting.
    example "8/8/5R2/pp1k4/4p2P/2K5/1P6/8 b - -" matches nothing
}

/// A check that gains time to reach a square from which we attack something.
plan CheckAndRegroup {
    budget > 45
    check in checks from pieces
    not is_sacrifice(check)
    any(hits(check) & approach(check.role, loose & game) & approach(check.role, ring))
    expects at most value(loose) + check.gain
    play check
    // Lichess puzzle 01Qta.
    example "6r1/8/p1p1k3/P1B3Rr/1P2pp1P/2P5/7K/6R1 b - -" matches (Rxh4+)
    // But not here. The rook on g4 guards h4, so the check loses a rook.
    example "6r1/8/p1p1k3/P1B4r/1P2ppRP/2P5/7K/6R1 b - -" matches nothing
}

/// A capture that is there already can wait for something more urgent.
idea intermezzo weight 39 {
    let m = played(0)
    turn in 1..2
    let take = our_move(turn)
    not seeking_mate, gives_check(m) or m.gain > 0, turn == 1 or last.to == take.to and last.gain > 0
    take.from != m.to, take.to != m.to, take.gain >= 3, take.to in them, legal(take), profit(take) > 0
    not in_check, take.victim == take.to.role, last.to != m.to or last.gain == 0,
    m.gain < take.gain or is_accepted
    let saved = only(m.from & en_prise)
    shows attacks(take.from, take.to)
    tests prepares(take)
    say "It is an in-between move: the {saved} was attacked, and {take} can wait"
    say "It is an in-between move, since {take} can wait"
    say weakness "Something hangs, but there is no hurry"
    say hint "Look for an in-between move"
    say lesson "Before you capture or recapture, look for something more forcing"
    say name "in-between moves"
    // The rook gets out of the way with check before the knight is taken.
    example "6k1/8/8/5n2/8/3B4/8/R5K1 w - -" line "Ra8+ Kg7 Bxf5" matches
    // But not here. A quiet move is not more urgent than a capture.
    example "6k1/8/8/5n2/8/3B4/8/R5K1 w - -" line "Ra7 Kf8 Bxf5" matches nothing
}

/// An attacked piece gets away with check, or sells itself, and what we attack is still there to take.
idea desperado weight 35 {
    let m = played(0)
    let take = played(2)
    man in m.from & en_prise & pieces
    gives_check(m) or m.gain > 0, take.from != m.to, take.to != m.to, take.to in them, take.gain >= 3
    take.to in attacks(take.from), not in_check, not seeking_mate, last.to != m.to or last.gain == 0
    gives_check(take) or not checks_on(1) or profit(take) > 0
    shows attacks(them, man)
    say "It is an in-between move: the attacked {man:role} goes with gain of time, and {take} can wait"
    say hint "One of your pieces is attacked: move it with gain of time"
    say lesson "When both sides have a piece hanging, move yours with check or a capture"
    say name "in-between moves"
    example "6k1/8/8/5n2/8/3B4/1b6/R5K1 w - -" line "Ra8+ Kg7 Bxf5" matches
    example "6k1/8/8/5n2/8/3B4/8/R5K1 w - -" line "Ra8+ Kg7 Bxf5" matches nothing
}

/// A check is met by a move that makes a threat of its own, or keeps one.
idea counterThreat weight 33 {
    let m = played(0)
    in_check, m.gain == 0, m.role != king, ply <= 2
    checker in checkers & hits(m)
    value(checker) > value(m.role)
    shows attacks(m.to, checker) at 1
    say "It blocks, and attacks the {checker} in turn"
    say hint "Meet the check with a threat"
    example "3qk3/8/4b3/1Q6/8/8/8/6K1 b - -" line "Bd7" matches
    example "3qk3/8/4b3/1Q6/8/8/8/6K1 b - -" line "Kf8" matches nothing
}

/// They have just taken, and a check or a capture comes before we take back.
extend idea intermezzo weight 22 {
    let m = played(0)
    let take = played(2)
    ply == 0, not seeking_mate, not in_check, last.gain >= 3, m.to != last.to, takes_on(take, last.to)
    gives_check(m) or m.gain >= 3, played(1).from != last.to, take.from in attackers(last.to) | m.to
    any(attackers(last.to) & us)
    shows attacks(us, last.to)
    say "It is an in-between move, since taking back on {take:square} can wait"
    example "3r2k1/5ppp/8/2b5/1B6/8/5PPP/3RR1K1 w - -" last "Bxc5" line "Rxd1 Rxd1 h6" matches nothing
    example "3r2k1/5ppp/1b6/2n5/1B6/8/5PPP/3RR1K1 w - -" last "Bxc5" line "Rxd1 Rxd1 Bxc5" matches
}

/// One of our pieces is attacked, and the move attacks one of theirs that is worth as much.
idea counterAttack weight 37 {
    let m = played(0)
    man in en_prise & worth(5) - m.from
    target in hits(m) & them & worth(value(man)) - kings - attacks(m.from)
    not in_check, not gives_check(m), not seeking_mate, after m { danger(man) > 0, danger(target) > 0 }
    shows attacks(them, man) at 1
    shows attacks(m.to, target) at 1
    say "It leaves {us}'s {man} under attack, and hits {them}'s {target} in return"
    say hint "An attack can be answered by an attack"
    say name "counterattacks"
    // Lichess puzzle TyjOp.
    example "2r2rk1/p3ppb1/1p2q1p1/1b1p2B1/2nP1N2/2P1P1P1/P1Q2PB1/R3K2R b KQ -" line "Nxe3 Nxe6 Nxc2+" matches
    // But not here. The knight attacks nothing.
    example "2r2rk1/p3ppb1/1p2q1p1/1b1p2B1/2nP1N2/2P1P1P1/P1Q2PB1/R3K2R b KQ -" line "Nd6 Nxe6 fxe6"
        matches nothing
}

/// Two of our pieces are in danger, or one of ours and one of theirs, and a check saves the first.
extend idea desperado weight 22 {
    let m = played(0)
    man in m.from & en_prise & pieces
    ply == 0, gives_check(m), not is_accepted, not is_sacrifice(m), not in_check, not seeking_mate,
    m.gain <= 1, not (checks_on(1) and checks_on(2))
    shows attacks(them, man)
    say "It gets the attacked {man:role} away with check"
    // Lichess puzzle U7MZL.
    example "1n3rk1/p5pp/3bb3/1Pp5/7q/4PQP1/PP2BP1P/R1B1K2R b KQ -" line "Qb4+ Bd2 Qxb2" matches
    // But not here. It is no check.
    example "1n3rk1/p5pp/3bb3/1Pp5/7q/4PQP1/PP2BP1P/R1B1K2R b KQ -" line "Qa4 Qxf8+ Kxf8" matches nothing
}
