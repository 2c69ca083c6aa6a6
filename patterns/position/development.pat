// Getting the pieces out, and the king away.
group Positional

/// A knight or bishop leaves its first square.
idea development weight 41 {
    let m = played(0)
    m.from in minors & rank(1) & (file(2..3) | file(6..7)), m.to.rank > 1, is_settling, count(pieces) >= 10
    let bearing = hits(m) & inner_centre
    shows attacks(m.to, bearing) at 1
    shows stands(m.to) at 1
    say purpose "It develops the {m:role}, with an eye on {bearing}"
    say purpose "It develops the {m:role}"
    say hint "Bring a new piece into play"
    // Smith - Morphy, New Orleans 1858.
    example "rnbqkbnr/pppp1p2/8/4N2p/2B1PppP/8/PPPP2P1/RNBQK2R b KQkq -"
        line "Nh6 d4 d6 Nd3 d5 exd5 Nf5 Qe2+ Be7" matches
    // From a game between engines.
    example "rnbqkbnr/pp2pppp/3p4/2p5/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq -" line "Bb5+ Bd7 Bxd7+" matches
    // But not here. The same position, and another move.
    example "rnbqkbnr/pp2pppp/3p4/2p5/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq -" line "Ke2" matches nothing
}

/// The king leaves the middle, and a rook comes nearer to it.
idea castling weight 46 {
    let m = played(0)
    m.castles
    shows stands(m.to) at 1
    say purpose "It gets the king out of the middle, and a rook into play"
    say hint "See to your king"
    // Morphy - Avery, Birmingham 1858.
    example "r2qkb1r/p2n1ppp/b1p1p3/3pP3/5P2/3BB3/PPP3PP/RN1QK2R w KQkq -"
        line "O-O Bxd3 Qxd3 Bc5 Nd2 Bxe3+ Qxe3 Qb6 Rae1" matches
    // From a game between engines.
    example "nrbqk2r/ppppbppp/8/P3P3/2P3Pn/2N5/1P3P1P/R1BQRBK1 b k -" line "O-O Bd3 b6" matches
    // But not here. The same position, and another move.
    example "nrbqk2r/ppppbppp/8/P3P3/2P3Pn/2N5/1P3P1P/R1BQRBK1 b k -" line "Kf8 Bd3 b6" matches nothing
}

/// Material is given up for the pawns in front of their king.
idea openingKing weight 53 {
    let m = played(0)
    is_sacrifice(m), is_accepted, any(us & queens), distance(m.to, their_king) <= 2
    m.victim == pawn or played(1).role == pawn, checks_on(1) or checks_on(2)
    shows stands(their_king)
    say purpose "It gives up material to strip the king of its shelter"
    say hint "Break open the king's position"
    // Morphy - Forde, New Orleans 1858.
    example "r1bq3r/ppp3pp/1b2k3/n2np3/2B5/B1P2Q2/P2P1PPP/RN2R1K1 w - -"
        line "Rxe5+ Kxe5 d4+ Ke6 g4 g6 Qe4+ Kf7 Bxd5+" matches
    // From a game between engines.
    example "r4rk1/1p3pp1/3p3p/PBP1p1q1/4P3/4P2b/3N1RP1/RQ4K1 b - -" line "Bxg2 Rxg2 Qxg2+" matches
    // But not here. The same position, and another move.
    example "r4rk1/1p3pp1/3p3p/PBP1p1q1/4P3/4P2b/3N1RP1/RQ4K1 b - -" line "Bc8" matches nothing
}

/// A pawn in front of the king makes room, so that a check on the back rank is not mate.
idea luft weight 25 {
    let m = played(0)
    m.role == pawn, our_king in rank(1), m.from in around(our_king), any(them & (rooks | queens)), is_settling
    around(our_king) & rank(2) - us - their_cover == nowhere, our_king.file >= 7 or our_king.file <= 2
    shows attacks(our_king, m.from) at 1
    say purpose "It gives the king a way out of the back rank"
    say hint "See to your king"
    // Morphy - Thompson, New York 1857.
    example "r5k1/ppq2pp1/2b4p/4b3/3Nr3/2P1B3/PPQ2PPP/3R1RK1 w - -"
        line "g3 Bxd4 cxd4 Qe7 d5 Bd7 Bc5 Rc8 Bxe7" matches
    // From a game between engines.
    example "r4rk1/1pp1qpbp/2n1b1p1/2PNp3/p3P3/P3QN1P/1P2BPP1/2R2RK1 b - -" line "f5 Nxe7+ Nxe7" matches
    // But not here. The same position, and another move.
    example "r4rk1/1pp1qpbp/2n1b1p1/2PNp3/p3P3/P3QN1P/1P2BPP1/2R2RK1 b - -" line "Bc8 Nxe7+ Nxe7"
        matches nothing
}

