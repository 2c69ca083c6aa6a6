group Material

/// The dearer man must step aside, and the one behind it falls.
plan Skewer cost 9 {
    LineAttack(m, front, back)
    value(front) >= value(back), value(front) > value(m.from) or front in loose
    cost -9 if front in kings
    cost +48 if is_sacrifice(m)
    cost +11 if booty(m.from, back) + m.gain < need
    cost -6 if back in loose
    play m
    on front: TryToWin(move(m.to, back))
    say "It skewers the {front} and the {back}"
    say weakness "The {front} and the {back} stand on one line"
    say hint "Look for a skewer"
    say lesson "When two pieces share a line, attack the one that has to move"
    // Lichess puzzle 085E0.
    example "2r5/8/8/2k5/8/1R6/1K6/8 w - -" matches (Rc3+)
    // Not with the rook on c8 moved to d7.
    example "8/3r4/8/2k5/8/1R6/1K6/8 w - -" matches nothing
}

/// A check through the king, to a man that only the king protects.
plan SkewerKing cost 32 {
    back in them & pieces - their_watch & approach(queen, their_king)
    check in checks from sliders to beyond(back, their_king)
    cost +25 if is_sacrifice(check)
    cost -23 if back in ring
    play check
    on their_king: TryToWin(move(check.to, back))
    say "It skewers the king and the {back}"
    say weakness "The king and the {back} stand on one line"
    say hint "Look for a skewer"
    say lesson "Check a king that has a piece behind it"
    // Lichess puzzle 085E0.
    example "2r5/8/8/2k5/8/1R6/1K6/8 w - -" matches (Rc3+)
    // Not with the rook on c8 moved to d7.
    example "8/3r4/8/2k5/8/1R6/1K6/8 w - -" matches nothing
}

/// Our slider backs up a capture through one of their men.
plan XRay cost 40 {
    Lineup(slider, front, back)
    front in sliders, any(attacks(front) & back)
    take in captures from us - slider to back
    cost +1 if any(guards(back) - front)
    cost +0 if back in pawns
    play take
    on front: TryToWin(move(slider, back))
    say taken "It works by X-ray: the {slider} backs it up through the {front}"
    say weakness "The {back} is less well guarded than it looks"
    say hint "Count the attackers that work through an enemy piece"
    say lesson "A piece can support a capture through an enemy piece"
    // Lichess puzzle 00XbN.
    example "6k1/R4p1p/6P1/3p4/8/2b5/1r2rBPP/5RK1 b - -" last "Rxf2" matches (Rxf7), (gxf7+)
    // Not with the pawn on g2 moved to f3.
    example "6k1/R4p1p/6P1/3p4/8/2b2P2/1r2rB1P/5RK1 b - -" last "Rxf2" matches nothing
}
