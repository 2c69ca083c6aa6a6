group bootstrap

/// Two of their pieces on one line with a slider of ours, which attacks the first.
pattern Lineup(slider: ManSq, front: ManSq, back: ManSq) {
    slider in us & sliders
    front in attacks(slider) & them
    back in next_behind(slider, front) & them
    // Lichess puzzle 0Aj3m.
    example "8/7p/6nk/2p5/P1Pr4/5Q2/8/5K2 b - -" matches (d4, c4, a4)
    // But not here. The piece behind the pawn on c4 is one of ours.
    example "8/7p/6nk/8/PpPr4/5Q2/8/5K2 b - -" matches nothing
}

/// A piece that cannot leave its line without exposing the king, or something that we would gladly take.
pattern Pin(pinner: ManSq, man: ManSq, shielded: ManSq) {
    Lineup(pinner, man, shielded)
    value(shielded) > value(man) or shielded in loose and value(shielded) == value(man)
    value(shielded) > value(pinner) or shielded in loose
    // Morphy - Duke of Brunswick and Count Isouard, Paris 1858: each bishop pins a piece.
    example "4kb1r/p2rqppp/5n2/1B2p1B1/4P3/1Q6/PPP2PPP/2K4R w k -" includes (b5, d7, e8), (g5, f6, e7)
    // Lichess puzzle 0Aj3m.
    example "8/7p/6nk/2p5/P1Pr4/5Q2/8/5K2 b - -" matches (d4, c4, a4)
    // But not here. The piece behind the pawn on c4 is one of ours, so that pawn shields nothing.
    example "8/7p/6nk/8/PpPr4/5Q2/8/5K2 b - -" matches nothing
}

/// Their pieces that are pinned, to the king or to anything else.
define tied = gather man { Pin(_, man, _) }