/// With the queens on, the king steps off an open line or into its corner.
idea kingSafety weight 21 {
    let m = played(0)
    m.role == king, not m.castles, not is_ending, any(them & queens), not in_check, is_settling
    count(reach(queen, m.to, occupancy(m)) - us) <= count(reach(queen, m.from) - us)
    shows stands(m.to) at 1
    say purpose "It tucks the king away on a less exposed square"
    say hint "See to your king"
    // Loewenthal - Morphy, London 1858.
    example "r4rk1/ppbbnnqp/2pp1pp1/P2Pp3/1PP1P3/3BBNNP/2Q2PP1/3RR1K1 b - -"
        line "Kh8 Kh1 cxd5 exd5 f5 Bc1 Rae8 Bb2 Ng8" matches
    // From a game between engines.
    example "r2q1rk1/2p2pb1/1p1p2pp/pPBPp3/P1P1P3/2N3Pb/3NBPnP/R2Q1K1R w - -" line "Kg1 dxc5 Bf1" matches
    // But not here. The same position, and another move.
    example "r2q1rk1/2p2pb1/1p1p2pp/pPBPp3/P1P1P3/2N3Pb/3NBPnP/R2Q1K1R w - -" line "Ba3" matches nothing
}

/// A pawn in front of the king moves or is traded, and their pieces make use of that.
idea weakenedKing weight 45 {
    let m = played(0)
    any(them & queens), m.role == pawn, distance(m.from, our_king) <= 2, m.from in files_of(around(our_king))
    our_king.file >= 6 or our_king.file <= 3 or m.from.file == 6
    turn in 1..3
    let blow = their_move(turn)
    at 2 * turn { in_check or any(attacks(blow.to) & around(our_king)) and blow.role != pawn and
            blow.gain == 0 }
    shows stands(blow.to) at 2 * turn
    say concession "It loosens the king's shelter, and {them} can attack it with {blow}"
    say fault "Neglecting the safety of the king"
    example "r4rk1/1pp1qpbp/2n1b1p1/2PNp3/p3P3/P3QN1P/1P2BPP1/2R2RK1 b - -" line "f5 Nxe7+ Nxe7" matches
    // But not here. The same position, and another move.
    example "r4rk1/1pp1qpbp/2n1b1p1/2PNp3/p3P3/P3QN1P/1P2BPP1/2R2RK1 b - -" line "Bc8 Nxe7+ Nxe7"
        matches nothing
}

/// A pawn in front of the king takes, and their rook or queen gets the file that it has left.
extend idea weakenedKing weight 46 {
    let m = played(0)
    let opened = m.from
    any(them & queens), m.role == pawn, m.gain == 1, opened in files_of(around(our_king))
    turn in 1..2
    let heavy = their_move(turn)
    heavy.role == rook or heavy.role == queen,
    heavy.to in files_of(opened | m.to) & files_of(around(our_king))
    shows stands(heavy.to) at 2 * turn
    say concession "It opens lines in front of the king, and {them} comes at it with {heavy}"
    say fault "Neglecting the safety of the king"
    // From a Lichess league game.
    example "rq3rk1/pppb1pp1/3p3p/4P1P1/5P2/4QB2/PPP4P/2KR3R b - -" line "hxg5 Rhg1 Bf5 Rxg5" matches
    // But not here. The pawn goes past.
    example "rq3rk1/pppb1pp1/3p3p/4P1P1/5P2/4QB2/PPP4P/2KR3R b - -" line "h5 Rhg1 Bf5 Rg2" matches nothing
}

