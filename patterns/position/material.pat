// Captures, trades, and looking after what is attacked.
group Positional

/// What has just been taken is taken back.
idea recapture weight 60 {
    let m = played(0)
    victim in m.to & last.to
    last.gain > 0
    shows attacks(m.from, victim)
    say purpose "It takes back with the {m:role}"
    say hint "Take back"
    example "r4Bk1/pp2pp1p/2n3p1/P1p5/Rn2P3/1bN5/1P3PPP/4KBNR b K -" last "Bxa4" line "Nxa4 Kxf8 f3" matches
    // But not here. The same position, and another move.
    example "r4Bk1/pp2pp1p/2n3p1/P1p5/Rn2P3/1bN5/1P3PPP/4KBNR b K -" last "Bxa4" line "Nb1 Kxf8 f3"
        matches nothing
}

/// A capture that the other side never gets back.
idea extraMaterial weight 56 {
    let m = played(0)
    victim in m.to & them
    outcome > 0, calm_ply >= 3, profit(m) > 0 or not is_accepted and not is_sacrifice(m),
    last.to != victim or last.gain == 0
    shows attacks(m.from, victim)
    say purpose "It takes the {victim}, and {them} does not get it back"
    say hint "See what you can take"
    example "r2r4/2p3b1/1p1Pkpp1/pPp1p2p/P1P1P3/2N1N1PP/5PK1/R6R w - -" line "dxc7 Rd7 Ned5 Rd6 Ra2" matches
    // But not here. The same position, and another move.
    example "r2r4/2p3b1/1p1Pkpp1/pPp1p2p/P1P1P3/2N1N1PP/5PK1/R6R w - -" line "Kf1 Rd7 Ned5 Rxd6 Ra2"
        matches nothing
}

/// An attacked piece steps away.
idea retreat weight 50 {
    let m = played(0)
    man in m.from & en_prise & pieces
    m.gain == 0, not is_sacrifice(m), not is_accepted, not gives_check(m)
    shows attacks(them, man)
    say purpose "It takes the {man:role} out of attack"
    say hint "One of your pieces is attacked"
    // De Riviere - Morphy, Paris 1858.
    example "r2q1rk1/ppp2pp1/1bn2np1/8/2BP4/B5NP/P4PP1/R2Q1RK1 b - -"
        line "Re8 Qb3 Qd7 Rad1 Na5 Qd3 Rad8 Bb2 Nxc4" matches
    // From a game between engines.
    example "rnbqk2r/pppp2p1/4p2p/5pn1/2PP3P/P1P5/4QPP1/R1B1KBNR b KQkq -" line "Nf7 g4 d6" matches
    // But not here. The same position, and another move.
    example "rnbqk2r/pppp2p1/4p2p/5pn1/2PP3P/P1P5/4QPP1/R1B1KBNR b KQkq -" line "Ke7 g4 d6" matches nothing
}

/// An attacked piece is given a guard.
idea protection weight 49 {
    let m = played(0)
    man in en_prise & hits(m) - m.from
    is_settling, after m { danger(man) == 0 }
    shows attacks(m.to, man) at 1
    say purpose "It protects the {man}, which was under attack"
    say hint "Something of yours needs a guard"
    // Morphy - Boden, London 1858.
    example "r4rk1/2p2pp1/pp1b1q1p/3Pp3/2P1b1P1/P3BN1P/1PP1QP2/R3K1R1 w Q -"
        line "Rg3 Bxf3 Rxf3 Qh4 Rg3 e4 Rg1 Qxh3 O-O-O" matches
    // From a game between engines.
    example "1k4r1/1p2q2p/2p4P/b4pp1/P1PPp3/4P1P1/2QB1PKR/8 b - -" line "Qc7 Bxa5 Qxa5" matches
    // But not here. The same position, and another move.
    example "1k4r1/1p2q2p/2p4P/b4pp1/P1PPp3/4P1P1/2QB1PKR/8 b - -" line "Qa3" matches nothing
}

/// A piece that may come under fire is given a guard in good time.
idea overprotection weight 17 {
    let m = played(0)
    man in us & hits(m) & their_cover - attacks(m.from) - m.from - kings
    is_settling
    shows attacks(m.to, man) at 1
    say purpose "It gives the {man} another guard"
    say hint "Make your position safer"
    example "2r2rk1/p4ppp/4p3/2Pb2q1/1P1N4/4PP2/P1Q2KPP/2R1R3 b - -" line "Rfe8 Kg1 h6" matches
    // But not here. The same position, and another move.
    example "2r2rk1/p4ppp/4p3/2Pb2q1/1P1N4/4PP2/P1Q2KPP/2R1R3 b - -" line "Rfd8 Kg1 h6" matches nothing
}

