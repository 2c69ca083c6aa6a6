/// Passed pawns and the play of positions with few pieces.
group Ending

/// A pawn of ours with no pawn of theirs to stop it.
pattern Passer(man: ManSq) {
    man in us & pawns - behind(them & pawns | beside(them & pawns))
    // Lichess puzzle 01z8k.
    example "8/8/1K6/P7/6kp/8/8/8 b - -" matches (h4)
    // But not here. The pawn on g2 can take it as it goes by.
    example "8/8/1K6/P7/6kp/8/6P1/8 b - -" matches nothing
}

/// Our passed pawns.
define passers = gather man { Passer(man) }

/// The square on which a pawn would promote.
define goal_of(man: Square) = only(ahead(man) & rank(8))

/// Make a queen or, where that would not do, something less.
plan Promote {
    push in moves from pawns & rank(7)
    unlikelier is_taken if profit(push) <= 0
    play push
    // Lichess puzzle 03SLJ.
    example "8/4RNkP/1r6/6K1/8/8/8/1q6 w - -" includes (h8=Q#)
    // But not here. The pawn is only on the sixth rank.
    example "8/4RNk1/1r4P1/6K1/8/8/8/1q6 w - -" matches nothing
}

/// A passed pawn must be pushed.
plan Advance {
    Passer(man)
    push in moves from man - rank(7)
    let road = ahead(push.to)
    likelier to_the_sixth if push.to.rank >= 6
    likelier to_the_seventh if push.to.rank == 7
    unlikelier road_is_blocked if any(road & occupied)
    unlikelier road_is_watched if any(road & their_cover)
    likelier last_square_is_ours if any(goal_of(man) & our_cover)
    unlikelier their_pieces per min(count(them & pieces), 3)
    unlikelier is_taken if is_sacrifice(push)
    unlikelier when_all_in if seeking_mate or need > 8
    play push
    otherwise: TryToWin(move(push.to, forward(push.to)))
    // Lichess puzzle 01z8k.
    example "8/8/1K6/P7/6kp/8/8/8 b - -" matches (h3)
    // But not here. Our own king stands in the pawn's way.
    example "8/8/1K6/P5p1/6k1/8/8/8 b - -" matches nothing
}

/// Escort a far advanced pawn: cover its road, or attack what stands on it or watches it.
plan Escort {
    budget > 45
    Passer(man)
    man.rank >= 6
    let road = ahead(man)
    let stoppers = guards(road) | road & them
    helper in us - man
    m in moves from helper to approach(helper.role, road | stoppers - kings, occupied - helper) |
        between(goal_of(man), stoppers) | stoppers
    likelier on_the_seventh if man.rank == 7
    likelier takes_a_stopper if m.to in stoppers
    likelier cuts_off_a_stopper if m.to in between(goal_of(man), stoppers)
    unlikelier blocks_its_own_pawn if m.to in road
    unlikelier stoppers per min(count(stoppers), 3)
    unlikelier is_taken if is_sacrifice(m)
    unlikelier when_all_in if seeking_mate or need > 8
    play m
    otherwise: TryToWin(move(man, forward(man)))
    // Lichess puzzle 09HP2.
    example "4R3/1P6/7P/3kb3/8/4p1K1/1r6/8 w - -" matches (Rxe5+)
    // But not here. A pawn on the fourth rank is too far from queening to need an escort.
    example "6k1/8/8/8/1P6/8/r7/2R3K1 w - -" matches nothing
}

/// Our own piece stands in front of the pawn: move it away with a threat.
plan Unblock {
    budget > 45
    Passer(man)
    man.rank >= 6
    m in moves from forward(man) & us
    likelier with_check if gives_check(m)
    unlikelier is_taken if is_sacrifice(m)
    play m
    otherwise: TryToWin(move(man, forward(man)))
    // Lichess puzzle 01WQW.
    example "8/8/8/8/1pN5/pP1P4/k1P2PP1/3K4 b - -" matches (Ka1), (Kb1)
    // But not here. The pawn on b2 can take the one on a3, which is therefore not passed.
    example "8/8/8/8/1pN5/p2P4/kPP2PP1/3K4 b - -" matches nothing
}

/// Check first: the king is driven off the pawn's road, or our piece gains time to cover it.
plan CheckAndPush {
    budget > 45
    Passer(man)
    man.rank >= 6
    check in checks from us - man
    likelier on_the_seventh if man.rank == 7
    unlikelier is_taken if is_sacrifice(check)
    unlikelier when_all_in if seeking_mate or need > 8
    play check
    otherwise: TryToWin(move(man, forward(man)))
    // Lichess puzzle 00oYS.
    example "8/3KP1k1/8/8/8/8/2p1R3/2r5 b - -" matches (Rd1+)
    // But not here. The pawn on d6 shields the king from Rd1, and there is no other check.
    example "8/3K2k1/3P4/8/8/8/2p1R3/2r5 b - -" matches nothing
}

/// Trade on a square where the recapture leaves us a passed pawn.
plan MakePasser {
    budget > 20, count(pieces) <= 6
    man in us & pawns & ahead(rank(3))
    post in attacks(man) - behind(them & pawns | beside(them & pawns)) & their_cover
    m in moves from us - man - kings to post
    m.gain > 0 or any(hits(m) & them & (pieces | kings))
    likelier rank per post.rank - 4
    unlikelier their_pieces per min(count(them & pieces), 3)
    unlikelier when_all_in if seeking_mate or need > 8
    play m
    on guards(post): TryToWin(move(man, post))
    // Lichess puzzle 08xcU.
    example "8/r5k1/P7/5p2/1R4p1/8/8/2K5 w - -" matches (Rb7+)
    // But not here. Nothing of theirs could take back on b7, so there is no trade.
    example "8/1r4k1/P7/5p2/1R4p1/8/8/2K5 w - -" matches nothing
}

/// A knight gives a check that a queen would not.
idea underPromotion weight 54 {
    played(0).promotion == knight, gives_check(played(0))
    shows attacks(played(0).to, their_king) at 1
    say "It underpromotes, because a knight arrives with check"
    say weakness "The king stands a knight's move from a promotion square"
    say hint "A queen is not always the best piece to promote to"
    say lesson "Before you take a queen, see whether a knight would give check"
    example "8/2q1P1k1/8/8/8/8/P7/6K1 w - -" line "e8=N+" matches
    example "8/2q1P1k1/8/8/8/8/P7/6K1 w - -" line "e8=Q" matches nothing
}

/// The pawn that moves goes on to queen, or costs a piece.
idea passedPawn weight 22 {
    let m = played(0)
    m.role == pawn, m.promotion == nobody, will_queen(m.to), ply == 0, not is_accepted, m.gain <= 1
    shows stands(m.to) at 1
    say "It sends the {m:file}-pawn on its way to queen"
    say weakness "A pawn is close to promotion"
    say hint "See whether the pawn can be stopped"
    say name "runs of a passed pawn"
    // The king is too far away.
    example "8/8/P7/4k3/8/8/8/K7 w - -" line "a7 Kd6 a8=Q" matches
    // But not here. This line does not show it queening.
    example "8/8/P7/4k3/8/8/8/K7 w - -" line "a7 Kd6 Kb2" matches nothing
}

/// The pawn has to be taken, and that costs a piece.
idea pawnCostsPiece weight 29 {
    let m = played(0)
    m.role == pawn, m.to.rank >= 7, is_accepted, takes_on(played(2), m.to), m.victim == nobody
    man in played(1).from & pieces
    shows attacks(played(2).from, m.to) at 2
    say "It forces {them} to give up the {man} for the pawn"
    say weakness "A pawn is close to promotion"
    say hint "Think about promoting"
    // The rook on a8 guards the square.
    example "R7/7P/2k5/8/8/8/7r/2K5 w - -" line "h8=Q Rxh8 Rxh8" matches
    // But not here. They check instead.
    example "R7/7P/2k5/8/8/8/7r/2K5 w - -" line "h8=Q Rh1+ Qxh1+" matches nothing
}

/// A piece goes to the square in front of its pawn, where taking it would only make a queen.
idea promotionSquare weight 38 {
    let m = played(0)
    man in us & pawns & rank(7) & backers(m.to)
    m.to in rank(8), m.role != pawn, plies >= 3, not gives_check(m)
    stopper in hits(m) & them & (forward(man) | guards(forward(man)))
    shows attacks(man, m.to) at 1
    shows attacks(m.to, stopper) at 1
    say "It offers itself to the {stopper}, which cannot take without letting the {man:file}-pawn queen"
    say weakness "Only the {stopper} holds back the {man}"
    say hint "Help the passed pawn through"
    say name "runs of a passed pawn"
    // Lichess puzzle 8LNeE.
    example "3r3k/6pp/6p1/1B2P3/Pn6/4KP2/2p3PP/2R5 b - -" line "Rd1 Rxc2 Nxc2+" matches
    example "3r3k/6pp/6p1/1B2P3/Pn6/4KP2/2p3PP/2R5 b - -" line "Rd3+ Bxd3 Nxd3" matches nothing
}

/// A piece or the king sees a pawn home: it covers the road, or gets off it.
idea escort weight 25 {
    let m = played(0)
    Passer(man)
    man != m.from, will_queen(man), not is_accepted, man.rank >= 4
    let road = hits(m) & ahead(man) - attacks(us - man)
    any(road), m.gain <= 1, m.role == king or man.rank >= 5, not gives_check(m) or played(2).role == pawn,
    ply == 0
    shows attacks(m.to, road) at 1
    say "It covers {road}, to see the {man:file}-pawn home"
    say weakness "The {man} is close to promotion"
    say hint "Help the passed pawn through"
    say name "runs of a passed pawn"
    example "8/8/2k2P2/8/7K/8/8/8 w - -" line "Kg5 Kd7 Kg6 Ke8 Kg7 Kd7 f7 Ke7 f8=Q+" matches nothing
    example "8/3k4/5P2/6K1/8/8/8/8 w - -" line "Kg6 Ke8 Kg7 Kd7 f7 Ke7 f8=Q+" matches
}

/// The piece that stops a pawn is taken, drawn off or shut out.
idea freeingPawn weight 37 {
    let m = played(0)
    man in us & pawns & ahead(rank(3)) - m.from
    will_queen(man), played(2).role == pawn or played(4).role == pawn, played(2).promotion == nobody
    ply == 0
    stopper in them & (m.to | played(1).from) - kings
    stopper in ahead(man) or any(attacks(stopper) & ahead(man))
    stopper == m.to or is_accepted and at 2 { none((attacks(m.to) | m.to) & ahead(man)) or
            takes_on(played(2), m.to) }
    let drawn = only(stopper - m.to)
    shows stands(stopper | man)
    say "It deflects the {drawn}, which was holding back the {man:file}-pawn"
    say "It removes the {stopper}, which was holding back the {man:file}-pawn"
    say weakness "Only the {stopper} holds back the {man}"
    say hint "Get rid of what stops your pawn"
    say lesson "A far advanced pawn is worth more than the piece that stops it"
    say name "runs of a passed pawn"
    example "7k/8/1n6/P7/2P5/4B3/8/7K w - -" line "Kg2 Nxc4 a6" matches nothing
    example "7k/2p5/1n6/8/P7/4B3/8/7K w - -" line "Bxb6 cxb6 Kg2" matches nothing
    example "7k/8/2n5/P7/8/5B2/8/7K w - -" line "Bxc6 Kg7 a6 Kf6 a7 Ke6 a8=Q" matches
}
