/// Which replies meet a threat, whatever kind of threat it is.
group ForcedReplies

/// A move that threatens a blow, which would mate or else win `prize`. Any file may add a kind of threat.
pattern Threat(m: Move, blow: Move, prize: Number) {
    ThreatenMateInOne(m)
    MateThreat(m, blow)
    let prize = value(king)
    // Lichess puzzle 00FND.
    example "8/1P6/8/7p/3P4/3k1p1P/4p3/4K3 b - -" matches (Ke3, f2#, 50)
    // But not here. From e4 the pawn cannot give the check that would mate.
    example "8/1P6/8/7p/3Pp3/3k3P/4p3/4K3 b - -" matches nothing
}

/// An attack on a trapped piece threatens to take it.
extend pattern Threat(m: Move, blow: Move, prize: Number) {
    Trap(m, prey)
    after m { pass { blow in captures from m.to to prey } }
    let prize = 2
    // Lichess puzzle 00Ksa.
    example "8/5p2/5pk1/8/4PPr1/8/5K2/7R w - -" matches (Kf3, Kxg4, 2), (Rh4, Rxg4+, 2)
    // But not here. With the king on g7, the rook can retreat to g6.
    example "8/5pk1/5p2/8/4PPr1/8/5K2/7R w - -" matches nothing
}

/// A reply after which the blow no longer works.
pattern Parry(m: Move, blow: Move, reply: Move) {
    Threat(m, blow, prize)
    after m {
        reply in moves
        after reply { not mates(blow), not (legal(blow) and profit(blow) >= prize) }
    }
    // Lichess puzzle 00Kd8.
    example "3R4/3P4/8/5p2/5kPp/8/3r2P1/6K1 b - -" matches (Kg3, Rd1#, Kf1), (Kg3, Rd1#, Re8)
    // But not here. The rook on e7 could block on e1, so Kg3 threatens no mate and needs no parry.
    example "8/3PR3/8/5p2/5kPp/8/3r2P1/6K1 b - -" matches nothing
}

/// One of the few replies that parry a threat.
pattern ForcedReply(m: Move, reply: Move) {
    Threat(m, blow, _)
    count { Parry(m, blow, _) } <= 6
    Parry(m, blow, reply)
    say "{reply} is one of the few ways to meet {m}"
    // Lichess puzzle 00Kd8.
    example "3R4/3P4/8/5p2/5kPp/8/3r2P1/6K1 b - -" matches (Kg3, Kf1), (Kg3, Re8)
    // But not here. The rook on e7 could block on e1, so Kg3 threatens no mate and forces nothing.
    example "8/3PR3/8/5p2/5kPp/8/3r2P1/6K1 b - -" matches nothing
}

/// A check is a threat too, and its legal replies are the parries.
extend pattern ForcedReply(m: Move, reply: Move) {
    Check(m, exits, stoppers)
    count(exits | stoppers) <= 2
    after m { reply in moves }
    // Lichess puzzle 00Ta0.
    example "4k3/1R6/6N1/5p1p/7P/2r3PK/5b2/8 b - -" matches (Rxg3+, Kh2)
    // But not here. From g2 the king has four ways out of Rxg3+.
    example "4k3/1R6/6N1/5p1p/7P/2r3P1/5bK1/8 b - -" matches nothing
}

/// Force the one guard of a mating square to move.
plan DeflectGuard {
    AlmostMate(mate, guard)
    Threat(lure, blow, _)
    ForcedReply(lure, reply), reply.from == guard
    lure.from != mate.from
    unlikelier other_parries per count { Parry(lure, blow, other), not some { AlmostMate(_, other.from) } }
    play lure
    on reply: TryToMate(mate)
    otherwise: TryToMate(blow)
    // Win at Chess, 1.
    example "2rr3k/pp3pp1/1nnqbN1p/3pN3/2pP4/2P3Q1/PPB4P/R4RK1 w - -" includes (Qg6)
    // But not here. The king has g7 to run to, so no knight's check would be mate.
    example "2rr3k/pp3p2/1nnqbNpp/3pN3/2pP4/2P3Q1/PPB4P/R4RK1 w - -" matches nothing
}

/// A threat that can hardly be met.
plan Corner {
    Threat(m, blow, prize)
    let defences = count { Parry(m, blow, reply), not gives_check(reply) }
    defences <= 4
    unlikelier parries per defences
    likelier no_parry if defences == 0
    unlikelier checking_parries per min(count { Parry(m, blow, reply), gives_check(reply) }, 3)
    unlikelier not_mate if prize < value(king)
    play m
    otherwise: TryToWin(blow)
    // Lichess puzzle 00FND.
    example "8/1P6/8/7p/3P4/3k1p1P/4p3/4K3 b - -" matches (Ke3)
    // But not here. From e4 the pawn cannot give the check that would mate, so Ke3 threatens nothing.
    example "8/1P6/8/7p/3Pp3/3k3P/4p3/4K3 b - -" matches nothing
}
