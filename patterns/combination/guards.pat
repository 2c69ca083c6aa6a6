/// Plans made backwards: a blow would work but for something, so the first move removes it.
group Combination

/// A capture that would win a piece but for one of its guards.
pattern AlmostCapture(take: Move, guard: ManSq) {
    seeking_gain
    victim in game & our_cover - kings - loose
    let defenders = guards(victim)
    count(defenders) <= count(backers(victim)) or count(defenders - tied) <= 1
    take in captures to victim
    profit(take) < take.gain
    count(defenders) == 1 or profit(take) + value(take.from) > take.gain or value(take.from) <= take.gain
    guard in defenders
    say "{take} would win material but for the {guard}"
    // Lichess puzzle 03mcu.
    example "r7/P4R2/3p4/8/2P5/5p2/P3k3/6K1 b - -" matches (Rxa7, f7)
    // But not here. The bishop guards a7 as well, so the pawn is safe without either guard.
    example "r7/P4R2/3p4/8/2PB4/5p2/P3k3/6K1 b - -" matches nothing
}

/// A fork that would work but for the one guard of its square.
pattern AlmostFork(m: Move, guard: ManSq) {
    Fork(m, first, second)
    first in worth(9), second in pieces
    guard in only(guards(m.to))
    say "{m} would fork the {first} and the {second} but for the {guard}"
    // Lichess puzzle 017AB.
    example "8/5k2/7p/1R3Kp1/4P3/5P1P/1pr5/8 b - -" matches (Rc5+, b5)
    // But not here. With the king on g4, Rc5 attacks only the rook.
    example "8/5k2/7p/1R4p1/4P1K1/5P1P/1pr5/8 b - -" matches nothing
}

/// A promotion that one piece prevents.
pattern AlmostPromotion(push: Move, guard: ManSq) {
    push in moves from pawns & rank(7)
    push.promotion == queen
    guard in only(attackers(push.to, occupancy(push)) & them)
    say "{push} would make a queen but for the {guard}"
    // Lichess puzzle 0A7BG.
    example "8/2Pk1p1p/3rp3/1pK3P1/1P6/8/5P2/8 w - -" matches (c8=Q+, d7)
    // But not here. Nothing guards c8: the pawn simply queens.
    example "8/2P1kp1p/3rp3/1pK3P1/1P6/8/5P2/8 w - -" matches nothing
}

/// A piece of theirs whose job is to stop a blow that would win `prize`.
pattern Duty(guard: ManSq, blow: Move, prize: Number) {
    AlmostMate(blow, guard)
    let prize = 20
    // Lichess puzzle 06BaP.
    example "4k3/2R5/4K3/4P3/2pr4/8/8/8 w - -" matches (d4, Rc8+, 20)
    // But not here. Their king would take on c8, so the rook is not needed to stop that check.
    example "3k4/2R5/4K3/4P3/2pr4/8/8/8 w - -" matches nothing
}

/// The guard of a piece that we attack is tied to it.
extend pattern Duty(guard: ManSq, blow: Move, prize: Number) {
    AlmostCapture(blow, guard)
    let prize = blow.gain
    // Lichess puzzle 03mcu.
    example "r7/P4R2/3p4/8/2P5/5p2/P3k3/6K1 b - -" matches (f7, Rxa7, 1)
    // But not here. The bishop guards a7 as well, so the rook is free to leave.
    example "r7/P4R2/3p4/8/2PB4/5p2/P3k3/6K1 b - -" matches nothing
}

/// The one guard of a forking square cannot leave it.
extend pattern Duty(guard: ManSq, blow: Move, prize: Number) {
    AlmostFork(blow, guard)
    let prize = blow.gain + value(hits(blow) & them - kings)
    // Lichess puzzle 017AB.
    example "8/5k2/7p/1R3Kp1/4P3/5P1P/1pr5/8 b - -" matches (b5, Rc5+, 5)
    // But not here. With the king on g4, Rc5 is no fork, and the rook has none to stop.
    example "8/5k2/7p/1R4p1/4P1K1/5P1P/1pr5/8 b - -" matches nothing
}

/// The one piece that stops a pawn from queening cannot leave its post.
extend pattern Duty(guard: ManSq, blow: Move, prize: Number) {
    AlmostPromotion(blow, guard)
    let prize = blow.gain
    // Lichess puzzle 0A7BG.
    example "8/2Pk1p1p/3rp3/1pK3P1/1P6/8/5P2/8 w - -" matches (d7, c8=Q+, 8)
    // But not here. From e7 the king does not stop the pawn.
    example "8/2P1kp1p/3rp3/1pK3P1/1P6/8/5P2/8 w - -" matches nothing
}

/// What a blow of a `Duty` is worth: for a mate, more than any gain.
define stake(prize: Number) = if prize >= 20 then value(king) else prize

/// `guard` must stop watching `post`. Then `blow` wins `prize`.
subgoal Dislodge(guard: ManSq, post: Square, blow: Move, prize: Number)

/// Strike the blow, as soon as its guard is gone. If it is a fork, the second piece falls next.
plan Strike {
    Duty(guard, blow, prize)
    let forked = hits(blow) & them & pieces
    likelier promotes if blow.promotion != nobody
    unlikelier two_guards if count(guards(blow.to)) > 1
    expects at most stake(prize)
    play blow
    otherwise: TryToWin(move(blow.to, only(forked & worth(value(forked)))))
    needs Dislodge(guard, blow.to, blow, stake(prize))
    // Re8+ would be mate but for the rook on c8.
    example "2r3k1/5ppp/8/8/8/8/5PPP/4R1K1 w - -" matches (_, _, Re8+, _)
    // But not here. Two rooks guard e8, so dislodging one is not enough.
    example "2rr2k1/5ppp/8/8/8/8/5PPP/4R1K1 w - -" matches nothing
}

/// A forcing move has failed to one reply. Try it again once the piece that made that reply is out of the way.
plan Retry {
    Refuted(blow, reply)
    blow.gain > 0 or gives_check(blow)
    guard in reply.from
    reply.role != king or reply.to == blow.to
    not Duty(guard, blow, _)
    likelier with_check if gives_check(blow)
    likelier was_enough if blow.gain >= need
    play blow
    needs Dislodge(guard, reply.to, blow, need + 3)
    // The check has failed to a block, so the bishop must be kept from f8.
    example "6k1/5pp1/7p/2b5/8/8/5PPP/4R1K1 w - -" refuted "Re8+ Bf8" matches (_, _, Re8+, _)
    // But not here. The king has simply walked away, and there is no guard to dislodge.
    example "6k1/5pp1/7p/2b5/8/8/5PPP/4R1K1 w - -" refuted "Re8+ Kh7" matches nothing
}
