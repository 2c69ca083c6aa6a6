// What a move plainly does, for when no motif has more to say.
group Commentary

/// A remark is an idea that works out its own weight. This one: the more that is simply taken back, the less else
/// there is to say.
pattern Remark(weight: Number) {
    ply == 0, last.gain > 0, played(0).gain <= last.gain + 1, need <= played(0).gain
    victim in played(0).to & last.to
    let weight = min(10 + last.gain, 19)
    say "It recaptures the {victim}"
    say weakness "{them}'s last capture has left a piece exposed"
    say hint "See what you can simply take"
    example "6k1/4n3/8/5N2/8/3B4/P7/K7 b - -" last "Nxf5" line "Bxf5" matches (13)
    example "6k1/4n3/8/8/8/3B4/P7/K7 b - -" last "Nf5" line "Bxf5" matches nothing
}

/// The victim is guarded, but worth more than the piece that takes it.
idea cheapCapture weight 17 {
    let take = played(0)
    victim in take.to & them - loose
    value(victim) > value(take.from), 2 * profit(take) >= need,
    plies <= 3 or need <= take.gain and played(1).gain < take.gain
    shows attacks(take.from, victim)
    say "The {victim} is worth more than the {take:role} that takes it"
    say weakness "One of {them}'s pieces is attacked by a lesser one"
    say hint "See what you can simply take"
    say name "simple captures"
    say fault "Leaving pieces where they can be taken"
    example "6k1/8/6p1/5r2/8/3B4/P7/K7 w - -" line "Bxf5" matches
    example "6k1/8/6p1/5n2/8/3B4/P7/K7 w - -" line "Bxf5" matches nothing
}

/// The victim is guarded, but not often enough.
idea outnumbered weight 16 {
    victim in played(0).to & them - loose
    2 * profit(played(0)) >= value(victim), 2 * value(victim) >= need or plies == 1
    is_accepted or played(1).gain < 3
    shows attacks(played(0).from, victim)
    say "The {victim} is not defended often enough"
    say weakness "One of {them}'s pieces is short of defenders"
    say hint "Count attackers and defenders"
    say name "simple captures"
    say fault "Leaving pieces where they can be taken"
    example "6k1/3b4/8/5n2/8/3B4/8/K4R2 w - -" line "Bxf5" matches
    example "6k1/3b4/8/5n2/8/3B4/8/K7 w - -" line "Bxf5" matches nothing
}

/// The piece that takes our offer is left on a new square.
idea offer weight 8 {
    plies >= 3, is_accepted, is_sacrifice(played(0)), played(2).to != played(0).to
    taker in played(1).from
    let m = played(0)
    shows attacks(taker, m.to) at 1
    say "It gives up the {m:role} to lure the {taker} to {m:square}"
    say hint "Offer something, to lure one of {them}'s pieces to another square"
    example "5rk1/5ppp/8/8/8/3B1N2/8/3Q2K1 w - -" line "Bxh7+ Kxh7 Ng5+" matches
    example "5rk1/5ppp/8/8/8/3B1N2/8/3Q2K1 w - -" line "Bxh7+ Kh8 Bd3" matches nothing
}

/// The move attacks something that is worth attacking.
idea attack weight 7 {
    let m = played(0)
    Attack(m, targets)
    target in targets - kings - attacks(m.from)
    target in worth(value(targets - kings - attacks(m.from))), not is_accepted
    not target in pawns or not gives_check(m), m.gain < 5
    shows attacks(m.to, target) at 1
    say "It attacks the {target}"
    say weakness "The {target} is awkwardly placed"
    say hint "Make a threat"
    example "6k1/8/2n1b3/8/3P4/8/8/6K1 w - -" line "d5 Ne5 dxe6" matches
    example "6k1/8/2n1b3/8/3P4/8/8/6K1 w - -" line "Kf2 Nxd4" matches nothing
}

