group Themes

/// Whether the line ends in the picture of a back-rank mate.
define is_on_back_rank = at plies {
    their_king in rank(8) and any(checkers & rank(8))
    let shelter = ring & rank(7)
    none(shelter - them) and none(backers(shelter))
}

/// A check along the home rank, where the king is shut in by the pieces that shelter it.
theme backRankMate weight 80 {
    forces_mate and is_on_back_rank
    example "6k1/5ppp/8/8/8/8/8/R5K1 w - -" seeking "mate" line "Ra8#" matches
    // But not here. A rook shuts it in, not its own pieces.
    example "6k1/R7/8/8/8/8/8/1R4K1 w - -" seeking "mate" line "Rb8#" matches nothing
    // Nor where only a gain is proved, so that the mate follows a poor defence.
    example "6k1/5ppp/8/8/8/8/8/R5K1 w - -" need 3 line "Ra8#" matches nothing
}
