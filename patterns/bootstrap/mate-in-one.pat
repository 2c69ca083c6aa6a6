group bootstrap

/// A move that ends the game.
pattern MateInOne(mate: Move) {
    mate in checks
    mates(mate)
}

/// Nothing is better than mate.
plan Mate free {
    MateInOne(mate)
    cost -100
    play mate
}
