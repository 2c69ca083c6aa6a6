/// What makes any plan more or less likely to work, whatever its idea.
group Judgement

/// The more is still to be won once a move is made, the less a quiet move or a capture can do about it.
toll Shortfall(m: Move) {
    seeking_gain, not gives_check(m)
    let short = need - profit(m)
    unlikelier always
    unlikelier six_short if short >= 6
    unlikelier ten_short if short >= 10
    unlikelier takes_too_little if m.gain > 0 and m.gain < need
    // Lichess puzzle 00B8m.
    example "3b4/3P4/pp2Pk2/5Q2/P6p/8/8/7K b - -" matches (Ke7), (Kg7), (Kxf5)
    // But not here. When the goal is mate, no material is owed.
    example "3b4/3P4/pp2Pk2/5Q2/P6p/8/8/7K b - -" seeking "mate" matches nothing
}

/// A check keeps the initiative, so it matters less how much is owed.
toll Initiative(m: Move) {
    gives_check(m)
    let net = profit(m)
    likelier always
    unlikelier gives_up_a_piece if net < -2
    unlikelier gives_up_the_queen if net < -5
    likelier wins_on_the_spot if net > 0
    likelier when_seeking_mate if seeking_mate
    unlikelier six_short if seeking_gain and need - net >= 6
    unlikelier twelve_short if seeking_gain and need - net >= 12
    unlikelier same_man_again if m.from == previous.to
    unlikelier goes_back if m.to == previous.from and m.from == previous.to
    likelier double_check if any(hits(m) & their_king) and m.from in masks
    // Lichess puzzle 00C7m.
    example "8/5k2/1P4RK/6P1/1r6/8/8/8 b - -" matches (Rh4#)
    // But not here. The pawn on h5 shields the king, so there is no check.
    example "8/5k2/1P4RK/7P/1r6/8/8/8 b - -" matches nothing
}

/// Without check they have a free move: what we leave hanging counts against us.
toll Tempo(m: Move) {
    not gives_check(m)
    let net = profit(m)
    unlikelier offers_a_piece if net < -2
    unlikelier offers_the_queen if net < -5
    likelier wins_on_the_spot if net > 0
    likelier takes_a_piece if m.gain >= 3
    likelier saves_the_mover if m.from in en_prise
    unlikelier when_seeking_mate if seeking_mate
    unlikelier retreats if m.to in behind(rank(m.from.rank))
    unlikelier ignores_a_hung_piece if m.gain == 0 and value(hung) >= 3
    likelier hits_a_pinned_man if any(hits(m) & tied - attacks(m.from))
    unlikelier mover_is_pinned if m.from in pinned
    unlikelier own_king_is_exposed if any(around(our_king) & their_watch - us) and any(them & queens)
    unlikelier they_can_check if any(reach(queen, our_king) & attacks(them & queens) - them - our_cover)
    likelier stops_a_passer if any((hits(m) | m.to) &
        (invaders & behind(rank(4)) | behind(invaders & behind(rank(4)))))
    unlikelier their_pawn_is_near if any(invaders & rank(2))
    // Lichess puzzle 00B8m.
    example "3b4/3P4/pp2Pk2/5Q2/P6p/8/8/7K b - -" matches (Ke7), (Kg7), (Kxf5)
    // A check leaves them no free move.
    example "8/5k2/1P4RK/6P1/1r6/8/8/8 b - -" excludes (Rh4#)
}

/// Some moves are rarely right whatever they do, and some often are.
toll Habit(m: Move) {
    m.promotion != nobody or m.to == last.to or m.role == king or m.role == queen or m.role == pawn
    unlikelier underpromotes if m.promotion != nobody and m.promotion != queen
    likelier knight_with_check if m.promotion == knight and gives_check(m)
    likelier takes_the_last_mover if m.to == last.to
    unlikelier queen_moves if m.role == queen
    likelier pawn_moves if m.role == pawn
    // Lichess puzzle 00LSv.
    example "3r3k/1p4pp/2p3q1/8/3Q4/8/PP5P/R4RrK w - -" matches (Qxg1)
    // But not here. Only a rook can take on g1, and a rook's move is neither suspect nor favoured.
    example "3r3k/1p4pp/2p3q1/8/8/2Q5/PP5P/R4RrK w - -" matches nothing
}