/// One of their pieces takes a pawn in front of our king, where it could be taken.
extend idea weakenedKing weight 52 {
    turn in 1..2
    let take = their_move(turn)
    any(them & queens), our_king in rank(1), take.victim == pawn, value(take.role) in 3..5
    take.to in files_of(around(our_king)) & rank(2..3) - file(4..5),
    our_move(turn - 1).to != take.to or turn == 1
    at 2 * turn - 1 { is_sacrifice(take) or any(guards(take.to) & pawns) }
    shows attacks(take.from, take.to) at 2 * turn - 1
    say concession "It lets {them} break open the king's shelter with {take}"
    say fault "Neglecting the safety of the king"
    // From a Lichess league game.
    example "r1b2rk1/5ppp/p1pb4/1p1n4/3P3q/1BP5/PP3PPP/RNBQR1K1 w - -" line "h3 Bxh3 gxh3 Qxh3" matches
    // But not here. The shelter stays whole.
    example "r1b2rk1/5ppp/p1pb4/1p1n4/3P3q/1BP5/PP3PPP/RNBQR1K1 w - -" line "g3 Qh3 Re4 g5" matches nothing
}

/// A piece is given for a pawn in front of their king.
idea shelterSacrifice weight 52 {
    let m = played(0)
    any(us & queens), their_king in rank(8), m.victim == pawn, value(m.role) in 3..5, is_sacrifice(m)
    m.to in files_of(ring) & rank(6..7) - file(4..5)
    shows attacks(m.from, m.to)
    say purpose "It offers the {m:role} to break open the king's shelter"
    say hint "Look for a sacrifice in front of the king"
    say name "sacrifices against the king"
    // From a Lichess league game.
    example "r1b2rk1/5ppp/p1pb4/1p1n4/3P3q/1BP4P/PP3PP1/RNBQR1K1 b - -" line "Bxh3 gxh3 Qxh3" matches
    // But not here. The same position, and another move.
    example "r1b2rk1/5ppp/p1pb4/1p1n4/3P3q/1BP4P/PP3PP1/RNBQR1K1 b - -" line "Nf4 Qf3 Bf5" matches nothing
}

/// The king has to move before it has castled.
idea strandedKing weight 44 {
    our_king in file(5) & rank(1), any(them & queens), count(pieces) >= 10, any(us & rooks & corner_squares)
    turn in 0..1
    let step = our_move(turn)
    step.role == king, not step.castles
    shows stands(step.to) at 2 * turn + 1
    say concession "It leaves the king in the middle, where it can no longer castle"
    say fault "Neglecting the safety of the king"
    // Morphy - Journoud, Paris 1858.
    example "rnbqk1nr/pp2bppp/3p4/4p3/2BpP3/1QP2N2/PP3PPP/RNB1K2R b KQkq -"
        line "dxc3 Bxf7+ Kf8 Nxc3 Nc6 Bxg8 Rxg8 O-O Qe8" matches
    // From a game between engines.
    example "rnbqk1nr/ppp2ppp/8/3P4/7b/2N2Np1/PPPP2BP/R1BQK2R b KQkq -" last "gxh2+" line "Kf1 Kf8 Rxh2"
        matches
    // But not here. The same position, and another move.
    example "rnbqk1nr/ppp2ppp/8/3P4/7b/2N2Np1/PPPP2BP/R1BQK2R b KQkq -" last "gxh2+" line "Nxh4 Kf8 Rxh2"
        matches nothing
}

/// Their pieces get at the king, check after check.
idea kingAttack weight 43 {
    any(them & queens)
    count { turn in 1..4, at 2 * turn { in_check }, 2 * turn <= plies } >= 2
    turn in 1..2
    let check = their_move(turn)
    at 2 * turn { in_check }
    shows stands(check.to) at 2 * turn
    say concession "It lets {them} get at the king, starting with {check}"
    say fault "Neglecting the safety of the king"
    // Morphy - Rousseau, New Orleans 1849.
    example "rnbk1bnr/pp1p4/2p4p/4q3/2B2pQP/2N5/PPPP2P1/R1BKR3 b - -"
        line "Qc5 Bxg8 d5 Re8+ Kxe8 Qxc8+ Ke7 Nxd5+ Kd6" matches
    // From a game between engines.
    example "r1bq1rk1/ppp2pp1/3P1b1p/5P2/B1Q4n/8/PPP3PP/RNB2RK1 w - -" line "dxc7 Qd4+ Qxd4 Bxd4+ Kh1" matches
    // But not here. The same position, and another move.
    example "r1bq1rk1/ppp2pp1/3P1b1p/5P2/B1Q4n/8/PPP3PP/RNB2RK1 w - -" line "Bb3" matches nothing
}

