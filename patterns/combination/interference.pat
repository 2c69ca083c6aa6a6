group Combination

/// Put a man between a guard and what it guards.
plan Interfere {
    budget > 45
    achieves Dislodge(guard, post, blow, prize)
    guard in sliders
    m in moves from us - blow.from to between(guard, post)
    unlikelier unsupported if none(backers(m.to) - m.from)
    expects at most prize + m.gain
    play m
    otherwise: resume
    say mating "It cuts the line of the {guard}, which was stopping {blow}"
    say "It cuts the {guard} off from {blow:target}"
    say weakness "The {guard} defends from a distance"
    say hint "Cut the line between a defender and what it guards"
    say lesson "A guard that works from a distance can be cut off"
    // The knight lands between the rook and the bishop that it guards.
    example "3r2k1/8/8/1N2P3/8/8/3b4/3R2K1 w - -" includes (Nd6)
    // But not here. The guard is a knight, which has no line to cut.
    example "6k1/8/8/1N2P3/4n3/8/3b4/3R2K1 w - -" matches nothing
}

/// Pin the guard, and it guards nothing.
plan PinGuard {
    budget > 45
    achieves Dislodge(guard, _, blow, prize)
    LineAttack(m, guard, back)
    m.from != blow.from
    likelier to_the_king if back in kings
    expects at most prize + m.gain
    play m
    otherwise: resume
    say "It ties the {guard} to the {back}, so that it no longer stops {blow}"
    say weakness "The {guard} has a job, and stands on a line with the {back}"
    say hint "Pin a defender"
    say lesson "A pinned piece guards nothing"
    // Lichess puzzle 039hh.
    example "8/8/8/2b5/2r3RP/3kp3/6B1/3K4 w - -" matches (Bf1+)
    // But not here. The bishop shields the rook on c4 from ours, so the king is not needed to guard it.
    example "8/8/8/8/2rb2RP/3kp3/6B1/3K4 w - -" matches nothing
}
