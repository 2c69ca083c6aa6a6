/// Attacks on the king: checks, threats of mate, and the quiet moves that prepare them.
group KingHunt

/// The squares that their king could step to after a move.
define escapes(m: Move) =
    ring - (them - m.to) - attacks(us - m.from, occupancy(m) - their_king) -
    reach(m.arriving, m.to, occupancy(m) - their_king)

/// Their men, other than the king and those pinned to it, that could take a checker or step in its way.
define parriers(check: Move) =
    (attackers(check.to, occupancy(check)) |
        attackers(between(check.to, their_king), occupancy(check)) - pawns |
        forward(between(check.to, their_king)) & pawns) & them - kings - check.to - pinned

/// A check, with where the king can go and which men can stop it.
pattern Check(check: Move, exits: Squares, stoppers: Squares) {
    check in checks
    let exits = escapes(check)
    let stoppers = parriers(check)
    // Lichess puzzle 00C7m.
    example "8/5k2/1P4RK/6P1/1r6/8/8/8 b - -" matches (Rh4#, nowhere, nowhere)
    // Not with the pawn on g5 moved to h5.
    example "8/5k2/1P4RK/7P/1r6/8/8/8 b - -" matches nothing
}

/// The fewer answers a check has and the more of our men stand near, the likelier it leads somewhere.
toll Pressure(m: Move) {
    Check(m, exits, stoppers)
    let room = count(exits - m.to)
    cost +0 per min(room, 4)
    cost -10 if room == 0
    cost -4 if room == 1
    cost +5 per min(count(stoppers), 3)
    cost +22 if m.to in exits
    cost -8 if count(exits | stoppers) == 1
    cost +2 per min(count(besiegers - m.from), 4)
    cost -1 per min(count(besiegers - m.from), 4) if seeking_mate or need > 5
    cost -1 if any(us & queens - m.from)
    cost -2 if any(us & queens & besiegers - m.from)
    cost -2 if m.to in ring
    cost +0 per min(count(around(ring) & them & pieces), 3)
    cost -1 per min(count(us & pieces), 4)
    cost +4 if any(hung - m.to)
    cost -1 if any(en_prise - m.from)
    cost +3 if m.from in en_prise
    cost +4 if any(attackers(m.to, occupancy(m)) & us - m.from)
    cost -1 if count(exits | stoppers) == 2
    cost +4 if any(stoppers & queens)
    cost +2 if any(attacks(stoppers) & our_cover & (them & pieces | ring))
    cost +2 if any(hits(m) & them & pieces)
    // Lichess puzzle 00C7m.
    example "8/5k2/1P4RK/6P1/1r6/8/8/8 b - -" matches (Rh4#)
    // Not with the pawn on g5 moved to h5.
    example "8/5k2/1P4RK/7P/1r6/8/8/8 b - -" matches nothing
}

/// A safe check to a king that is short of squares drives it where we want it.
plan Pursue cost 32 {
    Check(check, exits, stoppers)
    count(exits) <= 2, not is_sacrifice(check)
    cost +7 if none(stoppers)
    cost -12 if check.role == queen
    cost -8 if none(exits - rank(8) - file(1) - file(8))
    play check
    say mating "It leaves the king hardly a square"
    say weakness "The king is short of squares"
    say hint "Keep checking, and leave it no choice"
    // Lichess puzzle 00C7m.
    example "8/5k2/1P4RK/6P1/1r6/8/8/8 b - -" matches (Rh4#)
    // Not with the king on h6 moved to h5.
    example "8/5k2/1P4R1/6PK/1r6/8/8/8 b - -" matches nothing
}

/// A king that has left its shelter must not be given time to return.
plan Hunt cost 73 {
    their_king.rank <= 6 or none(ring & them)
    any(us & queens) or count(us & pieces) >= 2
    Check(check, exits, _)
    cost +17 if is_sacrifice(check)
    cost -5 if none(exits & ahead(rank(their_king.rank)))
    cost +11 if their_king.rank <= 5
    play check
    say mating "It keeps the king out in the open"
    say weakness "The king has no shelter"
    say hint "Hunt it with checks"
    // Lichess puzzle 00Ta0.
    example "4k3/1R6/6N1/5p1p/7P/2r3PK/5b2/8 b - -" matches (Rxg3+)
    // Not with the king on h3 moved to g2.
    example "4k3/1R6/6N1/5p1p/7P/2r3P1/5bK1/8 b - -" matches nothing
}
