group KingHunt

/// A man that shelters their king, or holds that shelter together.
pattern Shelter(man: ManSq) {
    man in them - kings & (ring | around(ring) & (pawns | attackers(ring & our_cover)))
}

/// Take the king's cover away, whatever it costs.
plan Demolish cost 69 {
    any(besiegers)
    Shelter(man)
    take in captures to man
    let friends = besiegers - take.from
    cost -2 per min(count(friends), 3)
    cost -24 if any(us & queens - take.from)
    cost +2 if any(friends & queens)
    cost +5 if gives_check(take)
    cost +6 if man in ring
    cost +2 if man in pawns
    cost -12 if any(guards(man) & ring & pawns)
    cost -18 if any(backers(man) - take.from)
    cost -39 if is_sacrifice(take)
    cost +2 if seeking_mate or need > 3
    cost +23 per min(count(guards(man) - kings), 2)
    play take
    say mating "It tears away the {man}, part of the king's shelter"
    say weakness "The king's shelter is weaker than it looks"
    say hint "Break the shelter open, whatever it costs"
    say lesson "With enough pieces near the king, its shelter is worth more than material"
}

/// A man of theirs that alone keeps one of our sliders off the king or its squares.
pattern Screen(slider: ManSq, man: ManSq, point: Square) {
    slider in us & sliders
    man in attacks(slider) & them - kings
    point in beyond(slider, man) & attacks(slider, occupied - man) & ring
}

/// Make the screening man take something, and the line is open.
plan OpenLine cost 40 {
    Screen(slider, man, point)
    lure in moves from us - slider to attacks(man) - line(slider, man)
    lure.gain > 0 or any(hits(lure) & (their_king | them & queens | ring))
    cost -5 if gives_check(lure)
    cost -27 if lure.gain > 0
    cost +25 if point in their_watch
    cost -17 if any(backers(point) - lure.from)
    cost +20 if count(guards(lure.to)) > 1
    play lure
    on man: TryToMate(move(slider, point))
    say taken "It draws the {man} aside, opening a line for the {slider} to {point}"
    say weakness "Only the {man} closes a line to the king"
    say hint "Make a defender capture, so that a line opens"
    say lesson "Look along your lines as if the pieces in the way were gone"
}
