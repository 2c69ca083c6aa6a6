group KingHunt

/// A check from a piece that does not move. If the mover checks too, only the king can answer.
pattern DiscoveredCheck(check: Move, checker: ManSq) {
    checker in us & sliders & approach(queen, their_king, them)
    mask in only(between(checker, their_king) & occupied) & us
    any(attacks(checker, occupied - mask) & their_king)
    check in moves from mask to everywhere - line(checker, their_king)
    // Lichess puzzle 07z5g.
    example "8/8/8/r3kPR1/1p6/3K4/8/8 w - -" matches (f6+, g5)
    // But not here. On f4 the rook is not in line with the king.
    example "8/8/8/r3kP2/1p3R2/3K4/8/8 w - -" matches nothing
}

/// The mover is free to go anywhere, since the check must be met first.
plan DiscoverCheck {
    DiscoveredCheck(check, checker)
    likelier double_check if any(hits(check) & their_king)
    likelier value_attacked per min(value(hits(check) & them - kings), 9)
    likelier is_an_offer if is_sacrifice(check)
    likelier covers_a_flight if any(hits(check) & flights)
    unlikelier checker_hangs if checker in en_prise and none(hits(check) & their_king)
    play check
    // Reti - Tartakower, Vienna 1910: a double check, and mate next move.
    example "rnbk1b1r/pp3ppp/2p5/4q3/4n3/8/PPPB1PPP/2KR1BNR w - -" includes (Bg5+)
    // Lichess puzzle 07z5g.
    example "8/8/8/r3kPR1/1p6/3K4/8/8 w - -" matches (f6+)
    // But not here. On f4 the rook is not in line with the king.
    example "8/8/8/r3kP2/1p3R2/3K4/8/8 w - -" matches nothing
}

/// The windmill. A rook's check drives the king onto the bishop's line, and the rook is free to take something
/// with discovered check. Then it comes back and does the same again.
plan Seesaw cost 0 {
    any(us & bishops & approach(bishop, ring, them))
    Check(check, exits, nowhere)
    check.role == rook
    sail in backers(check.to) & bishops
    any(exits), none(exits - beyond(sail, check.to))
    play check
    on their_king: TryToWin(DiscoverCheck) {
        otherwise: TryToWin(Seesaw)
    }
    // Torre - Lasker, Moscow 1925: Rxg7+ Kh8 Rxf7+ Kg8 Rg7+ Kh8 Rxb7+, and in the end the queen.
    example "r3rnk1/pb3pp1/3ppB1p/7q/1P1P4/4N1R1/P4PPP/4R1K1 w - -" matches (Rxg7+)
    // But not here. With f8 empty, the king steps off the bishop's line.
    example "r3r1k1/pb3pp1/3ppB1p/7q/1P1P4/4N1R1/P4PPP/4R1K1 w - -" matches nothing
}

/// The check comes from behind, so the piece that moves is free to do harm.
idea discoveredCheck weight 49 {
    let m = played(0)
    DiscoveredCheck(m, checker)
    after m { count(checkers) == 1 }, not mates(m)
    let target = only(gather man { man in hits(m) & them - kings, is_won(man), played(2).from == m.to })
    shows attacks(checker, their_king) at 1
    say "It uncovers a check from the {checker}, and attacks the {target}"
    say "It uncovers a check from the {checker}"
    say weakness "The king stands on the line of a hidden attacker"
    say hint "Look for a discovered check"
    say lesson "The piece that uncovers a check can go almost anywhere"
    say name "discovered checks"
    example "3qk3/8/8/4N3/8/8/8/4R1K1 w - -" line "Nc6+ Kd7 Nxd8" matches
    example "3q1k2/8/8/4N3/8/8/8/4R1K1 w - -" line "Nc6 Qd7 Ne5" matches nothing
}

/// The mate itself comes from behind.
extend idea discoveredCheck weight 49 {
    is_mate_in_one
    DiscoveredCheck(played(0), checker)
    after played(0) { count(checkers) == 1 }
    shows attacks(checker, their_king) at 1
    tests traps(their_king)
    say "It uncovers the {checker} with mate: {cover}"
    say weakness "The king stands on the line of a hidden attacker"
    say hint "Look for a discovered check"
    say name "discovered checks"
    example "R2B2k1/5ppp/8/8/8/8/8/6K1 w - -" seeking "mate" line "Be7#" matches
    example "6k1/5ppp/8/8/8/8/8/R5K1 w - -" seeking "mate" line "Ra8#" matches nothing
}

/// Two pieces check at once.
idea doubleCheck weight 50 {
    plies >= 3, after played(0) { count(checkers) == 2 }
    shows attacks(played(0).to, their_king) at 1
    shows attacks(us, their_king) at 1
    say "It is a double check, so the king has to move"
    say weakness "The king stands on the line of a hidden attacker"
    say hint "Look for a double check"
    say lesson "A double check can be neither blocked nor met by a capture"
    say name "double checks"
    example "3qk3/8/8/8/4N3/8/8/4R1K1 w - -" line "Nf6+ Kf7 Ne4" matches
    example "3qk3/8/8/8/4N3/8/8/4R1K1 w - -" line "Nc5+ Kf7 Ne4" matches nothing
}

/// And the king cannot move.
extend idea doubleCheck weight 57 {
    is_mate_in_one, after played(0) { count(checkers) == 2 }
    shows attacks(played(0).to, their_king) at 1
    tests traps(their_king)
    say "It is a double check, and the king cannot move: {cover}"
    say weakness "The king stands on the line of a hidden attacker"
    say hint "Look for a double check"
    say name "double checks"
    example "3rkb2/3p1p2/8/8/4N3/8/8/4R1K1 w - -" seeking "mate" line "Nf6#" matches
    example "3qk3/8/8/8/4N3/8/8/4R1K1 w - -" line "Nf6+" matches nothing
}

/// The rook checks, uncovers a check, and comes back to do the same again.
idea windmill weight 52 {
    let m = played(0)
    m.role == rook, gives_check(m), played(1).role == king, played(2).from == m.to, checks_on(1)
    played(4).to == m.to, played(4).from == played(2).to, checks_on(2)
    sail in backers(m.to) & bishops
    shows attacks(sail, m.to) at 1
    say "It sets a windmill turning: the king must step onto the line of the {sail}, again and again"
    say weakness "The king has only one square, and it is on the line of the {sail}"
    say hint "Look for a windmill"
    say lesson "A discovered check that can be repeated wins whatever the rook can reach"
    // Torre - Lasker, Moscow 1925.
    example "r3rnk1/pb3pp1/3ppB1p/7q/1P1P4/4N1R1/P4PPP/4R1K1 w - -" line "Rxg7+ Kh8 Rxf7+ Kg8 Rg7+" matches
    // But not here. The rook does not come back.
    example "r3rnk1/pb3pp1/3ppB1p/7q/1P1P4/4N1R1/P4PPP/4R1K1 w - -" line "Rxg7+ Kh8 Rg5+ Kh7 Rxh5"
        matches nothing
}
