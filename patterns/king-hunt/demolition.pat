group KingHunt

/// A man that shelters their king, or holds that shelter together.
pattern Shelter(man: ManSq) {
    man in them - kings & (ring | around(ring) & (pawns | attackers(ring & our_cover)))
}

/// Take the king's cover away, whatever it costs.
plan Demolish cost 35 {
    any(besiegers)
    Shelter(man)
    take in captures to man
    let friends = besiegers - take.from
    play take
    cost -4 per min(count(friends), 3)
    cost -5 if any(us & queens - take.from)
    cost -5 if any(friends & queens)
    cost +0 if gives_check(take)
    cost +0 if man in ring
    cost +0 if man in pawns
    cost -5 if any(guards(man) & ring & pawns)
    cost -5 if any(backers(man) - take.from)
    cost +0 if is_sacrifice(take)
    cost +0 if seeking_mate or need > 3
    cost +0 per min(count(guards(man) - kings), 2)
    say "It tears away the {man}, part of the king's shelter"
}

/// A man of theirs that alone keeps one of our sliders off the king or its squares.
pattern Screen(slider: ManSq, man: ManSq, point: Square) {
    slider in us & sliders
    man in attacks(slider) & them - kings
    point in beyond(slider, man) & attacks(slider, occupied - man) & ring
}

/// Make the screening man take something, and the line is open.
plan OpenLine cost 35 {
    Screen(slider, man, point)
    lure in moves from us - slider to attacks(man) - line(slider, man)
    lure.gain > 0 or any(hits(lure) & (their_king | them & queens | ring))
    play lure
    on man: TryToMate(move(slider, point))
    cost -15 if gives_check(lure)
    cost -5 if lure.gain > 0
    cost +8 if point in their_watch
    cost -5 if any(backers(point) - lure.from)
    cost +5 if count(guards(lure.to)) > 1
    say "If the {man} takes, the {slider} has an open line to {point}"
}
