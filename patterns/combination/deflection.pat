group Combination

/// Whether a move is a check, a capture or a heavy attack.
define is_pressing(m: Move, man: Square) =
    m.gain > 0 or any(hits(m) & them & (worth(5) | man & pieces)) or gives_check(m)

/// An offer that one of their men can take, and can hardly ignore: a check, a capture or a heavy attack.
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
    say mating "It deflects the {guard}, which is needed to stop {blow}"
    say taken "It deflects the {guard} from guarding {blow:target}"
    say weakness "The {guard} has a job that it cannot leave"
    say hint "Offer a defender something, to deflect it from its post"
    say lesson "A piece with a job to do is not free to capture"
    // Bernstein - Capablanca, Moscow 1914: if the queen takes on b2, Rd1 is mate.
    example "3r2k1/p4ppp/1q6/8/8/2R1P3/P3QPPP/6K1 b - -" includes (Qb2)
    // Lichess puzzle 022Lj.
    example "8/R5p1/5k1p/8/6PK/1r5P/8/8 b - -" matches (g5+)
    // But not here. The king has left h3 unguarded already, and Rxh3 mates at once.
    example "8/R5p1/5k1p/7K/6P1/1r5P/8/8 b - -" matches nothing
}

/// One man has two jobs. Make it do one, and the other is left undone.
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
    say taken "It overloads the {guard}, which cannot both take on {first:square} and guard {second:target}"
    say weakness "The {guard} has two jobs"
    say hint "Make an overloaded defender do one job, and the other is left undone"
    say lesson "When one piece guards two things, make it choose"
    // After Rotlewi - Rubinstein, Lodz 1907, with a knight and a rook off: the queen guards e4 and h2.
    example "3r2k1/1b3ppp/pb2p3/1p2P3/1P2BPnq/P5P1/1B2Q2P/R4R1K b - -" includes (Bxe4+)
    // Lichess puzzle 017AB.
    example "8/5k2/7p/1R3Kp1/4P3/5P1P/1pr5/8 b - -" matches (Rc5+), (b1=Q)
    // But not here. With the king on g4, Rc5 is no fork, so the rook's only job is to stop the pawn.
    example "8/5k2/7p/1R4p1/4P1K1/5P1P/1pr5/8 b - -" matches nothing
}
