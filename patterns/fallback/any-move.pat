/// Moves with no idea behind them. They cost most, and catch what the other groups miss.
group Fallback

/// Every check deserves a look.
plan AnyCheck {
    check in checks
    play check
    // Lichess puzzle 00C7m.
    example "8/5k2/1P4RK/6P1/1r6/8/8/8 b - -" matches (Rh4#)
    // But not here. The pawn on h5 shields the king from the rook.
    example "8/5k2/1P4RK/7P/1r6/8/8/8 b - -" matches nothing
}

/// So does every capture.
plan AnyCapture {
    take in captures
    play take
    // Lichess puzzle 000Vc.
    example "8/8/4k1p1/2KpP2P/5P2/8/8/8 b - -" matches (gxh5)
    // But not here. The pawns have passed each other, and nothing can be taken.
    example "8/8/4k3/2KpPp1P/5P2/8/8/8 b - -" matches nothing
}

/// With budget enough, anything: composed problems are made of moves that no rule suggests.
plan AnyMove {
    m in moves
    play m
    // Lichess puzzle 00B8m.
    example "3b4/3P4/pp2Pk2/5Q2/P6p/8/8/7K b - -" matches (Ke7), (Kg7), (Kxf5)
    // But not here. It is stalemate.
    example "7k/5Q2/6K1/8/8/8/8/8 b - -" matches nothing
}
