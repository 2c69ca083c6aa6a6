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
    // Lichess puzzle 07Tm5.
    example "8/8/p7/8/P2K4/8/3k4/8 w - -" matches (a5)
    // But not here. Our pawn is passed already, and they have none to fix.
    example "8/8/8/8/P2K4/8/3k4/8 w - -" matches nothing
}

/// Our king walks to a pawn that theirs cannot look after.
idea kingWalk weight 21 {
    let m = played(0)
    count(pieces) <= 2, m.role == king, m.gain == 0, not in_check, ply == 0
    turn in 1..final_turn
    prey in our_move(turn).to & them & pawns
    our_move(turn).role == king, distance(m.to, prey) < distance(our_king, prey)
    shows attacks(our_move(turn).from, prey) at 2 * turn
    say "It heads for the {prey}, which {them} cannot keep"
    say weakness "The {prey} is weak"
    say hint "Find the best route for your king"
    // The king is nearer to the pawn than its owner's.
    example "k7/8/6p1/6P1/3K4/8/8/8 w - -" line "Ke5 Kb7 Kf6 Kc7 Kxg6" matches
    // But not here. This line never takes it.
    example "k7/8/6p1/6P1/3K4/8/8/8 w - -" line "Ke5 Kb7 Kd6" matches nothing
}

/// Our king takes the squares that theirs needs, to come nearer.
idea shouldering weight 23 {
    let m = played(0)
    none(pieces), m.role == king, m.gain == 0, ply == 0, distance(m.to, their_king) == 2
    let taken = flights & around(m.to)
    any(taken), played(1).role == king, not m.to in face_to_face or count(taken) >= 2
    shows attacks(m.to, taken) at 1
    say "It shoulders the other king off, taking {taken} from it"
    say weakness "The kings decide this ending"
    say hint "Use your king to keep the other one away"
    example "8/p4K2/P7/8/8/2k5/8/8 w - -" line "Ke6 Kd4 Kd6" matches nothing
    example "8/p7/P3K3/8/8/2k5/8/8 w - -" line "Kd5 Kb4 Kc6" matches
}
