/// Themes describe a line that is proved or given. They find no moves.
group Themes

// A line starts and ends with a move of ours. Our moves are its turns, counted from 0, so turn `t`
// is played `at 2 * t` and its result is seen `at 2 * t + 1`.

/// The number of our last move in the line, counted from 0.
define final_turn = most turn { turn in 0..plies, 2 * turn < plies }

/// Our move of that turn.
define our_move(turn: Number) = played(2 * turn)

/// The move of theirs that our move of this turn answers.
define their_move(turn: Number) = played(2 * turn - 1)

/// Whether our move of that turn checks.
define checks_on(turn: Number) = at 2 * turn + 1 { in_check }

/// Whether the last position of the line is mate.
define ends_in_mate = at plies { in_check, not some { escape in moves } }

/// No piece of its own `side` protects it, even from behind an attacker. Pins are ignored.
define is_unprotected(man: Square, side: Squares) =
    none(attackers(man, occupied - (attackers(man) & (sliders - side))) & side)

/// It is attacked, and either unprotected or dearer than an attacker.
define is_exposed(man: Square, side: Squares) =
    any(attackers(man) - side) and (cheapest(attackers(man) - side) < value(man) or is_unprotected(man, side))
