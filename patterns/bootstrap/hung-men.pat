group bootstrap

/// A man of theirs that we can take at a profit.
pattern Hung(man: ManSq) {
    man in them & our_cover - kings
    danger(man) > 0
}

define hung = gather man { Hung(man) }

/// A man of ours that they can take at a profit.
pattern EnPrise(man: ManSq) {
    man in us & their_cover - kings
    danger(man) > 0
}

define en_prise = gather man { EnPrise(man) }

/// The most that they threaten to take.
define peril = most danger(man) { EnPrise(man) }

/// A capture or promotion that brings in all that is needed, once the exchange on its square is over.
pattern Harvest(take: Move) {
    need < 18
    take in captures to worth(need) | rank(6) - occupied | rank(8)
    take.gain >= need, profit(take) >= need
    take.promotion == nobody or take.promotion == queen
}

extend pattern Harvest(take: Move) {
    need <= 8
    take in moves from pawns & rank(7) to empty
    take.promotion == queen, profit(take) >= need
}

/// Take what is there to be taken, the most first.
plan Collect free {
    Harvest(take)
    cost -4 per profit(take)
    cost +1 per min(value(take.from), 10)
    // A pawn is worth least on a rook's file, so take with something else if that is as good.
    cost +10 if take.role == pawn and take.to in file(1) | file(8)
    play take
}
