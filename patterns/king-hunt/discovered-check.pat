group KingHunt

/// A check from a man that does not move. If the mover checks too, only the king can answer.
pattern DiscoveredCheck(check: Move, checker: ManSq) {
    checker in us & sliders & approach(queen, their_king, them)
    mask in only(between(checker, their_king) & occupied) & us
    any(attacks(checker, occupied - mask) & their_king)
    check in moves from mask to everywhere - line(checker, their_king)
}

/// The mover is free to go anywhere, since the check must be met first.
plan DiscoverCheck cost 75 {
    DiscoveredCheck(check, checker)
    cost -22 if any(hits(check) & their_king)
    cost -6 per min(value(hits(check) & them - kings), 9)
    cost +3 per check.gain
    cost -28 if is_sacrifice(check)
    cost -13 if any(hits(check) & flights)
    cost +14 if checker in en_prise and none(hits(check) & their_king)
    play check
    say "It uncovers a check from the {checker}"
}
