/// What a quiet move is for, what an error concedes, and why a side stands better. These ideas are matched along the
/// critic's line, so each asks that its point is still there after the best reply.
group Positional

/// The four squares in the middle, and the sixteen.
define inner_centre = file(4..5) & rank(4..5)
define wide_centre = file(3..6) & rank(3..6)

/// Knights and bishops.
define minors = knights | bishops

/// Whether the queens are off, or little else is left, so that a king may come out.
define is_ending = none(queens) and count(pieces) <= 10 or count(pieces) <= 6

/// The whole files of some squares.
define files_of(squares: Squares) = ahead(squares) | squares | behind(squares)

/// The squares that no pawn of theirs can ever attack, and those that none of ours can.
define their_holes = everywhere - behind(beside(them & pawns))
define our_holes = everywhere - ahead(beside(us & pawns))

/// Pawns with no pawn of their own side on a neighbouring file, or with one in front on their own.
define frail(side: Squares) = side & pawns &
    (everywhere - files_of(beside(side & pawns)) | behind(side & pawns))

/// How many squares a piece of ours can go to without a pawn taking it, and the same once it has moved.
define scope(man: Square) = count(attacks(man) - us - their_pawn_cover)
define new_scope(m: Move) = count(hits(m) - us - their_pawn_cover)

/// Whether the move takes nothing, and its piece is not taken at once.
define is_settling = played(0).victim == nobody and not is_accepted

/// The ply at which the line is last looked at: late, but not in the middle of an exchange.
define calm_ply = most moment { moment in 0..min(plies, 8), moment < plies, played(moment).gain == 0
    at moment { not in_check } }

/// By how much our material has risen by then.
define outcome = count { turn in 0..4, 2 * turn < calm_ply, point in 1..our_move(turn).gain } -
    count { turn in 1..4, 2 * turn <= calm_ply, point in 1..their_move(turn).gain }
