group bootstrap

/// The Surveyor runs last in the bootstrap group, and names the groups that are worth matching here.
/// Each group's folder may add its own reasons. This one: their king is short of air, or under siege.
pattern Surveyor(group: Group) {
    count { KingFlight(_) } <= 3 or any(besiegers) or not seeking_gain
    let group = KingHunt
    // Lichess puzzle 00T85.
    example "8/8/8/8/8/4K3/5Q2/1qk5 w - -" includes (KingHunt) excludes (bootstrap)
}

/// Material is to be had wherever they have any.
extend pattern Surveyor(group: Group) {
    seeking_gain, any(them - kings)
    let group = Material
    // Lichess puzzle 00Nih.
    example "8/4K3/8/5k1p/7P/8/8/8 b - -" matches (Material)
    // Not without the pawn on h4.
    example "8/4K3/8/5k1p/8/8/8/8 b - -" matches nothing
}

/// A combination takes at least two men, and a budget for more than the obvious.
extend pattern Surveyor(group: Group) {
    not seeking_draw, count(us - kings) >= 2, any(us & pieces)
    let group = Combination
    // Lichess puzzle 00UGu.
    example "7R/6rP/8/8/8/5p1K/8/5k2 b - -" matches (Combination)
    // Not without the rook on g7.
    example "7R/7P/8/8/8/5p1K/8/5k2 b - -" matches nothing
}

/// Listing the replies to a threat takes many probes, so it waits for a large budget.
extend pattern Surveyor(group: Group) {
    budget > 70, not seeking_draw
    let group = ForcedReplies
    // Lichess puzzle 00Nih.
    example "8/3K4/8/5k1p/7P/8/8/8 w - -" last "Ke7" line "Kg4 Ke6 Kxh4" matches (ForcedReplies)
    // Not with this goal.
    example "8/3K4/8/5k1p/7P/8/8/8 w - -" last "Ke7" line "Kg4 Ke6 Kxh4" seeking "draw" matches nothing
}

/// A pawn is far advanced, or there are few pieces left.
extend pattern Surveyor(group: Group) {
    any(us & pawns & ahead(rank(4))) or count(them & pieces) <= 2 or
        any(us & pawns & rank(4)) and none(queens)
    let group = Ending
    // Lichess puzzle 00Nih.
    example "8/4K3/8/5k1p/7P/8/8/8 b - -" includes (Ending) excludes (bootstrap)
}

/// Something of ours is under attack, or the position is lost.
extend pattern Surveyor(group: Group) {
    in_check or seeking_draw or EnPrise(_)
    let group = Rescue
    // Lichess puzzle 00V8g.
    example "8/2n1k3/8/1K6/P7/8/1P6/8 w - -" matches (Rescue)
    // Not with the knight on c7 moved to b6.
    example "8/4k3/1n6/1K6/P7/8/1P6/8 w - -" matches nothing
}

/// Judgement is always needed.
extend pattern Surveyor(group: Group) {
    let group = Judgement
    // Lichess puzzle 00Nih.
    example "8/4K3/8/5k1p/7P/8/8/8 b - -" includes (Judgement) excludes (bootstrap)
}

/// So are the moves with no idea behind them, though only a large budget affords them.
extend pattern Surveyor(group: Group) {
    let group = Fallback
    // Lichess puzzle 00Nih.
    example "8/4K3/8/5k1p/7P/8/8/8 b - -" includes (Fallback) excludes (bootstrap)
}
