// Words that every group uses. A definition with no parameters is worked out once for each position.

/// The pieces that move along lines.
define sliders = bishops | rooks | queens

/// Knights, bishops, rooks and queens.
define pieces = occupied - pawns - kings

/// Every square that we attack, seeing through their king, since it cannot hide behind itself.
define our_cover = attacks(us, occupied - their_king)

/// The squares that their pieces other than the king attack.
define their_watch = attacks(them - kings)

/// Every square that they attack.
define their_cover = their_watch | around(their_king)

/// The squares that their pawns attack.
define their_pawn_cover = attacks(them & pawns)

/// Their pieces that attack or defend a square.
define guards(square: Squares) = attackers(square) & them

/// Our pieces that attack or defend a square.
define backers(square: Squares) = attackers(square) & us

/// The board's pieces once a move is made.
define occupancy(m: Move) = occupied - m.from | m.to

/// The first piece past `through`, looking from `start`.
define next_behind(start: Square, through: Square) =
    only(beyond(start, through) & occupied & reach(queen, through))

/// Whether the mover can be taken at a profit where it lands.
define is_sacrifice(m: Move) = profit(m) < 0

/// Whether the side to move is looking for material.
define seeking_gain = not seeking_mate and not seeking_draw

/// How many steps a king on `square` is from the nearest of some pieces.
define steps_to(square: Square, men: Squares) = 8 - most 8 - distance(square, man) { man in men }

/// Their pawns that no pawn of ours can stop.
define invaders = them & pawns - ahead(us & pawns | beside(us & pawns))