/// The piece that is attacked goes on to fall.
extend idea attack weight 20 {
    let m = played(0)
    target in hits(m) & them & pieces - attacks(m.from)
    is_won(target), is_the_prize(value(target)), not is_accepted, m.gain <= 1, not gives_check(m)
    after m { danger(target) > 0 }
    shows attacks(m.to, target) at 1
    say "It attacks the {target}"
    say weakness "The {target} is awkwardly placed"
    say hint "Make a threat"
    example "6k1/8/2n1b3/8/3P4/8/8/6K1 w - -" line "d5 Ne5 dxe6" matches
    example "6k1/8/2n1b3/8/3P4/8/8/6K1 w - -" line "d5 Ne5 d6" matches nothing
}

/// A pawn queens.
idea promotion weight 10 {
    let m = played(0)
    m.promotion == queen
    shows stands(m.to) at 1
    say "It makes a new queen"
    say hint "Think about promoting"
    example "8/P7/8/4k3/8/8/8/K7 w - -" line "a8=Q" matches
    example "8/P7/8/4k3/8/8/8/K7 w - -" line "Kb2" matches nothing
}

/// A check puts the king on the square where the next move needs it.
idea kingDrive weight 9 {
    let step = played(1)
    gives_check(played(0)), step.role == king, not is_accepted, plies >= 5, played(0).gain < 3
    at 3 { in_check or any(pinned & them & attacks(played(2).to)) }
    shows attacks(us | played(0).to, their_king) at 1
    say "It drives the king to {step:square}"
    say hint "Start with a check"
    example "3q2k1/6pp/8/4N3/8/8/8/1B4K1 w - -" line "Ba2+ Kh8 Nf7+ Kg8 Nxd8+" matches
    example "3q2k1/6pp/8/4N3/8/8/8/1B4K1 w - -" line "Ba2+ Kh8 Kf2 Qd4+ Kg3" matches nothing
}

/// The piece that takes back is left where our next move attacks it.
idea drawingIn weight 21 {
    let m = played(0)
    taker in played(1).from & pieces
    is_accepted, plies >= 5, played(2).to != m.to, at 3 { m.to in attacks(played(2).to) }, ply == 0
    value(taker) > value(played(2).role), m.gain <= value(m.arriving)
    shows attacks(played(2).to, m.to) at 3
    say "It lures the {taker} to {m:square}, where it can be attacked"
    say hint "Start with an exchange, and see what the recapture leaves behind"
    example "3q2k1/8/8/3r4/8/8/2P5/3R2K1 w - -" line "Rxd5 Qxd5 c4 Qd4+ Kg2" matches
    example "3q2k1/8/8/3r4/8/8/2P5/3R2K1 w - -" line "Rxd5 Qxd5 c3 Qd3 Kg2" matches nothing
}

/// A trade comes first.
idea exchange weight 4 {
    let m = played(0)
    victim in m.to & them
    is_accepted, profit(m) == 0
    shows attacks(m.from, victim)
    say "It first trades off the {victim}"
    say hint "Start with an exchange, and see what the recapture leaves behind"
    example "6k1/6p1/5n2/6B1/8/8/8/3R2K1 w - -" line "Bxf6 gxf6 Rd5" matches
    example "6k1/6p1/5n2/6B1/8/8/8/3R2K1 w - -" line "Bxf6 Kf7 Rd5" matches nothing
}

/// A check leaves no time for anything else.
idea tempoCheck weight 3 {
    plies >= 3, gives_check(played(0)), played(0).gain < 3, played(2).gain > 0 or checks_on(1)
    shows attacks(us | played(0).to, their_king) at 1
    say "It comes with check, so {them} has no time for anything else"
    say hint "Start with a check"
    example "5rk1/5ppp/8/8/8/3B1N2/8/3Q2K1 w - -" line "Bxh7+ Kxh7 Ng5+" matches
    example "5rk1/5ppp/8/8/8/3B1N2/8/3Q2K1 w - -" line "Ng5 h6 Bh7+" matches nothing
}

/// Any other capture.
idea capture weight 2 {
    victim in played(0).to & them
    shows attacks(played(0).from, victim)
    say "It takes the {victim}"
    example "6k1/8/6p1/5n2/8/3B4/P7/K7 w - -" line "Bxf5" matches
    example "6k1/8/6p1/5n2/8/3B4/P7/K7 w - -" line "Bc4+" matches nothing
}

