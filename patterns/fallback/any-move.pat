/// Moves with no idea behind them. They cost most, and catch what the other groups miss.
group Fallback

/// Every check deserves a look.
plan AnyCheck cost 52 {
    check in checks
    play check
    // Lichess puzzle 00C7m.
    example "8/5k2/1P4RK/6P1/1r6/8/8/8 b - -" matches (Rh4#)
    // Not with the pawn on g5 moved to h5.
    example "8/5k2/1P4RK/7P/1r6/8/8/8 b - -" matches nothing
}

/// So does every capture.
plan AnyCapture cost 47 {
    take in captures
    play take
    // Lichess puzzle 000Vc.
    example "8/8/4k1p1/2KpP2P/5P2/8/8/8 b - -" matches (gxh5)
    // Not with the pawn on g6 moved to f5.
    example "8/8/4k3/2KpPp1P/5P2/8/8/8 b - -" matches nothing
}

/// With budget enough, anything: composed problems are made of moves that no rule suggests.
plan AnyMove cost 86 {
    m in moves
    play m
    // Lichess puzzle 00B8m.
    example "3b4/3P4/pp2Pk2/5Q2/P6p/8/8/7K b - -" matches (Ke7), (Kg7), (Kxf5)
    // Not with the king on f6 moved to e7.
    example "3b4/3Pk3/pp2P3/5Q2/P6p/8/8/7K b - -" excludes (Kxf5)
}
