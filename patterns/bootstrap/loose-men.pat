group bootstrap

define loose = them - their_cover - kings

/// A man of theirs that nothing defends. Loose men are what double attacks feed on.
pattern Loose(man: ManSq) {
    man in loose
}
