group Themes

/// A bishop mates a king that a rook has shut in.
theme morphysMate weight 74 {
    forces_mate
    at plies { any(checkers & bishops) and any(confiners & rooks) }
    example "7k/7p/8/8/8/8/8/2B3RK w - -" seeking "mate" line "Bb2#" matches
    // But not here. A second bishop shuts it in.
    example "7k/7p/8/8/8/8/B7/2B3K1 w - -" seeking "mate" line "Bb2#" matches nothing
}
