group Combination

/// Whether a move is a check, a capture or a heavy attack.
define is_pressing(m: Move, man: Square) =
    m.gain > 0 or any(hits(m) & them & (worth(5) | man & pieces)) or gives_check(m)

/// An offer that one of their pieces can take, and can hardly ignore: a check, a capture or a heavy attack.
pattern Offer(lure: Move, taker: ManSq) {
    taker in gather guard { Dislodge(guard, _, _, _) }
    lure in moves to attacks(taker)
    is_pressing(lure, taker)
    // Lichess puzzle 017AB.
    example "8/5k2/7p/1R3Kp1/4P3/5P1P/1pr5/8 b - -" matches (Rc5+, b5)
    // But not here. From a4 the rook does not stop the pawn, so it has no post to be lured from.
    example "8/5k2/7p/5Kp1/R3P3/5P1P/1pr5/8 b - -" matches nothing
}

/// Lure the guard away from its post.
plan Deflect {
    achieves Dislodge(guard, post, blow, prize)
    Offer(lure, guard)
    lure.from != blow.from, lure.to != post
    let stays = any(reach(guard.role, lure.to, occupied - guard - lure.from) & post) and not guard in pawns
    likelier with_check if gives_check(lure)
    unlikelier still_guards if stays
    unlikelier others_can_take if any(guards(lure.to) - guard)
    likelier is_an_offer if is_sacrifice(lure)
    likelier the_king if guard in kings
    expects at most if prize >= 20 then prize else prize + lure.gain - value(lure.from)
    play lure
    on guard: resume
    // Bernstein - Capablanca, Moscow 1914: if the queen takes on b2, Rd1 is mate.
    example "3r2k1/p4ppp/1q6/8/8/2R1P3/P3QPPP/6K1 b - -" includes (Qb2)
    // Lichess puzzle 022Lj.
    example "8/R5p1/5k1p/8/6PK/1r5P/8/8 b - -" matches (g5+)
    // But not here. The king has left h3 unguarded already, and Rxh3 mates at once.
    example "8/R5p1/5k1p/7K/6P1/1r5P/8/8 b - -" matches nothing
}

/// One piece has two jobs. Make it do one, and the other is left undone.
plan Overload {
    budget > 45
    Duty(guard, first, _)
    Duty(guard, second, prize)
    first.to != second.to, first.from != second.from
    likelier stops_mate if prize >= 20
    unlikelier takes_nothing if first.gain == 0
    expects at most stake(prize) + first.gain - value(first.from)
    play first
    on guard: TryToWin(second)
    // After Rotlewi - Rubinstein, Lodz 1907, with a knight and a rook off: the queen guards e4 and h2.
    example "3r2k1/1b3ppp/pb2p3/1p2P3/1P2BPnq/P5P1/1B2Q2P/R4R1K b - -" includes (Bxe4+)
    // Lichess puzzle 017AB.
    example "8/5k2/7p/1R3Kp1/4P3/5P1P/1pr5/8 b - -" matches (Rc5+), (b1=Q)
    // But not here. With the king on g4, Rc5 is no fork, so the rook's only job is to stop the pawn.
    example "8/5k2/7p/1R4p1/4P1K1/5P1P/1pr5/8 b - -" matches nothing
}

/// Whether the reply takes a piece from the guard of the square that our next move goes to.
define lets_go = needs_no_guard and played(2).to != played(0).to and played(2).to != played(1).to and
    at 1 { played(2).to in attacks(played(1).from, occupied - played(2).from) or
            checks_on(1) and any(attacks(played(1).from) & between(played(2).to, their_king)) and
            seeking_mate and played(1).role != king } and
    at 2 { not played(2).to in attacks(played(1).to, occupied - played(2).from) or
            played(1).to in pinned and is_accepted }

/// A guard is drawn or driven from its post.
idea deflection weight 42 {
    let m = played(0)
    let blow = played(2)
    guard in played(1).from - kings
    next_pays, lets_go, is_accepted and value(m.victim) < value(m.arriving) or
        not is_accepted and gives_check(m) and not blow.to in hits(m) & them and
        not blow.from in between(m.to, blow.to)
    let stopped = if blow.victim == nobody or seeking_mate then blow else played(-9)
    shows stands(guard)
    tests prepares(blow)
    say "It deflects the {guard}, which is needed to stop {stopped}"
    say "It deflects the {guard} from guarding {blow:target}"
    say weakness "The {guard} has a job that it cannot leave"
    say hint "Draw a defender away from its post"
    say lesson "A piece with a job to do is not free to move"
    say name "tactics against a defender"
    // The rook has to take, and leaves the back rank.
    example "3r2k1/5ppp/8/3b4/8/1Q6/5PPP/4R1K1 w - -" seeking "mate" line "Qxd5 Rxd5 Re8#" matches
    // But not here. Queen for queen is a trade.
    example "3r2k1/5ppp/8/3q4/8/1Q6/5PPP/4R1K1 w - -" seeking "mate" line "Qxd5 Rxd5 Re8#" matches nothing
}

