group Material

/// A slider moves onto a line on which two of their men stand.
pattern LineAttack(m: Move, front: ManSq, back: ManSq) {
    man in us & sliders
    let dear = them & (worth(value(man) + 1) | loose - pawns)
    let fronts = approach(man.role, dear, occupied - man) & them - pawns
    front in fronts
    m in moves from man to approach(man.role, front, occupied - man)
    back in only(beyond(m.to, front) & reach(queen, front, occupied - man) & occupied - man) & dear
    // Lichess puzzle 01NYs.
    example "8/8/p1r5/1k2KB2/1P4P1/8/2P5/8 w - -" matches (Bd7, c6, b5)
    // Not with the rook on c6 moved to b6.
    example "8/8/pr6/1k2KB2/1P4P1/8/2P5/8 w - -" matches nothing
}

/// Pin a man, and it cannot run from what attacks it next.
plan PinDown cost 42 {
    LineAttack(m, front, back)
    value(back) > value(front)
    cost -52 if value(front) > value(m.from)
    cost -9 if front in loose or front in strained
    cost -1 if back in kings
    cost +27 if is_sacrifice(m)
    cost +17 if value(front) + m.gain < need
    cost +9 if any(attacks(front) & m.to) and none(backers(m.to) - m.from)
    play m
    otherwise: TryToWin(move(m.to, front))
    say "It pins the {front} to the {back}"
    say weakness "The {front} and the {back} stand on one line"
    say hint "Look for a pin"
    say lesson "Two pieces on one line invite a pin"
    // Lichess puzzle 01NYs.
    example "8/8/p1r5/1k2KB2/1P4P1/8/2P5/8 w - -" matches (Bd7)
    // Not with the rook on c6 moved to b6.
    example "8/8/pr6/1k2KB2/1P4P1/8/2P5/8 w - -" matches nothing
}

/// Attack a pinned man once more.
plan PileOn cost 41 {
    Pin(pinner, man, shielded)
    helper in us - pinner - attackers(man)
    m in moves from helper to approach(helper.role, man, occupied - helper)
    cost -18 if value(helper) < value(man)
    cost +22 if man in pawns
    cost +0 if shielded in kings
    cost +5 if is_sacrifice(m)
    cost -7 if count(guards(man)) <= count(backers(man))
    cost +16 if value(man) + m.gain < need
    play m
    otherwise: TryToWin(move(m.to, man))
    say "It attacks the {man}, which is pinned to the {shielded}"
    say weakness "The {man} is pinned"
    say hint "Attack the pinned piece once more"
    say lesson "A pinned piece cannot run, so attack it again"
    // Lichess puzzle 07b0J.
    example "3r2k1/pp5p/6p1/3q4/2Q1p3/1P5P/PR3P1K/8 w - -" matches (Rd2)
    // Not with the king on g8 moved to g7.
    example "3r4/pp4kp/6p1/3q4/2Q1p3/1P5P/PR3P1K/8 w - -" matches nothing
}

/// A pinned man guards nothing: take or occupy what it seems to protect.
plan UsePin cost 1 {
    Pin(pinner, man, shielded)
    m in moves from us - pinner to attacks(man) - line(pinner, man)
    m.gain > 0 or any(hits(m) & them & worth(5))
    cost +30 if any(guards(m.to) - man)
    cost +30 if shielded in kings
    cost -7 per m.gain
    cost +16 if value(shielded) - value(pinner) < value(m.from) - m.gain and not shielded in loose
    play m
    on man: TryToWin(move(pinner, shielded))
    say taken "It relies on a pin: if the {man} takes, the {shielded} is exposed"
    say weakness "The {man} is pinned"
    say hint "Go where a pinned piece only seems to guard"
    say lesson "A pinned piece is a poor defender"
    // Lichess puzzle 009BH.
    example "3r3k/6p1/4Q3/4B3/1p3P2/4PKP1/3q4/8 w - -" matches (Qh6+)
    // Not with the king on h8 moved to h7.
    example "3r4/6pk/4Q3/4B3/1p3P2/4PKP1/3q4/8 w - -" matches nothing
}
