group Themes

/// A rook mates, and a bishop takes away a flight. One that protects the rook makes it the opera mate.
theme pillsburysMate weight 73 {
    forces_mate
    at plies { any(checkers & rooks) and any((confiners & bishops) - backers(checkers & rooks & ring)) }
    example "5rk1/5p1p/8/8/8/8/1B6/R6K w - -" seeking "mate" line "Rg1#" matches
    // But not here. The bishop protects the rook.
    example "4k3/5p2/8/6B1/8/8/8/3R2K1 w - -" seeking "mate" line "Rd8#" matches nothing
}
