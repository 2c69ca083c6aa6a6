/// Plans made backwards: a blow would work but for something, so the first move removes it.
group Combination

/// A capture that would win a man but for one of its guards.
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
    // Not with the rook on a8 moved to b7.
    example "8/Pr3R2/3p4/8/2P5/5p2/P3k3/6K1 b - -" matches nothing
}

/// A fork that would work but for the one guard of its square.
pattern AlmostFork(m: Move, guard: ManSq) {
    Fork(m, first, second)
    first in worth(9), second in pieces
    guard in only(guards(m.to))
    say "{m} would fork the {first} and the {second} but for the {guard}"
    // Lichess puzzle 017AB.
    example "8/5k2/7p/1R3Kp1/4P3/5P1P/1pr5/8 b - -" matches (Rc5+, b5)
    // Not with the king on f5 moved to g4.
    example "8/5k2/7p/1R4p1/4P1K1/5P1P/1pr5/8 b - -" matches nothing
}

/// A promotion that one man prevents.
pattern AlmostPromotion(push: Move, guard: ManSq) {
    push in moves from pawns & rank(7)
    push.promotion == queen
    guard in only(attackers(push.to, occupancy(push)) & them)
    say "{push} would make a queen but for the {guard}"
    // Lichess puzzle 0A7BG.
    example "8/2Pk1p1p/3rp3/1pK3P1/1P6/8/5P2/8 w - -" matches (c8=Q+, d7)
    // Not with the king on d7 moved to e7.
    example "8/2P1kp1p/3rp3/1pK3P1/1P6/8/5P2/8 w - -" matches nothing
}

/// A man of theirs whose job is to stop a blow that would win `prize`.
pattern Duty(guard: ManSq, blow: Move, prize: Number) {
    AlmostMate(blow, guard)
    let prize = 20
    // Lichess puzzle 06BaP.
    example "4k3/2R5/4K3/4P3/2pr4/8/8/8 w - -" matches (d4, Rc8+, 20)
    // Not with the king on e8 moved to d8.
    example "3k4/2R5/4K3/4P3/2pr4/8/8/8 w - -" matches nothing
}

extend pattern Duty(guard: ManSq, blow: Move, prize: Number) {
    AlmostCapture(blow, guard)
    let prize = blow.gain
    // Lichess puzzle 03mcu.
    example "r7/P4R2/3p4/8/2P5/5p2/P3k3/6K1 b - -" matches (f7, Rxa7, 1)
    // Not with the rook on a8 moved to b7.
    example "8/Pr3R2/3p4/8/2P5/5p2/P3k3/6K1 b - -" matches nothing
}

extend pattern Duty(guard: ManSq, blow: Move, prize: Number) {
    AlmostFork(blow, guard)
    let prize = blow.gain + value(hits(blow) & them - kings)
    // Lichess puzzle 017AB.
    example "8/5k2/7p/1R3Kp1/4P3/5P1P/1pr5/8 b - -" matches (b5, Rc5+, 5)
    // Not with the king on f5 moved to g4.
    example "8/5k2/7p/1R4p1/4P1K1/5P1P/1pr5/8 b - -" matches nothing
}

extend pattern Duty(guard: ManSq, blow: Move, prize: Number) {
    AlmostPromotion(blow, guard)
    let prize = blow.gain
    // Lichess puzzle 0A7BG.
    example "8/2Pk1p1p/3rp3/1pK3P1/1P6/8/5P2/8 w - -" matches (d7, c8=Q+, 8)
    // Not with the king on d7 moved to e7.
    example "8/2P1kp1p/3rp3/1pK3P1/1P6/8/5P2/8 w - -" matches nothing
}

/// Duties chain: whoever alone protects a guard is holding up the same blow, one step removed.
extend pattern Duty(guard: ManSq, blow: Move, prize: Number) {
    budget > 45
    Duty(ward, later, stake)
    stake >= 8
    guard in only(guards(ward)) - kings
    blow in captures from us - later.from to ward
    let prize = stake - 3
    // Lichess puzzle 08Ke0.
    example "1r3k2/ppQ2p2/6n1/8/3p1q2/4r3/PPP5/2K3RR w - -" matches (f7, Rxg6, 6)
    // Not with the king on f8 moved to g7.
    example "1r6/ppQ2pk1/6n1/8/3p1q2/4r3/PPP5/2K3RR w - -" matches nothing
}
