group Material

/// Take a piece that is there for the taking, even if it is not yet enough.
plan TakeHung {
    Hung(man)
    take in captures to man
    profit(take) > 0
    unlikelier a_dearer_man_hangs if value(man) < value(hung)
    expects at most profit(take) + value(hung - man)
    play take
    // Lichess puzzle 02Yx1.
    example "4R3/8/K7/1P2r3/5k2/8/8/8 b - -" matches (Rxe8)
    // But not here. The rook attacks only the pawn on b5, and their king guards it.
    example "8/3R4/K7/1P2r3/5k2/8/8/8 b - -" matches nothing
}

/// An exchange forces a recapture, which may leave something else behind.
plan Exchange {
    take in captures to pieces
    profit(take) in -2..0
    likelier backed_up if any(backers(take.to) - take.from)
    unlikelier two_guards if count(guards(take.to)) > 1
    play take
    // Lichess puzzle 00q7m.
    example "5k2/7q/8/1p3Q2/6P1/8/6K1/8 b - -" matches (Qxf5)
    // But not here. Nothing guards the queen on e4, so taking her is no mere exchange.
    example "5k2/7q/8/1p6/4Q1P1/8/6K1/8 b - -" matches nothing
}

/// Most of the gain is simply there for the taking.
idea hangingPiece weight 51 {
    ply == 0, not seeking_mate, last.to != played(0).to or last.gain < played(0).gain - 1
    victim in played(0).to & them & pieces & loose
    2 * value(victim) > need, not is_accepted
    shows undefended(victim)
    say "The {victim} is undefended"
    say weakness "One of {them}'s pieces is undefended"
    say hint "See what you can simply take"
    say name "captures of undefended pieces"
    say fault "Leaving pieces where they can be taken"
    // Nothing guards the knight.
    example "6k1/8/8/5n2/8/3B4/P7/K7 w - -" line "Bxf5" matches
    // But not here. The pawn does.
    example "6k1/8/6p1/5n2/8/3B4/P7/K7 w - -" line "Bxf5" matches nothing
}

/// A pawn has no guard at all, and that is the whole story.
extend idea hangingPiece weight 18 {
    victim in played(0).to & loose & pawns
    profit(played(0)) > 0, need <= 1, last.to != victim or last.gain == 0
    shows undefended(victim)
    say "The {victim} is undefended"
    say weakness "One of {them}'s pawns is undefended"
    say hint "See what you can simply take"
    say name "captures of undefended pieces"
    say fault "Leaving pieces where they can be taken"
    example "6k1/8/8/5p2/8/3B4/P7/K7 w - -" line "Bxf5" matches
    example "6k1/8/6p1/5p2/8/3B4/P7/K7 w - -" line "Bxf5" matches nothing
}

/// Whatever follows, it starts by taking a free piece.
extend idea hangingPiece weight -3 {
    ply == 0, last.to != played(0).to or last.gain == 0, seeking_mate or 2 * played(0).gain <= need
    victim in played(0).to & them & pieces & loose
    not is_accepted
    shows undefended(victim)
    say "The {victim} was undefended"
    // Nothing guards the rook.
    example "3r2k1/5ppp/8/8/8/8/8/3R2K1 w - -" seeking "mate" line "Rxd8#" matches
    // But not here. The other rook does.
    example "r2r2k1/5ppp/8/8/8/8/3R4/3R2K1 w - -" seeking "mate" line "Rxd8+ Rxd8 Rxd8#" matches nothing
}
