group Ending

/// The squares from which our king would face theirs with one square between, on a rank or a file.
define face_to_face = reach(rook, their_king, nowhere) & around(ring) - ring - their_king

/// Whether an odd number of squares lies between the kings both ways, as in any kind of opposition.
define opposes(square: Square) = square in colour(their_king) and
    only(file(square.file) & rank(1)) in colour(only(file(their_king.file) & rank(1)))

/// Of two kings that face each other, the one that has to move gives way.
plan Oppose {
    none(pieces)
    step in moves from our_king to empty
    opposes(step.to)
    likelier face_to_face if step.to in face_to_face
    unlikelier from_afar if distance(step.to, their_king) > 2
    unlikelier pawn_moves_remain per min(count(them & pawns - forward(occupied)), 3)
    unlikelier goes_back if step.to.rank < our_king.rank
    unlikelier a_race_is_on if their_countdown < 9
    play step
    // After Ke5 the black king must step aside, and ours goes past.
    example "8/4k3/8/8/3K4/4P3/8/8 w - -" includes (Ke5) excludes (Kd5)
    // But not here. With a knight on the board, there is always a move to spare.
    example "n7/4k3/8/8/3K4/4P3/8/8 w - -" matches nothing
}

/// Their king has given way to one side, so ours goes forward on the other.
plan Outflank {
    none(pieces), distance(our_king, their_king) == 2, not opposes(our_king)
    step in moves from our_king to forward(rank(our_king.rank)) & empty
    step.to.file != our_king.file, step.to.rank + 1 >= their_king.rank
    likelier after_the_opposition if last.role == king and any(previous.to & kings)
    likelier towards_a_pawn if steps_to(step.to, them & pawns) < steps_to(our_king, them & pawns)
    play step
    // The black king has gone to d7, so ours takes f6.
    example "8/3k4/8/4K3/8/4P3/8/8 w - -" matches (Kf6)
    // But not here. It is we who have lost the opposition.
    example "8/4k3/8/4K3/8/4P3/8/8 w - -" matches nothing
}

/// When the kings are locked, whoever has a pawn move left wins the duel.
plan SpareMove {
    none(pieces), distance(our_king, their_king) <= 2
    push in moves from pawns to empty - their_cover
    likelier kings_face_each_other if our_king in face_to_face
    unlikelier they_have_one_too per min(count(them & pawns - forward(occupied)), 3)
    unlikelier double_step if distance(push.from, push.to) == 2
    unlikelier is_passed if push.from in passers
    play push
    // The kings face each other, and e4 hands the move back.
    example "8/4k3/8/4K3/8/4P3/8/8 w - -" matches (e4)
    // But not here. The pawn has used its moves up.
    example "8/4k3/8/4K3/4P3/8/8/8 w - -" matches nothing
}

/// Of two kings that face each other, the one that has to move gives way.
idea opposition weight 43 {
    let m = played(0)
    none(pieces), m.role == king, m.gain == 0, m.to in face_to_face, played(1).gain == 0
    shows stands(m.to | their_king) at 1
    tests waits()
    say "It takes the opposition: {them} is in zugzwang, and the king has to give way"
    say weakness "The kings decide this ending"
    say hint "Think about the opposition"
    say lesson "In a pawn ending, the king that has to move gives way"
    say name "chances to take the opposition"
    example "8/4k3/8/8/4K3/8/4P3/8 w - -" line "Ke5 Kd7 Kf6" matches
    example "8/4k3/8/8/4K3/8/4P3/8 w - -" line "Kf5 Kf7 e3" matches nothing
}
