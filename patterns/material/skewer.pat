group Material

/// The dearer piece must step aside, and the one behind it falls.
plan Skewer {
    LineAttack(m, front, back)
    not front in pawns, value(front) >= value(back), value(front) > value(m.from) or front in loose
    likelier through_the_king if front in kings
    unlikelier is_taken if is_sacrifice(m)
    expects at most booty(m.from, back) + m.gain
    play m
    on front: TryToWin(move(m.to, back))
    // The old trick of rook endings: their rook has just taken a pawn on a7, and is lost to a check.
    example "7R/r4k2/8/8/8/8/6K1/8 w - -" matches (Rh7+)
    // Lichess puzzle 085E0.
    example "2r5/8/8/2k5/8/1R6/1K6/8 w - -" matches (Rc3+)
    // But not here. On d7 the rook does not stand behind its king.
    example "8/3r4/8/2k5/8/1R6/1K6/8 w - -" matches nothing
}

/// A check through the king, to a piece that only the king protects.
plan SkewerKing {
    back in them & pieces - their_watch & approach(queen, their_king)
    check in checks from sliders to beyond(back, their_king)
    unlikelier is_taken if is_sacrifice(check)
    likelier king_was_its_guard if back in ring
    expects at most value(back) + check.gain
    play check
    on their_king: TryToWin(move(check.to, back))
    // Lichess puzzle 085E0.
    example "2r5/8/8/2k5/8/1R6/1K6/8 w - -" matches (Rc3+)
    // But not here. On d7 the rook does not stand behind its king.
    example "8/3r4/8/2k5/8/1R6/1K6/8 w - -" matches nothing
}

/// Our slider backs up a capture through one of their pieces.
plan XRay {
    budget > 45
    Lineup(slider, front, back)
    front in sliders, any(attacks(front) & back)
    take in captures from us - slider to back
    unlikelier other_guards if any(guards(back) - front)
    unlikelier only_a_pawn if back in pawns
    expects at most take.gain
    play take
    on front: TryToWin(move(slider, back))
    // Lichess puzzle 00XbN.
    example "6k1/R4p1p/6P1/3p4/8/2b5/1r2rBPP/5RK1 b - -" last "Rxf2" matches (Rxf7), (gxf7+)
    // But not here. Our own pawn on f3 closes the file, so the rook on f1 does not back up a capture on f7.
    example "6k1/R4p1p/6P1/3p4/8/2b2P2/1r2rB1P/5RK1 b - -" last "Rxf2" matches nothing
}

/// Whether their piece has just stepped aside, and our move of this turn takes the one behind it.
define takes_behind(turn: Number) = our_move(turn).victim != nobody and
    their_move(turn).to != our_move(turn).to and
    their_move(turn).from in between(our_move(turn).from, our_move(turn).to)

/// The piece in front has to step aside, and the one behind it is taken.
idea skewer weight 47 {
    let m = played(0)
    front in hits(m) & them & (played(1).from | played(3).from) - pawns
    back in next_behind(m.to, front) & them
    m.arriving == bishop or m.arriving == rook or m.arriving == queen
    (played(2).from == m.to or front in kings) and wins_on(2, back) or
        played(1).from != back and played(4).from == m.to and wins_on(4, back)
    value(front) > value(back) or value(front) == value(back) and
        (value(front) > value(m.arriving) or front in loose)
    is_the_prize(value(back)), not is_accepted, not back in pawns or front in kings | queens
    shows aligned(m.to, front, back) at 1
    say "It skewers the {front} and the {back}"
    say weakness "The {front} and the {back} stand on one line"
    say hint "Look for a skewer"
    say lesson "When two pieces share a line, attack the one that has to move"
    say name "skewers"
    // The king must leave the file.
    example "4q3/8/8/4k3/8/8/8/R5K1 w - -" line "Re1+ Kd4 Rxe8" matches
    // But not here. The queen is off the line.
    example "3q4/8/8/4k3/8/8/8/R5K1 w - -" line "Re1+ Kd4 Rd1+" matches nothing
}

/// Whether our move of this turn takes back through the piece that has just taken.
define is_x_ray(turn: Number) = their_move(turn).to == our_move(turn).to and
    our_move(turn - 1).to == our_move(turn).to and their_move(turn).role != king and
    their_move(turn).from in between(our_move(turn).from, our_move(turn).to)

/// A piece bears on a square through one of theirs.
idea xRayAttack weight 42 {
    is_x_ray(1)
    front in played(1).from
    slider in played(2).from
    let m = played(0)
    shows aligned(slider, front, m.to) at 1
    say "It works by X-ray: the {slider} backs it up through the {front}"
    say weakness "A square only seems to be guarded"
    say hint "Count the attackers that stand behind {them}'s pieces too"
    say lesson "A line piece also works through the piece that is about to take"
    say name "X-ray attacks"
    // The rook on d1 guards d8 through the one on d5.
    example "6k1/5ppp/8/3r4/7Q/8/8/3R2K1 w - -" seeking "mate" line "Qd8+ Rxd8 Rxd8#" matches
    // But not here. Their rook takes along the rank.
    example "r5k1/5ppp/8/8/7Q/8/8/3R2K1 w - -" seeking "mate" line "Qd8+ Rxd8 Rxd8#" matches nothing
}

/// The piece in front stays and the defender plays on elsewhere, but one of the two falls.
extend idea skewer weight 45 {
    let m = played(0)
    LineAttack(m, front, back)
    not front in kings, value(front) > value(back), value(back) > value(m.arriving), not is_accepted
    played(1).from != front, is_won(front) or is_won(back), is_the_prize(value(back))
    shows aligned(m.to, front, back) at 1
    say "It skewers the {front} and the {back}"
    say weakness "The {front} and the {back} stand on one line"
    say hint "Look for a skewer"
    say lesson "When two pieces share a line, attack the one that has to move"
    say name "skewers"
    // Lichess puzzle ZyxV0.
    example "5r1k/p5pp/1pb2p2/2p4r/2B1P3/5qP1/P1Q2P1P/2R2RK1 w - -" line "Be2 Bxe4 Bxf3 Bxc2 Bxh5" matches
    // But not here. The rook is off the diagonal.
    example "5r1k/p5pp/1pb2p1r/2p5/2B1P3/5qP1/P1Q2P1P/2R2RK1 w - -" line "Be2 Bxe4 Bxf3" matches nothing
}
