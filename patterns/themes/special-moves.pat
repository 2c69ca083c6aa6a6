group Themes

/// A pawn becomes a piece.
theme promotion weight 44 {
    turn in 0..final_turn
    our_move(turn).promotion != nobody
}

/// A queen would not do. A rook or bishop that mates is only a flourish, since a queen would mate too.
theme underPromotion weight 85 {
    turn in 0..final_turn
    let role = our_move(turn).promotion
    role != nobody and role != queen
    role == knight or not (ends_in_mate and turn == final_turn)
}

/// A pawn of ours reaches the last two ranks.
theme advancedPawn weight 25 {
    turn in 0..final_turn
    our_move(turn).role == pawn and our_move(turn).to.rank >= 7
}

/// A pawn takes one that has just passed it, which empties two squares at once.
theme enPassant weight 42 {
    turn in 0..final_turn
    our_move(turn).en_passant
}

/// Castling moves two men at once, so it can attack as well as shelter.
theme castling weight 42 {
    turn in 0..final_turn
    our_move(turn).castles
}
