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
}

/// A fork that would work but for the one guard of its square.
pattern AlmostFork(m: Move, guard: ManSq) {
    Fork(m, first, second)
    first in worth(9), second in pieces
    guard in only(guards(m.to))
    say "{m} would fork the {first} and the {second} but for the {guard}"
}

/// A promotion that one man prevents.
pattern AlmostPromotion(push: Move, guard: ManSq) {
    push in moves from pawns & rank(7)
    push.promotion == queen
    guard in only(attackers(push.to, occupancy(push)) & them)
    say "{push} would make a queen but for the {guard}"
}

/// A man of theirs whose job is to stop a blow that would win `prize`.
pattern Duty(guard: ManSq, blow: Move, prize: Number) {
    AlmostMate(blow, guard)
    let prize = 20
}

extend pattern Duty(guard: ManSq, blow: Move, prize: Number) {
    AlmostCapture(blow, guard)
    let prize = blow.gain
}

extend pattern Duty(guard: ManSq, blow: Move, prize: Number) {
    AlmostFork(blow, guard)
    let prize = blow.gain + value(hits(blow) & them - kings)
}

extend pattern Duty(guard: ManSq, blow: Move, prize: Number) {
    AlmostPromotion(blow, guard)
    let prize = blow.gain
}

/// Duties chain: whoever alone protects a guard is holding up the same blow, one step removed.
extend pattern Duty(guard: ManSq, blow: Move, prize: Number) {
    budget > 45
    Duty(ward, later, stake)
    stake >= 8
    guard in only(guards(ward)) - kings
    blow in captures from us - later.from to ward
    let prize = stake - 3
}
