group bootstrap

/// Their men that nothing defends.
define loose = them - their_cover - kings

/// A man of theirs that nothing defends. Loose men are what double attacks feed on.
pattern Loose(man: ManSq) {
    man in loose
    // Lichess puzzle 00Nih.
    example "8/4K3/8/5k1p/7P/8/8/8 b - -" matches (h4)
    // Not without the pawn on h4.
    example "8/4K3/8/5k1p/8/8/8/8 b - -" matches nothing
}
