// Better squares for the pieces.
group Positional

/// The squares in their half, or on its edge, from which no pawn can chase a piece.
define outposts = their_holes & (rank(5..6) | rank(4) & file(3..6)) - file(1) - file(8)

/// A knight or bishop settles where no pawn can chase it.
idea outpost weight 47 {
    let m = played(0)
    m.role == knight or m.role == bishop and m.to in attacks(us & pawns), m.to in outposts, m.gain <= 1
    not is_accepted or takes_on(played(2), m.to)
    shows stands(m.to) at 1
    say purpose "It puts the {m:role} on an outpost, where no pawn can chase it"
    say hint "Find an outpost"
    // De Riviere - Morphy, Paris 1858.
    example "r4rk1/p1p1q1pp/1p3p2/3Pp3/4PP2/3B4/Pb1Q2PP/1R3R1K b - -" line "Bd4 f5 a6 Bc4 Qd6 a4 Rfb8 Rb3 Kf8"
        matches
    // From a game between engines.
    example "r1br2k1/2q2pp1/p1nb1n1p/1p1p4/N2P4/PN2BPP1/1P1Q2BP/R1R3K1 w - -" line "Nac5 Re8 Bf1" matches
    // But not here. The same position, and another move.
    example "r1br2k1/2q2pp1/p1nb1n1p/1p1p4/N2P4/PN2BPP1/1P1Q2BP/R1R3K1 w - -" line "Nc3 Re8 Bf1"
        matches nothing
}

/// A knight sets out for a better square, which the line then reaches or which is an outpost.
idea rerouting weight 38 {
    let m = played(0)
    m.role == knight, is_settling
    goal in hits(m) - us - m.from - their_pawn_cover - attacks(m.from)
    goal in outposts or
        some { turn in 1..4, our_move(turn).from == m.to, our_move(turn).to == goal, goal.rank >= 4 }
    shows attacks(m.to, goal) at 1
    say purpose "It reroutes the knight towards {goal:square}"
    say hint "Find a better square for a knight"
    // Morphy - Boden, London 1858.
    example "r2qr3/pp3p1k/3p1pbp/n1pP4/4P1P1/2QB1N1P/PP3P2/4RRK1 w - -"
        line "Nh4 b6 f4 Kg7 Nxg6 fxg6 e5 Rc8 Bb1" matches
    // From a game between engines.
    example "r3k2r/ppp1npb1/2nP2q1/7p/2BP1Bb1/P1P1Q1P1/1P1N3P/R4RK1 b kq -" last "cxd6" line "Ne4 O-O-O d5"
        matches
    // But not here. The same position, and another move.
    example "r3k2r/ppp1npb1/2nP2q1/7p/2BP1Bb1/P1P1Q1P1/1P1N3P/R4RK1 b kq -" last "cxd6" line "Nb3 O-O-O d5"
        matches nothing
}

/// A piece that had few squares gets many more.
idea improvement weight 19 {
    let m = played(0)
    m.role != pawn, m.role != king, is_settling, new_scope(m) >= scope(m.from) + 2
    shows attacks(m.to, hits(m) - us - their_pawn_cover - attacks(m.from)) at 1
    say purpose "It gives the {m:role} more to do, on a more active square"
    say hint "Improve your worst piece"
    example "r2q2k1/p6p/5p2/1p2p3/1B4P1/1b3N1P/P7/1R2b2K w - -" last "Rxb3" line "Rc8 Be7 Qd5" matches
    // But not here. The same position, and another move.
    example "r2q2k1/p6p/5p2/1p2p3/1B4P1/1b3N1P/P7/1R2b2K w - -" last "Rxb3" line "Rb8 Be7 Qd5" matches nothing
}

