group bootstrap

/// The squares next to their king.
define ring = around(their_king)

define flights = ring - them - our_cover

/// A square that their king could step to.
pattern KingFlight(square: Square) {
    square in flights
}

/// Our pieces that bear on the squares next to their king, or stand close to it.
define besiegers = (attackers(ring) | around(ring)) & us - kings