/// A check has to be met.
idea outOfCheck weight 15 {
    checker in checkers
    shows attacks(checker, our_king)
    say purpose "It meets the check from the {checker}"
    // Morphy - De Riviere, Paris 1863.
    example "8/8/8/1pk5/3p4/PR6/3K3r/8 w - -" line "Kc1 Kc4 Rg3 d3 Rg8 Ra2 Rc8+ Kb3 Rb8" matches
    // From a game between engines.
    example "4r1k1/8/8/8/8/8/P7/4K3 w - -" line "Kd2" matches
    // But not here. The rook gives no check.
    example "5rk1/8/8/8/8/8/P7/4K3 w - -" line "Kd2" matches nothing
}

/// The side that is ahead trades pieces, or offers to.
idea simplifying weight 38 {
    let m = played(0)
    balance >= 1, m.role != pawn, m.role != king, outcome >= 0, last.gain == 0
    other in (m.to | hits(m)) & them & pieces
    value(other) == value(m.from), other == m.to and is_accepted or m.gain == 0 and other.role == m.role
    shows stands(m.from | other)
    say purpose "It goes for a trade of pieces, which helps the side that is ahead"
    say hint "You are ahead, so look for a trade"
    // Boden - Morphy, London 1858.
    example "4rrk1/p1q3pp/1p1RPp2/1Pp5/P1p5/6Q1/2P3PP/3R3K b - -"
        line "Rd8 Kg1 Rxd6 Qxd6 Qxd6 Rxd6 Re8 Kf2 Kf8" matches
    // From a game between engines.
    example "r1bqk1nr/1pp2pb1/p2p3p/3P2p1/4P3/2N2Q1P/PPP5/R1B1KB1R b KQkq -" line "Qf6 Qe2 Ne7" matches
    // But not here. The same position, and another move.
    example "r1bqk1nr/1pp2pb1/p2p3p/3P2p1/4P3/2N2Q1P/PPP5/R1B1KB1R b KQkq -" line "Qd7 Qe2 Ne7"
        matches nothing
}

/// A bishop that its own pawns hem in is given for a better piece.
idea tradingBadBishop weight 39 {
    let m = played(0)
    m.role == bishop, count(us & pawns & colour(m.from)) >= count(us & pawns - colour(m.from)) + 2
    other in m.to & them & minors | hits(m) & them & bishops
    other != m.to or is_accepted
    shows stands(m.from | us & pawns & colour(m.from) & wide_centre)
    say purpose "It goes to trade the bad bishop, which {us}'s own pawns hem in, for the {other}"
    say hint "Trade your worst piece"
    // Medley - Morphy, London 1858.
    example "r4r1k/pp3ppp/2p4n/4PP2/1nBNb1P1/7P/PB6/3R1RK1 b - -" line "Bd5 Bxd5 Nxd5 g5 Ng8 Rf3 Rfe8 e6 fxe6"
        matches
    // From a game between engines.
    example "8/4b3/R1pk4/p2b2p1/1p1P4/1P1K2pP/P5B1/8 w - -" line "Bxd5 Kxd5 Ke2" matches
    // But not here. The same position, and another move.
    example "8/4b3/R1pk4/p2b2p1/1p1P4/1P1K2pP/P5B1/8 w - -" line "Bf1" matches nothing
}

/// A well placed piece of theirs is taken off, or offered a trade.
idea tradingActivePiece weight 37 {
    let m = played(0)
    other in (m.to | hits(m)) & them & pieces & rank(1..5)
    value(other) == value(m.from), other == m.to and is_accepted or m.gain == 0 and other.role == m.role
    other in wide_centre | rank(1..4), last.gain == 0
    shows stands(other)
    say purpose "It challenges the {other}, one of {them}'s best pieces"
    say hint "Trade off an active enemy piece"
    // Loewenthal - Morphy, London 1858.
    example "r4rk1/2Q4p/p3b1p1/3Nqp1n/2Ppp3/8/PP3PBP/R1B1K2R b KQ -"
        line "Qg7 Qxg7+ Nxg7 Nb6 Rab8 c5 Nh5 b4 Kf7" matches
    // From a game between engines.
    example "rnb1k1nr/pp1qbppp/2p1p3/8/4NB2/3B1N2/PPP1QPPP/R3K2R b KQkq -" line "Nf6 Nxf6+ Bxf6" matches
    // But not here. The same position, and another move.
    example "rnb1k1nr/pp1qbppp/2p1p3/8/4NB2/3B1N2/PPP1QPPP/R3K2R b KQkq -" line "Kd8 Nf6 Bxf6" matches nothing
}