/// The piece is on its way to where it strikes.
idea approach weight 6 {
    let m = played(0)
    let blow = played(2)
    blow.from == m.to, m.gain == 0, blow.to in them - played(1).from or blow.gain == 0 and checks_on(1),
    m.role != pawn, not legal(move(m.from, blow.to))
    shows attacks(m.to, blow.to) at 2
    say "It brings the {m:role} round for {blow}"
    say hint "Find a better square for one of your pieces"
    example "5rk1/5ppp/8/8/8/3B1N2/8/3Q2K1 w - -" line "Ng5 Re8 Nxh7" matches
    example "5rk1/5ppp/8/8/8/3B1N2/8/3Q2K1 w - -" line "Ng5 h6 Bh7+" matches nothing
}

/// A piece runs from an attack, and the line goes on from there.
idea escape weight 6 {
    let m = played(0)
    man in m.from & en_prise & pieces
    m.gain <= 1, not is_sacrifice(m), not in_check, not gives_check(m), plies >= 3
    let target = only(hits(m) & prey(man) - pawns - attacks(man) - kings)
    shows attacks(them, man)
    say "It takes the {man:role} out of attack, and hits the {target}"
    say "It takes the {man:role} out of attack"
    say hint "One of your pieces is attacked: find its best square"
    example "6k1/8/8/5n2/8/3B4/1b6/R5K1 w - -" line "Rb1 Bd4+ Kf1" matches
    example "6k1/8/8/5n2/8/3B4/8/R5K1 w - -" line "Ra8+ Kg7 Bxf5" matches nothing
}

/// We are in check, and the way out matters.
idea evasion weight 5 {
    in_check, played(0).gain == 0
    checker in checkers
    let m = played(0)
    shows attacks(checker, our_king)
    let blocker = only(m.from - kings)
    say "It blocks the check with the {blocker:role}"
    say "It steps out of check"
    say hint "Choose your answer to the check with care"
    example "6k1/8/8/8/8/8/5PP1/r5K1 w - -" line "Kh2" matches
    example "6k1/8/8/8/8/r7/5PP1/6K1 w - -" line "Kh2" matches nothing
}

/// A quiet move attacks a piece in earnest, and the reply has to see to that.
extend idea attack weight 19 {
    let m = played(0)
    target in hits(m) & them & pieces - attacks(m.from) - hung
    ply == 0, m.gain == 0, not gives_check(m), not is_accepted, not seeking_mate,
    after m { danger(target) > 0 }
    played(1).from == target or at 2 { target in attacks(played(1).to) }
    shows attacks(m.to, target) at 1
    say "It attacks the {target}"
    // Lichess puzzle U9aV5.
    example "7r/8/R1pk4/4p1p1/1pB1n1P1/4B3/2K5/8 b - -" line "Rh3 Kd3 Nc5+" matches
    // But not here. The rook attacks nothing.
    example "7r/8/R1pk4/4p1p1/1pB1n1P1/4B3/2K5/8 b - -" line "Rh7 Kd3 Nc5+" matches nothing
}

/// Our next move does not work at once, for a reason that no other rule names.
idea moveOrder weight 6 {
    let blow = played(2)
    ply == 0, blow.to != played(0).to, blow.to != played(1).to, blow.from != played(0).to, legal(blow)
    blow.gain > 0 or next_pays
    shows stands(blow.from)
    tests prepares(blow)
    say "It prepares {blow}, which would come too early now"
    example "3q2k1/6pp/8/4N3/8/8/8/1B4K1 w - -" line "Ba2+ Kh8 Nf7+ Kg8 Nxd8+" matches
    example "3q2k1/6pp/8/4N3/8/8/8/1B4K1 w - -" line "Ba2+ Kh8 Kf2 Qd4+ Kg3" matches nothing
}

