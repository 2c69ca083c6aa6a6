group KingHunt

/// Their king's own pieces fill all but one of the squares around it, and our knight is a move from checking.
pattern Smothering(check: Move, gap: Square) {
    gap in only(ring - them)
    check in checks from knights
    // Lichess puzzle 6kzCt.
    example "3k4/1p6/p3QP2/2qp4/8/3n4/6PP/4R2K b - -" matches (Nf2+, g1)
    // But not here. The king has two free squares, g1 and h2.
    example "3k4/1p6/p3QP2/2qp4/8/3n2P1/6P1/4R2K b - -" matches nothing
}

/// Give up a piece on the last free square: whatever takes it walls the king in.
plan Smother {
    Smothering(mate, gap)
    lure in checks from us - mate.from to gap
    any(backers(gap) - lure.from)
    play lure
    otherwise: TryToMate(mate)
    // McConnell - Morphy, New Orleans 1849: the rook must take on g1, and Nf2 is mate.
    example "r4rk1/p7/1q2b2p/3p1pp1/2P2p2/7n/PPQN2PP/R1B2R1K b - -" matches (Qg1+)
    // Lichess puzzle 00pER.
    example "r2q1r1k/4N1bp/p2p2p1/2p3N1/Pp4P1/1Q5P/1P1n1P2/5RK1 w - -" matches (Qg8+)
    // But not here. The rook fills g8 already, and Nf7 mates at once.
    example "r2q2rk/4N1bp/p2p2p1/2p3N1/Pp4P1/1Q5P/1P1n1P2/5RK1 w - -" matches nothing
}

/// Philidor's legacy. The knight checks, then double check sends the king back to its corner, and the queen
/// gives herself up on the last free square.
plan PhilidorsLegacy cost -20 {
    their_king in rank(8) & (file(1) | file(8))
    Smothering(check, gap)
    lady in us & queens & approach(bishop, gap, occupied - check.from)
    check.to in between(lady, gap)
    let edge = backward(backward(their_king))
    unlikelier knight_can_be_taken if check.to in their_watch
    expects at most value(king)
    play check
    on their_king: TryToMate(move(check.to, edge)) {
        otherwise: TryToMate(move(lady, gap)) {
            otherwise: TryToMate(move(edge, check.to))
        }
    }
    say mating "It is Philidor's legacy: a double check, and then the queen is given up on {gap} for a smothered mate"
    say weakness "The king is hemmed in by its own pieces"
    say hint "Think of a smothered mate"
    say lesson "A king walled in by its own pieces has no answer to a knight"
    // McConnell - Morphy, New Orleans 1849: Nf2+ Kg1 Nh3+ Kh1 Qg1+ Rxg1 Nf2#.
    example "r4rk1/p7/1q2b2p/3p1pp1/2P1np2/8/PPQN2PP/R1B2R1K b - -" matches (Nf2+)
    // But not here. From a6 the queen does not bear on g1, so there will be no double check.
    example "r4rk1/p7/q3b2p/3p1pp1/2P1np2/8/PPQN2PP/R1B2R1K b - -" matches nothing
}

/// A knight mates a king that its own pieces wall in.
idea smotheredMate weight 56 {
    is_mate_in_one, is_smothered
    shows attacks(played(0).to, their_king) at 1
    tests traps(their_king)
    say "It is a smothered mate: {cover}"
    say weakness "The king is hemmed in by its own pieces"
    say hint "Find the one check that cannot be blocked"
    example "6rk/6pp/8/6N1/8/8/8/6K1 w - -" seeking "mate" line "Nf7#" matches
    example "6rk/6p1/8/8/8/6K1/8/R7 w - -" seeking "mate" line "Rh1#" matches nothing
}