/// A knight is given for one of two bishops.
idea winningBishopPair weight 36 {
    let m = played(0)
    m.role == knight, m.victim == bishop, count(us & bishops) == 2, at calm_ply { count(us & bishops) == 2 }
    shows stands(us & bishops)
    say purpose "It trades a knight for a bishop, and leaves {us} with the bishop pair"
    say hint "Think about which minor pieces to keep"
    example "4k2r/pp3pp1/4bn1p/3p2N1/1n1P4/6P1/P2KPPBP/2B4R w k -" line "Nxe6 fxe6 Ba3" matches
    // But not here. The same position, and another move.
    example "4k2r/pp3pp1/4bn1p/3p2N1/1n1P4/6P1/P2KPPBP/2B4R w k -" line "Nf3" matches nothing
}

/// A trade that a pawn has to answer.
idea damagingPawns weight 40 {
    let m = played(0)
    m.gain > 0, is_accepted, played(1).role == pawn, profit(m) >= 0, not takes_on(played(2), m.to),
    any(pieces)
    let before = count(frail(them))
    at 2 { m.to in frail(them) | ahead(them & pawns), count(frail(them)) > before }
    shows stands(m.to) at 2
    say purpose "It makes a pawn take back, which leaves {them} with weak pawns on the {m:file}-file"
    say hint "Spoil the other side's pawns"
    // Paulsen - Morphy, New Orleans 1857.
    example "r3k2r/p1pbnppp/2pp1q2/2b5/B3P3/2N1B3/PPP2PPP/R2Q1RK1 b kq -"
        line "Bxe3 fxe3 Qh6 Qd3 Ng6 Rae1 Ne5 Qe2 O-O" matches
    // From a game between engines.
    example "2bqr1k1/1p3pp1/r1p5/p6p/2B1PPn1/3P2K1/PPPQ2P1/RNB4R w - -" line "Bxa6 bxa6 Qe2" matches
    // But not here. The same position, and another move.
    example "2bqr1k1/1p3pp1/r1p5/p6p/2B1PPn1/3P2K1/PPPQ2P1/RNB4R w - -" line "Bb3" matches nothing
}

/// Any other even trade.
idea trade weight 12 {
    let m = played(0)
    other in (m.to | hits(m)) & them
    value(other) == value(m.from), other == m.to or
        m.gain == 0 and other.role == m.role and not other in pawns
    let twin = only(other & men(m.role))
    shows stands(m.from | other)
    say purpose "It goes for a trade of {twin:role}s"
    say purpose "It trades the {m:role} for the {other}"
    say hint "Think about a trade"
    // Morphy - Loewenthal, London 1858.
    example "4rnk1/ppq2pp1/2pb3p/3p1N2/3P3B/5Q1P/PPP2PP1/5RK1 w - -" line "Bg3 Bxg3 fxg3 Re4 c3 Nh7 h4 h5 c4"
        matches
    // From a game between engines.
    example "r2r4/2p3b1/1p1Pkpp1/pPp1p2p/P1P1P3/2N1N1PP/5PK1/R6R w - -" line "dxc7 Rd7 Ned5" matches
    // But not here. The same position, and another move.
    example "r2r4/2p3b1/1p1Pkpp1/pPp1p2p/P1P1P3/2N1N1PP/5PK1/R6R w - -" line "Kf1 Rd7 Ned5" matches nothing
}

/// A piece that was offered a trade steps away.
idea avoidingTrade weight 24 {
    let m = played(0)
    is_settling, m.role != pawn, m.role != king, not m.from in en_prise
    other in guards(m.from) & pieces
    value(other) == value(m.from), not m.to in attacks(other)
    shows attacks(other, m.from)
    say purpose "It keeps the {m:role} on the board, where {them} could have traded it"
    say hint "Keep the pieces on"
    // Morphy - Anderssen, Paris 1858.
    example "rn1qk2r/ppp2ppp/4pn2/8/2PPb3/1QP1BN2/P4PPP/R3KB1R w KQkq -"
        line "Nd2 Bc6 Bd3 Nbd7 Qc2 h6 O-O O-O Rae1" matches
    // From a game between engines.
    example "3r1k2/pQpbb2p/2q2rp1/5pBn/1PB5/7P/P1PN1PP1/4RRK1 w - -" last "Bxf6" line "Qd6 Bxe7+ Qxe7" matches
    // But not here. The same position, and another move.
    example "3r1k2/pQpbb2p/2q2rp1/5pBn/1PB5/7P/P1PN1PP1/4RRK1 w - -" last "Bxf6" line "Qxb7" matches nothing
}

