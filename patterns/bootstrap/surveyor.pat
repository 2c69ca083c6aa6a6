group bootstrap

/// Whether cheaper plans have had their chance here, so that slower ones are worth asking for. At the root they are.
define thorough = budget > 70

/// Whether this is the position that was set, and there is time to look at everything in it.
define at_first_sight = ply == 0 and thorough

/// Whether we are free to choose a plan: in check, the move is all but made for us.
define at_leisure = not in_check or thorough

/// The Surveyor runs last in the bootstrap group, and names the groups that are worth matching here.
/// Each group's folder may add its own reasons. This one: their king is under siege, or has reason to fear our queen
/// or a rook on its back rank. Otherwise a line that is after material has no time for it.
pattern Surveyor(group: Group) {
    at_leisure
    let is_pressed = (thorough or count(flights) <= 2) and (any(besiegers) or any(us & queens))
    let has_no_air = their_king.rank == 8 and none(flights - rank(8)) and any(us & rooks)
    at_first_sight or not seeking_gain or is_pressed or has_no_air or count(besiegers) >= 2
    let group = KingHunt
    // Queen and knight stand over a king with one free square.
    example "5rk1/5ppp/8/6NQ/8/8/8/6K1 w - -" budget 20 matches (KingHunt)
    // A rook is enough, where the king cannot leave its back rank.
    example "5rk1/5ppp/8/8/8/8/8/1NR3K1 w - -" budget 20 matches (KingHunt)
    // But not here. The king has air, we have no queen, and none of our pieces bears on it.
    example "5rk1/5pp1/7p/8/8/8/8/1NR3K1 w - -" budget 20 matches nothing
}

/// There is material to be had, and one blow could bring in what is needed.
extend pattern Surveyor(group: Group) {
    seeking_gain, at_leisure, any(them - kings)
    thorough or need <= value(them - kings)
    let group = Material
    // Their rook is worth the five points that we need.
    example "r5k1/8/8/3N4/8/8/P7/6K1 w - -" need 5 budget 20 matches (Material)
    // But not here. They have no piece that is worth nine.
    example "r5k1/8/8/3N4/8/8/P7/6K1 w - -" need 9 budget 20 matches nothing
}

/// A combination takes at least two pieces, and one that is after material starts within three moves.
extend pattern Surveyor(group: Group) {
    not seeking_draw, at_leisure, count(us - kings) >= 2, any(us & pieces)
    ply <= 4 or seeking_mate, budget > 20
    let group = Combination
    // A rook and a knight can work together.
    example "r5k1/8/8/3N4/8/8/8/4R1K1 w - -" matches (Combination)
    // But not here. A lone rook has nothing to combine with.
    example "r5k1/8/8/8/8/8/8/4R1K1 w - -" matches nothing
    // Nor at our fourth move: a line that has won nothing by then is no place to start one.
    example "r5k1/8/8/3N4/8/8/8/4R1K1 w - -" ply 6 matches nothing
}

/// Listing the replies to every forcing move takes many probes, so it waits until cheaper plans have failed.
extend pattern Surveyor(group: Group) {
    at_first_sight, not seeking_draw
    let group = ForcedReplies
    // At the root, with budget to spare.
    example "r5k1/8/8/3N4/8/8/8/4R1K1 w - -" matches (ForcedReplies)
    // But not here. Cheaper plans have not had their chance yet.
    example "r5k1/8/8/3N4/8/8/8/4R1K1 w - -" budget 20 matches nothing
}

/// A pawn is far advanced, or there are few pieces left.
extend pattern Surveyor(group: Group) {
    at_leisure
    any(us & pawns & ahead(rank(5))) or count(them & pieces) <= 2 or
        any(us & pawns & ahead(rank(3))) and (none(queens) or at_first_sight)
    let group = Ending
    // They have only a rook left.
    example "r5k1/8/8/8/8/8/1P6/4R1K1 w - -" matches (Ending)
    // But not here. All the pieces are on, and no pawn has advanced.
    example "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -" matches nothing
}

/// Something of ours is under attack, or the position is lost.
extend pattern Surveyor(group: Group) {
    in_check or seeking_draw or EnPrise(_)
    let group = Rescue
    // Their rook attacks our loose knight.
    example "3r2k1/8/8/3N4/8/8/4P3/6K1 w - -" matches (Rescue)
    // But not here. The pawn guards the knight, so nothing needs saving.
    example "3r2k1/8/8/3N4/4P3/8/8/6K1 w - -" matches nothing
}

/// Every move is judged.
extend pattern Surveyor(group: Group) {
    let group = Judgement
    // Even in check.
    example "6k1/8/8/8/8/8/6PP/r5K1 w - -" matches (Judgement)
    // Meeting the check is left to another rule.
    example "6k1/8/8/8/8/8/6PP/r5K1 w - -" excludes (Rescue)
}

/// A move with no idea behind it needs a free hand.
extend pattern Surveyor(group: Group) {
    not in_check
    let group = Fallback
    // We are free to play anything.
    example "r5k1/8/8/8/8/8/6PP/6K1 w - -" matches (Fallback)
    // But not here. We are in check.
    example "6k1/8/8/8/8/8/6PP/r5K1 w - -" matches nothing
}
