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
