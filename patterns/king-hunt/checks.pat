/// Attacks on the king: checks, threats of mate, and the quiet moves that prepare them.
group KingHunt

/// The squares that their king could step to after a move.
define escapes(m: Move) =
    ring - (them - m.to) - attacks(us - m.from, occupancy(m) - their_king) -
    reach(m.arriving, m.to, occupancy(m) - their_king)

/// Their pieces, other than the king and those pinned to it, that could take a checker or step in its way.
define parriers(check: Move) =
    (attackers(check.to, occupancy(check)) |
        attackers(between(check.to, their_king), occupancy(check)) - pawns |
        forward(between(check.to, their_king)) & pawns) & them - kings - check.to - pinned

/// A check, with where the king can go and which pieces can stop it.
pattern Check(check: Move, exits: Squares, stoppers: Squares) {
    check in checks
    let exits = escapes(check)
    let stoppers = parriers(check)
    // Lichess puzzle 00C7m.
    example "8/5k2/1P4RK/6P1/1r6/8/8/8 b - -" matches (Rh4#, nowhere, nowhere)
    // But not here. The pawn on h5 shields the king from the rook.
    example "8/5k2/1P4RK/7P/1r6/8/8/8 b - -" matches nothing
}

/// The fewer answers a check has and the more of our pieces stand near, the likelier it leads somewhere.
toll Pressure(m: Move) {
    Check(m, exits, stoppers)
    let room = count(exits - m.to)
    likelier no_room if room == 0
    unlikelier king_takes if m.to in exits
    likelier besiegers_when_all_in per min(count(besiegers - m.from), 4) if seeking_mate or need > 5
    likelier queen_in_reserve if any(us & queens - m.from)
    unlikelier something_else_hangs if any(hung - m.to)
    unlikelier queen_can_stop_it if any(stoppers & queens)
    // Lichess puzzle 00C7m.
    example "8/5k2/1P4RK/6P1/1r6/8/8/8 b - -" matches (Rh4#)
    // But not here. The pawn on h5 shields the king, so there is no check.
    example "8/5k2/1P4RK/7P/1r6/8/8/8 b - -" matches nothing
}

/// A safe check to a king that is short of squares drives it where we want it.
plan Pursue {
    Check(check, exits, _)
    count(exits) <= 2, not is_sacrifice(check)
    likelier by_the_queen if check.role == queen
    likelier drives_to_the_edge if none(exits - rank(8) - file(1) - file(8))
    play check
    // Lichess puzzle 00C7m.
    example "8/5k2/1P4RK/6P1/1r6/8/8/8 b - -" matches (Rh4#)
    // But not here. From h5 the king would take the rook on h4.
    example "8/5k2/1P4R1/6PK/1r6/8/8/8 b - -" matches nothing
}

/// A king that has left its shelter must not be given time to return.
plan Hunt {
    budget > 45
    their_king.rank <= 6 or none(ring & them)
    any(us & queens) or count(us & pieces) >= 2
    Check(check, _, _)
    unlikelier is_taken if is_sacrifice(check)
    play check
    // Edward Lasker - Thomas, London 1912: the king is checked all the way to g1.
    example "rn3r2/pbppq1p1/1p2pN1k/4N3/3P4/3B4/PPP2PPP/R3K2R w KQ -" includes (Neg4+)
    // Lichess puzzle 00Ta0.
    example "4k3/1R6/6N1/5p1p/7P/2r3PK/5b2/8 b - -" matches (Rxg3+)
    // But not here. On g2 the king is at home, behind its pawn.
    example "4k3/1R6/6N1/5p1p/7P/2r3P1/5bK1/8 b - -" matches nothing
}
