// What the reasoner asks of the root position as a whole.
group bootstrap

/// We are a piece or more down, so a draw is worth claiming. `limit` is the best balance that still loses.
pattern Lost(limit: Number) {
    let limit = -3
    balance <= limit
    // We are a knight down.
    example "6k1/5ppp/2n5/8/8/8/5PPP/6K1 w - -" matches (-3)
    // But not here. Two pawns down, there is still a game to play.
    example "6k1/5ppp/8/8/8/8/7P/6K1 w - -" matches nothing
}

/// If no line that costs at most `limit` works, the position is quiet. The greatest limit counts.
pattern Quiet(limit: Number) {
    let limit = 185
    // Every position has this limit.
    example "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -" matches (185)
    // The greater limit of an ending comes from another rule.
    example "6k1/5ppp/8/8/8/8/5PPP/6K1 w - -" excludes (300)
}

/// An attack on the king is worth following further, since mate repays any sacrifice.
extend pattern Quiet(limit: Number) {
    count(besiegers) >= 2, count(flights) <= 2, any(us & queens)
    let limit = 245
    // Queen and knight both bear on h7.
    example "5rk1/5ppp/8/6NQ/8/8/8/6K1 w - -" matches (245)
    // But not here. The queen alone is no attack.
    example "5rk1/5ppp/8/7Q/8/8/8/1N4K1 w - -" matches nothing
}

/// So is an ending, where lines are long and there are few moves to choose from.
extend pattern Quiet(limit: Number) {
    count(pieces) <= 4
    let limit = if none(pieces) then 300 else 235
    // A pawn ending is followed furthest.
    example "6k1/5ppp/8/8/8/8/5PPP/6K1 w - -" matches (300)
    // But not here. Six pieces are too many for an ending.
    example "r2q2k1/5ppp/2n5/8/8/2N5/5PPP/R2Q2K1 w - -" matches nothing
}

/// Once a gain decides the game, something better is sought only among lines that cost at most `limit`.
pattern Hope(limit: Number) {
    let limit = if count(besiegers) >= 2 and count(flights) <= 2 and any(us & queens) then 170 else 95
    // With the king under siege, a sacrifice may mate.
    example "5rk1/5ppp/8/6NQ/8/8/8/6K1 w - -" matches (170)
    // With nothing near the king, there is little more to hope for.
    example "5rk1/5ppp/8/8/8/8/8/1NR3K1 w - -" includes (95) excludes (170)
}

/// With little but pawns left, the goal is to queen: a gain of less than `least` decides nothing, and the search goes on.
pattern Decisive(least: Number) {
    count(pieces) <= 2, none(queens)
    let least = if none(pieces) then 5 else 2
    // A pawn ending.
    example "6k1/5ppp/8/8/8/8/5PPP/6K1 w - -" matches (5)
    // But not here. With queens on the board, a pawn is a long way from promotion.
    example "q5k1/5ppp/8/8/8/8/5PPP/Q5K1 w - -" matches nothing
}

/// A move that has met the likeliest defences gets `percent` of its cost back. In an ending that is all of it:
/// the replies are few, and the lines long.
pattern Refund(percent: Number) {
    count(pieces) <= 4, none(queens)
    let percent = 100
    // A rook ending.
    example "r5k1/5ppp/8/8/8/8/5PPP/R5K1 w - -" matches (100)
    // But not here. Queens have too many moves.
    example "q5k1/5ppp/8/8/8/8/5PPP/Q5K1 w - -" matches nothing
}

/// With most of the pieces on, a pawn is a fair price for time or open lines. To give up `most_points` is no failure.
pattern Venture(most_points: Number) {
    count(pieces) > 6
    let most_points = 1
    // The King's Gambit.
    example "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq -" matches (1)
    // But not here. In an ending a pawn is a pawn.
    example "r5k1/5ppp/8/8/8/8/5PPP/R5K1 w - -" matches nothing
}

/// A piece that seems free for the taking. If taking it fails, the explanation says why.
pattern Tempting(take: Move) {
    take in captures
    profit(take) > 2
    // The queen seems to be free, though Rxa4 allows Rxd1#.
    example "3r2k1/5ppp/8/8/q7/8/5PPP/R2R2K1 w - -" includes (Rxa4)
    // But not here. A pawn guards the knight, so nobody would give a rook for it.
    example "6k1/8/4p3/3n4/8/8/8/3R2K1 w - -" matches nothing
}
