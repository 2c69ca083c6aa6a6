group Ending

/// With the pieces gone, the king goes after the pawns, or ahead of its own.
plan March {
    count(pieces) <= 2, none(queens)
    step in moves from our_king
    let weak = them & pawns - their_pawn_cover
    unlikelier pieces_remain if any(pieces)
    likelier comes_nearer if steps_to(step.to, weak) < steps_to(our_king, weak)
    unlikelier goes_away if steps_to(step.to, weak) > steps_to(our_king, weak)
    unlikelier distance per min(steps_to(step.to, weak), 5)
    likelier faces_their_king if distance(step.to, their_king) == 2
    likelier takes_the_opposition if distance(step.to, their_king) == 2 and
        any(reach(rook, step.to, nowhere) & their_king)
    likelier goes_forward if step.to.rank > our_king.rank
    unlikelier when_all_in if seeking_mate or need > 3
    play step
    say weakness "The kings decide this ending"
    say hint "Find the best route for your king"
    // Reti's study of 1921: on the diagonal the king nears both pawns at once.
    example "7K/8/k1P5/7p/8/8/8/8 w - -" seeking "draw" includes (Kg7)
    // Lichess puzzle 02Rzn.
    example "8/7p/7p/4p2k/4P2P/6P1/6K1/8 b - -" matches (Kg4), (Kg6)
    // But not here. With queens on the board, the king is not free to walk.
    example "q7/7p/7p/4p2k/4P2P/6P1/2Q3K1/8 b - -" matches nothing
}

/// In a pawn ending a pawn move fixes their pawns, or makes a passed one.
plan PawnLever {
    none(pieces)
    push in moves from pawns - passers
    likelier fixes_a_pawn if any(forward(push.to) & them)
    likelier with_a_capture if push.gain > 0
    play push
    say hint "Count out the pawn moves"
    // Lichess puzzle 07Tm5.
    example "8/8/p7/8/P2K4/8/3k4/8 w - -" matches (a5)
    // But not here. Our pawn is passed already, and they have none to fix.
    example "8/8/8/8/P2K4/8/3k4/8 w - -" matches nothing
}