/// The piece is chased from where it has just gone.
idea lostTime weight 35 {
    let m = played(0)
    let chase = played(1)
    m.gain == 0, m.role != pawn, m.role != king, played(2).from == m.to, played(2).gain == 0, chase.gain == 0
    value(chase.role) < value(m.role), at 2 { m.to in attacks(chase.to) }
    shows attacks(chase.to, m.to) at 2
    say concession "It loses time: {chase} chases the {m:role} away"
    say fault "Losing time"
    // Loewenthal - Morphy, London 1859.
    example "r2qk2r/1bp1npp1/pb1p1n1p/1p4B1/3PP3/1BN2N2/PP3PPP/R2QR1K1 w kq -"
        line "Bh4 g5 Bg3 Kf8 Qd3 c5 e5 dxe5 Bxe5" matches
    // From a game between engines.
    example "r1bqkbnr/1ppp1ppp/p1n5/1B2p3/4P3/5N2/PPPP1PPP/RNBQK2R w KQkq -" line "Ba4 b5 Bb3" matches
    // But not here. The same position, and another move.
    example "r1bqkbnr/1ppp1ppp/p1n5/1B2p3/4P3/5N2/PPPP1PPP/RNBQK2R w KQkq -" line "Bc4" matches nothing
}

/// One side has more pieces in play.
idea developmentLead weight 35 {
    count(pieces) >= 10
    let asleep = them & minors & rank(8)
    count(asleep) >= count(us & minors & rank(1)) + 2
    shows stands(asleep)
    say standing "{us} is ahead in development"
    example "2kr1bnr/1p2pppp/2B5/p1PpP3/6bP/2P1BN2/q2N1PP1/5RK1 w - -" line "Nh2 bxc6 Nxg4" matches
    // But not here. The other side is to move, and has no such edge.
    example "2kr1bnr/1p2pppp/2B5/p1PpP3/6bP/2P1B3/q2N1PPN/5RK1 b - -" line "bxc6 Nxg4 h5" matches nothing
}

/// Several pieces bear on a king that has few pawns in front of it.
idea kingPressure weight 40 {
    any(us & queens), count(besiegers & pieces) >= 3 or
        count(besiegers & pieces) >= 1 and count(them & pawns & around(ring) & files_of(ring)) <= 1
    shows stands(besiegers & pieces)
    say standing "{them}'s king is the one in danger"
    example "2r1k2r/1p1b2pp/2nBpn2/2Pp3q/p7/3B1N2/PP2QPPP/2R2RK1 w k -" line "Rfe1 e5 Nxe5" matches
    // But not here. The other side is to move, and has no such edge.
    example "2r1k2r/1p1b2pp/2nBpn2/2Pp3q/p7/3B1N2/PP2QPPP/2R1R1K1 b k -" line "e5 Nxe5 Qxe2" matches nothing
}

/// Whether their move of this turn attacks a dearer piece of ours, which then steps away.
define chases_on(turn: Number) = their_move(turn).gain == 0 and our_move(turn).gain == 0 and
    value(their_move(turn).role) < value(our_move(turn).role) and our_move(turn).role != king and
    at 2 * turn { our_move(turn).from in attacks(their_move(turn).to) }

/// Our pieces are chased with two moves running.
extend idea lostTime weight 41 {
    turn in 1..2
    chases_on(turn), chases_on(turn + 1)
    let first = their_move(turn)
    let second = their_move(turn + 1)
    shows attacks(first.to, our_move(turn).from) at 2 * turn
    say concession "It lets {them} drive the pieces back with {first} and {second}, gaining time"
    say fault "Losing time"
    // From a Lichess league game.
    example "rn2rbk1/1pqb1p1p/p2p1np1/2pP4/P1N1PB2/2N4P/1PQ1BPP1/1R3RK1 w - -" line "Bd3 b5 Ne3 c4 Be2"
        matches
    // But not here. The second push attacks nothing.
    example "rn2rbk1/1pqb1p1p/p2p1np1/2pP4/P1N1PB2/2N4P/1PQ1BPP1/1R3RK1 w - -" line "Kh1 b5 Ne3 c4 Kg1"
        matches nothing
}
