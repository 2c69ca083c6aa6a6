group KingHunt

/// A piece that shelters their king, or holds that shelter together.
pattern Shelter(man: ManSq) {
    man in them - kings & (ring | around(ring) & (pawns | attackers(ring & our_cover)))
    // Lichess puzzle 05KVW.
    example "5r1k/r2nb1p1/1q2p1B1/p2p4/5PP1/4p3/PPQ5/R1B1K3 w Q -" matches (g7)
    // But not here. The king is bare already: no piece stands next to it.
    example "5r1k/r2nb3/1q2p1B1/p2p4/5PP1/4p3/PPQ5/R1B1K3 w Q -" matches nothing
}

/// Take the king's cover away, whatever it costs.
plan Demolish {
    any(besiegers)
    Shelter(man)
    take in captures to man
    likelier queen_in_reserve if any(us & queens - take.from)
    likelier takes_a_pawn if man in pawns
    likelier a_pawn_must_retake if any(guards(man) & ring & pawns)
    likelier backed_up if any(backers(man) - take.from)
    likelier is_an_offer if is_sacrifice(take)
    unlikelier guards per min(count(guards(man) - kings), 2)
    play take
    // Lasker - Bauer, Amsterdam 1889: one bishop has taken the h-pawn, and the other takes the g-pawn.
    example "r4rk1/1b2bpp1/ppq1p3/2ppB2Q/5P2/1P2P3/P1PP2PP/R4RK1 w - -" includes (Bxg7)
    // Lichess puzzle 091pD.
    example "5rk1/2p2ppp/7r/pp1p4/7q/P2P1Q2/1PP4N/4RR1K w - -" matches (Qxf7+)
    // But not here. With the king on h8, none of our pieces bears on the squares around it.
    example "5r1k/2p2ppp/7r/pp1p4/7q/P2P1Q2/1PP4N/4RR1K w - -" matches nothing
}

/// A piece of theirs that alone keeps one of our sliders off the king or its squares.
pattern Screen(slider: ManSq, man: ManSq, point: Square) {
    slider in us & sliders
    man in attacks(slider) & them - kings
    point in beyond(slider, man) & attacks(slider, occupied - man) & ring
    // Lichess puzzle 05Kna.
    example "r3r1k1/6pp/2p3q1/pp6/4b3/2P1B2P/1P3PP1/R2QR1K1 b - -" matches (e4, g2, h1)
    // But not here. The bishop is off the long diagonal, so the pawn on g2 keeps nothing from h1.
    example "r3r1k1/6pp/2p3q1/pp6/8/2PbB2P/1P3PP1/R2QR1K1 b - -" matches nothing
}

/// Make the screening piece take something, and the line is open.
plan OpenLine {
    budget > 45
    Screen(slider, man, point)
    lure in moves from us - slider to attacks(man) - line(slider, man)
    lure.gain > 0 or any(hits(lure) & (their_king | them & queens | ring))
    likelier with_check if gives_check(lure)
    likelier with_a_capture if lure.gain > 0
    unlikelier point_is_guarded if point in their_watch
    likelier point_is_backed_up if any(backers(point) - lure.from)
    unlikelier others_can_take if count(guards(lure.to)) > 1
    play lure
    on man: TryToMate(move(slider, point))
    // Lichess puzzle 093ol.
    example "2k5/1pp4r/2n3N1/p2qPPQ1/6p1/3r2P1/PP3R1P/5RK1 b - -" matches (Rxg3+)
    // But not here. Our rook is off the h-file, so hxg3 would open it for nothing.
    example "2k5/1pp3r1/2n3N1/p2qPPQ1/6p1/3r2P1/PP3R1P/5RK1 b - -" matches nothing
}

/// A pawn in front of the king is taken, whatever it costs, and the attack goes through the gap.
idea demolition weight 26 {
    let m = played(0)
    Shelter(man)
    man == m.to, man in pawns, is_sacrifice(m), plies >= 3, checks_on(1) or seeking_mate
    shows attacks(m.from, man)
    say "It gives up the {m:role} to tear open the king's shelter"
    say weakness "The king's shelter is thin"
    say hint "Break open the king's position"
    example "5rk1/5ppp/8/8/8/3B1N2/8/3Q2K1 w - -" line "Bxh7+ Kxh7 Ng5+" matches
    example "5rk1/5ppp/8/8/8/3B1N2/8/3Q2K1 w - -" line "Ng5 h6 Bh7+" matches nothing
}

/// The piece that has to take, or to block, leaves a line that the next move needs.
idea lineOpening weight 39 {
    plies >= 3, is_accepted or gives_check(played(0)), played(1).role != king, played(2).to != played(0).to
    seeking_mate or need >= 3
    let blow = played(2)
    man in played(1).from
    man in between(blow.from, blow.to) | blow.to and next_pays or
        checks_on(1) and man in between(blow.to, their_king) and
        (seeking_mate or next_pays or played(4).gain >= 3)
    blow.role != pawn
    shows stands(man)
    tests prepares(blow)
    say "It deflects the {man}, which clears the way for {blow}"
    say weakness "The {man} is all that keeps a line closed"
    say hint "Force a line open"
    say lesson "A capture can open a line that was closed"
    say name "clearances"
    example "2kr4/1pp5/2n5/8/5B2/5Q2/8/5BK1 w - -" line "Qxc6 bxc6 Ba6+" matches nothing
    example "2kr4/pp1n4/2n5/8/5B2/5Q2/8/5BK1 w - -" seeking "mate" line "Qxc6+ bxc6 Ba6#" matches
}

/// A pawn of the shelter has to take, and the queen comes in through the gap.
extend idea demolition weight 27 {
    let m = played(0)
    let blow = played(2)
    man in played(1).from & pawns & ring
    is_accepted, m.role != pawn, m.gain < value(m.arriving), plies >= 5, any(us & queens)
    checks_on(1) and blow.role == queen or seeking_mate or
        at 3 { pass { some { mate in checks, mates(mate) } } }
    shows attacks(man, m.to) at 1
    say "It gives up the {m:role} to pull the {man} away from the king"
    say weakness "The king's shelter is thin"
    say hint "Break open the king's position"
    // Lichess puzzle EclBM.
    example "r4rk1/1p4p1/p1p4p/2Q5/1P2q3/P4N1P/1B4P1/R6K b - -" line "Rxf3 gxf3 Qxf3+ Kg1 Qg3+" matches
    // But not here. The queen goes elsewhere.
    example "r4rk1/1p4p1/p1p4p/2Q5/1P2q3/P4N1P/1B4P1/R6K b - -" line "Rxf3 gxf3 Qe2 Rg1 Qxb2" matches nothing
}

/// A check that a pawn has to block leaves a hole, and the next move threatens mate.
idea forcedWeakening weight 30 {
    let block = played(1)
    let blow = played(2)
    gives_check(played(0)), block.role == pawn, block.gain == 0, not checks_on(1)
    at 3 { pass { some { mate in checks, mates(mate) } } }
    shows stands(block.to) at 2
    tests prepares(blow)
    say "It forces {block}, which opens the way to the king"
    say hint "Make a pawn in front of the king move"
    // Lichess puzzle KqNwi.
    example "4R3/r4ppk/2QP3p/8/p7/5P1P/3q2P1/6K1 w - -" line "Qe4+ g6 Qe5" matches
    // But not here. Nothing follows.
    example "4R3/r4ppk/2QP3p/8/p7/5P1P/3q2P1/6K1 w - -" line "Qe4+ g6 Qc6" matches nothing
}
