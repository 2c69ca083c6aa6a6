// What to say of a short mate.
group Commentary

/// A knight mates a king that its own men wall in.
extend pattern Remark(weight: Number) {
    is_mate_in_one, played(0).arriving == knight, none(ring - them)
    let weight = 48
    say "It is a smothered mate"
    say weakness "The king is hemmed in by its own pieces"
    say hint "Find the one check that cannot be blocked"
    example "6rk/6pp/8/6N1/8/8/8/6K1 w - -" line "Nf7#" matches (48)
    example "6rk/6p1/8/8/8/6K1/8/R7 w - -" line "Rh1#" matches nothing
}

/// A rook or queen mates along the back rank, and the king's own men block the way out.
extend pattern Remark(weight: Number) {
    is_mate_in_one, their_king in rank(8), played(0).to in rank(8)
    none(ring & rank(7) - them) or not played(0).to in ring and (their_king.file >= 7 or their_king.file <= 2)
    played(0).arriving == rook or played(0).arriving == queen
    count(ring & them - rank(8)) >= 2
    let weight = 47
    say "It is a back-rank mate"
    say weakness "The king cannot leave its back rank"
    say hint "Break in on the back rank"
    say lesson "When a king has no air, count the guards of its back rank"
    example "6k1/5ppp/8/8/8/8/8/R5K1 w - -" line "Ra8#" matches (47)
    example "6k1/8/6K1/8/8/8/8/R7 w - -" line "Ra8#" matches nothing
}

/// The mating man stands next to the king, where another protects it.
extend pattern Remark(weight: Number) {
    is_mate_in_one
    let mate = played(0)
    mate.to in ring, mate.promotion == nobody
    backer in attackers(mate.to, occupancy(mate)) & us - mate.from
    let weight = 19
    say "The {backer} protects the {mate:role}, and {them}'s king has nowhere to go"
    say weakness "Only the king guards one of the squares next to it"
    say hint "Check from close up, with support"
    example "5rk1/5ppp/8/6N1/8/3Q4/8/6K1 w - -" line "Qxh7#" matches (19)
    example "6k1/5ppp/8/8/8/8/8/R5K1 w - -" line "Ra8#" matches nothing
}

/// Any other mate.
extend pattern Remark(weight: Number) {
    is_mate_in_one
    let weight = 18
    say "The king has no square, and nothing can take or block the check"
    say weakness "The king is short of squares"
    say hint "Find the check that leaves it none"
    example "6k1/8/6K1/8/8/8/8/R7 w - -" line "Ra8#" matches (18)
    example "6k1/8/5K2/8/8/8/8/R7 w - -" line "Ra8+" matches nothing
}

/// A check drives the king onto the square where it is mated.
extend pattern Remark(weight: Number) {
    plies == 3, gives_check(played(0))
    let step = played(1)
    step.role == king, step.victim == nobody
    after played(0) { after step { mates(played(2)) } }
    let weight = 23
    say "It drives the king to {step:square}, where it has no escape from the next check"
    say weakness "The king is short of squares"
    say hint "Drive the king onto a square where it can be mated"
    example "r1bq3r/pp1nbkp1/2p1p2p/8/2BP4/1PN3P1/P3QP1P/3R1RK1 w - -" line "Qxe6+ Kf8 Qf7#" matches (23)
    example "r1bq3r/pp1nbkp1/2p1p2p/8/2BP4/1PN3P1/P3QP1P/3R1RK1 w - -" line "Qxe6+ Kf8 Qg8+" matches nothing
}

/// A check can be blocked, but the blocker is taken with mate. On the back rank, a plan has better words.
extend pattern Remark(weight: Number) {
    plies == 3, gives_check(played(0)), played(1).victim == nobody, played(2).to == played(1).to
    not (their_king in rank(8) and played(0).to in rank(8))
    after played(0) { none(destinations(their_king)), after played(1) { mates(played(2)) } }
    let weight = 23
    say "The king cannot move, and a block only puts a piece where it is taken with mate"
    say weakness "The king has no square to run to"
    say hint "Find a check that cannot be blocked for long"
    example "5r1k/pp4pp/5p2/1BbQp1r1/7K/7P/1PP3P1/3R3R b - -" line "Bf2+ g3 Bxg3#" matches (23)
    example "6k1/5ppp/5n2/8/8/8/8/3R2K1 w - -" line "Rd8+ Ne8 Rxe8#" matches nothing
}
