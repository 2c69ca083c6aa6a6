/// Moves with no idea behind them. They cost most, and catch what the other groups miss.
group Fallback

/// Every check deserves a look.
plan AnyCheck cost 52 {
    check in checks
    play check
}

/// So does every capture.
plan AnyCapture cost 46 {
    take in captures
    play take
}

/// With budget enough, anything: composed problems are made of moves that no rule suggests.
plan AnyMove cost 86 {
    m in moves
    play m
}
