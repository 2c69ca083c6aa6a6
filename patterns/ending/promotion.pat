/// Passed pawns and the play of positions with few men.
group Ending

/// A pawn of ours with no pawn of theirs to stop it.
pattern Passer(man: ManSq) {
    man in us & pawns - behind(them & pawns | beside(them & pawns))
    // Lichess puzzle 01z8k.
    example "8/8/1K6/P7/6kp/8/8/8 b - -" matches (h4)
    // Not without the pawn on h4.
    example "8/8/1K6/P7/6k1/8/8/8 b - -" matches nothing
}

/// Our passed pawns.
define passers = gather man { Passer(man) }

/// The square on which a pawn would promote.
define goal_of(man: Square) = only(ahead(man) & rank(8))

/// Make a queen or, where that would not do, something less.
plan Promote cost 48 {
    push in moves from pawns & rank(7)
    cost +27 if profit(push) <= 0
    cost +1 if seeking_mate
    cost +0 if push.promotion == knight and count(hits(push) & them & worth(5)) >= 2
    play push
    say minor "It promotes the pawn"
    say weakness "A pawn is one step from promotion"
    say hint "Think about promoting"
    // Lichess puzzle 03SLJ.
    example "8/4RNkP/1r6/6K1/8/8/8/1q6 w - -" includes (h8=Q#)
    // Not with the pawn on h7 moved to g6.
    example "8/4RNk1/1r4P1/6K1/8/8/8/1q6 w - -" matches nothing
}

/// A passed pawn must be pushed.
plan Advance cost 16 {
    Passer(man)
    push in moves from man - rank(7)
    let road = ahead(push.to)
    cost -20 if push.to.rank >= 6
    cost -6 if push.to.rank == 7
    cost +23 if any(road & occupied)
    cost +12 if any(road & their_cover)
    cost +5 if any(beside(around(push.to)) & passers - man)
    cost -9 if any(goal_of(man) & our_cover)
    cost +5 per min(count(them & pieces), 3)
    cost +28 if is_sacrifice(push)
    cost +12 if seeking_mate or need > 8
    play push
    otherwise: TryToWin(move(push.to, forward(push.to)))
    say minor "It pushes the passed pawn on"
    say weakness "The {man} is passed"
    say hint "See whether the passed pawn can be stopped"
    say lesson "Passed pawns must be pushed"
    // Lichess puzzle 01z8k.
    example "8/8/1K6/P7/6kp/8/8/8 b - -" matches (h3)
    // Not with the pawn on h4 moved to g5.
    example "8/8/1K6/P5p1/6k1/8/8/8 b - -" matches nothing
}

/// Escort a far advanced pawn: cover its road, or attack what stands on it or watches it.
plan Escort cost 52 {
    budget > 20
    Passer(man)
    man.rank >= 6
    let road = ahead(man)
    let stoppers = guards(road) | road & them
    helper in us - man
    m in moves from helper to approach(helper.role, road | stoppers - kings, occupied - helper) |
        between(goal_of(man), stoppers) | stoppers
    cost -15 if man.rank == 7
    cost -33 if m.to in stoppers
    cost -10 if any(hits(m) & stoppers)
    cost -8 if m.to in between(goal_of(man), stoppers)
    cost +20 if m.to in road
    cost +4 per min(count(stoppers), 3)
    cost -3 if is_sacrifice(m)
    cost +12 if seeking_mate or need > 8
    play m
    otherwise: TryToWin(move(man, forward(man)))
    say minor "It helps the {man} on its way"
    say weakness "The {man} is close to promotion"
    say hint "Help the passed pawn through"
    // Lichess puzzle 09HP2.
    example "4R3/1P6/7P/3kb3/8/4p1K1/1r6/8 w - -" matches (Rxe5+)
    // Not with the bishop on e5 moved to d6.
    example "4R3/1P6/3b3P/3k4/8/4p1K1/1r6/8 w - -" matches nothing
}

/// Our own man stands in front of the pawn: move it away with a threat.
plan Unblock cost 48 {
    Passer(man)
    man.rank >= 6
    m in moves from forward(man) & us
    cost -8 if gives_check(m)
    cost +0 if man.rank == 7
    cost -10 if any(hits(m) & man)
    cost +4 if is_sacrifice(m)
    play m
    otherwise: TryToWin(move(man, forward(man)))
    say "It clears the way for the {man}"
    say weakness "The {man} is close to promotion"
    say hint "Get out of the pawn's way, with a threat"
    say lesson "Step out of your pawn's way with a threat"
    // Lichess puzzle 01WQW.
    example "8/8/8/8/1pN5/pP1P4/k1P2PP1/3K4 b - -" matches (Ka1), (Kb1)
    // Not with the pawn on b3 moved to b2.
    example "8/8/8/8/1pN5/p2P4/kPP2PP1/3K4 b - -" matches nothing
}

/// Check first: the king is driven off the pawn's road, or our man gains time to cover it.
plan CheckAndPush cost 57 {
    Passer(man)
    man.rank >= 6
    check in checks from us - man
    let road = ahead(man)
    cost -18 if man.rank == 7
    cost -15 if any(hits(check) & goal_of(man))
    cost +7 if any(ring & road)
    cost +18 if check.to in attacks(guards(road) - kings)
    cost +0 if check.to in between(goal_of(man), guards(road))
    cost -3 if is_sacrifice(check)
    cost +7 if seeking_mate or need > 8
    play check
    otherwise: TryToWin(move(man, forward(man)))
    say "The check gains time for the {man}"
    // Lichess puzzle 00oYS.
    example "8/3KP1k1/8/8/8/8/2p1R3/2r5 b - -" matches (Rd1+)
    // Not with the pawn on e7 moved to d6.
    example "8/3K2k1/3P4/8/8/8/2p1R3/2r5 b - -" matches nothing
}

/// Trade on a square where the recapture leaves us a passed pawn.
plan MakePasser cost 45 {
    budget > 20, count(pieces) <= 6
    man in us & pawns & ahead(rank(3))
    post in attacks(man) - behind(them & pawns | beside(them & pawns)) & their_cover
    m in moves from us - man - kings to post
    m.gain > 0 or any(hits(m) & them & (pieces | kings))
    cost -13 per post.rank - 4
    cost +7 if m.gain > 0
    cost +19 if gives_check(m)
    cost +7 per min(count(them & pieces), 3)
    cost +4 if seeking_mate or need > 8
    play m
    on guards(post): TryToWin(move(man, post))
    say "If they take on {post}, the {man} takes back and is passed"
    // Lichess puzzle 08xcU.
    example "8/r5k1/P7/5p2/1R4p1/8/8/2K5 w - -" matches (Rb7+)
    // Not with the rook on a7 moved to b7.
    example "8/1r4k1/P7/5p2/1R4p1/8/8/2K5 w - -" matches nothing
}
