group KingHunt

/// A check from a man that does not move. If the mover checks too, only the king can answer.
pattern DiscoveredCheck(check: Move, checker: ManSq) {
    checker in us & sliders & approach(queen, their_king, them)
    mask in only(between(checker, their_king) & occupied) & us
    any(attacks(checker, occupied - mask) & their_king)
    check in moves from mask to everywhere - line(checker, their_king)
    // Lichess puzzle 07z5g.
    example "8/8/8/r3kPR1/1p6/3K4/8/8 w - -" matches (f6+, g5)
    // Not with the rook on g5 moved to f4.
    example "8/8/8/r3kP2/1p3R2/3K4/8/8 w - -" matches nothing
}

/// The mover is free to go anywhere, since the check must be met first.
plan DiscoverCheck cost 85 {
    DiscoveredCheck(check, checker)
    cost -23 if any(hits(check) & their_king)
    cost -6 per min(value(hits(check) & them - kings), 9)
    cost +3 per check.gain
    cost -30 if is_sacrifice(check)
    cost -14 if any(hits(check) & flights)
    cost +14 if checker in en_prise and none(hits(check) & their_king)
    play check
    say "It uncovers a check from the {checker}"
    say weakness "The king stands on the line of the {checker}"
    say hint "Look for the best discovered check"
    say lesson "The piece that uncovers a check can go almost anywhere"
    // Lichess puzzle 07z5g.
    example "8/8/8/r3kPR1/1p6/3K4/8/8 w - -" matches (f6+)
    // Not with the rook on g5 moved to f4.
    example "8/8/8/r3kP2/1p3R2/3K4/8/8 w - -" matches nothing
}
