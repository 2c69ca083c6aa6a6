/// What is looked at in every position, before anything else.
group bootstrap

/// A move that the rules allow.
pattern LegalMove(m: Move) {
    m in moves
    // Lichess puzzle 00B8m.
    example "3b4/3P4/pp2Pk2/5Q2/P6p/8/8/7K b - -" matches (Ke7), (Kg7), (Kxf5)
    // But not here. It is stalemate.
    example "7k/5Q2/6K1/8/8/8/8/8 b - -" matches nothing
}