/// The piece that was about to take is pinned.
extend idea pinning weight 51 {
    let m = played(0)
    man in hits(m) & them - pinned
    target in en_prise & attacks(man) - line(man, their_king) - m.from
    after m { man in pinned, danger(target) == 0 }
    shows aligned(m.to, man, their_king) at 1
    say purpose "It pins the {man}, which then cannot take the {target}"
    say hint "Look for a pin"
    // From a Lichess league game.
    example "r1bqk2r/pppp1ppp/3b1n2/4P3/3Q4/2N5/PPP2PPP/R1B1KB1R b KQkq -" line "Qe7 Bf4 Bc5"
        matches
    // But not here. The bishop steps back.
    example "r1bqk2r/pppp1ppp/3b1n2/4P3/3Q4/2N5/PPP2PPP/R1B1KB1R b KQkq -" line "Be7 exf6 Bxf6"
        matches nothing
}

/// A piece is pinned, and stays so or has to be seen to.
idea pinning weight 34 {
    let m = played(0)
    LineAttack(m, front, back)
    value(back) > value(front), back in kings | queens, is_settling
    shows aligned(m.to, front, back) at 1
    say purpose "It pins the {front} to the {back}"
    say hint "Look for a pin"
    // Morphy - Anderssen, Paris 1858.
    example "r1bq1rk1/1p2n1bp/p3p1p1/3pP3/1n1P4/2NBB3/PP1QN1PP/R4RK1 w - -"
        line "Bg5 Nxd3 Qxd3 Bd7 Qh3 Qe8 Ng3 Rc8 Rxf8+" matches
    // From a game between engines.
    example "rnbqk2r/pppp1ppp/4pn2/8/1bPP4/2N5/PP2PPPP/R1BQKBNR w KQkq -" line "Bg5 Bxc3+ bxc3" matches
    // But not here. The same position, and another move.
    example "rnbqk2r/pppp1ppp/4pn2/8/1bPP4/2N5/PP2PPPP/R1BQKBNR w KQkq -" line "Bd2 Bxc3 bxc3" matches nothing
}

/// One more piece bears on something that no pawn guards.
idea pressure weight 31 {
    let m = played(0)
    target in hits(m) & them - attacks(m.from) - their_pawn_cover - kings
    m.role != pawn, not is_accepted, target in pawns or target in loose or value(target) > value(m.arriving)
    target.role != m.role
    shows attacks(m.to, target) at 1
    say purpose "It puts pressure on the {target}"
    say hint "Find a target"
    // Morphy - Loewenthal, London 1858.
    example "5k2/p5p1/1p3p1p/2p1pP1K/P3P1P1/1P1P4/7P/8 w - -" line "Kg6 Kg8 h3 Kf8 h4 Kg8 g5 hxg5 hxg5"
        matches
    // From a game between engines.
    example "r4Bk1/pp2pp1p/2n3p1/P1p5/Rn2P3/1bN5/1P3PPP/4KBNR b K -" last "Bxa4" line "Nxa4 Kxf8 f3" matches
    // But not here. The same position, and another move.
    example "r4Bk1/pp2pp1p/2n3p1/P1p5/Rn2P3/1bN5/1P3PPP/4KBNR b K -" last "Bxa4" line "Nb1 Kxf8 f3"
        matches nothing
}

/// A pawn or a cheaper piece attacks one of theirs, which has to go.
idea gainingTime weight 36 {
    let m = played(0)
    target in hits(m) & them & pieces - attacks(m.from)
    value(target) > value(m.arriving), not is_accepted, played(1).from == target
    shows attacks(m.to, target) at 1
    say purpose "It drives the {target} away, with gain of time"
    say hint "Chase a piece away"
    // Loewenthal - Morphy, London 1858.
    example "3r1rk1/ppp2np1/6q1/2PP1pP1/2B2P2/6Q1/P5K1/R4R2 b - -"
        line "b5 Bb3 a5 Rae1 Rfe8 Re6 Rxe6 dxe6 Kf8" matches
    // From a game between engines.
    example "r2r4/2p3b1/1p1Pkpp1/pPp1p2p/P1P1P3/2N1N1PP/5PK1/R6R w - -" line "dxc7 Rd7 Ned5" matches
    // But not here. The same position, and another move.
    example "r2r4/2p3b1/1p1Pkpp1/pPp1p2p/P1P1P3/2N1N1PP/5PK1/R6R w - -" line "Kf1 Rd7 Ned5" matches nothing
}

