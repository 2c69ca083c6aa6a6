// The quiet moves that composers choose for their keys.
group KingHunt

/// When their king has no square, the key may be a move that keeps everything as it is, gives the king a flight
/// to lift a stalemate, or promotes to less than a queen for the same reason.
plan ProblemKey cost 55 {
    seeking_mate, ply == 0, none(flights), not in_check
    m in moves to empty
    not gives_check(m)
    let gives_flight = after m { any(destinations(their_king)) }
    let is_waiting = pass { count { reply in moves } <= 12 }
    gives_flight or is_waiting or m.promotion != nobody and m.promotion != queen
    cost -15 if gives_flight and pass { not some { reply in moves } }
    cost -15 if m.promotion != nobody and m.promotion != queen
    play m
    // Morphy's problem: Ra6 waits.
    example "kbK5/pp6/1P6/8/8/8/8/R7 w - -" seeking "mate" includes (Ra6)
    // But not here. The king has a square to go to.
    example "1k6/8/8/8/8/8/8/R1K5 w - -" seeking "mate" matches nothing
}
