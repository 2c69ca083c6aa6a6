// Ideas that take several moves. Each is read off the critic's line, so it has met the best replies, and none is proved.
group Positional

/// A knight takes three moves to reach a square from which no pawn can chase it.
idea knightTour weight 40 {
    let m = played(0)
    first in 1..3
    second in first + 1..4
    let hop = our_move(first)
    let arrival = our_move(second)
    m.role == knight, is_settling, hop.from == m.to, arrival.from == hop.to, hop.gain == 0, arrival.gain == 0
    arrival.to in outposts or arrival.to.rank >= 5 and not arrival.to in their_pawn_cover
    shows attacks(hop.to, arrival.to) at 2 * first + 1
    say plan "The plan is {hop} and {arrival}, which gives the knight a strong post"
    // Steinitz's manoeuvre in the Ruy Lopez.
    example "r1bq1rk1/ppppbppp/2n2n2/1B2p3/4P3/3P1N2/PPP2PPP/RNBQR1K1 w - -" line "Nbd2 d6 Nc4 Bd7 Na5"
        matches
    // But not here. The knight stays on d2.
    example "r1bq1rk1/ppppbppp/2n2n2/1B2p3/4P3/3P1N2/PPP2PPP/RNBQR1K1 w - -" line "Nbd2 d6 h3 Bd7 c3"
        matches nothing
}

/// The move supports the square on which a pawn then meets one of theirs.
idea preparedBreak weight 42 {
    let m = played(0)
    turn in 1..3
    let push = our_move(turn)
    is_settling, push.role == pawn, push.gain == 0, push.from != m.to
    push.to in hits(m) - attacks(m.from) or
        m.role == rook and m.to in behind(push.from) and m.to.file != m.from.file
    target in forward(beside(push.to)) & them & pawns
    shows attacks(push.to, target) at 2 * turn + 1
    say plan "The plan is the break {push}, against the {target}"
    // The Giuoco Piano.
    example "r1bqk1nr/pppp1ppp/2n5/2b1p3/2B1P3/5N2/PPPP1PPP/RNBQK2R w KQkq -" line "c3 Nf6 d4" matches
    // But not here. The pawn stops short.
    example "r1bqk1nr/pppp1ppp/2n5/2b1p3/2B1P3/5N2/PPPP1PPP/RNBQK2R w KQkq -" line "c3 Nf6 d3" matches nothing
}

/// A rook steps up its file, and the other comes in behind it.
idea doublingPlan weight 41 {
    let m = played(0)
    turn in 1..3
    let next = our_move(turn)
    m.role == rook, is_settling, next.role == rook, next.from != m.to, next.gain == 0
    next.to.file == m.to.file, next.from.file != m.to.file, none(files_of(m.to) & us & pawns)
    shows attacks(next.to, m.to) at 2 * turn + 1
    say plan "The plan is {next}, with both rooks on the {m:file}-file"
    example "r4rk1/pp3ppp/8/8/8/8/PP3PPP/R2R2K1 w - -" line "Rd2 h6 Rad1" matches
    // But not here. The second rook takes another file.
    example "r4rk1/pp3ppp/8/8/8/8/PP3PPP/R2R2K1 w - -" line "Rd2 h6 Rc1" matches nothing
}

/// A pawn goes forward twice to meet a chain of more pawns than we have on that wing, and leave one of them weak.
idea minorityAttack weight 44 {
    let m = played(0)
    turn in 1..4
    let push = our_move(turn)
    let wing = file(1..3)
    is_settling, m.role == pawn or m.role == rook, m.to in wing, not our_king in wing, not their_king in wing
    count(us & pawns & wing) < count(them & pawns & wing), push.role == pawn, push.gain == 0,
    push.to in file(2)
    target in forward(beside(push.to)) & them & pawns & file(3)
    shows attacks(push.to, target) at 2 * turn + 1
    say plan "The plan is a minority attack: {push} trades pawns and leaves {them} a weak one"
    // The Exchange Queen's Gambit.
    example "r1bqrnk1/pp2bppp/2p2n2/3p2B1/3P4/2NBPN2/PPQ2PPP/1R3RK1 w - -" line "b4 Ng6 b5" matches
    // But not here. The pawn stays on b4.
    example "r1bqrnk1/pp2bppp/2p2n2/3p2B1/3P4/2NBPN2/PPQ2PPP/1R3RK1 w - -" line "b4 Ng6 a4" matches nothing
}

/// In an ending the king walks up the board, a step at a time.
idea kingMarch weight 38 {
    let m = played(0)
    first in 1..3
    second in first + 1..4
    let step = our_move(first)
    let next = our_move(second)
    is_ending, any(pawns), m.role == king, is_settling, step.role == king, next.from == step.to
    distance(m.from, next.to) == 3, next.to.rank >= m.from.rank + 2
    shows stands(next.to) at 2 * second + 1
    say plan "The plan is to walk the king in, by {step} and {next}"
    // Capablanca - Tartakower, New York 1924.
    example "5k2/p1p4R/1pr5/3p1pP1/P2P1P2/2P2K2/8/8 w - -" line "Kg3 Rxc3+ Kh4 Rf3 g6 Rxf4+ Kg5 Re4 Kf6"
        matches
    // But not here. The king stays by its pawn.
    example "5k2/p1p4R/1pr5/3p1pP1/P2P1P2/2P2K2/8/8 w - -" line "Ke3 Rxc3+ Kd2 Rc4 Ke3" matches nothing
}
