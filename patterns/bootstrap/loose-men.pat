group bootstrap

/// Their pieces that nothing defends.
define loose = them - their_cover - kings

/// A piece of theirs that nothing defends. Loose pieces are what double attacks feed on.
pattern Loose(man: ManSq) {
    man in loose
    // Lichess puzzle 00Nih.
    example "8/4K3/8/5k1p/7P/8/8/8 b - -" matches (h4)
    // With a pawn on g3 to defend it, the one on h4 is not loose.
    example "8/4K3/8/5k1p/7P/6P1/8/8 b - -" excludes (h4)
}
