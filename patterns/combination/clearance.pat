group Combination

/// A check that one of our own men is in the way of, on the square itself or on the line to it.
pattern Obstructed(blow: Move, blocker: ManSq) {
    man in us & pieces
    blocker in attacks(man) & us - kings
    let path = blocker | beyond(man, blocker) & attacks(man, occupied - blocker) - us
    post in path & approach(man.role, their_king, occupied - blocker - man) - their_watch
    let blow = move(man, post)
    say "The {blocker} is in the way of {blow}"
}

/// Get out of the way with a threat, so that they have no time to prepare.
plan Clear cost 35 {
    Obstructed(blow, blocker)
    m in moves from blocker to everywhere - blow.to - between(blow.from, blow.to)
    m.gain > 0 or any(hits(m) & them & worth(9))
    let room = count(escapes(blow))
    cost -1 if gives_check(m)
    cost +4 per min(room, 3)
    cost +2 if room == 0
    cost +0 if any(hits(blow) & them & worth(5) - kings)
    cost +18 if m.gain > 0
    cost -12 if blow.role == queen
    cost -7 if is_sacrifice(m)
    play m
    otherwise: TryToMate(blow)
    say "It clears the way for {blow}, with gain of time"
    say weakness "There would be a strong check if the lines were open"
    say hint "One of your own pieces is in the way: move it with gain of time"
    say lesson "When your own piece is in the way, move it with a threat"
}
