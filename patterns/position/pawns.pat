// Pawn breaks, weak pawns and passed pawns.
group Positional

/// A pawn goes at one that holds up another piece.
idea undermining weight 45 {
    let m = played(0)
    m.role == pawn, last.gain == 0 or last.to != m.to
    base in (hits(m) | m.to) & them & pawns
    held in attacks(base) & them - kings - m.to
    none(guards(held) & pawns - base)
    shows attacks(base, held)
    say purpose "It undermines the {held}, by going at the {base} that supports it"
    say hint "Attack the base of the pawn chain"
    // Anderssen - Morphy, Paris 1858.
    example "r2qk2r/p1p1bp1p/8/2ppP1p1/1P1Pnpb1/2P2N2/P5PP/RNBQ1RK1 b kq -"
        line "cxb4 cxb4 O-O Qb3 Rb8 a3 c5 Nc3 Nxc3" matches
    // From a game between engines.
    example "r2r4/2p3b1/1p1Pkpp1/pPp1p2p/P1P1P3/2N1N1PP/5PK1/R6R w - -" line "dxc7 Rd7 Ned5" matches
    // But not here. The same position, and another move.
    example "r2r4/2p3b1/1p1Pkpp1/pPp1p2p/P1P1P3/2N1N1PP/5PK1/R6R w - -" line "Kf1 Rd7 Ned5" matches nothing
}

/// A pawn goes at one of two that hold up a piece.
extend idea undermining weight 42 {
    let m = played(0)
    m.role == pawn, m.gain == 0
    base in hits(m) & them & pawns
    held in attacks(base) & them - kings
    held in rank(1..6)
    shows attacks(base, held)
    say purpose "It undermines the {held}, by going at one of the pawns that support it"
    say hint "Look for a pawn break"
    example "6k1/8/3p1p2/4n3/6P1/8/8/R5K1 w - -" line "g5 fxg5 Kg2" matches
    // But not here. The pawn on f6 holds up nothing.
    example "6k1/8/3p1p2/2n5/6P1/8/8/R5K1 w - -" line "g5 fxg5 Kg2" matches nothing
}

/// A pawn goes at one link of a chain.
extend idea undermining weight 42 {
    let m = played(0)
    m.role == pawn, m.gain == 0
    link in hits(m) & them & pawns & their_pawn_cover - file(4..5)
    shows attacks(m.to, link) at 1
    shows attacks(them & pawns, link)
    say purpose "It is a pawn break, which undermines {them}'s pawn chain at {link:square}"
    say hint "Look for a pawn break"
    example "5r2/p2qn2k/bpn3pp/1Np2p2/2P2PP1/1P1pP2P/P1NQ2B1/5RK1 b - -" line "g5 Ne1 fxg4" matches
    // But not here. The same position, and another move.
    example "5r2/p2qn2k/bpn3pp/1Np2p2/2P2PP1/1P1pP2P/P1NQ2B1/5RK1 b - -" line "Bb7 Ne1 fxg4" matches nothing
}

/// A pawn challenges one of theirs.
idea pawnBreak weight 41 {
    let m = played(0)
    m.role == pawn, m.gain == 0
    target in hits(m) & them & pawns
    let central = only(target & file(4..5) & rank(3..6))
    shows attacks(m.to, target) at 1
    say purpose "It strikes at the {central}, in the centre"
    say purpose "It is a pawn break against the {target}"
    say hint "Look for a pawn break"
    // Morphy - Sicre, Havana 1864.
    example "rnb1k1n1/ppq2p1r/2pp3p/6p1/2B1P3/2Q1BN2/PP3PPP/2R2RK1 w q -"
        line "e5 Nd7 Bd3 Nf8 exd6 Qd8 Rfe1 Be6 Ne5" matches
    // From a game between engines.
    example "5r2/p2qn2k/bpn3pp/1Np2p2/2P2PP1/1P1pP2P/P1NQ2B1/5RK1 b - -" line "g5 Ne1 fxg4" matches
    // But not here. The same position, and another move.
    example "5r2/p2qn2k/bpn3pp/1Np2p2/2P2PP1/1P1pP2P/P1NQ2B1/5RK1 b - -" line "Bb7 Ne1 fxg4" matches nothing
}