/// Material is lost, and does not come back.
idea lostMaterial weight 51 {
    calm_ply >= 3, outcome < 0
    turn in 1..2
    let take = their_move(turn)
    take.gain > 0, not takes_on(our_move(turn), take.to) or
        take.gain > our_move(turn).gain + our_move(turn - 1).gain
    not takes_on(our_move(turn - 1), take.to) or take.gain > our_move(turn - 1).gain
    let small = if outcome == -1 and take.victim == pawn then take else played(-9)
    shows attacks(take.from, take.to) at 2 * turn - 1
    say concession "It loses a pawn on {small:square}, for too little in return"
    say concession "It costs material in the play that follows, starting with {take}"
    say fault "Giving up material for too little"
    // Morphy - Rousseau, New Orleans 1849.
    example "rnbk1bnr/pp1p4/2p4p/4q3/2B2pQP/2N5/PPPP2P1/R1BKR3 b - -"
        line "Qc5 Bxg8 d5 Re8+ Kxe8 Qxc8+ Ke7 Nxd5+ Kd6" matches
    // From a game between engines.
    example "3r1k2/pQpbb2p/2q2rp1/5pBn/1PB5/7P/P1PN1PP1/4RRK1 w - -" last "Bxf6"
        line "Qd6 Bxe7+ Qxe7 Rxe7 Be8" matches
    // But not here. The same position, and another move.
    example "3r1k2/pQpbb2p/2q2rp1/5pBn/1PB5/7P/P1PN1PP1/4RRK1 w - -" last "Bxf6" line "Qa4" matches nothing
}

/// One of two bishops goes for a knight.
idea lostBishopPair weight 30 {
    count(us & bishops) == 2, outcome == 0, count(pawns) <= 14
    played(0).role == bishop and played(0).victim == knight and is_accepted or
        played(1).role == knight and played(1).victim == bishop
    at calm_ply { count(us & bishops) == 1, count(them & bishops) == 2 }
    shows stands(them & bishops)
    say concession "It leaves {them} with the bishop pair"
    say fault "Making poor trades"
    // Morphy - Bierwisch, Paris 1858.
    example "r2qk2r/pp1nnppp/2pb4/3p3b/3P4/3BBN1P/PPPN1PP1/R2QR1K1 b kq -"
        line "Bxf3 Nxf3 h6 Qd2 Qc7 c4 dxc4 Bxc4 f5" matches
    // From a game between engines.
    example "r2qR1k1/pp3p1p/n1pb1pp1/8/3P2b1/2PB1N2/PPQ2PPP/R1B3K1 b - -" last "Qxe8" line "Bxa6 bxa6 Bh6"
        matches
    // But not here. The same position, and another move.
    example "r2qR1k1/pp3p1p/n1pb1pp1/8/3P2b1/2PB1N2/PPQ2PPP/R1B3K1 b - -" last "Qxe8" line "Bc4"
        matches nothing
}

/// The last pieces come off, and the kings and pawns are not ours to hold.
idea badPawnEnding weight 52 {
    any(pieces), calm_ply >= 2, played(0).gain >= 3 or played(1).gain >= 3
    at min(calm_ply, 3) { none(pieces) }
    shows stands(pieces)
    say concession "It lets the last pieces come off, and the pawn ending is not as good"
    say fault "Making poor trades"
    example "6Q1/2p2k2/2P1p3/3pK3/1p1P4/8/8/8 b - -" line "Kxg8 Kf6 e5" matches
    // But not here. The same position, and another move.
    example "6Q1/2p2k2/2P1p3/3pK3/1p1P4/8/8/8 b - -" line "Ke7" matches nothing
}

