group Combination

/// Put a piece between a guard and what it guards.
plan Interfere {
    budget > 45
    achieves Dislodge(guard, post, blow, prize)
    guard in sliders
    m in moves from us - blow.from to between(guard, post)
    unlikelier unsupported if none(backers(m.to) - m.from)
    expects at most prize + m.gain
    play m
    otherwise: resume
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
    // Lichess puzzle 039hh.
    example "8/8/8/2b5/2r3RP/3kp3/6B1/3K4 w - -" matches (Bf1+)
    // But not here. The bishop shields the rook on c4 from ours, so the king is not needed to guard it.
    example "8/8/8/8/2rb2RP/3kp3/6B1/3K4 w - -" matches nothing
}

/// A piece comes between a guard and its charge: ours, or one of theirs that has to block or take.
idea interference weight 43 {
    let blow = played(2)
    next_pays, needs_no_guard, blow.gain > 0 or seeking_mate and played(1).role != king,
    blow.to != played(0).to, blow.to != played(1).to
    guard in attackers(blow.to, occupied - blow.from) & them & sliders - played(1).from - played(0).to
    any((played(0).to | played(1).to) & between(guard, blow.to)),
    blow.from != played(0).to or not played(0).to in between(guard, blow.to)
    at 3 { not blow.to in attacks(guard) }
    screen in only(played(1).from & (if played(1).to in between(guard, blow.to) then everywhere
        else nowhere)) | played(0).from
    let own = only(screen & them)
    screen in them and (is_accepted or gives_check(played(0))) or played(0).to in between(guard, blow.to)
    shows stands(guard)
    tests prepares(blow)
    say "It draws the {own} to where it cuts the {guard} off from {blow:target}"
    say "It cuts the {guard} off from {blow:target}"
    say weakness "The {guard} defends from a distance"
    say hint "Cut a defender's line"
    say lesson "A guard on a long line can be cut off"
    say name "tactics against a defender"
    // The knight closes the d-file with check.
    example "3rk3/8/8/8/4N3/8/3n4/2K5 w - -" line "Nd6+ Ke7 Kxd2" matches
    // But not here. On f6 it leaves the file open.
    example "3rk3/8/8/8/4N3/8/3n4/2K5 w - -" line "Nf6+ Ke7 Kc2" matches nothing
}
