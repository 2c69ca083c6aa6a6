group KingHunt

/// Take the king's squares first, and check afterwards.
plan CloseNet {
    budget > 45
    achieves Seal(hole, mate)
    man in us - mate.from
    m in moves from man to approach(man.role, hole, occupied - man)
    not gives_check(m)
    play m
    otherwise: resume
    // Lichess puzzle 07OC8.
    example "8/8/p1R5/1p1pp3/6k1/1PKP4/1PP3r1/8 b - -" matches (a5)
    // But not here. With no pawn on e5, d4+ leaves the king two squares, and a5 covers only one.
    example "8/8/p1R5/1p1p4/4p1k1/1PKP4/1PP3r1/8 b - -" matches nothing
}

/// Bring one more piece to bear on a king that is already under siege.
plan BringUp {
    budget > 45, any(besiegers)
    Approach(m)
    let fire = hits(m) & ring
    likelier covers_a_flight if any(fire & flights)
    likelier doubles_the_fire if any(fire & our_cover - attacks(m.from))
    likelier hits_an_unguarded_square if any(fire - their_watch)
    unlikelier was_there_already if m.from in besiegers
    likelier opens_a_line if m.from in masks
    likelier by_the_queen if m.role == queen
    unlikelier by_a_pawn if m.role == pawn
    likelier queen_is_near if any(us & queens & besiegers - m.from)
    unlikelier distance per distance(m.to, their_king)
    unlikelier flights per count(flights)
    likelier when_all_in if seeking_mate or need > 3
    unlikelier defenders per min(count(around(ring) & them & pieces), 3)
    play m
    // Lichess puzzle 01luH.
    example "2k5/p7/8/4P2p/2Q5/1PPqP1PK/7P/8 b - -" matches (Qxc4)
    // But not here. None of our pieces bears on the king yet, so there is no siege to join.
    example "6k1/5ppp/8/8/8/8/8/RN4K1 w - -" matches nothing
}

/// A mate is told by what holds each of the king's squares.
idea matingNet weight 21 {
    is_mate_in_one
    shows attacks(us | played(0).to, their_king) at 1
    tests traps(their_king)
    say "It leaves the king no square: {cover}"
    say "It leaves the king no square"
    say weakness "The king is short of squares"
    say hint "Find the check that leaves it none"
    example "6k1/8/6K1/8/8/8/8/R7 w - -" seeking "mate" line "Ra8#" matches
    example "6k1/8/5K2/8/8/8/8/R7 w - -" line "Ra8+" matches nothing
}

/// A quiet move takes the king's last way out, and the mate follows.
extend idea matingNet weight 30 {
    seeking_mate, plies in 3..5, not gives_check(played(0))
    let m = played(0)
    let holes = flights & hits(m)
    any(holes), played(2).from != m.to, played(1).role != king
    shows attacks(m.to, holes) at 1
    tests prepares(played(2))
    say "It takes {holes} from the king"
    say weakness "The king is short of squares"
    say hint "Take away the king's way out before you check it"
    say lesson "Close the net before you give check"
    example "6k1/8/8/6K1/8/8/8/R7 w - -" seeking "mate" line "Kg6 Kh8 Ra8#" matches nothing
    example "6k1/1p6/8/6K1/8/8/8/R7 w - -" seeking "mate" line "Kg6 b5 Ra8#" matches
}

/// A check drives the king onto the square where it is mated.
idea kingHunt weight 22 {
    seeking_mate, ply == 0, gives_check(played(0))
    let step = played(1)
    step.role == king, step.to != played(0).to
    shows attacks(us | played(0).to, their_king) at 1
    say "It drives the king into a mating net"
    say weakness "The king is short of squares"
    say hint "Drive the king onto a square where it can be mated"
    example "r1bq3r/pp1nbkp1/2p1p2p/8/2BP4/1PN3P1/P3QP1P/3R1RK1 w - -" seeking "mate" line "Qxe6+ Kf8 Qf7#"
        matches
    example "r1bq3r/pp1nbkp1/2p1p2p/8/2BP4/1PN3P1/P3QP1P/3R1RK1 w - -" line "Qxe6+ Kf8 Qg8+" matches nothing
}

/// The king cannot move, so a piece has to block, and that only puts things off.
idea forcedBlock weight 23 {
    gives_check(played(0)), played(1).victim == nobody, takes_on(played(2), played(1).to)
    played(1).to in between(played(0).to, their_king), seeking_mate or is_the_prize(value(played(1).role))
    ply == 0 or not seeking_mate
    after played(0) { none(destinations(their_king)) }
    shows attacks(played(0).to, their_king) at 1
    say "The king cannot move, so {them} can only block"
    say weakness "The king has no square to run to"
    say hint "Find a check that cannot be blocked for long"
    example "5r1k/pp4pp/5p2/1BbQp1r1/7K/7P/1PP3P1/3R3R b - -" seeking "mate" line "Bf2+ g3 Bxg3#" matches
    example "6k1/5pp1/5n1p/8/8/8/8/3R2K1 w - -" line "Rd8+ Ne8 Rxe8+" matches nothing
}

/// The king has no move, so a dearer piece must take the one that checks.
idea forcedCapture weight 35 {
    let m = played(0)
    taker in played(1).from & pieces
    gives_check(m), is_accepted, takes_on(played(2), m.to), not seeking_mate, value(taker) > value(m.arriving)
    after m { none(destinations(their_king)) }
    shows attacks(m.to, their_king) at 1
    say "It leaves the king no square, so the {taker} has to take"
    say hint "Look at the squares that the king has left"
    // Lichess puzzle TxzP0.
    example "1rb1rnk1/4qpb1/2p3p1/p3p1N1/P1B1P3/4P3/1PP3P1/2KRQ2R w - -" line "Bxf7+ Qxf7 Nxf7" matches
    // But not here. With the h-file closed the king has h8.
    example "1rb1rnk1/4qpb1/2p3p1/p3p1N1/P1B1P3/4P2P/1PP3P1/2KRQ2R w - -" line "Bxf7+ Qxf7 Nxf7"
        matches nothing
}
