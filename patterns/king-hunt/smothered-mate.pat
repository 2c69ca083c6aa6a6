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
    say "Taking on {gap} walls the king in, and {mate} is a smothered mate"
}