/// The guard is the king, which a check drives off.
extend idea deflection weight 42 {
    let blow = played(2)
    played(1).role == king, gives_check(played(0)), next_pays, lets_go, blow.gain > 0
    not seeking_mate or plies == 3 and not is_accepted
    let lured = if is_accepted then played(0) else played(-9)
    shows attacks(their_king, blow.to)
    tests prepares(blow)
    say "It draws the king to {lured:square}, and so deflects it from guarding {blow:target}"
    say "It drives the king away from {blow:target}"
    say weakness "Only the king guards {blow:target}"
    say hint "Drive the king away from what it guards"
    say lesson "A king is a poor guard, since a check drives it off"
    say name "tactics against a defender"
    // The king must take on f7, and lets go of the queen.
    example "3qk3/5p2/8/8/2B5/8/8/3Q2K1 w - -" line "Bxf7+ Kxf7 Qxd8" matches
    // But not here. From e7 the king still guards her.
    example "3qk3/5p2/8/8/2B5/8/8/3Q2K1 w - -" line "Bxf7+ Ke7 Qxd8+" matches nothing
}

/// One piece has two jobs, and we call on the first.
idea overloading weight 41 {
    let m = played(0)
    let blow = played(2)
    guard in played(1).from - kings
    next_pays, lets_go, is_accepted, value(m.victim) >= value(m.arriving)
    let stopped = if blow.victim == nobody or seeking_mate then blow else played(-9)
    shows attacks(guard, m.to) at 1
    tests prepares(blow)
    say "It overloads the {guard}, which cannot both take back and stop {stopped}"
    say "It overloads the {guard}, which cannot both take back and guard {blow:target}"
    say weakness "The {guard} has too much to do"
    say hint "Find the piece that has two jobs"
    say lesson "A piece with two jobs can do only one of them"
    say name "tactics against a defender"
    // The queen guards both the rook and the knight.
    example "6k1/3q4/2n5/8/3r4/8/7K/2RR4 w - -" line "Rxd4 Qxd4 Rxc6" matches
    // But not here. The knight takes back, and the queen is not troubled.
    example "6k1/3q4/2n5/8/3r4/8/7K/2RR4 w - -" line "Rxd4 Nxd4 Rc8+" matches nothing
}

/// The piece that takes no longer guards the square from which we check.
extend idea deflection weight 34 {
    let blow = played(2)
    guard in played(1).from - kings
    is_accepted, checks_on(1), blow.gain == 0, lets_go, plies >= 5
    shows attacks(guard, blow.to)
    tests prepares(blow)
    say "It deflects the {guard}, which is needed to stop {blow}"
    say hint "Find the defender that has a job to do, and draw it away"
    say name "deflections"
    example "6k1/4qp1p/8/8/8/8/3Q4/4R1K1 w - -" line "Re6 Qxe6 Qd8+ Kg7 Qd4+" matches
    // But not here. The pawn takes, and the queen stays.
    example "6k1/4qp1p/8/8/8/8/3Q4/4R1K1 w - -" line "Re6 fxe6 Qg2+ Kf8 Qa8+" matches nothing
}

/// A pawn that runs has to be stopped, by a piece that is needed where it stands.
extend idea deflection weight 32 {
    let m = played(0)
    let blow = played(2)
    guard in played(1).from - pawns - hits(m)
    m.role == pawn, m.to.rank >= 5, not is_accepted, not gives_check(m), lets_go, blow.gain > 0
    after m { none(ahead(m.to | beside(m.to)) & them & pawns) }
    shows attacks(guard, blow.to)
    tests prepares(blow)
    say "It makes the {guard} see to the {m:file}-pawn, and so deflects it from guarding {blow:target}"
    say hint "Push a passed pawn"
    say name "deflections"
    // Lichess puzzle pj03Z.
    example "8/1p2k3/3n4/3PpP2/PP2P1p1/1B1K4/8/8 b - -" line "g3 Ke2 Nxe4" matches
    // But not here. The king still guards the pawn.
    example "8/1p2k3/3n4/3PpP2/PP2P1p1/1B1K4/8/8 b - -" line "g3 Ke3 Nxe4" matches nothing
}