/// A check gains the time for the same piece to go on to its real square.
extend idea approach weight 11 {
    let m = played(0)
    let next = played(2)
    ply == 0, gives_check(m), m.gain <= 1, next.from == m.to, next.gain == 0, not checks_on(1)
    not legal(move(m.from, next.to))
    shows attacks(m.to, next.to) at 2
    say "It brings the {m:role} to {next:square} with gain of time"
    // Lichess puzzle a0usp.
    example "3b4/6B1/p3k3/1b3p2/1P1KpPp1/6Pp/1R5P/8 b - -" line "Bb6+ Kc3 Bg1" matches
    // But not here. The bishop could have gone to c7 at once.
    example "3b4/6B1/p3k3/1b3p2/1P1KpPp1/6Pp/1R5P/8 b - -" line "Bb6+ Kc3 Bc7" matches nothing
}

/// The reply has to save the piece that is attacked, and then comes a move for which there was no time.
idea tempo weight 27 {
    let m = played(0)
    let next = played(2)
    target in hits(m) & them & worth(5) & played(1).from - kings - attacks(m.from)
    ply == 0, not is_accepted, not gives_check(m), m.gain <= 1, after m { danger(target) > 0 }
    next.from != m.to, next.to != played(1).to, legal(next), plies >= 5
    shows attacks(m.to, target) at 1
    tests prepares(next)
    say "It attacks the {target}, and so gains the time for {next}"
    say hint "Gain time with a threat"
    // Lichess puzzle gGJ8C.
    example "r2q1rk1/1pp1b1pp/6b1/p2P1p2/1nPNn3/1Q2B3/PP1NBPPP/R4RK1 b - -" line "Nc5 Qc3 f4 a3 fxe3" matches
    // But not here. From d6 the knight attacks no piece.
    example "r2q1rk1/1pp1b1pp/6b1/p2P1p2/1nPNn3/1Q2B3/PP1NBPPP/R4RK1 b - -" line "Nd6 Qc3 f4 a3 fxe3"
        matches nothing
}

/// A check brings one more piece to bear on what is taken next.
idea reinforcement weight 23 {
    let m = played(0)
    let blow = played(2)
    victim in blow.to & them & pieces - hung
    gives_check(m), not is_accepted, not seeking_mate, blow.from in between(m.to, victim) & sliders, next_pays
    shows aligned(m.to, blow.from, victim) at 1
    say "It brings another attacker to bear on the {victim}, with check"
    // Lichess puzzle pbcqr.
    example "r3k2r/p1n1p2p/2pq4/1p1pbR2/7Q/1B6/PPP3PP/RN5K w kq -" line "Qh5+ Kd7 Rxe5" matches
    // But not here. The bishop is not on the rook's line.
    example "r3k2r/p1n1p2p/2pq4/1p1p1R2/5b1Q/1B6/PPP3PP/RN5K w kq -" line "Qh5+ Kd7 Rxf4" matches nothing
}

/// Their last move has given up the guard of the square that we go to.
idea abandonedPost weight -2 {
    let m = played(0)
    mover in last.to & them
    ply == 0, m.to != mover, m.gain > 0 or gives_check(m), not m.to in attacks(mover)
    m.to in (if mover in pawns then backward(beside(last.from)) else reach(last.role, last.from))
    last.gain == 0, not last.castles, not in_check, not is_sacrifice(m)
    shows stands(mover)
    say "The {mover} has just stopped guarding {m:target}"
    example "6k1/8/5n2/3p4/8/8/8/3R2K1 b - -" last "Ng4" line "Rxd5" matches
    // But not here. The knight has stayed.
    example "6k1/8/5n2/3p4/8/8/8/3R2K1 b - -" last "Kg7" line "Rxd5" matches nothing
}

/// Their last move has come between what we take and its guard.
extend idea abandonedPost weight -2 {
    let m = played(0)
    mover in last.to & them
    guard in next_behind(m.to, mover) & them & sliders
    ply == 0, m.gain > 0, not in_check, m.to in attacks(guard, occupied - mover), not m.to in attacks(mover)
    last.gain == 0, not last.from in between(guard, m.to)
    shows aligned(guard, mover, m.to)
    say "The {mover} has just cut the {guard} off from {m:target}"
    example "3r2k1/8/5n2/8/3p4/8/8/3R2K1 b - -" last "Nd5" line "Rxd4" matches
    // But not here. The knight is not on the file.
    example "3r2k1/8/5n2/8/3p4/8/8/3R2K1 b - -" last "Ng4" line "Rxd4" matches nothing
}
