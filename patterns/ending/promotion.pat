/// Passed pawns and the play of positions with few men.
group Ending

/// A pawn of ours with no pawn of theirs to stop it.
pattern Passer(man: ManSq) {
    man in us & pawns - behind(them & pawns | beside(them & pawns))
}

define passers = gather man { Passer(man) }

/// The square on which a pawn would promote.
define goal_of(man: Square) = only(ahead(man) & rank(8))

/// Make a queen or, where that would not do, something less.
plan Promote cost 47 {
    push in moves from pawns & rank(7)
    cost +27 if profit(push) <= 0
    cost +1 if seeking_mate
    cost +0 if push.promotion == knight and count(hits(push) & them & worth(5)) >= 2
    play push
    say minor "It promotes the pawn"
    say weakness "A pawn is one step from promotion"
    say hint "Think about promoting"
}

/// A passed pawn must be pushed.
plan Advance cost 17 {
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
}

/// Escort a far advanced pawn: cover its road, or attack what stands on it or watches it.
plan Escort cost 52 {
    budget > 20
    Passer(man)
    man.rank >= 6
    let road = ahead(man)
    let stoppers = guards(road) | road & them
    helper in us - man
    m in moves from helper to approach(helper.role, road | stoppers - kings, occupied - helper) | between(goal_of(man), stoppers) | stoppers
    cost -15 if man.rank == 7
    cost -33 if m.to in stoppers
    cost -12 if any(hits(m) & stoppers)
    cost -9 if m.to in between(goal_of(man), stoppers)
    cost +20 if m.to in road
    cost +4 per min(count(stoppers), 3)
    cost -3 if is_sacrifice(m)
    cost +12 if seeking_mate or need > 8
    play m
    otherwise: TryToWin(move(man, forward(man)))
    say minor "It helps the {man} on its way"
    say weakness "The {man} is close to promotion"
    say hint "Help the passed pawn through"
}

/// Our own man stands in front of the pawn: move it away with a threat.
plan Unblock cost 48 {
    Passer(man)
    man.rank >= 6
    m in moves from forward(man) & us
    cost -19 if gives_check(m)
    cost -6 if man.rank == 7
    cost -8 if any(hits(m) & man)
    cost +3 if is_sacrifice(m)
    play m
    otherwise: TryToWin(move(man, forward(man)))
    say "It clears the way for the {man}"
    say weakness "The {man} is close to promotion"
    say hint "Get out of the pawn's way, with a threat"
    say lesson "Step out of your pawn's way with a threat"
}

/// Check first: the king is driven off the pawn's road, or our man gains time to cover it.
plan CheckAndPush cost 55 {
    Passer(man)
    man.rank >= 6
    check in checks from us - man
    let road = ahead(man)
    cost -16 if man.rank == 7
    cost -12 if any(hits(check) & goal_of(man))
    cost +7 if any(ring & road)
    cost +17 if check.to in attacks(guards(road) - kings)
    cost +0 if check.to in between(goal_of(man), guards(road))
    cost -4 if is_sacrifice(check)
    cost +7 if seeking_mate or need > 8
    play check
    otherwise: TryToWin(move(man, forward(man)))
    say "The check gains time for the {man}"
}

/// Trade on a square where the recapture leaves us a passed pawn.
plan MakePasser cost 44 {
    budget > 20, count(pieces) <= 6
    man in us & pawns & ahead(rank(3))
    post in attacks(man) - behind(them & pawns | beside(them & pawns)) & their_cover
    m in moves from us - man - kings to post
    m.gain > 0 or any(hits(m) & them & (pieces | kings))
    cost -12 per post.rank - 4
    cost +7 if m.gain > 0
    cost +18 if gives_check(m)
    cost +7 per min(count(them & pieces), 3)
    cost +4 if seeking_mate or need > 8
    play m
    on guards(post): TryToWin(move(man, post))
    say "If they take on {post}, the {man} takes back and is passed"
}
