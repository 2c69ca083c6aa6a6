group Ending

/// How many moves their best passed pawn needs to promote; 9 if they have none.
define their_countdown = 9 - most 10 - man.rank { man in invaders }

/// How many moves ours needs.
define our_countdown = 9 - most man.rank + 1 { Passer(man) }

/// With few pieces left, a move is as good as what it does for the race and the pawns.
toll Endgame(m: Move) {
    count(pieces) <= 4, m.gain == 0 or m.victim == pawn
    unlikelier they_have_a_queen if any(them & queens)
    unlikelier their_pawn_is_near if their_countdown <= 2 and not gives_check(m)
    unlikelier neglects_our_pawn if our_countdown <= 3 and not m.from in passers
    likelier hits_a_loose_man if any(hits(m) & loose - attacks(m.from))
    likelier makes_a_passer if m.role == pawn and not m.from in passers and
        none(ahead(m.to | beside(m.to)) & them & pawns)
    likelier king_guards_a_pawn if m.role == king and any(hits(m) & us & pawns & (passers | en_prise))
    likelier shoulders_their_king if m.role == king and any(hits(m) & flights)
    likelier rook_behind_the_pawn if m.role == rook and any(hits(m) & passers) and m.to in behind(passers)
    unlikelier goes_back if m.to == previous.from
    likelier queens_first if m.from in passers and 8 - m.to.rank < their_countdown and is_outside(m.to)
    unlikelier pawn_is_caught if m.from in passers and none(pieces) and not is_outside(m.to) and
        distance(our_king, m.to) > 2
    likelier king_heads_for_their_pawn if m.role == king and any(invaders) and
        steps_to(m.to, behind(invaders)) < steps_to(our_king, behind(invaders))
    likelier keeps_pushing if m.role == pawn and m.from == previous.to
    likelier keeps_walking if m.role == king and previous.role == king and distance(previous.from, m.to) == 2
    // Lichess puzzle 00Nih.
    example "8/4K3/8/5k1p/7P/8/8/8 b - -" includes (Kg4)
    // But not here. With so many pieces on the board, it is no ending.
    example "r2q2k1/5ppp/2n5/8/8/2N5/5PPP/R2Q2K1 w - -" matches nothing
}

/// Their pawns that run in the line: one of them moves twice, or promotes.
define their_runners = gather man { man in them & pawns
    turn in 1..final_turn + 1
    their_move(turn).role == pawn, their_move(turn).from in behind(man) | man, their_move(turn).to.rank <= 3
    their_move(turn).from != man or their_move(turn).promotion != nobody }

/// Both sides run for a queen, and we have no move to spare.
idea race weight 35 {
    let m = played(0)
    m.role == pawn, m.promotion == nobody, will_queen(m.to), not is_accepted, count(pieces) <= 2
    rival in their_runners, ply == 0
    after m { none(ahead(m.to | beside(m.to)) & them & pawns) }
    shows stands(m.from | rival)
    tests hurries()
    say "It starts a race with the {rival:file}-pawn, in which {us} has no move to spare"
    say weakness "Both sides have a pawn that can run"
    say hint "Count the race, move by move"
    say lesson "In a race, count the moves, and see what the first queen can do"
    say name "runs of a passed pawn"
    example "8/8/8/P6p/8/8/2k5/K7 w - -" line "a6 h4 a7 h3 a8=Q" matches
    example "8/8/8/P6p/8/8/2k5/K7 w - -" line "a6 Kc3 a7 Kc4 a8=Q" matches nothing
}

/// The first queen checks, or covers the square on which their pawn would promote.
idea firstQueen weight 36 {
    let m = played(0)
    m.promotion == queen, not is_accepted
    rival in invaders & rank(2)
    let goal = only(behind(rival) & rank(1))
    not goal in attacks(us), gives_check(m) or goal in hits(m)
    let covered = only(goal & hits(m))
    shows attacks(m.to, their_king & hits(m) | covered) at 1
    say "It queens first, and covers {covered}, where the {rival:file}-pawn would queen"
    say "It queens with check, so the {rival:file}-pawn has no time"
    example "8/P7/8/8/8/8/2k4p/K7 w - -" line "a8=Q" matches
    example "8/P7/8/8/8/8/2k3p1/K7 w - -" line "Ka2" matches nothing
    example "8/P7/8/8/8/8/2k2p2/K7 w - -" line "a8=Q" matches nothing
}

/// Their pawn must be seen to first.
idea stoppingPawn weight 26 {
    let m = played(0)
    rival in invaders & rank(2..4)
    let goal = only(behind(rival) & rank(1))
    m.gain == 0, count(pieces) <= 4, not gives_check(m), not in_check, none(threat.to),
    none(behind(rival) & occupied)
    m.role == king and distance(m.to, goal) < rival.rank and distance(m.from, goal) >= rival.rank or
        m.role != king and m.role != pawn and any(hits(m) & behind(rival)) and
        none(attacks(us) & behind(rival))
    shows stands(rival | m.to) at 1
    say "It stops the {rival:file}-pawn first"
    say weakness "{them}'s passed pawn needs watching"
    say hint "See to the other side's pawn first"
    example "7k/8/8/8/8/2p5/5K2/8 w - -" line "Ke2" matches
    example "7k/8/8/8/8/2p5/5K2/8 w - -" line "Kg2" matches nothing
}