/// With the queens on, a pawn marches on their king.
idea pawnStorm weight 37 {
    let m = played(0)
    m.role == pawn, m.to.rank >= 4, any(us & queens), any(besiegers & pieces) or m.to.rank >= 5,
    not is_ending, m.to in files_of(ring) - file(4..5)
    m.gain == 0, their_king.file >= 6 or their_king.file <= 3
    shows stands(m.to | their_king) at 1
    say purpose "It sends the {m:file}-pawn against the king's shelter"
    say hint "Use your pawns against the king"
    // Loewenthal - Morphy, London 1858.
    example "r4rk1/ppp2ppp/2nq4/3b2N1/3P4/2PB4/P4PPP/R2Q1RK1 b - -" line "f5 c4 Bxg2 Kxg2 Qg6 f4 h6 d5 Nd8"
        matches
    // From a game between engines.
    example "2kr1b1r/ppp2ppp/3q1n2/8/2BpP1b1/3P4/PPPQ1PPP/RNB2RK1 b - -" line "h5 f4 Qe7" matches
    // But not here. The same position, and another move.
    example "2kr1b1r/ppp2ppp/3q1n2/8/2BpP1b1/3P4/PPPQ1PPP/RNB2RK1 b - -" line "Bd7 f4 Qe7" matches nothing
}

/// A pawn stops one of theirs where it is weak.
idea fixing weight 19 {
    let m = played(0)
    m.role == pawn, is_settling
    target in (forward(m.to) | forward(hits(m))) & them & pawns - their_pawn_cover
    shows stands(m.to | target) at 1
    say purpose "It holds back the {target}"
    say hint "Fix a pawn where it is weak"
    example "r1bqkbnr/pppp1p1p/2n5/6p1/4Pp2/5N1P/PPPPQ1P1/RNB1KB1R b KQkq -" line "d6 d4 Bg7" matches
    // But not here. The same position, and another move.
    example "r1bqkbnr/pppp1p1p/2n5/6p1/4Pp2/5N1P/PPPPQ1P1/RNB1KB1R b KQkq -" line "Ke7 d4 Bg7" matches nothing
}

/// A passed pawn is made, or goes on.
idea passer weight 44 {
    let m = played(0)
    m.role == pawn, m.promotion == nobody, not is_accepted or takes_on(played(2), m.to)
    after m { none(ahead(m.to | beside(m.to)) & them & pawns) }
    let fresh = only(m.to - (if m.from in passers then m.to else nowhere))
    shows stands(m.to) at 1
    say purpose "It makes a passed pawn on {fresh:square}"
    say purpose "It pushes the passed {m:file}-pawn nearer to queening"
    say hint "Think about a passed pawn"
    // Loewenthal - Morphy, London 1858.
    example "4r3/1p2bk2/1P1p4/P2Pp3/8/5p1P/1B6/5R1K b - -" line "e4 Bd4 Bf6 Be3 Ra8 Bd2 Bd4 h4 Kg6" matches
    // From a game between engines.
    example "r2r4/2p3b1/1p1Pkpp1/pPp1p2p/P1P1P3/2N1N1PP/5PK1/R6R w - -" line "dxc7 Rd7 Ned5" matches
    // But not here. The same position, and another move.
    example "r2r4/2p3b1/1p1Pkpp1/pPp1p2p/P1P1P3/2N1N1PP/5PK1/R6R w - -" line "Kf1 Rd7 Ned5" matches nothing
}

/// A piece or the king stands in front of their passed pawn.
idea blockade weight 43 {
    let m = played(0)
    man in invaders & forward(m.to) & rank(2..5)
    m.role != pawn, is_settling
    shows stands(m.to | man) at 1
    say purpose "It blockades the passed pawn on {man:square}"
    say hint "Stop the passed pawn"
    // Paulsen - Morphy, New York 1857.
    example "3rk3/2pbb3/p1p4r/2P1Pp2/BP4pp/P2R4/4N1PP/3R3K b - -"
        line "Re6 Nf4 Rxe5 Rxd7 Rxd7 Bxc6 Bd6 cxd6 cxd6" matches
    // From a game between engines.
    example "3q1r1k/5p2/5p2/p2Pb1P1/P5Rp/5N2/3Q1P2/7K b - -" line "Qd6 gxf6 Bf4" matches
    // But not here. The same position, and another move.
    example "3q1r1k/5p2/5p2/p2Pb1P1/P5Rp/5N2/3Q1P2/7K b - -" line "Qa8 gxf6 Bf4" matches nothing
}

