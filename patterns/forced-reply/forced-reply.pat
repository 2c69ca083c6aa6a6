/// Which replies meet a threat, whatever kind of threat it is.
group ForcedReplies

/// A move that threatens a blow, which would mate or else win `prize`. Any file may add a kind of threat.
pattern Threat(m: Move, blow: Move, prize: Number) {
    ThreatenMateInOne(m)
    MateThreat(m, blow)
    let prize = value(king)
}

extend pattern Threat(m: Move, blow: Move, prize: Number) {
    Trap(m, prey)
    after m { pass { blow in captures from m.to to prey } }
    let prize = 2
}

/// A reply after which the blow no longer works.
pattern Parry(m: Move, blow: Move, reply: Move) {
    Threat(m, blow, prize)
    after m {
        reply in moves
        after reply { not mates(blow), not (legal(blow) and profit(blow) >= prize) }
    }
}

/// One of the few replies that parry a threat.
pattern ForcedReply(m: Move, reply: Move) {
    Threat(m, blow, _)
    count { Parry(m, blow, _) } <= 6
    Parry(m, blow, reply)
    say "{reply} is one of the few ways to meet {m}"
}

/// A check is a threat too, and its legal replies are the parries.
extend pattern ForcedReply(m: Move, reply: Move) {
    Check(m, exits, stoppers)
    count(exits | stoppers) <= 2
    after m { reply in moves }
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
}
