group KingHunt

/// Their king's own men fill all but one of the squares around it, and our knight is a move from checking.
pattern Smothering(check: Move, gap: Square) {
    gap in only(ring - them)
    check in checks from knights
}

/// Give up a man on the last free square: whatever takes it walls the king in.
plan Smother cost -3 {
    Smothering(mate, gap)
    lure in checks from us - mate.from to gap
    any(backers(gap) - lure.from)
    play lure
    otherwise: TryToMate(mate)
    say mating "It makes a defender fill {gap}, so that {mate} is a smothered mate"
    say weakness "The king is hemmed in by its own pieces"
    say hint "Think of a smothered mate"
    say lesson "A king walled in by its own pieces has no answer to a knight"
}