/// A trade leaves us with doubled or isolated pawns.
idea weakPawns weight 36 {
    let before = count(frail(us))
    turn in 0..1
    let take = our_move(turn)
    take.role == pawn, take.gain > 0, outcome <= 0
    at calm_ply { take.to in frail(us) | ahead(us & pawns), take.to in us & pawns,
        count(frail(us)) >= before + 2 }
    shows stands(take.to) at 2 * turn + 1
    say concession "It leaves {us} with weak pawns on the {take:file}-file"
    say fault "Weakening the pawns"
    // Morphy - Bird, London 1858.
    example "r5kr/ppp2pp1/1b6/3P1P1q/1Q2NR1p/8/P5PP/4R2K b - -"
        line "f6 Nxf6+ gxf6 Rg4+ Qxg4 Qxg4+ Kf8 Re6 Rh6" matches
    // From a game between engines.
    example "rnbqk2r/pppp1ppp/4pn2/8/1bPP4/2N5/PP2PPPP/R1BQKBNR w KQkq -" line "Bg5 Bxc3+ bxc3 O-O Bh4"
        matches
    // But not here. The same position, and another move.
    example "rnbqk2r/pppp1ppp/4pn2/8/1bPP4/2N5/PP2PPPP/R1BQKBNR w KQkq -" line "Bd2 Bxc3 bxc3" matches nothing
}

/// They get a passed pawn, or one that they have gets going.
idea runawayPawn weight 47 {
    turn in 1..4
    let push = their_move(turn)
    push.role == pawn, push.to.rank <= 3, not takes_on(our_move(turn), push.to)
    at 2 * turn { push.to in invaders or push.promotion != nobody }
    count { other in 1..4, their_move(other).role == pawn, their_move(other).to.file == push.to.file } >= 2 or
        push.to.rank <= 2
    let passer = only(invaders & files_of(push.to))
    shows stands(push.to) at 2 * turn
    say concession "It lets {them}'s passed {passer:file}-pawn get going"
    say concession "It lets {them} make a passed pawn, which gets as far as {push:square}"
    say fault "Underrating passed pawns"
    // Morphy - De Riviere, Paris 1863.
    example "r1bqrnk1/p1p2p1p/2p3pQ/2bpP3/5P2/2NB4/PPPB2PP/R4R1K b - -"
        line "Ne6 f5 Bf8 Qh3 Nc5 e6 fxe6 f6 e5" matches
    // From a game between engines.
    example "4r1k1/pp6/4P3/1B4pp/3p4/B5P1/P2KP3/7R b - -" line "Rc8 e7 h4" matches
    // But not here. The same position, and another move.
    example "4r1k1/pp6/4P3/1B4pp/3p4/B5P1/P2KP3/7R b - -" line "Rxe6" matches nothing
}

/// One side has a passed pawn well on its way.
idea strongPasser weight 42 {
    man in passers & rank(5..7)
    none(invaders & rank(2..9 - man.rank)), not man in en_prise
    shows stands(man)
    say standing "{us} has a dangerous passed pawn on {man:square}"
    example "1r5r/RP1k1pR1/5n1p/4n2P/1P3N2/3B4/5K2/8 w - -" line "Ra5 Rhg8 Rxg8" matches
    // But not here. The other side is to move, and has no such edge.
    example "1r5r/1P1k1pR1/5n1p/R3n2P/1P3N2/3B4/5K2/8 b - -" line "Rhg8 Rxg8 Nxg8" matches nothing
}

/// One side has fewer weak pawns.
idea betterPawns weight 25 {
    count(frail(them)) >= count(frail(us)) + 2
    shows stands(frail(them))
    say standing "{them} has the weaker pawns"
    example "r1r1k3/5p1p/2p5/p2b1p2/B3pqP1/7P/3P1P2/2R2RK1 w - -" line "Bd1 Qxd2 Ba4" matches
    // But not here. The other side is to move, and has no such edge.
    example "r1r1k3/5p1p/2p5/p2b1p2/4pqP1/7P/3P1P2/2RB1RK1 b - -" line "Qxd2 Ba4 e3" matches nothing
}
