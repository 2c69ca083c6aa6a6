group bootstrap

/// The squares next to their king.
define ring = around(their_king)

/// The squares beside their king that are neither attacked by us nor held by its own pieces.
define flights = ring - them - our_cover

/// A square that their king could step to.
pattern KingFlight(square: Square) {
    square in flights
    // Lichess puzzle 00D12.
    example "8/6pp/8/3kP3/1p1P2P1/1rpK3P/4R3/8 w - -" matches (c6), (e6)
    // The pawn on e5 covers d6, and our king covers e4.
    example "8/6pp/8/3kP3/1p1P2P1/1rpK3P/4R3/8 w - -" excludes (d6), (e4)
}

/// Our pieces that bear on the squares next to their king, or stand close to it.
define besiegers = (attackers(ring) | around(ring)) & us - kings
