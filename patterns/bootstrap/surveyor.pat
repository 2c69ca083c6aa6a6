group bootstrap

/// The Surveyor runs last in the bootstrap group, and names the groups that are worth matching here.
/// Each group's folder may add its own reasons. This one: their king is short of air, or under siege.
pattern Surveyor(group: Group) {
    count { KingFlight(_) } <= 3 or any(besiegers) or not seeking_gain
    let group = KingHunt
}

/// Material is to be had wherever they have any.
extend pattern Surveyor(group: Group) {
    seeking_gain, any(them - kings)
    let group = Material
}

/// A combination takes at least two men, and a budget for more than the obvious.
extend pattern Surveyor(group: Group) {
    not seeking_draw, count(us - kings) >= 2, any(us & pieces)
    let group = Combination
}

/// Listing the replies to a threat takes many probes, so it waits for a large budget.
extend pattern Surveyor(group: Group) {
    budget > 70, not seeking_draw
    let group = ForcedReplies
}

/// A pawn is far advanced, or there are few pieces left.
extend pattern Surveyor(group: Group) {
    any(us & pawns & ahead(rank(4))) or count(them & pieces) <= 2 or any(us & pawns & rank(4)) and none(queens)
    let group = Ending
}

/// Something of ours is under attack, or the position is lost.
extend pattern Surveyor(group: Group) {
    in_check or seeking_draw or EnPrise(_)
    let group = Rescue
}

/// Judgement is always needed.
extend pattern Surveyor(group: Group) {
    let group = Judgement
}

/// So are the moves with no idea behind them, though only a large budget affords them.
extend pattern Surveyor(group: Group) {
    let group = Fallback
}
