/// Which replies meet a threat, whatever kind of threat it is.
group ForcedReplies

/// A move that threatens a blow, which would mate or else win `prize`. Any file may add a kind of threat.
pattern Threat(m: Move, blow: Move, prize: Number) {
    ThreatenMateInOne(m)
    MateThreat(m, blow)
    let prize = value(king)
    // Lichess puzzle 00FND.
    example "8/1P6/8/7p/3P4/3k1p1P/4p3/4K3 b - -" matches (Ke3, f2#, 50)
    // Not with the pawn on f3 moved to e4.
    example "8/1P6/8/7p/3Pp3/3k3P/4p3/4K3 b - -" matches nothing
}

extend pattern Threat(m: Move, blow: Move, prize: Number) {
    Trap(m, prey)
    after m { pass { blow in captures from m.to to prey } }
    let prize = 2
    // Lichess puzzle 00Ksa.
    example "8/5p2/5pk1/8/4PPr1/8/5K2/7R w - -" matches (Kf3, Kxg4, 2), (Rh4, Rxg4+, 2)
    // Not with the king on g6 moved to g7.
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
    // Not with the rook on d8 moved to e7.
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
    // Not with the rook on d8 moved to e7.
    example "8/3PR3/8/5p2/5kPp/8/3r2P1/6K1 b - -" matches nothing
}

/// A check is a threat too, and its legal replies are the parries.
extend pattern ForcedReply(m: Move, reply: Move) {
    Check(m, exits, stoppers)
    count(exits | stoppers) <= 2
    after m { reply in moves }
    // Lichess puzzle 00Ta0.
    example "4k3/1R6/6N1/5p1p/7P/2r3PK/5b2/8 b - -" matches (Rxg3+, Kh2)
    // Not with the king on h3 moved to g2.
    example "4k3/1R6/6N1/5p1p/7P/2r3P1/5bK1/8 b - -" matches nothing
}

/// Force the one guard of a mating square to move.
plan DeflectGuard cost 39 {
    AlmostMate(mate, guard)
    Threat(lure, blow, _)
    ForcedReply(lure, reply), reply.from == guard
    lure.from != mate.from
    cost +3 per count { Parry(lure, blow, other), not some { AlmostMate(_, other.from) } }
    play lure
    on reply: TryToMate(mate)
    otherwise: TryToMate(blow)
    say "It threatens {blow}, and the {guard} cannot deal with that and still stop {mate}"
    say weakness "The king has no moves, and its guards are stretched"
    say hint "Make a threat that draws a guard from its post"
    say lesson "When a king has no moves, one safe check is enough"
    // Win at Chess, 1.
    example "2rr3k/pp3pp1/1nnqbN1p/3pN3/2pP4/2P3Q1/PPB4P/R4RK1 w - -" includes (Qg6)
    // Not with the pawn on g7 moved to g6.
    example "2rr3k/pp3p2/1nnqbNpp/3pN3/2pP4/2P3Q1/PPB4P/R4RK1 w - -" matches nothing
}

/// Every way to stop one mate lets in another.
plan Overstretch cost -80 {
    MateThreat(lure, blow)
    ThreatenMateInOne(lure)
    all Parry(lure, blow, other) { after lure { after other { mate in checks, mates(mate) } } }
    AlmostMate(second, guard)
    ForcedReply(lure, reply), reply.from == guard
    play lure
    on reply: TryToMate(second)
    otherwise: TryToMate(blow)
    say "It threatens {blow}, and {reply} gives up the guard against {second}"
    // Win at Chess, 1.
    example "2rr3k/pp3pp1/1nnqbN1p/3pN3/2pP4/2P3Q1/PPB4P/R4RK1 w - -" matches (Qg6)
    // Not with the rook on d8 moved to c7.
    example "2r4k/ppr2pp1/1nnqbN1p/3pN3/2pP4/2P3Q1/PPB4P/R4RK1 w - -" matches nothing
}

/// A threat that can hardly be met.
plan Corner cost 0 {
    Threat(m, blow, prize)
    let defences = count { Parry(m, blow, reply), not gives_check(reply) }
    defences <= 4
    cost +2 per defences
    cost -18 if defences == 0
    cost +4 per min(count { Parry(m, blow, reply), gives_check(reply) }, 3)
    cost +22 if prize < value(king)
    play m
    otherwise: TryToWin(blow)
    say "It threatens {blow}, which is hard to meet"
    say hint "Make a quiet threat that can hardly be met"
    // Lichess puzzle 00FND.
    example "8/1P6/8/7p/3P4/3k1p1P/4p3/4K3 b - -" matches (Ke3)
    // Not with the pawn on f3 moved to e4.
    example "8/1P6/8/7p/3Pp3/3k3P/4p3/4K3 b - -" matches nothing
}
