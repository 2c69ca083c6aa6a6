group Themes

/// A rook mates from a distance, and a bishop takes away the flight.
theme pillsburysMate weight 76 {
    ends_in_mate
    at plies {
        checker in (checkers & rooks) - ring
        any(backers(ring - them) & bishops)
    }
}
