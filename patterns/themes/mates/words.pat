// Words for the picture that a mate leaves on the board.

/// The four corners.
define corner_squares = (file(1) | file(8)) & (rank(1) | rank(8))

/// The rim of the board.
define edge_squares = file(1) | file(8) | rank(1) | rank(8)

/// The squares that share a side with a square.
define abutting(square: Square) = beside(square) | forward(square) | backward(square)

/// The squares that share only a corner with a square.
define cornering(square: Square) = beside(forward(square) | backward(square))

/// Our pieces that keep the king from an empty square next to it.
define confiners = attackers(ring & empty, occupied - their_king) & us