/// With the queens on, one more piece bears on their king.
idea joiningAttack weight 32 {
    let m = played(0)
    any(us & queens), m.role != pawn, m.role != king, is_settling, any(besiegers & pieces - m.from)
    let squares = hits(m) & ring
    any(squares), none(attacks(m.from) & ring)
    shows attacks(m.to, squares) at 1
    say purpose "It brings the {m:role} into the attack on the king"
    say hint "Bring another piece to the attack"
    // Lichtenhein - Morphy, New York 1857.
    example "r2qkb1r/p1pb1ppp/2p5/3pP3/4n3/3B4/PPP2PPP/RNBQK2R b KQkq -"
        line "Bc5 Bxe4 Qh4 Qe2 dxe4 Be3 Bg4 Qc4 Bxe3" matches
    // From a game between engines.
    example "r7/1ppnk1p1/p7/3P3p/2P1p3/3P1K2/PP4B1/6q1 w - -" last "dxe4" line "Rf8+ Ke2 Rf2+" matches
    // But not here. The same position, and another move.
    example "r7/1ppnk1p1/p7/3P3p/2P1p3/3P1K2/PP4B1/6q1 w - -" last "dxe4" line "Ra7" matches nothing
}

/// The move guards or clears the square of a later one.
idea preparation weight 22 {
    let m = played(0)
    turn in 1..2
    let next = our_move(turn)
    is_settling, next.from != m.to, next.from in us, next.role != king or next.castles, next.gain == 0
    next.to in hits(m) - attacks(m.from) and next.to in their_cover or
        m.from in between(next.from, next.to) | next.to or
        next.role == pawn and m.role == rook and m.to in behind(next.from)
    shows stands(next.from) at 1
    say purpose "It prepares {next}"
    say hint "Prepare your next move"
    // Harrwitz - Morphy, Paris 1858.
    example "2r5/5pk1/6pp/1R1pP3/p2P4/8/1P1K2PP/8 b - -" line "Ra8 Rxd5 a3 bxa3 Rxa3 Rc5 Kf8 Ke2 Ke7" matches
    // From a game between engines.
    example "8/r4pkp/2n3p1/p3P3/2p4P/1p3PP1/4RK2/3r4 b - -" line "c3 Re1 Rd2+" matches
    // But not here. The same position, and another move.
    example "8/r4pkp/2n3p1/p3P3/2p4P/1p3PP1/4RK2/3r4 b - -" line "Kf8 Re1 Rd2+" matches nothing
}

/// A piece goes one step of a longer way.
idea manoeuvre weight 14 {
    let m = played(0)
    turn in 1..3
    let next = our_move(turn)
    is_settling, m.role != pawn, next.from == m.to, next.to != m.from, not next.to in attacks(m.from)
    shows attacks(m.to, next.to) at 2 * turn
    say purpose "It sends the {m:role} on its way to {next:square}"
    say hint "Find a better square for a piece"
    example "1k4r1/1p2q2p/2p4P/b4pp1/P1PPp3/4P1P1/2QB1PKR/8 b - -" line "Qc7 Bxa5 Qxa5" matches
    // But not here. The same position, and another move.
    example "1k4r1/1p2q2p/2p4P/b4pp1/P1PPp3/4P1P1/2QB1PKR/8 b - -" line "Qa3" matches nothing
}

/// A piece goes back from a forward post to our own two ranks, and stays there.
idea passivity weight 32 {
    let m = played(0)
    m.role != pawn, m.role != king, is_settling, not in_check, m.from.rank >= 4, m.to.rank <= 2
    new_scope(m) < scope(m.from) or m.from.rank >= 6, played(2).from != m.to, not gives_check(m)
    shows stands(m.to) at 1
    say concession "It is too passive: the {m:role} goes back, and leaves {them} a free hand"
    say fault "Retreating without need"
    // From a Lichess league game.
    example "r4rk1/ppqb1pp1/3R4/6P1/8/4QB2/PPP4P/2K4R w - -" line "Rdd1 Bf5 c3 Rfe8" matches
    // But not here. The rook keeps its post.
    example "r4rk1/ppqb1pp1/3R4/6P1/8/4QB2/PPP4P/2K4R w - -" line "Qe7 Rac8 c3 Qc4" matches nothing
}

