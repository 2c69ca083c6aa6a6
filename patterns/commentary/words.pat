/// Ideas say why a move works, and never find one. They are matched along a line: `played(0)` is the move.
group Commentary

/// Whether the line is one move, which mates.
define is_mate_in_one = plies == 1 and mates(played(0))

/// Where the piece on a square stands once a move is made.
define moved(square: Square, m: Move) = if m.from == square then m.to else square

/// Whether a move takes the piece on a square.
define takes_on(m: Move, square: Square) = m.to == square and m.victim != nobody

/// Whether our move of this ply takes the piece on a square, and is not simply taken back for as much.
define wins_on(moment: Number, square: Square) = takes_on(played(moment), square) and
    (not takes_on(played(moment + 1), square) or played(moment).gain > value(played(moment).arriving) or
        takes_on(played(moment + 2), square))

/// Whether their piece on this square is won by one of our next three moves, wherever it goes.
define is_won(man: Square) = wins_on(2, moved(man, played(1))) or
    wins_on(4, moved(moved(man, played(1)), played(3))) or
    played(1).from != man and played(3).from != man and wins_on(6, moved(man, played(5)))

/// Whether one of our later moves takes their only queen.
define queen_falls = count(them & queens) == 1 and
    some { turn in 1..final_turn, our_move(turn).victim == queen }

/// Whether so many points are at least half of what the line has still to win.
define is_the_prize(points: Number) = not seeking_mate and 2 * points >= min(need - played(0).gain, 9) and
    (need > played(0).gain or is_accepted)

/// Whether our next move is what the combination is for: it mates, queens, or takes most of the gain,
/// at once or after its check.
define next_pays = seeking_mate and checks_on(1) or
    not seeking_mate and played(2).gain >= 3 and not takes_on(played(3), played(2).to) and
    played(3).gain < 3 or
    played(2).gain > 0 and
    2 * played(2).gain > min(need - played(0).gain, 9) or
    checks_on(1) and played(4).from == played(2).to and
    2 * played(4).gain > min(need - played(0).gain, 9)

/// Whether our next move would lose its piece to a guard: it takes nothing dearer.
define needs_no_guard = value(played(2).victim) <= value(played(2).role)

/// Whether the reply takes the piece that has moved.
define is_accepted = takes_on(played(1), played(0).to)

/// Whether our pawn on this square promotes in the line, or is taken on its way for a piece.
define will_queen(square: Square) = some { turn in 0..final_turn
    let push = our_move(turn)
    push.role == pawn, push.from in ahead(square | beside(square)) & rank(7) | ahead(square) | square
    push.promotion != nobody or push.to.rank >= 6 and takes_on(their_move(turn + 1), push.to) and
        value(their_move(turn + 1).role) in 3..9 and takes_on(our_move(turn + 1), push.to)
    push.from in ahead(square) | square or
        some { earlier in 0..turn - 1, our_move(earlier).role == pawn,
            our_move(earlier).from in ahead(square) | square, our_move(earlier).to.file == push.from.file } }
