group Ending

/// They have only a few moves, and would rather make none.
pattern Squeezed(spare: Number) {
    budget > 20, count(them & pieces) <= 1
    pass { let spare = count { m in moves from them - kings } + count(destinations(their_king)) }
    spare <= 5
    // Lichess puzzle 040Co.
    example "8/8/5k1p/5Pp1/6P1/5K2/8/8 w - -" matches (5)
    // But not here. On h5 their pawn can both advance and take, which leaves them too many moves.
    example "8/8/5k2/5Ppp/6P1/5K2/8/8 w - -" matches nothing
}

/// Keep the bind and let them move.
plan Wait {
    Squeezed(spare)
    m in moves to empty
    unlikelier spare_moves per spare
    likelier with_a_pawn if m.role == pawn
    likelier covers_a_flight if any(hits(m) & flights)
    play m
    // Lichess puzzle 09Bft.
    example "8/7p/8/8/5p1k/5P2/6P1/7K b - -" includes (Kg3)
    // But not here. Their h-pawn can both advance and take, so they have moves to spare.
    example "8/8/5k2/5Ppp/6P1/5K2/8/8 w - -" matches nothing
}

/// A mate that threatens nothing works only because they must move.
idea zugzwang weight 53 {
    seeking_mate, plies >= 3, not gives_check(played(0)), none(threat.to)
    after played(0) { pass { not some { mate in checks, mates(mate) } } }
    shows stands(played(0).to) at 1
    tests waits()
    say "It threatens nothing, but {them} is in zugzwang: every move gives something up"
    say weakness "Every one of {them}'s pieces has a job"
    say hint "Threaten nothing, and leave {them} with no harmless move"
    say lesson "When every defender has a job, take away the spare moves"
    example "kbK5/pp6/1P6/8/8/8/8/R7 w - -" seeking "mate" line "Ra6 bxa6 b7#" matches
    example "2rr3k/pp3pp1/1nnqbN1p/3pN3/2pP4/2P3Q1/PPB4P/R4RK1 w - -" seeking "mate" line "Qg6 fxg6 Nxg6#"
        matches nothing
}

/// In an ending they have no move to spare, and the one that they make lets go of something.
extend idea zugzwang weight 42 {
    let m = played(0)
    let next = played(2)
    count(pieces) <= 2, m.gain == 0, not gives_check(m), played(1).gain == 0, not seeking_mate,
    none(threat.to)
    man in played(1).from - pawns
    at 1 { next.to in attacks(man) }, at 2 { not next.to in attacks(played(1).to) }, next.to != played(1).to
    after m { not some { step in moves from man, next.to in hits(step) } }
    after m { not some { push in moves from pawns, profit(push) >= 0 } }
    shows attacks(man, next.to) at 1
    tests waits()
    say "It leaves {them} in zugzwang: the {man} has to let go of {next:target}"
    say weakness "{them} is short of moves"
    say hint "Think about what {them} can do if you wait"
    say lesson "In an ending, count the moves that each side has to spare"
    // The trebuchet: whoever has to move loses the pawn.
    example "8/8/8/3p1K2/2kP4/8/8/8 w - -" line "Ke5 Kb5 Kxd5" matches
    // But not here. The king goes nowhere that the other has left.
    example "8/8/3k4/3p4/3P4/4K3/8/8 w - -" line "Kf4 Kc6 Kg4" matches nothing
}

/// They have no safe pawn move, and their king is needed where it stands.
extend idea zugzwang weight 41 {
    let m = played(0)
    none(pieces), m.gain == 0, none(threat.to), distance(moved(our_king, m), their_king) <= 2, gives_way(m)
    after m { not some { push in moves from pawns, profit(push) >= 0 } }
    shows stands(moved(our_king, m) | their_king) at 1
    tests waits()
    say "It leaves {them} in zugzwang: no pawn can move safely, and the king has to give way"
    say weakness "{them} is short of moves"
    say hint "Think about what {them} can do if you wait"
    say lesson "In an ending, count the moves that each side has to spare"
    // Lichess puzzle TyUR1.
    example "8/8/pp4p1/2k3p1/P1P3P1/2K4P/8/8 b - -" line "a5 Kd3 Kb4" matches
    // But not a move earlier, where Kc3 keeps all that the king holds.
    example "8/8/ppk3p1/6p1/P1P3P1/1K5P/8/8 b - -" line "Kc5 Ka3 Kxc4" matches nothing
}

/// Any move of theirs gives ground, as a pass would not.
extend idea zugzwang weight 36 {
    let m = played(0)
    none(pieces), m.gain == 0, none(threat.to), distance(moved(our_king, m), their_king) <= 2, ply == 0,
    gives_way(m)
    after m { count { push in moves from pawns, profit(push) >= 0 } <= 2 }
    shows stands(moved(our_king, m) | their_king) at 1
    tests waits()
    say "It leaves {them} in zugzwang: any move gives ground"
    say weakness "{them} is short of moves"
    say hint "Think about what {them} can do if you wait"
    say lesson "In an ending, count the moves that each side has to spare"
    // Lichess puzzle 8H2ri.
    example "8/8/5p2/6p1/4K1P1/5Pk1/8/8 b - -" line "Kf2 f4 Kg3" matches
    example "8/8/5p2/6p1/4K1P1/5Pk1/8/8 b - -" line "Kh2 Kf5 Kg3" matches nothing
}

/// They have a pawn move or two left, but we have more.
idea spareMoves weight 28 {
    let m = played(0)
    none(pieces), m.role == pawn, m.gain == 0, not m.from in passers, distance(our_king, their_king) <= 3
    played(1).gain == 0, none(hits(m) & them), played(2).role == king or played(4).role == king
    some { turn in 1..2, their_move(turn).role == king, our_move(turn).role == king,
        our_move(turn).to in ring - around(their_move(turn).to) }
    shows stands(m.to | their_king) at 1
    say "It spends a spare pawn move, so that {them} runs into zugzwang first and the king must give way"
    say weakness "{them} is short of moves"
    say hint "Count the spare pawn moves"
    say lesson "In a pawn ending, count the moves that each side has to spare"
    // The king has to let ours in on e5.
    example "8/1p6/4k3/2P2p2/1P1K3p/6pP/6P1/8 w - -" line "b5 Kd7 Ke5" matches
    // But not here. They have a move to spare too.
    example "8/1p6/4k3/2P2p2/1P1K3p/6pP/6P1/8 w - -" line "b5 f4 Ke4" matches nothing
}

/// Whether every step of their king, after our move, leaves ours a square that it could not enter before.
define gives_way(m: Move) = after m { not some { step in moves from their_king
    around(our_king) & around(their_king) - around(step.to) - us - their_pawn_cover == nowhere } }
