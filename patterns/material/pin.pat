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
    // But not here. On b6 the rook shares no diagonal with its king.
    example "8/8/pr6/1k2KB2/1P4P1/8/2P5/8 w - -" matches nothing
}

/// Pin a man, and it cannot run from what attacks it next.
plan PinDown {
    LineAttack(m, front, back)
    value(back) > value(front)
    likelier by_a_lesser_man if value(front) > value(m.from)
    likelier front_is_weak if front in loose or front in strained
    unlikelier is_taken if is_sacrifice(m)
    unlikelier front_takes_first if any(attacks(front) & m.to) and none(backers(m.to) - m.from)
    expects at most value(front) + m.gain
    play m
    otherwise: TryToWin(move(m.to, front))
    say minor "It pins the {front} to the {back}"
    say weakness "The {front} and the {back} stand on one line"
    say hint "Look for a pin"
    say lesson "Two pieces on one line invite a pin"
    // Lichess puzzle 01NYs.
    example "8/8/p1r5/1k2KB2/1P4P1/8/2P5/8 w - -" matches (Bd7)
    // But not here. On b6 the rook shares no diagonal with its king.
    example "8/8/pr6/1k2KB2/1P4P1/8/2P5/8 w - -" matches nothing
}

/// Attack a pinned man once more.
plan PileOn {
    Pin(pinner, man, shielded)
    helper in us - pinner - attackers(man)
    m in moves from helper to approach(helper.role, man, occupied - helper)
    likelier by_a_lesser_man if value(helper) < value(man)
    unlikelier only_a_pawn if man in pawns
    unlikelier is_taken if is_sacrifice(m)
    likelier no_guard_to_spare if count(guards(man)) <= count(backers(man))
    expects at most value(man) + m.gain
    play m
    otherwise: TryToWin(move(m.to, man))
    say minor "It attacks the {man}, which is pinned to the {shielded}"
    say weakness "The {man} is pinned"
    say hint "Attack the pinned piece once more"
    say lesson "A pinned piece cannot run, so attack it again"
    // Morphy - Duke of Brunswick and Count Isouard, Paris 1858: the last piece joins in against d7.
    example "4kb1r/p2rqppp/5n2/1B2p1B1/4P3/1Q6/PPP2PPP/2K4R w k -" includes (Rd1)
    // Lichess puzzle 07b0J.
    example "3r2k1/pp5p/6p1/3q4/2Q1p3/1P5P/PR3P1K/8 w - -" matches (Rd2)
    // But not here. With the king on g7, the queen is not pinned.
    example "3r4/pp4kp/6p1/3q4/2Q1p3/1P5P/PR3P1K/8 w - -" matches nothing
}

/// A pinned man guards nothing: take or occupy what it seems to protect.
plan UsePin {
    Pin(pinner, man, shielded)
    m in moves from us - pinner to attacks(man) - line(pinner, man)
    m.gain > 0 or any(hits(m) & them & worth(5))
    unlikelier other_guards if any(guards(m.to) - man)
    likelier value_taken per m.gain
    play m
    on man: TryToWin(move(pinner, shielded))
    say taken "It relies on a pin: if the {man} takes, the {shielded} is exposed"
    say weakness "The {man} is pinned"
    say hint "Go where a pinned piece only seems to guard"
    say lesson "A pinned piece is a poor defender"
    // Lichess puzzle 009BH.
    example "3r3k/6p1/4Q3/4B3/1p3P2/4PKP1/3q4/8 w - -" matches (Qh6+)
    // But not here. With the king on h7, the pawn on g7 is not pinned, and really guards h6.
    example "3r4/6pk/4Q3/4B3/1p3P2/4PKP1/3q4/8 w - -" matches nothing
}
