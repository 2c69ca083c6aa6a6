group bootstrap

/// A piece of theirs that we can take at a profit.
pattern Hung(man: ManSq) {
    man in them & our_cover - kings
    danger(man) > 0
    // Lichess puzzle 02Yx1.
    example "4R3/8/K7/1P2r3/5k2/8/8/8 b - -" matches (e8)
    // But not here. The rook attacks only the pawn on b5, and their king guards it.
    example "8/3R4/K7/1P2r3/5k2/8/8/8 b - -" matches nothing
}

/// Every `Hung` piece.
define hung = gather man { Hung(man) }

/// A piece of ours that they can take at a profit.
pattern EnPrise(man: ManSq) {
    man in us & their_cover - kings
    danger(man) > 0
    // Lichess puzzle 0AHve.
    example "8/8/8/1R1P4/8/3K4/7r/1q1k4 w - -" matches (b5)
    // But not here. The pawn on c4 guards the rook, so the queen would lose by taking it.
    example "8/8/8/1R6/2P5/3K4/7r/1q1k4 w - -" matches nothing
}

/// Every `EnPrise` piece.
define en_prise = gather man { EnPrise(man) }

/// The most that they threaten to take.
define peril = most danger(man) { EnPrise(man) }

/// A capture or promotion that brings in all that is needed, once the exchange on its square is over.
pattern Harvest(take: Move) {
    need < 18
    take in captures to worth(need) | rank(6) - occupied | rank(8)
    take.gain >= need, profit(take) >= need
    take.promotion == nobody or take.promotion == queen
    // Lichess puzzle 02Yx1.
    example "4R3/8/K7/1P2r3/5k2/8/8/8 b - -" matches (Rxe8)
    // But not here. The only capture is Rxb5, and the king takes back.
    example "8/3R4/K7/1P2r3/5k2/8/8/8 b - -" matches nothing
}

/// A pawn that queens safely wins material with no capture at all.
extend pattern Harvest(take: Move) {
    need <= 8
    take in moves from pawns & rank(7) to empty
    take.promotion == queen, profit(take) >= need
    // Lichess puzzle 08V62.
    example "8/R5P1/3k3r/8/8/1p2KP2/8/q7 w - -" matches (g8=Q)
    // But not here. The rook on g5 would take the new queen.
    example "8/R5P1/3k4/6r1/8/1p2KP2/8/q7 w - -" matches nothing
}

/// Take what is there to be taken, the most first.
plan Collect free {
    Harvest(take)
    cost -4 per profit(take)
    cost +1 per min(value(take.from), 10)
    // A pawn is worth least on a rook's file, so take with something else if that is as good.
    cost +10 if take.role == pawn and take.to in file(1) | file(8)
    play take
    // Lichess puzzle 02Yx1.
    example "4R3/8/K7/1P2r3/5k2/8/8/8 b - -" matches (Rxe8)
    // But not here. The only capture is Rxb5, and the king takes back.
    example "8/3R4/K7/1P2r3/5k2/8/8/8 b - -" matches nothing
}