/// A piece goes where it has next to no squares, and stays there.
idea offside weight 27 {
    let m = played(0)
    m.role == knight or m.role == bishop, m.gain == 0, m.to in edge_squares, new_scope(m) <= 2
    new_scope(m) + 2 <= scope(m.from), played(2).from != m.to, played(4).from != m.to
    shows stands(m.to) at 1
    say concession "It puts the {m:role} out of play"
    say fault "Misplacing pieces"
    // Morphy - Harrwitz, Paris 1858.
    example "rr6/2p1q1kp/3bnnp1/1p2pP2/4P3/pP2B1P1/P1PNQ1BP/2KR1R2 b - -"
        line "Nf8 g4 Qe8 Bf3 Qc6 Nb1 b4 Qf2 N8d7" matches
    // From a game between engines.
    example "r2qkb1r/5p2/np2p1pp/2ppPN2/b2P4/N1PB1Q2/P4PPP/R1B2RK1 b kq -" last "gxf5" line "Bb1 cxd4 cxd4"
        matches
    // But not here. The same position, and another move.
    example "r2qkb1r/5p2/np2p1pp/2ppPN2/b2P4/N1PB1Q2/P4PPP/R1B2RK1 b kq -" last "gxf5" line "Be2 cxd4 cxd4"
        matches nothing
}

/// Their knight gets to a square from which no pawn can chase it.
idea concededOutpost weight 37 {
    turn in 1..2
    let hop = their_move(turn)
    hop.role == knight, hop.to in rank(3..4) & file(2..7), not takes_on(our_move(turn), hop.to), hop.gain == 0
    at 2 * turn { hop.to in our_holes }, hop.to in attacks(played(0).from) or not hop.to in our_holes
    shows stands(hop.to) at 2 * turn
    say concession "It gives up {hop:square} to the knight, which no pawn can chase from there"
    say fault "Letting pieces into the position"
    // Anderssen - Morphy, Paris 1858.
    example "6B1/7P/2R5/5pk1/3Pp2r/4P3/3n1K2/8 w - -" line "Ke2 Rh2+ Kd1 Nf3 Rc7 Kg6 d5 f4 exf4" matches
    // From a game between engines.
    example "2kr3r/ppq1bppp/2nnp3/1B6/5B2/2NR1Q1P/PPP2PP1/1K5R b - -" line "e5 Nd5 Nxb5" matches
    // But not here. The same position, and another move.
    example "2kr3r/ppq1bppp/2nnp3/1B6/5B2/2NR1Q1P/PPP2PP1/1K5R b - -" line "Bf6 Nd5 Nxb5" matches nothing
}

/// Two bishops against one, or none.
idea bishopPair weight 30 {
    count(us & bishops) == 2, count(them & bishops) < 2, at calm_ply { count(us & bishops) == 2 }
    shows stands(us & bishops)
    say standing "{us} has the bishop pair"
    example "2r1k2r/1p1b2pp/2nBpn2/2Pp3q/p7/3B1N2/PP2QPPP/2R2RK1 w k -" line "Rfe1 e5 Nxe5" matches
    // But not here. The other side is to move, and has no such edge.
    example "2r1k2r/1p1b2pp/2nBpn2/2Pp3q/p7/3B1N2/PP2QPPP/2R1R1K1 b k -" line "e5 Nxe5 Qxe2" matches nothing
}

/// A knight stands on an outpost.
idea strongKnight weight 28 {
    man in us & knights & outposts & attacks(us & pawns) & rank(5..6)
    shows attacks(us & pawns, man)
    say standing "{us} has a strong knight on {man:square}, which no pawn can chase"
    example "r1br4/pp1pkpp1/n2N3p/2P1p3/6n1/P1Q3P1/qP2PPBP/2R1K1NR w K -" line "f4 exf4 Nf5+" matches
    // But not here. The other side is to move, and has no such edge.
    example "r1br4/pp1pkpp1/n2N3p/2P1p3/5Pn1/P1Q3P1/qP2P1BP/2R1K1NR b K -" line "exf4 Nf5+ Ke8"
        matches nothing
}
