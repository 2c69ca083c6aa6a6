group Themes

/// A pawn becomes a piece.
theme promotion weight 44 {
    turn in 0..final_turn
    our_move(turn).promotion != nobody
    example "8/P6k/8/8/8/8/8/6K1 w - -" line "a8=Q" matches
    // But not here. One step short.
    example "8/7k/P7/8/8/8/8/6K1 w - -" line "a7" matches nothing
}

/// A queen would not do. A rook or bishop that mates is only a flourish, since a queen would mate too.
theme underPromotion weight 85 {
    turn in 0..final_turn
    let role = our_move(turn).promotion
    role != nobody and role != queen
    role == knight or not (ends_in_mate and turn == final_turn)
    example "8/2q1P1k1/8/8/8/8/P7/6K1 w - -" line "e8=N+ Kf7 Nxc7" matches
    // But not here. A queen would mate too.
    example "6k1/P4ppp/8/8/8/8/8/6K1 w - -" line "a8=R#" matches nothing
}

/// A pawn of ours reaches the last two ranks.
theme advancedPawn weight 25 {
    turn in 0..final_turn
    our_move(turn).role == pawn and our_move(turn).to.rank >= 7
    example "8/7k/P7/8/8/8/8/6K1 w - -" line "a7" matches
    // But not here. One step short.
    example "8/7k/8/P7/8/8/8/6K1 w - -" line "a6" matches nothing
}

/// A pawn takes one that has just passed it, which empties two squares at once.
theme enPassant weight 42 {
    turn in 0..final_turn
    our_move(turn).en_passant
    example "6k1/3p4/8/4P3/8/8/8/6K1 b - -" last "d7d5" line "exd6" matches
    // But not here. An ordinary capture.
    example "6k1/3p4/8/4P3/8/8/8/6K1 b - -" last "d7d6" line "exd6" matches nothing
}

/// Castling moves two pieces at once, so it can attack as well as shelter.
theme castling weight 42 {
    turn in 0..final_turn
    our_move(turn).castles
    example "3k4/8/8/8/8/8/1r6/R3K3 w Q -" line "O-O-O+ Kc7 Kxb2" matches
    // But not here. The rook goes alone.
    example "3k4/8/8/8/8/8/1r6/R3K3 w Q -" line "Rd1+" matches nothing
}
