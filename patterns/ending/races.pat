group Ending

/// How many moves their best passed pawn needs to promote; 9 if they have none.
define their_countdown = 9 - most 10 - man.rank { man in invaders }

/// How many moves ours needs.
define our_countdown = 9 - most man.rank + 1 { Passer(man) }

/// With few pieces left, a move is as good as what it does for the race and the pawns.
toll Endgame(m: Move) {
    count(pieces) <= 4, m.gain == 0 or m.victim == pawn
    cost +9 if none(pieces)
    cost -2 if none(them & pieces)
    cost +3 if any(them & queens)
    cost +3 if their_countdown <= 2 and not gives_check(m)
    cost -2 if their_countdown < our_countdown and m.role == pawn
    cost +0 if their_countdown < our_countdown and any(hits(m) & (invaders | behind(invaders)))
    cost -1 if our_countdown <= 3 and not m.from in passers
    cost -7 if any(hits(m) & loose - attacks(m.from))
    cost -23 if m.role == pawn and not m.from in passers and none(ahead(m.to | beside(m.to)) & them & pawns)
    cost +0 if m.role == pawn and distance(m.to, their_king) > 3
    cost -5 if m.role == pawn and any(hits(m) & them & pawns)
    cost -7 if m.role == king and any(hits(m) & us & pawns & (passers | en_prise))
    cost -9 if m.role == king and any(hits(m) & flights)
    cost -16 if m.role == rook and any(hits(m) & passers) and m.to in behind(passers)
    cost -1 if m.to == previous.from
    // Lichess puzzle 00Nih.
    example "8/4K3/8/5k1p/7P/8/8/8 b - -" includes (Kg4)
    // Not with the pawn on h5 moved to g4.
    example "8/4K3/8/5k2/6pP/8/8/8 b - -" excludes (Kg4)
}