/// The queens come off while ours was the one that had something to attack.
idea queenTrade weight 34 {
    count(queens) == 2, played(0).victim == queen or played(1).victim == queen, outcome == 0
    at min(calm_ply, 3) { none(queens) }
    count(besiegers) >= 2 or balance < 0
    shows stands(queens)
    say concession "It lets the queens come off, which suits {them}"
    say fault "Making poor trades"
    // Morphy - Anderssen, Paris 1858.
    example "7k/p1p5/1p2p3/4Pp1P/6r1/2PQ2R1/q4B2/5K2 b - -" line "Qc4 Qxc4 Rxc4 Rg6 Rc6 c4 a5 Ke2 Rxc4"
        matches
    // From a game between engines.
    example "r2q2k1/6p1/2p1b3/1p1n1pQ1/p2P4/P2P2P1/BP1BKP2/R7 b - -" line "Qxg5 Bxg5 Kf7" matches
    // But not here. The same position, and another move.
    example "r2q2k1/6p1/2p1b3/1p1n1pQ1/p2P4/P2P2P1/BP1BKP2/R7 b - -" line "Qb6" matches nothing
}

/// The side that is behind lets a pair of pieces come off.
idea tradeWhenBehind weight 42 {
    turn in 0..1
    let take = played(turn)
    balance <= -2, outcome <= 0, last.gain == 0, take.gain >= 3, take.to == played(0).to
    takes_on(played(turn + 1), take.to), played(turn + 1).gain == take.gain
    shows stands(played(0).from)
    say concession "It lets a pair of pieces come off, which helps the side that is ahead"
    say fault "Making poor trades"
    // From a Lichess league game.
    example "6k1/6p1/p1q2p1p/5P2/7P/2BQ1P2/6K1/8 b - -" line "Qb5 Qxb5 axb5 Kf2" matches
    // But not here. The queens stay on.
    example "6k1/6p1/p1q2p1p/5P2/7P/2BQ1P2/6K1/8 b - -" line "Kh8 Be1 Qc1 Bg3" matches nothing
}

/// An even trade brings the piece that takes back from its first rank to the middle.
idea helpfulTrade weight 36 {
    let back = played(1)
    is_accepted, played(0).gain == back.gain, last.gain == 0 or last.to != back.to, value(back.role) >= 3
    back.role != king, back.from in rank(8), back.to in wide_centre
    not takes_on(played(2), back.to), played(3).from != back.to
    shows stands(back.to) at 2
    say concession "The trade helps {them}: it brings the {back:role} to a strong post on {back:square}"
    say fault "Making poor trades"
    // From a Lichess league game.
    example "r1bqkb1r/pppp1ppp/2n2n2/8/3NP3/2N5/PPP2PPP/R1BQKB1R b KQkq -" line "Nxd4 Qxd4 d6 Bf4" matches
    // But not here. The queen is chased away again.
    example "r1bqkb1r/pppp1ppp/2n2n2/8/3NP3/2N5/PPP2PPP/R1BQKB1R b KQkq -" line "Nxd4 Qxd4 c5 Qd1"
        matches nothing
}

/// One side has more.
idea materialLead weight 50 {
    balance >= 1, outcome >= 0
    let extra = gather man { man in us - kings, count(us & men(man.role)) > count(them & men(man.role)) }
    shows stands(extra)
    say standing "{us} is ahead in material"
    example "r2r4/2p3b1/1p1Pkpp1/pPp1p2p/P1P1P3/2N1N1PP/5PK1/R6R w - -" line "dxc7 Rd7 Ned5" matches
    // But not here. The other side is to move, and has no such edge.
    example "r2r4/2p3b1/1p1Pkpp1/pPp1p2p/P1P1P3/2N1N1PP/5PK1/R6R w - -" last "dxc7" line "Rd7 Ned5 Rd6"
        matches nothing
}

/// A bishop and a knight go for a rook and a pawn or two, while the board is full.
idea piecesForRook weight 52 {
    count(pieces) >= 10, is_accepted, played(0).role == knight or played(0).role == bishop,
    outcome <= 1
    let ours = count(us & minors) - count(them & minors)
    let towers = count(us & rooks) - count(them & rooks)
    at calm_ply { count(us & minors) - count(them & minors) + 2 == ours,
        count(us & rooks) - count(them & rooks) == towers + 1 }
    shows stands(played(0).from)
    say concession "It gives two active pieces for a rook, and on a full board they are worth more"
    say fault "Making poor trades"
    example "r1bq1rk1/pppp1ppp/2n2n2/2b1p1N1/2B1P3/3P4/PPP2PPP/RNBQK2R w KQ -"
        line "Nxf7 Rxf7 Bxf7+ Kxf7 O-O d6 Nc3 Kg8" matches
    // But not here. The knight only retreats.
    example "r1bq1rk1/pppp1ppp/2n2n2/2b1p1N1/2B1P3/3P4/PPP2PPP/RNBQK2R w KQ -" line "Nf3 d6 O-O h6 Nc3 a6"
        matches nothing
}
